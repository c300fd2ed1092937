//! `max_triangles`.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

use super::{Folder, area};
use crate::mesh::model::Model;

/// A flat-shaded ball of radius 1. Each half has a material, and one pixel of a palette.
fn ball_file(around: i32, rows: i32, settings: &str) -> Folder {
    let mut obj = String::from("vt 0.25 0.5\nvt 0.75 0.5\n");
    for (row, column) in (0..rows).flat_map(|row| (0..around).map(move |column| (row, column))) {
        for (down, right) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            let down = (row + down) as f32 / rows as f32;
            let (sin, cos) = (((column + right) % around) as f32 / around as f32 * TAU).sin_cos();
            let radius = (down.min(1.0 - down) * PI).sin();
            writeln!(obj, "v {} {} {}", sin * radius, (down * PI).cos(), cos * radius).unwrap();
        }
        let half = 1 + row * 2 / rows;
        writeln!(obj, "usemtl {half}\nf -4/{half} -3/{half} -2/{half} -1/{half}").unwrap();
    }
    Folder::default().with("a.obj", obj).with("a.obj.toml", settings)
}

/// It has 2,208 triangles.
fn ball(settings: &str) -> Model {
    ball_file(48, 24, settings).model("a.obj")
}

#[test]
fn a_prop_that_a_frame_cannot_hold_is_simplified_unless_its_settings_say_otherwise() {
    let is_simplified = |settings| {
        let cooked = ball_file(64, 66, settings).cook("a.obj").unwrap();
        let is_noted =
            cooked.warnings.iter().any(|it| it.message.contains("8320 triangles do not fit"));
        assert_eq!(is_noted, cooked.triangles.unwrap() < 4000);
        is_noted
    };
    assert_eq!(
        ["", "max_triangles = 9000", "scale = 2.1"].map(is_simplified),
        [true, false, false]
    );
}

#[test]
fn a_mesh_keeps_its_shape_and_the_edge_between_its_materials() {
    let model = ball("max_triangles = 300");
    assert!((270..=300).contains(&model.triangles.len()));
    let volume: f32 =
        model.triangles.iter().map(|it| area(it.positions()).dot(it.positions()[0]) / 6.0).sum();
    assert!(volume > 0.93 * 4.0 / 3.0 * PI, "{volume}");
    for triangle in &model.triangles {
        let side = if model.materials[triangle.material].name == "1" { 1.0 } else { -1.0 };
        let facing = area(triangle.positions()).normalize();
        assert!(
            triangle
                .corners
                .iter()
                .all(|it| it.position.y * side > -1e-4 && it.normal.dot(facing) > 0.999)
        );
    }
}

#[test]
fn the_limit_is_exact_and_no_triangle_mixes_two_parts_of_a_texture() {
    assert_eq!(ball("max_triangles = 2208").triangles.len(), 2208);
    for limit in [2207, 40, 12] {
        let model = ball(&format!("max_triangles = {limit}"));
        assert!((limit / 2..=limit).contains(&model.triangles.len()), "{limit}");
        for triangle in &model.triangles {
            let u = if model.materials[triangle.material].name == "1" { 0.25 } else { 0.75 };
            assert_eq!(triangle.corners.map(|corner| corner.uv[0]), [u; 3]);
        }
    }
}
