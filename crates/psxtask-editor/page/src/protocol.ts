// The page's side of `src/protocol.rs`, and of the project model's commands and answers.

import type { BlueprintRequests, GraphEdit } from "./blueprint/protocol";
import type { Breakpoint, DebugView } from "./debug/protocol";

export type Json = null | boolean | number | string | Json[] | Table;
export type Table = { [key: string]: Json | undefined };
export type Key = string | number;

/** The part of JSON Schema that forms read. */
export interface Schema {
  type?: string | string[];
  format?: string;
  /** The class or the kind of asset that a reference must have. */
  of?: string | null;
  description?: string;
  default?: Json;
  enum?: Json[];
  const?: Json;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic {
  location: Location;
  severity: "error" | "warning" | "note";
  message: string;
  width: number;
  hints: string[];
}

export type Domain = "World3D" | "World2D" | "UI" | "None";

export interface Property {
  name: string;
  type: string;
  schema: Schema;
  default: Json;
  doc: string;
  is_hidden: boolean;
}

export interface Class {
  name: string;
  parent: string | null;
  doc: string;
  file: string | null;
  role: "actor" | "component" | "scene_script" | "base";
  domains: Domain[];
  places: Property[];
  properties: Property[];
}

export interface FileEntry {
  path: string;
  kind: string;
}

export interface SetValue {
  value: Json;
  file: string;
  line: number;
  is_own: boolean;
}

/** An actor or a component. */
export interface Thing {
  name: string;
  class: string;
  is_own: boolean;
  values: Record<string, SetValue>;
}

export interface Actor extends Thing {
  file: string;
  origin: "table" | "level" | "prefab" | "script" | "owner" | "live";
  active: boolean;
  parent: string | null;
  attach: string | null;
  components: Thing[];
}

export interface Outline {
  includes: string[];
  actors: Actor[];
}

export interface ValueEdit {
  actor: string;
  component?: string;
  property: string;
  value: Json | undefined;
}

export interface NewActor {
  class?: string;
  file?: string;
  component?: string;
  name?: string;
  position?: number[];
}

export type ActorEdit =
  | ({ action: "add" } & NewActor)
  | { action: "set"; values: ValueEdit[] }
  | { action: "rename"; actor: string; name: string }
  | { action: "reparent"; actors: string[]; parent: string | null }
  | { action: "remove"; actors: string[] }
  | { action: "paste"; text: string }
  | { action: "add_component"; actors: string[]; class: string }
  | { action: "remove_component"; actors: string[]; component: string }
  | { action: "make_prefab"; actors: string[]; name: string };

export type Command =
  | { command: "new_class"; name: string; parent: string; blueprint?: boolean }
  | { command: "new_scene"; name: string }
  | { command: "move"; from: string; to: string }
  | { command: "rename"; path: string; line: number; column: number; name: string }
  | { command: "remove"; path: string }
  | { command: "actors"; file: string; edit: ActorEdit }
  | { command: "blueprint"; path: string; edit: GraphEdit }
  | { command: "set_key"; path: string; keys: Key[]; value: Json | undefined }
  | { command: "write"; path: string; contents: Contents; replaces?: string };

export type Contents = { text: string } | { base64: string };

export interface Applied {
  paths: string[];
  added: string[];
  warnings: Diagnostic[];
}

export interface Surface {
  vertex_count: number;
  image: number | null;
  blend: string;
  two_sided: boolean;
  unlit: boolean;
}

export interface Preview {
  surfaces: Surface[];
  images: { width: number; height: number }[];
  clips: string[];
  frame_size: [number, number] | null;
}

export type ScreenName = "game" | "interface" | "model" | "effect" | "timeline";

export type Subject =
  | { kind: "game"; scene: string | null; profile: boolean }
  | { kind: "stage"; file: string }
  | { kind: "effect"; path: string; distance: number | null }
  | { kind: "model"; path: string; clip: string; center: number[]; radius: number }
  | { kind: "timeline"; path: string };

export type Pad = [buttons: number, sticks: number[]];

export type Control =
  | { action: "start"; subject: Subject }
  | { action: "stop" | "step" | "restart" | "shown" }
  | { action: "pause"; paused: boolean }
  | { action: "seek"; tick: number }
  | { action: "pads"; pads: Pad[] }
  | { action: "watch"; actors: string[] }
  | { action: "set"; object: string; property: string; value: Json };

export type Status =
  { state: "building" | "running" | "paused" | "stopped" } | { state: "failed"; message: string };

export interface LiveThing {
  name: string;
  class: string;
  values: Record<string, Json>;
}

export interface LiveActor extends LiveThing {
  active: boolean;
  parent: string | null;
  attach: string | null;
  components: LiveThing[];
}

export interface Cost {
  name: string;
  depth: number;
  per_frame: number;
}

export interface Live {
  tick: number;
  scene: string;
  actors: LiveActor[];
  frames: [shown: number, dropped: number];
  profile: { budget: number; stages: Cost[]; classes: Cost[] } | null;
}

export interface Task {
  name: string;
  inputs: string[];
  outputs: string[];
}

export interface BuildReport {
  tasks: Task[];
  size: {
    budgets: { name: string; used: number; capacity: number }[];
    assets: {
      name: string;
      main_ram: number;
      vram: number;
      sound_ram: number;
      triangles: number | null;
    }[];
  };
}

export type ExportKind = "disc" | "web" | "project" | "library";

/** Each method, with its parameters and its result. */
export interface Requests extends BlueprintRequests {
  start: [object, { templates: string[]; recent: string[]; folder: string }];
  new_game: [{ folder: string; template: string }, null];
  open_game: [{ folder: string }, null];
  close_game: [object, null];
  layout: [object, unknown];
  set_layout: [{ layout: unknown }, null];
  mcp: [{ enabled: boolean }, { url: string; token: string } | null];
  classes: [object, Class[]];
  files: [object, FileEntry[]];
  outline: [{ file: string }, Outline];
  copy: [{ file: string; actors: string[] }, string];
  uses: [{ path: string }, Location[]];
  read: [{ path: string }, { text: string | null; hash: string }];
  download: [{ path: string }, null];
  form: [{ path: string }, { file: string; schema: Schema; value: Table } | null];
  lsp: [{ message: Json }, null];
  asset: [{ key: { kind: string; path: string } }, Preview];
  apply: [{ label: string; commands: Command[] }, Applied];
  undo: [object, string];
  redo: [object, string];
  screen: [{ screen: ScreenName; control: Control }, null];
  debug: [{ query: object }, unknown];
  breakpoints: [{ file: string; all: Breakpoint[] }, null];
  build: [{ release: boolean }, BuildReport];
  export: [{ kind: ExportKind }, string];
}

export interface Overview {
  name: string;
  root: string;
  revision: number;
  changed: string[];
  undo: string | null;
  redo: string | null;
  scenes: string[];
  diagnostics: Diagnostic[];
}

export interface LogLine {
  source: "game" | "build";
  severity: "log" | "warning" | "error";
  text: string;
}

/** Each notice, with what it holds. */
export interface Notices {
  game: { game: Overview | null };
  built: { diagnostics: Diagnostic[] };
  task: { name: string; because: string[] };
  progress: { text: string | null };
  log: LogLine;
  screen: { screen: ScreenName; status: Status };
  frame: { screen: ScreenName; width: number; height: number; tick: number };
  sound: object;
  lsp: { message: Json };
  moving: object;
  debug: { view: DebugView };
  breakpoints: { files: Record<string, Breakpoint[]> };
  live: { screen: ScreenName; live: Live };
  /** The page's own: the socket has closed. */
  closed: object;
}
