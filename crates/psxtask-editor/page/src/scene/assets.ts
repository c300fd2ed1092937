// Cooked assets, as three.js geometry and textures.

import { useEffect, useState } from "react";
import {
  Box3,
  BufferGeometry,
  ColorManagement,
  DataTexture,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  RepeatWrapping,
  Sphere,
} from "three";
import { askForBytes } from "../connection";
import type { Preview, Surface } from "../protocol";
import { state, useEditor } from "../store";

// The console works on colours as they are displayed.
ColorManagement.enabled = false;

export interface Image {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
  texture: DataTexture;
}

export interface Asset extends Omit<Preview, "surfaces" | "images"> {
  surfaces: (Surface & { geometry: BufferGeometry })[];
  images: Image[];
  triangles: number;
  sphere: Sphere;
}

/** The numbers of a vertex. */
const ATTRIBUTES = { position: [3, 0], normal: [3, 3], color: [3, 6], uv: [2, 9] } as const;
const STRIDE = 11;

const cache = new Map<string, Promise<Asset>>();
let cachedRevision = 0;

export function loadAsset(kind: string, path: string): Promise<Asset> {
  if (cachedRevision !== state().assetRevision) {
    for (const old of cache.values()) old.then(dispose, () => {});
    cache.clear();
    cachedRevision = state().assetRevision;
  }
  const key = `${kind}:${path}`;
  const asset =
    cache.get(key) ??
    askForBytes("asset", { key: { kind, path } }).then(([preview, bytes]) =>
      decode(preview, bytes),
    );
  cache.set(key, asset);
  return asset;
}

function decode(preview: Preview, bytes: ArrayBuffer): Asset {
  let end = 0;
  const take = (length: number) => {
    end += length;
    return bytes.slice(end - length, end);
  };
  const box = new Box3();
  const surfaces = preview.surfaces.map((surface) => {
    const vertices = new InterleavedBuffer(
      new Float32Array(take(4 * STRIDE * surface.vertex_count)),
      STRIDE,
    );
    const geometry = new BufferGeometry();
    for (const [name, [size, offset]] of Object.entries(ATTRIBUTES)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(vertices, size, offset));
    }
    geometry.computeBoundingBox();
    box.union(geometry.boundingBox ?? box);
    return { ...surface, geometry };
  });
  const images = preview.images.map((image) => {
    const pixels = new Uint8ClampedArray(take(4 * image.width * image.height));
    const texture = new DataTexture(pixels, image.width, image.height);
    Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true });
    return { ...image, pixels, texture };
  });
  const triangles = surfaces.reduce((sum, surface) => sum + surface.vertex_count / 3, 0);
  return { ...preview, surfaces, images, triangles, sphere: box.getBoundingSphere(new Sphere()) };
}

function dispose({ surfaces, images }: Asset): void {
  for (const { geometry } of surfaces) geometry.dispose();
  for (const { texture } of images) texture.dispose();
}

/** What `load` gives, again after each change to an asset's file. */
export function useLoaded<T>(
  load: (kind: string, path: string) => Promise<T>,
  kind: string,
  path: string,
): T | Error | undefined {
  const revision = useEditor((now) => now.assetRevision);
  const [loaded, setLoaded] = useState<T | Error>();
  useEffect(() => {
    let isWanted = revision > 0;
    const keep = (result: T | Error) => isWanted && setLoaded(result);
    load(kind, path).then(keep, keep);
    return () => {
      isWanted = false;
    };
  }, [load, kind, path, revision]);
  return loaded;
}

export function useAsset(kind: string, path: string): Asset | Error | undefined {
  return useLoaded(loadAsset, kind, path);
}
