use std::fmt::Write;

use glam::Vec3;

use super::{Folder, area, close};
use crate::mesh::geometry::{bake, chunks, cut, enlargement, order, triangle_count};
use crate::mesh::model::{Model, Triangle};
use crate::mesh::{built_in_triangles, read};

/// A floor from (0, 0) to (size, size), whose texture repeats each metre, starting at `first`.
fn floor(size: f32, first: f32) -> String {
    let last = first + size;
    format!(
        "v 0 0 0\nv 0 0 {size}\nv {size} 0 {size}\nv {size} 0 0\n\
         vt {first} 1\nvt {first} {low}\nvt {last} {low}\nvt {last} 1\nf 1/1 2/2 3/3 4/4\n",
        low = 1.0 - size
    )
}

fn total_area(model: &Model) -> f32 {
    model.triangles.iter().map(|triangle| area(triangle.positions()).y / 2.0).sum()
}

#[test]
fn a_repeating_texture_is_cut_into_single_repeats() {
    let mut model = Folder::default().with("a.obj", floor(3.0, -1.25)).model("a.obj");
    cut::at_texture_repeats(&mut model, true).unwrap();
    assert!((total_area(&model) - 9.0).abs() < 1e-4);
    for triangle in &model.triangles {
        let [a, b, c] = triangle.corners;
        let Vec3 { x, z, .. } = (a.position + b.position + c.position) * (1.0 / 3.0);
        let [u, v] = [0, 1].map(|axis| (a.uv[axis] + b.uv[axis] + c.uv[axis]) / 3.0);
        assert!(close(Vec3::new(u, v, 0.0), [(x - 1.25).rem_euclid(1.0), z.fract(), 0.0]));
    }
}

#[test]
fn long_edges_are_halved_without_leaving_a_corner_on_a_neighbours_edge() {
    let obj = "v 0 0 0\nv 0 0 7\nv 5 0 6\nv 9 0 0\nf 1 2 3\nf 1 3 4\n";
    let mut model = Folder::default().with("a.obj", obj).model("a.obj");
    let before = total_area(&model);
    cut::long_edges(&mut model, 1.5).unwrap();
    assert!((total_area(&model) - before).abs() < 1e-3);

    let corners: Vec<_> = model.triangles.iter().flat_map(|t| t.positions()).collect();
    for [a, b, c] in model.triangles.iter().map(|triangle| triangle.positions()) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            assert!((to - from).length() <= 1.5);
            assert!(!corners.iter().any(|&corner| close(corner, from.lerp(to, 0.5).into())));
        }
    }
}

#[test]
fn chunks_are_small_compact_and_hold_every_triangle() {
    let mut obj = String::new();
    for (x, z) in (0..41).flat_map(|z| (0..41).map(move |x| (x, z))) {
        writeln!(obj, "v {x} 0 {z}").unwrap();
        if x > 0 && z > 0 {
            obj.push_str("f -43 -2 -1 -42\n");
        }
    }
    let model = Folder::default().with("a.obj", obj).model("a.obj");
    let chunks = chunks::divide(&model, &order::arrange(&model), &[], 256.0);
    let mut covered = 0.0;
    for chunk in &chunks {
        assert!(chunk.vertices.len() <= 64 && chunk.bounds.radius < 6 * 256);
        let place =
            |index: u8| Vec3::from(chunk.vertices[usize::from(index)].position.map(f32::from));
        for corners in chunk.faces.iter().map(|face| face.corners.map(place)) {
            let reach =
                corners.map(|at| (at - Vec3::from(chunk.bounds.center.map(f32::from))).length());
            assert!(reach.iter().all(|&reach| reach <= chunk.bounds.radius.into()));
            covered += area(corners).y / 2.0 / 65536.0;
        }
    }
    assert_eq!(covered, 1600.0);
}

