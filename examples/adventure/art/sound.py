"""The music and the sound effects, from a few synthesised instruments."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shapes import Array

RATE = 22050
# A pitch in hertz and a length in seconds give samples.
Instrument = Callable[[float, float], Array]


def times(seconds: float) -> Array:
    return np.arange(int(seconds * RATE), dtype=float) / RATE


def envelope(time: Array, attack: float, release: float) -> Array:
    return np.interp(time, [0, attack, time[-1] - release, time[-1]], [0, 1, 1, 0])


def partials(phase: Array, *levels: float | Array) -> Array:
    waves = [level * np.sin(2 * np.pi * (n + 1) * phase) for n, level in enumerate(levels)]
    return np.asarray(np.sum(waves, axis=0))


def harp(hertz: float, seconds: float) -> Array:
    time = times(seconds + 1)
    levels = (np.exp(-time * (2 + 2.5 * n)) / n**1.5 for n in range(1, 6))
    return partials(hertz * time, *levels) * envelope(time, 0.003, 0.1)


def flute(hertz: float, seconds: float) -> Array:
    time = times(seconds)
    vibrato = np.sin(2 * np.pi * 5 * time) * time.clip(0, 0.5) * 0.0004
    return partials(hertz * (time + vibrato), 0.6, 0.15, 0.08) * envelope(time, 0.05, 0.08)


def strings(hertz: float, seconds: float) -> Array:
    time = times(seconds + 0.2)
    low, high = (partials(hertz * it * time, 0.25, 0.12, 0.07, 0.03) for it in (0.997, 1.003))
    return (low + high) * envelope(time, 0.4, 0.4)


def bell(hertz: float, seconds: float) -> Array:
    time = times(seconds + 0.8)
    tone = np.sin(
        2 * np.pi * hertz * time + 1.5 * np.exp(-4 * time) * np.sin(7 * np.pi * hertz * time)
    )
    return 0.6 * tone * np.exp(-2.5 * time) * envelope(time, 0.002, 0.2)


def play(instrument: Instrument, score: str, beat: float, seconds: float) -> Array:
    """A score is words such as `F#4:2`, a note and its beats. `-` is a rest."""
    track, start = np.zeros(int(seconds * RATE)), 0.0
    for word in score.split():
        note, _, beats = word.partition(":")
        length = float(beats or 1) * beat
        if note != "-":
            key = (
                "C D EF G A B".index(note[0])
                + note.count("#")
                - note.count("b")
                + 12 * int(note[-1])
            )
            room = track[int(start * RATE) :]
            samples = instrument(440 * 2 ** ((key - 57) / 12), length)[: len(room)]
            room[: len(samples)] += samples
        start += length
    return track


def tune(lead: Instrument, melody: str, chords: list[str], beat: float) -> Array:
    """A bar of three beats for each chord. It ends on a rest, in which the drive seeks back."""
    seconds = 3 * beat * len(chords) + 0.8
    notes = [chord.split() for chord in chords]
    arpeggios = " ".join(bar[n] for bar in notes for n in (0, 1, 2, 3, 2, 1))
    voice, plucked = play(lead, melody, beat, seconds), play(harp, arpeggios, beat / 2, seconds)
    held = sum(play(strings, " ".join(bar[n] for bar in notes), 3 * beat, seconds) for n in (0, 2))
    sides = []
    for delay, share in (0.19, 0.7), (0.27, 0.4):
        side = voice * (1.2 - share) + plucked * share * 0.7 + held * 0.45
        for echo in 1, 2.3, 3.7:
            side[int(delay * echo * RATE) :] += 0.25 / echo * side[: -int(delay * echo * RATE)]
        sides.append(side * envelope(times(seconds), 0.01, 0.7))
    return np.stack(sides, axis=1)


def hiss(seconds: float, smoothing: int) -> Array:
    white = np.random.RandomState(smoothing).uniform(-1, 1, int(seconds * RATE))
    return np.convolve(white, np.hanning(smoothing + 2) / np.sqrt(smoothing), "same")


def thud(seconds: float, start: float, end: float, noise: float) -> Array:
    time = times(seconds)
    phase = np.cumsum(np.geomspace(start, end, len(time))) / RATE
    return (partials(phase, 1, 0.3, 0.3) + noise * hiss(seconds, 4)) * (1 - time / seconds) ** 2


def encode(path: Path, samples: Array, *options: str) -> None:
    data = (samples / abs(samples).max() * 0.8).astype("<f4").tobytes()
    source = ["-f", "f32le", "-ar", str(RATE), "-ac", str(samples.ndim), "-i", "-"]
    command = ["ffmpeg", "-y", "-v", "error", *source, *options, "-bitexact", str(path)]
    subprocess.run(command, input=data, check=True)


def write_all(music: Path, sounds: Path) -> None:
    d, g, a, b = "D3 A3 F#4 A4", "G2 D3 B3 G4", "A2 E3 C#4 A4", "B2 F#3 D4 B4"
    melody = """F#5:2 A5 B5:1.5 A5:.5 G5 F#5 E5 D5 E5:3 F#5:2 B5 D6:1.5 B5:.5 G5 A5 G5 E5 F#5:3
        B5:2 D6 A5:2 F#5 G5 F#5 D5 E5:2 A4 D5 F#5 B5 B5:1.5 A5:.5 G5 E5:2 C#5 D5:3"""
    chords = [d, g, d, a, b, g, a, d, g, d, b, a, b, g, a, d]
    encode(music / "garden.ogg", tune(flute, melody, chords, 0.46), "-q:a", "1")
    e, c, f, h = "E2 B2 G3 E4", "C2 G2 E3 C4", "F2 C3 A3 E4", "B1 F#2 D#3 B3"
    melody = """B4:2 E5 G5:2 E5 F5:2 C5 B4:3 G4 B4 E5 E5:2 C5 A4 C5 F5 D#5:3
        E5:2 G5 A5:2 F5 F#5:2 D#5 E5:3"""
    chords = [e, c, f, e, e, c, f, h, c, f, h, e]
    encode(music / "crypt.ogg", tune(bell, melody, chords, 0.44), "-q:a", "1")

    crackle = np.random.RandomState(1).rand(RATE) ** 900 * 3 + 0.25 * hiss(1, 30)
    effects = {
        "swing": hiss(0.2, 6) * np.hanning(int(0.2 * RATE)) ** 2,
        "hit": thud(0.16, 320, 70, 1.2),
        "hurt": thud(0.3, 520, 130, 0.3),
        "poof": thud(0.4, 140, 600, 1.5),
        "gate": (hiss(2, 90) + 0.3 * thud(2, 50, 75, 0)) * envelope(times(2), 0.2, 0.4),
        "fire": crackle,
        "pickup": play(harp, "A5 D6 F#6", 0.07, 0.6) * envelope(times(0.6), 0.001, 0.2),
        "fanfare": play(bell, "D5 F#5 A5 D6:4", 0.13, 1.6) * envelope(times(1.6), 0.001, 0.4),
    }
    for name, samples in effects.items():
        encode(sounds / f"{name}.ogg", samples, "-q:a", "2")
