// How CodeMirror looks and behaves.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import type { Extension, Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Location } from "../protocol";

const LANGUAGES: Record<string, typeof lua> = { lua, toml, cpp, hpp: cpp, h: cpp };

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "#f08fb4" },
  { tag: [tags.string, tags.special(tags.string)], color: "#e8d48b" },
  { tag: [tags.number, tags.atom, tags.bool], color: "#8fe3c4" },
  { tag: [tags.comment, tags.meta], color: "#93a0b5" },
  { tag: [tags.standard(tags.variableName), tags.propertyName, tags.typeName], color: "#8fc7ff" },
]);

export function codeSetup(path: string): Extension {
  const language = LANGUAGES[path.split(".").at(-1)?.toLowerCase() ?? ""];
  return [
    language ? StreamLanguage.define(language) : [],
    syntaxHighlighting(COLORS),
    EditorView.theme({}, { dark: true }),
    EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
    indentUnit.of("    "),
    [lineNumbers(), highlightActiveLine(), drawSelection(), highlightSelectionMatches()],
    [history(), indentOnInput(), bracketMatching(), closeBrackets()],
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
  ];
}

/** The offset of a place, whose column counts characters. */
export function offsetOf(text: Text, { line, column }: Location): number {
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  return found.from + [...found.text].slice(0, Math.max(column - 1, 0)).join("").length;
}
