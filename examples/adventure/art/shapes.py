"""Triangles, and the few shapes that every model is built from. Units are metres, with +Y up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import ceil, cos, radians, sin, tau

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Triple = tuple[float, float, float]
Point = Triple | Array

WHITE: Triple = (1, 1, 1)


def rgb(code: int) -> Triple:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255


def unit(vector: Array) -> Array:
    return vector / (float(np.linalg.norm(vector)) or 1.0)


@dataclass(frozen=True)
class Material:
    """With no texture, it shows its vertices' colours."""

    name: str
    texture: str | None = None
    unlit: bool = False
    has_holes: bool = False
    two_sided: bool = False
    # The most metres over which a panel stretches the texture.
    tile: float = 2.3


PLAIN = Material("Plain")
GLOW = Material("Glow", unlit=True)


@dataclass
class Vertex:
    position: Array
    normal: Array
    uv: tuple[float, float]
    color: Triple = WHITE
    bone: str = ""


@dataclass
class Ring:
    """A level cross-section of a loft: its height, and its half width and half depth."""

    y: float
    width: float
    color: Triple = WHITE
    bone: str = ""
    depth: float | None = None
    x: float = 0
    z: float = 0


@dataclass
class Mesh:
    corners: defaultdict[Material, list[Vertex]] = field(default_factory=lambda: defaultdict(list))

    def add(self, other: "Mesh", at: Point = (0, 0, 0), yaw: float = 0, scale: float = 1) -> None:
        c, s = cos(radians(yaw)), sin(radians(yaw))
        turn = np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]])
        for material, corners in other.corners.items():
            self.corners[material] += [
                replace(it, position=turn @ it.position * scale + at, normal=turn @ it.normal)
                for it in corners
            ]

    def fan(self, material: Material, corners: Sequence[Vertex]) -> None:
        for a, b in pairwise(corners[1:]):
            spanned = np.cross(a.position - corners[0].position, b.position - corners[0].position)
            if np.linalg.norm(spanned) > 1e-7:
                self.corners[material] += [corners[0], a, b]

    def face(
        self,
        material: Material,
        points: Sequence[Point],
        color: Triple = WHITE,
        uvs: Sequence[tuple[float, float]] = ((0, 1), (1, 1), (1, 0), (0, 0)),
        bone: str = "",
    ) -> None:
        """A flat, convex polygon, counter-clockwise from its bottom left."""
        at = [np.array(point, dtype=float) for point in points]
        normal = unit(np.cross(at[1] - at[0], at[2] - at[0]))
        corners = [Vertex(it, normal, uvs[n % len(uvs)], color, bone) for n, it in enumerate(at)]
        self.fan(material, corners)

    def panel(
        self, material: Material, corner: Point, right: Point, up: Point, color: Triple = WHITE
    ) -> None:
        """A rectangle in tiles, each of which shows the texture once."""
        sides = [np.array(side, dtype=float) for side in (right, up)]
        lengths = [float(np.linalg.norm(side)) for side in sides]
        columns, rows = (ceil(length / material.tile) for length in lengths)
        across, upward = sides[0] / columns, sides[1] / rows
        u, v = (1 if length > 1.5 else length / 2 for length in lengths)
        for row in range(rows):
            for column in range(columns):
                start = corner + across * column + upward * row
                points = [start, start + across, start + across + upward, start + upward]
                self.face(material, points, color, [(0, v), (u, v), (u, 0), (0, 0)])

    def block(
        self,
        material: Material,
        low: Triple,
        high: Triple,
        color: Triple = WHITE,
        sides: str = "NSEWT",
    ) -> None:
        """Those of a box's faces that can be seen. North is -Z, and T is the top."""
        (x0, y0, z0), (x1, y1, z1) = low, high
        x, y, z = x1 - x0, y1 - y0, z1 - z0
        panels: dict[str, tuple[Triple, Triple, Triple]] = {
            "S": ((x0, y0, z1), (x, 0, 0), (0, y, 0)),
            "N": ((x1, y0, z0), (-x, 0, 0), (0, y, 0)),
            "E": ((x1, y0, z1), (0, 0, -z), (0, y, 0)),
            "W": ((x0, y0, z0), (0, 0, z), (0, y, 0)),
            "T": ((x0, y1, z1), (x, 0, 0), (0, 0, -z)),
            "B": ((x0, y0, z0), (x, 0, 0), (0, 0, z)),
        }
        for side in sides:
            self.panel(material, *panels[side], color)

    def loft(self, material: Material, sides: int, rings: Sequence[Ring], repeats: int = 1) -> None:
        """A smooth skin over rings, from the bottom up. The texture's middle faces forward, -Z."""

        def point(ring: Ring, side: int) -> Array:
            angle = tau * side / sides
            depth = ring.width if ring.depth is None else ring.depth
            return np.array([ring.x + ring.width * sin(angle), ring.y, ring.z + depth * cos(angle)])

        def vertex(level: int, side: int, u: float) -> Vertex:
            ring, last = rings[level], len(rings) - 1
            below, above = rings[max(level - 1, 0)], rings[min(level + 1, last)]
            around = point(ring, side + 1) - point(ring, side - 1)
            normal = unit(np.cross(around, point(above, side) - point(below, side)))
            if ring.width == 0:
                normal = np.array([0.0, 1 if level else -1, 0])
            return Vertex(point(ring, side), normal, (u, 1 - level / last), ring.color, ring.bone)

        per_repeat = sides // repeats
        for level in range(len(rings) - 1):
            for side in range(sides):
                left = side % per_repeat / per_repeat
                right = left + 1 / per_repeat
                corners = [
                    vertex(level, side, left),
                    vertex(level, side + 1, right),
                    vertex(level + 1, side + 1, right),
                    vertex(level + 1, side, left),
                ]
                self.fan(material, corners)
