"""Things to open and to pick up. Those that swing have their origin at the hinge."""

from pathlib import Path

from gltf import write_model
from shapes import GLOW, PLAIN, Material, Mesh, Ring, rgb

WOOD = Material("Wood", "door")


def leaf() -> Mesh:
    mesh = Mesh()
    mesh.block(WOOD, (0, 0, -0.05), (1.4, 3.4, 0.05), sides="NSE")
    return mesh


def chest() -> Mesh:
    mesh = Mesh()
    mesh.block(WOOD, (-0.55, 0, -0.35), (0.55, 0.5, 0.35), sides="NSEW")
    mesh.block(PLAIN, (-0.55, 0, -0.35), (0.55, 0.5, 0.35), rgb(0x301C14), "T")
    return mesh


def lid() -> Mesh:
    mesh = Mesh()
    mesh.block(PLAIN, (-0.58, 0, -0.73), (0.58, 0.08, 0), rgb(0xFFD050), "NSEWB")
    mesh.block(WOOD, (-0.58, 0.08, -0.73), (0.58, 0.28, 0))
    return mesh


def potion() -> Mesh:
    mesh, red, glass = Mesh(), rgb(0xFF4878), rgb(0xD0F0FF)
    profile = (
        (0, 0, red),
        (0.08, 0.17, red),
        (0.24, 0.17, red),
        (0.34, 0.05, glass),
        (0.46, 0.07, glass),
    )
    mesh.loft(PLAIN, 6, [*(Ring(*ring) for ring in profile), Ring(0.5, 0, rgb(0xA06838))])
    return mesh


def ember() -> Mesh:
    mesh = Mesh()
    mesh.loft(
        GLOW,
        5,
        [Ring(-0.35, 0, rgb(0xE03010)), Ring(0, 0.25, rgb(0xFF9020)), Ring(0.5, 0, rgb(0xFFFFC0))],
    )
    return mesh


def write_all(folder: Path) -> None:
    for build in leaf, chest, lid, potion, ember:
        write_model(folder / f"{build.__name__}.glb", build())
