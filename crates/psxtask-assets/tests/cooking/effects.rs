use epok_model::AssetKey;
use epok_model::AssetKind::{ParticleEffect as KIND, Texture};

use crate::{assert_refused, cook, damage, png};

const SPARKS: &str = "[[emitter]]
burst = 8
speed = [1, 2.5]
direction = [0, -1]
texture = './art/spark.png'
";

fn spark() -> Vec<u8> {
    png(2, 2, |_, _| [255; 4])
}

#[test]
fn an_effect_uses_its_textures() {
    let with = |text: &str| cook(KIND, &[("a.toml", text.as_bytes()), ("art/spark.png", &spark())]);
    assert_eq!(with(SPARKS).unwrap().uses, [AssetKey::new(Texture, "art/spark.png")]);
    assert_eq!(with(SPARKS), with(&SPARKS.replace("= 8", "= 8.0")));
}

#[test]
fn bad_values_are_refused_at_their_line() {
    for (from, to, line, words) in [
        ("burst = 8", "burst = 257", 2, "whole number from 0 to 256"),
        ("burst = 8", "bursts = 8", 2, "unknown field `bursts`"),
        ("burst = 8", "", 1, "a `burst` or a `rate`"),
        ("burst = 8", "burst = 8\ndelay = 1", 3, "`duration` ends first"),
        ("[1, 2.5]", "[3, 2]", 3, "[least, most]"),
        ("[1, 2.5]", "nan", 3, "from -4096 to 4096"),
        ("[0, -1]", "'up'", 4, "a number or a list"),
        ("spark.png", "lost.png", 5, "cannot read `art/lost.png`"),
    ] {
        let text = SPARKS.replace(from, to);
        let result = cook(KIND, &[("a.toml", text.as_bytes()), ("art/spark.png", &spark())]);
        assert_refused(result, &format!("a.toml:{line}:"), words);
    }
    damage(KIND, &[("a.toml", SPARKS.as_bytes()), ("art/spark.png", &spark())]);
}
