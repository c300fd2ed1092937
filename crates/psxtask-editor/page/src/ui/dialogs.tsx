// Questions that an action can wait for: a choice from a list, a line of text, a menu.

import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { create } from "zustand";
import { Button } from "./Button";
import { Icon, type IconName } from "./Icon";

export interface Choice<T> {
  value: T;
  label: string;
  icon?: IconName;
  /** Shown at the right, such as a shortcut. */
  aside?: string;
  /** Shown below the list while it is the current one. */
  detail?: string;
  isDisabled?: boolean;
}

export interface Point {
  x: number;
  y: number;
}

const MOST_SHOWN = 200;
const useDialog = create<{ content: ReactNode }>(() => ({ content: null }));
let lastDialog = 0;

export function Dialogs() {
  return useDialog((now) => now.content);
}

export function show<T>(
  label: string,
  kind: string,
  body: (answer: (value?: T) => void) => ReactNode,
  at?: Point,
) {
  return new Promise<T | undefined>((resolve) => {
    const before = document.activeElement;
    const answer = (value?: T) => {
      useDialog.setState({ content: null });
      document.querySelector("dialog")?.close();
      if (before instanceof HTMLElement) before.focus();
      resolve(value);
    };
    const content = (
      <Modal key={++lastDialog} label={label} kind={kind} at={at} onCancel={() => answer()}>
        {body(answer)}
      </Modal>
    );
    useDialog.setState({ content });
  });
}

function Modal(props: {
  label: string;
  kind: string;
  at?: Point;
  onCancel: () => void;
  children: ReactNode;
}) {
  const { label, kind, at, onCancel, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const element = dialog.current;
    element?.showModal();
    if (!element || !at) return;
    const left = Math.min(at.x, innerWidth - element.offsetWidth - 8);
    const top = Math.min(at.y, innerHeight - element.offsetHeight - 8);
    element.style.margin = `${Math.max(top, 0)}px 0 0 ${Math.max(left, 0)}px`;
  }, [at]);
  return (
    <dialog
      ref={dialog}
      className={kind}
      aria-label={label}
      onCancel={onCancel}
      onPointerDown={(event) => event.target === dialog.current && onCancel()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {children}
    </dialog>
  );
}

/** A list that is searched by typing. */
export function choose<T>(label: string, choices: Choice<T>[], at?: Point): Promise<T | undefined> {
  return show<T>(label, "picker", (answer) => <Picker {...{ label, choices, answer }} />, at);
}

function Picker<T>({
  label,
  choices,
  answer,
}: {
  label: string;
  choices: Choice<T>[];
  answer: (value: T) => void;
}) {
  const [query, setQuery] = useState("");
  const [index, setIndex] = useState(0);
  const shown = search(choices, query).slice(0, MOST_SHOWN);
  const chosen = shown[index];
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setIndex((index + step + shown.length) % shown.length || 0);
    else if (event.key === "Enter" && chosen) answer(chosen.value);
    else return;
    event.preventDefault();
  };
  return (
    <>
      <input
        role="combobox"
        aria-label={label}
        aria-controls="choices"
        aria-expanded="true"
        aria-activedescendant={chosen && `choice-${index}`}
        placeholder={label}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setQuery(event.target.value);
          setIndex(0);
        }}
      />
      <div id="choices" role="listbox" aria-label="Choices" tabIndex={-1}>
        {shown.map((choice, at) => (
          <button
            type="button"
            role="option"
            id={`choice-${at}`}
            key={`${choice.label}\n${choice.aside}\n${choice.detail}`}
            tabIndex={-1}
            aria-selected={at === index}
            ref={(element) => void (at === index && element?.scrollIntoView({ block: "nearest" }))}
            onPointerMove={() => setIndex(at)}
            onClick={() => answer(choice.value)}
          >
            <Entry choice={choice} />
          </button>
        ))}
      </div>
      {(!chosen || chosen.detail) && (
        <p className="detail">{chosen ? chosen.detail : "Nothing matches."}</p>
      )}
    </>
  );
}

/** Those that hold every word, with the best first. */
function search<T>(choices: Choice<T>[], query: string): Choice<T>[] {
  const plain = (text: string) => text.toLowerCase().replaceAll("_", " ");
  const wanted = plain(query).trim();
  const words = wanted.split(/\s+/);
  const rank = ({ label }: Choice<T>) => {
    const name = plain(label);
    return name === wanted ? 0 : name.endsWith(`.${wanted}`) ? 1 : name.startsWith(wanted) ? 2 : 3;
  };
  const found = choices.filter(
    (it) => !it.isDisabled && words.every((word) => plain(it.label).includes(word)),
  );
  return wanted ? found.sort((a, b) => rank(a) - rank(b)) : found;
}

function Entry({ choice }: { choice: Choice<unknown> }) {
  return (
    <>
      {choice.icon && <Icon name={choice.icon} />}
      <span className="grow">{choice.label}</span>
      <span className="dim">{choice.aside}</span>
    </>
  );
}

/** Shows actions at a point, and runs the one that is chosen. */
export async function menu(at: Point, choices: Choice<() => unknown>[]): Promise<void> {
  const onKeyDown = (event: KeyboardEvent) => {
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  };
  const body = (answer: (action: () => unknown) => void) => (
    <div role="menu" onKeyDown={onKeyDown}>
      {choices.map((choice) => (
        <button
          type="button"
          role="menuitem"
          key={choice.label}
          disabled={choice.isDisabled}
          onClick={() => answer(choice.value)}
        >
          <Entry choice={choice} />
        </button>
      ))}
    </div>
  );
  (await show("Menu", "menu", body, at))?.();
}

/** Where a menu goes that an element opens. */
export function below(element: Element): Point {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom + 2 };
}

export function askText(label: string, initial = ""): Promise<string | undefined> {
  return show<string>(label, "question", (answer) => (
    <form action={(data) => answer(String(data.get("text")).trim() || undefined)}>
      <label>
        {label}
        <input
          name="text"
          defaultValue={initial}
          autoComplete="off"
          spellCheck={false}
          onFocus={(event) => event.target.select()}
        />
      </label>
      <div className="actions">
        <Button onClick={() => answer()}>Cancel</Button>
        <Button type="submit" className="primary">
          OK
        </Button>
      </div>
    </form>
  ));
}
