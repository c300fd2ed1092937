//! Large images, Aseprite files, and the rules of the console's GPU that emulators do not enforce.

#[path = "../../../psxtask-assets/tests/cooking/aseprite.rs"]
mod aseprite;

use std::fs;

use object::{Object, ObjectSymbol};
use psxtask_emu::{Boot, Launch, Session};
use psxtask_testkit::Game;

use self::aseprite::{VISIBLE, cel, layer};
use crate::art::Art;
use crate::{actor, game, widget};

fn sprite(lines: &str, properties: &str) -> String {
    actor("Actor2D", lines, "SpriteComponent", properties)
}

#[test]
fn large_images_fill_the_screen_and_keep_their_frames() {
    const SHEET: &str = "texture = 'assets/sheet.png', frame_size = [30, 20]";
    // Its frames have empty margins. The loose copy is cut into cells that ignore them.
    let sheet = Art::new(390, 60, |x, y| {
        (x % 30 > 2 && y % 20 < 17).then_some([
            x as u8 % 5 * 6,
            y as u8 % 3 * 9,
            (x / 30 + 1) as u8,
        ])
    });
    let frame = |n: i32| sheet.crop(n % 13 * 30, n / 13 * 20, 30, 20);
    let backdrop = Art::new(700, 240, |x, y| Some([(x / 100) as u8, y as u8 % 7, x as u8 % 5]));
    let played = game(&[
        sprite("position = [-380, 0]", "texture = 'assets/backdrop.png', pivot = [0, 0]"),
        sprite("position = [25, 20]", &format!("{SHEET}, frame = 25")),
        sprite("position = [65, 20]", &format!("{SHEET}, frame = 12, flip_x = true")),
        sprite(
            "position = [150, 40]\nscale = [3, 2]",
            &format!("{SHEET}, frame = 4, flip_y = true"),
        ),
        sprite("position = [240, 40]\nrotation = 90", &format!("{SHEET}, frame = 9")),
        sprite(
            "position = [280, 40]\nrotation = -90\nscale = [2, 2]",
            &format!("{SHEET}, frame = 38"),
        ),
        // After 3 ticks at 1000 a second it has moved on 50 frames, of 39.
        sprite("position = [25, 60]", &format!("{SHEET}, frames_per_second = 1000")),
        widget([-71, 100, 390, 60], "ImageComponent", "texture = 'assets/loose.png'"),
        widget([-301, 170, 780, 60], "ImageComponent", "texture = 'assets/loose.png'"),
    ])
    .file("assets/sheet.png", sheet.png())
    .file("assets/loose.png", sheet.png())
    .file("assets/backdrop.png", backdrop.png())
    .play(3, "");

    let mut screen = Art::screen();
    screen.draw(&backdrop, -380, 0);
    screen.draw(&frame(25), 10, 10);
    screen.draw(&frame(12).mirrored(), 50, 10);
    screen.draw(&frame(4).upside_down().magnified(3, 2), 105, 20);
    screen.draw(&frame(9).transposed().mirrored(), 230, 25);
    screen.draw(&frame(38).transposed().upside_down().magnified(2, 2), 260, 10);
    screen.draw(&frame(11), 10, 50);
    screen.draw(&sheet, -71, 100);
    screen.draw(&sheet.magnified(2, 1), -301, 170);
    screen.assert_shown(&played.picture);
}

#[test]
fn a_turned_frame_has_whole_edge_texels_and_none_of_its_neighbours() {
    let color = |x: i32, y: i32| match (x / 4, y / 4) {
        (1, 1) => [x as u8 * 4, y as u8 * 4, 0],
        _ => [0, 0, 31],
    };
    let properties = "texture = 'assets/a.png', frame_size = [4, 4], frame = 4";
    let played = game(&[
        sprite("position = [100, 120]\nrotation = 30\nscale = [20, 20]", properties),
        sprite("position = [220, 120]\nrotation = 50", properties),
        sprite("position = [250, 120]\nscale = [2.7, 0.7]", properties),
    ])
    .file("assets/a.png", Art::new(12, 12, |x, y| Some(color(x, y))).png())
    .play(1, "");
    assert_eq!(played.picture.find(|[_, _, blue]| blue > 0).len(), 0);
    for (x, y) in (0..16).map(|n| (4 + n % 4, 4 + n / 4)) {
        let shown = played.picture.find(|pixel| pixel.map(|it| it >> 3) == color(x, y));
        let area = shown.into_iter().filter(|&(x, _)| x < 200).count();
        assert!((360..440).contains(&area), "texel ({x}, {y}) has {area} pixels");
    }
}

const HERO: &str = "local Hero = epok.Actor2D:extend()
Hero.sprite = epok.ComponentRef(epok.SpriteComponent)
function Hero:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Cross) then self.sprite:play_once('hit') end
    if epok.input.held(epok.Button.Right) then self.sprite:play('run') end
end
return Hero";

