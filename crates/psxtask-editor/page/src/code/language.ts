// The language server in the code editor: diagnostics, completion, hovers, and finding and renaming.

import {
  hoverTooltips,
  LSPClient,
  LSPPlugin,
  serverCompletion,
  serverDiagnostics,
  signatureHelp,
} from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import DOMPurify from "dompurify";
import { ask, on } from "../connection";
import { apply } from "../edits";
import { goTo } from "../shell/documents";
import { report, state, tell } from "../store";
import { askText, choose } from "../ui/dialogs";

/** A place as the protocol gives it, counted from 0. */
interface Target {
  uri: string;
  range: { start: { line: number; character: number } };
}

/** The first answer waits for the whole game to be read. */
const PATIENCE = 60_000;
/** What a doc comment's Markdown may become. */
const ALLOWED_TAGS = ["p", "pre", "code", "span", "em", "strong", "ul", "ol", "li", "br", "hr"];

/** The client of the open game, which lasts as long as that is open. */
let current: { client: LSPClient; rootUri: string } | undefined;

on("game", ({ game }) => {
  if (game) return;
  current?.client.disconnect();
  current = undefined;
});

function uriOf(path: string): string {
  return path.split(/[/\\]/).map(encodeURIComponent).join("/");
}

function connect(root: string): NonNullable<typeof current> {
  const rootUri = `file:///${uriOf(root).replace(/^\//, "")}`;
  const stops = new Map<unknown, () => void>();
  const client = new LSPClient({
    rootUri,
    timeout: PATIENCE,
    sanitizeHTML: (html) => DOMPurify.sanitize(html, { ALLOWED_TAGS, ALLOWED_ATTR: ["class"] }),
    extensions: [serverDiagnostics(), serverCompletion(), hoverTooltips(), signatureHelp()],
  }).connect({
    send: (message) => void ask("lsp", { message: JSON.parse(message) }).catch(() => {}),
    subscribe: (handler) =>
      void stops.set(
        handler,
        on("lsp", ({ message }) => handler(JSON.stringify(message))),
      ),
    unsubscribe: (handler) => stops.get(handler)?.(),
  });
  return { client, rootUri };
}

export function language(path: string): Extension {
  current ??= connect(state().game?.root ?? "");
  const { client, rootUri } = current;
  const locate = (method: string) => async (view: EditorView) => {
    const plugin = LSPPlugin.get(view);
    const position = plugin?.toPosition(view.state.selection.main.head);
    client.sync();
    const parameters = {
      textDocument: { uri: plugin?.uri },
      position,
      context: { includeDeclaration: true },
    };
    const targets = [
      (await client.request<object, Target | Target[] | null>(method, parameters)) ?? [],
    ].flat();
    const places = targets.map(({ uri, range: { start } }) => ({
      file: decodeURIComponent(uri).slice(decodeURIComponent(rootUri).length + 1),
      line: start.line + 1,
      column: start.character + 1,
    }));
    const own = places.filter(({ file }) => file.startsWith("assets/"));
    if (!own.length)
      return tell(places.length ? "That is declared by the engine." : "Nothing was found.");
    const choices = own.map((it) => ({ value: it, label: `${it.file}:${it.line}:${it.column}` }));
    const place = own.length > 1 ? await choose("Go to", choices) : own[0];
    if (place) goTo(place);
  };
  // This is a command of the project, so that it is one step to undo, whatever files it changes.
  const rename = async ({ state: text }: EditorView) => {
    if (state().unsaved.length) return tell("Save your text before a rename.", true);
    const { from, to } = text.wordAt(text.selection.main.head) ?? text.selection.main;
    const line = text.doc.lineAt(from);
    const column = [...text.sliceDoc(line.from, from)].length + 1;
    const name = await askText("The new name", text.sliceDoc(from, to));
    if (name)
      await apply(`Rename to ${name}`, {
        command: "rename",
        path,
        line: line.number,
        column,
        name,
      });
  };
  const keys = {
    F12: locate("textDocument/definition"),
    "Shift-F12": locate("textDocument/references"),
    F2: rename,
  };
  return [
    client.plugin(`${rootUri}/${uriOf(path)}`, path.split(".").at(-1)),
    keymap.of(
      Object.entries(keys).map(([key, act]) => ({
        key,
        run: (view) => Boolean(act(view).catch(report)),
      })),
    ),
  ];
}
