"""Writes figure.glb, figure.fbx, run.fbx and figure.json: `blender -b -P figure.py` (Blender
3.4.1).

The figure has 500 triangles in two meshes, and 20 bones with automatic weights. As Mixamo's are, it
is in centimetres, under an armature that is scaled and turned.
"""

import json
from math import cos, radians, sin, tau

import bpy
from mathutils import Vector

Point = tuple[float, float, float]

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 30

bpy.ops.object.armature_add()
rig = bpy.context.object
rig.name = "Armature"
bpy.ops.object.mode_set(mode="EDIT")
rig.data.edit_bones.remove(rig.data.edit_bones[0])


def chain(names: list[str], points: list[Point], parent: str | None) -> None:
    for name, head, tail in zip(names, points, points[1:], strict=False):
        bone = rig.data.edit_bones.new(f"rig:{name}")
        bone.head, bone.tail = head, tail
        bone.parent = rig.data.edit_bones.get(f"rig:{parent}")
        parent = name


chain(
    ["Hips", "Spine", "Chest", "Neck", "Head"],
    [(0, y, 0) for y in (92, 106, 126, 146, 154, 180)],
    None,
)
chain(["Tail"], [(0, 95, -10), (0, 80, -50)], "Hips")
SIDES = {"L": 1, "R": -1}
for side, x in SIDES.items():
    arm = [(x * at, 142, 0) for at in (4, 18, 46, 72, 88)]
    chain([f"{part}.{side}" for part in ("Shoulder", "Arm", "Forearm", "Hand")], arm, "Chest")
    leg = [(x * 10, 92, 0), (x * 10, 50, 1), (x * 10, 9, 0), (x * 10, 4, 20)]
    chain([f"{part}.{side}" for part in ("Thigh", "Shin", "Foot")], leg, "Hips")
bpy.ops.object.mode_set(mode="OBJECT")

material = bpy.data.materials.new("Cloth")
material.use_nodes = True
image = material.node_tree.nodes.new("ShaderNodeTexImage")
image.image = bpy.data.images.load(bpy.path.abspath("two tiles.png"))
material.node_tree.links.new(
    image.outputs["Color"], material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
)


def tubes(name: str, shapes: list[tuple[int, list[tuple[Point, float]]]]) -> bpy.types.Object:
    """Each shape is a number of sides, and the centres and radii of its rings."""
    points, faces = [], []
    for sides, rings in shapes:
        first = len(points)
        along = (Vector(rings[-1][0]) - Vector(rings[0][0])).normalized()
        across = along.orthogonal().normalized()
        for centre, radius in rings:
            for angle in (tau * step / sides for step in range(sides)):
                points.append(
                    Vector(centre)
                    + (across * cos(angle) + along.cross(across) * sin(angle)) * radius
                )
        loops = [
            [first + ring * sides + step for step in range(sides)] for ring in range(len(rings))
        ]
        for low, high in zip(loops, loops[1:], strict=False):
            faces += [
                (low[step - 1], low[step], high[step], high[step - 1]) for step in range(sides)
            ]
        faces += [loops[0][::-1], loops[-1]]
    data = bpy.data.meshes.new(name)
    data.from_pydata(points, [], faces)
    data.materials.append(material)
    for loop, corner in zip(data.loops, data.uv_layers.new().data, strict=True):
        at = data.vertices[loop.vertex_index].co
        corner.uv = (at.x / 180 + 0.5, at.y / 190)
    for face in data.polygons:
        face.use_smooth = True
    made = bpy.data.objects.new(name, data)
    scene.collection.objects.link(made)
    made.select_set(True)
    return made


trunk = [
    (86, 13),
    (98, 16),
    (112, 14),
    (128, 17),
    (144, 16),
    (149, 5),
    (155, 9),
    (168, 12),
    (180, 7),
]
limbs = [(11, [((0, 95, -10), 5), ((0, 80, -50), 2)])]
for x in SIDES.values():
    arm = [(14, 6), (24, 7), (38, 6), (46, 5), (56, 5), (72, 4), (88, 5)]
    limbs.append((6, [((x * at, 142, 0), radius) for at, radius in arm]))
    leg = [(90, 0, 8), (72, 0, 9), (56, 1, 7), (46, 1, 7), (28, 0, 6), (9, 0, 5), (0, 10, 10)]
    limbs.append((6, [((x * 10, y, z), radius) for y, z, radius in leg]))
meshes = [tubes("Body", [(8, [((0, y, 0), radius) for y, radius in trunk])]), tubes("Limbs", limbs)]
bpy.ops.object.parent_set(type="ARMATURE_AUTO")
rig.rotation_euler.x, rig.scale = radians(90), (0.01, 0.01, 0.01)
rig.animation_data_create()


def rest() -> None:
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
        bone.matrix_basis.identity()


