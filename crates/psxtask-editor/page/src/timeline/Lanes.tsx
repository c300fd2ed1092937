// The ruler, the markers, and each track's curves and keys.

import { type KeyboardEvent, type MouseEvent, type PointerEvent, useState } from "react";
import { drag } from "../ui/drag";
import {
  EASES,
  type Keyframe,
  lengthOf,
  type Selected,
  snapped,
  TICKS_PER_SECOND,
  type Timeline,
  type Track,
} from "./model";

interface Props {
  timeline: Timeline;
  time: number;
  selected: Selected;
  onSeek: (time: number) => void;
  onSelect: (selected: Selected) => void;
  onAddKey: (track: number, time: number) => void;
  /** Moves a key or a marker. A key of one number may get a new value too. */
  onMove: (moved: Selected, time: number, value?: number) => Promise<unknown>;
  onRemove: (selected: Selected) => void;
}

const SAMPLES = 16;
/** The share of a lane's height that its curves leave free, above and below. */
const MARGIN = 0.2;

/** The lowest of a track's numbers, and their spread. */
function rangeOf({ keys }: Track): [low: number, spread: number] {
  const numbers = keys.flatMap(([, value]) => [value].flat().map(Number)).filter(Number.isFinite);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  return high > low ? [low, high - low] : [(numbers[0] ?? 0) - 1, 2];
}

