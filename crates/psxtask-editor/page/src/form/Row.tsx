import { type ReactNode, useEffect, useId } from "react";
import { create } from "zustand";
import { title } from "../classes";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { Control, type ControlProps, isTall } from "./Control";

interface Help {
  name: string;
  type?: string;
  doc?: string;
  /** Where the value comes from. */
  source: ReactNode;
}

interface Props extends Omit<ControlProps, "label">, Help {
  /** Whether this file sets the value, or a prefab or a level does. */
  origin: "own" | "inherited" | "default";
  onReset?: () => unknown;
  /** Goes back to where the running game last changed it. */
  onTrace?: () => unknown;
}

const useHelp = create<{ row?: string; help?: Help }>(() => ({}));

/** A labelled control, with a button that resets it. */
export function Row({ name, type, doc, source, origin, onReset, onTrace, ...control }: Props) {
  const row = useId();
  const explain = () => useHelp.setState({ row, help: { name, type, doc, source } });
  useEffect(() => {
    if (useHelp.getState().row === row) explain();
  });
  useEffect(
    () => () => void (useHelp.getState().row === row && useHelp.setState({ help: undefined })),
    [row],
  );
  return (
    <fieldset
      className={`row ${origin} ${isTall(control.schema) ? "tall" : ""}`}
      aria-label={`${title(name)} row`}
      onPointerEnter={explain}
      onFocus={explain}
    >
      <span className="name" title={doc}>
        <span className="grow">{title(name)}</span>
        {origin === "own" && onReset && (
          <Button icon="undo" label={`Reset ${title(name)}`} onClick={onReset} />
        )}
        {onTrace && (
          <Button icon="stepBack" label={`What last changed ${title(name)}?`} onClick={onTrace} />
        )}
      </span>
      <Control label={title(name)} {...control} />
    </fieldset>
  );
}

/** What the row that was last pointed at means, and where its value comes from. */
export function HelpBox() {
  const help = useHelp((now) => now.help);
  return (
    <div className="help">
      {help ? (
        <>
          <div>
            <code>{help.name}</code> <span className="dim">{help.type}</span>
          </div>
          {help.doc && <div>{help.doc}</div>}
          <div className="dim">{help.source}</div>
        </>
      ) : (
        <span className="dim">Point at a value to read about it.</span>
      )}
    </div>
  );
}

interface SectionProps {
  name: string;
  icon?: IconName;
  doc?: string;
  onRemove?: () => unknown;
  children: ReactNode;
}

export function Section({ name, icon, doc, onRemove, children }: SectionProps) {
  return (
    <section className="section" aria-label={name}>
      <details open>
        <summary title={doc}>
          {icon && <Icon name={icon} />}
          {name}
        </summary>
        {children}
      </details>
      {onRemove && (
        <Button className="corner" icon="trash" label={`Remove ${name}`} onClick={onRemove} />
      )}
    </section>
  );
}
