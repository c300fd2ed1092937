//! Compresses an animation within an error that is measured where it would show: on the skin.
//!
//! Errors add up along a limb, and cancel as often. So each track starts coarse, and wherever a
//! probe is too far from its place, the track that is most to blame is fitted more closely there.

mod track;

use glam::{Affine3, Quat, Vec3, Vec4};

pub use self::track::{Track, WIDE};

/// A rotation is a quaternion of this length, at which -1 to 1 just fits the bytes of a key.
const ROTATION_ONE: f32 = 16320.0;
const SCALE_ONE: f32 = 4096.0;
/// The radians, or the share of its size, by which even the smallest bone may be off.
const MAX_ANGLE: f32 = 0.06;
const MAX_ROUNDS: usize = 40;

/// A bone through one clip. Its lists have a value for each frame, of which there are at least two.
pub struct Bone {
    /// The index of an earlier bone. The first is its own parent, keeps still and gets no tracks.
    pub parent: usize,
    /// Points in its space that must keep their places.
    pub probes: Vec<Vec3>,
    /// Each on the same side as the one before.
    pub rotations: Vec<Quat>,
    /// In metres. Just one if it gets no track.
    pub translations: Vec<Vec3>,
    /// Empty if it gets no track.
    pub scales: Vec<Vec3>,
}

/// How closely a clip is kept.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The steps of a position in a metre.
    pub units: f32,
    /// The metres by which a probe may be off.
    pub error: f32,
    /// It may be off by as much more as it moves in this many frames.
    pub lag: f32,
}

/// A clip's keys.
pub struct Compressed {
    /// For each bone after the first: its rotation, then any translation, then any scale.
    pub tracks: Vec<Track>,
    /// The most metres by which a probe passes its limit, where tracks cannot express a pose.
    pub excess: f32,
}

/// `exact` has each frame's transforms from the bones' spaces to the model's.
pub fn compress(bones: &[Bone], exact: &[Vec<Affine3>], limits: Limits) -> Compressed {
    let mut curves: Vec<_> = bones.iter().map(|bone| Curves::new(bone, limits)).collect();
    let mut excess = 0.0;
    for _ in 0..MAX_ROUNDS {
        let mut stale = curves.iter_mut().flat_map(Curves::all).filter(|it| it.is_stale).peekable();
        if stale.peek().is_none() {
            break;
        }
        stale.for_each(Curve::fit);
        let frames = (0..exact.len()).map(|frame| judge(bones, &mut curves, exact, frame, limits));
        excess = frames.fold(0.0, f32::max);
    }
    let tracks = curves.iter_mut().skip(1).flat_map(Curves::all).map(|curve| curve.track.clone());
    Compressed { tracks: tracks.collect(), excess }
}

/// Tightens a curve for each bone that is too far off in this frame, and gives the worst excess.
fn judge(
    bones: &[Bone],
    curves: &mut [Curves],
    exact: &[Vec<Affine3>],
    frame: usize,
    limits: Limits,
) -> f32 {
    let (mut pose, mut worst) = (vec![Affine3::IDENTITY], 0.0_f32);
    for (index, bone) in bones.iter().enumerate().skip(1) {
        pose.push(pose[bone.parent] * curves[index].transform(bone, frame));
        let measure = |&probe: &Vec3| {
            let at = |frame: usize| exact[frame][index].transform_point3(probe);
            let place = at(frame);
            let allowed = limits.error
                + movement(frame, exact.len(), limits.lag, |it| at(it).distance(place));
            (pose[index].transform_point3(probe).distance(place) - allowed, place)
        };
        let farthest = bone.probes.iter().map(measure).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((excess, place)) = farthest.filter(|&(excess, _)| excess > 0.0) else { continue };
        worst = worst.max(excess);

        let chain = std::iter::successors(Some(index), |&at| Some(bones[at].parent));
        let blame = chain.take_while(|&at| at != 0).flat_map(|at| {
            let lever = place.distance(exact[frame][at].translation);
            let Curves { rotation, translation, scale } = &curves[at];
            let parts = [
                (Some(rotation), 2.0 * lever),
                (translation.as_ref(), 1.0),
                (scale.as_ref(), lever),
            ];
            parts.into_iter().enumerate().filter_map(move |(part, (curve, metres))| {
                Some((curve?.curable_error(frame)? * metres, at, part))
            })
        });
        if let Some((_, at, part)) = blame.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let Curves { rotation, translation, scale } = &mut curves[at];
            let curve =
                [Some(rotation), translation.as_mut(), scale.as_mut()].into_iter().nth(part);
            curve.into_iter().flatten().for_each(|curve| curve.tighten(frame));
        }
    }
    worst
}

