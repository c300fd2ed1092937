// One graph of a Blueprint, and the edits that the canvas makes of it.

import { createContext } from "react";
import { ask } from "../connection";
import { apply } from "../edits";
import type { Applied, Json, Schema } from "../protocol";
import { report } from "../store";
import { askText, choose, type Point } from "../ui/dialogs";
import type {
  BlueprintView,
  Graph,
  GraphEdit,
  GraphNode,
  NodeView,
  Pin,
  Position,
  Side,
} from "./protocol";

/** One end of a wire. An input that takes a list has an end for each item. */
export interface End {
  node: string;
  side: Side;
  pin: string;
  item?: number;
}

export type Wire = [from: End, to: End];

export function editBlueprint(
  path: string,
  label: string,
  ...edits: GraphEdit[]
): Promise<Applied | undefined> {
  return apply(label, ...edits.map((edit) => ({ command: "blueprint", path, edit }) as const));
}

/** The output that an input's value names, unless it is a literal. */
export function sourceOf(value: Json | undefined): string | undefined {
  return value && typeof value === "object" && "from" in value ? String(value.from) : undefined;
}

export class OpenGraph {
  constructor(
    readonly path: string,
    private readonly whole: BlueprintView,
    readonly graph: Graph,
  ) {}

  view(node: string): NodeView | undefined {
    return this.whole.nodes[this.whole.blueprint.graphs.indexOf(this.graph)]?.[
      this.graph.nodes.findIndex((it) => it.name === node)
    ];
  }

  schema(pin: Pin): Schema | undefined {
    return this.whole.schemas.find(
      ([type]) => JSON.stringify(type) === JSON.stringify(pin.type),
    )?.[1];
  }

  pin({ node, side, pin }: End): Pin | undefined {
    return this.view(node)?.pins[side === "input" ? "inputs" : "outputs"].find(
      (it) => it.name === pin,
    );
  }

  /** What an input is given. */
  value({ node, pin, item }: End): Json | undefined {
    const value = this.graph.nodes
      .find((it) => it.name === node)
      ?.inputs.find((it) => it.pin === pin)?.value;
    return item === undefined ? value : [value ?? []].flat()[item];
  }

  /** An input's ends: one, or one for each item of its list and another for the next. */
  ends(node: string, { name: pin, is_list: isList }: Pin): End[] {
    const end: End = { node, side: "input", pin };
    return isList
      ? [...[this.value(end) ?? [], null].flat().keys()].map((item) => ({ ...end, item }))
      : [end];
  }

  wires(): Wire[] {
    return this.graph.nodes.flatMap(({ name, wires }) => [
      ...wires
        .filter(({ to }) => to)
        .map(
          ({ pin, to }): Wire => [
            { node: name, side: "exit", pin },
            { node: to, side: "run", pin: "" },
          ],
        ),
      ...(this.view(name)?.pins.inputs ?? [])
        .flatMap((pin) => this.ends(name, pin))
        .flatMap((end): Wire[] => {
          const [node, pin] = sourceOf(this.value(end))?.split(".") ?? [];
          return node
            ? [
                [
                  {
                    node,
                    side: "output",
                    pin: pin ?? this.view(node)?.pins.outputs[0]?.name ?? "",
                  },
                  end,
                ],
              ]
            : [];
        }),
    ]);
  }

  edit(label: string, ...edits: GraphEdit[]): Promise<Applied | undefined> {
    return editBlueprint(this.path, label, ...edits);
  }

  /** With null, the input or the item is taken away. */
  setInput({ node, pin, item }: End, given: Json): GraphEdit {
    const items = () => [this.value({ node, pin, side: "input" }) ?? []].flat();
    const value =
      item === undefined ? given : items().toSpliced(item, 1, ...(given === null ? [] : [given]));
    return { edit: "set_input", graph: this.graph.name, node, pin, value };
  }

  connect([from, to]: Wire, firstOutput = this.view(from.node)?.pins.outputs[0]?.name): GraphEdit {
    if (from.side === "exit")
      return {
        edit: "connect",
        graph: this.graph.name,
        node: from.node,
        pin: from.pin,
        to: to.node,
      };
    return this.setInput(to, {
      from: from.pin === firstOutput ? from.node : `${from.node}.${from.pin}`,
    });
  }

  disconnect([from, to]: Wire): GraphEdit {
    if (from.side === "output")
      return this.setInput(to, to.item === undefined ? (this.pin(to)?.default ?? null) : null);
    return {
      edit: "connect",
      graph: this.graph.name,
      node: from.node,
      pin: from.pin,
      to: from.pin.includes(".") ? "" : null,
    };
  }

