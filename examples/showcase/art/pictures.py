"""Paints the showcase's pictures. Run it in the game's folder; it needs Pillow and NumPy.
Those that Blender embeds in a mesh go to art/, and the others to assets/."""

import random
import struct

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

random.seed(1)
NOISE = np.random.default_rng(1)


def shade(color, factor):
    return tuple(min(255, round(part * factor)) for part in color)


def canvas(size, color=None):
    image = Image.new("RGBA", size, color or (0, 0, 0, 0))
    return image, ImageDraw.Draw(image)


def weathered(image, amount):
    """Adds grain at three scales. It repeats, so the picture still tiles."""
    pixels = np.array(image, float)
    for cell in (1, 2, 4):
        grain = NOISE.normal(0, amount, (image.height // cell, image.width // cell))
        pixels[..., :3] *= 1 + grain.repeat(cell, 0).repeat(cell, 1)[..., None]
    return Image.fromarray(pixels.clip(0, 255).astype("uint8"))


def masonry(color, joint, width, height, stagger, size=64):
    image, draw = canvas((size, size), joint)
    for row, y in enumerate(range(0, size, height)):
        for column in range(0, size, width):
            stone = shade(color, random.uniform(0.85, 1.12))
            for x in (column + row % 2 * stagger, column + row % 2 * stagger - size):
                right, bottom = x + width - 2, y + height - 2
                draw.rectangle((x, y, right, bottom), stone)
                draw.line((x, bottom, x, y, right, y), shade(stone, 1.14))
                draw.line((x + 1, bottom, right, bottom), shade(stone, 0.82))
    return weathered(image, 0.025)


def grass():
    image, draw = canvas((64, 64), (74, 128, 62))
    for _ in range(420):
        x, y = random.randrange(64), random.randrange(64)
        draw.line((x, y, x, y + 1), shade((80, 136, 60), random.uniform(0.75, 1.3)))
    for _ in range(5):
        draw.point((random.randrange(64), random.randrange(64)), (240, 226, 150))
    return weathered(image, 0.025)


def marble():
    image, draw = canvas((64, 64), (214, 206, 196))
    for x in range(0, 64, 8):
        draw.rectangle((x, 0, x + 1, 63), (190, 182, 178))
    return weathered(image, 0.02)


def tree():
    image, draw = canvas((96, 128))
    draw.polygon([(42, 127), (45, 60), (51, 60), (54, 127)], (84, 56, 44))
    for tier in range(7):
        base, reach = 110 - tier * 14, 45 - tier * 5.6
        draw.polygon([(48 - reach, base), (48, base - 26), (48 + reach, base)], (24, 58, 58))
        for _ in range(int(reach * 3)):
            across = random.uniform(-1, 1)
            x, y = 48 + across * reach, base - random.uniform(0, 22) * (1 - abs(across))
            light = 0.9 - across * 0.45 + random.uniform(-0.15, 0.15)
            draw.line((x - across * 5, y - 5, x, y + 2), shade((58, 112, 76), light), 2)
    return image


def glow(size, power):
    """A white spot that fades to black, for adding or subtracting."""
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j]
    return Image.fromarray(((1 - np.hypot(x, y)).clip(0) ** power * 255).astype("uint8"))


def moon():
    image = glow(64, 1.6).convert("RGB")
    draw = ImageDraw.Draw(image)
    draw.ellipse((19, 19, 44, 44), (236, 232, 214))
    for x, y, size in [(25, 25, 5), (34, 32, 6), (27, 36, 3)]:
        draw.ellipse((x, y, x + size, y + size), (188, 188, 184))
    return image


def crate():
    image, draw = canvas((32, 32), (150, 104, 60))
    for x in range(0, 32, 6):
        draw.line((x, 0, x, 31), (104, 68, 40))
    draw.line((0, 31, 31, 0), (184, 134, 78), 5)
    draw.rectangle((0, 0, 31, 31), outline=(184, 134, 78), width=4)
    draw.rectangle((0, 0, 31, 31), outline=(88, 58, 36))
    return weathered(image, 0.03).convert("RGB")


def draw_gem(draw, x, half_width):
    left, right = x + 8 - half_width, x + 7 + half_width
    outline = [
        (left, 6),
        (left + half_width // 2, 2),
        (right - half_width // 2, 2),
        (right, 6),
        (x + 8, 14),
    ]
    draw.polygon(outline, (255, 84, 140), (90, 20, 70))
    draw.polygon(
        [(left + 1, 6), (left + half_width // 2 + 1, 3), (x + 7, 3), (x + 7, 6)], (255, 206, 226)
    )


def gems(half_widths):
    image, draw = canvas((16 * len(half_widths), 16))
    for frame, half_width in enumerate(half_widths):
        draw_gem(draw, 16 * frame, half_width)
    return image


def robot():
    """Four frames of hovering, facing right."""
    image, draw = canvas((96, 24))
    ink, shell, trim, lit = (30, 24, 48), (232, 230, 220), (240, 116, 44), (90, 240, 255)
    for frame, bob in enumerate((0, 1, 2, 1)):
        x = frame * 24
        draw.polygon([(x + 9, 18 + bob), (x + 15, 18 + bob), (x + 12, 22 + frame % 2)], lit)
        draw.line((x + 12, bob, x + 12, 4 + bob), trim, 2)
        draw.ellipse((x + 6, 9 + bob, x + 18, 19 + bob), shell, ink)
        draw.rounded_rectangle((x + 6, 3 + bob, x + 18, 11 + bob), 3, shell, ink)
        draw.rectangle((x + 12, 6 + bob, x + 17, 8 + bob), lit)
        draw.ellipse((x + 8, 12 + bob, x + 13, 17 + bob), trim, ink)
    return image


def tiles():
    """Mossy rock, rock, the far wall, a crystal and a stalactite."""
    image, draw = canvas((80, 16))
    rock = masonry((112, 96, 140), (52, 42, 78), 16, 8, 8, 16)
    image.paste(rock, (0, 0))
    image.paste(rock, (16, 0))
    image.paste(masonry((40, 34, 68), (28, 24, 50), 16, 8, 8, 16), (32, 0))
    for x in range(16):
        draw.line((x, 0, x, random.randint(2, 5)), (64, 176, 140))
    draw.line((0, 0, 15, 0), (150, 240, 190))
    for x, top in [(52, 7), (60, 9), (56, 2)]:
        draw.polygon(
            [(x - 2, 15), (x - 2, top + 3), (x, top), (x + 2, top + 3), (x + 2, 15)],
            (70, 190, 240),
            (190, 246, 255),
        )
    draw.polygon([(65, 0), (68, 14), (72, 2), (75, 8), (78, 0)], (88, 74, 116), (52, 42, 78))
    return image


# Each capital is strokes between points of a grid 5 wide and 7 high, written as an x and a y digit.
CAPITALS = {
    " ": "",
    "A": "06 02 20 42 46,04 44",
    "C": "41 30 10 01 05 16 36 45",
    "E": "40 00 06 46,03 33",
    "K": "00 06,40 13 46,03 13",
    "L": "00 06 46",
    "N": "06 00 46 40",
    "P": "06 00 30 41 42 33 03",
    "R": "06 00 30 41 42 33 03,23 46",
    "S": "41 30 10 01 02 13 33 44 45 36 16 05",
    "T": "00 40,20 26",
    "V": "00 03 26 43 40",
    "Y": "00 23 40,23 26",
}


def title_font() -> Image.Image:
    """Gold capitals with a dark outline, in cells of 19x25."""
    size = (19 * len(CAPITALS), 25)
    ink = Image.new("L", size)
    draw = ImageDraw.Draw(ink)
    for cell, strokes in enumerate(CAPITALS.values()):
        for stroke in strokes.split(","):
            points = [(19 * cell + 3 + 3 * int(p[0]), 3 + 3 * int(p[1])) for p in stroke.split()]
            draw.line(points, 255)
    ink = ink.filter(ImageFilter.MaxFilter(3))
    gold, draw = canvas(size)
    for y in range(size[1]):
        draw.line((0, y, size[0], y), (255, 255 - 5 * y, max(210 - 9 * y, 40)))
    image, _ = canvas(size)
    image.paste((44, 16, 48, 255), mask=ink.filter(ImageFilter.MaxFilter(3)))
    image.paste(gold, mask=ink)
    return image


def crown() -> Image.Image:
    image, draw = canvas((16, 16))
    outline = [(2, 13), (0, 3), (4, 7), (7, 1), (8, 1), (11, 7), (15, 3), (13, 13)]
    draw.polygon(outline, (255, 208, 72), (120, 64, 24))
    draw.rectangle((7, 9, 8, 10), (255, 84, 140))
    return image


def save_tim(image: Image.Image, path: str) -> None:
    """Writes the console's own format, at 16 bits."""
    cells = [a and r >> 3 | g >> 3 << 5 | b >> 3 << 10 for r, g, b, a in image.getdata()]
    header = struct.pack("<3I4H", 0x10, 2, 12 + 2 * len(cells), 0, 0, *image.size)
    with open(path, "wb") as file:
        file.write(header + struct.pack(f"<{len(cells)}H", *cells))


EMBEDDED = {
    "brick": masonry((176, 150, 132), (92, 76, 74), 32, 16, 16),
    "paving": masonry((172, 168, 166), (96, 98, 92), 32, 32, 16),
    "roof": masonry((176, 70, 62), (84, 34, 44), 8, 16, 4),
    "mosaic": masonry((120, 200, 214), (230, 236, 230), 16, 16, 0),
    "grass": grass(),
    "marble": marble(),
    "tree": tree(),
}
LOOSE = {
    "glow.png": glow(32, 1.2),
    "moon.jpg": moon(),
    "crate.bmp": crate(),
    "gem.png": gems([7]),
    "gem-turning.png": gems([7, 5, 2, 5]),
    "robot.png": robot(),
    "tiles.png": tiles(),
    "title.png": title_font(),
}
for name, picture in EMBEDDED.items():
    picture.save(f"art/{name}.png")
for name, picture in LOOSE.items():
    picture.save(f"assets/textures/{name}", quality=95)
save_tim(crown(), "assets/textures/crown.tim")
