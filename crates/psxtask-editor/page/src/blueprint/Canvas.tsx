// A graph's nodes and wires.

import {
  Background,
  type Edge,
  type FinalConnectionState,
  ReactFlow,
  SelectionMode,
  useReactFlow,
  useUpdateNodeInternals,
} from "@xyflow/react";
import {
  type KeyboardEvent,
  type MouseEvent as ReactMouseEvent,
  useEffect,
  useRef,
  useState,
} from "react";
import { askCondition, toggleBreakpoint } from "../debug/debugging";
import type { Applied } from "../protocol";
import { shortcutOf } from "../shell/commands";
import { askText, menu, type Point } from "../ui/dialogs";
import { useMarks } from "./debugMarks";
import { GraphContext, type OpenGraph, type Wire } from "./graph";
import { type CanvasNode, colorOf, endOf, handleId, NODE_TYPES } from "./nodes";
import type { GraphNode } from "./protocol";

const GRID = 8;
const COMMENT_MARGIN = 24;
const CLIPBOARD = "psxtask-nodes:";

function toNode(node: GraphNode, isSelected: boolean, old?: CanvasNode): CanvasNode {
  const [width, height] = node.position?.size ?? [240, 60];
  const look =
    node.kind === "comment" ? { type: "comment", width, height, zIndex: -1 } : { type: "card" };
  const position = { x: node.position?.x ?? 0, y: node.position?.y ?? 0 };
  return {
    id: node.name,
    data: { node },
    position,
    selected: isSelected,
    measured: old?.measured,
    ariaLabel: node.name,
    ...look,
  };
}

function toEdge(open: OpenGraph, wire: Wire): Edge<{ wire: Wire }> {
  const [from, to] = wire;
  const style =
    from.side === "exit"
      ? { stroke: "#dfe5f0", strokeWidth: 2.5 }
      : { stroke: colorOf(open.pin(from)), strokeWidth: 1.5 };
  return {
    id: JSON.stringify(wire),
    source: from.node,
    sourceHandle: handleId(from),
    target: to.node,
    targetHandle: handleId(to),
    data: { wire },
    style,
  };
}

interface Props {
  open: OpenGraph;
  selection: string[];
  onSelect: (names: string[]) => void;
}

