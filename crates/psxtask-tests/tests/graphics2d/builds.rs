use psxtask_testkit::{Game, Picture};

use crate::art::Art;
use crate::{actor, game, scene, widget};

fn image(x: i32, name: &str) -> String {
    widget([x, 0, 8, 8], "ImageComponent", &format!("texture = 'assets/{name}.png'"))
}

/// The assets that a build cooks.
fn cooked(game: &Game) -> Vec<String> {
    let outcome = game.run(&["psx", "--explain"]).succeeded();
    let output = outcome.stderr + &outcome.stdout;
    let paths = output.lines().filter_map(|line| line.split_once("cook Texture assets/"));
    let mut names: Vec<_> =
        paths.filter_map(|(_, rest)| Some(rest.split_once(".png")?.0.to_owned())).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn only_used_assets_are_cooked_and_only_when_they_change() {
    let game = game(&[image(0, "a"), image(8, "b")])
        .file("assets/a.png", Art::flat(8, 8, [31, 0, 0]).png())
        .file("assets/b.png", Art::flat(8, 8, [0, 31, 0]).png())
        .file("assets/unused.png", "not an image");
    assert_eq!(cooked(&game), ["a", "b"]);
    assert!(cooked(&game).is_empty());

    game.write("assets/b.png.toml", "depth = 16");
    assert_eq!(cooked(&game), ["b"]);
    let blue = Art::flat(8, 8, [0, 0, 31]);
    game.write("assets/a.png", blue.png());
    assert_eq!(cooked(&game), ["a"]);
    blue.assert_shown(&game.play(1, "").picture);

    game.write("assets/a.png", &blue.png()[..40]);
    game.write("assets/b.png.toml", "\ndepth = 5");
    game.run(&["psx"])
        .failed_with("assets/a.png:1:1: the image is damaged")
        .failed_with("assets/b.png.toml:2:9: `depth` is 4, 8 or 16");
}

const GATE: &str = "local Gate = epok.Actor2D:extend()
function Gate:tick(delta_seconds)
    if epok.input.pressed(3, 0) then epok.request_scene(1) end
    if epok.input.pressed(14, 0) then epok.spawn('Ghost') end
end
return Gate";

#[test]
fn each_scene_has_vram_to_itself_and_pays_for_what_it_can_spawn() {
    // VRAM holds four of these at 16 bits, but not five.
    let page = |n: u8| Art::flat(256, 256, [n, 31 - n, 0]);
    let pages =
        |numbers: std::ops::Range<u8>| numbers.map(|n| image(8 * i32::from(n), &n.to_string()));
    let gate = actor("Gate", "", "SpriteComponent", "");
    let mut game = game(&pages(0..3).chain([gate]).collect::<Vec<_>>())
        .scene("other", &scene(&pages(3..6).collect::<Vec<_>>()))
        .script("Gate", GATE)
        .file("assets/ghost.png", Art::flat(8, 8, [31; 3]).png())
        .file(
            "assets/prefabs/Ghost.toml",
            "extends = 'epok.Actor2D'\n[[component]]\nclass = 'SpriteComponent'\n\
             properties = { texture = 'assets/ghost.png', pivot = [0, -2] }",
        );
    for n in 0..6 {
        game = game
            .file(&format!("assets/{n}.png"), page(n).png())
            .file(&format!("assets/{n}.png.toml"), "depth = 16");
    }

    for (input, shown, ghost) in [("1 0 cross", 0..3, 31), ("1 0 start", 3..6, 0)] {
        let mut screen = Art::screen();
        screen.draw(&Art::flat(8, 8, [ghost; 3]), 0, 16);
        shown.for_each(|n| screen.draw(&page(n).crop(0, 0, 8, 8), 8 * i32::from(n), 0));
        screen.assert_shown(&game.play(3, input).picture);
    }

    let listing = game.run(&["size", "--vram", "vram.png"]).succeeded().stdout;
    let row = listing.lines().find(|line| line.ends_with("assets/4.png")).unwrap();
    assert!(row.split_whitespace().eq(["131080", "131072", "Texture", "assets/4.png"]), "{row}");
    for (file, n) in [("vram.png", 1), ("vram-other.png", 4)] {
        let map = Picture::read(&game.root().join(file));
        assert_eq!((map.width, map.height), (1024, 512));
        assert_eq!(map.find(|color| color == [n << 3, (31 - n) << 3, 0]).len(), 256 * 256);
    }

    game.write("assets/ghost.png", page(9).png());
    game.write("assets/ghost.png.toml", "depth = 16");
    game.write("assets/scenes/main.toml", game.read("assets/scenes/main.toml") + &image(0, "5"));
    game.run(&["psx"])
        .failed_with("assets/scenes/main.toml:1:1: the scene is over its VRAM budget")
        .failed_with("`assets/ghost.png`: its assets need 655360 bytes of 741376")
        .failed_with("131072 bytes  assets/0.png");
}

#[test]
fn a_game_that_outgrows_main_ram_is_told_what_takes_it() {
    let textures = |scene: u8| (4 * scene..4 * scene + 4).map(|n| image(0, &n.to_string()));
    let mut game = game(&[]).settings("stream_scenes = false");
    for n in 0..4 {
        game = game.scene(&format!("level{n}"), &scene(&textures(n).collect::<Vec<_>>()));
    }
    for n in 0..16 {
        game.write(&format!("assets/{n}.png"), Art::flat(256, 256, [n; 3]).png());
        game.write(&format!("assets/{n}.png.toml"), "depth = 16");
    }
    game.run(&["psx"]).failed_with("2097152").failed_with("131080 bytes  assets/0.png");
}

#[test]
fn a_picture_with_too_many_primitives_is_reported() {
    let dots =
        widget([0, 0, 320, 240], "ImageComponent", "texture = 'assets/dot.png', tiled = true");
    let played = game(&[dots]).file("assets/dot.png", Art::flat(2, 2, [31; 3]).png()).play(1, "");
    assert!(played.log.contains("primitives"), "{}", played.log);
    Art::flat(320, 80, [31; 3]).assert_shown(&played.picture);
}
