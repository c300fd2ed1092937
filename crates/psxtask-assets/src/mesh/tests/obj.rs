//! OBJ and MTL files as exporters write them.

use glam::Vec3;

use super::{Folder, close, fingerprint, png};
use crate::mesh::model::{Blend, Image, Model, Wrap};

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 1\n";
const FACE: &str = "usemtl m\nf 1/1 2/2 3/1\n";

fn folder(obj: impl Into<Vec<u8>>, mtl: impl Into<Vec<u8>>) -> Folder {
    let image = png(1, 1, |_, _| [255; 4]);
    let folder = Folder::default().with("art/a.obj", obj).with("art/lib.mtl", mtl);
    folder.with("art/oak 1.png", image.clone()).with("art/Textures/Fir.PNG", image)
}

fn with_material(statements: &str) -> Folder {
    folder(format!("mtllib lib.mtl\n{VERTICES}{FACE}"), format!("newmtl m\n{statements}"))
}

fn color(folder: &Folder) -> Vec3 {
    folder.model("art/a.obj").triangles[0].corners[0].color
}

#[test]
fn spelling_and_order_change_nothing() {
    let clean = with_material("Kd 1 0 0\nd 0.5");
    let obj = format!("mtllib lib.mtl\n{VERTICES}{FACE}");
    let mtl = "newmtl m\nKd 1 0 0\nd 0.5";
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let latin1 = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let cases = [
        folder(obj.to_uppercase(), mtl.to_uppercase()),
        folder(format!("{FACE}{VERTICES}mtllib lib.mtl"), "newmtl m\nd 0.5\nKd 1 0 0"),
        folder(obj.replace('\n', " # note\n"), "newmtl m # note\nKd 1 0 0#red\n\td 0.5 #half"),
        folder(obj.replace('\n', " #note\n"), mtl),
        folder(
            obj.replace("2/2 ", "\\\r\n  2/2\\\n"),
            "# C:\\art\\\nnewmtl m\nKd 1 \\\n0 0\nd 0.5",
        ),
        folder(obj.replace("1/1 2/2 3/1", "-3/-2 -2/-1 -1/-2") + "v 9 9 9\nvt 9 9\n\0", mtl),
        folder(utf16(&obj), utf16(mtl)),
        folder(
            latin1(&format!("# créé\n{}", obj.replace(" m\n", " é\n"))),
            latin1("newmtl è\nnewmtl é\nKd 1 0 0\nd 0.5"),
        ),
        folder(
            obj.replace(" m\n", " Material #25\n"),
            "newmtl Material #24\nnewmtl Material #25\nKd 1 0 0\nd 0.5",
        ),
        folder(obj.as_str(), "newmtl m\nKd 255 0 0\nTr 0.5"),
        folder(obj.as_str(), "newmtl m\nKd 1 0 0\nd -halo 0.5\nTr 0"),
        folder(obj.replace("lib.mtl", "first.mtl lib.mtl"), mtl).with("art/first.mtl", "newmtl n"),
        folder(format!("mtllib my lib.mtl\n{obj}"), "newmtl m").with("art/my lib.mtl", mtl),
        folder(obj.replace("lib.mtl", "\"C:\\Users\\a\\lib.mtl\""), mtl),
        folder(obj.replace("mtllib lib.mtl", ""), "").with("art/a.mtl", mtl),
        folder(obj.replace("/1\n", "/1/1\n") + "vn -nan(ind) 1.#QNAN 0", mtl),
    ];
    assert!(close(color(&clean), [1.0, 0.0, 0.0]));
    assert_eq!(material(&clean.model("art/a.obj")).blend, Blend::Average);
    for (index, case) in cases.iter().enumerate() {
        assert_eq!(
            fingerprint(&case.model("art/a.obj")),
            fingerprint(&clean.model("art/a.obj")),
            "case {index}"
        );
        assert_eq!(case.warnings("art/a.obj"), [""; 0], "case {index}");
    }
}

fn material(model: &Model) -> &crate::mesh::model::Material {
    &model.materials[model.triangles[0].material]
}

#[test]
fn colours_count_to_255_throughout_a_file_if_any_does() {
    let model = folder("v 0 0 0 1 1 1\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3", "").model("art/a.obj");
    let [dark, orange, plain] = model.triangles[0].corners.map(|corner| corner.color);
    assert!(close(dark, [0.004; 3]) && close(orange, [1.0, 0.2, 0.0]) && close(plain, [1.0; 3]));
    assert!(close(color(&with_material("Kd 255 51 0")), [1.0, 0.2, 0.0]));
}

