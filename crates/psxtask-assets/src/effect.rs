//! Particle effects, written in TOML. The data is `epok::particles::Effect`, followed by its emitters.

use std::ops::RangeInclusive;

use epok_model::{AssetKey, AssetKind};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::blend::Blend;
use crate::data::{Data, fixed};
use crate::sheet::Artwork;
use crate::texture::{self, MAX_SIDE};
use crate::{Cooked, Part, Result, Source};

/// The particles that can be alive at once, in all effects together.
const POOL: u32 = 256;
/// The most emitters in one effect.
pub const MAX_EMITTERS: usize = 32;

const SECONDS: RangeInclusive<f64> = 0.0..=600.0;
const LENGTH: RangeInclusive<f64> = 0.0..=1024.0;
const SIGNED: RangeInclusive<f64> = -4096.0..=4096.0;
const COLOR: RangeInclusive<f64> = 0.0..=2.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Effect {
    /// Starts again after each `duration`, until it is stopped.
    #[serde(default)]
    looping: bool,
    /// The seconds for which emitters run.
    #[schemars(with = "Option<f64>", extend("default" = 1))]
    duration: Field,
    #[schemars(with = "Vec<Emitter>")]
    emitter: Vec<Spanned<Emitter>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("default" = { "rate": 10 }))]
struct Emitter {
    /// Particles made at once.
    #[schemars(with = "Option<u16>", extend("default" = 0))]
    burst: Field,
    /// Particles made each second.
    #[schemars(with = "Option<f64>", extend("default" = 0))]
    rate: Field,
    /// Seconds before the emitter starts.
    #[schemars(with = "Option<f64>", extend("default" = 0))]
    delay: Field,
    /// Seconds.
    #[schemars(with = "Option<f64>", extend("default" = 1, "format" = "range"))]
    lifetime: Field,
    /// The size of the box in which particles start.
    #[schemars(with = "Option<[f64; 3]>", extend("default" = [0, 0, 0]))]
    area: Field,
    /// Where they go, along the actor's axes. With none, all round.
    #[schemars(with = "Option<[f64; 3]>", extend("default" = [0, 0, 0]))]
    direction: Field,
    /// The most degrees by which they stray from the direction.
    #[schemars(with = "Option<f64>")]
    spread: Field,
    /// Units a second.
    #[schemars(with = "Option<f64>", extend("default" = 0, "format" = "range"))]
    speed: Field,
    /// Acceleration, along the world's axes.
    #[schemars(with = "Option<[f64; 3]>", extend("default" = [0, 0, 0]))]
    gravity: Field,
    /// Each tick takes `drag / 60` of their speed.
    #[schemars(with = "Option<f64>", extend("default" = 0))]
    drag: Field,
    /// The side of the square at birth.
    #[schemars(with = "Option<f64>", extend("default" = 1))]
    size: Field,
    /// The side at death.
    #[schemars(with = "Option<f64>")]
    end_size: Field,
    /// The colour at birth.
    #[schemars(with = "Option<[f64; 3]>", extend("default" = [1, 1, 1]))]
    color: Field,
    /// The colour at death.
    #[schemars(with = "Option<[f64; 3]>")]
    end_color: Field,
    /// With none, a plain square.
    #[schemars(with = "Option<String>", extend("format" = "asset", "of" = "Texture"))]
    texture: Option<Spanned<String>>,
    /// The texture is this many frames side by side, shown over a particle's life.
    #[schemars(with = "Option<u16>", extend("default" = 1))]
    frames: Field,
    /// How a particle is mixed with what is behind it.
    #[schemars(extend("default" = "Opaque"))]
    #[serde(default)]
    blend: Blend,
}

type Field = Option<Spanned<Numbers>>;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number or a list of numbers")]
enum Numbers {
    One(f64),
    List(Vec<f64>),
}

