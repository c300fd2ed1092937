// The actors of the open scene or prefab, or of the running game, as a tree.

import { type KeyboardEvent, type MouseEvent, memo, useMemo, useState } from "react";
import { ancestry, domainOf, fileName, shortName, stem } from "../classes";
import { setKey, setValues } from "../edits";
import { sceneName } from "../form/Reference";
import type { Actor } from "../protocol";
import { useViewport } from "../scene/viewport";
import { isPlaying } from "../screen/playing";
import { place, reparent } from "../shell/actorActions";
import { CommandButton } from "../shell/CommandButton";
import { asChoice, COMMANDS } from "../shell/commands";
import { openFile } from "../shell/documents";
import { select, setState, shownActors, state, toggle, useEditor } from "../store";
import { Button } from "../ui/Button";
import { choose, menu } from "../ui/dialogs";
import { ACTORS, dropTarget, FILE } from "../ui/drag";
import { Empty } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { actorIcon, fileIcon } from "../ui/icons";

interface Line {
  actor: Actor;
  depth: number;
  hasChildren: boolean;
}

const ORIGINS: Record<string, string> = { level: "level", prefab: "prefab", script: "script" };

/** The actors in the order of the tree. A search gives those that match, as a flat list. */
function linesOf(actors: Actor[], query: string, collapsed: string[]): Line[] {
  const matches = (actor: Actor) =>
    [actor, ...actor.components].some((it) =>
      `${it.name} ${it.class}`.toLowerCase().includes(query),
    );
  if (query)
    return actors.filter(matches).map((actor) => ({ actor, depth: 0, hasChildren: false }));
  const children = new Map<string | null, Actor[]>();
  for (const actor of actors) {
    const above = actor.attach ?? actor.parent;
    children
      .set(above, children.get(above) ?? [])
      .get(above)
      ?.push(actor);
  }
  const [lines, seen] = [[] as Line[], new Set<Actor>()];
  const visit = (actor: Actor, depth: number, isShown: boolean) => {
    if (seen.has(actor)) return;
    seen.add(actor);
    if (isShown) lines.push({ actor, depth, hasChildren: children.has(actor.name) });
    for (const child of children.get(actor.name) ?? [])
      visit(child, depth + 1, isShown && !collapsed.includes(actor.name));
  };
  // Any that are left hang from each other, by `parent` one way and `attach` the other.
  for (const actor of [...(children.get(null) ?? []), ...actors]) visit(actor, 0, true);
  return lines;
}

export function Hierarchy() {
  const actors = useEditor(shownActors);
  const selection = useEditor((now) => now.selection);
  const stage = useEditor((now) => now.stage);
  const showsLive = useEditor((now) => now.showsLive);
  const [query, setQuery] = useState("");
  const [collapsed, setCollapsed] = useState<string[]>([]);
  const lines = useMemo(
    () => linesOf(actors, query.trim().toLowerCase(), collapsed),
    [actors, query, collapsed],
  );
  const names = lines.map((line) => line.actor.name);
  const nameAt = ({ target }: MouseEvent) =>
    (target as Element).closest<HTMLElement>("[data-actor]")?.dataset.actor;
  const fold = (name: string, isFolded: boolean) =>
    setCollapsed([...collapsed.filter((it) => it !== name), ...(isFolded ? [name] : [])]);

  const onClick = (event: MouseEvent) => {
    const name = nameAt(event);
    const ends = [names.indexOf(selection[0] ?? ""), names.indexOf(name ?? "")];
    if (!name) select([]);
    else if ((event.target as Element).closest(".twisty")) fold(name, !collapsed.includes(name));
    else if ((event.target as Element).closest(".switch")) switchActor(name);
    else if (event.ctrlKey || event.metaKey) toggle(name);
    else if (event.shiftKey && selection.length)
      select(names.slice(Math.min(...ends), Math.max(...ends) + 1));
    else selectInItsSpace(name);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const last = selection.at(-1) ?? "";
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && names[names.indexOf(last) + step];
    if (next && event.shiftKey) select([...selection.filter((it) => it !== next), next]);
    else if (next) selectInItsSpace(next);
    else if (event.key === "ArrowLeft" || event.key === "ArrowRight")
      fold(last, event.key === "ArrowLeft");
    else return;
    event.preventDefault();
  };
  const onContextMenu = (event: MouseEvent) => {
    const name = nameAt(event);
    event.preventDefault();
    if (!selection.includes(name ?? "")) select(name ? [name] : []);
    actorMenu(event);
  };
  return (
    <>
      <Heading />
      <div className="bar">
        <CommandButton command={COMMANDS.add} icon="add" />
        <input
          className="grow"
          type="search"
          aria-label="Search the actors"
          placeholder="Search"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </div>
      {!showsLive && <Includes />}
      {lines.length === 0 && (
        <Empty>
          {query
            ? "Nothing matches."
            : stage
              ? "Add an actor with +, or drag a file here."
              : "This game has no scene yet."}
        </Empty>
      )}
      <div
        className="tree scroll"
        role="tree"
        aria-label="Actors"
        aria-multiselectable="true"
        aria-activedescendant={
          names.includes(selection.at(-1) ?? "") ? rowId(selection.at(-1)) : undefined
        }
        tabIndex={0}
        onDoubleClick={() => useViewport.getState().viewport?.frame()}
        {...{ onClick, onKeyDown, onContextMenu }}
        {...dropTarget({
          [ACTORS]: (data) => reparent(JSON.parse(data), null),
          [FILE]: (file) => place({ file }),
        })}
      >
        {lines.map(({ actor, depth, hasChildren }) => (
          <Item
            key={actor.name}
            name={actor.name}
            label={actor.parent && !query ? actor.name.replace(`${actor.parent}.`, "") : actor.name}
            icon={actorIcon(actor)}
            note={
              ORIGINS[actor.origin] ?? (actor.file && actor.file !== stage ? stem(actor.file) : "")
            }
            type={shortName(actor.class)}
            depth={depth}
            isActive={actor.active}
            isOpen={hasChildren ? !collapsed.includes(actor.name) : undefined}
            isSelected={selection.includes(actor.name)}
          />
        ))}
      </div>
    </>
  );
}

