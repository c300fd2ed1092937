// The page's side of `src/screen/debugged.rs`.

export interface Breakpoint {
  line: number;
  condition: string | null;
}

export type Step =
  "continue" | "step_over" | "step_into" | "step_out" | "reverse_continue" | "step_back";

export type Motion =
  | { motion: Step }
  | { motion: "to_tick"; tick: number }
  | { motion: "last_change"; object: string; path: string };

export interface StackFrame {
  name: string;
  file: string;
  line: number;
  node: string | null;
}

export interface Variable {
  name: string;
  value: string;
  type_name: string;
  children: number | null;
}

/** What a line, or the node that is on it, did on the last tick on which it ran. */
export interface LineActivity {
  file: string;
  line: number;
  /** The lines of the data nodes that it evaluates. */
  inputs: number[];
  /** Such as `Hero:tick`. */
  method: string;
  method_line: number;
  tick: number;
  cycles: number;
}

export interface DebugView {
  tick: number;
  /** The ticks that can be reached without playing on. */
  ticks: { start: number; end: number };
  /** Why it has stopped, or null while it runs. */
  stop: { text: string } | null;
  stack: StackFrame[];
  activity: LineActivity[];
  options: Options;
}

export interface Options {
  counts_cycles: boolean;
  replays_edits: boolean;
}

/** Each query, with its parameters and its result. */
export interface Queries {
  resume: [{ motion: Motion }, null];
  scopes: [{ frame: number | null }, Variable[]];
  variables: [{ of: number }, Variable[]];
  set_variable: [{ of: number; name: string; lua: string }, Variable];
  /** A line of the console. It gives the text to show, if there is any. */
  command: [{ frame: number | null; line: string }, string | null];
  set_options: [{ options: Options }, null];
  save_playtest: [{ name: string }, string];
}
