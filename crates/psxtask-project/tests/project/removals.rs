use crate::{Game, class, contents, places};

#[test]
fn a_file_that_a_map_an_effect_a_prefab_or_the_manifest_uses_is_kept() {
    let game = Game::example("platformer");
    let before = contents(&game.root);
    for (path, user) in [
        ("assets/maps/meadow.png", "assets/maps/meadow.tsx"),
        ("assets/maps/meadow.tsx", "assets/maps/meadow.tmx"),
        ("assets/art/spark.png", "assets/effects/sparkle.toml"),
        ("assets/art/coin.png", "assets/prefabs/Coin.toml"),
        ("assets/art/hud_coin.png", "Cargo.toml"),
        ("assets/prefabs/Coin.toml", "assets/maps/cave.tmx"),
        ("assets/prefabs/Enemy.toml", "assets/scripts/Slime.lua"),
        ("assets/sounds/jump.wav", "assets/scripts/Fox.lua"),
        ("assets/scenes/hud.toml", "assets/scenes/cave.toml"),
    ] {
        let places = places(game.rm(path));
        assert!(places.iter().any(|place| place.starts_with(user)), "{path}: {places:?}");
    }
    assert!(contents(&game.root) == before);
}

#[test]
fn an_unused_file_goes_with_its_settings_and_an_unused_prefab_goes_alone() {
    let game = Game::new(&[
        ("assets/a.png", ""),
        ("assets/a.png.toml", "depth = 4\n"),
        ("assets/scripts/Ant.lua", &class("Ant", "-- Not assets/a.png")),
        ("assets/prefabs/Ant.toml", "scale = [2, 2]\n"),
    ]);
    game.rm("assets/a.png").unwrap();
    assert_eq!(places(game.rm("assets/scripts/Ant.lua")), ["assets/prefabs/Ant.toml:1"]);
    game.rm("assets/prefabs/Ant.toml").unwrap();
    game.rm("assets/scripts/Ant.lua").unwrap();
    assert_eq!(contents(&game.root.join("assets")).into_values().flatten().count(), 0);
}

#[test]
fn a_file_is_kept_when_its_use_cannot_be_judged() {
    let utf_16: Vec<_> =
        "\u{feff}texture = 'x'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (holder, bytes) in [
        (
            "assets/scripts/Ant.lua",
            &b"local Ant = = \nAnt.skin = epok.AssetRef('Texture', 'assets/a.png')"[..],
        ),
        ("assets/scenes/next.toml", b"[[actor]\nproperties = { texture = \"assets/a.png }"),
        ("assets/m.tsx", b"<tileset><image source=\"a.png\"></tileset>"),
        ("assets/m.glb", b"glTF\x02\0\0\0\xff\0\0\0\xff\0\0\0JSON{"),
        ("assets/effect.toml", &utf_16),
    ] {
        let game = Game::new(&[("assets/a.png", ""), ("assets/scenes/main.toml", "")]);
        game.write(holder, bytes);
        let places = places(game.rm("assets/a.png"));
        assert!(places.len() == 1 && places[0].starts_with(holder), "{holder}: {places:?}");
        game.rm(holder).unwrap();
        game.rm("assets/a.png").unwrap();
    }
}

#[test]
fn an_error_in_a_file_that_cannot_name_it_is_no_obstacle() {
    let game = Game::new(&[("assets/a.png", ""), ("assets/scripts/Ant.lua", "local")]);
    game.rm("assets/a.png").unwrap();
}

#[test]
fn a_scene_is_kept_if_the_game_starts_in_it_or_an_index_would_change() {
    let game = Game::new(&[]);
    for name in ["main", "a", "b", "c"] {
        game.write(&format!("assets/scenes/{name}.toml"), "");
    }
    let request = |index: &str| {
        let body =
            format!("Door.next = 1\nfunction Door:begin_play() epok.request_scene({index}) end");
        game.write("assets/scripts/Door.lua", class("Door", &body));
    };
    assert_eq!(places(game.rm("assets/scenes/main.toml")), ["Cargo.toml:1"]);
    request("self.next");
    assert_eq!(places(game.rm("assets/scenes/c.toml")), ["assets/scripts/Door.lua:3"]);
    request("2");
    assert_eq!(places(game.rm("assets/scenes/a.toml")), ["assets/scripts/Door.lua:3"]);
    game.rm("assets/scenes/c.toml").unwrap();
}