  /** The edit that adds a node, and the name that it will have. */
  private adding(node: Partial<GraphNode>, position: Position): [GraphEdit, string] {
    const numbered = Array.from(
      { length: this.graph.nodes.length + 1 },
      (_, at) => `${node.name}${at ? at + 1 : ""}`,
    );
    const name = numbered.find((it) => !this.view(it)) ?? "";
    return [
      { edit: "add_nodes", graph: this.graph.name, nodes: [{ ...node, name, position }] },
      name,
    ];
  }

  /** Asks which node to add. With a `loose` end, it offers those that accept it, and wires them up. */
  async addNode(at: Point, position: Position, loose?: End): Promise<Applied | undefined> {
    const { path } = this;
    const offers = await (loose
      ? ask("nodes_accepting", {
          path,
          place: { graph: this.graph.name, node: loose.node, side: loose.side, pin: loose.pin },
        })
      : ask("node_palette", { path }).then((all) =>
          all.filter((it) => it.node.kind !== "entry").map((template) => ({ template, pin: "" })),
        )
    ).catch(report);
    const choices = offers?.map((offer) => ({
      value: offer,
      label: offer.template.title,
      aside: offer.template.category,
      detail: offer.template.doc,
    }));
    const promotion =
      loose && this.pin(loose)?.type_name
        ? [{ value: "promote" as const, label: "Promote to a variable", icon: "add" as const }]
        : [];
    const chosen =
      choices &&
      (await choose<"promote" | (typeof choices)[number]["value"]>(
        "Add a node",
        [...promotion, ...choices],
        at,
      ));
    if (!chosen) return undefined;
    if (chosen === "promote") return loose && this.promote(loose, position);

    const { template, pin } = chosen;
    const [add, node] = this.adding(template.node, position);
    const side =
      loose &&
      ({ input: "output", output: "input", run: "exit", exit: "run" } as const)[loose.side];
    const item =
      template.pins.inputs.some((it) => it.name === pin && it.is_list) && side === "input"
        ? 0
        : undefined;
    if (!loose || !side) return this.edit(`Add ${template.title}`, add);
    const end = { node, side, pin, item };
    const wire =
      side === "input" || side === "run"
        ? this.connect([loose, end])
        : this.connect([end, loose], template.pins.outputs[0]?.name);
    // A node that is put into a line of execution passes it on.
    const after =
      side === "run" &&
      template.pins.exits[0] &&
      this.graph.nodes
        .find((it) => it.name === loose.node)
        ?.wires.find((it) => it.pin === loose.pin)?.to;
    const onward = after
      ? [
          this.connect([
            { node, side: "exit", pin: template.pins.exits[0] ?? "" },
            { node: after, side: "run", pin: "" },
          ]),
        ]
      : [];
    return this.edit(`Add ${template.title}`, add, wire, ...onward);
  }

  /** Makes a variable of a pin's type, which an input then reads or an output sets. */
  async promote(end: End, position: Position): Promise<Applied | undefined> {
    const name = await askText("The variable's name", end.pin);
    if (!name) return undefined;
    const isInput = end.side === "input";
    const literal = isInput && !sourceOf(this.value(end)) ? this.value(end) : undefined;
    const variable = { name, type: this.pin(end)?.type_name ?? "", default: literal };
    const [add, node] = this.adding(
      { name: isInput ? name : `set_${name}`, kind: isInput ? "get" : "set", settings: { name } },
      position,
    );
    const wire = isInput
      ? this.setInput(end, { from: node })
      : this.connect([end, { node, side: "input", pin: "value" }]);
    return this.edit(`Promote ${name}`, { edit: "set_variable", variable }, add, wire);
  }

  /** The nodes, without the wires that lead on to others. */
  copy(names: string[]): GraphNode[] {
    const chosen = this.graph.nodes.filter(
      ({ name, kind }) => names.includes(name) && kind !== "entry",
    );
    return chosen.map((node) => ({
      ...node,
      wires: node.wires.filter(({ to }) => !to || names.includes(to)),
    }));
  }

  paste(nodes: GraphNode[], { x, y }: Position): Promise<Applied | undefined> {
    const [left = 0, top = 0] = (["x", "y"] as const).map((axis) =>
      Math.min(...nodes.map((node) => node.position?.[axis] ?? 0)),
    );
    const moved = nodes.map(({ position: at, ...node }) => ({
      ...node,
      position: { ...at, x: x + (at?.x ?? 0) - left, y: y + (at?.y ?? 0) - top },
    }));
    return this.edit("Paste nodes", { edit: "add_nodes", graph: this.graph.name, nodes: moved });
  }
}

export const GraphContext = createContext<OpenGraph | undefined>(undefined);
