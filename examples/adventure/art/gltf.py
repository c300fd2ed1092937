"""Writes GLB files. They name their textures, which several of them share."""

import json
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import cos, radians, sin
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from shapes import Array, Material, Mesh, Triple, Vertex

Json = dict[str, Any]
# Each bone's pitch, yaw and roll in degrees. "move" is how far the first bone has moved.
Pose = dict[str, Triple]
# Each bone's parent and its place at rest. Parents come first.
Skeleton = Mapping[str, tuple[str, Triple]]

KEYS_A_SECOND = 20


@dataclass
class Clip:
    seconds: float
    # The pose at a time from 0 to 1.
    pose: Callable[[float], Pose]


@dataclass
class Mark:
    """An empty, at which a scene places an actor."""

    name: str
    position: Triple
    yaw: float = 0


def quaternion(angles: Triple) -> list[float]:
    sx, sy, sz = (sin(radians(angle) / 2) for angle in angles)
    cx, cy, cz = (cos(radians(angle) / 2) for angle in angles)
    return [
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    ]


def linear(colors: Array) -> Array:
    return np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)


class Document:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.buffer = b""

    def push(self, key: str, item: Json) -> int:
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def root(self, node: Json) -> None:
        self.json["scenes"][0]["nodes"].append(self.push("nodes", node))

    def accessor(self, values: ArrayLike, dtype: str = "<f4") -> int:
        rows = np.asarray(values).round(5).astype(dtype)
        rows = rows.reshape(len(rows), -1)
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": rows.nbytes}
        self.buffer += rows.tobytes() + bytes(-rows.nbytes % 4)
        accessor = {
            "bufferView": self.push("bufferViews", view),
            "componentType": {"<f4": 5126, "<u2": 5123, "u1": 5121}[dtype],
            "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}"),
            "min": rows.min(axis=0).tolist(),
            "max": rows.max(axis=0).tolist(),
        }
        return self.push("accessors", accessor)

    def material(self, material: Material) -> int:
        color: Json = {"metallicFactor": 0}
        item: Json = {"name": material.name, "pbrMetallicRoughness": color}
        if material.texture:
            image = self.push("images", {"uri": f"../textures/{material.texture}.png"})
            color["baseColorTexture"] = {"index": self.push("textures", {"source": image})}
        if material.unlit:
            self.json["extensionsUsed"] = ["KHR_materials_unlit"]
            item["extensions"] = {"KHR_materials_unlit": {}}
        if material.has_holes:
            item["alphaMode"] = "MASK"
        return self.push("materials", item | {"doubleSided": material.two_sided})

    def primitive(self, material: Material, corners: list[Vertex], bones: list[str]) -> Json:
        def row(it: Vertex) -> list[float]:
            uv = it.uv if material.texture else (0, 0)
            return [*it.position, *it.normal, *uv, *it.color, bones.index(it.bone) if bones else 0]

        table = np.array([row(corner) for corner in corners]).round(4) + 0.0
        rows, indices = np.unique(table, axis=0, return_inverse=True)
        attributes = {
            "POSITION": self.accessor(rows[:, :3]),
            "NORMAL": self.accessor(rows[:, 3:6]),
            "COLOR_0": self.accessor(linear(rows[:, 8:11])),
        }
        if material.texture:
            attributes["TEXCOORD_0"] = self.accessor(rows[:, 6:8])
        if bones:
            attributes["JOINTS_0"] = self.accessor(rows[:, 11:] * [1, 0, 0, 0], "u1")
            attributes["WEIGHTS_0"] = self.accessor([[1, 0, 0, 0]] * len(rows))
        return {
            "attributes": attributes,
            "indices": self.accessor(indices, "<u2"),
            "material": self.material(material),
        }

    def mesh(self, mesh: Mesh, bones: list[str]) -> int:
        parts = [self.primitive(material, it, bones) for material, it in mesh.corners.items()]
        return self.push("meshes", {"primitives": parts})

    def clip(self, name: str, clip: Clip, skeleton: Skeleton) -> None:
        """The bones must be the first nodes."""
        times = np.linspace(0, 1, round(clip.seconds * KEYS_A_SECOND) + 1)
        poses, still = [clip.pose(time) for time in times], (0, 0, 0)
        _, origin = next(iter(skeleton.values()))
        tracks: list[tuple[int, str, ArrayLike]] = [
            (node, "rotation", [quaternion(pose.get(bone, still)) for pose in poses])
            for node, bone in enumerate(skeleton)
        ]
        tracks.append((0, "translation", np.add([it.get("move", still) for it in poses], origin)))
        keys = self.accessor(times * clip.seconds)
        samplers = [{"input": keys, "output": self.accessor(values)} for _, _, values in tracks]
        channels = [
            {"sampler": index, "target": {"node": node, "path": path}}
            for index, (node, path, _) in enumerate(tracks)
        ]
        self.push("animations", {"name": name, "samplers": samplers, "channels": channels})

    def write(self, path: Path) -> None:
        self.push("buffers", {"byteLength": len(self.buffer)})
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = [(b"JSON", text), (b"BIN\0", self.buffer)]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
        path.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body)


def write_model(path: Path, mesh: Mesh, marks: Sequence[Mark] = ()) -> None:
    document = Document()
    document.root({"name": path.stem, "mesh": document.mesh(mesh, [])})
    for mark in marks:
        rotation = quaternion((0, mark.yaw, 0))
        document.root({"name": mark.name, "translation": mark.position, "rotation": rotation})
    document.write(path)


def write_character(path: Path, mesh: Mesh, skeleton: Skeleton, clips: Mapping[str, Clip]) -> None:
    document, bones = Document(), list(skeleton)
    for name, (parent, place) in skeleton.items():
        base = skeleton[parent][1] if parent else (0, 0, 0)
        node = {"name": name, "translation": np.subtract(place, base).round(5).tolist()}
        if parent:
            index = document.push("nodes", node)
            document.json["nodes"][bones.index(parent)].setdefault("children", []).append(index)
        else:
            document.root(node)
    unbind = [[*np.eye(4)[:3].flat, -x, -y, -z, 1] for _, (x, y, z) in skeleton.values()]
    joints = {"joints": list(range(len(bones))), "inverseBindMatrices": document.accessor(unbind)}
    skin = document.push("skins", joints)
    document.root({"name": path.stem, "mesh": document.mesh(mesh, bones), "skin": skin})
    for name, clip in clips.items():
        document.clip(name, clip, skeleton)
    document.write(path)
