//! The game around a unit's scripts: its scene, what they play, and what the player presses.

use std::fmt::Write;

use crate::members::SCENES;
use crate::tree::Unit;
use crate::{PROGRAMS_PER_SEED, TICKS, print};

/// The index of the actor that destroys itself at once, leaving stale references.
pub const GHOST: usize = 0;

/// The first is the default.
pub const LANGUAGES: [&str; 2] = ["en", "fr"];
/// Each key, with its text in each language. An empty one is missing.
pub const ENTRIES: [(&str, [&str; 2]); 3] = [
    ("word0", ["Key", "Clé"]),
    ("word1", ["Open it, a?", "a, ouvrir ?"]),
    ("word2", ["Untranslated", ""]),
];

/// The samples of the sound, at 44.1 kHz.
pub const SAMPLES: u32 = 1792;

/// An actor as the scene places it.
pub struct Placement {
    pub is_child: bool,
    pub program: i64,
    pub peer: Option<usize>,
}

/// The ghost, then an actor of the subclass for each program. Profile 2 gives each a peer of the
/// base class, whose own peer is that actor, itself, the ghost or nothing.
pub fn placements(profile: u8) -> Vec<Placement> {
    let mut actors = vec![Placement { is_child: false, program: -1, peer: None }];
    for number in 0..PROGRAMS_PER_SEED {
        let (program, child, base) = (number as i64, actors.len(), actors.len() + 1);
        actors.push(Placement { is_child: true, program, peer: (profile > 1).then_some(base) });
        if profile > 1 {
            let peer = [Some(child), Some(base), Some(GHOST), None][number % 4];
            actors.push(Placement { is_child: false, program, peer });
        }
    }
    actors
}

pub fn actor_name(index: usize) -> String {
    format!("actor{index}")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Up,
    Down,
    Cross,
    Circle,
}

/// No button is held for two ticks.
pub fn pressed(tick: u32) -> Button {
    use Button::{Circle, Cross, Down, Up};
    [Down, Cross, Up, Down, Circle, Down, Cross][tick as usize % 7]
}

/// The pad, as a recording.
pub fn input() -> String {
    (1..=TICKS).map(|tick| format!("{tick} 0 {:?}\n", pressed(tick))).collect()
}

pub fn files(unit: &Unit) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut add = |path: &str, bytes: &[u8]| files.push((format!("assets/{path}"), bytes.to_vec()));
    add("scripts/Probe.hpp", include_bytes!("../assets/Probe.hpp"));
    for is_child in [false, true] {
        let path = format!("scripts/{}.lua", unit.class(is_child));
        add(&path, print::class(unit, is_child).as_bytes());
    }
    add("scenes/main.toml", scene(unit).as_bytes());
    if unit.profile > 1 {
        add(&format!("scenes/{}.toml", SCENES[2]), b"");
        add("timeline.toml", include_bytes!("../assets/timeline.toml"));
        add("effect.toml", include_bytes!("../assets/effect.toml"));
        add("model.gltf", include_bytes!("../assets/model.gltf"));
        add("model.gltf.toml", include_bytes!("../assets/model.gltf.toml"));
        add("model.bin", &model_buffer());
        add("sound.wav", &silence());
        for (index, language) in LANGUAGES.iter().enumerate() {
            let lines = ENTRIES.map(|(key, texts)| format!("{key} = {:?}\n", texts[index]));
            add(&format!("text/{language}.toml"), lines.concat().as_bytes());
        }
    }
    files
}

const COMPONENTS: &str = r#"component = [
  { class = "TimelineComponent", properties = { timeline = "assets/timeline.toml" } },
  { class = "EffectComponent", properties = { effect = "assets/effect.toml" } },
  { class = "AudioComponent", properties = { clip = "assets/sound.wav" } },
  { class = "MeshComponent", properties = { mesh = "assets/model.gltf" } },
  { class = "AnimatorComponent" },
]
"#;

fn scene(unit: &Unit) -> String {
    let (interface, shared, components) = match unit.profile {
        1 => ("", "", ""),
        _ => (
            include_str!("../assets/interface.toml"),
            ", sign = \"sign\", menu = \"menu\"",
            COMPONENTS,
        ),
    };
    let mut scene = interface.to_owned();
    for (index, Placement { is_child, program, peer }) in
        placements(unit.profile).iter().enumerate()
    {
        let (name, class) = (actor_name(index), unit.class(*is_child));
        let peer = peer.map_or(String::new(), |peer| format!(", peer = \"{}\"", actor_name(peer)));
        let _ = write!(
            scene,
            "\n[[actor]]\nname = \"{name}\"\nclass = \"{class}\"\n\
             properties = {{ program = {program}{peer}{shared} }}\n{components}"
        );
    }
    scene
}

/// A triangle, whose first two corners are also the clip's keys, and then the keys' times.
fn model_buffer() -> Vec<u8> {
    let numbers: [f32; 11] = [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.04];
    numbers.map(f32::to_le_bytes).concat()
}

/// A WAV file of 16-bit mono.
fn silence() -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let format = [1 | 1 << 16, 44_100, 88_200, 2 | 16 << 16].map(u32::to_le_bytes).concat();
    let data = vec![0; 2 * SAMPLES as usize];
    chunk(b"RIFF", &[b"WAVE", &chunk(b"fmt ", &format)[..], &chunk(b"data", &data)].concat())
}
