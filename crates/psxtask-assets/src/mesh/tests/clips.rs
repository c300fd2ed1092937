//! Clips: what the specification says of them, which are cooked, and what they take.

use epok_model::{AssetKey, AssetKind, Registry};
use glam::Vec3;
use serde_json::json;

use super::gltf::File;
use super::{Folder, close};
use crate::mesh::gltf::Animations;
use crate::mesh::rig::usage::Wanted;
use crate::mesh::skeleton::Takes;
use crate::usage::Usage;
use crate::{Cooked, Result};

fn cook(folder: &Folder, path: &str, clips: &[&str], bones: &[&str]) -> Result<Cooked> {
    let [clips, bones] = [clips, bones].map(|names| names.iter().map(|&it| it.into()).collect());
    let usage = Usage { animated: Some(Wanted { clips, bones }), ..Usage::default() };
    crate::cook_used(&AssetKey::new(AssetKind::Mesh, path), &folder.0, &Registry::default(), usage)
}

fn rig(cooked: &Cooked) -> &[u8] {
    &cooked.parts.iter().find(|part| part.key.path.ends_with("#rig")).unwrap().cooked.data
}

/// The triangle's node, moved by a clip `Go` that has keys at 1 and 3 seconds.
fn moving(path: &str, interpolation: &str, values: &[f32]) -> Folder {
    let mut file = File::new();
    let input = file.floats("SCALAR", &[1.0, 3.0]);
    let output = file.floats(if path == "rotation" { "VEC4" } else { "VEC3" }, values);
    let samplers = json!([{ "input": input, "output": output, "interpolation": interpolation }]);
    let channels = json!([{ "sampler": 0, "target": { "node": 0, "path": path } }]);
    let animation = json!({ "name": "Go", "samplers": samplers, "channels": channels });
    file.with("animations", json!([animation])).folder()
}

#[test]
fn each_interpolation_is_as_the_specification_defines_it() {
    // Where (1, 0, 0) is a quarter of the way through, and at the end.
    let sample = |folder: Folder| {
        let source = folder.source("a.gltf");
        let take = Animations::open(&source).unwrap().sample(0).unwrap();
        assert_eq!(take.seconds, 2.0);
        let track = take.tracks[0].as_ref().unwrap();
        [track.len() / 4, track.len() - 1].map(|frame| track[frame].transform_point3(Vec3::X))
    };
    let rise = [0.0, 0.0, 0.0, 0.0, 8.0, 0.0];
    // The first key is left at 4 m/s along Z. Hermite's weights are 5/32 for the second value,
    // and 9/64 of the 2 seconds for the first tangent.
    let spline = [[0.0; 3], [0.0; 3], [0.0, 0.0, 4.0], [0.0; 3], [0.0, 8.0, 0.0], [0.0; 3]];
    // 120 degrees about Z, written the long way round.
    let turn = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -0.866, -0.5];
    let cases = [
        (moving("translation", "LINEAR", &rise), [1.0, 2.0, 0.0], [1.0, 8.0, 0.0]),
        (moving("translation", "STEP", &rise), [1.0, 0.0, 0.0], [1.0, 8.0, 0.0]),
        (
            moving("translation", "CUBICSPLINE", spline.as_flattened()),
            [1.0, 1.25, 1.125],
            [1.0, 8.0, 0.0],
        ),
        (moving("rotation", "LINEAR", &turn), [0.866, 0.5, 0.0], [-0.5, 0.866, 0.0]),
        (moving("scale", "LINEAR", &[1.0, 1.0, 1.0, 0.0, 0.0, 0.0]), [0.75, 0.0, 0.0], [0.0; 3]),
    ];
    for (folder, quarter, end) in cases {
        assert_eq!(cook(&folder, "a.gltf", &["Go"], &[]).unwrap().warnings, []);
        let found = sample(folder);
        assert!(close(found[0], quarter) && close(found[1], end), "{found:?}");
    }
}

#[test]
fn only_what_the_game_names_is_cooked_and_a_second_takes_under_2_kib() {
    const BONE_COUNT: usize = 24;
    let folder = Folder::from_blender();
    let nothing = cook(&folder, "figure.fbx", &[], &[]).unwrap();
    assert!(nothing.parts.iter().all(|part| part.key.kind == AssetKind::Texture));
    assert!(
        ["Armature|Walk", "Walk"].iter().all(|it| nothing.offered.clips.contains(&(*it).into()))
    );

    let bones = |clips, named| rig(&cook(&folder, "figure.glb", clips, named).unwrap())[BONE_COUNT];
    // The model itself, and the five bones that wave. The hand only goes with its arm.
    assert_eq!([bones(&["Wave"], &[]), bones(&["Wave"], &["Hand.R"])], [1 + 5, 1 + 6]);

    let bytes = |clips| rig(&cook(&folder, "figure.glb", clips, &[]).unwrap()).len();
    let walk = bytes(&["Stride", "Walk"]) - bytes(&["Stride"]);
    assert!((240..=2048).contains(&walk), "{walk}");
}

#[test]
fn faults_in_clips_name_their_cause() {
    let folder = moving("translation", "LINEAR", &[0.0, 0.0, 0.0, 0.0, 8.0, 0.0]);
    let settings = |text: &str| folder.clone().with("a.gltf.toml", text);
    let cases = [
        (settings("clips.Og = {}"), "a.gltf.toml:1:1: `a.gltf` has no clip named `Og`"),
        (settings("clips.Go.start = -1"), "a.gltf.toml:1:18: expected seconds from 0"),
        (settings("clips.Go.end = 3"), "`Go` lasts 2.00 s, so it has no part from 0 to 3"),
        (settings("clips.Go.markers = [{ time = 9, event = 'a' }]"), "before its marker `a`"),
        (settings("clips.Go.file = 'lost.glb'"), "cannot read `lost.glb`"),
        (settings("clips.Go.file = 'a.png'"), "clips come from a .gltf, .glb or .fbx file"),
        (settings("clips.Go.file = 'a.gltf'"), "moves no bone whose name the model has"),
        (settings("upper_body = 'Neck'"), "the mesh has no bone named `Neck`"),
        (moving("translation", "CUBICSPLINE", &[0.0; 6]), "times and values do not match"),
        (moving("translation", "LINEAR", &[f32::NAN; 6]), "holds a number that is not finite"),
        (moving("translation", "LINEAR", &[1e9; 6]), "moves a bone over 4096 m"),
        (moving("scale", "LINEAR", &[9.0; 6]), "makes a bone over 7.9 times its size"),
    ];
    for (folder, expected) in cases {
        let error = cook(&folder, "a.gltf", &["Go"], &[]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_turn_takes_the_mesh_and_its_places_round() {
    let nodes =
        json!([{ "mesh": 0, "children": [1] }, { "name": "Tip", "translation": [1, 0, 0] }]);
    let folder = File::new().with("nodes", nodes).folder().with("a.gltf.toml", "turn = 90");
    let tip = folder.model("a.gltf").triangles[0].corners[1];
    assert!(close(tip.position, [0.0, 0.0, -1.0]) && close(tip.normal, [1.0, 0.0, 0.0]));
    let places = crate::mesh::places(&folder.source("a.gltf")).unwrap();
    assert!(close(places[0].position.into(), [0.0, 0.0, -1.0]));
    assert!(close(places[0].rotation.into(), [0.0, 90.0, 0.0]));
}