def action(
    name: str, keys: dict[int, dict[str, Point]], interpolation: str = "BEZIER"
) -> bpy.types.Action:
    """A key is `bone` for its rotation in degrees, `bone/location` or `bone/scale`."""
    made = rig.animation_data.action = bpy.data.actions.new(name)
    made.use_fake_user = True
    for frame, values in keys.items():
        rest()
        for key, value in values.items():
            bone, _, path = key.partition("/")
            setattr(
                rig.pose.bones[f"rig:{bone}"],
                path or "rotation_euler",
                value if path else list(map(radians, value)),
            )
        for bone in rig.pose.bones:
            for path in ("location", "rotation_euler", "scale"):
                bone.keyframe_insert(path, frame=frame)
    for key in (key for curve in made.fcurves for key in curve.keyframe_points):
        key.interpolation = interpolation
    return made


def gait(name: str, frames: int, swing: float, way: float) -> bpy.types.Action:
    """A cycle that moves every bone, and goes `way` centimetres ahead."""
    keys = {}
    for frame in range(frames + 1):
        turn = tau * frame / frames
        pose = {
            "Hips/location": (0, 2 * cos(2 * turn), way * frame / frames),
            "Tail": (0, 0, 25 * sin(turn)),
        }
        for index, bone in enumerate(["Hips", "Spine", "Chest", "Neck", "Head"]):
            pose[bone] = (swing / 12 + 2 * cos(2 * turn), 6 * sin(turn + index), 0)
        for side, x in SIDES.items():
            step, lift = x * sin(turn), max(0, x * cos(turn))
            pose[f"Thigh.{side}"] = (-swing * step - 5, 0, 0)
            pose[f"Shin.{side}"] = (5 + 1.5 * swing * lift, 0, 0)
            pose[f"Foot.{side}"] = (15 * cos(turn) * x, 0, 0)
            pose[f"Shoulder.{side}"] = (5 * step, 0, -5 * x)
            pose[f"Arm.{side}"] = (-swing * step, 0, -65 * x)
            pose[f"Forearm.{side}"] = (swing * (1 - step / 2), 0, 0)
            pose[f"Hand.{side}"] = (10 * step, 0, 0)
        keys[frame + 1] = pose
    return action(name, keys, "LINEAR")


def evaluate(clip: bpy.types.Action, frames: list[int]) -> dict[int, dict[str, object]]:
    """Frames count from 0, and places are in millimetres, with +Y up."""

    def place(point: Vector) -> list[int]:
        return [round(1000 * part) for part in (point.x, point.z, -point.y)]

    rig.animation_data.action = clip
    poses = {}
    for frame in frames:
        scene.frame_set(frame + 1)
        shown = [mesh.evaluated_get(bpy.context.evaluated_depsgraph_get()) for mesh in meshes]
        hand = rig.pose.bones["rig:Hand.R"]
        poses[frame] = {
            "vertices": [
                place(mesh.matrix_world @ vertex.co)
                for mesh in shown
                for vertex in mesh.data.vertices
            ],
            "wrist": place(rig.matrix_world @ hand.head),
            "fingertips": place(rig.matrix_world @ hand.tail),
        }
    return poses


walk, stride = gait("Walk", 30, 30, 0), gait("Stride", 30, 40, 150)
raised = {
    "Arm.R": (0, 0, -70),
    "Forearm.R": (0, 0, -60),
    "Chest": (0, 30, 0),
    "Head/scale": (1.6, 0.7, 1.6),
}
wave = action(
    "Wave", {1: {}, 9: raised, 16: raised | {"Forearm.R": (0, 0, 30), "Hips": (0, 200, 0)}}
)
expected = {
    "Walk": evaluate(walk, [7, 19]),
    "Stride": evaluate(stride, [22]),
    "Wave": evaluate(wave, [5, 15]),
}

# The glTF file is saved at rest. The FBX file is saved amid a clip, as Blender usually leaves it.
rig.animation_data.action = None
rest()
bpy.ops.export_scene.gltf(filepath="figure.glb")
rig.animation_data.action = walk
scene.frame_set(8)
bpy.ops.export_scene.fbx(
    filepath="figure.fbx", path_mode="STRIP", add_leaf_bones=False, bake_anim_simplify_factor=0.1
)

# A clip in a file of its own, with no mesh and the scene's name.
expected["Run"] = evaluate(gait("Run", 20, 55, 0), [4])
scene.frame_end = 21
bpy.ops.export_scene.fbx(
    filepath="run.fbx",
    object_types={"ARMATURE"},
    bake_anim_use_all_actions=False,
    bake_anim_use_nla_strips=False,
    bake_anim_simplify_factor=0.1,
)
with open("figure.json", "w") as file:
    json.dump(expected, file, separators=(",", ":"))
