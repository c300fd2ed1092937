use std::collections::HashSet;

use epok_model::{AssetKey, AssetKind};
use psxtask_assets::bundle::{self, Scene};
use psxtask_assets::texture::Texture;
use psxtask_assets::{Cooked, Needs, vram};

use crate::{Random, cook, png};

fn texture(width: u32, height: u32, depth: u32) -> Cooked {
    let file = png(width, height, |_, _| [width as u8, height as u8, 0, 255]);
    let settings = format!("depth = {depth}");
    cook(AssetKind::Texture, &[("a.png", &file), ("a.png.toml", settings.as_bytes())]).unwrap()
}

/// Packs a scene whose assets are called `0`, `1` and so on.
fn pack(assets: &[Cooked]) -> Result<Vec<u8>, String> {
    let keys: Vec<_> =
        (0..assets.len()).map(|n| AssetKey::new(AssetKind::Texture, n.to_string())).collect();
    let scene = Scene { file: "cave.toml", actors: &[], assets: keys.iter().zip(assets).collect() };
    bundle::pack(&[scene]).map_err(|error| error.to_string())
}

#[test]
fn placements_overlap_nothing_and_stay_within_reach_of_their_page() {
    let mut random = Random(7);
    let mut side =
        || if random.below(2) == 0 { 8 << random.below(4) } else { 1 + random.below(130) };
    let cooked: Vec<_> = (0..90).map(|n| texture(side(), side(), 4 << (n % 3))).collect();
    let textures: Vec<_> = cooked.iter().map(|cooked| Texture::new(&cooked.data)).collect();

    let mut taken = vec![false; 1024 * 512];
    let mut take = |(left, top): (u32, u32), width: u32, height: u32| {
        assert!(left + width <= 1024 && top + height <= 512);
        for n in 0..width * height {
            let word = &mut taken[((top + n / width) * 1024 + left + n % width) as usize];
            assert!(!std::mem::replace(word, true), "overlap in the rectangle at {left}, {top}");
        }
    };
    take((0, 0), 320, 480);
    let mut palettes = HashSet::new();
    for (texture, at) in textures.iter().zip(vram::pack(&textures).unwrap()) {
        take(at.pixels, (texture.width * texture.depth as u32).div_ceil(16), texture.height);
        if palettes.insert((texture.palette, at.palette)) {
            take(at.palette, texture.palette.len() as u32 / 2, 1);
        }
        assert_eq!(at.palette.0 % 16, 0);
        let (u, v) = (at.pixels.0 % 64 * 16 / texture.depth as u32, at.pixels.1 % 256);
        for (start, length) in [(u, texture.width), (v, texture.height)] {
            assert!(start + length <= 256 && (!length.is_power_of_two() || start % length == 0));
        }
    }
}

#[test]
fn vram_holds_all_22_pages_and_no_more() {
    let page = texture(256, 256, 4);
    let distinct = |n| {
        let mut page = page.clone();
        *page.data.last_mut().unwrap() = n;
        page
    };
    let mut pages: Vec<_> = (0..22).map(distinct).collect();
    assert!(pack(&pages).is_ok());
    pages.push(texture(256, 128, 16));
    let error = pack(&pages).unwrap_err();
    assert!(
        error
            .starts_with("cave.toml:1:1: the scene is over its VRAM budget, with no room for `22`"),
        "{error}"
    );
    let (needed, budget) = (22 * (32768 + 32) + 65536, 2 * (1024 * 512 - 320 * 480));
    assert!(error.contains(&format!("need {needed} bytes of {budget}")), "{error}");
    assert_eq!(error.lines().nth(2).unwrap().trim(), "65536 bytes  22");
}

#[test]
fn sound_and_main_ram_have_budgets_too() {
    let clip = |bytes| Cooked { needs: Needs::SoundRam(bytes), ..Cooked::default() };
    assert!(pack(&[clip(200_000), clip(320_000)]).is_ok());
    let error = pack(&[clip(201_600), clip(320_000)]).unwrap_err();
    assert!(error.contains("sound RAM budget") && error.contains("521600 bytes"), "{error}");

    let error = pack(&[Cooked::new(vec![0; 1 << 20]), Cooked::new(vec![0; 2 << 20])]).unwrap_err();
    assert!(error.contains("main RAM budget, with no room for `1`"), "{error}");
}

#[test]
fn scenes_share_an_assets_data() {
    let (key, asset) = (AssetKey::new(AssetKind::Mesh, "a"), Cooked::new(vec![1; 10_000]));
    let scene = || Scene { file: "a.toml", actors: &[], assets: [(&key, &asset)].into() };
    assert!(bundle::pack(&[scene(), scene(), scene()]).unwrap().len() < 11_000);
}
