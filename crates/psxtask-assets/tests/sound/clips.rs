//! Clips, as ffmpeg's decoder of the SPU's format hears them.

use epok_model::AssetKind;
use psxtask_assets::Needs;

use crate::{cook, encoded, ffmpeg, floats, sine, tone};

struct Clip {
    rate: f64,
    /// In bytes of `blocks`.
    looped: std::ops::Range<usize>,
    end: usize,
    blocks: Vec<u8>,
}

impl Clip {
    fn new(name: &str, bytes: &[u8], settings: &str) -> Self {
        let cooked = cook(AssetKind::AudioClip, name, bytes, settings).unwrap();
        let (header, blocks) = cooked.data.split_at(16);
        assert_eq!(cooked.needs, Needs::SoundRam(blocks.len() as u32));
        let field = |n: usize| u32::from_le_bytes(header.as_chunks().0[n]) as usize;
        let rate = field(0) as f64 * 44_100.0 / 4096.0;
        Self { rate, end: field(1), looped: field(2)..field(3), blocks: blocks.to_vec() }
    }

    /// The clip's samples, with its loop played `turns` times.
    fn play(&self, turns: usize) -> Vec<f32> {
        let (intro, tail) = (..self.looped.start, self.looped.end..self.end);
        let body = self.blocks[self.looped.clone()].repeat(turns);
        let blocks = [&self.blocks[intro], &body, &self.blocks[tail]].concat();
        let mut vag = [u32::from_be_bytes(*b"VAGp"), 0x20, 0, blocks.len() as u32, 44_100]
            .map(u32::to_be_bytes)
            .concat();
        vag.resize(48, 0);
        vag.extend(blocks);
        floats(&ffmpeg(&[("clip.vag", &vag)], "-i clip.vag -f f32le", "raw"))
    }

    fn seconds(&self, bytes: usize) -> f64 {
        (bytes / 16 * 28) as f64 / self.rate
    }
}

fn wav(samples: Vec<f32>, rate: u32) -> Vec<u8> {
    encoded(&[samples], rate, "", "sound.wav")
}

/// Adds a sampler chunk with one loop, after a chunk of odd length.
fn with_loop(mut wav: Vec<u8>, first: u32, last: u32) -> Vec<u8> {
    wav.extend(b"note\x01\0\0\0!\0smpl");
    wav.extend(
        [60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).concat(),
    );
    let size = wav.len() as u32 - 8;
    wav[4..8].copy_from_slice(&size.to_le_bytes());
    wav
}

fn refusal(name: &str, bytes: &[u8], settings: &str) -> String {
    cook(AssetKind::AudioClip, name, bytes, settings).unwrap_err().to_string()
}

#[test]
fn every_kind_of_file_keeps_its_tone_level_and_length() {
    for (name, options, rate, channels) in [
        ("u8.wav", "-c:a pcm_u8", 11_025, 1),
        ("s16.WAV", "-f wav", 22_050, 2),
        ("s24.wav", "-c:a pcm_s24le", 48_000, 6),
        ("s32.wav", "-c:a pcm_s32le", 96_000, 1),
        ("f32.wav", "-c:a pcm_f32le", 44_100, 3),
        ("f64.wav", "-c:a pcm_f64le", 8_000, 1),
        ("piped.wav", "-seekable 0", 8_000, 1),
        ("a.ogg", "", 32_000, 2),
        ("a.flac", "", 44_100, 2),
        ("a.mp3", "-metadata title=Tone", 44_100, 2),
    ] {
        let source = vec![sine(440.0, 0.5, rate, rate as usize / 4); channels];
        let clip = Clip::new(name, &encoded(&source, rate, options, name), "");
        assert!((clip.rate / f64::from(rate.min(44_100)) - 1.0).abs() < 0.01, "{name}");
        assert!(
            (clip.seconds(clip.end) - 0.25).abs() < 0.004,
            "{name}: {}",
            clip.seconds(clip.end)
        );
        let (amplitude, purity) = tone(&clip.play(1)[600..1000], 440.0, clip.rate);
        assert!(
            (amplitude - 0.5).abs() < 0.03 && purity > 25.0,
            "{name}: {amplitude}, {purity} dB"
        );
    }
}

