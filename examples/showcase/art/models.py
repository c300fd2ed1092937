"""Models the showcase's meshes. Run `blender -b -P art/models.py` in the game's folder, after
pictures.py. Places are written in the game's axes: +Y up, and -Z away from the start."""

import math
import os
import random

import bpy
from mathutils import Vector

ASSETS = os.path.abspath("assets")
TILE = 2  # metres in one repeat of a texture


def to_blender(x, y, z):
    return Vector((x, -z, y))


def material(name, color=(1, 1, 1), texture=None, glows=False, opacity=1):
    made = bpy.data.materials.new(name)
    made.use_nodes = made.use_backface_culling = True
    nodes, links = made.node_tree.nodes, made.node_tree.links
    shader = nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (0, 0, 0, 1) if glows else (*color, 1)
    shader.inputs["Emission"].default_value = (*color, 1) if glows else (0, 0, 0, 1)
    shader.inputs["Alpha"].default_value = opacity
    made.blend_method = "OPAQUE" if opacity == 1 else "BLEND"
    if texture:
        image = nodes.new("ShaderNodeTexImage")
        image.image = bpy.data.images.load(os.path.abspath(f"art/{texture}.png"))
        links.new(image.outputs["Color"], shader.inputs["Base Color"])
    return made


class Shape:
    """An object, built a face at a time. Faces run counter-clockwise from the front."""

    def __init__(self, name, origin=(0, 0, 0)):
        self.name, self.origin, self.faces = name, origin, []

    def face(self, paint, points, uvs=None, smooth=False, colors=None):
        points = [Vector(point) for point in points]
        normal = (points[1] - points[0]).cross(points[2] - points[0])
        axis = max(range(3), key=lambda index: abs(normal[index]))
        across, up = [(2, 1), (0, 2), (0, 1)][axis]
        uvs = uvs or [(point[across] / TILE, point[up] / TILE) for point in points]
        self.faces.append((paint, points, uvs, smooth, colors))

    def floor(self, paint, x0, z0, x1, z1, y=0):
        for x, next_x in spans(x0, x1):
            for z, next_z in spans(z0, z1):
                self.face(paint, [(x, y, next_z), (next_x, y, next_z), (next_x, y, z), (x, y, z)])

    def box(self, paint, x0, y0, z0, x1, y1, z1, top=None):
        self.floor(top or paint, x0, z0, x1, z1, y1)
        for x, end in spans(x0, x1):
            self.face(paint, [(x, y0, z1), (end, y0, z1), (end, y1, z1), (x, y1, z1)])
            self.face(paint, [(end, y0, z0), (x, y0, z0), (x, y1, z0), (end, y1, z0)])
        for z, end in spans(z0, z1):
            self.face(paint, [(x0, y0, z), (x0, y0, end), (x0, y1, end), (x0, y1, z)])
            self.face(paint, [(x1, y0, end), (x1, y0, z), (x1, y1, z), (x1, y1, end)])

    def lathe(self, paint, x, z, outline, sides=8, repeats=1, smooth=True):
        """Turns an outline of (radius, height) pairs, from the bottom up, about an upright axis."""

        def corner(side, radius, y):
            angle = (side % sides + 0.5) * math.tau / sides
            point = (x + radius * math.sin(angle), y, z + radius * math.cos(angle))
            return point, (side * repeats / sides, y / TILE)

        for low, high in zip(outline, outline[1:], strict=False):
            for side in range(sides):
                corners = [corner(side, *low), corner(side + 1, *low)][: 2 if low[0] else 1]
                corners += [corner(side + 1, *high), corner(side, *high)][: 2 if high[0] else 1]
                self.face(paint, *zip(*corners, strict=False), smooth)

    def finish(self):
        places = {}
        loops = [
            [places.setdefault(tuple(point), len(places)) for point in face[1]]
            for face in self.faces
        ]
        mesh = bpy.data.meshes.new(self.name)
        mesh.from_pydata([to_blender(*place) for place in places], [], loops)
        mesh.uv_layers.new()
        if self.faces[0][4]:
            mesh.color_attributes.active_color = mesh.color_attributes.new(
                "Color", "FLOAT_COLOR", "POINT"
            )
        for polygon, (paint, _, uvs, smooth, colors) in zip(
            mesh.polygons, self.faces, strict=False
        ):
            if paint and paint.name not in mesh.materials:
                mesh.materials.append(paint)
            polygon.material_index = mesh.materials.find(paint.name) if paint else 0
            polygon.use_smooth = smooth
            for loop, uv in zip(polygon.loop_indices, uvs, strict=False):
                mesh.uv_layers[0].data[loop].uv = uv
            for vertex, color in zip(polygon.vertices, colors or [], strict=False):
                mesh.color_attributes[0].data[vertex].color = [c**2.2 for c in color] + [1]
        place(self.name, self.origin, mesh)


