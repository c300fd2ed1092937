// Inputs that report a value once it is whole: on Enter, on leaving, or at the end of a drag.

import { type ComponentProps, useEffect, useRef, useState } from "react";
import { drag } from "../ui/drag";

interface TextProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  label: string;
  value: string;
  onCommit: (text: string) => unknown;
}

export function TextInput({ label, value, onCommit, ...rest }: TextProps) {
  const [draft, setDraft] = useState<string>();
  const commit = async () => {
    if (draft !== undefined && draft !== value) await onCommit(draft);
    setDraft((now) => (now === draft ? undefined : now));
  };
  return (
    <input
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      value={draft ?? value}
      data-typing={draft !== undefined}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Enter") commit();
        if (event.key === "Escape") setDraft(undefined);
      }}
      {...rest}
    />
  );
}

interface NumberProps {
  label: string;
  /** Undefined where there is none, or where several actors differ. */
  value: number | undefined;
  isWhole?: boolean;
  onCommit: (value: number) => unknown;
}

/** It is typed in, or dragged sideways. */
export function NumberInput({ label, value, isWhole, onCommit }: NumberProps) {
  const [dragged, setDragged] = useState<number>();
  const after = (pixels: number, isFine: boolean) => {
    const step = (isWhole ? 0.2 : Math.abs(value ?? 0) >= 20 ? 0.5 : 0.02) / (isFine ? 10 : 1);
    return Number(((value ?? 0) + pixels * step).toFixed(isWhole ? 0 : 3));
  };
  return (
    <TextInput
      className="number"
      inputMode="decimal"
      label={label}
      value={String(dragged ?? value ?? "")}
      placeholder="–"
      onCommit={(text) => {
        const number = Number(text.replace(",", "."));
        return text.trim() && Number.isFinite(number) && onCommit(number);
      }}
      onPointerDown={(event) => {
        const input = event.currentTarget;
        if (document.activeElement === input || event.button !== 0) return;
        event.preventDefault();
        drag(event, {
          move: (x, _, { shiftKey }) => setDragged(after(x, shiftKey)),
          end: async (x, _, { shiftKey }) => {
            await onCommit(after(x, shiftKey));
            setDragged(undefined);
          },
          click: () => {
            input.focus();
            input.select();
          },
        });
      }}
    />
  );
}

/** Red, green and blue, each from 0 to 1. */
export function ColorInput(props: {
  label: string;
  value: number[];
  onCommit: (color: number[]) => unknown;
}) {
  const { label, value, onCommit } = props;
  const input = useRef<HTMLInputElement>(null);
  const byte = (part: number) =>
    Math.round(255 * Math.min(Math.max(part, 0), 1))
      .toString(16)
      .padStart(2, "0");
  const hex = `#${[0, 1, 2].map((at) => byte(value[at] ?? 0)).join("")}`;
  // React's own `onChange` fires at every movement of the picker.
  useEffect(() => {
    const element = input.current;
    const part = (at: number) =>
      Number((Number.parseInt(element?.value.slice(at, at + 2) ?? "", 16) / 255).toFixed(3));
    const commit = () => onCommit([1, 3, 5].map(part));
    element?.addEventListener("change", commit);
    return () => element?.removeEventListener("change", commit);
  });
  return <input key={hex} ref={input} type="color" aria-label={label} defaultValue={hex} />;
}
