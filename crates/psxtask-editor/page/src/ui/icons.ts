// Which icon stands for a file, a class or an actor.

import { ancestry, domainOf } from "../classes";
import type { Actor } from "../protocol";
import type { IconName } from "./Icon";

const OF_FILES: Record<string, IconName> = {
  Scene: "scene",
  Prefab: "prefab",
  Blueprint: "nodes",
  Script: "code",
  Cpp: "code",
  Settings: "sliders",
  Mesh: "cube",
  Texture: "image",
  AudioClip: "sound",
  Font: "text",
  TileMap: "grid",
  Timeline: "clock",
  ParticleEffect: "sparks",
};

const OF_CLASSES: Record<string, IconName> = {
  "epok.CameraComponent": "camera",
  "epok.Camera2DComponent": "camera",
  "epok.LightComponent": "light",
  "epok.MeshComponent": "cube",
  "epok.SpriteComponent": "image",
  "epok.ImageComponent": "image",
  "epok.TextComponent": "text",
  "epok.TileMapComponent": "grid",
  "epok.AudioComponent": "sound",
  "epok.MusicComponent": "sound",
  "epok.EffectComponent": "sparks",
  "epok.TimelineComponent": "clock",
  "epok.Collider": "frame",
  "epok.ActorComponent": "part",
};

const OF_DOMAINS = { World3D: "axes", World2D: "square", UI: "rect", None: "code" } as const;

export function fileIcon(kind: string): IconName {
  return OF_FILES[kind] ?? "file";
}

export function classIcon(name: string): IconName {
  return ancestry(name).flatMap((it) => OF_CLASSES[it.name] ?? [])[0] ?? OF_DOMAINS[domainOf(name)];
}

export function actorIcon(actor: Actor): IconName {
  const parts = actor.components.map((component) => classIcon(component.class));
  return parts.find((icon) => icon !== "part" && icon !== "frame") ?? classIcon(actor.class);
}