export function Lanes({
  timeline,
  time,
  selected,
  onSeek,
  onSelect,
  onAddKey,
  onMove,
  onRemove,
}: Props) {
  const [dragged, setDragged] = useState<{ id: string; time: number; value?: number }>();
  const span = Math.max(lengthOf(timeline) * 1.15, 2);
  const across = (seconds: number) => `${(100 * seconds) / span}%`;
  const timeAt = (event: MouseEvent, further = 0) => {
    const box = (event.target as Element).closest(".lane")?.getBoundingClientRect();
    return box ? snapped((span * (event.clientX + further - box.left)) / box.width) : 0;
  };
  const step =
    [0.25, 0.5, 1, 2, 5, 10, 30, 60].find((it) => span / it <= 14) ?? Math.ceil(span / 12);
  const marks = Array.from({ length: Math.ceil(span / step) }, (_, index) => index * step);
  const nudge = (event: KeyboardEvent) =>
    ({ ArrowLeft: -1, ArrowRight: 1 })[event.key as "ArrowLeft"] / TICKS_PER_SECOND;

  /** The props of a key or a marker. `perPixel` is how much its value changes with a drag. */
  const handle = (it: Selected, label: string, [at, value]: Keyframe, perPixel = 0) => ({
    "aria-label": `${label} at ${at} s`,
    "aria-pressed": JSON.stringify(it) === JSON.stringify(selected),
    onFocus: () => onSelect(it),
    onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
    onKeyDown: (event: KeyboardEvent) =>
      event.key === "Delete"
        ? onRemove(it)
        : nudge(event) && onMove(it, snapped(at + nudge(event))),
    onPointerDown: (event: PointerEvent) => {
      const box = event.currentTarget.parentElement?.getBoundingClientRect() ?? new DOMRect();
      const after = (x: number, y: number) => ({
        id: JSON.stringify(it),
        time: snapped(at + (span * x) / box.width),
        value:
          typeof value === "number" && Math.abs(y) > 6
            ? Number((value - (y * perPixel) / box.height).toFixed(2))
            : undefined,
      });
      drag(event, {
        move: (x, y) => setDragged(after(x, y)),
        end: (x, y) =>
          onMove(it, after(x, y).time, after(x, y).value).then(() => setDragged(undefined)),
      });
    },
  });
  const shown = (it: Selected, [at, value]: Keyframe): Keyframe =>
    dragged?.id === JSON.stringify(it) ? [dragged.time, dragged.value ?? value] : [at, value];

  return (
    <div className="lanes scroll">
      <output className="clock">{time.toFixed(2)} s</output>
      <div
        className="lane ruler"
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-valuenow={time}
        aria-valuemin={0}
        aria-valuemax={span}
        onKeyDown={(event) => nudge(event) && onSeek(snapped(time + nudge(event)))}
        onPointerDown={(event) => {
          onSeek(timeAt(event));
          drag(event, { move: (x) => onSeek(timeAt(event, x)) });
        }}
      >
        {marks.map((mark) => (
          <span key={mark} style={{ left: across(mark) }}>
            {mark}
          </span>
        ))}
        <i style={{ left: across(time) }} />
      </div>
      <span className="label dim">Markers</span>
      <div className="lane markers">
        {[...(timeline.marker ?? []).entries()].map(([index, { time: at, event }]) => {
          const it = { list: "marker", index } as const;
          return (
            <button
              type="button"
              key={index}
              className="marker"
              style={{ left: across(shown(it, [at, event])[0]) }}
              {...handle(it, `Marker ${event}`, [at, event])}
            >
              {event}
            </button>
          );
        })}
        <i style={{ left: across(time) }} />
      </div>
      {[...(timeline.track ?? []).entries()].flatMap(([index, track]) => {
        const [low, spread] = rangeOf(track);
        const down = (value: unknown) =>
          Number.isFinite(Number(value))
            ? 1 - MARGIN - ((1 - 2 * MARGIN) * (Number(value) - low)) / spread
            : 0.5;
        const keys = track.keys.map((keyframe, key) =>
          shown({ list: "track", index, key }, keyframe),
        );
        const name = [track.target, track.component, track.property].filter(Boolean).join(" · ");
        return [
          <button
            type="button"
            key={`name${index}`}
            className="label"
            aria-pressed={selected.list === "track" && selected.index === index}
            onClick={() => onSelect({ list: "track", index })}
          >
            {name}
          </button>,
          // biome-ignore lint/a11y/noStaticElementInteractions: the Key button does the same
          <div
            key={`lane${index}`}
            className="lane"
            onDoubleClick={(event) => onAddKey(index, timeAt(event))}
          >
            <Curves
              keys={keys.toSorted((a, b) => a[0] - b[0])}
              ease={track.ease}
              {...{ span, down }}
            />
            {[...keys.entries()].map(([key, [at, value]]) => (
              <button
                type="button"
                key={key}
                className="key"
                title={JSON.stringify(value)}
                style={{ left: across(at), top: `${100 * down([value].flat()[0])}%` }}
                {...handle(
                  { list: "track", index, key },
                  `Key of ${name}`,
                  track.keys[key] ?? [at, value],
                  spread / (1 - 2 * MARGIN),
                )}
              />
            ))}
            <i style={{ left: across(time) }} />
          </div>,
        ];
      })}
    </div>
  );
}

/** A line for each component of the keys' values. */
function Curves({
  keys,
  ease,
  span,
  down,
}: {
  keys: Keyframe[];
  ease?: string;
  span: number;
  down: (value: unknown) => number;
}) {
  const first = keys[0]?.[1];
  const shape =
    EASES[ease ?? (typeof [first].flat()[0] === "number" ? "linear" : "step")] ?? Number;
  const line = (axis: number) => {
    const corners = keys.map(([time, value]) => [time / span, down([value].flat()[axis])] as const);
    const points = corners.flatMap(([x, y], index) => {
      const [nextX, nextY] = corners[index + 1] ?? [1, y];
      return Array.from(
        { length: SAMPLES + 1 },
        (_, step) =>
          `${x + ((nextX - x) * step) / SAMPLES},${y + (nextY - y) * shape(step / SAMPLES)}`,
      );
    });
    return `0,${corners[0]?.[1] ?? 0.5} ${points.join(" ")}`;
  };
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      {[...[first].flat().keys()].map((axis) => (
        <polyline
          key={axis}
          className={Array.isArray(first) ? `axis-${axis}` : ""}
          points={line(axis)}
        />
      ))}
    </svg>
  );
}