/// The red of the baked light at each corner of a floor that has a low roof over one of them.
fn baked(settings: &str) -> [f32; 4] {
    let roof = "v -1 0.2 -1\nv -1 0.2 1\nv 1 0.2 1\nv 1 0.2 -1\nf -4 -3 -2 -1\n";
    let folder = Folder::default().with("a.obj", floor(4.0, 0.0) + roof);
    let (mut model, settings) = read(&folder.with("a.obj.toml", settings).source("a.obj")).unwrap();
    bake::bake(&mut model, &settings.bake.unwrap());
    assert!(model.materials.iter().all(|material| material.unlit));
    [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 4.0]].map(|at| {
        let mut corners = model.triangles.iter().flat_map(|triangle| triangle.corners);
        (corners.find(|corner| close(corner.position, at)).unwrap().color.x * 100.0).round()
    })
}

#[test]
fn baking_sums_ambient_light_suns_and_lamps_and_casts_shadows() {
    let sun =
        "[bake]\nambient = [0.1, 0, 0]\nsun = [{ direction = [3, -4, 0], color = [1, 0, 0] }]";
    assert_eq!(baked(sun), [10.0, 90.0, 90.0, 90.0]);
    assert_eq!(baked(&format!("{sun}\nshadows = false")), [90.0; 4]);

    // Straight below, 3 m away: 1 - 3/10. At 5 m, and slanting: (1 - 5/10) * 3/5.
    let lamp = "[bake]\nambient = [0, 0, 0]\n\
                lamp = [{ position = [4, 3, 4], color = [1, 0, 0], range = 10 }]";
    assert_eq!(baked(lamp), [0.0, 30.0, 30.0, 70.0]);
    assert_eq!(baked("bake = { ambient = [1, 0, 0], occlusion = 2 }"), [0.0, 100.0, 100.0, 100.0]);
}

#[test]
fn the_built_in_shapes_are_a_metre_across_and_face_outwards() {
    let volume = |name| {
        let triangles = built_in_triangles(name).unwrap().into_iter().map(|t| t.map(Vec3::from));
        triangles.map(|triangle| area(triangle).dot(triangle[0]) / 6.0).sum::<f32>()
    };
    assert!((volume("cube") - 1.0).abs() < 1e-5);
    let ball = std::f32::consts::PI / 6.0;
    assert!((0.9 * ball..ball).contains(&volume("sphere")));
    let plane = built_in_triangles("plane").unwrap();
    assert!(plane.iter().all(|triangle| close(area(triangle.map(Vec3::from)), [0.0, 1.0, 0.0])));
}

#[test]
fn a_face_with_no_texture_is_cut_only_for_a_components_texture() {
    let folder = Folder::default().with("a.obj", floor(3.0, 0.0));
    let triangles = |folder: &Folder| triangle_count(&folder.cook("a.obj").unwrap().data);
    assert_eq!(triangles(&folder), 2);
    assert!(triangles(&folder.with("a.obj.toml", "repeating = true")) >= 18);
}

#[test]
fn each_corner_keeps_to_its_own_texel_at_every_texture_size() {
    let model = Folder::default().with("a.obj", floor(1.0, 0.0)).model("a.obj");
    let whole = order::arrange(&model)[0];
    for size in 1..=256u32 {
        for (texel, [from, to]) in (0..size).flat_map(|t| [(t, [0.5, 0.5]), (t, [0.0, 1.0])]) {
            let (mut triangle, sorting) = whole;
            for (corner, within) in triangle.corners.iter_mut().zip([from, to, to]) {
                corner.uv = [(texel as f32 + within) / size as f32; 2];
            }
            let chunks = chunks::divide(&model, &[(triangle, sorting)], &[], 256.0);
            let mut parts = chunks[0].uvs.as_flattened().iter();
            assert!(parts.all(|&at| (u32::from(at) * size) >> 16 == texel), "{texel} of {size}");
        }
    }
}

