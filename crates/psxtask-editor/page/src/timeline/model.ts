// A timeline's file, and the properties that its tracks can drive.

import { propertiesOf } from "../classes";
import type { Json, Property, Schema } from "../protocol";
import { state } from "../store";

export type Keyframe = [time: number, value: Json];

export interface Track {
  property: string;
  target?: string;
  component?: string;
  ease?: string;
  keys: Keyframe[];
}

export interface Timeline {
  class?: string;
  duration?: number;
  track?: Track[];
  marker?: { time: number; event: string }[];
}

/** What is selected: the timeline itself, a marker, a track, or one of its keys. */
export type Selected = { list?: "track" | "marker"; index: number; key?: number };

export const TICKS_PER_SECOND = 60;

/** The shapes of the curves that are drawn. The engine's own drive the preview. */
export const EASES: Record<string, (share: number) => number> = {
  linear: (t) => t,
  step: (t) => Math.floor(t),
  in: (t) => t * t,
  out: (t) => t * (2 - t),
  smooth: (t) => t * t * (3 - 2 * t),
};

export function lengthOf({ duration, track = [], marker = [] }: Timeline): number {
  return (
    duration ??
    Math.max(
      0,
      ...track.flatMap(({ keys }) => keys.map(([time]) => time)),
      ...marker.map(({ time }) => time),
    )
  );
}

/** The nearest tick's time, in few decimals. */
export function snapped(seconds: number): number {
  return Number(
    (Math.max(Math.round(seconds * TICKS_PER_SECOND), 0) / TICKS_PER_SECOND).toFixed(3),
  );
}

function classNamed(written = ""): string {
  const name = written.replaceAll("::", ".");
  return state().classes.has(name) ? name : `epok.${name}`;
}

/** A class's numbers, switches, enums and vectors, and each vector's components. */
export function drivable(owner: string | undefined): Property[] {
  return propertiesOf(classNamed(owner)).flatMap((property) => {
    const { type, schema, name } = property;
    if (!type.startsWith("Vector"))
      return schema.enum || schema.type !== "string"
        ? schema.items || schema.properties
          ? []
          : [property]
        : [];
    const axes = ["x", "y", "z"].slice(0, schema.maxItems);
    const part = (axis: string, at: number) => ({
      ...property,
      name: `${name}.${axis}`,
      schema: schema.items ?? {},
      default: (property.default as Json[] | null)?.[at] ?? 0,
    });
    return [property, ...axes.map(part)];
  });
}

export function schemaOf(timeline: Timeline, { target, component, property }: Track): Schema {
  const reached = target
    ? propertiesOf(classNamed(timeline.class)).find((it) => it.name === target)?.schema.of
    : timeline.class;
  return (
    drivable(component ?? reached ?? undefined).find((it) => it.name === property)?.schema ?? {
      type: "number",
    }
  );
}

/** The keys with one more, in order, and that one's index. */
export function withKey(keys: Keyframe[], added: Keyframe): [Keyframe[], number] {
  const index = keys.filter(([time]) => time <= added[0]).length;
  return [keys.toSpliced(index, 0, added), index];
}