#[test]
fn a_lower_rate_filters_what_it_cannot_hold() {
    let [low, high] = [1_000.0, 9_000.0].map(|hertz| sine(hertz, 0.4, 44_100, 8_820));
    let both = low.iter().zip(high).map(|(low, high)| low + high).collect();
    let clip = Clip::new("a.wav", &wav(both, 44_100), "rate = 11025.0");
    assert!((clip.rate - 11_025.0).abs() < 100.0);
    let samples = &clip.play(1)[300..1500];
    assert!((tone(samples, 1_000.0, clip.rate).0 - 0.4).abs() < 0.01);
    assert!(tone(samples, 11_025.0 - 9_000.0, clip.rate).0 < 0.004, "9 kHz folded back");
}

#[test]
fn loop_points_from_every_place_loop_without_a_seam() {
    // Ten cycles of 441 Hz, between an intro and a tail of other lengths than whole blocks.
    let samples = sine(441.0, 0.5, 44_100, 2_000);
    let tagged =
        |tags, name| (name, encoded(std::slice::from_ref(&samples), 44_100, tags, name), "");
    for (name, bytes, settings) in [
        ("sampler.wav", with_loop(wav(samples.clone(), 44_100), 333, 1_332), ""),
        ("set.wav", with_loop(wav(samples.clone(), 44_100), 1, 2), "loop = [333, 1333.0]"),
        tagged("-metadata LOOPSTART=333 -metadata LOOPLENGTH=1000", "length.flac"),
        tagged("-q:a 10 -metadata loop_start=333 -metadata loop_end=1333", "end.ogg"),
    ] {
        let clip = Clip::new(name, &bytes, settings);
        let intro = clip.seconds(clip.looped.start) * 44_100.0;
        assert!((332.0..361.0).contains(&intro), "{name}: {intro}");
        assert!((clip.seconds(clip.looped.len()) * 44_100.0 - 1_000.0).abs() < 1.0, "{name}");
        let ten_cycles = (clip.looped.len() / 16 * 28) as f64;
        let (_, purity) = tone(&clip.play(5)[200..5_900], 10.0, ten_cycles);
        assert!(purity > 35.0, "{name}: {purity} dB");

        let flagged = |at: usize| clip.blocks[at + 1] != 0;
        let flags = (0..=clip.end).step_by(16).filter(|&at| flagged(at));
        let flags: Vec<_> = flags.map(|at| (at, clip.blocks[at + 1])).collect();
        assert_eq!(flags, [(clip.looped.end - 16, 3), (clip.end, 5)], "{name}");
    }
}

#[test]
fn a_single_cycle_loops_at_its_own_pitch() {
    let clip = Clip::new("a.wav", &wav(sine(1_000.0, 0.5, 10_000, 10), 10_000), "");
    let (amplitude, purity) = tone(&clip.play(3), 1_000.0, clip.rate);
    assert!((amplitude - 0.5).abs() < 0.02 && purity > 20.0, "{amplitude}, {purity} dB");
}

#[test]
fn bad_files_and_settings_are_named() {
    let samples = sine(440.0, 0.5, 8_000, 8_000);
    let good = wav(samples.clone(), 8_000);
    let flac = encoded(&[samples], 8_000, "", "a.flac");
    let long = ffmpeg(&[], "-f lavfi -i anullsrc=r=1000:cl=mono -t 241 -c:a pcm_u8", "a.wav");
    for (message, expected) in [
        (refusal("a.wav", b"", ""), "a.wav:1:1: this is not a WAV"),
        (refusal("a.wav", &good[..30], ""), "a.wav:1:1: the sound file is damaged"),
        (refusal("a.flac", &flac[..flac.len() - 900], ""), "a.flac:1:1: the sound file is damaged"),
        (refusal("a.wav", &wav(Vec::new(), 8_000), ""), "a.wav:1:1: the file holds no sound"),
        (refusal("a.wav", &long, ""), "a.wav:1:1: it is longer than the limit of 240 seconds"),
        (refusal("a.wav", &good, "\nrate = 96000"), "a.wav.toml:2:8: `rate` must be from"),
        (refusal("a.wav", &good, "loop = [0.5, 1]"), "`loop` counts whole samples"),
        (refusal("a.wav", &good, "speed = 2"), "a.wav.toml:1:1: unknown field `speed`"),
        (refusal("a.wav", &good, "loop = [10, 9000]"), "does not lie within its 8000"),
    ] {
        assert!(message.contains(expected), "{message}");
    }
}

/// A file's clip, and the messages of its warnings.
fn cooked(name: &str, bytes: &[u8]) -> (Vec<u8>, String) {
    let cooked = cook(AssetKind::AudioClip, name, bytes, "").unwrap();
    (cooked.data, cooked.warnings.iter().map(|warning| warning.message.as_str()).collect())
}

