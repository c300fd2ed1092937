use super::{Folder, area, close, fingerprint, made_of, spans};
use crate::mesh::model::{Blend, Sides};
use crate::mesh::{Place, places, triangles};
use crate::texture::Texture;
use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3};
use serde_json::json;

const FILES: [&str; 6] =
    ["sample.glb", "sample.gltf", "embedded.gltf", "sample.obj", "sample.fbx", "embedded.fbx"];

#[test]
fn nested_and_mirrored_nodes_land_where_blender_has_them() {
    let folder = Folder::from_blender();
    let expected: Vec<[f32; 3]> = serde_json::from_slice(&folder.0["cone.json"]).unwrap();
    let inside =
        expected.iter().fold(Vec3::ZERO, |sum, &point| sum + Vec3::from(point)) * (1.0 / 6.0);
    for file in FILES {
        let model = folder.model(file);
        let cone = made_of(&model, "Red");
        assert_eq!(cone.len(), 8, "{file}");
        for triangle in cone {
            let facing = area(triangle.positions()).try_normalize().unwrap();
            for corner in triangle.corners {
                assert!(expected.iter().any(|&point| close(corner.position, point)), "{file}");
                assert!(facing.dot(corner.position - inside) > 0.0, "{file} is inside out");
                // Half of full light is displayed as 0.735.
                assert!(close(corner.color, [0.735, 0.0, 0.0]), "{file}");
                assert!(file == "sample.obj" || close(corner.normal, facing.into()), "{file}");
            }
        }
    }
}

#[test]
fn a_concave_face_keeps_its_outline_and_its_vertex_colours() {
    for file in FILES {
        let model = Folder::from_blender().model(file);
        let ell = made_of(&model, "Painted");
        let upward: Vec<f32> = ell.iter().map(|t| area(t.positions()).y / 2.0).collect();
        assert!(upward.iter().all(|&area| area > 0.0), "{file}");
        assert_eq!(upward.iter().sum::<f32>(), 3.0, "{file}");
        let mut corners = ell.iter().flat_map(|triangle| triangle.corners);
        assert!(corners.all(|corner| close(corner.color, [0.0, 0.485, 1.0])), "{file}");
    }
}

#[test]
fn a_texture_repeats_as_in_blender_whether_it_is_embedded_or_not() {
    let folder = Folder::from_blender();
    for file in FILES {
        for corner in made_of(&folder.model(file), "Tiles").iter().flat_map(|it| it.corners) {
            let Vec3 { x, z, .. } = corner.position;
            assert!(
                close(Vec3::new(corner.uv[0], corner.uv[1], 0.0), [x / 2.0 + 1.0, z / 2.0, 0.0]),
                "{file}"
            );
        }
        let cooked = folder.cook(file).unwrap();
        let [part] = &cooked.parts[..] else { panic!("{file} has one image") };
        let texture = Texture::new(&part.cooked.data);
        assert_eq!([0, texture.width - 1].map(|x| texture.texel(x, 0)), [0x801f, 0xfc00], "{file}");
        assert_eq!(cooked.warnings, [], "{file}");
    }
}

fn level_corners(folder: &Folder) -> BTreeMap<String, Vec<[f32; 3]>> {
    serde_json::from_slice(&folder.0["level.json"]).unwrap()
}

#[test]
fn rigs_shape_keys_and_glass_are_as_blender_shows_them() {
    let folder = Folder::from_blender();
    for file in ["level.glb", "level.fbx"] {
        let model = folder.model(file);
        for (name, corners) in level_corners(&folder) {
            let triangles = made_of(&model, &name);
            assert!(spans(triangles.iter().copied(), &corners), "{name} of {file}");
            let volume: f32 =
                triangles.iter().map(|it| area(it.positions()).dot(it.positions()[0])).sum();
            assert!(volume > 0.0, "{name} of {file} is inside out");
            let blend = if name == "Vase" { Blend::Average } else { Blend::Opaque };
            assert_eq!(model.materials[triangles[0].material].blend, blend, "{name} of {file}");
        }
    }
}

#[test]
fn a_named_object_comes_with_its_children_about_its_own_origin() {
    let folder = Folder::from_blender();
    let corners = level_corners(&folder);
    let moved = corners["Table"].iter().chain(&corners["Vase"]);
    let moved: Vec<_> = moved.map(|[x, y, z]| [x - 4.0, y - 1.0, z + 2.0]).collect();
    for file in ["level.glb", "level.fbx"] {
        // Settings are the file's, and may name another object's material.
        let folder = folder.clone().with(&format!("{file}.toml"), "materials.Tent.unlit = true");
        assert!(spans(&folder.model(&format!("{file}#Table")).triangles, &moved), "{file}");
        assert_eq!(triangles(&folder.source(&format!("{file}#Tent"))).unwrap().len(), 12);
        assert_eq!(
            folder.cook(&format!("{file}#Tabel")).unwrap_err().hints,
            ["did you mean `Table`?"]
        );
        assert!(
            folder.error(&format!("{file}#Coin.001")).ends_with("`Coin.001` holds no triangles")
        );
    }
    assert_eq!(folder.model("sample.obj#Cone").triangles.len(), 8);
}

