// What can be done to the selected actors.

import { shortName, stem } from "../classes";
import { ask } from "../connection";
import { editActors, setKey } from "../edits";
import { choicesFor } from "../form/Reference";
import type { Actor, Domain, NewActor } from "../protocol";
import { useViewport } from "../scene/viewport";
import { report, state } from "../store";
import { askText, type Choice, choose } from "../ui/dialogs";
import { classIcon } from "../ui/icons";

export const BASE_CLASS: Record<Domain, string> = {
  World3D: "epok.Actor3D",
  World2D: "epok.Actor2D",
  UI: "epok.UIActor",
  None: "epok.Actor3D",
};

export function selectedActors(): Actor[] {
  const { outline, selection } = state();
  return outline.actors.filter((actor) => selection.includes(actor.name));
}

/** "guard", or "3 actors". */
export function describe(names: string[]): string {
  return names.length === 1 ? (names[0] ?? "") : `${names.length} actors`;
}

/** Offers each class of actor, and a plain actor with each component. */
export async function addActor(): Promise<void> {
  const { classes, space } = state();
  const choices = [...classes.values()].flatMap(
    ({ name, role, domains, doc, file }): (Choice<NewActor> & { rank: number })[] => {
      const shared = { detail: doc, icon: classIcon(name) };
      const domain = domains.includes(space) ? space : domains[0];
      const rank = 2 * Number(domain !== space) + Number(!file);
      if (role === "component") {
        const value = { class: BASE_CLASS[domain ?? space], component: name };
        const label = shortName(name).replace(/(.)Component$/, "$1");
        return name === "epok.ActorComponent"
          ? []
          : [{ ...shared, rank, value, label, aside: `on ${shortName(value.class)}` }];
      }
      const aside = role === "actor" ? "actor" : "scene script";
      return role === "base"
        ? []
        : [{ ...shared, rank: rank - 0.5, value: { class: name }, label: shortName(name), aside }];
    },
  );
  const actor = await choose(
    "Add an actor",
    choices.sort((a, b) => a.rank - b.rank),
  );
  if (actor)
    place({
      ...actor,
      position: space === "UI" ? [112, 108] : useViewport.getState().viewport?.focus(),
    });
}

export function place(actor: NewActor): Promise<unknown> {
  const name = actor.file ? stem(actor.file) : shortName(actor.component ?? actor.class ?? "");
  return editActors(`Add ${name}`, { action: "add", class: BASE_CLASS[state().space], ...actor });
}

export async function addComponent(): Promise<void> {
  const { classes, selection } = state();
  const owners = selectedActors().map((actor) => classes.get(actor.class)?.domains[0] ?? "None");
  const fitting = [...classes.values()].filter(
    ({ role, domains }) =>
      role === "component" && (!domains.length || owners.every((it) => domains.includes(it))),
  );
  const choices = fitting.map(({ name, doc }) => ({
    value: name,
    label: shortName(name),
    detail: doc,
    icon: classIcon(name),
  }));
  const chosen = await choose("Add a component", choices);
  if (chosen)
    editActors(`Add ${shortName(chosen)}`, {
      action: "add_component",
      actors: selection,
      class: chosen,
    });
}

export async function renameActor(): Promise<void> {
  const [actor] = selectedActors();
  if (!actor) return;
  const owner =
    actor.parent && actor.name.startsWith(`${actor.parent}.`) ? actor.parent.length + 1 : 0;
  const name = await askText("Rename the actor", actor.name.slice(owner));
  if (name) editActors(`Rename ${actor.name}`, { action: "rename", actor: actor.name, name });
}

export function removeActors(): Promise<unknown> {
  const actors = state().selection;
  return editActors(`Delete ${describe(actors)}`, { action: "remove", actors });
}

export function reparent(actors: string[], parent: string | null): Promise<unknown> {
  return editActors(`Reparent ${describe(actors)}`, { action: "reparent", actors, parent });
}

export async function chooseParent(): Promise<void> {
  const others = choicesFor({ format: "object", of: "epok.Actor" }).filter(
    (it) => !state().selection.includes(it.value),
  );
  const parent = await choose("Put inside", [
    { value: "", label: "The scene", icon: "scene" },
    ...others,
  ]);
  if (parent !== undefined) reparent(state().selection, parent || null);
}

function copied(): Promise<string | undefined> {
  return ask("copy", { file: state().stage ?? "", actors: state().selection }).catch(report);
}

export async function copyActors(): Promise<boolean> {
  const text = await copied();
  return (
    text !== undefined &&
    navigator.clipboard.writeText(text).then(
      () => true,
      (error) => Boolean(report(error)),
    )
  );
}

export async function cutActors(): Promise<void> {
  if (await copyActors()) removeActors();
}

export async function pasteActors(given?: string): Promise<void> {
  const text = given ?? (await navigator.clipboard.readText().catch(report));
  if (text) editActors("Paste", { action: "paste", text });
}

export async function duplicateActors(): Promise<void> {
  const text = await copied();
  if (text) editActors(`Duplicate ${describe(state().selection)}`, { action: "paste", text });
}

export async function makePrefab(): Promise<void> {
  const first = (state().selection[0] ?? "").replace(/\W/g, "");
  const name = await askText(
    "The prefab's class name",
    first.charAt(0).toUpperCase() + first.slice(1),
  );
  if (name)
    editActors(`Make the prefab ${name}`, {
      action: "make_prefab",
      actors: state().selection,
      name,
    });
}

export async function includeScene(): Promise<void> {
  const { stage, outline } = state();
  const name = await choose("Include a scene", choicesFor({ format: "scene" }));
  if (stage && name) setKey(stage, ["include", outline.includes.length], name);
}
