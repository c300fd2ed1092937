import type { Json, Schema } from "../protocol";

/** A schema with one type: without the null of an optional value, and with any variants in `enum`. */
export function simplify(schema: Schema): Schema & { type?: string } {
  const { anyOf, oneOf, type, ...rest } = schema;
  const options = (anyOf ?? oneOf)?.filter((option) => option.type !== "null");
  const [first] = options ?? [];
  if (first && options?.length === 1) return { ...simplify(first), ...rest };
  const variants = options?.flatMap((option) => option.enum ?? [option.const ?? null]) ?? rest.enum;
  const only = [type ?? []].flat().find((it) => it !== "null");
  return { ...rest, type: only, enum: variants?.filter((variant) => variant !== null) };
}

/** A table's keys: those that it requires in their order, then the others. */
export function fieldsOf(schema: Schema): [string, Schema][] {
  const rank = (name: string) => schema.required?.indexOf(name) ?? -1;
  return Object.entries(schema.properties ?? {}).sort(
    ([a], [b]) => (rank(a) >>> 0) - (rank(b) >>> 0),
  );
}

/** The value that a new item of a list starts with. */
export function blank(given: Schema): Json {
  const schema = simplify(given);
  if (schema.default != null) return schema.default;
  if (schema.enum) return schema.enum[0] ?? "";
  if (schema.type === "array")
    return Array.from({ length: schema.minItems ?? 0 }, () => blank(schema.items ?? {}));
  if (schema.type === "object") {
    const needed = fieldsOf(schema).filter(([name]) => schema.required?.includes(name));
    return Object.fromEntries(needed.map(([name, field]) => [name, blank(field)]));
  }
  return schema.type === "boolean"
    ? false
    : schema.type === "string"
      ? ""
      : Math.max(schema.minimum ?? 0, 0);
}
