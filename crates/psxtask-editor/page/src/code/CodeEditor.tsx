// A text file, with the language server's help.

import { lintGutter } from "@codemirror/lint";
import type { ChangeSpec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useEffect, useRef, useState } from "react";
import { ask } from "../connection";
import { apply } from "../edits";
import type { PanelProps } from "../shell/Dock";
import { useDock } from "../shell/documents";
import { setState } from "../store";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { codeSetup, offsetOf } from "./codeSetup";
import { debugMarks, saveBreakpoints } from "./debugMarks";
import { language } from "./language";

/** A file as it is on the disk. */
interface Saved {
  text: string;
  hash: string;
}

const BYTE_ORDER_MARK = "\ufeff";

/** Text that is not saved outlasts its panel, so closing a tab by mistake loses nothing. */
const drafts = new Map<string, { text: string; base: Saved }>();

/** CodeMirror has neither byte-order marks nor other line ends. */
function plain(text: string): string {
  return text.replace(BYTE_ORDER_MARK, "").replace(/\r\n?/g, "\n");
}

function spelledLike(original: string, text: string): string {
  const mark = original.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return mark + text.replaceAll("\n", /\r\n?|\n/.exec(original)?.[0] ?? "\n");
}

/** The stretch that differs, so that the cursor and the breakpoints around it stay where they are. */
function difference(old: string, next: string): ChangeSpec {
  let [from, tail] = [0, 0];
  const most = Math.min(old.length, next.length);
  while (from < most && old[from] === next[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

export function CodeEditor({ path }: PanelProps) {
  const file = useAnswer(() => ask("read", { path }), [path]);
  const draft = drafts.get(path)?.base;
  if (file instanceof Error)
    return draft ? (
      <Text path={path} saved={{ text: "", hash: "" }} />
    ) : (
      <Empty>{file.message}</Empty>
    );
  if (file?.text === null) return <Empty>This file is not text.</Empty>;
  return file && <Text path={path} saved={{ text: file.text, hash: file.hash }} />;
}

function Text({ path, saved }: { path: string; saved: Saved }) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [isEdited, setEdited] = useState(drafts.has(path));
  /** The version that the text in the view was made from. */
  const base = useRef(drafts.get(path)?.base ?? saved);
  const wanted = useDock((now) => now.wanted);

  const note = (text: string) => {
    if (text === plain(base.current.text)) drafts.delete(path);
    else drafts.set(path, { text, base: base.current });
    setEdited(drafts.has(path));
    setState({ unsaved: [...drafts.keys()] });
  };
  const save = async (editor: EditorView, over = base.current) => {
    const text = spelledLike(base.current.text, editor.state.doc.toString());
    if (
      !(await apply(`Edit ${path}`, {
        command: "write",
        path,
        contents: { text },
        replaces: over.hash || undefined,
      }))
    )
      return;
    saveBreakpoints(path, editor);
    const now = await ask("read", { path });
    if (now.text === text) base.current = { text, hash: now.hash };
    note(editor.state.doc.toString());
  };
  const load = (editor: EditorView) => {
    const [insert, old] = [plain(saved.text), editor.state.doc.toString()];
    base.current = saved;
    if (insert !== old) editor.dispatch({ changes: difference(old, insert) });
    note(insert);
  };

  // biome-ignore lint/correctness/useExhaustiveDependencies: the view is made once, and reads the rest through `base`
  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: drafts.get(path)?.text ?? plain(saved.text),
      extensions: [
        keymap.of([{ key: "Mod-s", run: (it) => Boolean(save(it)) }]),
        /\.lua$/i.test(path) ? debugMarks(path, () => !drafts.has(path)) : [],
        codeSetup(path),
        [language(path), lintGutter()],
        EditorView.updateListener.of(
          (update) => update.docChanged && note(update.state.doc.toString()),
        ),
      ],
    });
    setView(editor);
    return () => editor.destroy();
  }, [path]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new version is a reason to load
  useEffect(() => {
    if (view && (!drafts.has(path) || plain(saved.text) === view.state.doc.toString())) load(view);
  }, [view, saved.hash]);
  useEffect(() => {
    if (!view || wanted?.file !== path) return;
    const anchor = offsetOf(view.state.doc, wanted);
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
  }, [view, wanted, path]);

  return (
    <>
      <div className="bar">
        <span className="dim grow">
          {path}
          {isEdited && " (not saved)"}
        </span>
        <Button
          title="Ctrl+S"
          className={isEdited ? "primary" : ""}
          disabled={!isEdited}
          onClick={() => view && save(view)}
        >
          Save
        </Button>
      </div>
      {view && isEdited && saved.hash !== base.current.hash && (
        <div className="bar banner" role="alert">
          <span className="grow">This file has also been changed outside the editor.</span>
          <Button onClick={() => load(view)}>Take that version</Button>
          <Button onClick={() => save(view, saved)}>Replace it with mine</Button>
        </div>
      )}
      <div className="code" ref={parent} />
    </>
  );
}
