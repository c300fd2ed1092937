"""A level under construction: what is drawn, what blocks, its lamps, and where actors start."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from gltf import Mark, write_model
from shapes import GLOW, PLAIN, Material, Mesh, Ring, Triple, rgb

COLUMN = Material("Column", "column")
BANNER = Material("Banner", "banner", has_holes=True)
IRON = rgb(0x484450)


@dataclass
class Level:
    mesh: Mesh = field(default_factory=Mesh)
    solids: list[list[Triple]] = field(default_factory=list)
    lamps: list[tuple[Triple, Triple, float]] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    def mark(self, kind: str, position: Triple, yaw: float = 0) -> None:
        """Numbers marks as Blender does, so that a scene reads the class from the name."""
        earlier = sum(it.name.split(".")[0] == kind for it in self.marks)
        self.marks.append(Mark(f"{kind}.{earlier:03}" if earlier else kind, position, yaw))

    def solid(self, low: Triple, high: Triple, south_top: float | None = None) -> None:
        """A box that blocks. With a lower top at its south end, it is a ramp."""
        (x0, y0, z0), (x1, y1, z1) = low, high
        south = y1 if south_top is None else south_top
        top = [(x0, y1, z0), (x0, south, z1), (x1, south, z1), (x1, y1, z0)]
        self.solids.append(top)
        for a, b in zip(top, [*top[1:], top[0]], strict=True):
            self.solids.append([(a[0], y0, a[2]), (b[0], y0, b[2]), b, a])

    def post(self, x: float, z: float, radius: float, height: float) -> None:
        self.solid((x - radius, 0, z - radius), (x + radius, height, z + radius))

    def block(self, material: Material, low: Triple, high: Triple, sides: str = "NSEWT") -> None:
        self.mesh.block(material, low, high, sides=sides)
        self.solid(low, high)

    def column(self, at: Triple, height: float, is_whole: bool = True) -> None:
        profile = [(0, 0.58), (0.3, 0.42), (height / 2, 0.39)]
        profile += (
            [(height - 0.35, 0.36), (height, 0.58)]
            if is_whole
            else [(height, 0.37), (height - 0.1, 0)]
        )
        part = Mesh()
        part.loft(COLUMN, 6, [Ring(y, width) for y, width in profile], repeats=3)
        self.mesh.add(part, at, yaw=30)
        self.post(at[0], at[2], 0.42, at[1] + height)

    def brazier(self, at: Triple, color: Triple, reach: float) -> None:
        part = Mesh()
        profile = (0, 0.3), (0.2, 0.1), (0.85, 0.1), (1.15, 0.42)
        part.loft(PLAIN, 5, [Ring(y, width, IRON) for y, width in profile])
        part.loft(GLOW, 5, [Ring(1.15, 0.42, rgb(0xC03010)), Ring(1.25, 0, rgb(0xFFD060))])
        self.mesh.add(part, at)
        x, y, z = at
        self.post(x, z, 0.25, y + 1.2)
        self.mark("Fire", (x, y + 1.3, z))
        self.lamps.append(((x, y + 2.1, z), color, reach))

    def hanging(
        self, material: Material, at: Triple, yaw: float, width: float, height: float
    ) -> None:
        """A picture that faces +Z before it is turned. `at` is the middle of its lower edge."""
        part, x = Mesh(), width / 2
        part.face(material, [(-x, 0, 0), (x, 0, 0), (x, height, 0), (-x, height, 0)])
        self.mesh.add(part, at, yaw)

    def write(self, folder: Path, name: str, lighting: str) -> None:
        write_model(folder / f"{name}.glb", self.mesh, self.marks)
        lamps = "".join(
            f"  {{ position = {json.dumps(at)}, color = {json.dumps(color)}, range = {reach} }},\n"
            for at, color, reach in self.lamps
        )
        (folder / f"{name}.glb.toml").write_text(f"[bake]\n{lighting}lamp = [\n{lamps}]\n")
        faces = (
            "".join(f"v {x:g} {y:g} {z:g}\n" for x, y, z in corners) + "f -4 -3 -2 -1\n"
            for corners in self.solids
        )
        (folder / f"{name}-collision.obj").write_text("".join(faces))
