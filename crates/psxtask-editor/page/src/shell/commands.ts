// Every command, for the menus, the palette and the keyboard.

import { ask } from "../connection";
import { isDebugging, isStopped, move, savePlaytest } from "../debug/debugging";
import type { Step } from "../debug/protocol";
import { travel } from "../edits";
import { useViewport } from "../scene/viewport";
import { control, isPlaying, play } from "../screen/playing";
import { report, select, state } from "../store";
import { type Choice, choose } from "../ui/dialogs";
import * as actors from "./actorActions";
import { resetLayout } from "./Dock";
import { inspect, PANELS, type PanelName, showPanel } from "./documents";
import * as files from "./fileActions";
import { serveMcp } from "./mcp";

export interface EditorCommand {
  menu: (typeof MENUS)[number];
  label: string;
  run: () => unknown;
  shortcut?: string;
  /** Whether its shortcut works only in the hierarchy and the scene view. */
  isOfActors?: boolean;
  isEnabled?: () => boolean;
}

export const MENUS = ["File", "Edit", "Actor", "View", "Run", "Debug", "Export"] as const;

const hasStage = () => state().stage !== null && !state().showsLive;
const hasSelection = () => hasStage() && state().selection.length > 0;
const ofSelection = { isOfActors: true, isEnabled: hasSelection };
const view = () => useViewport.getState().viewport;
const setTool = (tool: "translate" | "rotate" | "scale") => () => useViewport.setState({ tool });
const moving = (motion: Step) =>
  ({ menu: "Debug", run: () => move({ motion }), isEnabled: isStopped }) as const;

export const COMMANDS = {
  open: { menu: "File", label: "Open a file…", shortcut: "Ctrl+P", run: files.chooseFile },
  newScene: { menu: "File", label: "New scene…", run: files.newScene },
  newScript: { menu: "File", label: "New script…", run: () => files.newClass(false) },
  newBlueprint: { menu: "File", label: "New Blueprint…", run: () => files.newClass(true) },
  newTimeline: { menu: "File", label: "New timeline…", run: files.newTimeline },
  newEffect: { menu: "File", label: "New particle effect…", run: files.newEffect },
  settings: { menu: "File", label: "Game settings", run: () => inspect("Cargo.toml") },
  close: {
    menu: "File",
    label: "Close the game",
    run: () => ask("close_game", {}).catch(report),
    isEnabled: () => !state().unsaved.length,
  },

  undo: {
    menu: "Edit",
    label: "Undo",
    shortcut: "Ctrl+Z",
    run: () => travel("undo"),
    isEnabled: () => Boolean(state().game?.undo),
  },
  redo: {
    menu: "Edit",
    label: "Redo",
    shortcut: "Ctrl+Shift+Z",
    run: () => travel("redo"),
    isEnabled: () => Boolean(state().game?.redo),
  },
  cut: { menu: "Edit", label: "Cut", shortcut: "Ctrl+X", run: actors.cutActors, ...ofSelection },
  copy: { menu: "Edit", label: "Copy", shortcut: "Ctrl+C", run: actors.copyActors, ...ofSelection },
  paste: {
    menu: "Edit",
    label: "Paste",
    shortcut: "Ctrl+V",
    run: () => actors.pasteActors(),
    isOfActors: true,
    isEnabled: hasStage,
  },
  duplicate: {
    menu: "Edit",
    label: "Duplicate",
    shortcut: "Ctrl+D",
    run: actors.duplicateActors,
    ...ofSelection,
  },
  remove: {
    menu: "Edit",
    label: "Delete",
    shortcut: "Delete",
    run: actors.removeActors,
    ...ofSelection,
  },
  selectAll: {
    menu: "Edit",
    label: "Select all",
    shortcut: "Ctrl+Shift+A",
    run: () => select(state().outline.actors.map((it) => it.name)),
    isOfActors: true,
  },

  add: {
    menu: "Actor",
    label: "Add an actor…",
    shortcut: "Ctrl+A",
    run: actors.addActor,
    isOfActors: true,
    isEnabled: hasStage,
  },
  addComponent: {
    menu: "Actor",
    label: "Add a component…",
    run: actors.addComponent,
    ...ofSelection,
  },
  rename: {
    menu: "Actor",
    label: "Rename…",
    shortcut: "F2",
    run: actors.renameActor,
    ...ofSelection,
  },
  reparent: { menu: "Actor", label: "Put inside…", run: actors.chooseParent, ...ofSelection },
  makePrefab: { menu: "Actor", label: "Make a prefab…", run: actors.makePrefab, ...ofSelection },
  include: {
    menu: "Actor",
    label: "Include a scene…",
    run: actors.includeScene,
    isEnabled: hasStage,
  },
  drop: {
    menu: "Actor",
    label: "Drop onto the surface below",
    shortcut: "PageDown",
    run: () => view()?.dropSelection(),
    ...ofSelection,
  },
  align: {
    menu: "Actor",
    label: "Align with the view",
    shortcut: "Ctrl+Alt+M",
    run: () => view()?.alignSelection(),
    ...ofSelection,
  },

  palette: {
    menu: "View",
    label: "Command palette…",
    shortcut: "Ctrl+K",
    run: (): unknown => showPalette(),
  },
  frame: {
    menu: "View",
    label: "Frame the selection",
    shortcut: "F",
    run: () => view()?.frame(),
    isOfActors: true,
  },
  move: {
    menu: "View",
    label: "Move tool",
    shortcut: "W",
    run: setTool("translate"),
    isOfActors: true,
  },
  rotate: {
    menu: "View",
    label: "Rotate tool",
    shortcut: "E",
    run: setTool("rotate"),
    isOfActors: true,
  },
  scale: {
    menu: "View",
    label: "Scale tool",
    shortcut: "R",
    run: setTool("scale"),
    isOfActors: true,
  },
  snap: {
    menu: "View",
    label: "Snap",
    shortcut: "Y",
    run: () => useViewport.setState(({ snaps }) => ({ snaps: !snaps })),
    isOfActors: true,
  },
  resetLayout: { menu: "View", label: "Reset the layout", run: () => resetLayout() },

  play: { menu: "Run", label: "Play", shortcut: "F5", run: () => play(null) },
  playScene: {
    menu: "Run",
    label: "Play this scene",
    shortcut: "F6",
    run: () => play(state().stage),
    isEnabled: () => state().game?.scenes.includes(state().stage ?? "") ?? false,
  },
  pause: {
    menu: "Run",
    label: "Pause",
    shortcut: "F7",
    run: () =>
      control("game", { action: "pause", paused: state().screens.game?.state !== "paused" }),
    isEnabled: isPlaying,
  },
  step: {
    menu: "Run",
    label: "Step one tick",
    shortcut: "Shift+F7",
    run: () => control("game", { action: "step" }),
    isEnabled: isPlaying,
  },
  stop: {
    menu: "Run",
    label: "Stop",
    shortcut: "F8",
    run: () => control("game", { action: "stop" }),
    isEnabled: isPlaying,
  },
  build: { menu: "Run", label: "Build", shortcut: "Ctrl+B", run: () => files.build() },
  mcp: { menu: "Run", label: "Serve MCP…", run: serveMcp },

  resume: { label: "Continue", shortcut: "F4", ...moving("continue") },
  stepOver: { label: "Step over", shortcut: "F10", ...moving("step_over") },
  stepInto: { label: "Step into", shortcut: "F11", ...moving("step_into") },
  stepOut: { label: "Step out", shortcut: "Shift+F11", ...moving("step_out") },
  stepBack: { label: "Step back", shortcut: "Shift+F10", ...moving("step_back") },
  reverse: { label: "Continue in reverse", shortcut: "Shift+F4", ...moving("reverse_continue") },
  savePlaytest: {
    menu: "Debug",
    label: "Save the run as a playtest…",
    run: savePlaytest,
    isEnabled: isDebugging,
  },

  disc: { menu: "Export", label: "Export a disc image", run: () => files.exportGame("disc") },
  web: { menu: "Export", label: "Export for the web", run: () => files.exportGame("web") },
  project: {
    menu: "Export",
    label: "Export a Make project",
    run: () => files.exportGame("project"),
  },
  library: { menu: "Export", label: "Export a library", run: () => files.exportGame("library") },
} satisfies Record<string, EditorCommand>;