#[test]
fn only_pixel_art_is_enlarged() {
    let enlarged = |uvs: &str, size| {
        let obj = format!("v 0 0 0\nv 0 0 1\nv 1 0 0\n{uvs}\nf 1/1 2/2 3/3\n");
        let mut model = Folder::default().with("a.obj", obj).model("a.obj");
        model.materials[model.triangles[0].material].image = Some(0);
        enlargement(&model, 0, [size; 2])
    };
    let (whole, eighth) = ("vt 0 0\nvt 0 1\nvt 1 0", "vt 0 0\nvt 0 .125\nvt .125 0");
    assert_eq!([4, 16, 64, 256].map(|size| enlarged(whole, size)), [8, 2, 1, 1]);
    assert_eq!([32, 64, 256].map(|size| enlarged(eighth, size)), [4, 2, 1]);
    assert_eq!(enlarged(&"vt .1 .1\n".repeat(3), 16), 1, "a palette");
}

#[test]
fn faces_that_pass_through_each_other_are_cut_and_keep_their_area() {
    let cross = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n\
                 v 0 -1 1\nv 0 -1 -1\nv 0 1 -1\nv 0 1 1\nf 5 6 7 8\n";
    let pieces = order::arrange(&Folder::default().with("a.obj", cross).model("a.obj"));
    assert!((5..=204).contains(&pieces.len()), "{} pieces", pieces.len());
    let total: Vec3 = pieces.iter().map(|(triangle, _)| area(triangle.positions()) / 2.0).sum();
    assert!(close(total, [4.0, 0.0, 4.0]));
}

#[test]
fn a_yard_with_a_pit_has_no_cells() {
    let mut obj = floor(8.0, 0.0);
    obj.push_str("v 0 -1 4\nv 8 -1 4\nv 8 0 4\nv 0 0 4\nf -4 -3 -2 -1\n");
    obj.push_str("v 0 0 0\nv 8 0 0\nv 8 3 0\nv 0 3 0\nf -4 -3 -2 -1\n");
    let model = Folder::default().with("a.obj", obj).model("a.obj");
    let outline = |it: &Triangle| chunks::outline(it, &model.materials[it.material], 100.0);
    let outlines: Vec<_> = model.triangles.iter().map(outline).collect();
    assert!(psxtask_codec::cells::divide(&outlines, 100.0).is_empty());
}

#[test]
fn a_wall_divides_a_mesh_and_its_door_is_the_only_way_through() {
    use psxtask_codec::cells::{self, Extent};

    // A floor, and across its middle a wall that faces +Z, with a door from x = 2 to 3.
    let mut obj = floor(8.0, 0.0);
    for [left, right, bottom] in [[0, 2, 0], [2, 3, 2], [3, 8, 0]] {
        let corners = [(left, bottom), (right, bottom), (right, 3), (left, 3)];
        corners.iter().for_each(|(x, y)| writeln!(obj, "v {x} {y} 4").unwrap());
        obj.push_str("f -4 -3 -2 -1\n");
    }
    let model = Folder::default().with("a.obj", obj).model("a.obj");
    let outline = |it: &Triangle| chunks::outline(it, &model.materials[it.material], 100.0);
    let outlines: Vec<_> = model.triangles.iter().map(outline).collect();
    let cells = cells::divide(&outlines, 100.0);
    assert_eq!(cells.len(), 2);

    let way = |from: usize| cells[from].portals.iter().find(|it| it.target == 1 - from).unwrap();
    let opening = |[left, right, top]: [f32; 3]| Extent {
        min: Vec3::new(left, 0.0, 400.0),
        max: Vec3::new(right, top, 400.0),
    };
    assert_eq!(way(1).extent, opening([200.0, 300.0, 200.0]));
    assert_eq!(way(0).extent, opening([0.0, 800.0, 300.0]), "the back of a wall is not drawn");
    assert_eq!([&outlines[0], &outlines[2]].map(|it| cells::locate(&cells, it).0), [0b11, 0b10]);
}