#[test]
fn the_tags_of_an_aseprite_file_play_by_name() {
    let frame = |(n, milliseconds): (u8, u16)| {
        let mut chunks = vec![cel(0, [1, 2, 5, 4], [8 * (n + 1), 0, 0, 255], 255, 0)];
        if n == 0 {
            let tags = [("idle", 0, 1, 0), ("run", 2, 4, 2), ("hit", 5, 6, 1)];
            chunks.splice(..0, [layer(VISIBLE, 0, 0, 0), aseprite::tags(&tags)]);
        }
        (milliseconds, chunks)
    };
    let frames: Vec<_> = (0..).zip([50, 150, 100, 100, 100, 100, 100]).map(frame).collect();
    let hero = actor(
        "Hero",
        "name = 'hero'\nposition = [4, 4]\nproperties = { sprite = 'hero/SpriteComponent' }",
        "SpriteComponent",
        "texture = 'assets/hero.aseprite', flipbook = 'idle'",
    );
    let game = game(&[hero])
        .settings("lua_profile = 2")
        .script("Hero", HERO)
        .file("assets/hero.aseprite", aseprite::file([8, 8], &frames));
    // `idle` takes 3 ticks and then 9, `run` goes there and back, and `hit` is reversed.
    for (ticks, input, shown) in
        [(4, "", 1), (14, "", 0), (21, "1 0 right", 3), (40, "1 0 cross", 5)]
    {
        let mut screen = Art::screen();
        screen.draw(&Art::flat(5, 4, [shown + 1, 0, 0]), 1, 2);
        screen.assert_shown(&game.play(ticks, input).picture);
    }

    game.replace("assets/scripts/Hero.lua", "'run'", "'rum'");
    game.replace("assets/scenes/main.toml", "'idle'", "'sleep'");
    game.run(&["psx"])
        .failed_with("assets/scripts/Hero.lua:5:")
        .failed_with("did you mean `run`?")
        .failed_with("`assets/hero.aseprite` has no flipbook named `sleep`");
}

/// The commands of each node of the list that the GPU was last given.
fn packets(game: &Game) -> Vec<Vec<u32>> {
    let executable = game.build();
    let elf = fs::read(executable.with_extension("elf")).unwrap();
    let elf = object::File::parse(&*elf).unwrap();
    let first = elf.symbols().find(|symbol| symbol.name().unwrap().contains("8preamble")).unwrap();
    let launch = Launch::new(Boot::executable(&executable), &executable.with_extension("json"));
    let mut session = Session::start(&launch.unwrap(), drop).unwrap();
    session.step(1).unwrap();
    session.present().unwrap();
    let ram = session.console().read(0, 2 << 20).unwrap();
    let word =
        |address: u32| u32::from_le_bytes(ram.as_chunks().0[address as usize % ram.len() / 4]);
    let next = |&node: &u32| Some(word(node) & 0xff_ffff).filter(|&next| next != 0xff_ffff);
    let nodes = std::iter::successors(Some(first.address() as u32), next).skip(1);
    nodes.map(|node| (1..=word(node) >> 24).map(|n| word(node + 4 * n)).collect()).collect()
}

#[test]
fn rectangles_have_an_even_u_and_width_and_nodes_at_most_14_words() {
    let art = Art::gradient(21, 16, 5);
    let map = |side: u32| {
        format!(
            "<map orientation='orthogonal' width='5' height='1' tilewidth='{side}' tileheight='{side}'>
<tileset firstgid='1' tilewidth='{side}' tileheight='{side}'><image source='a.png'/></tileset>
<layer><data encoding='csv'>1,1,1,1,1</data></layer></map>"
        )
    };
    let mut actors = vec![
        widget([0, 200, 320, 0], "TextComponent", "text = 'Grumpy “wizards” — à l’œuvre!'"),
        widget([-3, 100, 50, 20], "ImageComponent", "texture = 'assets/a.png', tiled = true"),
    ];
    let mut screen = Art::screen().crop(0, 0, 320, 190);
    screen.draw(&Art::new(50, 20, |x, y| art.get(x % 21, y % 16)), -3, 100);
    for (n, width) in (0..6).map(|n| (n, [3, 4][n as usize / 3])) {
        let properties = format!(
            "texture = 'assets/a.png', frame_size = [{width}, 0], frame = {n}, pivot = [0, 0]"
        );
        actors.push(sprite(&format!("position = [{}, 70]", 10 * n - 1), &properties));
        let frame = if n == 5 { 0 } else { n };
        screen.draw(&art.crop(frame * width, 0, width, 16), 10 * n - 1, 70);
    }
    for (row, side) in (0..).zip([7, 8, 16]) {
        let position = format!("position = [-1, {}]", 20 * row);
        actors.push(actor(
            "Actor2D",
            &position,
            "TileMapComponent",
            &format!("map = 'assets/{side}.tmx'"),
        ));
        (0..5).for_each(|n| screen.draw(&art.crop(0, 0, side, side), n * side - 1, 20 * row));
    }
    let mut game =
        game(&actors).file("assets/a.png", art.png()).file("assets/a.png.toml", "depth = 16");
    for side in [7, 8, 16] {
        game = game.file(&format!("assets/{side}.tmx"), map(side));
    }
    screen.assert_shown(&game.play(1, "").picture);

    let mut rectangles = 0;
    for packet in packets(&game) {
        assert!(packet.len() <= 14, "{packet:x?}");
        let mut rest = packet.as_slice();
        while let [command, ..] = rest {
            let (words, width) = match command >> 24 & 0xfc {
                0x00 | 0xe0 => (1, None),
                0x2c => (9, None),
                0x64 => (4, Some(rest[3])),
                0x74 | 0x7c => (3, Some(0)),
                _ => panic!("an unexpected command in {packet:x?}"),
            };
            if let Some(width) = width {
                assert_eq!((rest[2] % 2, width % 2), (0, 0), "{packet:x?}");
                rectangles += 1;
            }
            rest = &rest[words..];
        }
    }
    assert!(rectangles >= 15 + 25, "{rectangles}");
}