function rowId(name = ""): string {
  return `actor-${encodeURIComponent(name)}`;
}

function selectInItsSpace(name: string): void {
  const domain = domainOf(shownActors(state()).find((actor) => actor.name === name)?.class ?? "");
  select([name]);
  if (domain !== "None") setState({ space: domain });
}

function switchActor(name: string): void {
  const actor = state().outline.actors.find((it) => it.name === name);
  if (!actor || state().showsLive) return;
  const value = actor.active ? false : actor.origin === "table" ? undefined : true;
  setValues(`Switch ${name} ${actor.active ? "off" : "on"}`, [
    { actor: name, property: "active", value },
  ]);
}

export function actorMenu({ clientX: x, clientY: y }: { clientX: number; clientY: number }): void {
  const { outline, selection, files } = state();
  const lineage = ancestry(outline.actors.find((it) => it.name === selection[0])?.class ?? "");
  const prefabs = files.filter(
    (file) => file.kind === "Prefab" && lineage.some((it) => it.name === stem(file.path)),
  );
  const paths = new Set([
    ...prefabs.map((file) => file.path),
    ...lineage.flatMap((it) => it.file ?? []),
  ]);
  const { add, addComponent, rename, reparent, makePrefab, cut, copy, paste, duplicate, remove } =
    COMMANDS;
  menu({ x, y }, [
    ...[add, addComponent, rename, reparent, makePrefab, cut, copy, paste, duplicate, remove].map(
      asChoice,
    ),
    ...[...paths].map((path) => ({ label: `Edit ${fileName(path)}`, value: () => openFile(path) })),
  ]);
}

interface ItemProps {
  name: string;
  label: string;
  icon: ReturnType<typeof actorIcon>;
  note: string;
  type: string;
  depth: number;
  isActive: boolean;
  isOpen: boolean | undefined;
  isSelected: boolean;
}

const Item = memo(
  ({ name, label, icon, note, type, depth, isActive, isOpen, isSelected }: ItemProps) => (
    <div
      id={rowId(name)}
      role="treeitem"
      tabIndex={-1}
      data-actor={name}
      className={isActive ? "" : "inactive"}
      title={type}
      aria-label={name}
      aria-level={depth + 1}
      aria-expanded={isOpen}
      aria-selected={isSelected}
      style={{ paddingLeft: 2 + 14 * depth }}
      ref={(element) => void (isSelected && element?.scrollIntoView({ block: "nearest" }))}
      draggable
      onDragStart={(event) =>
        event.dataTransfer.setData(ACTORS, JSON.stringify(isSelected ? state().selection : [name]))
      }
      {...dropTarget({ [ACTORS]: (data) => reparent(JSON.parse(data), name) })}
    >
      <span className="twisty">
        {isOpen !== undefined && <Icon name={isOpen ? "down" : "right"} />}
      </span>
      <Icon name={icon} />
      <span className="grow">{label}</span>
      {note && <span className="tag" data-text={note} />}
      <span className="switch" title={isActive ? "Switch off" : "Switch on"}>
        <Icon name={isActive ? "eye" : "eyeOff"} />
      </span>
    </div>
  ),
);

/** Which file is open, and whether the running game is shown in its place. */
function Heading() {
  const stage = useEditor((now) => now.stage);
  const showsLive = useEditor((now) => now.showsLive);
  const isRunning = useEditor(isPlaying);
  const pick = async () => {
    const stages = state().files.filter(({ kind }) => kind === "Scene" || kind === "Prefab");
    const path = await choose(
      "Open a scene or a prefab",
      stages.map((it) => ({ value: it.path, label: stem(it.path), icon: fileIcon(it.kind) })),
    );
    if (path) openFile(path);
  };
  return (
    <div className="bar">
      <Button
        className="reference"
        icon={stage?.startsWith("assets/prefabs/") ? "prefab" : "scene"}
        title="Open a scene or a prefab"
        onClick={pick}
      >
        <span className="grow">{stage ? stem(stage) : "No scene"}</span>
      </Button>
      {isRunning && (
        <Button
          className="live"
          pressed={showsLive}
          title="Show the running game in place of the file"
          onClick={() => setState({ showsLive: !showsLive })}
        >
          Live
        </Button>
      )}
    </div>
  );
}

function Includes() {
  const includes = useEditor((now) => now.outline.includes);
  const open = (name: string) =>
    openFile(state().game?.scenes.find((path) => sceneName(path) === name) ?? "");
  return includes.map((name, index) => (
    <div className="bar include" key={name}>
      <Icon name="scene" />
      <button type="button" className="link grow" onClick={() => open(name)}>
        includes {name}
      </button>
      <Button
        icon="close"
        label={`Stop including ${name}`}
        onClick={() => setKey(state().stage ?? "", ["include", index], undefined)}
      />
    </div>
  ));
}
