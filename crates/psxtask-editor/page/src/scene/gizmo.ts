// The handles that move, turn and scale the selected actors.

import { type Camera, Group, MathUtils, Matrix4, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { current } from "../classes";
import { setValues } from "../edits";
import { describe } from "../shell/actorActions";
import { type Placed, transformOf } from "./world";

export type Tool = "translate" | "rotate" | "scale";
type Part = keyof ReturnType<typeof transformOf>;

const EFFECTS: Record<Tool, [verb: string, parts: Part[]]> = {
  translate: ["Move", ["position"]],
  rotate: ["Rotate", ["position", "rotation"]],
  scale: ["Scale", ["position", "scale"]],
};

export class Gizmo {
  readonly root = new Group();
  private readonly controls: TransformControls;
  /** In the middle of the actors. They follow it. */
  private readonly pivot = new Group();
  private actors: Placed[] = [];
  /** Each actor's matrix from the pivot, as a drag began. */
  private held: Matrix4[] = [];

  constructor(camera: Camera, canvas: HTMLElement, onChange: () => void, onEnd: () => void) {
    this.controls = new TransformControls(camera, canvas);
    this.root.add(this.pivot, this.controls.getHelper());
    this.controls.addEventListener("change", onChange);
    this.controls.addEventListener("mouseDown", () => {
      const inverse = this.pivot.matrixWorld.clone().invert();
      this.held = this.actors.map(({ node }) => inverse.clone().multiply(node.matrixWorld));
    });
    this.controls.addEventListener("objectChange", () => {
      this.pivot.updateMatrixWorld();
      this.actors.forEach(
        (placed, index) =>
          void moveTo(
            placed,
            this.pivot.matrixWorld.clone().multiply(this.held[index] ?? new Matrix4()),
          ),
      );
    });
    this.controls.addEventListener("mouseUp", () =>
      commit(...EFFECTS[this.controls.mode], this.actors).then(onEnd),
    );
  }

  /** Whether a press now is the gizmo's. */
  get isInUse(): boolean {
    return this.controls.dragging;
  }

  /** `step` is the distance to snap to, or null for no snapping. */
  set(
    selected: Placed[],
    camera: Camera,
    {
      tool,
      step,
      isLocal,
      isFlat,
    }: { tool: Tool; step: number | null; isLocal: boolean; isFlat: boolean },
  ): void {
    const turnsFlat = isFlat && tool === "rotate";
    Object.assign(this.controls, {
      camera,
      mode: tool,
      space: isLocal ? "local" : "world",
      translationSnap: step,
      rotationSnap: step && MathUtils.degToRad(15),
      scaleSnap: step && 0.1,
      showX: !turnsFlat,
      showY: !turnsFlat,
      showZ: !isFlat || turnsFlat,
    });
    if (this.isInUse) return;
    this.actors = topmost(selected);
    const [first] = this.actors;
    if (!first) return void this.controls.detach();
    const sum = this.actors.reduce(
      (all, { node }) => all.add(node.getWorldPosition(new Vector3())),
      new Vector3(),
    );
    this.pivot.position.copy(sum.divideScalar(this.actors.length));
    first.node.getWorldQuaternion(this.pivot.quaternion);
    this.pivot.scale.set(1, 1, 1);
    this.pivot.updateMatrixWorld();
    this.controls.attach(this.pivot);
  }
}

/** Without those that move because another of them does. */
export function topmost(actors: Placed[]): Placed[] {
  const nodes = new Set(actors.map(({ node }) => node.id));
  return actors.filter(({ node }) => {
    let isCarried = false;
    node.traverseAncestors((above) => {
      isCarried ||= nodes.has(above.id);
    });
    return !isCarried;
  });
}

export function moveTo({ node }: Placed, world: Matrix4): void {
  const local = (node.parent?.matrixWorld.clone().invert() ?? new Matrix4()).multiply(world);
  // A matrix does not say which of its axes is mirrored.
  const signs = new Vector3(...node.scale.toArray().map((part) => Math.sign(part) || 1));
  local.scale(signs).decompose(node.position, node.quaternion, node.scale);
  node.scale.multiply(signs);
  node.updateMatrixWorld(true);
}

/** Writes those parts of the actors' transforms that the view has changed. */
export async function commit(verb: string, parts: Part[], actors: Placed[]): Promise<void> {
  const values = actors.flatMap((placed) =>
    parts.map((property) => ({
      actor: placed.actor.name,
      property,
      value: transformOf(placed)[property],
      old: current(placed.actor, property),
    })),
  );
  const numbers = (value: unknown) => [value].flat().map(Number);
  const changed = values.filter(({ value, old }) =>
    numbers(value).some((part, at) => Math.abs(part - (numbers(old)[at] ?? 0)) > 0.0009),
  );
  if (changed.length)
    await setValues(
      `${verb} ${describe(actors.map(({ actor }) => actor.name))}`,
      changed.map(({ old: _, ...edit }) => edit),
    );
}