def spans(start, end):
    """Cuts a stretch where textures repeat, so that each repeat is one quad."""
    inner = range((math.floor(start / TILE) + 1) * TILE, math.ceil(end), TILE)
    stops = [start, *inner, end]
    return zip(stops, stops[1:], strict=False)


def place(name, position, mesh=None):
    made = bpy.data.objects.new(name, mesh)
    made.location = to_blender(*position)
    bpy.context.collection.objects.link(made)


def grounds(grass, paving):
    ground = Shape("Ground")
    for x in range(-12, 12, 2):
        for z in range(-16, 18, 2):
            paved = -2 <= x < 2 or -6 <= x < 6 and -4 <= z < 6
            if not (-8 <= x < 8 and z < -8 or -2 <= x < 2 and z < 2 and not -4 <= z < -2):
                ground.floor(paving if paved else grass, x, z, x + 2, z + 2)
    ground.finish()


def walls(brick, paving, roof):
    wall = Shape("Walls")
    wall.box(brick, -12, 0, -17, 12, 4, -16, paving)
    for x in (-13, 12):
        wall.box(brick, x, 0, -16, x + 1, 2, 18, paving)
        for z in range(-14, 18, 4):
            wall.box(brick, x, 2, z, x + 1, 2.7, z + 1.5, paving)
    for x in (-12.5, 12.5):
        wall.lathe(brick, x, -16.5, [(2.2, 0), (2.2, 6), (2.7, 6.6)], repeats=8)
        wall.lathe(roof, x, -16.5, [(3, 6.6), (1.3, 8), (0, 11)], repeats=8)
    wall.finish()


def temple(brick, paving, marble, roof):
    terrace = Shape("Terrace")
    terrace.box(brick, -8, 0, -16, 8, 2, -8, paving)
    for x in (-2, 0):
        for y, z in ((0, -4), (1, -6)):
            terrace.face(
                paving, [(x, y, z), (x + 2, y, z), (x + 2, y + 1, z - 2), (x, y + 1, z - 2)]
            )
    terrace.face(brick, [(2, 0, -4), (2, 0, -8), (2, 2, -8)])
    terrace.face(brick, [(-2, 0, -8), (-2, 0, -4), (-2, 2, -8)])
    terrace.finish()

    hall = Shape("Temple")
    for x, z in [(-5, -10), (-2.2, -10), (2.2, -10), (5, -10), (-5, -14), (5, -14)]:
        hall.lathe(
            marble, x, z, [(0.6, 2), (0.38, 2.4), (0.34, 4), (0.32, 5.6), (0.55, 6)], sides=6
        )
    hall.box(marble, -6, 6, -16, 6, 6.5, -9.4)
    hall.face(marble, [(-6, 6, -16), (6, 6, -16), (6, 6, -9.4), (-6, 6, -9.4)])
    hall.face(brick, [(-6, 6.5, -9.6), (6, 6.5, -9.6), (0, 8.5, -9.6)])
    for side in (-1, 1):
        eave, ridge = (6.8 * side, 6.4), (0, 8.7)
        for lift, order in ((0.35, side), (0, -side)):
            points = [
                (x, y + lift, z)
                for x, y, z in [(*eave, -9), (*eave, -16), (*ridge, -16), (*ridge, -9)]
            ]
            hall.face(roof, points[::order])
        edge = [(*eave, -9), (eave[0], eave[1] + 0.35, -9), (0, ridge[1] + 0.35, -9), (*ridge, -9)]
        hall.face(roof, edge[::side])
    hall.finish()


def pool(marble):
    basin = Shape("Pool")
    basin.floor(material("Mosaic", texture="mosaic"), -2, -2, 2, 2)
    for x0, z0, x1, z1 in [
        (-2.4, -2.4, 2.4, -2),
        (-2.4, 2, 2.4, 2.4),
        (-2.4, -2, -2, 2),
        (2, -2, 2.4, 2),
    ]:
        basin.box(marble, x0, 0, z0, x1, 0.5, z1)
    basin.floor(material("Water", (0.03, 0.3, 0.6), opacity=0.5), -2, -2, 2, 2, 0.35)
    basin.lathe(marble, 0, 0, [(0.45, 0.35), (0.2, 0.8), (0.7, 1.2), (0, 1.2)], sides=6)
    basin.finish()