#[test]
fn an_image_is_found_after_any_options_and_wherever_the_artist_had_it() {
    let cases = [
        ("map_kd oak 1.png", "art/oak 1.png"),
        (
            "map_Kd -colorspace sRGB -bm 1 -mm 0 1 -imfchan r -t 0 0 -blendu off\toak 1.png # a",
            "art/oak 1.png",
        ),
        ("map_Kd \"OAK 1.PNG\"", "art/oak 1.png"),
        ("map_Kd .\\textures\\fir.png", "art/Textures/Fir.PNG"),
        ("map_Kd D:\\work\\oak 1.png", "art/oak 1.png"),
        ("map_Kd ../../../maps/Fir.PNG", "art/Textures/Fir.PNG"),
    ];
    for (statement, path) in cases {
        let folder = with_material(&format!("{statement}\nKd 1 0 0"));
        assert!(folder.model("art/a.obj").images == [Image::File(path.into())], "{statement}");
        assert_eq!(color(&folder), Vec3::ONE);
    }
}

#[test]
fn a_maps_options_scale_move_and_clamp_it() {
    let model = with_material("map_Kd -s 2 3 1 -o 0.5 -clamp on oak 1.png").model("art/a.obj");
    assert_eq!(model.triangles[0].corners.map(|it| it.uv), [[0.5, 1.0], [2.5, -2.0], [0.5, 1.0]]);
    assert!(material(&model).wrap == [Wrap::Clamp; 2]);
}

#[test]
fn a_missing_or_empty_reference_is_a_warning_at_its_line() {
    let obj = |first: &str| folder(format!("{first}\n{VERTICES}{FACE}"), "");
    let cases = [
        (obj("mtllib lost.mtl"), "a.obj:1:1: warning: there is no file `lost.mtl`", 1.0),
        (obj("mtllib"), "a.obj:1:1: warning: `mtllib` names no file", 1.0),
        (obj("mtllib lib.mtl"), "a.obj:7:1: warning: no MTL file has a material `m`", 1.0),
        (
            obj("mtllib old.mtl").with("art/a.mtl", "newmtl m\nKd 0"),
            "a.obj:1:1: warning: there is no file `old.mtl`, so the materials are read from `art/a.mtl`",
            0.0,
        ),
        (
            with_material("map_Kd lost.png\nKd 0"),
            "lib.mtl:2:1: warning: there is no image `lost.png`",
            0.0,
        ),
        (with_material("map_Kd\nKd 0"), "lib.mtl:2:1: warning: the map of `m` names no image", 0.0),
        (with_material("map_Kd C:\\art\\\nKd 0"), "lib.mtl:2:1: warning: there is no image", 0.0),
        (with_material("Tr 1"), "lib.mtl:2:1: warning: `Tr 1` is taken as opaque", 1.0),
        (
            with_material("map_Kd oak 1.png\nmap_d fir.png"),
            "lib.mtl:3:1: warning: a separate opacity map",
            1.0,
        ),
        (
            folder("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1//1 2//1 3//2", ""),
            "a.obj:4:1: warning: there is no normal `1`",
            1.0,
        ),
    ];
    for (folder, expected, grey) in cases {
        let found = folder.warnings("art/a.obj");
        assert!(found.len() == 1 && found[0].starts_with(&format!("art/{expected}")), "{found:?}");
        assert!(close(color(&folder), [grey; 3]), "{expected}");
    }
}

#[test]
fn a_smoothing_group_shares_normals() {
    let roof = |smoothing| {
        let obj = format!(
            "v 0 1 0\nv 0 1 1\nv 1 0 1\nv 1 0 0\nv -1 0 0\nv -1 0 1\ns {smoothing}\nf 1 2 3 4\nf 2 1 5 6"
        );
        let model = folder(obj, "").model("art/a.obj");
        let mut corners = model.triangles.iter().flat_map(|triangle| triangle.corners);
        corners.find(|corner| corner.position == Vec3::Y).unwrap().normal
    };
    assert!(close(roof("1"), [0.0, 1.0, 0.0]));
    assert!(close(roof("off"), [0.707, 0.707, 0.0]) && close(roof("0"), [0.707, 0.707, 0.0]));
}
