use super::{Folder, area, close, made_of};
use crate::mesh::model::Sides;
use crate::mesh::{empties, triangles};
use crate::texture;
use glam::Vec3;

const FILES: [&str; 4] = ["sample.glb", "sample.gltf", "embedded.gltf", "sample.obj"];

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
fn images_are_parts_when_embedded_and_uses_when_not() {
    let folder = Folder::from_blender();
    for file in ["sample.glb", "embedded.gltf"] {
        let cooked = folder.cook(file).unwrap();
        let sizes: Vec<_> = cooked.parts.iter().map(|part| texture::size(&part.cooked)).collect();
        assert_eq!((sizes, cooked.uses), (vec![(2, 1)], vec![]), "{file}");
    }
    for file in ["sample.gltf", "sample.obj"] {
        let cooked = folder.cook(file).unwrap();
        let paths: Vec<_> = cooked.uses.iter().map(|key| key.path.as_str()).collect();
        assert_eq!((paths, cooked.parts), (vec!["two tiles.png"], vec![]), "{file}");
    }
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
    let found = empties(&folder.source("sample.glb")).unwrap();
    let names: Vec<_> = found.iter().map(|empty| empty.name.as_str()).collect();
    assert_eq!(names, ["Rig", "Guard.001"]);
    assert!(close(Vec3::from(found[1].position), [8.0, 12.0, -10.0]));
    assert!(close(Vec3::from(found[1].rotation), [20.0, 30.0, 10.0]));
    assert!(close(Vec3::from(found[1].scale), [1.0, 3.0, 2.0]));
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
        assert_eq!(saved.cook(name).unwrap(), clean.cook(file).unwrap());
    }
}

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_nothing() {
    let clean = Folder::from_blender();
    for (from, to) in [("\n", "\r\n"), ("\n", "\r"), ("\nv ", "\nv\t")] {
        let resaved =
            |name| format!("\u{feff}{}", clean.source(name).text().unwrap().replace(from, to));
        let folder = clean.clone().with("A B.OBJ", resaved("sample.obj"));
        let cooked = folder.with("sample.mtl", resaved("sample.mtl")).cook("A B.OBJ").unwrap();
        assert_eq!(cooked.data, clean.cook("sample.obj").unwrap().data, "{to:?}");
    }
}
