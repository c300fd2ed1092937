//! Chooses the clips to cook, from the model's file and from those that its settings add.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use epok_model::{Diagnostic, Location};
use glam::{Affine3, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mesh::settings::Seconds;
use crate::mesh::skeleton::{Node, Take, Takes, in_file_space, parents_first};
use crate::mesh::{fbx, gltf};
use crate::{Result, Source};

/// A table under `clips` in a mesh's settings.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ClipSettings {
    /// Another file that holds it, from the model's folder.
    file: Option<String>,
    /// Its name in the file, if the game gives it another.
    name: Option<String>,
    start: Option<Seconds>,
    end: Option<Seconds>,
    markers: Vec<Marker>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    pub time: Seconds,
    pub event: String,
}

pub struct Clip {
    /// At least one.
    pub names: Vec<String>,
    /// Its tracks are those of the model's nodes.
    pub take: Take,
    /// By time.
    pub markers: Vec<Marker>,
}

/// What each of a list of clips or bones may be called: its own name and, if no other would share
/// it, the same without a prefix such as `Armature|` or `mixamorig:`.
pub fn aliases<'a>(names: impl Iterator<Item = &'a str> + Clone) -> BTreeMap<&'a str, usize> {
    let mut short = BTreeMap::new();
    for (index, name) in names.clone().enumerate() {
        short.entry(without_prefix(name)).and_modify(|it| *it = None).or_insert(Some(index));
    }
    let mut found = BTreeMap::new();
    let unique = short.into_iter().filter_map(|(name, index)| Some((name, index?)));
    for (name, index) in names.zip(0..).chain(unique).filter(|(name, _)| !name.is_empty()) {
        found.entry(name).or_insert(index);
    }
    found
}

fn without_prefix(name: &str) -> &str {
    name.rsplit(['|', ':']).next().unwrap_or(name)
}

fn open<'a>(source: &'a Source<'a>) -> Result<Box<dyn Takes + 'a>> {
    Ok(match source.extension().as_str() {
        "gltf" | "glb" => Box::new(gltf::Animations::open(source)?),
        "fbx" => Box::new(fbx::Animations::open(source)?),
        _ => return Err(source.error("clips come from a .gltf, .glb or .fbx file")),
    })
}

/// The clips that `listed` or `wanted` names, and every name that a clip could be given by.
pub fn choose(
    source: &Source,
    listed: &BTreeMap<String, ClipSettings>,
    wanted: &BTreeSet<String>,
) -> Result<(Vec<Clip>, Vec<String>)> {
    let own = open(source)?;
    let own_names = own.names();
    let mut unlisted = aliases(own_names.iter().map(String::as_str));
    let known = unlisted.clone();
    let in_settings =
        |message| Diagnostic::error(Location::start_of(format!("{}.toml", source.path)), message);

    let mut clips = Vec::new();
    for (key, settings) in listed {
        let (name, mut names) = (settings.name.as_ref().unwrap_or(key), vec![key.clone()]);
        let unknown = |file: &str, known: &[String]| {
            let error = in_settings(format!("`{file}` has no clip named `{name}`"));
            super::usage::with_choices(error, name, known.iter().map(String::as_str).collect())
        };
        let mut take = if let Some(file) = &settings.file {
            let file = source.companion(file)?;
            let other = open(&file)?;
            let there = other.names();
            let only = (there.len() == 1 && settings.name.is_none()).then_some(0);
            let index = aliases(there.iter().map(String::as_str)).get(name.as_str()).copied();
            let take = other.sample(index.or(only).ok_or_else(|| unknown(&file.path, &there))?)?;
            retarget(&take, other.nodes(), own.nodes()).ok_or_else(|| {
                in_settings(format!("`{}` moves no bone whose name the model has", file.path))
            })?
        } else {
            let &index =
                known.get(name.as_str()).ok_or_else(|| unknown(&source.path, &own_names))?;
            if settings.name.is_none() {
                let others = unlisted.iter().filter(|(_, other)| **other == index);
                names.extend(others.map(|(&name, _)| name.to_owned()));
                unlisted.retain(|_, other| *other != index);
                names.retain(|name| name == key || !listed.contains_key(name));
                names.sort();
                names.dedup();
            }
            own.sample(index)?
        };
        unlisted.remove(key.as_str());
        let markers =
            settings.apply(&mut take).map_err(|it| in_settings(format!("`{key}` {it}")))?;
        clips.push(Clip { names, take, markers });
    }

    let mut offered: Vec<_> = clips.iter().flat_map(|clip| clip.names.clone()).collect();
    offered.extend(unlisted.keys().map(|&name| name.to_owned()));
    let asked = unlisted.iter().filter(|(name, _)| wanted.contains(**name));
    for index in asked.map(|(_, &index)| index).collect::<BTreeSet<_>>() {
        let names = unlisted.iter().filter(|(_, other)| **other == index);
        let names = names.map(|(&name, _)| name.to_owned()).collect();
        clips.push(Clip { names, take: own.sample(index)?, markers: Vec::new() });
    }
    Ok((clips, offered))
}

