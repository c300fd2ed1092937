// Small pictures of meshes, images and maps.

import { LinearSRGBColorSpace, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { type Asset, loadAsset, useLoaded } from "./assets";
import { defaultLights, flatModel, model } from "./models";

const SIZE = 192;
const KINDS = ["Mesh", "Texture", "TileMap"];
const FIELD_OF_VIEW = 30;

const made = new WeakMap<Asset, string>();
let renderer: WebGLRenderer | undefined;

/** A data URL, once there is one. */
export function useThumbnail(kind: string, path: string): string | undefined {
  const picture = useLoaded(load, kind, path);
  return typeof picture === "string" ? picture : undefined;
}

async function load(kind: string, path: string): Promise<string | undefined> {
  if (!KINDS.includes(kind)) return undefined;
  const asset = await loadAsset(kind, path);
  if (!made.has(asset))
    made.set(asset, kind === "Texture" ? ofImage(asset) : ofModel(asset, kind === "TileMap"));
  return made.get(asset);
}

function ofImage({ images: [image] }: Asset): string {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image?.width,
    height: image?.height,
  });
  if (image) canvas.getContext("2d")?.putImageData(new ImageData(image.pixels, image.width), 0, 0);
  return canvas.toDataURL();
}

function ofModel(asset: Asset, isMap: boolean): string {
  renderer ??= Object.assign(new WebGLRenderer({ alpha: true, antialias: true }), {
    outputColorSpace: LinearSRGBColorSpace,
  });
  renderer.setSize(SIZE, SIZE);
  const { center, radius } = asset.sphere;
  const distance = radius / Math.sin((FIELD_OF_VIEW * Math.PI) / 360);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, distance / 10, 2 * distance);
  camera.position
    .copy(center)
    .add((isMap ? new Vector3(0, 0, 1) : new Vector3(0.55, 0.55, 1)).setLength(distance));
  camera.lookAt(center);
  renderer.render(
    new Scene().add(isMap ? flatModel(asset) : model(asset), ...defaultLights()),
    camera,
  );
  return renderer.domElement.toDataURL();
}