#[test]
fn cameras_lights_and_custom_properties_are_places() {
    let folder = Folder::from_blender();
    let found = places(&folder.source("level.glb")).unwrap();
    let names: Vec<_> = found.iter().map(|place| place.name.as_str()).collect();
    assert_eq!(names, ["Rig", "Coin.001", "Camera", "Sun", "Point", "Spot"]);
    let [_, coin, camera, sun, point, spot] = &found[..] else { unreachable!() };
    let number = |place: &Place, pointer: &str| {
        place.component[0]["properties"].pointer(pointer).unwrap().as_f64().unwrap() as f32
    };
    let numbers = |place, pointers: [&str; 3]| Vec3::from(pointers.map(|it| number(place, it)));

    assert_eq!(json!(coin.extras), json!({ "worth": 5, "label": "gold" }));
    assert!(
        close(camera.position.into(), [0.0, 3.0, 12.0])
            && close(camera.rotation.into(), [-10.0, 0.0, 0.0])
    );
    assert!(close(
        numbers(camera, ["/field_of_view", "/near_plane", "/far_plane"]),
        [40.0, 0.25, 50.0]
    ));

    let [pitch, yaw, roll] = sun.rotation.map(f32::to_radians);
    assert!(close(
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll) * Vec3::NEG_Z,
        [0.0, -1.0, 0.0]
    ));
    // Half of full light is displayed as 0.735.
    assert!(close(numbers(sun, ["/color/0", "/color/1", "/intensity"]), [1.0, 0.735, 0.735]));
    // 100 W make a surface white at 10 / (2 pi) metres.
    assert!((number(point, "/range") - 4.0 * 1.5915).abs() < 0.01);
    assert!(point.warnings.is_empty());
    assert_eq!(spot.warnings, ["Spot is a spot light, and becomes a point light"]);
}

#[test]
fn double_sided_materials_have_backs_only_where_the_surface_is_open() {
    let folder = Folder::from_blender();
    let model = folder.model("sample.glb");
    let two_sided = model.materials.iter().filter(|material| material.sides == Sides::Both);
    let mut names: Vec<_> = two_sided.map(|material| material.name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["Painted", "Tiles"]);
    assert_eq!(triangles(&folder.source("sample.glb")).unwrap().len(), 8 + 2 * (2 + 4));

    let folder = folder.with("sample.glb.toml", "materials.Tiles.solid = false");
    assert_eq!(triangles(&folder.source("sample.glb")).unwrap().len(), 8 + 2 * 4);
}

#[test]
fn empties_have_the_transforms_of_actors() {
    let folder = Folder::from_blender().with("sample.glb.toml", "scale = 2");
    let found = places(&folder.source("sample.glb")).unwrap();
    let names: Vec<_> = found.iter().map(|empty| empty.name.as_str()).collect();
    assert_eq!(names, ["Rig", "Guard.001", "Camera"]);
    assert!(close(Vec3::from(found[1].position), [8.0, 12.0, -10.0]));
    assert!(close(Vec3::from(found[1].rotation), [20.0, 30.0, 10.0]));
    assert!(close(Vec3::from(found[1].scale.unwrap()), [1.0, 3.0, 2.0]));
}

#[test]
fn line_ends_byte_order_marks_and_capitals_change_nothing() {
    let clean = Folder::from_blender();
    let from_windows = |file: &str| {
        format!("\u{feff}{}", clean.source(file).text().unwrap().replace('\n', "\r\n"))
    };
    let saved = clean.clone().with("sample.mtl", from_windows("sample.mtl"));
    for (file, name) in [("sample.obj", "MY LEVEL.OBJ"), ("sample.gltf", "MY LEVEL.GLTF")] {
        let saved = saved.clone().with(name, from_windows(file));
        assert_eq!(fingerprint(&saved.model(name)), fingerprint(&clean.model(file)));
    }
}

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_nothing() {
    let clean = Folder::from_blender();
    for (from, to) in [("\n", "\r\n"), ("\n", "\r"), ("\nv ", "\nv\t")] {
        let resaved =
            |name| format!("\u{feff}{}", clean.source(name).text().unwrap().replace(from, to));
        let folder = clean.clone().with("A B.OBJ", resaved("sample.obj"));
        let model = folder.with("sample.mtl", resaved("sample.mtl")).model("A B.OBJ");
        assert_eq!(fingerprint(&model), fingerprint(&clean.model("sample.obj")), "{to:?}");
    }
}
