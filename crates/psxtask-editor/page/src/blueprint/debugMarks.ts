// The debugger on the canvas. It knows a node by the line that it is on.

import { useEffect, useMemo, useRef } from "react";
import { type Marks, marksOf, setBreakpoints, useDebug } from "../debug/debugging";
import type { OpenGraph } from "./graph";
import type { BlueprintView } from "./protocol";

/** The graph's entry stands for the method's first line. */
export function useMarks(open: OpenGraph | undefined): Marks {
  const debugging = useDebug();
  return useMemo(() => {
    const entry = open?.view("entry")?.line ?? 0;
    const isOpen = (method: string) => method.split(/[:.]/).at(-1) === open?.graph.name;
    return marksOf(open?.path ?? "", debugging, (it) =>
      isOpen(it.method) ? entry : it.method_line,
    );
  }, [open, debugging]);
}

/** Keeps each breakpoint on its node when an edit moves the file's lines. */
export function useBreakpointsFollow(path: string, { blueprint, nodes }: BlueprintView): void {
  const before = useRef<Map<number, string>>(undefined);
  useEffect(() => {
    const lines = new Map<string, number>(
      blueprint.graphs.flatMap((graph, at) =>
        graph.nodes.map(
          (node, index) => [`${graph.name}.${node.name}`, nodes[at]?.[index]?.line ?? 0] as const,
        ),
      ),
    );
    const [names, all] = [before.current, useDebug.getState().breakpoints[path]];
    before.current = new Map([...lines].map(([name, line]) => [line, name]));
    if (!names || !all?.length) return;
    const moved = all.map((it) => ({ ...it, line: lines.get(names.get(it.line) ?? "") ?? 0 }));
    if (moved.some((it, at) => it.line !== all[at]?.line))
      setBreakpoints(
        path,
        moved.filter((it) => it.line),
      );
  }, [path, blueprint, nodes]);
}
