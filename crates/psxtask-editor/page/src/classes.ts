// Reads the classes that the xtask has listed.

import type { Class, Domain, Json, Property, Thing } from "./protocol";
import { state } from "./store";

/** The class, then its parent, up to the root. */
export function ancestry(name: string): Class[] {
  const found: Class[] = [];
  let next = state().classes.get(name);
  while (next && !found.includes(next)) {
    found.push(next);
    next = state().classes.get(next.parent ?? "");
  }
  return found;
}

export function isA(name: string, base: string): boolean {
  return ancestry(name).some((it) => it.name === base);
}

export function domainOf(name: string): Domain {
  return state().classes.get(name)?.domains[0] ?? "None";
}

/** The transform or the rect, then the properties, the root's first. */
export function propertiesOf(name: string): Property[] {
  const lineage = ancestry(name).reverse();
  return [...(lineage.at(-1)?.places ?? []), ...lineage.flatMap((it) => it.properties)];
}

/** What a file sets, or else the class's default. */
export function current<T extends Json>(thing: Thing, property: string): T | undefined {
  const set = thing.values[property]?.value;
  const value = set ?? propertiesOf(thing.class).findLast((it) => it.name === property)?.default;
  return (value ?? undefined) as T | undefined;
}

export function shortName(name: string): string {
  return name.replace(/^epok\./, "");
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stem(path: string): string {
  return fileName(path).replace(/\.[^.]*$/, "");
}

/** `play_on_start` as "Play on start". */
export function title(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
