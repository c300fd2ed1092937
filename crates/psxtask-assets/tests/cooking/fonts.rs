use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use epok_model::AssetKey;
use epok_model::AssetKind::Font as KIND;
use psxtask_assets::texture::{Picture, TRANSPARENT, texel};
use psxtask_assets::usage::Usage;
use psxtask_assets::{Cooked, Result, font};
use serde_json::Value;

use crate::{Reader, assert_refused, cook, cook_used, damage, png, run};

const TRUETYPE: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const OPENTYPE: &str = "/usr/share/fonts/opentype/urw-base35/NimbusSans-Regular.otf";

/// The position and the colour of each visible texel.
type Ink = BTreeSet<(i32, i32, u16)>;

/// Writes a line as the console does. Gives its ink and its width.
fn write(font: &Cooked, text: &str) -> (Ink, i32) {
    let data = Reader(&font.data);
    let (mut ink, mut pen, mut previous) = (Ink::new(), 0, None);
    for character in text.chars() {
        let index = (0..data.half(2)).find(|n| data.word(12 + 16 * n) == character as i32);
        let index = index.unwrap_or_else(|| panic!("the font lacks {character}"));
        let glyph = 12 + 16 * index;
        if let Some(previous) = previous.replace(glyph) {
            let pair = (data.follow(previous + 12)..).step_by(4).find(|&at| data.half(at) >= index);
            pen += pair.filter(|&at| data.half(at) == index).map_or(0, |at| data.word(at) >> 16);
        }
        let [u, v, width, height, left, top, advance, page] = font.data[glyph + 4..glyph + 12]
        else {
            unreachable!()
        };
        assert_eq!(u % 2, 0);
        let page = data.page(font, 8, page.into());
        // The border is drawn too, when a glyph is magnified.
        for y in (-1..=i32::from(height)).filter(|_| width > 0) {
            for x in -1..=i32::from(width) {
                let texel = page.texel((i32::from(u) + x) as u32, (i32::from(v) + y) as u32);
                let at = (pen + i32::from(left as i8) + x, i32::from(top as i8) + y);
                ink.extend((texel != TRANSPARENT).then_some((at.0, at.1, texel)));
            }
        }
        pen += i32::from(advance);
    }
    (ink, pen)
}

fn block(left: i32, top: i32, width: i32, height: i32, color: [u8; 4]) -> Ink {
    (0..width * height).map(|n| (left + n % width, top + n / width, texel(color))).collect()
}

const TEXT: &str = "info face=\"Two words\" size=8 unicode=1\r
common lineHeight=9 base=7 pages=2\r
page id=0 file=\"my font 0.png\"\r
page id=1 file=\"my font 1.png\"\r
char id=65   x=300 y=0 width=3 height=8 xoffset=-1 yoffset=1 xadvance=5 page=0 letter=\"\"\"\r
char id=1046 x=1 y=2 width=2 height=2 xoffset=0 yoffset=0 xadvance=4 page=1\r
kerning first=65 second=1046 amount=-2\r\n";

const XML: &str = "<?xml version='1.0'?><font><common lineHeight='9'/>
<pages><page id='0' file='my font 0.png'/><page id='1' file='my font 1.png'/></pages><chars>
<char id='65' x='300' y='0' width='3' height='8' xoffset='-1' yoffset='1' xadvance='5'/>
<char id='1046' x='1' y='2' width='2' height='2' xoffset='0' yoffset='0' xadvance='4.2' page='1'/>
</chars><kernings><kerning first='65' second='1046' amount='-2'/></kernings></font>";

fn binary() -> Vec<u8> {
    let halves = |halves: &[i16]| halves.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [&halves(&[8, 0x40, 100, 1, 0, 0, 0])[..], b"Two words\0"].concat(),
        [halves(&[9, 7, 512, 512, 2]), vec![0; 5]].concat(),
        b"my font 0.png\0my font 1.png\0".to_vec(),
        halves(&[65, 0, 300, 0, 3, 8, -1, 1, 5, 0x0f00, 1046, 0, 1, 2, 2, 2, 0, 0, 4, 0x0f01]),
        halves(&[65, 0, 1046, 0, -2]),
    ];
    let framed = (1..)
        .zip(blocks)
        .map(|(kind, block)| [&[kind][..], &(block.len() as u32).to_le_bytes(), &block].concat());
    b"BMF\x03".iter().copied().chain(framed.flatten()).collect()
}

