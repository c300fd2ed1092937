"""The second room: a pillared hall, with the altar at its north end."""

from pathlib import Path

from level import BANNER, COLUMN, Level
from shapes import GLOW, Material, Triple, rgb

VAULT, SLABS = (Material(it.title(), it, tile=3) for it in ("vault", "slabs"))
CARPET, DOOR = Material("Carpet", "carpet", tile=3), Material("Door", "door")
WINDOW = Material("Window", "window", unlit=True, has_holes=True)
FIRELIGHT: Triple = (1.5, 0.8, 0.25)
MOONLIGHT: Triple = (0.25, 0.5, 1.0)
LIGHTING = "ambient = [0.4, 0.42, 0.62]\nocclusion = 1.5\n"


def hall(level: Level) -> None:
    level.solid((-8, -1, -13), (8, 0, 13))
    level.mesh.block(SLABS, (-7, -1, -12), (-1, 0, 12), sides="T")
    level.mesh.block(SLABS, (1, -1, -12), (7, 0, 12), sides="T")
    level.mesh.block(CARPET, (-1, -1, -8), (1, 0, 12), sides="T")
    level.block(VAULT, (-8, 0, -12), (-7, 6, 12), "E")
    level.block(VAULT, (7, 0, -12), (8, 6, 12), "W")
    level.block(VAULT, (-7, 0, -13), (7, 6, -12), "S")
    level.block(VAULT, (-7, 0, 12), (7, 6, 13), "N")
    level.hanging(DOOR, (0, 0, 11.95), 180, 2.8, 3.4)
    level.mesh.face(GLOW, [(-7, 6, -12), (7, 6, -12), (7, 6, 12), (-7, 6, 12)], rgb(0x14142C))
    for z in 6, 0, -6:
        level.mesh.block(VAULT, (-7, 5.3, z - 0.5), (7, 6, z + 0.5), sides="NSB")
    for sign in -1, 1:
        for z in 6, 0, -6:
            level.column((3.6 * sign, 0, z), 5.3)
        for z in 3, -3, -9:
            level.hanging(WINDOW, (6.94 * sign, 1.8, z), -90 * sign, 1.5, 3)
            level.lamps.append(((5.6 * sign, 2.4, z), MOONLIGHT, 5))
        tomb = 5.5 * sign
        level.block(VAULT, (tomb - 0.6, 0, -1.1), (tomb + 0.6, 0.9, 1.1), "NSEW")
        level.mesh.block(SLABS, (tomb - 0.6, 0, -1.1), (tomb + 0.6, 0.9, 1.1), sides="T")
        level.hanging(BANNER, (3.2 * sign, 1.9, -11.92), 0, 1.4, 3.4)
        level.brazier((2.2 * sign, 0, 3), FIRELIGHT, 7)


def altar(level: Level) -> None:
    level.block(SLABS, (-3, 0, -12), (3, 0.25, -8), "SEWT")
    level.block(COLUMN, (-0.6, 0.25, -10.9), (0.6, 1.15, -9.9))
    level.hanging(WINDOW, (0, 1.9, -11.92), 0, 2.4, 4)
    level.lamps.append(((0, 3, -10), MOONLIGHT, 6))
    for sign in -1, 1:
        level.brazier((2.3 * sign, 0.25, -9), FIRELIGHT, 7)


def write_all(folder: Path) -> None:
    level = Level()
    hall(level)
    altar(level)
    level.write(folder, "crypt", LIGHTING)
