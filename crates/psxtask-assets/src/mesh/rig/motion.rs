//! Turns a clip's frames into tracks, within an error that is measured where it would show.

use glam::{Affine3, Mat3, Quat, Vec3, Vec4};

use super::bones::Bones;
use super::track::Track;

/// A rotation is a quaternion of this length, at which -1 to 1 just fits the bytes of a key.
const ROTATION_ONE: f32 = 16320.0;
const SCALE_ONE: f32 = 4096.0;
/// The GTE's matrices end at 8.
pub const MAX_SCALE: f32 = 7.9;
/// The radians by which even the smallest bone may be off.
const MAX_ANGLE: f32 = 0.05;

/// A clip, as the bones play it.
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
    /// The farthest that any probe is from its place, in metres.
    pub error: f32,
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

    /// Errors add up along a limb, so each bone's share shrinks until the sum is within
    /// `max_error`. A metre is `units` steps of position.
    pub fn fit(&self, bones: &Bones, channels: &[Channels], units: f32, max_error: f32) -> Fitted {
        let levers = bones.levers();
        let (mut tracks, mut error) = (Vec::new(), 0.0);
        for share in [0.6, 0.4, 0.25, 0.12, 0.05] {
            tracks.clear();
            for bone in 1..bones.all.len() {
                let metres = share * max_error;
                let angle = (metres / levers[bone]).min(MAX_ANGLE);
                let mut add = |value: fn(&Parts) -> Vec4, one: f32, tolerance: f32| {
                    let samples: Vec<_> =
                        self.parts[bone].iter().map(|it| value(it) * one).collect();
                    tracks.push(Track::fit(&samples, tolerance * one));
                };
                add(|it| it.rotation.into(), ROTATION_ONE, angle / 2.0);
                if channels[bone].translation {
                    add(|it| it.translation.extend(0.0), units, metres / 2.0);
                }
                if channels[bone].scale {
                    add(|it| it.scale.extend(0.0), SCALE_ONE, angle / 2.0);
                }
            }
            error = self.error(bones, channels, &tracks, units);
            if error <= max_error {
                break;
            }
        }
        let way: Vec<_> = self.travel.iter().map(|at| at.extend(0.0) * units).collect();
        let travel = match way.is_empty() {
            true => Track::constant(Vec4::ZERO),
            false => Track::fit(&way, max_error / 4.0 * units),
        };
        Fitted { tracks, travel, error }
    }

    fn error(&self, bones: &Bones, channels: &[Channels], tracks: &[Track], units: f32) -> f32 {
        let probes: Vec<_> = bones.all.iter().map(|bone| bones.probes(bone)).collect();
        let (rest, mut worst) = (bones.rest(), 0.0_f32);
        for (frame, exact) in self.posed.iter().enumerate() {
            let phase = frame as f32 / (self.posed.len() - 1) as f32;
            let mut values = tracks.iter().map(|track| track.at(phase));
            let mut pose = rest.clone();
            for (local, channels) in pose.iter_mut().zip(channels).skip(1) {
                let mut next = |is_there: bool| is_there.then(|| values.next()).flatten();
                let rotation = next(true).unwrap_or_default().normalize_or(Vec4::W);
                let translation = next(channels.translation).map(|it| it.truncate() / units);
                let scale = next(channels.scale).map(|it| it.truncate() / SCALE_ONE);
                *local = Affine3::from_scale_rotation_translation(
                    scale.unwrap_or(Vec3::ONE),
                    Quat::from_vec4(rotation),
                    translation.unwrap_or(local.translation),
                );
            }
            for ((found, exact), probes) in
                bones.in_model_space(pose).iter().zip(exact).zip(&probes)
            {
                let off =
                    |&at: &Vec3| found.transform_point3(at).distance(exact.transform_point3(at));
                worst = probes.iter().map(off).fold(worst, f32::max);
            }
        }
        worst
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
