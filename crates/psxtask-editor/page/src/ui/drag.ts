import type { DragEvent, PointerEvent as ReactPointerEvent } from "react";

/** The pixels that a pointer moves before a press is a drag. */
const SLACK = 3;

interface Handlers {
  move: (x: number, y: number, event: PointerEvent) => void;
  /** Called only after a drag. */
  end?: (x: number, y: number, event: PointerEvent) => void;
  click?: (event: PointerEvent) => void;
}

/** Follows a press until it is released. The handlers get how far it has moved. */
export function drag(
  start: PointerEvent | ReactPointerEvent,
  { move, end, click }: Handlers,
): void {
  const stop = new AbortController();
  const offset = (event: PointerEvent) =>
    [event.clientX - start.clientX, event.clientY - start.clientY] as const;
  let hasMoved = false;
  const onMove = (event: PointerEvent) => {
    hasMoved ||= Math.hypot(...offset(event)) > SLACK;
    if (hasMoved) move(...offset(event), event);
  };
  const onUp = (event: PointerEvent) => {
    stop.abort();
    if (hasMoved) end?.(...offset(event), event);
    else click?.(event);
  };
  addEventListener("pointermove", onMove, stop);
  addEventListener("pointerup", onUp, stop);
  addEventListener("pointercancel", onUp, stop);
}

/** The types under which the page's own files and actors are dragged. */
export const FILE = "application/x-psxtask-file";
export const ACTORS = "application/x-psxtask-actors";

/** The props of an element that takes drops of these types. */
export function dropTarget(handlers: Record<string, (data: string, event: DragEvent) => void>) {
  const typeOf = (event: DragEvent) => event.dataTransfer.types.find((type) => type in handlers);
  const mark = (event: DragEvent, isOver: boolean) => {
    if (!typeOf(event)) return;
    event.preventDefault();
    event.stopPropagation();
    event.currentTarget.classList.toggle("drop", isOver);
  };
  return {
    onDragOver: (event: DragEvent) => mark(event, true),
    onDragLeave: (event: DragEvent) => mark(event, false),
    onDrop: (event: DragEvent) => {
      const type = typeOf(event);
      mark(event, false);
      if (type) handlers[type]?.(event.dataTransfer.getData(type), event);
    },
  };
}
