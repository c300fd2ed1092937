// Keeps the store up to date with what the xtask says.

import { type DependencyList, useEffect, useState } from "react";
import { domainOf } from "./classes";
import { ask, on } from "./connection";
import type { Actor, Domain, LiveActor, LiveThing, Overview, Thing } from "./protocol";
import { NO_GAME, report, setState, state, useEditor } from "./store";

const MAX_LOG_LINES = 2000;
/** The files that no asset is cooked from. */
const SOURCE = /^assets\/(scenes|prefabs|scripts|blueprints)\/|^ProjectSettings\/|^Cargo\.toml$/;

let refreshed: Promise<unknown> = Promise.resolve();
let lastLine = 0;

export function follow(): void {
  on("closed", () => setState({ isClosed: true }));
  on("game", ({ game }) => {
    const isNew = game?.root !== state().game?.root;
    setState(isNew ? { ...NO_GAME, game } : { game });
    if (game) refreshed = refresh(game, isNew).catch(report);
  });
  on("built", ({ diagnostics }) => setState({ built: diagnostics }));
  on("progress", ({ text }) => setState({ progress: text }));
  on("task", ({ name, because }) => {
    state().reasons.delete(name);
    state().reasons.set(name, because);
  });
  on("log", (line) =>
    setState(({ log }) => ({
      log: [...log.slice(1 - MAX_LOG_LINES), { ...line, id: ++lastLine }],
    })),
  );
  on("screen", ({ screen, status }) => {
    setState(({ screens }) => ({ screens: { ...screens, [screen]: status } }));
    if (screen === "game" && status.state === "stopped")
      setState({ showsLive: false, liveActors: [] });
  });
  on("live", ({ screen, live }) => {
    setState((now) => ({ live: { ...now.live, [screen]: live } }));
    if (screen === "game") setState({ liveActors: live.actors.map(asActor) });
  });
  useEditor.subscribe((now, before) => {
    if (
      now.showsLive &&
      (now.selection !== before.selection ||
        now.screens.game?.state !== before.screens.game?.state ||
        !before.showsLive)
    ) {
      ask("screen", { screen: "game", control: { action: "watch", actors: now.selection } }).catch(
        report,
      );
    }
  });
}

/** Resolves once the store shows the latest change. */
export function settled(): Promise<unknown> {
  return refreshed;
}

async function refresh(game: Overview, isNew: boolean): Promise<void> {
  const { stage, files } = state();
  const isEditedScene = (path: string) =>
    game.scenes.includes(path) && files.some((it) => it.path === path);
  if (isNew || !game.changed.every(isEditedScene)) {
    const [classes, files] = await Promise.all([ask("classes", {}), ask("files", {})]);
    const touchesAssets = game.changed.some((path) => !SOURCE.test(path));
    setState(({ assetRevision }) => ({
      classes: new Map(classes.map((it) => [it.name, it])),
      files,
      assetRevision: assetRevision + Number(isNew || touchesAssets),
    }));
  }
  const isThere = state().files.some((file) => file.path === stage);
  await openStage(isThere ? stage : (game.scenes[0] ?? null));
}

/** Shows a scene or a prefab in the hierarchy and the scene view. */
export async function openStage(stage: string | null): Promise<void> {
  const empty = NO_GAME.outline;
  // A prefab whose class is broken has no actors to show, and its error is among the problems.
  const outline = stage ? await ask("outline", { file: stage }).catch(() => empty) : empty;
  const names = new Set(outline.actors.map((actor) => actor.name));
  setState((now) =>
    stage === now.stage
      ? {
          outline,
          selection: now.showsLive ? now.selection : now.selection.filter((it) => names.has(it)),
        }
      : { stage, outline, selection: [], space: mainSpace(outline.actors) },
  );
}

function mainSpace(actors: Actor[]): Domain {
  const domains = new Set(actors.map((actor) => domainOf(actor.class)));
  return (["World3D", "World2D", "UI"] as const).find((domain) => domains.has(domain)) ?? "World3D";
}

function asActor(actor: LiveActor): Actor {
  const asThing = ({ name, values, class: type }: LiveThing): Thing => ({
    name: name === actor.name ? name : name.slice(actor.name.length + 1),
    class: type,
    is_own: false,
    values: Object.fromEntries(
      Object.entries(values).map(([key, value]) => [
        key,
        { value, file: "", line: 0, is_own: false },
      ]),
    ),
  });
  return {
    ...actor,
    ...asThing(actor),
    file: "",
    origin: "live",
    components: actor.components.map(asThing),
  };
}

/** An answer of the xtask's, which is asked for again after every change to the game's files. */
export function useAnswer<T>(
  question: () => Promise<T>,
  inputs: DependencyList,
): T | Error | undefined {
  const revision = useEditor((now) => now.game?.revision);
  const subject = JSON.stringify(inputs);
  const [known, setKnown] = useState<{ subject: string; answer: T | Error }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `subject` stands for the question
  useEffect(() => {
    let isWanted = true;
    const keep = (answer: T | Error) => isWanted && setKnown({ subject, answer });
    question().then(keep, keep);
    return () => {
      isWanted = false;
    };
  }, [revision, subject]);
  return known?.subject === subject ? known.answer : undefined;
}