/// Cooks an effect.
pub fn cook(source: &Source) -> Result<Cooked> {
    let effect: Effect = source.toml()?;
    let count = effect.emitter.len();
    if !(1..=MAX_EMITTERS).contains(&count) {
        return Err(
            source.error(format!("an effect has 1 to {MAX_EMITTERS} emitters, not {count}"))
        );
    }
    let read = Reader(source);
    let duration = ticks(read.number(&effect.duration, SECONDS)?.unwrap_or(1.0)).max(1);
    let mut out = Data::default();
    out.halves(&[duration]).bytes(&[count as u8, effect.looping.into()]);
    let mut cooked = Cooked::default();
    for emitter in &effect.emitter {
        let (start, emitter) = (emitter.span().start, emitter.get_ref());
        let frames = read.whole(&emitter.frames, 1.0..=64.0)?.unwrap_or(1);
        match &emitter.texture {
            Some(path) => out.id(&read.texture(path, frames.into(), &mut cooked)?),
            None => out.words(&[0]),
        };
        emitter.write_timing(&mut out, &read, start, duration)?;
        emitter.write_motion(&mut out, &read)?;
        emitter.write_look(&mut out, &read, frames)?;
    }
    Ok(Cooked { data: out.finish(), ..cooked })
}

impl Emitter {
    fn write_timing(
        &self,
        out: &mut Data,
        read: &Reader,
        start: usize,
        duration: u16,
    ) -> Result<()> {
        let burst = read.whole(&self.burst, 0.0..=POOL.into())?.unwrap_or(0);
        let rate = read.number(&self.rate, 0.0..=4096.0)?.unwrap_or(0.0);
        let delay = ticks(read.number(&self.delay, SECONDS)?.unwrap_or(0.0));
        if burst == 0 && rate == 0.0 {
            return Err(read
                .0
                .error_at(start, "the emitter makes nothing; give it a `burst` or a `rate`"));
        }
        if let Some(written) = self.delay.as_ref().filter(|_| delay >= duration) {
            return Err(read
                .0
                .error_at(written.span().start, "the effect's `duration` ends first"));
        }
        let lifetime = read.range(&self.lifetime, 0.0..=60.0)?.unwrap_or([1.0; 2]);
        out.halves(&[burst, delay]).halves(&lifetime.map(|seconds| ticks(seconds).max(1)));
        out.words(&[fixed(rate)]);
        Ok(())
    }

    fn write_motion(&self, out: &mut Data, read: &Reader) -> Result<()> {
        let direction = read.vector(&self.direction, SIGNED)?.filter(|&vector| vector != [0.0; 3]);
        let all_round = if direction.is_some() { 0.0 } else { 180.0 };
        let spread = read.number(&self.spread, 0.0..=180.0)?.unwrap_or(all_round);
        out.words(&read.vector(&self.area, 0.0..=4096.0)?.unwrap_or_default().map(fixed));
        for axis in axes(direction.unwrap_or([0.0, 1.0, 0.0])) {
            out.words(&axis.map(fixed));
        }
        out.words(&[fixed(spread)]);
        out.words(&read.range(&self.speed, SIGNED)?.unwrap_or_default().map(fixed));
        out.words(&read.vector(&self.gravity, SIGNED)?.unwrap_or_default().map(fixed));
        let drag = read.number(&self.drag, 0.0..=60.0)?.unwrap_or(0.0);
        out.words(&[fixed(1.0 - drag / 60.0)]);
        Ok(())
    }

    fn write_look(&self, out: &mut Data, read: &Reader, frames: u16) -> Result<()> {
        let size = read.number(&self.size, LENGTH)?.unwrap_or(1.0);
        out.words(&[size, read.number(&self.end_size, LENGTH)?.unwrap_or(size)].map(fixed));
        let color = read.color(&self.color)?.unwrap_or([1.0; 3]);
        // The GPU's colour for an untouched texel is 128.
        let one = if self.texture.is_some() { 128.0 } else { 255.0 };
        for color in [color, read.color(&self.end_color)?.unwrap_or(color)] {
            out.bytes(&color.map(|channel| (channel * one).round() as u8));
        }
        out.bytes(&[frames as u8, self.blend as u8]);
        Ok(())
    }
}

