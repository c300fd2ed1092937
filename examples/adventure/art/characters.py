"""The characters and what they carry. They face -Z, and their right hand is at +X."""

from pathlib import Path

import clips
from gltf import Skeleton, write_character, write_model
from shapes import GLOW, PLAIN, WHITE, Material, Mesh, Ring, Triple, rgb

CLOTH = Material("Cloth", two_sided=True)
SKIN, LEATHER, GOLD, BONE = rgb(0xFFCCA0), rgb(0x80482C), rgb(0xFFD050), rgb(0xECE4CC)
SIDES = (("L", -1), ("R", 1))

PERSON: dict[str, tuple[str, Triple]] = {
    "hips": ("", (0, 0.66, 0)),
    "chest": ("hips", (0, 0.8, 0)),
    "head": ("chest", (0, 1.14, 0)),
    "cape": ("chest", (0, 1.1, 0.15)),
}
for side, sign in SIDES:
    PERSON |= {
        f"arm.{side}": ("chest", (0.28 * sign, 1.05, 0)),
        f"forearm.{side}": (f"arm.{side}", (0.32 * sign, 0.84, 0)),
        f"hand.{side}": (f"forearm.{side}", (0.33 * sign, 0.61, 0)),
        f"thigh.{side}": ("hips", (0.11 * sign, 0.6, 0)),
        f"shin.{side}": (f"thigh.{side}", (0.11 * sign, 0.33, 0)),
    }

TOADSTOOL: Skeleton = {
    "stem": ("", (0, 0.15, 0)),
    "cap": ("stem", (0, 0.6, 0)),
    "foot.L": ("stem", (-0.17, 0.2, 0)),
    "foot.R": ("stem", (0.17, 0.2, 0)),
}


def head(mesh: Mesh, face: str, size: float) -> None:
    profile = (1.12, 0), (1.2, 0.72), (1.36, 1), (1.54, 0.86), (1.66, 0)
    rings = [Ring(y, width * size, WHITE, "head") for y, width in profile]
    mesh.loft(Material("Face", face), 8, rings)


def arms(mesh: Mesh, sleeve: Triple, cuff: Triple, hand: Triple, girth: float) -> None:
    for side, sign in SIDES:
        upper, lower = f"arm.{side}", f"forearm.{side}"
        rings = [
            Ring(0.53, 0, hand, lower, x=0.33 * sign),
            Ring(0.61, 0.085, hand, lower, x=0.33 * sign),
            Ring(0.82, girth * 0.8, cuff, lower, x=0.32 * sign),
            Ring(1.04, girth * 1.15, sleeve, upper, x=0.3 * sign),
            Ring(1.13, 0, sleeve, upper, x=0.24 * sign),
        ]
        mesh.loft(PLAIN, 4, rings)


def legs(mesh: Mesh, hose: Triple, boot: Triple, girth: float) -> None:
    for side, sign in SIDES:
        upper, lower, x = f"thigh.{side}", f"shin.{side}", 0.11 * sign
        rings = [
            Ring(0, 0, boot, lower, x=x),
            Ring(0.01, 0.1, boot, lower, depth=0.17, x=x, z=-0.06),
            Ring(0.14, girth * 0.9, boot, lower, x=x),
            Ring(0.3, girth * 1.1, boot, lower, x=x),
            Ring(0.35, girth * 0.9, hose, upper, x=x),
            Ring(0.56, girth * 1.1, hose, upper, x=x),
        ]
        mesh.loft(PLAIN, 4, rings)


def cape(mesh: Mesh, color: Triple, hem: Triple) -> None:
    for sign in -1, 1:
        top: list[Triple] = [(0, 1.12, 0.19), (0.17 * sign, 1.12, 0.14)]
        middle: list[Triple] = [(0, 0.62, 0.34), (0.27 * sign, 0.66, 0.25)]
        bottom: list[Triple] = [(0, 0.54, 0.36), (0.29 * sign, 0.59, 0.27)]
        for upper, lower, shade in (top, middle, color), (middle, bottom, hem):
            mesh.face(CLOTH, [*lower, *upper[::-1]][::sign], shade, bone="cape")


def hero() -> Mesh:
    mesh, tunic, scarf, hair = Mesh(), rgb(0x3C78E0), rgb(0xF03838), rgb(0xF0A038)
    body = [
        Ring(0.52, 0.27, rgb(0x2C58B8), "hips", depth=0.21),
        Ring(0.72, 0.19, tunic, "hips", depth=0.15),
        Ring(0.76, 0.195, GOLD, "hips", depth=0.155),
        Ring(0.81, 0.19, tunic, "chest", depth=0.15),
        Ring(1.03, 0.23, tunic, "chest", depth=0.16),
        Ring(1.09, 0.2, scarf, "chest", depth=0.17),
        Ring(1.17, 0.11, scarf, "chest"),
    ]
    mesh.loft(PLAIN, 6, body)
    head(mesh, "hero", 0.27)
    for x, z in (0, -0.1), (-0.11, 0.06), (0.11, 0.06):
        tip = Ring(1.77, 0, rgb(0xFFD060), "head", x=x * 1.7, z=z + 0.12)
        mesh.loft(PLAIN, 3, [Ring(1.59, 0.11, hair, "head", x=x, z=z), tip])
    arms(mesh, rgb(0xF4ECD8), rgb(0xF4ECD8), LEATHER, 0.085)
    legs(mesh, rgb(0xF4ECD8), LEATHER, 0.09)
    cape(mesh, scarf, GOLD)
    return mesh


