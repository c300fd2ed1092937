// Sends edits, and shows why one was refused.

import { ask } from "./connection";
import type { ActorEdit, Applied, Command, Json, Key, ValueEdit } from "./protocol";
import { report, select, setState, state, tell } from "./store";
import { settled } from "./sync";

/** One step of the history. It resolves when the page shows the result, and to nothing if refused. */
export async function apply(label: string, ...commands: Command[]): Promise<Applied | undefined> {
  setState(({ saving }) => ({ saving: saving + 1 }));
  const applied = await ask("apply", { label, commands }).catch(report);
  await settled();
  setState(({ saving }) => ({ saving: saving - 1 }));
  if (applied?.warnings.length)
    tell(`${label}: there is something to look at`, false, applied.warnings);
  return applied;
}

/** Edits the open scene or prefab, and selects the actors that this makes. */
export async function editActors(label: string, edit: ActorEdit): Promise<Applied | undefined> {
  const file = state().stage;
  if (!file) return report(new Error("make a scene first"));
  const applied = await apply(label, { command: "actors", file, edit });
  if (applied?.added.length) select(applied.added);
  return applied;
}

export function setValues(label: string, values: ValueEdit[]): Promise<Applied | undefined> {
  return editActors(label, { action: "set", values });
}

export function setKey(
  path: string,
  keys: Key[],
  value: Json | undefined,
): Promise<Applied | undefined> {
  const name = keys.findLast((key) => typeof key === "string");
  return apply(`${value === undefined ? "Remove" : "Set"} ${name}`, {
    command: "set_key",
    path,
    keys,
    value,
  });
}

export async function travel(direction: "undo" | "redo"): Promise<void> {
  const label = await ask(direction, {}).catch(report);
  if (label) tell(`${direction === "undo" ? "Undid" : "Redid"}: ${label}`);
}
