"""The first room: a walled garden at sunset, with the keep's gate at its north end."""

from math import cos, sin, tau
from pathlib import Path
from random import Random

from gltf import write_model
from level import BANNER, COLUMN, Level
from shapes import GLOW, PLAIN, Material, Mesh, Ring, Triple, rgb

GRASS, WEST, EAST, PAVING, WALL, MOSSY, ROOF, LEAVES, AUTUMN, BARK = (
    Material(name.title(), name)
    for name in (
        "grass",
        "west",
        "east",
        "paving",
        "wall",
        "mossy",
        "roof",
        "leaves",
        "autumn",
        "bark",
    )
)
FLOWERS = Material("Flowers", "flowers", unlit=True, has_holes=True, two_sided=True)
FIRELIGHT: Triple = (0.9, 0.45, 0.12)
LIGHTING = """ambient = [0.52, 0.52, 0.72]
occlusion = 1.5
sun = [{ direction = [0.62, -0.55, -0.56], color = [1.0, 0.76, 0.46] }]
"""


def ground(level: Level) -> None:
    level.solid((-14, -1, -18), (14, 0, 14))
    for z in range(-12, 12, 2):
        for x in range(-12, 12, 2):
            corners = [(x, 0, z + 2), (x + 2, 0, z + 2), (x + 2, 0, z), (x, 0, z)]
            if z >= -8 or not -6 <= x < 6:
                level.mesh.face({-2: WEST, 0: EAST}.get(x, GRASS), corners)


def walls(level: Level) -> None:
    stretches: list[tuple[Triple, Triple, str]] = [
        ((-13, 0, -12), (-12, 2.2, 12), "E"),
        ((12, 0, -12), (13, 2.2, 12), "W"),
        ((-12, 0, 12), (12, 2.2, 13), "N"),
        ((-12, 0, -13), (-6, 2.2, -12), "S"),
        ((6, 0, -13), (12, 2.2, -12), "S"),
    ]
    for low, high, side in stretches:
        level.mesh.block(MOSSY, low, high, sides=side + "T")
        level.solid(low, (high[0], 6, high[2]))
    for low, high in ((5, 0, -5), (9.6, 1.3, -4)), ((5, 0, -8), (6, 1.3, -5)):
        level.block(LEAVES, low, high)


def keep(level: Level) -> None:
    mesh, floor = level.mesh, 0.6
    level.block(PAVING, (-6, 0, -12), (6, floor, -8), "T")
    mesh.block(WALL, (-6, 0, -12), (6, floor, -8), sides="SEW")
    for step in 1, 2:
        mesh.block(
            WALL, (-2, 0, -8.5 + step / 2), (2, floor - step / 5, -8 + step / 2), sides="SEWT"
        )
    level.solid((-2, 0, -8), (2, floor, -6.7), south_top=0)

    # The front, and the dark passage behind its gate.
    level.block(WALL, (-6, floor, -16), (-1.4, 5, -12), "S")
    level.block(WALL, (1.4, floor, -16), (6, 5, -12), "S")
    mesh.block(WALL, (-1.4, 4, -13), (1.4, 5, -12), sides="S")
    level.solid((-1.4, 0, -16), (1.4, floor, -12))
    level.solid((-1.4, 0, -17), (1.4, 5, -16))
    dark = rgb(0x181420)
    mesh.panel(GLOW, (-1.4, floor, -12), (2.8, 0, 0), (0, 0, -2.2), rgb(0x302830))
    mesh.panel(GLOW, (-1.4, floor, -12), (0, 0, -2.2), (0, 3.4, 0), dark)
    mesh.panel(GLOW, (1.4, floor, -14.2), (0, 0, 2.2), (0, 3.4, 0), dark)
    mesh.panel(GLOW, (-1.4, 4, -14.2), (2.8, 0, 0), (0, 0, 2.2), dark)
    mesh.panel(GLOW, (-1.4, floor, -14.2), (2.8, 0, 0), (0, 3.4, 0), rgb(0x080810))

    # The porch.
    mesh.block(COLUMN, (-3.2, 4.4, -12), (3.2, 4.9, -9.6), sides="SEWB")
    for sign in -1, 1:
        level.column((2.5 * sign, floor, -10.2), 3.8)
        gable: list[Triple] = [(0, 4.9, -9.7), (3.1 * sign, 4.9, -9.7), (0, 6.4, -9.7)]
        mesh.face(WALL, gable[::sign], uvs=[(0, 0.8), (1, 0.8), (0, 0)][::sign])
        eaves: list[Triple] = [(3.6, 4.8, -9.3), (3.6, 4.8, -12), (0, 6.6, -12), (0, 6.6, -9.3)]
        slope = [(x * sign, y, z) for x, y, z in eaves][::sign]
        mesh.face(ROOF, slope)
        mesh.face(PLAIN, slope[::-1], rgb(0x584030))
        level.hanging(BANNER, (4.1 * sign, 1.7, -11.9), 0, 1.2, 2.9)
        level.brazier((3 * sign, 0, -7), FIRELIGHT, 5)
        tower(level, 6.3 * sign, -12.6)
    level.mark("Gate", (0, floor, -12.1))


