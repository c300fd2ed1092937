// The game's problems, and what it and its builds have printed.

import { useEffect, useMemo, useRef } from "react";
import type { Diagnostic } from "../protocol";
import type { PanelProps } from "../shell/Dock";
import { setState, useEditor } from "../store";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { keyOf, Place, Problem } from "../ui/Place";

const MOST_SHOWN = 500;
/** A path in the game and its line, as messages write them. */
const PLACE = /((?:assets\/[^:\n]+?|Cargo\.toml):\d+(?::\d+)?)/;

/** The snapshot's diagnostics, and those that only cooking or compiling finds. Errors come first. */
export function useProblems(): Diagnostic[] {
  const found = useEditor((now) => now.game?.diagnostics);
  const built = useEditor((now) => now.built);
  return useMemo(() => {
    const all = new Map([...(found ?? []), ...built].map((it) => [keyOf(it), it]));
    return [...all.values()].sort(
      (a, b) => Number(b.severity === "error") - Number(a.severity === "error"),
    );
  }, [found, built]);
}

export function Problems() {
  const problems = useProblems();
  if (!problems.length) return <Empty>There are no problems.</Empty>;
  return (
    <ul className="scroll list" aria-label="Problems">
      {problems.slice(0, MOST_SHOWN).map((it) => (
        <Problem key={keyOf(it)} diagnostic={it} />
      ))}
    </ul>
  );
}

export function Console({ isVisible }: PanelProps) {
  const log = useEditor((now) => now.log);
  const lines = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  useEffect(() => {
    if (log.length && isVisible && follows.current)
      lines.current?.scrollTo(0, lines.current.scrollHeight);
  }, [log, isVisible]);
  if (!log.length) return <Empty>What the game logs appears here.</Empty>;
  return (
    <>
      <Button
        className="corner"
        icon="trash"
        label="Clear the console"
        onClick={() => setState({ log: [] })}
      />
      <div
        ref={lines}
        className="scroll log"
        role="log"
        aria-label="Console"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: it }) =>
          Object.assign(follows, { current: it.scrollHeight - it.scrollTop - it.clientHeight < 20 })
        }
      >
        {log.map(({ id, source, severity, text }) => (
          <div key={id} className={`${source} ${severity}`}>
            <Linked text={text} />
          </div>
        ))}
      </div>
    </>
  );
}

function Linked({ text }: { text: string }) {
  const [before, place, ...after] = text.split(PLACE);
  const [file = "", line, column] = place?.split(":") ?? [];
  return (
    <>
      {before}
      {place && <Place location={{ file, line: Number(line), column: Number(column ?? 1) }} />}
      {place && <Linked text={after.join("")} />}
    </>
  );
}
