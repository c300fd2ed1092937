// The build's tasks, each with what it waits for, what waits for it, and why it last ran.

import { useMemo, useState } from "react";
import type { Task } from "../protocol";
import type { PanelProps } from "../shell/Dock";
import { openFile } from "../shell/documents";
import { state } from "../store";
import { Empty } from "../ui/Empty";
import { useReport } from "./Budgets";

const MOST_SHOWN = 300;

export function BuildGraph({ isVisible }: PanelProps) {
  const tasks = useReport(isVisible)?.tasks;
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState<string>();
  const { reasons } = state();
  // The map's order is that in which they last ran.
  const sorted = useMemo(() => {
    const order = new Map([...reasons.keys()].map((name, index) => [name, index + 1]));
    return tasks?.toSorted((a, b) => (order.get(b.name) ?? 0) - (order.get(a.name) ?? 0));
  }, [tasks, reasons]);
  if (!sorted) return <Empty>Waiting for a build…</Empty>;
  const shown = sorted
    .filter((task) => task.name.toLowerCase().includes(query.toLowerCase()))
    .slice(0, MOST_SHOWN);
  const task = sorted.find((it) => it.name === chosen) ?? shown[0];
  const node = (it: Task) => (
    <button
      type="button"
      key={it.name}
      className={`task ${reasons.has(it.name) ? "ran" : ""}`}
      aria-current={it === task}
      title={it.name}
      onClick={() => setChosen(it.name)}
    >
      {it.name}
    </button>
  );
  const meeting = (files: string[], side: "inputs" | "outputs") => {
    const wanted = new Set(files);
    return sorted
      .filter((it) => it[side].some((file) => wanted.has(file)))
      .slice(0, MOST_SHOWN)
      .map(node);
  };
  return (
    <div className="split">
      <div className="side">
        <input
          type="search"
          aria-label="Search the tasks"
          placeholder={`Search ${sorted.length} tasks`}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <div className="scroll">{shown.map(node)}</div>
      </div>
      {task && (
        <div className="flow">
          <div className="scroll">
            <h2>Reads from</h2>
            {meeting(task.inputs, "outputs")}
            {task.inputs
              .filter((file) => file.startsWith("assets/"))
              .slice(0, MOST_SHOWN)
              .map((file) => (
                <button type="button" key={file} className="link" onClick={() => openFile(file)}>
                  {file}
                </button>
              ))}
          </div>
          <div className="scroll centre">
            <h2>{reasons.has(task.name) ? "Last ran because" : "Was up to date"}</h2>
            {node(task)}
            {reasons
              .get(task.name)
              ?.slice(0, 20)
              .map((reason) => (
                <p key={reason}>{reason}</p>
              ))}
          </div>
          <div className="scroll">
            <h2>Is read by</h2>
            {meeting(task.outputs, "inputs")}
          </div>
        </div>
      )}
    </div>
  );
}
