//! Writes the cooked rig: its bones, its clips, and what each bone does to the mesh's vertices.

use std::collections::{BTreeMap, HashMap};
use std::mem::offset_of;

use epok_model::event_id;
use glam::Vec3;
use psxtask_codec::clips::{Track, WIDE};
use zerocopy::IntoBytes;
use zerocopy::little_endian::{I16, I32, U16, U32};

use super::clips::Clip;
use super::motion::{Channels, Fitted};
use super::skin::Binder;
use super::{Rig, layout};
use crate::data::{Data, fixed};
use crate::mesh::geometry::Encoded;

/// A track finds its keys by 16 bits of words.
const MAX_KEY_BYTES: usize = 4 << 16;

/// `fitted` has the rest pose, and then one for each of the rig's clips.
pub fn encode(
    rig: &Rig,
    fitted: &[Fitted],
    mesh: &Encoded,
    binder: &Binder,
) -> Result<Vec<u8>, String> {
    let header = layout::Rig {
        bone_count: rig.bones.all.len() as u8,
        unit_shift: mesh.unit_shift,
        has_upper_body: rig.has_upper_body.into(),
        scales: rig.channels.iter().any(|channels| channels.scale).into(),
        ..layout::Rig::default()
    };
    let mut out = Data::default();
    out.bytes(header.as_bytes());
    out.point_here(offset_of!(layout::Rig, bones))
        .bytes(bones(rig, fitted, mesh.units()).as_bytes());

    let bone_names = rig.bone_names.iter().map(|(name, bone)| (name, *bone));
    put_names(out.point_here(offset_of!(layout::Rig, bone_names)), bone_names);
    let numbered = rig.clips.iter().zip(1..);
    let clip_names =
        numbered.flat_map(|(clip, index)| clip.names.iter().map(move |it| (it, index)));
    put_names(out.point_here(offset_of!(layout::Rig, clip_names)), clip_names);
    put_clips(out.point_here(offset_of!(layout::Rig, clips)), &rig.clips, fitted)?;

    let (runs, vertices) = skin(mesh, binder);
    out.point_here(offset_of!(layout::Rig, runs)).bytes(runs.as_bytes());
    out.point_here(offset_of!(layout::Rig, vertices)).bytes(vertices.as_bytes());
    // The loop reads one vertex ahead.
    out.bytes(&[0; size_of::<layout::Vertex>()]);
    Ok(out.finish())
}

fn bones(rig: &Rig, fitted: &[Fitted], units: f32) -> Vec<layout::Bone> {
    let (mut written, mut first_track) = (Vec::<layout::Bone>::new(), 0);
    for ((bone, rest), channels) in rig.bones.all.iter().zip(rig.bones.rest()).zip(&rig.channels) {
        let Channels { translation, scale, spins } = *channels;
        let is_parent_stretched =
            written.get(bone.parent).is_some_and(|it| it.flags & layout::STRETCHED != 0);
        let is_model = written.is_empty();
        let is_wide = |clip: &Fitted| clip.tracks[usize::from(first_track)].shift == WIDE;
        let flags = [
            (layout::TRANSLATES, translation),
            (layout::SCALES, scale),
            (layout::UPPER_BODY, bone.is_upper_body),
            (layout::HAS_WIDE_KEYS, !is_model && fitted.iter().any(is_wide)),
            (layout::STRETCHED, scale || is_parent_stretched),
            (layout::SPINS, spins),
        ];
        let [x, y, z] = rounded(rest.translation * units);
        written.push(layout::Bone {
            position: [x, y, z, I16::new(bone.parent as i16)],
            first_track: U16::new(first_track),
            parent: bone.parent as u8,
            flags: flags.into_iter().filter_map(|(bit, is_set)| is_set.then_some(bit)).sum(),
        });
        first_track += u16::from(!is_model) + u16::from(translation) + u16::from(scale);
    }
    written
}

fn put_names<'a>(out: &mut Data, names: impl Iterator<Item = (&'a String, usize)>) {
    for (name, index) in names {
        let name = layout::Name { id: super::name_id(name).into(), index: U32::new(index as u32) };
        out.bytes(name.as_bytes());
    }
    out.words(&[0]);
}

