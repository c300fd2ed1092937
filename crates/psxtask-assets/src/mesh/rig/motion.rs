//! A clip as the bones play it, and its tracks.

use glam::{Affine3, Mat3, Quat, Vec3, Vec4};
use psxtask_codec::clips::{Bone, Compressed, Limits, Track, compress};

use super::bones::Bones;
use crate::mesh::skeleton::SAMPLE_RATE;

/// The GTE's matrices end at 8.
pub const MAX_SCALE: f32 = 7.9;
/// The bytes that a second of one bone should take: 2 KiB for twenty.
const BYTES_PER_SECOND: f32 = 2048.0 / 20.0;

pub struct Motion {
    /// In each frame, from each bone's space to its parent's.
    pub local: Vec<Vec<Affine3>>,
    /// The same to the model's space.
    pub posed: Vec<Vec<Affine3>>,
    /// In each frame, how far along the ground the model has come. Empty if it ends where it began.
    pub travel: Vec<Vec3>,
    /// For each bone, in each frame.
    parts: Vec<Vec<Parts>>,
}

#[derive(Clone, Copy)]
struct Parts {
    rotation: Quat,
    translation: Vec3,
    scale: Vec3,
}

/// Which tracks a bone has beside its rotation. They are the same in every clip.
#[derive(Clone, Copy)]
pub struct Channels {
    pub translation: bool,
    pub scale: bool,
    /// Whether two of its quaternions may point away from each other.
    pub spins: bool,
}

impl Channels {
    /// What all the motions together need of a bone. The first is the rest pose.
    pub fn of(bone: usize, bones: &Bones, motions: &[Motion]) -> Self {
        /// Quaternions within 45 degrees of one are within 90 of each other.
        const COSINE: f32 = 0.72;
        let parts = || motions.iter().flat_map(|motion| &motion.parts[bone]);
        let rest = motions[0].parts[bone][0].translation;
        let middle = parts().map(|it| Vec4::from(it.rotation)).sum::<Vec4>().normalize_or_zero();
        Self {
            translation: parts().any(|it| it.translation.distance(rest) > 2e-4 * bones.size),
            scale: parts().any(|it| !it.scale.abs_diff_eq(Vec3::ONE, 1e-3)),
            spins: parts().any(|it| middle.dot(it.rotation.into()) < COSINE),
        }
    }
}

pub struct Fitted {
    /// For each bone after the first: its rotation, then those of its [`Channels`].
    pub tracks: Vec<Track>,
    pub travel: Track,
    /// The most metres by which a vertex passes its limit.
    pub excess: f32,
}

impl Motion {
    pub fn new(bones: &Bones, local: Vec<Vec<Affine3>>) -> Self {
        let posed: Vec<_> = local.iter().map(|pose| bones.in_model_space(pose.clone())).collect();
        let parts = bones.rest().into_iter().enumerate().map(|(bone, rest)| {
            let mut previous = Quat::from_mat3(&rest.matrix3);
            let split = local.iter().map(|pose| {
                let parts = Parts::of(&pose[bone], previous);
                previous = parts.rotation;
                parts
            });
            split.collect()
        });
        Self { parts: parts.collect(), travel: travel(bones, &posed), local, posed }
    }

    /// A metre is `units` steps of position. A quick clip that would be large is allowed to lead or
    /// lag by up to 2 ticks, which does not show where a plain error of that size would.
    pub fn fit(&self, bones: &Bones, channels: &[Channels], units: f32, error: f32) -> Fitted {
        let listed = bones.all.iter().zip(bones.rest()).zip(self.parts.iter().zip(channels));
        let listed = listed.map(|((bone, rest), (parts, channels))| Bone {
            parent: bone.parent,
            probes: bones.probes(bone),
            rotations: parts.iter().map(|it| it.rotation).collect(),
            translations: match channels.translation {
                true => parts.iter().map(|it| it.translation).collect(),
                false => vec![rest.translation],
            },
            scales: parts.iter().filter(|_| channels.scale).map(|it| it.scale).collect(),
        });
        let listed: Vec<_> = listed.collect();

        let seconds = (self.posed.len() as f32 / SAMPLE_RATE).max(1.0);
        let budget = (BYTES_PER_SECOND * seconds * (listed.len() - 1) as f32) as usize;
        let bytes = |track: &Track| size_of::<super::layout::Track>() + track.key_bytes().len();
        let with_lag = |ticks: f32| {
            compress(&listed, &self.posed, Limits { units, error, lag: ticks * SAMPLE_RATE / 60.0 })
        };
        let is_small = |clip: &Compressed| {
            size_of::<super::layout::Clip>() + clip.tracks.iter().map(bytes).sum::<usize>()
                <= budget
        };
        let Compressed { tracks, excess } = [0.0, 0.25, 0.5, 1.0, 1.5]
            .into_iter()
            .map(with_lag)
            .find(is_small)
            .unwrap_or_else(|| with_lag(2.0));

        let way: Vec<_> = self.travel.iter().map(|at| at.extend(0.0) * units).collect();
        let travel = match way.is_empty() {
            true => Track::constant(Vec4::ZERO),
            false => Track::fit(&way, &vec![error / 4.0 * units; way.len()]),
        };
        Fitted { tracks, travel, excess }
    }
}

impl Parts {
    /// Of the two quaternions for its rotation, it takes the one nearer to `previous`.
    fn of(transform: &Affine3, previous: Quat) -> Self {
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
        let mut scale = Vec3::new(x.length(), y.length(), z.length());
        if transform.matrix3.determinant() < 0.0 {
            scale.x = -scale.x;
        }
        let axes = Mat3::from_cols(x / scale.x, y / scale.y, z / scale.z);
        // What is scaled to nothing has no rotation of its own.
        let is_turned = scale.abs().min_element() > 1e-4;
        let rotation = if is_turned { Quat::from_mat3(&axes).normalize() } else { previous };
        Self {
            rotation: if rotation.dot(previous) < 0.0 { -rotation } else { rotation },
            translation: transform.translation,
            scale,
        }
    }
}

/// Follows the highest bone that carries most of the model and ends away from where it began.
fn travel(bones: &Bones, posed: &[Vec<Affine3>]) -> Vec<Vec3> {
    let way = |bone: usize, pose: &[Affine3]| {
        (pose[bone].translation - posed[0][bone].translation).with_y(0.0)
    };
    let is_root = |&bone: &usize| {
        2 * bones.all[bone].corners > bones.all[0].corners
            && way(bone, &posed[posed.len() - 1]).length() > 0.02 * bones.size
    };
    let root = (1..bones.all.len()).find(is_root);
    root.map_or_else(Vec::new, |bone| posed.iter().map(|pose| way(bone, pose)).collect())
}
