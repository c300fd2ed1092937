"""The textures. Most are a field of shades from 0 to 1, coloured by a ramp of 16 colours."""

import struct
import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from shapes import Array, rgb

SIDE = 64
Y, X = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE


def noise(seed: int, across: int, down: int = 0, size: tuple[int, int] = (SIDE, SIDE)) -> Array:
    """Smooth noise from -0.5 to 0.5, which tiles."""
    field = np.random.RandomState(seed).rand(down or across, across) - 0.5
    for axis, length in enumerate(size):
        count = field.shape[axis]
        at = np.arange(length) * count / length
        share = np.expand_dims(at % 1, 1 - axis)
        share = share * share * (3 - 2 * share)
        before, after = (field.take((at.astype(int) + n) % count, axis) for n in (0, 1))
        field = before + (after - before) * share
    return field


def grain(seed: int) -> Array:
    return noise(seed, 4) * 0.5 + noise(seed + 1, 16) * 0.3 + noise(seed + 2, 64) * 0.25


def ramp(shades: Array, *codes: int, steps: int = 15) -> Array:
    level = np.round(shades.clip(0, 1) * steps) / steps
    stops, colors = np.linspace(0, 1, len(codes)), np.array([(*rgb(it), 1) for it in codes])
    return np.stack([np.interp(level, stops, channel) for channel in colors.T], axis=-1)


def over(below: Array, above: Array, where: Array) -> Array:
    """`above` wherever `where` is positive."""
    return np.where(where[..., None] > 0, above, below)


def cells(seed: int, count: int) -> tuple[Array, Array, Array]:
    """Irregular stones: the distance to a joint, a shade for each, and how far up in it."""
    random = np.random.RandomState(seed)
    middles = (np.mgrid[:count, :count].reshape(2, -1) + random.rand(2, count**2) * 0.75) / count
    dx, dy = (
        (at[..., None] - middle + 0.5) % 1 - 0.5 for at, middle in zip((X, Y), middles, strict=True)
    )
    distances = np.hypot(dx, dy)
    nearest, ordered = distances.argmin(-1), np.sort(distances)
    rise = -np.take_along_axis(dy, nearest[..., None], -1)[..., 0] * count
    return (ordered[..., 1] - ordered[..., 0]) * count, random.rand(count**2)[nearest] - 0.5, rise


def bricks(seed: int, columns: int, rows: int, stagger: float = 0.5) -> Array:
    across, down = X * columns + (Y * rows).astype(int) * stagger, Y * rows
    shade = np.random.RandomState(seed).rand(rows, columns)
    left, top = across % 1 * SIDE / columns, down % 1 * SIDE / rows
    face = 0.42 + 0.24 * shade[down.astype(int), across.astype(int) % columns] + 0.3 * grain(seed)
    face += 0.2 * ((top < 2.6) | (left < 2.2)) - 0.16 * (top > SIDE / rows - 1.6)
    return np.where((top < 1.2) | (left < 1.2), 0.12 + 0.2 * grain(seed + 5), face)


def grass() -> Array:
    blades = 0.5 + 0.35 * noise(1, 4) + 0.4 * noise(2, 32, 16) + 0.25 * noise(3, 64, 32)
    lawn = ramp(blades, 0x2C5C30, 0x588C38, 0xA4C054, steps=12)
    return over(lawn, np.array([*rgb(0xF4E6A0), 1]), noise(4, 64) - 0.493)


def paving() -> Array:
    joint, shade, rise = cells(5, 4)
    stones = 0.58 + 0.22 * shade + 0.16 * rise + 0.25 * grain(6)
    return ramp(stones * (0.25 + 6 * joint).clip(0, 1), 0x3C3830, 0x8E8474, 0xDCD0B4)


def leaves(*codes: int) -> Array:
    joint, shade, rise = cells(9, 8)
    return ramp(0.42 + 0.4 * shade + 0.45 * rise + 0.25 * joint + 0.3 * noise(8, 4), *codes)


