//! Cooks a sound into XA ADPCM, which the CD drive plays without the SPU's voices or memory.

use psxtask_codec::pcm::resample;
use psxtask_codec::xa;
use serde::Deserialize;

use super::decode::decode;
use super::loops;
use crate::{Cooked, Needs, Result, Source};

const MAX_SECONDS: usize = 20 * 60;

/// Music has no settings, and a clip's must not be ignored in silence.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {}

/// Cooks a WAV, OGG, FLAC or MP3 file into the sound data of consecutive XA sectors.
pub fn cook(source: &Source) -> Result<Cooked> {
    let Settings {} = source.settings()?;
    let recording = decode::<2>(source, MAX_SECONDS)?;
    let whole = 0..recording.channels[0].len();
    if loops::in_file(source, &recording).is_some_and(|looped| looped != whole) {
        source.warn(source.error("the file has loop points, but music loops as a whole"));
    }
    let ratio = f64::from(xa::RATE) / f64::from(recording.rate);
    let [left, right] = recording.channels.map(|channel| resample(&channel, ratio));
    Ok(Cooked { needs: Needs::Disc, ..Cooked::new(xa::encode([&left, &right])) })
}