/** Other spellings that people's hands know. */
const ALIASES: Record<string, string> = {
  "Ctrl+Y": "Ctrl+Shift+Z",
  "Ctrl+Shift+P": "Ctrl+K",
  Backspace: "Delete",
};

export function allCommands(): EditorCommand[] {
  const panels = Object.entries(PANELS).map(
    ([name, title]): EditorCommand => ({
      menu: "View",
      label: `Show ${title}`,
      run: () => showPanel(name as PanelName),
    }),
  );
  return [...Object.values(COMMANDS), ...panels];
}

export function asChoice({
  label,
  run,
  shortcut,
  isEnabled,
}: EditorCommand): Choice<() => unknown> {
  return { value: run, label, aside: shortcut, isDisabled: isEnabled?.() === false };
}

async function showPalette(): Promise<void> {
  (await choose("Run a command", allCommands().map(asChoice)))?.();
}

/** A key press, spelt as the commands' shortcuts are. */
export function shortcutOf({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): string {
  const parts = [
    (ctrlKey || metaKey) && "Ctrl",
    altKey && "Alt",
    shiftKey && "Shift",
    key?.length === 1 ? key.toUpperCase() : key,
  ];
  const spelt = parts.filter(Boolean).join("+");
  return ALIASES[spelt] ?? spelt;
}

function isAmongActors({ target }: Event): boolean {
  const element = target as Element;
  const isInPanel =
    element.closest('[data-panel="hierarchy"], [data-panel="scene"]') || element === document.body;
  return Boolean(isInPanel) && !element.closest("input, select");
}

export function onKeyDown(event: KeyboardEvent): void {
  const shortcut = shortcutOf(event);
  const command = allCommands().find((it) => it.shortcut === shortcut);
  const target = event.target as Element;
  // Text that is being typed has a history of its own.
  const isTyping =
    command?.menu === "Edit" &&
    target.closest('[data-typing="true"], input[type="search"], .cm-editor');
  const isElsewhere =
    event.defaultPrevented ||
    target.closest("dialog") ||
    (command?.isOfActors && !isAmongActors(event));
  // The browser asks for no permission if the text comes with its own paste event.
  if (!command || isTyping || isElsewhere || command === COMMANDS.paste) return;
  event.preventDefault();
  if (command.isEnabled?.() ?? true) command.run();
}

export function onPaste(event: ClipboardEvent): void {
  const focused = { target: document.activeElement } as Event;
  if (isAmongActors(focused) && hasStage())
    actors.pasteActors(event.clipboardData?.getData("text"));
}