def door() -> Array:
    planks = 0.55 + 0.5 * noise(11, 32, 3) + 0.15 * noise(12, 64) - 0.45 * (X * 4 % 1 < 0.08)
    rivets = np.hypot((X * 4 % 1 - 0.5) * 16, (Y * 2 % 1 - 0.5) * 32) < 1.6
    iron = ramp(0.3 + 0.6 * rivets + 0.3 * grain(13), 0x20222C, 0xB8B4A8, steps=4)
    return over(ramp(planks, 0x2E1A12, 0xA86C38, steps=10), iron, 0.09 - abs(Y * 2 % 1 - 0.5))


def flame(x: Array, y: Array) -> Array:
    """Positive inside the keep's emblem, which reaches 1 from its middle."""
    drop = np.where(
        y > 0.35, 0.62 - np.hypot(x, y - 0.35), 0.46 * (y + 1) - abs(x - 0.2 * y + 0.07)
    )
    return np.minimum(drop, np.hypot(x, (y - 0.6) * 0.7) - 0.24)


def cloth(is_banner: bool) -> Array:
    folds = 0.55 + 0.14 * np.sin(X * 19) * is_banner + 0.2 * grain(15)
    image, gold = ramp(folds, 0x48101C, 0xC8343C, steps=8), ramp(folds, 0xA06C20, 0xFFE088, steps=5)
    image = over(image, gold, 0.03 - abs(abs(X - 0.5) - 0.42))
    if not is_banner:
        return over(image, gold, 0.025 - abs(abs(X - 0.5) + abs(Y - 0.5) * 0.7 - 0.24))
    image = over(image, gold, flame((X - 0.5) * 2.4, (Y - 0.4) * 5))
    return over(image, np.zeros(4), Y - 0.84 - abs(X - 0.5) * 0.32)


def window() -> Array:
    joint, shade, _ = cells(17, 5)
    glass = ramp((0.75 + 0.6 * shade - 0.3 * Y) * (joint > 0.14), 0x101428, 0x3060D0, 0xA8F0FF)
    inside = 0.5 - abs(X - 0.5) - (0.36 - Y).clip(0) ** 2 * 3.8
    frame = over(
        glass, np.array([*rgb(0x101428), 1]), np.maximum(0.07 - inside, 0.025 - abs(X - 0.5))
    )
    return over(frame, np.zeros(4), -inside)


def flowers() -> Array:
    image, random = np.zeros((SIDE, SIDE, 4)), np.random.RandomState(19)
    for n in range(22):
        root, lean, top = (
            random.uniform(0.2, 0.8),
            random.uniform(-0.2, 0.2),
            random.uniform(0.1, 0.6),
        )
        blade = 0.05 * (Y - top + 0.15) * (Y > top) - abs(X - root - lean * (1 - Y))
        image = over(image, ramp(1 - Y + n % 3 * 0.15, 0x2C5C28, 0x9CC850, steps=5), blade)
        if n % 3 == 0:
            petals = np.array([*rgb((0xFFFFFF, 0xFF88B0, 0xFFD840, 0xA898FF)[n % 4]), 1])
            image = over(image, petals, 0.065 - np.hypot(X - root - lean * (1 - top), Y - top))
    return image


