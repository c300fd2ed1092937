// The project model's Blueprints, and their edits.

import type { Diagnostic, Json, Schema } from "../protocol";

export interface Position {
  x: number;
  y: number;
  size?: [number, number] | null;
}

export type Settings = Partial<
  Record<"name" | "function" | "method" | "class" | "type" | "text", string | null>
> &
  Partial<Record<"parent" | "inline" | "start", boolean>>;

export interface GraphNode {
  name: string;
  kind: string;
  settings: Settings;
  inputs: { pin: string; value: Json }[];
  wires: { pin: string; to: string }[];
  comment: string;
  position: Position | null;
}

export interface Signature {
  parameters: { name: string; type: string }[];
  result?: string | null;
}

export interface Graph {
  name: string;
  doc: string;
  signature: Signature;
  nodes: GraphNode[];
}

export interface Variable {
  name: string;
  type: string;
  doc?: string;
  default?: Json;
  hidden?: boolean;
}

export interface Pin {
  name: string;
  type: Json;
  type_name: string | null;
  is_list: boolean;
  when_omitted: string;
  default: Json;
}

export interface Pins {
  runs: boolean;
  exits: string[];
  inputs: Pin[];
  outputs: Pin[];
}

export interface NodeView {
  doc: string;
  pins: Pins;
  line: number;
  diagnostics: Diagnostic[];
}

export interface BlueprintView {
  blueprint: { extends: string; variables: Variable[]; graphs: Graph[] };
  /** For each graph, one for each of its nodes. */
  nodes: NodeView[][];
  diagnostics: Diagnostic[];
  /** Each pin's type, with the schema of its literals. */
  schemas: [Json, Schema][];
}

export interface Template {
  title: string;
  category: string;
  doc: string;
  node: GraphNode;
  pins: Pins;
}

export type Side = "input" | "output" | "run" | "exit";

export interface PinPlace {
  graph: string;
  node: string;
  side: Side;
  pin: string;
}

export type GraphEdit =
  | { edit: "set_parent"; parent: string }
  | { edit: "set_doc"; graph: string; doc: string }
  | { edit: "set_variable"; variable: Variable }
  | { edit: "add_graph"; name: string }
  | { edit: "set_signature"; graph: string; signature: Signature }
  | { edit: "rename_member"; name: string; to: string }
  | { edit: "remove_member"; name: string }
  | { edit: "add_nodes"; graph: string; nodes: Partial<GraphNode>[] }
  | { edit: "remove_nodes"; graph: string; nodes: string[] }
  | { edit: "rename_node"; graph: string; node: string; to: string }
  | { edit: "set_settings"; graph: string; node: string; settings: Settings }
  | { edit: "set_comment"; graph: string; node: string; comment: string }
  | { edit: "set_input"; graph: string; node: string; pin: string; value: Json }
  | { edit: "connect"; graph: string; node: string; pin: string; to: string | null }
  | { edit: "move_nodes"; graph: string; positions: Record<string, Position> }
  | { edit: "tidy"; graph: string };

export interface BlueprintRequests {
  blueprint: [{ path: string }, BlueprintView];
  node_palette: [{ path: string }, Template[]];
  nodes_accepting: [{ path: string; place: PinPlace }, { template: Template; pin: string }[]];
  /** The Lua that a Blueprint equals. */
  converted: [{ path: string }, string];
}
