// Opens files, each in the panel that suits it.

import type { DockviewApi } from "dockview-react";
import { create } from "zustand";
import { fileName } from "../classes";
import type { Location } from "../protocol";
import { setState, state } from "../store";
import { openStage } from "../sync";

/** The panels of which there is one, with their titles. */
export const PANELS = {
  scene: "Scene",
  game: "Game",
  hierarchy: "Hierarchy",
  inspector: "Inspector",
  content: "Content",
  problems: "Problems",
  console: "Console",
  debugger: "Debugger",
  budgets: "Budgets",
  graph: "Build graph",
};

export type PanelName = keyof typeof PANELS;
type Editor = "code" | "blueprint" | "timeline" | "particles";

const EDITORS: Record<string, Editor> = {
  Blueprint: "blueprint",
  Timeline: "timeline",
  ParticleEffect: "particles",
};
const PREVIEWED = ["Mesh", "Texture", "AudioClip", "Font"];

export const useDock = create<{ api?: DockviewApi; wanted?: Location }>(() => ({}));

export function showPanel(name: PanelName): void {
  const { api } = useDock.getState();
  const panel =
    api?.getPanel(name) ??
    api?.addPanel({ id: name, component: name, title: PANELS[name], renderer: "always" });
  panel?.api.setActive();
}

export function openFile(path: string): void {
  const kind = kindOf(path);
  if (kind === "Scene" || kind === "Prefab") {
    setState({ showsLive: false, inspected: null });
    openStage(path);
    showPanel("scene");
  } else if (PREVIEWED.includes(kind) || kind === "TileMap") {
    inspect(path);
  } else {
    openIn(EDITORS[kind] ?? "code", path);
  }
}

export function inspect(path: string): void {
  setState({ inspected: path });
  showPanel("inspector");
}

export function openIn(editor: Editor, path: string): void {
  const { api } = useDock.getState();
  // A preview has one console, so these editors show one file at a time.
  const id = editor === "timeline" || editor === "particles" ? editor : `${editor}:${path}`;
  const beside = api?.getPanel("scene") ?? api?.getPanel("game");
  const position = beside && { referencePanel: beside };
  const panel =
    api?.getPanel(id) ??
    api?.addPanel({ id, component: editor, params: { path }, renderer: "always", position });
  panel?.api.updateParameters({ path });
  panel?.api.setTitle(fileName(path));
  panel?.api.setActive();
}

/** Shows a line of a file, or in a Blueprint the node that is there. */
export function goTo(location: Location): void {
  const kind = kindOf(location.file);
  if (PREVIEWED.includes(kind)) inspect(location.file);
  else openIn(kind === "Blueprint" ? "blueprint" : "code", location.file);
  useDock.setState({ wanted: { ...location } });
}

export function kindOf(path: string): string {
  return state().files.find((file) => file.path === path)?.kind ?? "Other";
}
