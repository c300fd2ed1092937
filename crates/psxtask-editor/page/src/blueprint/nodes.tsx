// How nodes and their pins are drawn.

import { Handle, type Node, type NodeProps, NodeResizer, Position } from "@xyflow/react";
import { useContext } from "react";
import { shortName, title } from "../classes";
import { useDebug } from "../debug/debugging";
import { Control, isTall } from "../form/Control";
import { TextInput } from "../form/inputs";
import type { Json } from "../protocol";
import { Icon } from "../ui/Icon";
import { useMarks } from "./debugMarks";
import { type End, GraphContext, type OpenGraph, sourceOf } from "./graph";
import type { GraphNode, Pin } from "./protocol";

export type CanvasNode = Node<{ node: GraphNode }>;

const COLORS: [RegExp, string][] = [
  [/\[/, "#d7b3ff"],
  [/^Bool/, "#ff7a85"],
  [/^U?Int32/, "#4fd6c4"],
  [/^Fixed/, "#9be35f"],
  [/^Vector/, "#ffd166"],
  [/^(Text|string)|<Text>/, "#ff9de2"],
  [/Ref\b/, "#62a8ff"],
  [/./, "#ffa94d"],
];
const FLOW = [
  "branch",
  "sequence",
  "switch",
  "cast",
  "for",
  "for_each",
  "for_actors",
  "for_variants",
  "while",
  "break",
  "return",
];

export function colorOf(pin: Pin | undefined): string {
  return COLORS.find(([pattern]) => pattern.test(pin?.type_name ?? ""))?.[1] ?? "#a3adc0";
}

export function handleId({ side, pin, item }: End): string {
  return [side, pin, item].join(":");
}

export function endOf(node: string, handle: string | null | undefined): End {
  const [side, pin = "", item] = (handle ?? "").split(":");
  return { node, side: side as End["side"], pin, item: item ? Number(item) : undefined };
}

function heading({ kind, settings }: GraphNode, graph: string): string {
  const subject = shortName(
    settings.function ?? settings.method ?? settings.name ?? settings.class ?? settings.type ?? "",
  );
  if (kind === "entry") return graph;
  return kind === "call"
    ? `${settings.parent ? "Parent's " : settings.start ? "Start " : ""}${subject}`
    : `${title(kind)} ${subject}`;
}

function Socket({ end, pin }: { end: End; pin?: Pin }) {
  const isSource = end.side === "exit" || end.side === "output";
  return (
    <Handle
      id={handleId(end)}
      type={isSource ? "source" : "target"}
      position={isSource ? Position.Right : Position.Left}
      className={pin ? "data" : "execution"}
      title={pin?.type_name ?? undefined}
      style={{ color: pin && colorOf(pin) }}
    />
  );
}

function Input({ open, end, pin }: { open: OpenGraph; end: End; pin: Pin }) {
  const value = open.value(end);
  const schema = pin.is_list
    ? { type: typeof value === "number" ? "number" : "string" }
    : open.schema(pin);
  const set = (next: Json) =>
    open.edit(`Set ${pin.name}`, open.setInput(end, pin.is_list && next === "" ? null : next));
  const constant =
    value && typeof value === "object" && "constant" in value ? String(value.constant) : undefined;
  const label = `${end.node} ${pin.name}${end.item === undefined ? "" : ` ${end.item + 1}`}`;
  const literal = () => {
    if (pin.name === "target" && value === undefined) return <span className="dim">self</span>;
    if (constant) return <code>{constant}</code>;
    if (schema?.format === "object" || (schema && isTall(schema))) return null;
    if (schema)
      return (
        <Control
          {...{ label, schema }}
          values={[value]}
          onChange={(change) => set(change(value))}
        />
      );
    // Its type depends on a wire that is not there yet.
    return (
      <TextInput
        label={label}
        value={value === undefined ? "" : String(value)}
        onCommit={(text) => set(text ? parse(text) : null)}
      />
    );
  };
  return (
    <div className="pin" data-end={handleId(end)}>
      <Socket {...{ end, pin }} />
      {!end.item && <span>{pin.name}</span>}
      {value === undefined && pin.when_omitted && (
        <span className="dim">= {pin.when_omitted.split("::").at(-1)}</span>
      )}
      {!sourceOf(value) && <span className="literal nodrag nokey">{literal()}</span>}
    </div>
  );
}

function parse(text: string): Json {
  return text === "true" || text === "false"
    ? text === "true"
    : Number.isFinite(Number(text))
      ? Number(text)
      : text;
}

function Card({ data: { node } }: NodeProps<CanvasNode>) {
  const open = useContext(GraphContext);
  const view = open?.view(node.name);
  const { current, cycles } = useMarks(open);
  const breakpoint = useDebug((now) =>
    now.breakpoints[open?.path ?? ""]?.find((it) => it.line === view?.line),
  );
  if (!open || !view) return null;
  const marks = [
    breakpoint && "breakpoint",
    breakpoint?.condition && "conditional",
    current === view.line && "stopped",
  ];
  const cost = cycles.get(view.line);
  const { pins, diagnostics, doc } = view;
  const family =
    node.kind === "entry"
      ? "event"
      : FLOW.includes(node.kind)
        ? "flow"
        : pins.runs
          ? "action"
          : "value";
  const at = (side: End["side"], pin = ""): End => ({ node: node.name, side, pin });
  const [firstExit, ...exits] = pins.exits;
  return (
    <div
      className={`node ${family} ${diagnostics[0]?.severity ?? ""} ${marks.filter(Boolean).join(" ")}`}
    >
      {Boolean(cost) && <span className="cycles">{cost?.toLocaleString("en")} cycles</span>}
      {node.comment && <p className="remark">{node.comment}</p>}
      <div className="head" title={doc}>
        {pins.runs && <Socket end={at("run")} />}
        <span className="grow">{heading(node, open.graph.name)}</span>
        {firstExit && firstExit !== "next" && <span>{firstExit.replace(/^\w+\./, "")}</span>}
        {firstExit && <Socket end={at("exit", firstExit)} />}
      </div>
      <div className="pins">
        <div className="inputs">
          {pins.inputs.flatMap((pin) =>
            open
              .ends(node.name, pin)
              .map((end) => <Input key={handleId(end)} {...{ open, end, pin }} />),
          )}
        </div>
        <div className="outputs">
          {exits.map((exit) => (
            <div className="pin" key={exit}>
              {exit.replace(/^\w+\./, "")}
              <Socket end={at("exit", exit)} />
            </div>
          ))}
          {pins.outputs.map((pin) => (
            <div className="pin" key={pin.name} data-end={handleId(at("output", pin.name))}>
              {(pins.inputs.length === 0 || pins.outputs.length + exits.length > 1) && pin.name}
              <Socket end={at("output", pin.name)} pin={pin} />
            </div>
          ))}
        </div>
      </div>
      {diagnostics.map(({ severity, message, hints }) => (
        <p className="fault" key={message} title={hints.join("\n")}>
          <Icon name={severity} />
          {message.replace(`${open.graph.name}.${node.name}`, "").replace(/^[.:] ?/, "")}
        </p>
      ))}
    </div>
  );
}

function Comment({ data: { node }, selected }: NodeProps<CanvasNode>) {
  const open = useContext(GraphContext);
  const resize = (_: unknown, box: { x: number; y: number; width: number; height: number }) => {
    const [x = 0, y = 0, width = 0, height = 0] = [box.x, box.y, box.width, box.height].map(
      Math.round,
    );
    open?.edit("Resize the comment", {
      edit: "move_nodes",
      graph: open.graph.name,
      positions: { [node.name]: { x, y, size: [width, height] } },
    });
  };
  return (
    <div className="comment">
      <NodeResizer isVisible={selected} minWidth={80} minHeight={40} onResizeEnd={resize} />
      <p>{node.settings.text}</p>
    </div>
  );
}

export const NODE_TYPES = { card: Card, comment: Comment };
