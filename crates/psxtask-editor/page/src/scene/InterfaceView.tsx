// The interface's rects, over a frame from the console. The engine lays them out and draws them.

import { type PointerEvent, useState } from "react";
import { current, domainOf } from "../classes";
import { setValues } from "../edits";
import type { Actor } from "../protocol";
import { Screen, useSubject } from "../screen/Screen";
import { describe, place } from "../shell/actorActions";
import { select, state, toggle, useEditor } from "../store";
import { drag, dropTarget, FILE } from "../ui/drag";
import { SCREEN_SIZE } from "./visuals";

type Pair = [number, number];
type Part = "rect_position" | "rect_size";

const add = ([x, y]: Pair, [dx, dy]: Pair): Pair => [x + dx, y + dy];
const share = (pixels: number, axis: 0 | 1) => `${(100 * pixels) / SCREEN_SIZE[axis]}%`;

export function InterfaceView() {
  const stage = useEditor((now) => now.stage);
  const all = useEditor((now) => now.outline.actors);
  const selection = useEditor((now) => now.selection);
  const live = useEditor((now) => now.live.interface);
  /** A drag, which is shown until the console has caught up with it. */
  const [moved, setMoved] = useState<{ part: Part; by: Pair; names: string[]; since: unknown }>();
  useSubject("interface", stage ? { kind: "stage", file: stage } : undefined);
  const actors = new Map(
    all.filter((actor) => domainOf(actor.class) === "UI").map((actor) => [actor.name, actor]),
  );
  const running = new Map(live?.actors.map((actor) => [actor.name, actor.values]));

  const shown = (actor: Actor, part: Part): Pair => {
    const value = (running.get(actor.name)?.[part] ?? current(actor, part) ?? [0, 0]) as Pair;
    return moved && moved.since === live && moved.part === part && moved.names.includes(actor.name)
      ? add(value, moved.by)
      : value;
  };
  const corner = (actor: Actor | undefined): Pair =>
    actor ? add(shown(actor, "rect_position"), corner(actors.get(actor.attach ?? ""))) : [0, 0];
  const scaleOf = (element: Element) =>
    SCREEN_SIZE[0] / (element.closest(".glass")?.clientWidth ?? 1);

  const grab = (event: PointerEvent, { name }: Actor, part: Part) => {
    event.stopPropagation();
    if (event.shiftKey || event.ctrlKey) return toggle(name);
    if (!selection.includes(name)) select([name]);
    const scale = scaleOf(event.currentTarget);
    const chosen = state().selection;
    const names = chosen.filter(
      (it) => actors.has(it) && !chosen.includes(actors.get(it)?.attach ?? ""),
    );
    const pixels = (x: number, y: number): Pair => [Math.round(x * scale), Math.round(y * scale)];
    drag(event, {
      move: (x, y) => setMoved({ part, by: pixels(x, y), names, since: live }),
      end: async (x, y) => {
        const values = names
          .flatMap((it) => actors.get(it) ?? [])
          .map((actor) => {
            const written = current<Pair>(actor, part) ?? [0, 0];
            // A size of zero is one that the engine chooses.
            const start =
              part === "rect_size"
                ? ((running.get(actor.name)?.[part] as Pair | undefined) ?? written)
                : written;
            return { actor: actor.name, property: part, value: add(start, pixels(x, y)) };
          });
        if (
          !(await setValues(
            `${part === "rect_size" ? "Resize" : "Move"} ${describe(names)}`,
            values,
          ))
        )
          setMoved(undefined);
      },
    });
  };
  const drop = dropTarget({
    [FILE]: (file, { currentTarget, clientX, clientY }) => {
      const [box, scale] = [currentTarget.getBoundingClientRect(), scaleOf(currentTarget)];
      place({
        file,
        position: [clientX - box.left, clientY - box.top].map((it) => Math.round(it * scale)),
      });
    },
  });
  return (
    <Screen name="interface" label="The interface, on the console">
      <div className="rects" onPointerDown={() => select([])} {...drop}>
        {[...actors.values()].map((actor) => {
          const [[left, top], [width, height]] = [corner(actor), shown(actor, "rect_size")];
          const style = {
            left: share(left, 0),
            top: share(top, 1),
            width: share(width, 0),
            height: share(height, 1),
          };
          return (
            <div
              key={actor.name}
              data-rect={actor.name}
              title={actor.name}
              className={selection.includes(actor.name) ? "selected" : ""}
              style={style}
              onPointerDown={(event) => grab(event, actor, "rect_position")}
            >
              <span onPointerDown={(event) => grab(event, actor, "rect_size")} />
            </div>
          );
        })}
      </div>
    </Screen>
  );
}