def sky() -> Array:
    size = (128, 256)
    y, x = np.mgrid[:128, :256] / 128
    image = ramp(y / 0.8, 0x2C3474, 0x5C58A4, 0xC07CA8, 0xFCA47C, 0xFFD890, steps=63)
    cloud = noise(21, 4, 12, size) + 0.5 * noise(22, 12, 28, size) + 0.2 * noise(23, 32, 64, size)
    cloud -= 0.12 + 3 * (y - 0.4) ** 2
    lit = 0.2 + y + 2.2 * (cloud - np.roll(cloud, -2, 0))
    image = over(image, ramp(lit, 0x6C5498, 0xE890A0, 0xFFE4B0), cloud)
    for seed, base, height, dark, pale in (
        (24, 0.5, 0.5, 0x8468A8, 0xE0A0A4),
        (27, 0.66, 0.3, 0x54508C, 0x9878A0),
    ):
        ridge = base + height * (abs(noise(seed, 6, 1, size)) + 0.2 * noise(seed + 1, 28, 1, size))
        facing = 0.3 * noise(seed + 2, 24, 8, size) + 2.2 * (y - ridge)
        image = over(image, ramp(facing + 0.15, dark, pale), y - ridge)
    for seed, count, base, color in (31, 48, 0.76, 0x38486C), (32, 32, 0.8, 0x243C4C):
        tips = np.random.RandomState(seed).rand(count)[(x * count / 2).astype(int)]
        firs = base + 0.05 * tips + 0.16 * abs(x * count / 2 % 1 - 0.5)
        image = over(image, np.array([*rgb(color), 1]), y - firs)
    return image


def face(skin: int, hair: int, is_skull: bool = False) -> Array:
    """It wraps a head, and its middle is the front."""
    side = abs(X - 0.5)

    def paint(image: Array, code: int, where: Array) -> Array:
        return over(image, np.array([*rgb(code), 1]), where)

    def eye(width: float, height: float, y: float = 0.56) -> Array:
        return np.asarray(1 - np.hypot((side - 0.07) / width, (Y - y) / height))

    image = paint(np.zeros((SIDE, SIDE, 4)), skin, np.ones_like(X))
    if is_skull:
        image = paint(paint(image, 0x181420, eye(0.05, 0.11)), 0xFF5020, eye(0.02, 0.04))
        return paint(
            image, 0x383038, np.minimum(0.05 - abs(Y - 0.78), 0.1 - side) * (X * 32 % 1 < 0.5)
        )
    image = paint(paint(image, 0xFFFFFF, eye(0.038, 0.085)), 0x202848, eye(0.025, 0.08))
    image = paint(image, 0xB05848, 1 - np.hypot(side / 0.03, (Y - 0.74) / 0.015))
    hairline = 0.38 + 0.09 * abs(X * 12 % 1 - 0.5) + ((side - 0.17) * 5).clip(0, 0.4)
    strands = ramp(0.8 + 0.45 * noise(35, 32, 3) - 0.3 * Y, 0x201010, hair, steps=9)
    return over(image, strands, hairline - Y)


STROKES: dict[str, Sequence[Sequence[tuple[float, float]]]] = {
    "E": [[(4, 0), (0, 0), (0, 8), (4, 8)], [(0, 4), (3, 4)]],
    "M": [[(-0.6, 8), (-0.6, 0), (2, 5), (4.6, 0), (4.6, 8)]],
    "B": [[(0, 4), (2.6, 4), (4, 2), (2.6, 0), (0, 0), (0, 8), (2.8, 8), (4.3, 6), (2.6, 4)]],
    "R": [[(0, 8), (0, 0), (2.8, 0), (4.2, 2), (2.6, 4.2), (0, 4.2)], [(2, 4.2), (4.4, 8)]],
    "K": [[(0, 0), (0, 8)], [(4, 0), (0.4, 4), (4.3, 8)]],
    "P": [[(0, 8), (0, 0), (2.8, 0), (4.3, 2.3), (2.8, 4.6), (0, 4.6)]],
}


def logo(word: str) -> Array:
    y, x = np.mgrid[:48, :256] + 0.5
    distance = np.full(x.shape, np.inf)
    for index, letter in enumerate(word):
        for stroke in STROKES[letter]:
            points = [(14 + 26.5 * index + 3.6 * u, 8 + 3.8 * v) for u, v in stroke]
            for (x0, y0), (x1, y1) in pairwise(points):
                dx, dy = x1 - x0, y1 - y0
                along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)).clip(0, 1)
                distance = np.minimum(distance, np.hypot(x - x0 - along * dx, y - y0 - along * dy))
    edge = np.maximum(4.6 - distance, 4.6 - np.roll(distance, 2, 0))
    image = over(np.zeros((48, 256, 4)), np.array([*rgb(0x38141C), 1]), edge)
    bevel = 0.12 * (distance - np.roll(distance, 1, 0))
    return over(image, ramp(y / 44 + bevel, 0xFFFCD0, 0xFFC840, 0xE04820, steps=12), 2.9 - distance)


