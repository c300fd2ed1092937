// Stepping, the bar of time, the stack, the variables and the console.

import { useEffect, useState } from "react";
import { TextInput } from "../form/inputs";
import { CommandButton } from "../shell/CommandButton";
import { COMMANDS } from "../shell/commands";
import { goTo } from "../shell/documents";
import { report } from "../store";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { chosenFrame, move, query, useDebug } from "./debugging";
import type { DebugView, Options, Variable } from "./protocol";

export function Debugger() {
  const view = useDebug((now) => now.view);
  if (!view)
    return (
      <Empty>
        Play the game to debug it. Click beside a line, or right-click a node, for a breakpoint.
      </Empty>
    );
  return (
    <>
      <div className="bar">
        <CommandButton command={COMMANDS.reverse} icon="reverse" />
        <CommandButton command={COMMANDS.stepBack} icon="stepBack" />
        <CommandButton command={COMMANDS.resume} icon="resume" />
        <CommandButton command={COMMANDS.stepOver} icon="stepOver" />
        <CommandButton command={COMMANDS.stepInto} icon="stepInto" />
        <CommandButton command={COMMANDS.stepOut} icon="stepOut" />
        <span className="divider" />
        <TimeBar view={view} />
        <span className="divider" />
        <Option
          name="counts_cycles"
          options={view.options}
          title="Show each line's and node's cycles. It slows the game."
        >
          Cycles
        </Option>
        <Option
          name="replays_edits"
          options={view.options}
          title="After an edit, play the same input again, and say where the game first differs"
        >
          Replay edits
        </Option>
        <CommandButton command={COMMANDS.savePlaytest} icon="file" />
      </div>
      <div className="split debugger">
        <Stack view={view} />
        <div className="scroll">
          {view.stop ? <Scopes view={view} /> : <Empty>Pause to see the variables.</Empty>}
        </div>
        <Prompt />
      </div>
    </>
  );
}

function Option({
  name,
  options,
  ...rest
}: {
  name: keyof Options;
  options: Options;
  title: string;
  children: string;
}) {
  const toggle = () =>
    query("set_options", { options: { ...options, [name]: !options[name] } }).catch(report);
  return <Button className="plain" pressed={options[name]} onClick={toggle} {...rest} />;
}

function TimeBar({ view: { tick, ticks, stop } }: { view: DebugView }) {
  const [held, setHeld] = useState<number>();
  useEffect(() => setHeld((now) => (stop && now === tick ? undefined : now)), [stop, tick]);
  return (
    <>
      <input
        type="range"
        className="grow"
        aria-label="Tick"
        min={ticks.start}
        max={ticks.end}
        value={held ?? tick}
        onBlur={() => setHeld(undefined)}
        onChange={({ target: { valueAsNumber: wanted } }) => {
          setHeld(wanted);
          move({ motion: "to_tick", tick: wanted });
        }}
      />
      <output className="dim ticks" aria-live="off">
        {held ?? tick} / {Math.max(ticks.end, tick)}
      </output>
    </>
  );
}

function Stack({ view: { stack, stop } }: { view: DebugView }) {
  const chosen = useDebug((now) => now.frame);
  return (
    <div className="scroll">
      <p className="doc dim">{stop?.text ?? "Running."}</p>
      {[...stack.entries()].map(([index, frame]) => (
        <button
          type="button"
          className="member"
          key={index}
          aria-current={index === chosen}
          onClick={() => {
            useDebug.setState({ frame: index });
            goTo({ ...frame, column: 1 });
          }}
        >
          <span className="grow">{frame.name}</span>
          <span>{frame.node ?? `line ${frame.line}`}</span>
        </button>
      ))}
    </div>
  );
}

/** The answer to a question, which is asked again whenever the game has moved or been changed. */
function useVariables(
  view: DebugView,
  of: number | null,
  question: () => Promise<Variable[]>,
): Variable[] {
  const [known, setKnown] = useState<Variable[]>([]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `of` stands for the question
  useEffect(() => {
    let isWanted = true;
    // It fails if the game has moved on, and is then asked again.
    question().then(
      (found) => isWanted && setKnown(found),
      () => {},
    );
    return () => {
      isWanted = false;
    };
  }, [view, of]);
  return known;
}

function Scopes({ view }: { view: DebugView }) {
  const frame = useDebug(chosenFrame);
  const scopes = useVariables(view, frame, () => query("scopes", { frame }));
  return scopes.map((scope, at) => (
    <Branch key={scope.name} variable={scope} startsOpen={at === 0} view={view} />
  ));
}

function Branch({
  view,
  variable,
  startsOpen = false,
}: {
  view: DebugView;
  variable: Variable;
  startsOpen?: boolean;
}) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <>
      <button
        type="button"
        className="variable"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={isOpen ? "down" : "right"} />
        {variable.name}
        <span className="dim grow">{variable.value}</span>
      </button>
      {isOpen && variable.children !== null && <Members view={view} of={variable.children} />}
    </>
  );
}

function Members({ view, of }: { view: DebugView; of: number }) {
  const members = useVariables(view, of, () => query("variables", { of }));
  const set = (name: string, lua: string) => query("set_variable", { of, name, lua }).catch(report);
  return (
    <div className="members-of">
      {members.map((it) =>
        it.children === null ? (
          <div className="variable leaf" key={it.name} title={it.type_name}>
            {it.name}
            <TextInput
              className="grow"
              label={it.name}
              value={it.value}
              onCommit={(lua) => set(it.name, lua)}
            />
          </div>
        ) : (
          <Branch key={it.name} view={view} variable={it} />
        ),
      )}
    </div>
  );
}

function Prompt() {
  const [lines, setLines] = useState<{ text: string; kind: string }[]>([]);
  const add = (text: string | null, kind: string) =>
    text && setLines((now) => [...now, { text, kind }]);
  const run = async (data: FormData) => {
    const line = String(data.get("line"));
    add(`> ${line}`, "build");
    await query("command", { frame: chosenFrame(), line }).then(
      (text) => add(text, ""),
      (error: Error) => add(error.message, "error"),
    );
  };
  return (
    <form className="stack" action={run}>
      <div
        className="scroll log"
        role="log"
        aria-label="Answers"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        key={lines.length}
        ref={(it) => it?.scrollTo(0, it.scrollHeight)}
      >
        {[...lines.entries()].map(([at, { text, kind }]) => (
          <div key={at} className={kind}>
            {text}
          </div>
        ))}
      </div>
      <input
        name="line"
        aria-label="Lua to run"
        placeholder="Lua to run in the game"
        autoComplete="off"
        spellCheck={false}
      />
    </form>
  );
}
