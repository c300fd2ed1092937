//! Cooks a sound into one channel of SPU ADPCM.
//!
//! The data is `epok::audio::Clip` from `runtime/epok/audio/voices.hpp`, and then the blocks.

use std::ops::{Range, RangeInclusive};

use psxtask_codec::pcm::resample;
use psxtask_codec::spu::{self, BLOCK_BYTES, BLOCK_SAMPLES};
use schemars::JsonSchema;
use serde::Deserialize;

use super::decode::decode;
use super::loops;
use crate::{Cooked, Needs, Result, Source};

/// The rate at which the SPU mixes, and at which a voice's pitch is 4096.
const SPU_RATE: u32 = 44_100;
const RATES: RangeInclusive<u32> = 2_000..=SPU_RATE;
/// More than sound RAM holds at any useful rate.
const MAX_SECONDS: usize = 240;
/// Sound RAM is filled in DMA blocks of this many bytes.
const UPLOAD_BYTES: usize = 64;
/// Shorter loops are repeated, so that rounding them to blocks hardly changes their rate.
const MIN_LOOP: usize = 8 * BLOCK_SAMPLES;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// Samples a second. A lower rate takes less sound RAM.
    rate: Option<Rate>,
    /// The first and the last sample of the loop, in place of the file's own.
    #[serde(rename = "loop")]
    looped: Option<[Sample; 2]>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
struct Rate(f64);

impl TryFrom<f64> for Rate {
    type Error = String;

    fn try_from(hertz: f64) -> Result<Self, String> {
        let (low, high) = RATES.into_inner();
        let is_valid = (low.into()..=high.into()).contains(&hertz);
        is_valid.then_some(Self(hertz)).ok_or(format!("`rate` must be from {low} to {high} Hz"))
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
struct Sample(usize);

impl TryFrom<f64> for Sample {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        is_whole.then_some(Self(number as usize)).ok_or("`loop` counts whole samples, from 0")
    }
}

/// A sound whose loop starts and ends on block boundaries, as the SPU needs.
struct Aligned {
    samples: Vec<f32>,
    blocks: Range<usize>,
    /// Samples for each sample of the source.
    ratio: f64,
}

/// Cooks a WAV, OGG, FLAC or MP3 file into a clip.
pub fn cook(source: &Source) -> Result<Cooked> {
    let settings: Settings = source.settings()?;
    let recording = decode::<1>(source, MAX_SECONDS)?;
    let [samples] = &recording.channels;
    let looped = match settings.looped {
        Some(points) => Some(checked_loop(source, points, samples.len())?),
        None => loops::in_file(source, &recording),
    };
    let rate = settings.rate.map_or(recording.rate.min(SPU_RATE).into(), |rate| rate.0);
    let ratio = rate / f64::from(recording.rate);
    let aligned = match looped {
        Some(looped) => stretch_loop(samples, looped, ratio),
        None if fades_out(samples) => pad_with_silence(samples, ratio),
        None => stretch_loop(samples, 0..samples.len(), ratio),
    };

    let mut blocks = spu::encode(&aligned.samples, aligned.blocks.clone());
    blocks.resize(blocks.len().next_multiple_of(UPLOAD_BYTES), 0);
    let pitch = aligned.ratio * f64::from(recording.rate) * 4096.0 / f64::from(SPU_RATE);
    let header = [
        pitch.round() as usize,
        aligned.samples.len().div_ceil(BLOCK_SAMPLES) * BLOCK_BYTES,
        aligned.blocks.start * BLOCK_BYTES,
        aligned.blocks.end * BLOCK_BYTES,
    ];
    let data = [header.map(|field| (field as u32).to_le_bytes()).as_flattened(), &blocks].concat();
    Ok(Cooked { needs: Needs::SoundRam(blocks.len() as u32), ..Cooked::new(data) })
}

/// The loop that the settings give, which must lie within the sound.
fn checked_loop(source: &Source, [start, end]: [Sample; 2], length: usize) -> Result<Range<usize>> {
    let (start, end) = (start.0, end.0);
    if start >= end.min(length) || end > length + 1 {
        return Err(source.error(format!(
            "the loop from sample {start} to {end} does not lie within its {length} samples; \
             change `loop` in {}.toml",
            source.path
        )));
    }
    Ok(start..end.min(length))
}

fn fades_out(samples: &[f32]) -> bool {
    samples.len() > MIN_LOOP && samples.iter().rev().take(32).all(|sample| sample.abs() < 0.002)
}

/// Aligns a sound whose end is silent anyway.
fn pad_with_silence(samples: &[f32], ratio: f64) -> Aligned {
    let samples = resample(samples, ratio);
    Aligned { blocks: 0..samples.len().div_ceil(BLOCK_SAMPLES), samples, ratio }
}

/// Aligns a loop without a gap, by choosing the nearest ratio that makes it whole blocks.
fn stretch_loop(samples: &[f32], looped: Range<usize>, ratio: f64) -> Aligned {
    let repeats = (MIN_LOOP as f64 / (looped.len() as f64 * ratio)).ceil() as usize;
    let body = samples[looped.clone()].repeat(repeats);
    let blocks = (body.len() as f64 * ratio / BLOCK_SAMPLES as f64).round() as usize;
    let length = blocks * BLOCK_SAMPLES;
    let ratio = length as f64 / body.len() as f64;

    // The middle of three turns has the loop itself on both sides, so its ends meet.
    let turns = [&samples[..looped.start], &body, &body, &body, &samples[looped.end..]].concat();
    let turns = resample(&turns, ratio);
    let (intro, rest) = turns.split_at((looped.start as f64 * ratio) as usize);
    let tail = if looped.end < samples.len() { &rest[3 * length..] } else { &[] };
    let start = intro.len().div_ceil(BLOCK_SAMPLES);
    let silence = vec![0.0; start * BLOCK_SAMPLES - intro.len()];
    let samples = [&silence, intro, &rest[length..2 * length], tail].concat();
    Aligned { samples, blocks: start..start + blocks, ratio }
}
