//! Reads WAV, OGG Vorbis, FLAC and MP3 files.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;

use psxtask_codec::pcm;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::meta::MetadataOptions;

use super::mp3;
use super::wav::Wav;
use crate::{Result, Source};

const RATES: RangeInclusive<u32> = 1_000..=384_000;

/// Samples in each channel of a source: over 20 minutes at 48 kHz.
const MAX_SAMPLES: usize = 60_000_000;

/// A decoded file, mixed down to `N` channels: one, or left and right.
pub struct Recording<const N: usize> {
    pub rate: u32,
    pub channels: [Vec<f32>; N],
    /// The file's comments, as names and values.
    pub tags: Vec<(String, String)>,
}

/// Decodes a file that may last `max_seconds`.
pub fn decode<const N: usize>(source: &Source, max_seconds: usize) -> Result<Recording<N>> {
    if let Some(wav) = Wav::parse(&source.bytes) {
        return decode_one(source, Stream::Whole(&wav.corrected(source)?), max_seconds);
    }
    let mut recordings = mp3::recordings(&source.bytes).into_iter().map(Stream::Mp3);
    let first = recordings.next().unwrap_or(Stream::Whole(&source.bytes));
    let mut joined = decode_one::<N>(source, first, max_seconds)?;
    for stream in recordings {
        let next = decode_one::<N>(source, stream, max_seconds)?;
        let ratio = f64::from(joined.rate) / f64::from(next.rate);
        for (channel, more) in joined.channels.iter_mut().zip(next.channels) {
            channel.extend(if next.rate == joined.rate {
                more
            } else {
                pcm::resample(&more, ratio)
            });
        }
        check_length(source, joined.channels[0].len(), joined.rate, max_seconds)?;
    }
    Ok(joined)
}

/// Bytes that the decoder can read in one go.
#[derive(Clone, Copy)]
enum Stream<'a> {
    Whole(&'a [u8]),
    /// Its length may be unknown, or wrong because it was cut with a tool that kept its header.
    Mp3(&'a [u8]),
}

fn decode_one<const N: usize>(
    source: &Source,
    stream: Stream,
    max_seconds: usize,
) -> Result<Recording<N>> {
    let unreadable = |cause: Error| match cause {
        Error::Unsupported(_) => source.error(
            "this is not a WAV (PCM or float), OGG Vorbis, FLAC or MP3 file; export it as one of \
             those",
        ),
        Error::ResetRequired => source.error("the file is several files joined; export it as one"),
        cause => source.error(format!("the sound file is damaged: {cause}")),
    };
    let mut file = open(stream).map_err(unreadable)?;
    let tags = tags(&mut *file);
    let no_sound = || source.error("the file holds no sound");
    let track = file.default_track(TrackType::Audio).ok_or_else(no_sound)?;
    let (track_id, promised) = (track.id, track.num_frames);
    let format = track.codec_params.as_ref().and_then(|any| any.audio()).ok_or_else(no_sound)?;
    let rate = format.sample_rate.ok_or_else(no_sound)?;
    if !RATES.contains(&rate) {
        let (low, high) = RATES.into_inner();
        return Err(source.error(format!("its rate of {rate} Hz is outside {low} to {high} Hz")));
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(format, &AudioDecoderOptions::default())
        .map_err(unreadable)?;

    let mut channels = [const { Vec::new() }; N];
    let mut interleaved = Vec::<f32>::new();
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // A file written to a pipe does not know its length, and simply ends.
            Err(Error::IoError(end)) if end.kind() == ErrorKind::UnexpectedEof => break,
            Err(cause) => return Err(unreadable(cause)),
        };
        let decoded = decoder.decode(&packet).map_err(unreadable)?;
        decoded.copy_to_vec_interleaved(&mut interleaved);
        for (channel, side) in channels.iter_mut().zip(["LEFT", "RIGHT"]) {
            let side = (N == 2).then_some(side);
            pcm::mix(&interleaved, &weights(decoded.spec().channels(), side), channel);
        }
        check_length(source, channels[0].len(), rate, max_seconds)?;
    }

    let found = channels[0].len() as u64;
    match promised {
        Some(promised) if found < promised && matches!(stream, Stream::Whole(_)) => Err(source
            .error(format!(
                "the sound file is damaged: it holds {found} of its {promised} samples"
            ))),
        _ if found == 0 => Err(no_sound()),
        _ => Ok(Recording { rate, channels, tags }),
    }
}

fn check_length(source: &Source, samples: usize, rate: u32, max_seconds: usize) -> Result<()> {
    let limit = MAX_SAMPLES.min(max_seconds * rate as usize);
    if samples > limit {
        let seconds = limit / rate as usize;
        return Err(source.error(format!("it is longer than the limit of {seconds} seconds")));
    }
    Ok(())
}

fn open<'a>(stream: Stream<'a>) -> Result<Box<dyn FormatReader + 'a>, Error> {
    let bytes: Box<dyn MediaSource> = match stream {
        Stream::Whole(bytes) => Box::new(Cursor::new(bytes)),
        // If it could seek, the decoder would guess the length and drop what follows that.
        Stream::Mp3(bytes) => Box::new(ReadOnlySource::new(bytes)),
    };
    let bytes = MediaSourceStream::new(bytes, Default::default());
    let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
    symphonia::default::get_probe().probe(&Hint::new(), bytes, format, metadata)
}

fn tags(file: &mut dyn FormatReader) -> Vec<(String, String)> {
    let mut metadata = file.metadata();
    let Some(latest) = metadata.skip_to_latest() else { return Vec::new() };
    let of_tracks = latest.per_track.iter().flat_map(|track| &track.metadata.tags);
    let tags = latest.media.tags.iter().chain(of_tracks);
    tags.map(|tag| (tag.raw.key.clone(), tag.raw.value.to_string())).collect()
}

/// The share of each of the file's speakers in one `side` of a stereo mix, or in a mono mix.
fn weights(speakers: &Channels, side: Option<&str>) -> Vec<f32> {
    let mut weights = vec![1.0; speakers.count()];
    if let (Channels::Positioned(positions), Some(side), 2..) = (speakers, side, weights.len()) {
        for (weight, (name, _)) in weights.iter_mut().zip(positions.iter_names()) {
            if !name.contains(side) {
                let is_opposite = name.contains("LEFT") || name.contains("RIGHT");
                *weight = if is_opposite { 0.0 } else { 0.5 };
            }
        }
    }
    let total = weights.iter().sum::<f32>().max(1.0);
    weights.iter().map(|weight| weight / total).collect()
}
