use serde_json::{Value, json};

use super::Folder;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

#[track_caller]
fn assert_starts(error: &str, expected: &str) {
    assert!(error.starts_with(expected), "expected {expected:?}, got {error:?}");
}

#[test]
fn faults_in_an_obj_file_name_their_line() {
    let cases = [
        ("f 1 2 4", "a.obj:4:1: there is no vertex `4`"),
        ("f 0 1 2", "a.obj:4:1: there is no vertex `0`"),
        (
            &format!("f{}", " 1".repeat(1025)),
            "a.obj:4:1: a face has at most 1024 corners, not 1025",
        ),
        ("v 1,5 0 0", "a.obj:4:1: `1,5` is not a number"),
        ("v nan 0 0", "a.obj:4:1: `nan` is not a number"),
        ("mtllib short.mtl\nusemtl a\nf 1 2 3", "short.mtl:2:1: expected a colour"),
        ("l 1 2", "a.obj:1:1: the file holds no triangles"),
        ("v 5000 0 0\nf 1 4 3", "a.obj:1:1: a vertex is 5000 m from the origin"),
    ];
    for (ending, expected) in cases {
        let folder = Folder::default().with("short.mtl", "newmtl a\nKd 1 1\n");
        assert_starts(&folder.with("a.obj", [TRIANGLE, ending].concat()).error("a.obj"), expected);
    }
    assert_starts(&Folder::default().with("a.dae", "").error("a.dae"), "a.dae:1:1: a mesh must be");
}

#[test]
fn faults_in_settings_name_the_settings() {
    let cases = [
        ("\nscale = 0", "a.obj.toml:2:9: expected a number above 0"),
        ("bakes = true", "a.obj.toml:1:1: unknown field `bakes`"),
        ("bake.ambient = [1, 1]", "a.obj.toml:1:16: expected three finite numbers"),
        ("materials.Glass.unlit = true", "a.obj.toml:1:1: the mesh has no material `Glass`"),
        ("max_triangles = 0", "a.obj.toml:1:17: expected a whole number above 0"),
        ("max_edge = 1e-20", "a.obj:1:1: `max_edge"),
    ];
    for (settings, expected) in cases {
        let folder = Folder::default().with("a.obj", [TRIANGLE, "f 1 2 3"].concat());
        assert_starts(&folder.with("a.obj.toml", settings).error("a.obj"), expected);
    }
}

fn edited(pointer: &str, value: Value) -> Folder {
    let folder = Folder::from_blender();
    let mut gltf: Value = serde_json::from_slice(&folder.0["sample.gltf"]).unwrap();
    gltf["extensionsRequired"] = json!([]);
    *gltf.pointer_mut(pointer).unwrap() = value;
    folder.with("sample.gltf", gltf.to_string())
}

#[test]
fn faults_in_a_gltf_file_name_their_cause() {
    let cases = [
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "needs the extension"),
        ("/buffers/0/uri", json!("lost.bin"), "cannot read `lost.bin`"),
        ("/buffers/0/uri", json!("../outside.bin"), "outside the game's folder"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0 does not fit its data"),
        ("/bufferViews/0/byteLength", json!(1 << 30), "buffer view 0 runs past its buffer"),
        ("/nodes/1/children", json!([0, 1]), "a node is its own ancestor"),
        ("/nodes/1/children", json!([0, 0]), "node 0 has more than one parent"),
        ("/meshes/0/primitives/0/material", json!(9), "there is no material 9"),
    ];
    for (pointer, value, expected) in cases {
        let error = edited(pointer, value).error("sample.gltf");
        assert!(error.starts_with("sample.gltf:1:1: ") && error.contains(expected), "{error}");
    }
}

/// The JSON pointers of all the numbers in a value.
fn numbers(value: &Value, pointer: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, inner| numbers(inner, &format!("{pointer}/{key}"));
    match value {
        Value::Number(_) => vec![pointer.to_owned()],
        Value::Array(items) => (0..).zip(items).flat_map(|(n, item)| within(&n, item)).collect(),
        Value::Object(fields) => fields.iter().flat_map(|(key, item)| within(key, item)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_damage_makes_the_cooker_panic() {
    let folder = Folder::from_blender();
    let mut refused = 0;
    for pointer in numbers(&serde_json::from_slice(&folder.0["sample.gltf"]).unwrap(), "") {
        for value in [json!(0), json!(3), json!(u32::MAX), json!(-1e38)] {
            refused += usize::from(edited(&pointer, value).cook("sample.gltf").is_err());
        }
    }
    assert!(refused > 100);

    let glb = &folder.0["sample.glb"];
    for at in (0..32).chain((32..glb.len()).step_by(13)) {
        assert!(Folder::default().with("a.glb", &glb[..at]).cook("a.glb").is_err());
        for byte in [0, 0x7f, 0xff] {
            let mut damaged = glb.clone();
            damaged[at] = byte;
            _ = Folder::default().with("a.glb", damaged).cook("a.glb");
        }
    }
}

#[test]
fn a_damaged_fbx_file_is_refused_or_read() {
    let folder = Folder::from_blender();
    let fbx = &folder.0["level.fbx"];
    let cut = Folder::default().with("a.fbx", &fbx[..fbx.len() / 2]);
    assert_starts(&cut.error("a.fbx"), "a.fbx:1:1: the file is damaged or is not FBX");
    for at in (0..fbx.len()).step_by(211) {
        let mut damaged = fbx.clone();
        damaged[at] ^= 0x7f;
        _ = Folder::default().with("a.fbx", damaged).cook("a.fbx");
    }
}

#[test]
fn settings_named_without_the_assets_extension_are_refused_but_an_effect_is_not() {
    let folder = Folder::default().with("a.obj", [TRIANGLE, "f 1 2 3"].concat());
    let error = folder.clone().with("a.toml", "scale = 2").error("a.obj");
    assert_eq!(
        error,
        "a.toml:1:1: these settings are not read: those of `a.obj` are in `a.obj.toml`"
    );
    assert_eq!(folder.with("a.toml", "[[emitter]]").cook("a.obj").unwrap().defaulted, ["a.obj"]);
}