def keeper() -> Mesh:
    mesh, robe, snow = Mesh(), rgb(0x8050B8), rgb(0xF4F4FC)
    body = [
        Ring(0, 0.36, GOLD, "hips", depth=0.32),
        Ring(0.12, 0.34, robe, "hips", depth=0.3),
        Ring(0.75, 0.22, robe, "hips", depth=0.19),
        Ring(1.04, 0.23, robe, "chest", depth=0.17),
        Ring(1.16, 0.1, robe, "chest"),
    ]
    mesh.loft(PLAIN, 6, body)
    head(mesh, "keeper", 0.25)
    beard = (0.82, 0, -0.26), (1.12, 0.15, -0.23), (1.26, 0.1, -0.22)
    mesh.loft(PLAIN, 4, [Ring(y, it, snow, "head", depth=it / 2, z=z) for y, it, z in beard])
    hat = (
        (1.53, 0.2, robe, 0),
        (1.52, 0.44, robe, 0),
        (1.6, 0.22, GOLD, 0),
        (1.85, 0.12, robe, 0.05),
    )
    rings = [Ring(y, width, color, "head", z=z) for y, width, color, z in hat]
    mesh.loft(PLAIN, 7, [*rings, Ring(2.08, 0, robe, "head", z=0.24)])
    arms(mesh, robe, robe, SKIN, 0.1)
    return mesh


def skeleton() -> Mesh:
    mesh, shade, iron = Mesh(), rgb(0x484050), rgb(0x8890A8)
    body = [
        Ring(0.5, 0.21, rgb(0x286058), "hips", depth=0.15),
        Ring(0.7, 0.16, rgb(0x40907C), "hips", depth=0.11),
        Ring(0.76, 0.05, BONE, "chest"),
        Ring(0.86, 0.17, BONE, "chest", depth=0.12),
        Ring(0.93, 0.17, shade, "chest", depth=0.12),
        Ring(1.03, 0.24, BONE, "chest", depth=0.15),
        Ring(1.15, 0.04, BONE, "chest"),
    ]
    mesh.loft(PLAIN, 5, body)
    head(mesh, "skull", 0.23)
    for sign in -1, 1:
        tip = Ring(1.85, 0, GOLD, "head", x=0.3 * sign)
        mesh.loft(PLAIN, 3, [Ring(1.53, 0.07, iron, "head", x=0.19 * sign), tip])
    arms(mesh, iron, BONE, BONE, 0.06)
    legs(mesh, BONE, BONE, 0.05)
    return mesh


def toadstool() -> Mesh:
    mesh, flesh = Mesh(), rgb(0xF8E4BC)
    stem = (0.1, 0.2, "stem"), (0.28, 0.3, "stem"), (0.64, 0.22, "cap"), (0.62, 0.56, "cap")
    mesh.loft(PLAIN, 8, [Ring(y, width, flesh, bone) for y, width, bone in stem])
    cap = (0.62, 0.56), (0.82, 0.5), (1, 0.3), (1.06, 0)
    mesh.loft(Material("Cap", "cap"), 8, [Ring(y, it, WHITE, "cap") for y, it in cap], repeats=2)
    for side, sign in SIDES:
        foot = [
            Ring(y, width, LEATHER, f"foot.{side}", depth=width * 1.5, x=0.18 * sign, z=-0.08)
            for y, width in ((0, 0.12), (0.15, 0))
        ]
        mesh.loft(PLAIN, 4, foot)
        eye = [(0.04, 0.3, -0.32), (0.16, 0.32, -0.28), (0.17, 0.5, -0.25), (0.04, 0.42, -0.3)]
        corners = [(x * sign, y, z) for x, y, z in eye]
        mesh.face(GLOW, corners[::-sign], rgb(0x301828), bone="stem")
    return mesh


def sword(steel: Triple, hilt: Triple) -> Mesh:
    """It points up from the middle of its grip."""
    mesh = Mesh()
    grip = (-0.13, 0, 0), (-0.09, 0.035, 0.035), (0.09, 0.025, 0.025), (0.12, 0.04, 0.16)
    rings = [Ring(y, width, hilt, depth=depth) for y, width, depth in grip]
    blade = (0.15, 0.02, 0.06), (0.7, 0.02, 0.07), (0.86, 0, 0)
    mesh.loft(PLAIN, 4, rings + [Ring(y, width, steel, depth=depth) for y, width, depth in blade])
    return mesh


def write_all(folder: Path) -> None:
    write_character(folder / "hero.glb", hero(), PERSON, clips.HERO)
    write_character(folder / "keeper.glb", keeper(), PERSON, clips.KEEPER)
    write_character(folder / "skeleton.glb", skeleton(), PERSON, clips.SKELETON)
    write_character(folder / "toadstool.glb", toadstool(), TOADSTOOL, clips.TOADSTOOL)
    write_model(folder / "sword.glb", sword(rgb(0xF0F8FF), GOLD))
    write_model(folder / "rusty-sword.glb", sword(rgb(0xB08868), rgb(0x585060)))
