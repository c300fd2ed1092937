// The mouse and the keys in the scene view, as in Godot's.

import type { PointerEvent as ReactPointerEvent } from "react";
import { Vector3 } from "three";
import { actorMenu } from "../panels/Hierarchy";
import { select, state, toggle } from "../store";
import { drag } from "../ui/drag";
import type { Viewport } from "./viewport";

const FLY_KEYS: Record<string, [number, number, number]> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};

/** `showBox` gets the box that is being dragged over actors, and nothing at the end. */
export function press(
  view: Viewport,
  event: ReactPointerEvent,
  showBox: (box?: DOMRect) => void,
): void {
  if (view.gizmo.isInUse) return;
  const { eye } = view;
  let last = [0, 0] as const as readonly [number, number];
  const steer = (action: (x: number, y: number) => void) => (x: number, y: number) => {
    view.takeOver();
    action(x - last[0], y - last[1]);
    last = [x, y];
    view.redraw();
  };
  const [pan, orbit] = [steer((x, y) => eye.pan(x, y)), steer((x, y) => eye.orbit(x, y))];
  const start = { x: event.clientX, y: event.clientY };
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;

  if (event.button === 2) {
    const hasFlown = eye.isFlat ? () => false : fly(view);
    drag(event, {
      move: eye.isFlat ? pan : steer((x, y) => eye.look(x, y)),
      click: (up) => hasFlown() || actorMenu(up),
    });
  } else if (event.button === 1 || event.altKey) {
    event.preventDefault();
    drag(event, { move: eye.isFlat || event.shiftKey ? pan : orbit });
  } else {
    drag(event, {
      move: (x, y) => showBox(new DOMRect(start.x, start.y, x, y)),
      end: (x, y) => {
        showBox();
        const inside = view.actorsBetween(start, { x: start.x + x, y: start.y + y });
        select([...new Set([...(adds ? state().selection : []), ...inside])]);
      },
      click: () => {
        const name = view.actorAt(start);
        if (name && adds) toggle(name);
        else if (!adds) select(name ? [name] : []);
      },
    });
  }
}

/** Flies by the keys until the button is released. It gives whether any was pressed. */
function fly(view: Viewport): () => boolean {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  const held = new Set<string>();
  let [hasFlown, isFast, before] = [false, false, performance.now()];
  const onKey = (event: KeyboardEvent) => {
    isFast = event.shiftKey;
    if (!(event.code in FLY_KEYS)) return;
    event.preventDefault();
    hasFlown = true;
    held[event.type === "keydown" ? "add" : "delete"](event.code);
  };
  const step = () => {
    const seconds = (performance.now() - before) / 1000;
    const direction = [...held].reduce(
      (sum, key) => sum.add(new Vector3(...(FLY_KEYS[key] ?? []))),
      new Vector3(),
    );
    before = performance.now();
    if (held.size) {
      view.takeOver();
      view.eye.move(
        direction.multiplyScalar(seconds * Math.max(view.eye.view.reach, 3) * (isFast ? 4 : 1.2)),
      );
      view.redraw();
    }
    if (!stop.signal.aborted) requestAnimationFrame(step);
  };
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
  for (const end of ["pointerup", "pointercancel", "blur"])
    addEventListener(end, () => stop.abort(), { signal: stop.signal });
  step();
  return () => hasFlown;
}

export function zoom(view: Viewport, event: WheelEvent): void {
  const box = (event.target as Element).getBoundingClientRect();
  event.preventDefault();
  view.takeOver();
  view.eye.zoom(
    1.0015 ** event.deltaY,
    event.clientX - box.left - box.width / 2,
    event.clientY - box.top - box.height / 2,
  );
  view.redraw();
}
