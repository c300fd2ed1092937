// What the debugger has said, and the ways to ask it.

import { create } from "zustand";
import { ask, on } from "../connection";
import { goTo, showPanel } from "../shell/documents";
import { report, setState, tell } from "../store";
import { askText } from "../ui/dialogs";
import type { Breakpoint, DebugView, LineActivity, Motion, Queries } from "./protocol";

/** A line is lit if it has run in so many of the latest ticks. */
const GLOW_TICKS = 20;

interface Debugging {
  /** Undefined unless a game runs under the debugger. */
  view?: DebugView;
  /** The index in the stack whose locals are shown. */
  frame: number;
  breakpoints: Record<string, Breakpoint[]>;
}

export const useDebug = create<Debugging>(() => ({ frame: 0, breakpoints: {} }));

export function followDebugger(): void {
  // The buttons of commands look again only when the editor's state changes.
  useDebug.subscribe((now, before) => {
    if (!now.view !== !before.view || !now.view?.stop !== !before.view?.stop) setState({});
  });
  on("breakpoints", ({ files }) => useDebug.setState({ breakpoints: files }));
  on("screen", ({ screen, status }) => {
    if (screen === "game" && ["stopped", "building"].includes(status.state))
      useDebug.setState({ view: undefined });
  });
  on("moving", () =>
    useDebug.setState(({ view }) => ({ view: view && { ...view, stop: null, stack: [] } })),
  );
  on("debug", ({ view }) => {
    const [top] = view.stack;
    const hasMoved = !useDebug.getState().view?.stop;
    useDebug.setState(hasMoved ? { view, frame: 0 } : { view });
    if (!top || !hasMoved) return;
    showPanel("debugger");
    goTo({ ...top, column: 1 });
  });
}

export function query<Q extends keyof Queries>(
  name: Q,
  parameters: Queries[Q][0],
): Promise<Queries[Q][1]> {
  return ask("debug", { query: { ...parameters, query: name } }) as Promise<Queries[Q][1]>;
}

export function move(motion: Motion): Promise<unknown> {
  return query("resume", { motion }).catch(report);
}

export function isDebugging(): boolean {
  return useDebug.getState().view !== undefined;
}

export function isStopped(): boolean {
  return Boolean(useDebug.getState().view?.stop);
}

/** The frame in which names are looked up. Between ticks there is none. */
export function chosenFrame({ view, frame }: Debugging = useDebug.getState()): number | null {
  return view?.stack.length ? frame : null;
}

export function setBreakpoints(file: string, all: Breakpoint[]): Promise<unknown> {
  return ask("breakpoints", { file, all }).catch(report);
}

export function toggleBreakpoint(file: string, line: number): Promise<unknown> {
  if (!line) return Promise.resolve();
  const all = useDebug.getState().breakpoints[file] ?? [];
  const others = all.filter((it) => it.line !== line);
  return setBreakpoints(
    file,
    others.length < all.length ? others : [...all, { line, condition: null }],
  );
}

export async function askCondition(file: string, line: number): Promise<void> {
  const all = useDebug.getState().breakpoints[file] ?? [];
  const condition = await askText(
    "Stop only if",
    all.find((it) => it.line === line)?.condition ?? "",
  );
  if (condition)
    await setBreakpoints(file, [...all.filter((it) => it.line !== line), { line, condition }]);
}

export async function savePlaytest(): Promise<void> {
  const name = await askText("The playtest's name");
  const path = name && (await query("save_playtest", { name }).catch(report));
  if (path) tell(`Saved ${path}`);
}

/** What is shown beside a file's lines. */
export interface Marks {
  /** The line at which the chosen frame is stopped. */
  current?: number;
  lit: Set<number>;
  cycles: Map<number, number>;
}

/** A method's first line has the cycles of all its lines, on the last tick on which it ran. */
export function marksOf(
  file: string,
  { view, frame }: Debugging,
  firstLine = (it: LineActivity) => it.method_line,
): Marks {
  const lines = view?.activity.filter((it) => it.file === file) ?? [];
  const cycles = new Map(lines.map((it) => [it.line, it.cycles]));
  for (const [first, own] of Map.groupBy(lines, firstLine)) {
    const last = Math.max(...own.map((it) => it.tick));
    cycles.set(
      first,
      own.reduce((sum, it) => sum + (it.tick === last ? it.cycles : 0), 0),
    );
  }
  const isLit = (it: LineActivity) => (view?.tick ?? 0) - it.tick < GLOW_TICKS;
  const lit = new Set(lines.filter(isLit).flatMap((it) => [it.line, firstLine(it), ...it.inputs]));
  const stopped = view?.stack[frame];
  return { current: stopped?.file === file ? stopped.line : undefined, lit, cycles };
}