#[test]
fn bmfont_reads_alike_in_each_encoding_with_pages_and_kerning() {
    const RED: [u8; 4] = [255, 0, 0, 255];
    let images = [png(512, 8, |_, _| [255; 4]), png(8, 8, |_, _| RED)];
    let pages = [("my font 0.png", &images[0][..]), ("my font 1.png", &images[1])];
    let with = |font: &[u8]| cook(KIND, &[&[("a.fnt", font)], &pages[..]].concat());
    let plain = with(TEXT.as_bytes()).unwrap();
    let ink = &block(-1, 1, 3, 8, [255; 4]) | &block(3, 0, 2, 2, RED);
    assert_eq!(write(&plain, "AЖ"), (ink, 7));
    assert_eq!(write(&plain, "ЖA").1, 9);

    let in_code_page =
        TEXT.replace("Two", "T\0o").replace("unicode=1", "charset=\"RUSSIAN\" unicode=0");
    let in_code_page = in_code_page.replace("1046", "198").into_bytes();
    let utf16 = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for other in [
        XML.into(),
        binary(),
        utf16,
        in_code_page.iter().map(|&byte| if byte == 0 { 0xe9 } else { byte }).collect(),
        TEXT.replace("\r\n", "\r").into(),
        TEXT.replace("my font", "C:\\Fonts\\My Font").into(),
    ] {
        assert_eq!(with(&other).unwrap(), plain, "{}", String::from_utf8_lossy(&other));
    }

    for (from, to, line, words) in [
        ("x=300", "x=510", 5, "outside the font's image"),
        ("xadvance=5", "", 5, "no `xadvance`"),
        ("xoffset=-1", "xoffset=-200", 5, "within 127"),
        ("page=1", "page=2", 6, "no page 2"),
        ("font 1", "font 2", 4, "cannot read `my font 2.png`"),
    ] {
        assert_refused(with(TEXT.replace(from, to).as_bytes()), &format!("a.fnt:{line}:1:"), words);
    }
    assert_refused(with(&binary()[..60]), "a.fnt:1:1:", "cut short");
    for file in [TEXT.as_bytes(), &binary()] {
        damage(KIND, &[&[("a.fnt", file)], &pages[..]].concat());
    }
}

#[test]
fn a_bmfont_glyph_is_found_in_any_layout_of_channels() {
    const WHITE: [u8; 4] = [255; 4];
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let layout =
        |alpha, rgb| format!("alphaChnl={alpha} redChnl={rgb} greenChnl={rgb} blueChnl={rgb}");
    let packed = format!("packed=1 {}", layout(0, 0));
    // The glyph is three texels: the letter, its outline, and nothing.
    for (common, channel, pixels, outline) in [
        (layout(0, 4), 15, [WHITE, [255, 255, 255, 0], [255, 255, 255, 0]], None),
        (layout(0, 3), 15, [BLACK, [0; 4], [0; 4]], None),
        (layout(1, 0), 15, [WHITE, BLACK, [0; 4]], Some(BLACK)),
        (layout(4, 0), 15, [WHITE, BLACK, BLACK], None),
        (layout(3, 0), 15, [[255, 255, 255, 0], [0; 4], [0; 4]], None),
        (String::new(), 0, [WHITE, BLACK, BLACK], None),
        (layout(2, 4), 15, [WHITE, [255, 255, 255, 127], [255, 255, 255, 0]], Some(BLACK)),
        (packed.clone(), 1, [[0, 0, 255, 0], [255, 255, 0, 255], [0; 4]], None),
        (packed.clone(), 4, [[255, 0, 0, 0], [0, 255, 255, 255], [0; 4]], None),
        (packed, 8, [BLACK, [255, 255, 255, 0], [0; 4]], None),
        (
            format!("packed=1 {}", layout(2, 0)),
            2,
            [[0, 255, 0, 0], [9, 120, 9, 9], BLACK],
            Some(BLACK),
        ),
    ] {
        let descriptor = format!(
            "common lineHeight=1 {common}\npage id=0 file=a.png\n\
             char id=65 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=3 chnl={channel}"
        );
        let page = png(3, 1, |x, _| pixels[x as usize]);
        let font = cook(KIND, &[("a.fnt", descriptor.as_bytes()), ("a.png", &page)]).unwrap();
        let expected =
            (0..).zip([WHITE].into_iter().chain(outline)).map(|(x, it)| (x, 0, texel(it)));
        assert_eq!(write(&font, "A").0, expected.collect(), "{common} chnl={channel}");
    }
}

fn showing(text: &str) -> Usage {
    Usage { characters: text.chars().collect(), ..Usage::default() }
}

#[test]
fn a_drawn_font_too_large_for_a_texture_keeps_what_the_game_shows() {
    let color = |cell: u32| [cell as u8 % 10 * 24, cell as u8 / 10 * 16, 0, 255];
    let image = png(400, 400, |x, y| color(x / 40 + y / 40 * 10));
    let characters: String = ('!'..='~').chain("αβγδ".chars()).collect();
    let settings =
        format!("cell = [40, 40]\ncharacters = '''{characters}'''\nextra_characters = 'δ'");
    let files = [("a.png", &image[..]), ("a.png.toml", settings.as_bytes())];
    let font = cook_used(&AssetKey::new(KIND, "a.png"), &files, showing("β")).unwrap();
    assert!(font.parts.len() > 1);
    assert_eq!(['α', 'β', 'γ', 'δ'].map(|it| font::has(&font, it)), [false, true, false, true]);
    for (character, cell) in [("!", 0), ("~", 93), ("β", 95)] {
        assert_eq!(write(&font, character).0, block(0, 0, 40, 40, color(cell)));
    }
}

