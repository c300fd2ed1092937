// What each kind of component looks like in the scene view.
//
// The view's +Y is up, so a 2D actor at (x, y) is drawn at (x, -y).

import {
  AmbientLight,
  BoxGeometry,
  BufferGeometry,
  Color,
  DirectionalLight,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  PointLight,
  Vector3,
} from "three";
import { ancestry, current } from "../classes";
import type { Json, Thing } from "../protocol";
import { loadAsset } from "./assets";
import { FULL_LIGHT, flatModel, model, quad } from "./models";

/** The aids that can be hidden, each with its colour. */
export const AIDS = {
  Colliders: "#5be38f",
  Lights: "#ffd966",
  Cameras: "#c9a7ff",
  Navigation: "#3fb8f0",
};
export type Aid = keyof typeof AIDS;

export const SCREEN_SIZE = [320, 240] as const;

type Read = <T extends Json>(property: string, otherwise: T) => T;
type Maker = (get: Read) => Object3D[] | Promise<Object3D[]>;

function lines(aid: Aid, geometry: BufferGeometry, offset: number[] = []): LineSegments {
  const made = new LineSegments(
    geometry,
    new LineBasicMaterial({ color: AIDS[aid], transparent: true, opacity: 0.8 }),
  );
  made.position.set(
    offset[0] ?? 0,
    offset.length === 2 ? -(offset[1] ?? 0) : (offset[1] ?? 0),
    offset[2] ?? 0,
  );
  return Object.assign(made, { userData: { aid }, renderOrder: 1e6 });
}

function segments(...points: number[][]): BufferGeometry {
  return new BufferGeometry().setFromPoints(points.map((point) => new Vector3().fromArray(point)));
}

function loop(points: number[][]): number[][] {
  return points.flatMap((point, index) => [point, points[(index + 1) % points.length] ?? point]);
}

/** A circle about each of the first so many of Z, X and Y. */
function circles(radius: number, count: number): BufferGeometry {
  const ring = Array.from({ length: 32 }, (_, step) => [
    Math.cos((step * Math.PI) / 16) * radius,
    Math.sin((step * Math.PI) / 16) * radius,
    0,
  ]);
  const turned = (times: number) =>
    loop(ring.map((point) => [...point.slice(3 - times), ...point.slice(0, 3 - times)]));
  return segments(...[0, 1, 2].slice(0, count).flatMap(turned));
}

function box([x = 0, y = 0, z = 0]: number[]): BufferGeometry {
  return new EdgesGeometry(new BoxGeometry(x, y, z || 0.01));
}

async function surfaceAid(
  aid: Aid,
  kind: string,
  path: string,
  isFilled: boolean,
): Promise<Object3D[]> {
  const { surfaces } = await loadAsset(kind, path);
  const material = new MeshBasicMaterial({
    color: AIDS[aid],
    transparent: true,
    opacity: 0.3,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -2,
  });
  return surfaces.flatMap(({ geometry }) => [
    lines(aid, new EdgesGeometry(geometry, 5)),
    ...(isFilled ? [Object.assign(new Mesh(geometry, material), { userData: { aid } })] : []),
  ]);
}

