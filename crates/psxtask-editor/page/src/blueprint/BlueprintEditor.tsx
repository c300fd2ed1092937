// A Blueprint: its members, the canvas of one graph, and the Lua that it equals.

import { EditorView } from "@codemirror/view";
import { ReactFlowProvider } from "@xyflow/react";
import { useEffect, useMemo, useRef, useState } from "react";
import { codeSetup } from "../code/codeSetup";
import { ask } from "../connection";
import type { PanelProps } from "../shell/Dock";
import { openIn, useDock } from "../shell/documents";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { keyOf, Problem } from "../ui/Place";
import { Canvas } from "./Canvas";
import { useBreakpointsFollow } from "./debugMarks";
import { OpenGraph } from "./graph";
import { Members } from "./Members";
import type { BlueprintView } from "./protocol";

export function BlueprintEditor({ path }: PanelProps) {
  const view = useAnswer(() => ask("blueprint", { path }), [path]);
  if (!(view instanceof Error)) return view && <Loaded {...{ path, view }} />;
  return (
    <Empty>
      {view.message} <Button onClick={() => openIn("code", path)}>Open as text</Button>
    </Empty>
  );
}

function Loaded({ path, view }: { path: string; view: BlueprintView }) {
  const [chosen, setChosen] = useState<{ graph?: string; nodes: string[]; variable?: string }>({
    nodes: [],
  });
  const [showsLua, setShowsLua] = useState(false);
  /** Changing it makes the canvas anew, which fits the graph in it. */
  const [fits, setFits] = useState(0);
  const wanted = useDock((now) => now.wanted);
  const graph =
    view.blueprint.graphs.find((it) => it.name === chosen.graph) ?? view.blueprint.graphs[0];
  const open = useMemo(() => graph && new OpenGraph(path, view, graph), [path, view, graph]);
  useBreakpointsFollow(path, view);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a link is followed once
  useEffect(() => {
    view.blueprint.graphs.forEach(({ name, nodes }, index) => {
      const node =
        nodes[
          view.nodes[index]?.findIndex(
            ({ line }) => wanted?.file === path && line === wanted.line,
          ) ?? -1
        ];
      if (node) setChosen({ graph: name, nodes: [node.name] });
    });
  }, [wanted]);
  const tidy = () =>
    open
      ?.edit("Tidy the graph", { edit: "tidy", graph: open.graph.name })
      .then(() => setTimeout(() => setFits(fits + 1), 100));
  return (
    <div className="split">
      <Members
        {...{ path, view, open }}
        node={graph?.nodes.find(
          (node) => chosen.nodes.length === 1 && node.name === chosen.nodes[0],
        )}
        variable={chosen.variable}
        onGraph={(name) => setChosen({ graph: name, nodes: [] })}
        onVariable={(variable) => setChosen({ ...chosen, variable })}
      />
      <div className="stack">
        <div className="bar">
          <span className="dim grow">
            Right-click or drop a wire to add a node. The middle button pans.
          </span>
          <Button className="plain" icon="grid" disabled={!open} onClick={tidy}>
            Tidy
          </Button>
          <Button
            className="plain"
            icon="code"
            pressed={showsLua}
            onClick={() => setShowsLua(!showsLua)}
          >
            Lua
          </Button>
        </div>
        <ul>
          {view.diagnostics.map((it) => (
            <Problem key={keyOf(it)} diagnostic={it} />
          ))}
        </ul>
        {open ? (
          <ReactFlowProvider key={`${open.graph.name} ${fits} ${showsLua}`}>
            <Canvas
              open={open}
              selection={chosen.nodes}
              onSelect={(nodes) => setChosen({ graph: open.graph.name, nodes })}
            />
          </ReactFlowProvider>
        ) : (
          <Empty>Add a graph, such as the event `tick`.</Empty>
        )}
        {showsLua && <Lua path={path} />}
      </div>
    </div>
  );
}

function Lua({ path }: { path: string }) {
  const text = useAnswer(() => ask("converted", { path }), [path]);
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const doc = text instanceof Error ? `-- ${text.message}` : text;
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc,
      extensions: [codeSetup("The Blueprint as.lua"), EditorView.editable.of(false)],
    });
    return () => view.destroy();
  }, [text]);
  return <div className="code" ref={parent} />;
}
