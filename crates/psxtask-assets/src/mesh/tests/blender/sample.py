"""Writes the files here that level.py does not: `blender -b -P sample.py` (they are from
Blender 3.4.1)."""

import json
import os
from math import radians

import bpy
from mathutils import Matrix

bpy.ops.wm.read_factory_settings(use_empty=True)


def material(name, color):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    made.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = color
    return made


# A parent that turns and stretches a mirrored, closed child.
bpy.ops.object.empty_add(location=(1, 2, 3), rotation=(0.3, 0.5, 0.7))
rig = bpy.context.object
rig.name, rig.scale = "Rig", (1, 2, 0.5)
bpy.ops.mesh.primitive_cone_add(vertices=5, location=(2, 0, 0), rotation=(0.4, 0, 0))
cone = bpy.context.object
cone.parent, cone.scale = rig, (-1, 1, 1)
cone.data.materials.append(material("Red", (0.5, 0.0, 0.0, 1)))

# A floor whose texture repeats twice each way.
bpy.ops.mesh.primitive_plane_add(size=4)
for loop in bpy.context.object.data.uv_layers[0].data:
    loop.uv *= 2
tiles = material("Tiles", (1, 1, 1, 1))
bpy.context.object.data.materials.append(tiles)
texture = tiles.node_tree.nodes.new("ShaderNodeTexImage")
texture.image = bpy.data.images.new("two tiles", 2, 1)
texture.image.pixels = [1, 0, 0, 1, 0, 0, 1, 1]
texture.image.filepath_raw = os.path.abspath("two tiles.png")
texture.image.save()
tiles.node_tree.links.new(texture.outputs[0], tiles.node_tree.nodes["Principled BSDF"].inputs[0])

# One concave face, with vertex colours.
ell = bpy.data.meshes.new("Ell")
outline = [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 0)]
ell.from_pydata([(x, y, -1) for x, y in outline], [], [range(6)])
ell.color_attributes.active_color = ell.color_attributes.new("Color", "FLOAT_COLOR", "POINT")
for vertex in ell.color_attributes[0].data:
    vertex.color = (0, 0.2, 1, 1)
ell.materials.append(material("Painted", (1, 1, 1, 1)))
bpy.context.collection.objects.link(bpy.data.objects.new("Ell", ell))

# Yaw 30, pitch 20 and roll 10, about what Blender calls Z, X and -Y.
bpy.ops.object.empty_add(location=(4, 5, 6))
guard = bpy.context.object
turns = [
    Matrix.Rotation(radians(angle), 3, axis) for angle, axis in [(30, "Z"), (20, "X"), (-10, "Y")]
]
guard.name, guard.scale = "Guard.001", (1, 2, 3)
guard.rotation_euler = (turns[0] @ turns[1] @ turns[2]).to_euler()
bpy.ops.object.camera_add()

bpy.ops.export_scene.gltf(filepath=os.path.abspath("sample.glb"), export_cameras=True)
bpy.ops.export_scene.gltf(filepath=os.path.abspath("sample.gltf"), export_format="GLTF_SEPARATE")
bpy.ops.export_scene.gltf(filepath=os.path.abspath("embedded.gltf"), export_format="GLTF_EMBEDDED")
bpy.ops.wm.obj_export(filepath=os.path.abspath("sample.obj"), export_colors=True, path_mode="STRIP")
bpy.ops.export_scene.fbx(filepath="sample.fbx", path_mode="STRIP")
bpy.ops.export_scene.fbx(filepath="embedded.fbx", path_mode="COPY", embed_textures=True)

corners = [cone.matrix_world @ vertex.co for vertex in cone.data.vertices]
with open("cone.json", "w") as file:
    json.dump([[x, z, -y] for x, y, z in corners], file)