fn put_clips(out: &mut Data, clips: &[Clip], fitted: &[Fitted]) -> Result<(), String> {
    let mut contents = Vec::new();
    for (clip, fitted) in [None].into_iter().chain(clips.iter().map(Some)).zip(fitted) {
        let mut keys = Vec::new();
        let travel = track(&fitted.travel, &mut keys);
        let tracks: Vec<_> = fitted.tracks.iter().map(|it| track(it, &mut keys)).collect();
        if let Some(clip) = clip.filter(|_| keys.len() > MAX_KEY_BYTES) {
            let (name, bytes) = (&clip.names[0], keys.len());
            return Err(format!("`{name}` takes {bytes} bytes, and the limit is {MAX_KEY_BYTES}"));
        }
        // A clip that is only a pose lasts a tick.
        let duration = fixed(clip.map_or(0.0, |it| it.take.seconds).max(1.0 / 60.0).into());
        let markers = clip.iter().flat_map(|it| &it.markers).map(|marker| layout::Marker {
            time: fixed(marker.time.get().into()).min(duration).into(),
            event: event_id(&marker.event).into(),
        });
        let markers: Vec<_> = markers.collect();
        let entry = layout::Clip {
            duration: duration.into(),
            phase_rate: U32::new(u32::MAX / duration as u32),
            travel,
            tracks: I32::ZERO,
            keys: I32::ZERO,
            markers: I32::ZERO,
            marker_count: U32::new(markers.len() as u32),
        };
        contents.push((out.len(), tracks, keys, markers));
        out.bytes(entry.as_bytes());
    }
    for (entry, tracks, keys, markers) in contents {
        out.point_here(entry + offset_of!(layout::Clip, tracks)).bytes(tracks.as_bytes());
        out.point_here(entry + offset_of!(layout::Clip, keys)).bytes(&keys);
        out.point_here(entry + offset_of!(layout::Clip, markers)).bytes(markers.as_bytes());
    }
    Ok(())
}

fn track(track: &Track, keys: &mut Vec<u8>) -> layout::Track {
    let (first, segments) = (keys.len() as u32 / 4, track.keys.len().saturating_sub(1) as u32);
    keys.extend(track.key_bytes());
    layout::Track {
        base: track.base.to_array().map(|value| I16::new(value as i16)),
        keys: U32::new(segments << 20 | (first & 0xffff) << 4 | track.shift),
    }
}

/// The runs that place vertices come before those that pull them, and an empty one ends the list.
fn skin(mesh: &Encoded, binder: &Binder) -> (Vec<layout::Run>, Vec<layout::Vertex>) {
    const WINDOW: usize = 1 << 16;
    let units = mesh.units();
    let (mut groups, mut known) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
    for &(offset, vertex) in &mesh.vertices {
        let position = Vec3::from(vertex.position.map(f32::from)) / units;
        let binding = *known
            .entry((vertex.position, vertex.weights))
            .or_insert_with(|| binder.bind(position, vertex.weights));
        // With root motion the model's own bone moves too, so none is left out.
        let to_bone = binder.bones.all[binding.main.bone].frame.matrix3.transpose();
        let normal = to_bone * Vec3::from(vertex.normal.map(f32::from));
        let [x, y, z] = normal.to_array().map(|part| (part.round() as i8).cast_unsigned());
        let pull = binding.second.map(|(to, share)| (to, fixed(share.into()).to_le_bytes()));
        for (pulls, part) in [(0, Some((binding.main, [z, x, 0, y]))), (1, pull)] {
            let Some((anchor, normal_or_share)) = part else { continue };
            groups.entry((pulls, anchor.bone, offset / WINDOW)).or_default().push(layout::Vertex {
                position: rounded(anchor.position * units),
                offset: U16::new((offset % WINDOW) as u16),
                normal_or_share,
            });
        }
    }
    let runs = groups.iter().map(|(&(pulls, bone, window), vertices)| layout::Run {
        offset: U32::new((window * WINDOW) as u32),
        count: U16::new(vertices.len() as u16),
        bone: bone as u8,
        pulls,
    });
    (runs.chain([layout::Run::default()]).collect(), groups.into_values().flatten().collect())
}

fn rounded(point: Vec3) -> [I16; 3] {
    point.to_array().map(|value| I16::new(value.round() as i16))
}
