//! Cooks a model's bones and clips, as a part of its mesh that `epok/animation/rig.hpp` reads.
//!
//! `usage` says what the game names, `clips` and `bones` keep only that, `motion` has their keys
//! compressed, and `skin` ties the cooked vertices to the bones.

mod bones;
mod clips;
mod format;
mod layout;
mod motion;
mod skin;
pub mod usage;

use epok_model::{AssetKey, AssetKind, Diagnostic, Location};
use glam::Vec3;

use self::bones::Bones;
pub(super) use self::clips::ClipSettings;
pub(super) use self::clips::choose as choose_clips;
use self::clips::{Clip, aliases};
use self::motion::{Channels, MAX_SCALE, Motion};
use self::skin::Binder;
use self::usage::{Offered, Wanted};
use super::MAX_EXTENT;
use super::bounds::Bounds;
use super::geometry::Encoded;
use super::model::{Model, Sweep};
use super::settings::Settings;
use super::skeleton::Weights;
use crate::{Cooked, Part, Result, Source, font};

/// Keys keep every vertex within this share of the size of what moves, and within so many metres.
const MAX_ERROR_SHARE: f32 = 0.01;
const MAX_ERROR_METRES: f32 = 0.02;
/// About how many poses decide whether a vertex needs a second bone.
const JUDGED_POSES: usize = 64;
/// Blending two clips can take a limb a little farther than either does.
const BLEND_MARGIN: f32 = 1.2;

pub(super) struct Rig {
    bones: Bones,
    bone_names: Vec<(String, usize)>,
    has_upper_body: bool,
    channels: Vec<Channels>,
    clips: Vec<Clip>,
    /// The rest pose, and then one for each clip.
    motions: Vec<Motion>,
}

impl Rig {
    /// The rig, unless the game names nothing of the model, and all that it could have named.
    pub fn new(
        model: &Model,
        source: &Source,
        settings: &Settings,
        wanted: &Wanted,
    ) -> Result<(Option<Self>, Offered)> {
        let nodes = &model.skeleton.nodes;
        if nodes.is_empty() {
            return Ok((None, Offered::default()));
        }
        let (clips, clip_names) = clips::choose(source, &settings.clips, &wanted.clips)?;
        let mut named = aliases(nodes.iter().map(|node| node.name.as_str()));
        let upper_body = match &settings.upper_body {
            Some(name) => Some(*named.get(name.as_str()).ok_or_else(|| {
                let place = Location::start_of(format!("{}.toml", source.path));
                Diagnostic::error(place, format!("the mesh has no bone named `{name}`"))
                    .suggest(name, named.keys())
            })?),
            None => usual_upper_body(model, &clips),
        };
        let offered = Offered {
            clips: clip_names,
            bones: named.keys().map(|&name| name.to_owned()).collect(),
            events: clips.iter().flat_map(|it| &it.markers).map(|it| it.event.clone()).collect(),
        };
        named.retain(|name, _| wanted.bones.contains(*name));
        if clips.is_empty() && named.is_empty() {
            return Ok((None, offered));
        }
        if model.skeleton.joints.len() > Weights::MAX_JOINTS {
            return Err(source.error("the file has too many objects to be animated"));
        }

        let kept: Vec<_> = named.values().copied().collect();
        let bones = Bones::choose(model, &clips, &kept, upper_body);
        if bones.all.len() > layout::MAX_BONES {
            let (count, limit) = (bones.all.len() - 1, layout::MAX_BONES - 1);
            return Err(source.error(format!("its clips move {count} bones; the limit is {limit}")));
        }
        let mut motions = vec![Motion::new(&bones, vec![bones.rest(); 2])];
        for clip in &clips {
            let motion = Motion::new(&bones, bones.frames(nodes, &clip.take));
            check(clip, &motion, source)?;
            motions.push(motion);
        }
        let channels = (0..bones.all.len()).map(|it| Channels::of(it, &bones, &motions)).collect();
        let bone_names =
            named.into_iter().map(|(name, node)| (name.to_owned(), bones.of_node[node])).collect();
        let has_upper_body = upper_body.is_some();
        Ok((Some(Self { bones, bone_names, has_upper_body, channels, clips, motions }), offered))
    }

