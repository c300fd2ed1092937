// The debugger in the code editor: breakpoints, the line that it is stopped at, and cycles.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  keymap,
  ViewPlugin,
} from "@codemirror/view";
import {
  askCondition,
  marksOf,
  setBreakpoints,
  toggleBreakpoint,
  useDebug,
} from "../debug/debugging";
import type { Breakpoint } from "../debug/protocol";

class Dot extends GutterMarker {
  constructor(readonly breakpoint: Breakpoint) {
    super();
    this.elementClass = breakpoint.condition ? "breakpoint conditional" : "breakpoint";
  }
}

/** They are made for the saved text, and follow their lines through what is typed. */
interface Shown {
  dots: RangeSet<Dot>;
  lines: DecorationSet;
}

const show = StateEffect.define<Partial<Shown>>();

const SHOWN = StateField.define<Shown>({
  create: () => ({ dots: RangeSet.empty, lines: Decoration.none }),
  update: ({ dots, lines }, { changes, effects }) =>
    Object.assign(
      { dots: dots.map(changes), lines: lines.map(changes) },
      ...effects.filter((it) => it.is(show)).map((it) => it.value),
    ),
  provide: (field) => EditorView.decorations.from(field, (it) => it.lines),
});

function startOf(text: Text, line: number): number {
  return text.line(Math.min(Math.max(line, 1), text.lines)).from;
}

function dotsOf(path: string, text: Text): RangeSet<Dot> {
  const all = useDebug.getState().breakpoints[path] ?? [];
  return RangeSet.of(
    all.map((it) => new Dot(it).range(startOf(text, it.line))),
    true,
  );
}

function linesOf(path: string, text: Text): DecorationSet {
  const { current, cycles } = marksOf(path, useDebug.getState());
  const costs = [...cycles]
    .filter(([, count]) => count)
    .map(([line, count]) =>
      Decoration.line({ attributes: { "data-cycles": count.toLocaleString("en") } }).range(
        startOf(text, line),
      ),
    );
  const stop = current ? [Decoration.line({ class: "stopped" }).range(startOf(text, current))] : [];
  return Decoration.set([...costs, ...stop], true);
}

/** Tells the debugger where the breakpoints have got to, once the text is saved. */
export function saveBreakpoints(path: string, { state }: EditorView): void {
  const all: Breakpoint[] = [];
  state.field(SHOWN, false)?.dots.between(0, state.doc.length, (from, _, { breakpoint }) => {
    all.push({ ...breakpoint, line: state.doc.lineAt(from).number });
  });
  if (useDebug.getState().breakpoints[path]) setBreakpoints(path, all);
}

export function debugMarks(path: string, isSaved: () => boolean): Extension {
  const at =
    (act: typeof toggleBreakpoint) =>
    (view: EditorView, { from }: { from: number }, event?: Event) => {
      event?.preventDefault();
      saveBreakpoints(path, view);
      act(path, view.state.doc.lineAt(from).number);
      return true;
    };
  const follow = ViewPlugin.define((view) => ({
    destroy: useDebug.subscribe((now, before) => {
      const { doc } = view.state;
      const dots = now.breakpoints !== before.breakpoints && { dots: dotsOf(path, doc) };
      view.dispatch({
        effects: show.of({
          ...dots,
          ...((isSaved() || !now.view) && { lines: linesOf(path, doc) }),
        }),
      });
    }),
  }));
  return [
    SHOWN.init(({ doc }) => ({ dots: dotsOf(path, doc), lines: linesOf(path, doc) })),
    follow,
    keymap.of([
      { key: "F9", run: (view) => at(toggleBreakpoint)(view, view.state.selection.main) },
    ]),
    gutter({
      class: "breakpoints",
      renderEmptyElements: true,
      markers: (view) => view.state.field(SHOWN).dots,
      domEventHandlers: { click: at(toggleBreakpoint), contextmenu: at(askCondition) },
    }),
  ];
}
