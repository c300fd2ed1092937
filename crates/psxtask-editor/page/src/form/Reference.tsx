// A control for a value that names an asset, a class, a scene, an actor or a component.

import { fileName, isA, shortName, stem } from "../classes";
import type { Schema } from "../protocol";
import { shownActors, state } from "../store";
import { Button } from "../ui/Button";
import { type Choice, choose } from "../ui/dialogs";
import { ACTORS, dropTarget, FILE } from "../ui/drag";
import { actorIcon, classIcon, fileIcon } from "../ui/icons";

/** The kinds of file that each kind of asset is cooked from, where they differ. */
const SOURCES: Record<string, string[]> = {
  CollisionMesh: ["Mesh"],
  NavigationMesh: ["Mesh"],
  Music: ["AudioClip"],
  Font: ["Font", "Texture"],
};
const SHAPES = ["cube", "plane", "sphere"];
const BUILT_IN: Record<string, string[]> = {
  Mesh: SHAPES,
  CollisionMesh: SHAPES,
  Font: ["default"],
};

export const REFERENCE_FORMATS = ["asset", "class", "object", "scene"];

export function choicesFor({ format, of }: Schema): Choice<string>[] {
  const { files, classes, game } = state();
  if (format === "asset") {
    const kinds = of ? (SOURCES[of] ?? [of]) : undefined;
    const fitting = files.filter((file) => kinds?.includes(file.kind) ?? true);
    return [
      ...fitting.map(({ path, kind }) => ({
        value: path,
        label: path.replace(/^assets\//, ""),
        icon: fileIcon(kind),
      })),
      ...(BUILT_IN[of ?? ""] ?? []).map((name) => ({
        value: name,
        label: name,
        aside: "built in",
        icon: fileIcon("Mesh"),
      })),
    ];
  }
  if (format === "class") {
    const fitting = [...classes.values()].filter((it) => !of || isA(it.name, of));
    return fitting.map(({ name, doc }) => ({
      value: name,
      label: shortName(name),
      detail: doc,
      icon: classIcon(name),
    }));
  }
  if (format === "scene") {
    return (game?.scenes ?? [])
      .map(sceneName)
      .map((name) => ({ value: name, label: name, icon: "scene" }));
  }
  return shownActors(state())
    .flatMap((actor) => [
      { value: actor.name, class: actor.class, icon: actorIcon(actor) },
      ...actor.components.map((it) => ({
        value: `${actor.name}/${it.name}`,
        class: it.class,
        icon: classIcon(it.class),
      })),
    ])
    .filter((it) => !of || isA(it.class, of))
    .map((it) => ({ ...it, label: it.value, aside: shortName(it.class) }));
}

export function sceneName(path: string): string {
  return path.replace(/^assets\/scenes\//, "").replace(/[^/]*$/, stem(path));
}

interface Props {
  label: string;
  schema: Schema;
  value: string | undefined;
  onChange: (value: string) => unknown;
}

export function Reference({ label, schema, value, onChange }: Props) {
  const pick = async () => {
    const chosen = await choose(label, [
      ...choicesFor(schema),
      { value: "", label: "None", icon: "close" },
    ]);
    if (chosen !== undefined) onChange(chosen);
  };
  const drops: Record<string, Parameters<typeof dropTarget>[0]> = {
    asset: { [FILE]: onChange },
    object: { [ACTORS]: (names) => onChange(JSON.parse(names)[0]) },
  };
  const text =
    value === undefined
      ? "–"
      : (schema.format === "asset" ? fileName(value) : shortName(value)) || "None";
  return (
    <Button
      className={`reference ${value ? "" : "dim"}`}
      aria-label={`${label}: ${text}`}
      title={value}
      onClick={pick}
      {...dropTarget(drops[schema.format ?? ""] ?? {})}
    >
      <span className="grow">{text}</span>
    </Button>
  );
}