    /// Where the clips can take the mesh.
    pub fn sweep(&self) -> Sweep {
        let (mut in_place, mut reach, mut largest) = (Bounds::of([]), 0.0_f32, 0.0_f32);
        for motion in &self.motions {
            for (frame, (posed, local)) in motion.posed.iter().zip(&motion.local).enumerate() {
                let travel = motion.travel.get(frame).copied().unwrap_or_default();
                for ((bone, posed), local) in self.bones.all.iter().zip(posed).zip(local) {
                    let joint = [posed.translation, posed.translation - travel, local.translation];
                    largest = joint.into_iter().map(Vec3::length).fold(largest, f32::max);
                    for corner in bone.load.iter().flat_map(|load| load.corners()) {
                        let point = posed.transform_point3(corner);
                        in_place = in_place.with(point - travel);
                        reach = reach.max(point.length()).max(point.distance(travel));
                        largest = largest.max(corner.abs().max_element());
                    }
                }
                largest = largest.max(travel.length());
            }
        }
        let extent = BLEND_MARGIN * largest.max(reach);
        Sweep { bounds: in_place, reach: BLEND_MARGIN * reach, extent }
    }

    /// The rig, and its clips' names as texts. `mesh` is `model`'s, encoded with this rig's sweep.
    pub fn cook(&self, model: &Model, mesh: &Encoded, source: &Source) -> Result<Vec<Part>> {
        let max_error = (MAX_ERROR_SHARE * self.bones.size).min(MAX_ERROR_METRES);
        // In a large level, the steps of a position are coarser than that.
        let max_error = max_error.max(4.0 / mesh.units());
        let fit = |it: &Motion| it.fit(&self.bones, &self.channels, mesh.units(), max_error);
        let fitted: Vec<_> = self.motions.iter().map(fit).collect();
        for (clip, fitted) in self.clips.iter().zip(&fitted[1..]) {
            if fitted.excess > max_error / 2.0 {
                let (name, centimetres) = (&clip.names[0], (max_error + fitted.excess) * 100.0);
                let warning = source.error(format!("`{name}` is off by up to {centimetres:.1} cm"));
                source.warn(warning.hint(
                    "what turns within an unevenly scaled object is skewed, \
                                          which is not shown: apply that object's scale",
                ));
            }
        }

        // However many clips there are, each has a say.
        let per_clip = (JUDGED_POSES / self.motions.len()).max(6);
        let poses = self.motions.iter().flat_map(|motion| {
            motion.posed.iter().rev().step_by(motion.posed.len().div_ceil(per_clip))
        });
        let poses = poses.map(Vec::as_slice).collect();
        let binder = Binder { skeleton: &model.skeleton, bones: &self.bones, poses, max_error };
        let data = format::encode(self, &fitted, mesh, &binder).map_err(|it| source.error(it))?;
        let key = AssetKey::new(AssetKind::Mesh, format!("{}#rig", source.name()));
        let names = self.clips.iter().flat_map(|clip| &clip.names).map(|name| Part {
            key: AssetKey::new(AssetKind::Text, name),
            cooked: font::text(name),
        });
        Ok(names.chain([Part { key, cooked: Cooked::new(data) }]).collect())
    }
}

/// The number by which the console knows a clip or a bone.
fn name_id(name: &str) -> u32 {
    AssetKey::new(AssetKind::Text, name).id().0
}

/// The highest node that clips move and that is named as rigs name the upper body.
fn usual_upper_body(model: &Model, clips: &[Clip]) -> Option<usize> {
    let nodes = &model.skeleton.nodes;
    let is_it = |&node: &usize| {
        let name = nodes[node].name.to_lowercase();
        ["spine", "torso", "chest"].iter().any(|word| name.contains(word))
            && clips.iter().any(|clip| clip.take.tracks[node].is_some())
    };
    super::skeleton::parents_first(nodes).into_iter().find(is_it)
}

fn check(clip: &Clip, motion: &Motion, source: &Source) -> Result<()> {
    let name = &clip.names[0];
    for transform in motion.posed.iter().chain(&motion.local).flatten() {
        let fault = if !transform.is_finite() {
            "holds a number that is not finite".to_owned()
        } else if transform.translation.length() > MAX_EXTENT {
            format!("moves a bone over {MAX_EXTENT} m from the origin")
        } else if Vec3::AXES.iter().any(|&it| transform.transform_vector3(it).length() > MAX_SCALE)
        {
            format!("makes a bone over {MAX_SCALE} times its size at rest")
        } else {
            continue;
        };
        return Err(source.error(format!("the clip `{name}` {fault}")));
    }
    if clip.take.morphs {
        source.warn(source.error(format!("the morph targets that `{name}` moves keep still")));
    }
    Ok(())
}