def scenery():
    iron, leaves = material("Iron", (0.06, 0.05, 0.07)), material("Tree", texture="tree")
    braziers = Shape("Braziers")
    for x, y, z in [(-5, 0, 5), (5, 0, 5), (-4, 0, -5), (4, 0, -5), (-7, 2, -9), (7, 2, -9)]:
        outline = [(0.3, 0), (0.08, 0.2), (0.08, 1), (0.4, 1.3), (0, 1.25)]
        braziers.lathe(iron, x, z, [(radius, y + up) for radius, up in outline], sides=5)
        place("Flame", (x, y + 1.35, z))
    braziers.finish()

    inside = [
        (side * x, z) for side in (-1, 1) for x, z in [(10, -11), (10.2, -4), (9.6, 3), (10, 10)]
    ]
    outside = [(side * random.uniform(15, 19), z) for side in (-1, 1) for z in range(-22, 16, 5)]
    for x, z in inside + outside:
        size = random.uniform(4.2, 5) if (x, z) in inside else random.uniform(7, 9)
        tree = Shape("Tree", (x, 0, z))
        square = [(0, 0), (1, 0), (1, 1), (0, 1)]
        tree.face(leaves, [((u - 0.5) * size * 0.75, v * size, 0) for u, v in square], square)
        tree.finish()


def keep():
    brick, paving, grass, marble, roof = (
        material(name.title(), texture=name)
        for name in ("brick", "paving", "grass", "marble", "roof")
    )
    grounds(grass, paving)
    walls(brick, paving, roof)
    temple(brick, paving, marble, roof)
    pool(marble)
    scenery()
    for position in [
        (0, 0.8, 5),
        (-4, 0.8, 0),
        (4, 0.8, 0),
        (-8, 0.8, 7),
        (8, 0.8, -6),
        (0, 2.8, -9),
    ]:
        place("Gem", position)


def robot():
    shell, trim = material("Shell", (0.85, 0.85, 0.8)), material("Trim", (0.9, 0.2, 0.03))
    body = Shape("Robot")
    body.lathe(trim, 0, 0, [(0, -0.5), (0.2, -0.36), (0.33, -0.14)], sides=10)
    body.lathe(
        shell,
        0,
        0,
        [
            (0.33, -0.14),
            (0.36, 0.05),
            (0.2, 0.16),
            (0.3, 0.28),
            (0.3, 0.46),
            (0.17, 0.6),
            (0, 0.63),
        ],
        sides=10,
    )
    body.lathe(trim, 0, 0, [(0.02, 0.62), (0.02, 0.78), (0.07, 0.84), (0, 0.92)], sides=4)
    for x in (-0.46, 0.46):
        body.lathe(trim, x, 0, [(0, -0.24), (0.1, -0.1), (0.08, 0.08), (0, 0.13)], sides=5)
    glow = material("Glow", (0.1, 0.9, 1), glows=True)
    body.box(glow, -0.17, 0.33, -0.34, 0.17, 0.43, -0.3)
    body.box(glow, -0.12, -0.1, 0.36, 0.12, 0.05, 0.42)
    body.finish()


def gem():
    stone = Shape("Gem")
    outline = [(0, -0.5), (0.36, 0.12), (0.2, 0.36), (0, 0.36)]
    stone.lathe(material("Gem"), 0, 0, outline, sides=6, smooth=False)
    stone.finish()


def sky():
    """A dome, and two rings of mountains, all coloured at their vertices."""
    dome, haze, sides = Shape("Sky"), (0.42, 0.3, 0.46), 24

    def band(low, high):
        """Joins two rings, each a radius, a height for each side, and a colour."""
        for side in range(sides):
            corners = [(side + 1, low), (side, low), (side, high), (side + 1, high)]
            points = [
                (
                    radius * math.sin(at % sides * math.tau / sides),
                    heights[at % sides],
                    radius * math.cos(at % sides * math.tau / sides),
                )
                for at, (radius, heights, _) in corners
            ]
            dome.face(None, points, colors=[ring[2] for _, ring in corners])

    rings = [
        (58, 0, (1, 0.62, 0.42)),
        (57, 9, (0.85, 0.42, 0.45)),
        (53, 20, (0.36, 0.22, 0.48)),
        (36, 44, (0.08, 0.08, 0.26)),
    ]
    rings = [(radius, [height] * sides, color) for radius, height, color in rings]
    for low, high in zip(rings, rings[1:], strict=False):
        band(low, high)
    for radius, tallest, color in [(50, 9, (0.45, 0.27, 0.48)), (44, 4.5, (0.27, 0.18, 0.38))]:
        peaks = [
            tallest * random.uniform(*[(0.25, 0.5), (0.65, 1)][side % 2]) for side in range(sides)
        ]
        band((radius, [-5] * sides, haze), (radius, peaks, color))
    dome.finish()


def export(build, name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    build()
    path = f"{ASSETS}/meshes/{name}"
    if name.endswith(".obj"):
        bpy.ops.wm.obj_export(filepath=path, export_colors=True, export_uv=False)
    else:
        layout = "GLB" if name.endswith(".glb") else "GLTF_SEPARATE"
        bpy.ops.export_scene.gltf(filepath=path, export_format=layout)


random.seed(3)
export(keep, "keep.glb")
export(robot, "robot.gltf")
export(gem, "gem.obj")
export(sky, "sky.obj")
