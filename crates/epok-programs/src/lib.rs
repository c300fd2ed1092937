//! Seeded well-typed programs, and an evaluator that says what they must do.
//!
//! The evaluator works on this crate's own syntax tree with wide integers, from the rules of the
//! language. It shares no code with the compiler or the runtime.
//!
//! A program is an entry method and the methods that it calls, some of them overridden. Many
//! programs share a class and its subclass, because a class costs a C++ file; each has actors of
//! its own, whose `program` property selects it.

mod constructs;
mod evaluate;
mod generate;
mod members;
mod print;
mod random;
mod tree;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use serde_json::{Value as Json, json};

pub use constructs::Construct;
use evaluate::{GHOST, Placement, Value, placements};
use members::{FIELDS, POSITION, RECORDS, Ty};
use tree::Unit;

/// How many programs one seed gives.
pub const PROGRAMS_PER_SEED: usize = 25;
/// How long a batch must be played.
pub const TICKS: u32 = 12;
/// The seeds that the tests run. In profile 2, their programs reach every [`Construct`].
pub const TESTED_SEEDS: Range<u64> = 1596..1597;

/// Every actor of profile 2 can play it.
const TIMELINE: &str = "assets/timeline.toml";

/// The programs of some seeds, as one game.
pub struct Batch {
    units: Vec<Unit>,
}

impl Batch {
    /// Generates programs in this profile of the language.
    pub fn new(seeds: Range<u64>, profile: u8) -> Batch {
        Batch { units: seeds.map(|seed| generate::unit(seed, profile)).collect() }
    }

    /// The game's files, by their paths from its root.
    pub fn files(&self) -> Vec<(String, String)> {
        let script = |file: &str, text: String| (format!("assets/scripts/{file}"), text);
        let mut files = vec![script("Probe.hpp", include_str!("Probe.hpp").to_owned())];
        let mut scene = String::new();
        for unit in &self.units {
            for is_child in [false, true] {
                let file = format!("{}.lua", unit.class(is_child));
                files.push(script(&file, print::class(unit, is_child)));
            }
            for (index, placement) in placements(unit.profile).iter().enumerate() {
                place(&mut scene, unit, index, placement);
            }
        }
        files.push((TIMELINE.to_owned(), include_str!("timeline.toml").to_owned()));
        files.push(("assets/scenes/main.toml".to_owned(), scene));
        files
    }

    /// How a state dump taken after [`TICKS`] ticks differs from the evaluator's result.
    pub fn differences(&self, dump: &Json) -> Vec<String> {
        let dumped = dump["actors"].as_array().map_or(&[][..], Vec::as_slice);
        let mut differences = Vec::new();
        for unit in &self.units {
            let actors =
                evaluate::play(unit, TICKS).actors.into_iter().zip(placements(unit.profile));
            for (index, (values, Placement { program, .. })) in actors.enumerate().skip(GHOST + 1) {
                let name = actor_name(unit, index);
                let found = dumped.iter().find(|found| found["name"] == name.as_str());
                let found = found.unwrap_or(&Json::Null);
                for (id, (field, value)) in FIELDS.iter().zip(&values).enumerate() {
                    let holder = if id == POSITION { found } else { &found["properties"] };
                    let (expected, found) = (to_json(unit, value), &holder[field.name]);
                    let is_dumped = field.since <= unit.profile && !field.is_constant();
                    if is_dumped && in_units(&expected) != in_units(found) {
                        let field = field.name;
                        differences.push(format!(
                            "{name} (program {program}): {field} is {found}, not {expected}"
                        ));
                    }
                }
            }
        }
        differences
    }

    /// What no program gets to within [`TICKS`] ticks, whether or not it is written.
    pub fn unreached(&self) -> Vec<Construct> {
        let reached = self.units.iter().flat_map(|unit| evaluate::play(unit, TICKS).reached);
        let reached: BTreeSet<_> = reached.collect();
        Construct::ALL.iter().copied().filter(|construct| !reached.contains(construct)).collect()
    }
}

fn actor_name(unit: &Unit, index: usize) -> String {
    format!("seed{}_{index}", unit.seed)
}

fn place(scene: &mut String, unit: &Unit, index: usize, placement: &Placement) {
    let (name, class) = (actor_name(unit, index), unit.class(placement.is_child));
    let peer = placement.peer.map(|peer| format!(", peer = \"{}\"", actor_name(unit, peer)));
    let (program, peer) = (placement.program, peer.unwrap_or_default());
    let _ = writeln!(
        scene,
        "[[actor]]\nname = \"{name}\"\nclass = \"{class}\"\n\
         properties = {{ program = {program}{peer} }}\n"
    );
    if unit.profile > 1 {
        let _ = writeln!(
            scene,
            "[[actor.component]]\nclass = \"TimelineComponent\"\n\
             properties = {{ timeline = \"{TIMELINE}\" }}\n"
        );
    }
}

fn to_json(unit: &Unit, value: &Value) -> Json {
    let parts = value.parts().iter().map(|part| to_json(unit, part));
    match *value {
        Value::Scalar(Ty::Bool, _) => json!(value.holds()),
        Value::Scalar(Ty::Fixed, raw) => json!(raw as f64 / 4096.0),
        Value::Scalar(Ty::Ref, reference) if reference as usize <= GHOST + 1 => Json::Null,
        Value::Scalar(Ty::Ref, reference) => json!(actor_name(unit, reference as usize - 1)),
        Value::Scalar(Ty::Enum, _) | Value::Text(_) => json!(value.spelled()),
        Value::Scalar(_, number) => json!(number),
        Value::Record(record, _) => {
            RECORDS[record].fields.iter().map(|field| field.0).zip(parts).collect()
        }
        Value::Vector(_) | Value::Array(_) => parts.collect(),
    }
}

/// With numbers as raw Q12, so that `5` equals `5.0`.
fn in_units(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().map(in_units).collect(),
        Json::Object(fields) => fields.iter().map(|(name, part)| (name, in_units(part))).collect(),
        Json::Number(number) => json!(number.as_f64().map(|n| (n * 4096.0).round() as i64)),
        other => other.clone(),
    }
}