export function Canvas({ open, selection, onSelect }: Props) {
  const flow = useReactFlow();
  const measure = useUpdateNodeInternals();
  const [nodes, setNodes] = useState<CanvasNode[]>([]);
  const [edges, setEdges] = useState<Edge<{ wire: Wire }>[]>([]);
  const pointer = useRef<Point>({ x: innerWidth / 2, y: innerHeight / 3 });
  const frame = useRef<HTMLDivElement>(null);
  const graph = open.graph.name;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the next effect follows the selection
  useEffect(() => {
    setNodes((old) =>
      open.graph.nodes.map((node) =>
        toNode(
          node,
          selection.includes(node.name),
          old.find((it) => it.id === node.name),
        ),
      ),
    );
    setEdges(open.wires().map((wire) => toEdge(open, wire)));
    measure(open.graph.nodes.map((node) => node.name));
  }, [open]);
  useEffect(
    () =>
      setNodes((old) => old.map((node) => ({ ...node, selected: selection.includes(node.id) }))),
    [selection],
  );

  const { lit } = useMarks(open);
  const hasRun = (node: string) => lit.has(open.view(node)?.line ?? 0);
  const shownEdges = lit.size
    ? edges.map((it) => (hasRun(it.source) && hasRun(it.target) ? { ...it, className: "lit" } : it))
    : edges;

  const place = (at: Point) => {
    const { x, y } = flow.screenToFlowPosition(at);
    return { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
  };
  const selectAdded = (applied?: Applied) => applied && onSelect(applied.added);
  const addNode = (at: Point) => open.addNode(at, place(at)).then(selectAdded);
  const remove = () => {
    const names = open.copy(selection).map((node) => node.name);
    const wires = edges.flatMap((edge) =>
      edge.selected && edge.data && !names.includes(edge.source) && !names.includes(edge.target)
        ? [edge.data.wire]
        : [],
    );
    if (names.length || wires.length)
      open.edit("Delete", ...wires.reverse().map((wire) => open.disconnect(wire)), {
        edit: "remove_nodes",
        graph,
        nodes: names,
      });
    frame.current?.focus();
  };
  const duplicate = () =>
    selection.length && open.paste(open.copy(selection), place(pointer.current)).then(selectAdded);
  const comment = async () => {
    const box = selection.length
      ? flow.getNodesBounds(selection)
      : { ...place(pointer.current), width: 200, height: 0 };
    const [x = 0, y = 0, width = 0, height = 0] = [
      box.x - COMMENT_MARGIN,
      box.y - 2 * COMMENT_MARGIN,
      box.width + 2 * COMMENT_MARGIN,
      box.height + 3 * COMMENT_MARGIN,
    ].map(Math.round);
    const text = await askText("The comment");
    if (text)
      open.edit("Add a comment", {
        edit: "add_nodes",
        graph,
        nodes: [
          {
            name: "comment",
            kind: "comment",
            settings: { text },
            position: { x, y, size: [width, height] },
          },
        ],
      });
  };
  const move = (moved: { id: string; position: Point }[]) => {
    const at = ({ id, position }: (typeof moved)[number]) => [
      id,
      {
        ...open.graph.nodes.find((it) => it.name === id)?.position,
        x: Math.round(position.x),
        y: Math.round(position.y),
      },
    ];
    open.edit("Move nodes", {
      edit: "move_nodes",
      graph,
      positions: Object.fromEntries(moved.map(at)),
    });
  };

  const onConnectEnd = (
    event: MouseEvent | TouchEvent,
    { fromHandle, toNode }: FinalConnectionState,
  ) => {
    if (
      !fromHandle ||
      toNode ||
      !(event instanceof MouseEvent) ||
      (event.target as Element).closest(".react-flow__node-card")
    )
      return;
    const [at, loose] = [
      { x: event.clientX, y: event.clientY },
      endOf(fromHandle.nodeId, fromHandle.id),
    ];
    open
      .addNode(
        at,
        { ...place(at), x: place(at).x - (fromHandle.type === "target" ? 200 : 0) },
        loose,
      )
      .then(selectAdded);
  };
  const onNodeContextMenu = (
    event: ReactMouseEvent,
    { id, data: { node }, position }: CanvasNode,
  ) => {
    const end = endOf(
      id,
      (event.target as Element).closest<HTMLElement>("[data-end]")?.dataset.end,
    );
    const own = open
      .wires()
      .filter((wire) =>
        wire.some((it) => it.node === id && (!end.side || handleId(it) === handleId(end))),
      );
    const addExit = (pin: string) =>
      open.edit("Add a pin", { edit: "connect", graph, node: id, pin, to: "" });
    const addCase = async () =>
      askText("The case's value").then((name) => (name ? addExit(`cases.${name}`) : undefined));
    const line = open.view(id)?.line ?? 0;
    const beside = { x: position.x + (end.side === "input" ? -240 : 240), y: position.y + 96 };
    event.preventDefault();
    menu({ x: event.clientX, y: event.clientY }, [
      ...(end.side
        ? [
            {
              label: `Promote ${end.pin} to a variable`,
              value: () => open.promote(end, beside),
              isDisabled: !open.pin(end)?.type_name,
            },
          ]
        : []),
      ...(node.kind === "sequence"
        ? [{ label: "Add a step", value: () => addExit(`steps.${node.wires.length + 1}`) }]
        : []),
      ...(node.kind === "switch" ? [{ label: "Add a case…", value: addCase }] : []),
      { label: "Toggle a breakpoint", aside: "F9", value: () => toggleBreakpoint(open.path, line) },
      { label: "Stop only if…", value: () => askCondition(open.path, line) },
      {
        label: "Break the wires",
        value: () =>
          open.edit("Break wires", ...own.reverse().map((wire) => open.disconnect(wire))),
        isDisabled: !own.length,
      },
      {
        label: "Delete",
        aside: "Delete",
        value: () => open.edit("Delete", { edit: "remove_nodes", graph, nodes: [id] }),
        isDisabled: node.kind === "entry",
      },
    ]);
  };
  const isTyping = (target: EventTarget | null) =>
    (target as Element | null)?.closest("input, select");
  const onKeyDown = (event: KeyboardEvent) => {
    const actions: Record<string, () => unknown> = {
      Delete: remove,
      " ": () => addNode(pointer.current),
      C: comment,
      F9: () => toggleBreakpoint(open.path, open.view(selection[0] ?? "")?.line ?? 0),
      F: () =>
        flow.fitView({
          maxZoom: 1,
          nodes: selection.length ? selection.map((id) => ({ id })) : undefined,
        }),
      "Ctrl+D": duplicate,
      "Ctrl+A": () => onSelect(nodes.map((node) => node.id)),
    };
    const action = !isTyping(event.target) && actions[shortcutOf(event.nativeEvent)];
    if (action) event.preventDefault();
    if (action) action();
  };
  // These events go to the text selection, and not to what has the focus.
  useEffect(() => {
    const stop = new AbortController();
    const onClipboard = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!frame.current?.contains(document.activeElement) || isTyping(document.activeElement))
        return;
      event.preventDefault();
      if (event.type !== "paste")
        event.clipboardData?.setData("text", CLIPBOARD + JSON.stringify(open.copy(selection)));
      else if (text.startsWith(CLIPBOARD))
        open
          .paste(JSON.parse(text.slice(CLIPBOARD.length)), place(pointer.current))
          .then(selectAdded);
      if (event.type === "cut") remove();
    };
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, onClipboard, stop);
    return () => stop.abort();
  });

  return (
    <GraphContext value={open}>
      <div
        ref={frame}
        className="canvas"
        role="application"
        aria-label={`The graph ${graph}`}
        tabIndex={-1}
        onKeyDown={onKeyDown}
        onPointerMove={({ clientX: x, clientY: y }) =>
          Object.assign(pointer, { current: { x, y } })
        }
      >
        <ReactFlow
          edges={shownEdges}
          {...{ nodes, onConnectEnd, onNodeContextMenu }}
          nodeTypes={NODE_TYPES}
          forceColorMode="dark"
          fitView
          fitViewOptions={{ maxZoom: 1 }}
          minZoom={0.15}
          snapToGrid
          snapGrid={[GRID, GRID]}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          selectionOnDrag
          selectionMode={SelectionMode.Full}
          panOnDrag={[1]}
          elevateNodesOnSelect={false}
          zoomOnDoubleClick={false}
          onNodesChange={(changeset) => {
            const [changes, next] = [[...changeset], changeset.applyTo(nodes)];
            setNodes((now) => changeset.applyTo(now));
            if (changes.some((change) => change.type === "select"))
              onSelect(next.filter((node) => node.selected).map((node) => node.id));
            const rested = changes.flatMap((change) =>
              change.type === "position" && change.dragging === false && change.position
                ? [{ id: change.id, position: change.position }]
                : [],
            );
            if (rested.length) move(rested);
          }}
          onEdgesChange={(changes) => setEdges((now) => changes.applyTo(now))}
          isValidConnection={({ source, target, sourceHandle, targetHandle }) =>
            source !== target &&
            sourceHandle?.startsWith("exit") === targetHandle?.startsWith("run")
          }
          onConnect={({ source, sourceHandle, target, targetHandle }) =>
            open.edit(
              "Connect",
              open.connect([endOf(source, sourceHandle), endOf(target, targetHandle)]),
            )
          }
          onPaneContextMenu={(event) => {
            event.preventDefault();
            addNode({ x: event.clientX, y: event.clientY });
          }}
        >
          <Background gap={3 * GRID} color="#3d4556" />
        </ReactFlow>
      </div>
    </GraphContext>
  );
}