/// The direction, then two axes at right angles to it. For a 2D direction the first of those stays
/// in the plane.
fn axes(direction: [f64; 3]) -> [[f64; 3]; 3] {
    let unit = |v: [f64; 3]| v.map(|part| part / (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]).sqrt());
    let [x, y, z] = unit(direction);
    let [a, b, c] = if x == 0.0 && y == 0.0 { [1.0, 0.0, 0.0] } else { unit([-y, x, 0.0]) };
    [[x, y, z], [a, b, c], [y * c - z * b, z * a - x * c, x * b - y * a]]
}

fn ticks(seconds: f64) -> u16 {
    (seconds * 60.0).round() as u16
}

/// Checks each value's shape and range, at its line.
struct Reader<'a>(&'a Source<'a>);

impl Reader<'_> {
    fn number(&self, field: &Field, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        self.read(field, range, "a number", |numbers| {
            numbers.try_into().ok().map(|[one]: [f64; 1]| one)
        })
    }

    fn whole(&self, field: &Field, range: RangeInclusive<f64>) -> Result<Option<u16>> {
        self.read(field, range, "a whole number", |numbers| match *numbers {
            [number] if number.fract() == 0.0 => Some(number as u16),
            _ => None,
        })
    }

    fn range(&self, field: &Field, range: RangeInclusive<f64>) -> Result<Option<[f64; 2]>> {
        self.read(field, range, "a number or [least, most]", |numbers| match *numbers {
            [only] => Some([only; 2]),
            [least, most] if least <= most => Some([least, most]),
            _ => None,
        })
    }

    fn vector(&self, field: &Field, range: RangeInclusive<f64>) -> Result<Option<[f64; 3]>> {
        self.read(field, range, "[x, y] or [x, y, z], each", |numbers| match *numbers {
            [x, y] => Some([x, y, 0.0]),
            _ => numbers.try_into().ok(),
        })
    }

    fn color(&self, field: &Field) -> Result<Option<[f64; 3]>> {
        self.read(field, COLOR, "[red, green, blue], each", |numbers| numbers.try_into().ok())
    }

    /// Adds an emitter's texture to the effect. A particle is one polygon, so an image that is too
    /// large for one texture is scaled, to a width that its frames divide.
    fn texture(
        &self,
        path: &Spanned<String>,
        frames: u32,
        effect: &mut Cooked,
    ) -> Result<AssetKey> {
        let file = self.0.rooted(path.get_ref());
        let file = file.map_err(|fault| self.0.error_at(path.span().start, fault.message))?;
        let settings: texture::Settings = file.settings()?;
        let Artwork { image, animation } = Artwork::read(&file)?;
        let [width, height] = settings.size_of(&image);
        if animation.is_some() {
            let message = "particles show only the first frame of an Aseprite file";
            self.0.warn(self.0.error_at(path.span().start, message));
        } else if width.max(height) <= MAX_SIDE {
            let key = AssetKey::new(AssetKind::Texture, file.path);
            effect.uses.push(key.clone());
            return Ok(key);
        }
        let key = AssetKey::new(AssetKind::Texture, format!("{}#strip{frames}", file.path));
        let strip = image.averaged([width.min(MAX_SIDE - MAX_SIDE % frames), height.min(MAX_SIDE)]);
        effect
            .parts
            .push(Part { key: key.clone(), cooked: texture::encode(&strip, settings.depth) });
        Ok(key)
    }

    fn read<T>(
        &self,
        field: &Field,
        range: RangeInclusive<f64>,
        expected: &str,
        shape: fn(&[f64]) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(field) = field else { return Ok(None) };
        let numbers = match field.get_ref() {
            Numbers::One(number) => std::slice::from_ref(number),
            Numbers::List(numbers) => numbers,
        };
        let value = shape(numbers).filter(|_| numbers.iter().all(|number| range.contains(number)));
        value.map(Some).ok_or_else(|| {
            let message = format!("expected {expected} from {} to {}", range.start(), range.end());
            self.0.error_at(field.span().start, message)
        })
    }
}