/// How far something moves in the `lag` frames before or after one, given its distance in another.
fn movement(frame: usize, frames: usize, lag: f32, distance: impl Fn(usize) -> f32) -> f32 {
    let whole = lag.ceil().max(1.0);
    let near = frame.saturating_sub(whole as usize)..frames.min(frame + whole as usize + 1);
    near.map(distance).fold(0.0, f32::max) * lag / whole
}

struct Curves {
    rotation: Curve,
    translation: Option<Curve>,
    scale: Option<Curve>,
}

impl Curves {
    fn new(bone: &Bone, limits: Limits) -> Self {
        let of_vectors = |values: &[Vec3], one, tolerance| {
            let samples = values.iter().map(|value| value.extend(0.0));
            (values.len() > 1).then(|| Curve::new(samples, one, tolerance, limits.lag))
        };
        let rotations = bone.rotations.iter().map(|&rotation| rotation.into());
        Self {
            rotation: Curve::new(rotations, ROTATION_ONE, MAX_ANGLE / 2.0, limits.lag),
            translation: of_vectors(&bone.translations, limits.units, limits.error / 2.0),
            scale: of_vectors(&bone.scales, SCALE_ONE, MAX_ANGLE),
        }
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Curve> {
        [&mut self.rotation].into_iter().chain(&mut self.translation).chain(&mut self.scale)
    }

    fn transform(&self, bone: &Bone, frame: usize) -> Affine3 {
        let vector = |curve: &Curve| curve.at(frame).truncate() / curve.one;
        Affine3::from_scale_rotation_translation(
            self.scale.as_ref().map_or(Vec3::ONE, vector),
            Quat::from_vec4(self.rotation.at(frame).normalize_or(Vec4::W)),
            self.translation.as_ref().map_or(bone.translations[0], vector),
        )
    }
}

/// A track as it is being fitted, in the units of its keys.
struct Curve {
    one: f32,
    samples: Vec<Vec4>,
    /// For each sample.
    tolerances: Vec<f32>,
    track: Track,
    is_stale: bool,
}

impl Curve {
    fn new(values: impl Iterator<Item = Vec4>, one: f32, tolerance: f32, lag: f32) -> Self {
        let samples: Vec<_> = values.map(|value| value * one).collect();
        // A small movement, such as breathing, is kept although leaving it out would be in bounds.
        let swing = samples.iter().map(|it| it.distance(samples[0])).fold(0.0, f32::max);
        let tolerance = (swing / 4.0).max(tolerance * one / 16.0).min(tolerance * one);
        let at = |frame: usize| {
            tolerance
                + movement(frame, samples.len(), lag, |it| samples[it].distance(samples[frame]))
        };
        let tolerances = (0..samples.len()).map(at).collect();
        Self { one, samples, tolerances, track: Track::constant(Vec4::ZERO), is_stale: true }
    }

    fn fit(&mut self) {
        (self.track, self.is_stale) = (Track::fit(&self.samples, &self.tolerances), false);
    }

    fn at(&self, frame: usize) -> Vec4 {
        self.track.at(frame as f32 / (self.samples.len() - 1) as f32)
    }

    /// As a share of `one`. `None` if fitting more closely would not help.
    fn curable_error(&self, frame: usize) -> Option<f32> {
        let error = self.at(frame).distance(self.samples[frame]);
        let is_curable = error.min(self.tolerances[frame]) > Track::MIN_TOLERANCE;
        is_curable.then_some(error / self.one)
    }

    fn tighten(&mut self, frame: usize) {
        let error = self.at(frame).distance(self.samples[frame]);
        self.tolerances[frame] = self.tolerances[frame].min(0.7 * error);
        self.is_stale = true;
    }
}