def icon(shape: str) -> Array:
    y, x = (np.mgrid[:16, :16] - 7.5) / 7
    heart = 0.62 - np.hypot(x * 0.72, y * 0.85 + 0.62 * np.sqrt(abs(x)) - 0.42)
    inside = flame(x, y) if shape == "flame" else heart
    colors = (0xFFF0A0, 0xF06020) if shape == "flame" else (0xFF98A0, 0xE82840, 0x981838)
    image = over(np.zeros((16, 16, 4)), np.array([*rgb(0x280C18), 1]), inside + 0.12)
    return over(image, ramp(0.5 + 0.45 * y + 0.2 * x, *colors, steps=8), inside)


def write_png(path: Path, image: Array) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = (image * 255).round().astype(np.uint8)
    header = struct.pack(">IIBBBBB", rows.shape[1], rows.shape[0], 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows), 9)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def write_all(folder: Path) -> None:
    wall = ramp(bricks(41, 3, 5, 0.4), 0x40382F, 0x9C8C74, 0xE8D8B4)
    moss = ramp(0.5 + grain(42), 0x38502C, 0x7C9448, steps=5)
    verge = 0.22 + 0.2 * noise(43, 8) + 0.1 * noise(44, 32)
    glow = (1 - 2 * np.hypot(X - 0.5, Y - 0.5)).clip(0)[::2, ::2] ** 1.6
    images = {
        "grass": grass(),
        "paving": paving(),
        "west": over(paving(), grass(), verge - X),
        "east": over(paving(), grass(), verge + X - 1),
        "wall": wall,
        "mossy": over(wall, moss, grain(45) + 0.6 * (Y - 0.5) ** 2 - 0.2),
        "column": ramp(0.62 + 0.2 * np.sin(X * 8 * np.pi) + 0.3 * grain(46), 0x585048, 0xF0E4C8),
        "roof": ramp(bricks(47, 6, 6), 0x182838, 0x3C6C84, 0x90C0C0),
        "leaves": leaves(0x143424, 0x3C7C38, 0xA0C858),
        "autumn": leaves(0x601C20, 0xD0542C, 0xFFC050),
        "bark": ramp(0.5 + 0.7 * noise(48, 16, 4) + 0.2 * grain(49), 0x281A14, 0x8C6440),
        "water": ramp(
            0.75 - cells(50, 4)[0].clip(0, 0.4) + 0.3 * grain(51), 0x1C4C98, 0x48A0D0, 0xE0FFFF
        ),
        "vault": ramp(bricks(52, 3, 6), 0x1C1C28, 0x707488, 0xC0C0CC),
        "slabs": ramp(bricks(53, 3, 3, 0), 0x1C1C24, 0x686878, 0xB4B0B4),
        "door": door(),
        "banner": cloth(is_banner=True),
        "carpet": cloth(is_banner=False),
        "window": window(),
        "flowers": flowers(),
        "sky": sky(),
        "hero": face(0xFFCCA0, 0xFFB040),
        "keeper": face(0xF0BC98, 0xF0F0F8),
        "skull": face(0xECE4CC, 0, is_skull=True),
        "cap": over(ramp(0.7 - 0.4 * Y, 0x901828, 0xFF5840), np.ones(4), cells(54, 3)[0] - 0.52),
        "glow": over(np.zeros(4), ramp(glow, 0, 0xFFFFFF), glow - 0.04),
        "logo": logo("EMBERKEEP"),
        "heart": icon("heart"),
        "icon": icon("flame"),
    }
    for name, image in images.items():
        write_png(folder / f"{name}.png", image)