#[test]
fn a_wav_with_wrong_or_unknown_sizes_is_read_whole() {
    let good = wav(sine(440.0, 0.5, 8_000, 2_000), 8_000);
    let at_data = good.windows(4).position(|name| name == b"data").unwrap() + 4;
    let (riff, data) = (good.len() as u32 - 8, 4_000);
    let expected = cooked("a.wav", &good);
    for (sizes, warning) in [
        ([riff - 4, data], ""),
        ([riff + 8, data], ""),
        ([0, 0], ""),
        ([36, 0], ""),
        ([0x7fff_f024, 0x7fff_f000], ""),
        ([0x8000_0024, 0x8000_0000], ""),
        ([u32::MAX, u32::MAX - 36], ""),
        ([riff, data + 44], "the file may be cut short: it holds 4000 of its 4044 bytes of sound"),
    ] {
        let mut file = good.clone();
        file[4..8].copy_from_slice(&sizes[0].to_le_bytes());
        file[at_data..at_data + 4].copy_from_slice(&sizes[1].to_le_bytes());
        assert!(cooked("a.wav", &file) == (expected.0.clone(), warning.into()), "{sizes:x?}");
    }
    let rf64 = ffmpeg(&[("in.wav", &good)], "-i in.wav -rf64 always", "a.wav");
    assert!(rf64.starts_with(b"RF64") && cooked("a.wav", &rf64) == expected);
    let unpadded = [&good[..12], b"note\x01\0\0\0!", &good[12..]].concat();
    assert!(cooked("a.wav", &unpadded) == expected);
}

#[test]
fn loop_points_that_are_empty_or_outside_the_sound_do_not_silence_it() {
    let samples = sine(440.0, 0.5, 8_000, 2_000);
    let plain = wav(samples.clone(), 8_000);
    let looped = |first, last| cooked("a.wav", &with_loop(plain.clone(), first, last));
    let whole = cooked("a.wav", &plain);
    assert!(looped(0, 0) == whole && looped(700, 700) == whole);
    for (found, expected, outcome) in [
        (looped(5_000, 9_000), &whole, "so it all loops"),
        (looped(900, 100), &whole, "so it all loops"),
        (looped(100, u32::MAX), &looped(100, 1_999), "so the loop ends with it"),
    ] {
        assert!(found.0 == expected.0 && found.1.ends_with(outcome), "{}", found.1);
    }
    let empty =
        encoded(&[samples], 8_000, "-metadata LOOPSTART=0 -metadata LOOPLENGTH=0", "a.flac");
    let clip = Clip::new("a.flac", &empty, "");
    assert_eq!(clip.looped, 0..clip.end);
}

#[test]
fn joined_mp3s_play_one_after_the_other() {
    let mp3 = |hertz, rate: u32, channels, options| {
        let samples = vec![sine(hertz, 0.5, rate, rate as usize / 2); channels];
        encoded(&samples, rate, options, "a.mp3")
    };
    let first = mp3(440.0, 22_050, 1, "-write_id3v1 1 -metadata title=One");
    // With no header, an MP3 cannot say which of its samples are the encoder's padding.
    for (second, padding) in [
        (mp3(880.0, 22_050, 1, ""), 0.004),
        (mp3(880.0, 48_000, 2, "-id3v2_version 0"), 0.004),
        (mp3(880.0, 22_050, 1, "-id3v2_version 0 -write_xing 0 -q:a 2"), 0.09),
    ] {
        let clip = Clip::new("a.mp3", &[&first[..], &second].concat(), "");
        assert!((clip.seconds(clip.end) - 1.0).abs() < padding, "{}", clip.seconds(clip.end));
        let samples = clip.play(1);
        for (start, hertz) in [(5_000, 440.0), (17_000, 880.0)] {
            let (amplitude, _) = tone(&samples[start..start + 1_000], hertz, clip.rate);
            assert!((amplitude - 0.5).abs() < 0.05, "{hertz} Hz: {amplitude}");
        }
    }
}

#[test]
fn damaged_headers_never_panic() {
    let mut seed = 1_u32;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize % limit
    };
    for name in ["a.wav", "a.flac", "a.ogg", "a.mp3"] {
        let good =
            encoded(&[sine(440.0, 0.5, 8_000, 300)], 8_000, "-metadata_header_padding 0", name);
        let refused = (0..60).filter(|_| {
            let mut bytes = good.clone();
            for _ in 0..3 {
                bytes[below(100)] = [0, 1, 0xff, below(256) as u8][below(4)];
            }
            cook(AssetKind::AudioClip, name, &bytes, "").is_err()
        });
        assert!(refused.count() > 0, "{name}");
    }
}
