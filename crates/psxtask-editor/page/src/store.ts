// What the page shows. All of it is a copy of what the xtask has said, or a choice of view.

import { create } from "zustand";
import { Failure } from "./connection";
import type {
  Actor,
  BuildReport,
  Class,
  Diagnostic,
  Domain,
  FileEntry,
  Live,
  LogLine,
  Outline,
  Overview,
  ScreenName,
  Status,
} from "./protocol";

export interface Toast {
  id: number;
  text: string;
  isError: boolean;
  diagnostics: Diagnostic[];
}

export interface State {
  isClosed: boolean;
  /** Undefined until the xtask has spoken, and null when no game is open. */
  game: Overview | null | undefined;
  classes: Map<string, Class>;
  files: FileEntry[];
  /** Rises when a file that an asset may be cooked from changes. */
  assetRevision: number;
  /** The file of the scene or the prefab that is being edited. */
  stage: string | null;
  outline: Outline;
  space: Domain;
  selection: string[];
  /** A file that the inspector shows in place of the selection. */
  inspected: string | null;
  /** What the latest check or build found. */
  built: Diagnostic[];
  report: BuildReport | null;
  /** Why each task last ran. */
  reasons: Map<string, string[]>;
  progress: string | null;
  /** How many edits are on their way to the disk. */
  saving: number;
  /** The files whose text has been typed in and not saved. */
  unsaved: string[];
  log: (LogLine & { id: number })[];
  screens: Partial<Record<ScreenName, Status>>;
  live: Partial<Record<ScreenName, Live>>;
  liveActors: Actor[];
  /** Whether the hierarchy and the inspector show the running game, and not the files. */
  showsLive: boolean;
  toasts: Toast[];
}

export const NO_GAME = {
  classes: new Map(),
  files: [],
  stage: null,
  outline: { includes: [], actors: [] },
  selection: [],
  inspected: null,
  built: [],
  report: null,
  reasons: new Map(),
  log: [],
  screens: {},
  live: {},
  liveActors: [],
  showsLive: false,
} satisfies Partial<State>;

export const useEditor = create<State>(() => ({
  ...NO_GAME,
  isClosed: false,
  game: undefined,
  assetRevision: 0,
  space: "World3D",
  progress: null,
  saving: 0,
  unsaved: [],
  toasts: [],
}));

export const { getState: state, setState } = useEditor;

/** The actors that the hierarchy and the inspector show. */
export function shownActors({ showsLive, liveActors, outline }: State): Actor[] {
  return showsLive ? liveActors : outline.actors;
}

export function select(selection: string[]): void {
  setState({ selection, inspected: null });
}

/** Adds an actor to the selection, or takes it out. */
export function toggle(name: string): void {
  const { selection } = state();
  select(selection.includes(name) ? selection.filter((it) => it !== name) : [...selection, name]);
}

let lastToast = 0;

export function tell(text: string, isError = false, diagnostics: Diagnostic[] = []): void {
  const id = ++lastToast;
  setState(({ toasts }) => ({ toasts: [...toasts.slice(-2), { id, text, isError, diagnostics }] }));
  setTimeout(() => dismiss(id), isError ? 12_000 : 5000);
}

export function dismiss(id: number): void {
  setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

/** For `catch`: shows why a request failed. */
export function report(error: unknown): undefined {
  const text = error instanceof Error ? error.message : String(error);
  tell(
    text.charAt(0).toUpperCase() + text.slice(1),
    true,
    error instanceof Failure ? error.diagnostics : [],
  );
}