def tower(level: Level, x: float, z: float) -> None:
    part = Mesh()
    for y in 0, 2, 4:
        part.loft(WALL if y else MOSSY, 8, [Ring(y, 1.5), Ring(y + 2, 1.5)], repeats=4)
    part.loft(PLAIN, 8, [Ring(6, 1.5, rgb(0x584030)), Ring(6.1, 2, rgb(0x584030))])
    part.loft(ROOF, 8, [Ring(6.1, 2), Ring(7.2, 0.95), Ring(9.2, 0)], repeats=4)
    level.mesh.add(part, (x, 0, z))
    level.post(x, z, 1.35, 6)


def fountain(level: Level, x: float, z: float) -> None:
    part = Mesh()
    part.loft(WALL, 8, [Ring(0, 1.9), Ring(0.55, 1.8), Ring(0.55, 1.5), Ring(0.35, 1.5)], repeats=4)
    rim = [(sin(tau * n / 8), cos(tau * n / 8)) for n in range(8)]
    uvs = [(0.5 + u / 2, 0.5 + v / 2) for u, v in rim]
    part.face(
        Material("Water", "water", unlit=True), [(1.5 * u, 0.35, 1.5 * v) for u, v in rim], uvs=uvs
    )
    spout = (0.35, 0.3), (1.1, 0.16), (1.4, 0.65), (1.35, 0)
    part.loft(COLUMN, 6, [Ring(y, width) for y, width in spout], repeats=3)
    level.mesh.add(part, (x, 0, z))
    level.post(x, z, 1.6, 1.2)
    level.mark("Spray", (x, 1.4, z))


def tree(level: Level, x: float, z: float, foliage: Material, size: float) -> None:
    part = Mesh()
    part.loft(BARK, 5, [Ring(0, 0.45), Ring(0.4, 0.25), Ring(2.3, 0.2)])
    for base, width in (2.1, 1.75), (3.2, 1.2):
        profile = (0.1, 0.1), (0, 0.95), (0.65, 1), (1.2, 0.55 * (base < 3))
        rings = [Ring(base + y * width * 0.75, it * width) for y, it in profile]
        part.loft(foliage, 6, rings, repeats=3)
    level.mesh.add(part, (x, 0, z), yaw=17 * x, scale=size)
    level.post(x, z, 0.3, 3)


def plants(level: Level) -> None:
    for x, z, foliage, size in (
        (-9.3, -8.5, AUTUMN, 1.25),
        (-9.8, 2.5, LEAVES, 1.1),
        (9.5, -1.5, AUTUMN, 1.1),
        (8.5, 8.5, LEAVES, 1.2),
        (11, -14.5, LEAVES, 1.4),
    ):
        tree(level, x, z, foliage, size)
    random = Random(3)
    for n in range(20):
        x = random.uniform(2, 4.5 if n < 14 else 11.5) * (-1) ** n
        level.hanging(
            FLOWERS,
            (x, 0, random.uniform(-3 if n < 14 else 1, 11)),
            random.uniform(-40, 40),
            0.8,
            0.6,
        )


def sky() -> Mesh:
    mesh, material = Mesh(), Material("Sky", "sky", unlit=True)
    for n in range(16):
        (x0, z0), (x1, z1) = ((36 * sin(tau * k / 16), -36 * cos(tau * k / 16)) for k in (n, n + 1))
        left, right = n % 4 / 4, n % 4 / 4 + 0.25
        corners = [(x0, -1, z0), (x1, -1, z1), (x1, 25, z1), (x0, 25, z0)]
        mesh.face(material, corners, uvs=[(left, 1), (right, 1), (right, 0), (left, 0)])
    return mesh


def write_all(folder: Path) -> None:
    level = Level()
    for build in ground, walls, keep, plants:
        build(level)
    fountain(level, -5.5, -2.5)
    level.column((4, 0, 1), 1.9, is_whole=False)
    level.column((6.5, 0, 3.5), 1.1, is_whole=False)
    level.write(folder, "garden", LIGHTING)
    write_model(folder / "sky.glb", sky())