impl ClipSettings {
    /// Trims the take, and gives its markers.
    fn apply(&self, take: &mut Take) -> Result<Vec<Marker>, String> {
        /// A time that was rounded up as it was written still counts as the end.
        const SLACK: f32 = 0.01;
        let seconds = take.seconds;
        if self.start.or(self.end).is_some() {
            let start = self.start.map_or(0.0, Seconds::get);
            let end = self.end.map_or(seconds, Seconds::get);
            if start >= end.min(seconds) || end > seconds + SLACK {
                return Err(format!(
                    "lasts {seconds:.2} s, so it has no part from {start} to {end}"
                ));
            }
            take.trim(start, end.min(seconds));
        }
        let mut markers = self.markers.clone();
        markers.sort_by(|a, b| a.time.get().total_cmp(&b.time.get()));
        match markers.last().filter(|last| last.time.get() > take.seconds + SLACK) {
            Some(late) => {
                Err(format!("ends at {:.2} s, before its marker `{}`", take.seconds, late.event))
            }
            None => Ok(markers),
        }
    }
}

/// Gives the model's nodes the places that those of the same names have in another file's take.
/// The files may differ in units and in what is above the bones. `None` if no node would move.
fn retarget(take: &Take, theirs: &[Node], ours: &[Node]) -> Option<Take> {
    let (their_order, our_order) = (parents_first(theirs), parents_first(ours));
    let their_rest = in_file_space(theirs, &their_order, |node| theirs[node].rest);
    let our_rest = in_file_space(ours, &our_order, |node| ours[node].rest);

    let by_name = aliases(theirs.iter().map(|node| node.name.as_str()));
    let size = |rest: &Affine3| rest.matrix3.determinant().abs().cbrt();
    let twin = |(index, node): (usize, &Node)| {
        let &other = by_name.get(node.name.as_str()).or(by_name.get(without_prefix(&node.name)))?;
        let units = size(&our_rest[index]) / size(&their_rest[other]);
        take.tracks[other].as_ref()?;
        Some((index, (other, Affine3::from_scale(Vec3::splat(units)))))
    };
    let twins: HashMap<_, _> = ours.iter().enumerate().filter_map(twin).collect();

    let mut tracks: Vec<_> = (0..ours.len()).map(|n| twins.get(&n).map(|_| Vec::new())).collect();
    let mut placed = our_rest;
    for frame in 0..take.frames {
        let posed = in_file_space(theirs, &their_order, |node| take.local(theirs, node, frame));
        for &node in &our_order {
            let above = ours[node].parent.map_or(Affine3::IDENTITY, |parent| placed[parent]);
            let wanted =
                twins.get(&node).map(|&(other, units)| above.inverse() * posed[other] * units);
            // Below a bone that is scaled to nothing, any transform will do.
            let local = wanted.filter(Affine3::is_finite).unwrap_or(ours[node].rest);
            placed[node] = above * local;
            if let Some(track) = &mut tracks[node] {
                track.push(local);
            }
        }
    }
    (!twins.is_empty()).then_some(Take { tracks, ..*take })
}
