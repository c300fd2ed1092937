//! Sounds made of sines, and finding those sines in what the console played.

use std::f32::consts::TAU;
use std::fs;
use std::process::Command;

use camino::Utf8Path;
use psxtask_emu::Session;
use psxtask_testkit::{Game, Outcome, Played};

/// A sine of this amplitude that lasts so many ticks.
pub fn sine(hertz: u32, amplitude: f32, ticks: u32, rate: u32) -> Vec<i16> {
    let phase = |n: u32| (u64::from(n) * u64::from(hertz) % u64::from(rate)) as f32 / rate as f32;
    (0..rate * ticks / 60).map(|n| (32767.0 * amplitude * (TAU * phase(n)).sin()) as i16).collect()
}

/// A 16-bit WAV file of interleaved samples.
pub fn wav(samples: &[i16], channels: u32, rate: u32) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    let tag = |name: &[u8; 4]| u32::from_le_bytes(*name);
    let header = [
        &[tag(b"RIFF"), size + 36, tag(b"WAVE")][..],
        &[
            tag(b"fmt "),
            16,
            1 | channels << 16,
            rate,
            rate * 2 * channels,
            16 << 16 | (2 * channels),
        ],
        &[tag(b"data"), size],
    ];
    let header = header.concat().into_iter().flat_map(u32::to_le_bytes);
    header.chain(samples.iter().flat_map(|sample| sample.to_le_bytes())).collect()
}

/// Adds a mono sound to the game, in the format that its name implies.
pub fn add_sound(game: &Game, path: &str, samples: &[i16], rate: u32) {
    if path.ends_with(".wav") {
        return game.write(path, wav(samples, 1, rate));
    }
    game.write("source.wav", wav(samples, 1, rate));
    let arguments = ["-nostdin", "-i", "source.wav", path];
    Outcome::of(Command::new("ffmpeg").args(arguments).current_dir(game.root())).succeeded();
}

/// A stretch of ticks in which a sine sounds.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: usize,
    pub ticks: usize,
    /// The median amplitude on the left and on the right.
    pub levels: [f32; 2],
}

/// Stereo sound.
pub struct Heard {
    samples: Vec<i16>,
    rate: usize,
}

impl Heard {
    /// Plays the game with `--audio`.
    pub fn play(game: &Game, ticks: u32) -> (Heard, Played) {
        let played = game.play_with(ticks, "", &["--audio", "target/heard.wav"]);
        (Heard::read(&game.root().join("target/heard.wav")), played)
    }

    /// Runs a session's next ticks.
    pub fn step(session: &mut Session, ticks: u32) -> Heard {
        session.console().take_audio().unwrap();
        session.step(ticks).unwrap();
        Heard { samples: session.console().take_audio().unwrap(), rate: 44_100 }
    }

    /// Reads a 16-bit WAV file with a plain header, which may still be being written.
    pub fn read(path: &Utf8Path) -> Heard {
        let file = fs::read(path).unwrap();
        let samples = file[44..].as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
        Heard { samples, rate: u32::from_le_bytes(file.as_chunks().0[6]) as usize }
    }

    /// How long it lasts.
    pub fn ticks(&self) -> usize {
        self.samples.len() * 30 / self.rate
    }

    /// When a sine sounds. Sines 300 Hz apart do not disturb each other.
    pub fn spans(&self, hertz: u32) -> Vec<Span> {
        let per_tick = self.rate / 60;
        let weights: Vec<[f32; 2]> = (0..per_tick)
            .map(|n| {
                let window = 1.0 - (TAU * n as f32 / per_tick as f32).cos();
                let (sin, cos) = (TAU * hertz as f32 * n as f32 / self.rate as f32).sin_cos();
                [sin, cos].map(|wave| wave * window * 2.0 / per_tick as f32 / 32768.0)
            })
            .collect();
        let level = |tick: &[i16], side: usize| {
            let (mut sin, mut cos) = (0.0, 0.0_f32);
            for (n, weight) in weights.iter().enumerate() {
                sin += weight[0] * f32::from(tick[2 * n + side]);
                cos += weight[1] * f32::from(tick[2 * n + side]);
            }
            cos.hypot(sin)
        };
        let ticks = self.samples.chunks_exact(2 * per_tick).enumerate();
        let levels: Vec<_> = ticks.map(|(n, tick)| (n, [level(tick, 0), level(tick, 1)])).collect();

        let sounds = |(_, [left, right]): &(usize, [f32; 2])| left.max(*right) > 0.02;
        let runs = levels.chunk_by(|a, b| sounds(a) == sounds(b));
        // The abrupt start or end of another sine spreads over all frequencies, for one tick.
        let runs = runs.filter(|run| sounds(&run[0]) && run.len() > 1);
        runs.map(|run| {
            let median = |side: usize| {
                let mut levels: Vec<f32> = run.iter().map(|(_, levels)| levels[side]).collect();
                levels.sort_by(f32::total_cmp);
                levels[levels.len() / 2]
            };
            Span { start: run[0].0, ticks: run.len(), levels: [median(0), median(1)] }
        })
        .collect()
    }

    /// Asserts the first tick and the length of each span of a sine, to within a tick.
    /// Ticks count from `origin`.
    #[track_caller]
    pub fn expect(&self, hertz: u32, origin: usize, expected: &[(usize, usize)]) -> Vec<Span> {
        let spans = self.spans(hertz);
        let matches = |(span, &(start, ticks)): (&Span, &(usize, usize))| {
            span.start.abs_diff(origin + start) <= 1 && span.ticks.abs_diff(ticks) <= 1
        };
        let all_match = spans.len() == expected.len() && spans.iter().zip(expected).all(matches);
        assert!(all_match, "{hertz} Hz: expected {expected:?} after {origin}, heard {spans:?}");
        spans
    }
}
