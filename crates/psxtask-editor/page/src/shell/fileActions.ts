// Making, importing, moving and removing files, and exporting the game.

import { fileName, shortName } from "../classes";
import { ask } from "../connection";
import { apply } from "../edits";
import { choicesFor } from "../form/Reference";
import type { Command, ExportKind } from "../protocol";
import { report, setState, state, tell } from "../store";
import { openStage } from "../sync";
import { askText, choose } from "../ui/dialogs";
import { fileIcon } from "../ui/icons";
import { openFile, useDock } from "./documents";

const MAX_IMPORT_BYTES = 128 << 20;

const NEW_EFFECT = `looping = true

[[emitter]]
rate = 40
lifetime = [0.6, 1]
direction = [0, 1, 0]
spread = 25
speed = [1.5, 2.5]
size = 0.15
color = [1, 0.8, 0.3]
end_color = [0.6, 0.1, 0]
blend = "Add"
`;

async function create(label: string, command: Command, extension: string): Promise<void> {
  const path = (await apply(label, command))?.paths.find(
    (it) => it.startsWith("assets/") && it.endsWith(extension),
  );
  if (path) openFile(path);
}

export async function newScene(): Promise<void> {
  const name = await askText("The scene's name");
  if (name) create(`New scene ${name}`, { command: "new_scene", name }, ".toml");
}

export async function newClass(blueprint: boolean): Promise<void> {
  const name = await askText(`The ${blueprint ? "Blueprint" : "script"}'s class name`);
  const bases = choicesFor({ format: "class" }).sort(
    (a, b) => Number(b.value === "epok.Actor3D") - Number(a.value === "epok.Actor3D"),
  );
  const parent = name && (await choose(`${name} extends`, bases));
  if (name && parent)
    create(
      `New class ${name}`,
      { command: "new_class", name, parent, blueprint },
      blueprint ? ".toml" : ".lua",
    );
}

export async function newEffect(): Promise<void> {
  const name = await askText("The effect's name");
  const path = `assets/effects/${name}.toml`;
  if (name)
    create(
      `New effect ${name}`,
      { command: "write", path, contents: { text: NEW_EFFECT } },
      ".toml",
    );
}

export async function newTimeline(): Promise<void> {
  const name = await askText("The timeline's name");
  const owner = name && (await choose("The class that it moves", choicesFor({ format: "class" })));
  const command: Command = {
    command: "set_key",
    path: `assets/timelines/${name}.toml`,
    keys: ["class"],
    value: shortName(owner || ""),
  };
  if (owner) create(`New timeline ${name}`, command, ".toml");
}

export async function importFiles(files: File[], folder: string): Promise<void> {
  const large = files.find((file) => file.size > MAX_IMPORT_BYTES);
  if (large)
    return report(new Error(`${large.name} is over 128 MiB, so copy it into ${folder} yourself`));
  for (const file of files) {
    const base64 = await toBase64(file).catch(report);
    const path = `${folder}/${file.name}`;
    if (
      base64 !== undefined &&
      (await apply(`Import ${file.name}`, { command: "write", path, contents: { base64 } }))
    ) {
      setState({ inspected: path });
    }
  }
}

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?base64,|^data:$/, ""));
    reader.onerror = () =>
      reject(new Error(`cannot read ${file.name}; if it is a folder, drop its files`));
    reader.readAsDataURL(file);
  });
}

export async function moveFile(from: string, to: string): Promise<void> {
  const path = to.endsWith("/") ? to + fileName(from) : to;
  if (state().unsaved.some((it) => it === from || it.startsWith(`${from}/`)))
    return report(new Error(`save ${from} first`));
  const wasOpen = state().stage === from;
  if (path === from || !(await apply(`Move ${fileName(from)}`, { command: "move", from, to })))
    return;
  closeDocuments(from);
  setState(({ inspected }) => ({ inspected: inspected === from ? path : inspected }));
  if (wasOpen) openStage(path);
}

export async function renameFile(path: string): Promise<void> {
  const name = await askText("Its new name, or a path from its folder", fileName(path));
  if (name) moveFile(path, path.slice(0, -fileName(path).length) + name);
}

export async function removeFile(path: string): Promise<void> {
  if (!(await apply(`Delete ${fileName(path)}`, { command: "remove", path }))) return;
  closeDocuments(path);
  setState({ inspected: null });
  tell(`Deleted ${path}. Undo brings it back.`);
}

function closeDocuments(path: string): void {
  const { api } = useDock.getState();
  for (const panel of api?.panels ?? []) {
    if (panel.params?.path === path && !state().unsaved.includes(path)) api?.removePanel(panel);
  }
}

export async function chooseFile(): Promise<void> {
  const choices = state().files.map(({ path, kind }) => ({
    value: path,
    label: path.replace("assets/", ""),
    icon: fileIcon(kind),
  }));
  const path = await choose("Open a file", choices);
  if (path) openFile(path);
}

export async function build(release = false): Promise<void> {
  const built = await ask("build", { release }).catch(report);
  if (built) setState({ report: built });
}

export async function exportGame(kind: ExportKind): Promise<void> {
  const folder = await ask("export", { kind }).catch(report);
  if (!folder) return;
  tell(`Exported to ${folder}`);
  setState(({ log }) => ({
    log: [
      ...log,
      { id: -Date.now(), source: "build", severity: "log", text: `Exported to ${folder}` },
    ],
  }));
}