#[test]
fn a_grid_must_hold_its_characters() {
    let image = png(20, 8, |_, _| [255; 4]);
    let with =
        |settings: &str| cook(KIND, &[("a.png", &image), ("a.png.toml", settings.as_bytes())]);
    assert_refused(with(""), "a.png:1:1:", "write `cell = [width, height]` in `a.png.toml`");
    assert_refused(with("cell = [10, 8]\ncharacters = 'abc'"), "a.png:1:1:", "2 cells for 3");
    assert_refused(with("cell = [0, 8]"), "a.png.toml:1:9:", "nonzero");
    assert_refused(with("cell = [99, 99]"), "a.png:1:1:", "not 0");
}

#[test]
fn the_default_font_has_a_glyph_of_its_own_for_latin_1_quotes_and_dashes() {
    let font = font::built_in();
    let mut seen = BTreeSet::new();
    for character in ('!'..='~').chain('¡'..='ÿ').chain("‘’“”–—…€".chars()) {
        let (ink, _) = write(&font, &character.to_string());
        assert!(!ink.is_empty() && seen.insert(ink), "{character}");
    }
    assert_eq!(write(&font, "\u{a0}"), write(&font, " "));
    assert!(write(&font, "é").0.is_superset(&write(&font, "e").0));
}

fn outline(path: &str, size: &str, usage: Usage) -> Result<Cooked> {
    let bytes = fs::read(path).unwrap_or_else(|cause| panic!("this test needs {path}: {cause}"));
    let name = format!("a.{}", &path[path.len() - 3..]);
    cook_used(&AssetKey::new(KIND, format!("{name}{size}")), &[(&name, &bytes)], usage)
}

#[test]
fn outline_fonts_are_spaced_and_drawn_as_harfbuzz_does() {
    const SAMPLE: &str = "AVLTo.Жé";
    for path in [TRUETYPE, OPENTYPE] {
        let font = outline(path, "#40", showing(SAMPLE)).unwrap();
        assert!(!font::has(&font, 'Я'));
        let options = ["--font-size=4000", "--output-format=json", path, SAMPLE];
        let shaped: Vec<Value> =
            serde_json::from_slice(&run(Path::new("/"), "hb-shape", &options)).unwrap();
        let characters: Vec<_> = SAMPLE.chars().map(String::from).collect();
        let mut kerned = 0;
        for (pair, glyph) in characters.windows(2).zip(&shaped) {
            let width = |text: &str| f64::from(write(&font, text).1);
            let advance = width(&pair.concat()) - width(&pair[1]);
            assert!(
                (advance - glyph["ax"].as_f64().unwrap() / 100.0).abs() <= 1.0,
                "{path}: {pair:?}"
            );
            kerned += usize::from(advance <= width(&pair[0]) - 2.0);
        }
        assert!(kerned >= 2, "{path}");

        // Glyphs move by up to half a pixel, so only what is over a pixel from the other's is wrong.
        let options =
            ["--font-size=40", "--margin=0", "--background=00000000", "-O", "png", path, "Ж"];
        let view = Picture::decode(&run(Path::new("/"), "hb-view", &options)).unwrap();
        let inked = (0..).zip(&view.texels).filter(|&(_, &texel)| texel != TRANSPARENT);
        let theirs: Vec<_> =
            inked.map(|(n, _)| (n % view.width as i32, n / view.width as i32)).collect();
        let ours: Vec<_> = write(&font, "Ж").0.into_iter().map(|(x, y, _)| (x, y)).collect();
        for (some, others) in [(&ours, &theirs), (&theirs, &ours)] {
            let is_near = |a: &(i32, i32)| {
                others.iter().any(|b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= 1)
            };
            assert!(some.len() > 150 && some.iter().all(is_near), "{path}");
        }
    }
}

#[test]
fn a_small_outline_font_keeps_its_thin_strokes() {
    let font = outline(OPENTYPE, "#6", Usage::default()).unwrap();
    for character in '!'..='~' {
        assert!(
            !write(&font, &character.to_string()).0.is_empty() || ".,:'`".contains(character),
            "{character}"
        );
    }
    assert_refused(outline(OPENTYPE, "#129", Usage::default()), "a.otf:1:1:", "from 4 to 128");
    assert_refused(cook(KIND, &[("a.ttf", b"wOFF")]), "a.ttf:1:1:", "not a TrueType");
}
