// Draws cooked meshes and images as the console does.

import {
  AdditiveBlending,
  AmbientLight,
  type Blending,
  Color,
  DirectionalLight,
  DoubleSide,
  FrontSide,
  Group,
  type Light,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NormalBlending,
  PlaneGeometry,
  SubtractiveBlending,
  type Texture,
} from "three";
import type { Asset, Image } from "./assets";

/** three.js divides a light by this. */
export const FULL_LIGHT = Math.PI;

const BLENDS: Record<
  string,
  { blending: Blending; opacity: number; premultipliedAlpha?: boolean }
> = {
  Average: { blending: NormalBlending, opacity: 0.5 },
  Add: { blending: AdditiveBlending, opacity: 1 },
  AddQuarter: { blending: AdditiveBlending, opacity: 0.25 },
  Subtract: { blending: SubtractiveBlending, opacity: 1, premultipliedAlpha: true },
};

/** What a component changes of its mesh or its image. */
export interface Look {
  color?: number[];
  blend?: string;
  texture?: Texture;
  isUnlit?: boolean;
  isTwoSided?: boolean;
}

function common({ color = [1, 1, 1], blend = "" }: Look) {
  const blended = BLENDS[blend] && { ...BLENDS[blend], transparent: true, depthWrite: false };
  return { color: new Color().fromArray(color), alphaTest: 0.01, ...blended };
}

export function model(asset: Asset, look: Look = {}): Group {
  const meshes = asset.surfaces.map(({ geometry, image, blend, two_sided, unlit }) => {
    const options = {
      ...common({ ...look, blend: BLENDS[look.blend ?? ""] ? look.blend : blend }),
      map: look.texture ?? asset.images[image ?? -1]?.texture ?? null,
      vertexColors: true,
      side: two_sided || look.isTwoSided ? DoubleSide : FrontSide,
    };
    return new Mesh(
      geometry,
      unlit || look.isUnlit ? new MeshBasicMaterial(options) : new MeshLambertMaterial(options),
    );
  });
  return meshes.length ? new Group().add(...meshes) : new Group();
}

/** A tile map, whose surfaces are painted one over another. */
export function flatModel(asset: Asset, layer = 0): Group {
  const map = model(asset, { isTwoSided: true });
  for (const [index, surface] of (map.children as Mesh[]).entries()) {
    Object.assign(surface.material, { transparent: true, depthTest: false });
    surface.renderOrder = layer + index / map.children.length;
  }
  return map;
}

/** A part of an image, in pixels, centred on the origin. */
export function quad(
  image: Image,
  [left, top, width, height]: [number, number, number, number],
  look: Look = {},
): Mesh {
  const geometry = new PlaneGeometry(width, height);
  const [u0, u1, v0, v1] = [
    left / image.width,
    (left + width) / image.width,
    top / image.height,
    (top + height) / image.height,
  ];
  geometry.getAttribute("uv").array.set([u0, v0, u1, v0, u0, v1, u1, v1]);
  const material = new MeshBasicMaterial({
    ...common(look),
    map: image.texture,
    side: DoubleSide,
    transparent: true,
    depthTest: false,
  });
  return new Mesh(geometry, material);
}

/** The ambient light of a scene that has none, and the sun of one that has no light at all. */
export function defaultLights(): [ambient: Light, sun: Light] {
  const sun = new DirectionalLight("white", 0.75 * FULL_LIGHT);
  sun.position.set(0.36, 0.48, 0.8);
  return [new AmbientLight("white", 0.25 * FULL_LIGHT), sun];
}
