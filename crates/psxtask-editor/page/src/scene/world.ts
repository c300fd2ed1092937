// The open scene's actors as three.js objects, kept in step with its outline.

import {
  AmbientLight,
  Box3,
  BufferGeometry,
  Group,
  Light,
  Material,
  MathUtils,
  Mesh,
  type Object3D,
  Points,
  PointsMaterial,
  Vector3,
} from "three";
import { current, domainOf } from "../classes";
import type { Actor, Domain, Json } from "../protocol";
import { state } from "../store";
import { defaultLights } from "./models";
import { type Aid, visualsOf } from "./visuals";

export interface Placed {
  actor: Actor;
  domain: Domain;
  /** It has the actor's transform, and holds `visuals` and the attached actors. */
  node: Group;
  visuals: Group;
  /** What `visuals` was made from. */
  source: string;
}

const MARK = new BufferGeometry().setFromPoints([new Vector3()]);
const MARK_MATERIAL = new PointsMaterial({
  color: "#dfe5f0",
  size: 7,
  sizeAttenuation: false,
  depthTest: false,
  transparent: true,
});

export class World {
  readonly root = new Group();
  readonly actors = new Map<string, Placed>();
  private readonly lights = defaultLights();
  private isShown: (placed: Placed, aid?: Aid) => boolean = () => true;

  /** `onChange` is called when an asset has arrived. */
  constructor(private readonly onChange: () => void) {
    this.root.add(...this.lights);
  }

  update(actors: Actor[]): void {
    const names = new Set(actors.map((actor) => actor.name));
    for (const [name, gone] of this.actors) {
      if (names.has(name)) continue;
      gone.node.removeFromParent();
      clear(gone.visuals);
      this.actors.delete(name);
    }
    for (const actor of actors) this.place(actor);
    for (const { actor, node } of this.actors.values()) {
      const base = this.actors.get(actor.attach ?? "")?.node ?? this.root;
      if (node.parent !== base) base.add(node);
    }
    this.root.updateMatrixWorld(true);
    this.applyVisibility();
  }

  private place(actor: Actor): void {
    const placed = this.actors.get(actor.name) ?? {
      node: new Group(),
      visuals: new Group(),
      source: "",
      actor,
      domain: "None",
    };
    this.actors.set(actor.name, Object.assign(placed, { actor, domain: domainOf(actor.class) }));
    const { node, visuals, domain } = placed;
    if (!visuals.parent) node.add(Object.assign(visuals, { name: actor.name }));
    const [x = 0, y = 0, z = 0] = current<number[]>(actor, "position") ?? [];
    const angles = [current<Json>(actor, "rotation") ?? 0]
      .flat()
      .map((angle) => MathUtils.degToRad(Number(angle)));
    const [pitch = 0, yaw = 0, roll = 0] =
      domain === "World2D" ? [0, 0, -(angles[0] ?? 0)] : angles;
    const [width = 1, height = 1, depth = 1] = current<number[]>(actor, "scale") ?? [];
    node.position.set(x, domain === "World2D" ? -y : y, z);
    node.rotation.set(pitch, yaw, roll, "YXZ");
    node.scale.set(width, height, depth);

    const values = actor.components.map((it) => [
      it.class,
      Object.entries(it.values).map(([name, set]) => [name, set.value]),
    ]);
    const source = JSON.stringify([state().assetRevision, values]);
    if (source === placed.source) return;
    placed.source = source;
    Promise.all(actor.components.map(visualsOf)).then((parts) => {
      if (source !== placed.source) return;
      clear(visuals);
      for (const part of parts.flat()) visuals.add(part);
      // An actor that draws nothing must still be there to click.
      if (!parts.flat().some(isSolid))
        visuals.add(Object.assign(new Points(MARK, MARK_MATERIAL), { renderOrder: 2e6 }));
      node.updateMatrixWorld(true);
      this.onChange();
    });
  }

  /** Shows the actors of one space, with the aids that are not hidden. */
  show(space: Domain, hidden: Aid[]): void {
    this.isShown = ({ domain }, aid) => domain === space && !(aid && hidden.includes(aid));
  }

  applyVisibility(): void {
    const lights: Object3D[] = [];
    for (const placed of this.actors.values()) {
      placed.visuals.visible = this.isShown(placed);
      for (const part of placed.visuals.children) {
        const isAid = part.userData.aid || part instanceof Points;
        part.visible =
          this.isShown(placed, part.userData.aid) && (placed.actor.active || Boolean(isAid));
        if (part instanceof Light && part.visible) lights.push(part);
      }
    }
    this.lights[0].visible = !lights.some((light) => light instanceof AmbientLight);
    this.lights[1].visible = lights.length === 0;
  }

  /** The actors that are shown. */
  visible(): Placed[] {
    return [...this.actors.values()].filter((placed) => placed.visuals.visible);
  }
}

function isSolid(part: Object3D): boolean {
  return !part.userData.aid && (part instanceof Mesh || part.children.length > 0);
}

/** The meshes and sprites that an actor draws. */
export function solidsOf({ visuals }: Placed): Object3D[] {
  return visuals.children.filter((part) => part.visible && isSolid(part));
}

/** The box around what an actor draws, or else its position. */
export function boundsOf(placed: Placed): Box3 {
  const box = solidsOf(placed).reduce((all, part) => all.expandByObject(part), new Box3());
  return box.isEmpty() ? box.expandByPoint(placed.node.getWorldPosition(new Vector3())) : box;
}

/** A model's geometry belongs to its asset. */
function clear(visuals: Group): void {
  visuals.traverse((part) => {
    if (!("material" in part) || !(part.material instanceof Material) || part instanceof Points)
      return;
    part.material.dispose();
    if (
      "geometry" in part &&
      part.geometry instanceof BufferGeometry &&
      !part.geometry.hasAttribute("color")
    )
      part.geometry.dispose();
  });
  visuals.clear();
}

/** An object's transform, spelt as its actor's table has it. */
export function transformOf({
  node,
  domain,
}: Placed): Record<"position" | "rotation" | "scale", Json> {
  const round = (value: number) => Number(value.toFixed(3)) + 0;
  const { x, y, z } = node.position;
  const [pitch = 0, yaw = 0, roll = 0] = [node.rotation.x, node.rotation.y, node.rotation.z].map(
    MathUtils.radToDeg,
  );
  const scale = node.scale.toArray().map(round);
  return domain === "World2D"
    ? { position: [x, -y].map(round), rotation: round(-roll), scale: scale.slice(0, 2) }
    : { position: [x, y, z].map(round), rotation: [pitch, yaw, roll].map(round), scale };
}
