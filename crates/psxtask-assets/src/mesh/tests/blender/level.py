"""Writes level.glb, level.fbx and level.json: `blender -b -P level.py` (from Blender 3.4.1)."""

import json
from math import radians

import bpy
from mathutils import Vector

bpy.ops.wm.read_factory_settings(use_empty=True)


def box(name: str, location: tuple[float, ...], alpha: float = 1) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=location, calc_uvs=False)
    made = bpy.context.object
    made.name = name
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = alpha
    material.blend_method = "OPAQUE" if alpha == 1 else "BLEND"
    made.data.materials.append(material)
    return made


table = box("Table", (4, 2, 1))
table.rotation_euler.z, table.scale = radians(30), (2, 1, 0.5)
box("Vase", (0, 0, 1), alpha=0.4).parent = table

# A shape key that is half on.
tent = box("Tent", (-3, 0, 0))
tent.shape_key_add()
raised = tent.shape_key_add()
raised.data[7].co.z += 2
raised.value = 0.5

# A rig as Mixamo makes it: in centimetres, under an armature that is scaled and turned.
bpy.ops.object.armature_add(location=(0, 5, 0), rotation=(radians(90), 0, 0))
rig = bpy.context.object
rig.name, rig.scale = "Rig", (0.01, 0.01, 0.01)
hero = box("Hero", (0, 0, 0))
for vertex in hero.data.vertices:
    vertex.co = Vector((vertex.co.x * 50, (vertex.co.y + 0.5) * 180, vertex.co.z * 30))
hero.parent = rig
hero.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
hero.modifiers.new("Armature", "ARMATURE").object = rig

bpy.ops.object.empty_add(location=(1, 2, 3))
coin = bpy.context.object
coin.name, coin["worth"], coin["label"] = "Coin.001", 5, "gold"

# It looks along Blender's +Y and 10 degrees down.
bpy.ops.object.camera_add(location=(0, -12, 3), rotation=(radians(80), 0, 0))
lens = bpy.context.object.data
lens.sensor_fit, lens.clip_start, lens.clip_end = "VERTICAL", 0.25, 50
lens.angle_y = radians(40)

# The sun shines straight down, and makes a white floor half as bright as can be shown.
for kind, energy in [("SUN", 3.14159 / 2), ("POINT", 100), ("SPOT", 100)]:
    bpy.ops.object.light_add(type=kind, location=(0, 0, 4))
    bpy.context.object.data.energy = energy
    bpy.context.object.data.color = (1, 0.5, 0)

bpy.ops.export_scene.gltf(
    filepath="level.glb", export_cameras=True, export_lights=True, export_extras=True
)
bpy.ops.export_scene.fbx(filepath="level.fbx", bake_anim=False)

corners = {}
for shown in bpy.context.evaluated_depsgraph_get().objects:
    if shown.type == "MESH":
        points = [shown.matrix_world @ vertex.co for vertex in shown.data.vertices]
        corners[shown.name] = [[round(n, 4) for n in (x, z, -y)] for x, y, z in points]
with open("level.json", "w") as file:
    json.dump(corners, file)