const MAKERS: Record<string, Maker> = {
  async "epok.MeshComponent"(get) {
    const texture = get("texture", "")
      ? (await loadAsset("Texture", get("texture", ""))).images[0]?.texture
      : undefined;
    const look = {
      texture,
      color: get("color", [1, 1, 1]),
      blend: get("blend", ""),
      isUnlit: get("unlit", false),
      isTwoSided: get("two_sided", false),
    };
    return [model(await loadAsset("Mesh", get("mesh", "cube")), look)];
  },
  async "epok.SpriteComponent"(get) {
    const {
      images: [image],
      frame_size: own,
    } = await loadAsset("Texture", get("texture", ""));
    if (!image) return [];
    const [given, frame, pivot] = [
      get("frame_size", [0, 0]),
      get("frame", 0),
      get("pivot", [0, 0]),
    ];
    const [width, height] = [
      given[0] || own?.[0] || image.width,
      given[1] || own?.[1] || image.height,
    ];
    const columns = Math.max(Math.floor(image.width / width), 1);
    const area = [(frame % columns) * width, Math.floor(frame / columns) * height] as const;
    const sprite = quad(image, [...area, width, height], {
      color: get("color", [1, 1, 1]),
      blend: get("blend", ""),
    });
    sprite.position.set(-(pivot[0] ?? 0), pivot[1] ?? 0, 0);
    sprite.renderOrder = get("layer", 0);
    const flipped = new Group().add(sprite);
    flipped.scale.set(get("flip_x", false) ? -1 : 1, get("flip_y", false) ? -1 : 1, 1);
    return [flipped];
  },
  async "epok.TileMapComponent"(get) {
    return [flatModel(await loadAsset("TileMap", get("map", "")), get("layer", -1))];
  },
  "epok.LightComponent"(get) {
    const [color, strength] = [
      new Color().fromArray(get("color", [1, 1, 1])),
      get("intensity", 1) * FULL_LIGHT,
    ];
    const kind: string = get("kind", "");
    if (kind === "Ambient") return [new AmbientLight(color, strength)];
    if (kind === "Point")
      return [
        new PointLight(color, strength, get("range", 10), 0),
        lines("Lights", circles(0.25, 3)),
      ];
    const sun = new DirectionalLight(color, strength);
    sun.position.set(0, 0, 0);
    sun.target.position.set(0, 0, -1);
    const arrow = segments(
      [0, 0, 0],
      [0, 0, -1.2],
      [0, 0, -1.2],
      [0.12, 0, -1],
      [0, 0, -1.2],
      [-0.12, 0, -1],
    );
    return [sun, sun.target, lines("Lights", circles(0.25, 1)), lines("Lights", arrow)];
  },
  "epok.CameraComponent"(get) {
    const y = 0.8 * Math.tan((get("field_of_view", 60) * Math.PI) / 360);
    const x = (y * SCREEN_SIZE[0]) / SCREEN_SIZE[1];
    const corners = [
      [-x, -y, -0.8],
      [x, -y, -0.8],
      [x, y, -0.8],
      [-x, y, -0.8],
    ];
    const top = loop([
      [-x / 3, 1.1 * y, -0.8],
      [x / 3, 1.1 * y, -0.8],
      [0, 1.5 * y, -0.8],
    ]);
    return [
      lines(
        "Cameras",
        segments(...loop(corners), ...corners.flatMap((corner) => [[0, 0, 0], corner]), ...top),
      ),
    ];
  },
  "epok.Camera2DComponent": (get) => [
    lines("Cameras", box([...SCREEN_SIZE]), get("offset", [0, 0])),
  ],
  "epok.BoxCollider": (get) => [lines("Colliders", box(get("size", [])), get("offset", []))],
  "epok.BoxCollider2D": (get) => [lines("Colliders", box(get("size", [])), get("offset", []))],
  "epok.SphereCollider": (get) => [
    lines("Colliders", circles(get("radius", 0), 3), get("offset", [])),
  ],
  "epok.CircleCollider2D": (get) => [
    lines("Colliders", circles(get("radius", 0), 1), get("offset", [])),
  ],
  "epok.MeshCollider": (get) => surfaceAid("Colliders", "CollisionMesh", get("mesh", ""), false),
  "epok.NavigationSurface": (get) =>
    surfaceAid("Navigation", "NavigationMesh", get("mesh", ""), true),
};

/** A component whose asset is missing or broken shows nothing, and is among the problems. */
export async function visualsOf(component: Thing): Promise<Object3D[]> {
  const make = ancestry(component.class).flatMap((it) => MAKERS[it.name] ?? [])[0];
  const get: Read = (property, otherwise) => current(component, property) ?? otherwise;
  try {
    return make && get("visible", true) ? await make(get) : [];
  } catch {
    return [];
  }
}
