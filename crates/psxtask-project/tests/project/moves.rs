use psxtask_project::Command;

use crate::{Game, MANIFEST, class, contents, glb, places};

const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="Things">OBJECTS</objectgroup></map>"#;

/// Files that name `assets/art/wood.png` from `assets/things`, where `@` stands, and how each
/// must spell `assets/new/R&D oak.png`.
const HOLDERS: [(&str, &str, &str); 12] = [
    ("a.tsx", "\u{feff}<tileset>\r\n<image source='@'/></tileset>", "../new/R&amp;D oak.png"),
    (
        "b.tx",
        r#"<template><object><properties><property name="a" type="file" value="@"/></properties></object></template>"#,
        "../new/R&amp;D oak.png",
    ),
    ("c.tsj", r#"{"tiles": [{"id": 0, "image": "@"}]}"#, "../new/R&D oak.png"),
    ("d.json", r#"{"tilewidth": 8, "layers": [{"image": "@"}]}"#, "../new/R&D oak.png"),
    (
        "e.tmj",
        r#"{"properties": [{"name": "a", "type": "class", "value": {"skin": "@"}}]}"#,
        "../new/R&D oak.png",
    ),
    (
        "f.tiled-project",
        r#"{"propertyTypes": [{"members": [{"name": "a", "type": "file", "value": "@"}]}]}"#,
        "../new/R&D oak.png",
    ),
    ("g.gltf", r#"{"images": [{"uri": "@"}, {"uri": "data:,"}]}"#, "../new/R%26D%20oak.png"),
    ("h.mtl", "newmtl a\rMAP_KD -s 1 1 -clamp on \\\r  @ # grain\r", "../new/R&D oak.png"),
    ("i.fnt", "info face=\"a\"\r\npage id=0 file=\"@\"\r\n", "../new/R&D oak.png"),
    ("j.fnt", r#"<font><pages><page id="0" file="@"/></pages></font>"#, "../new/R&amp;D oak.png"),
    ("k.XML", r#"<font><pages><page id="0" file="@"/></pages></font>"#, "../new/R&amp;D oak.png"),
    ("l.mtl", "bump -bm 0.5 @\n# map_Kd ../art/wood.png\n", "../new/R&D oak.png"),
];

fn holders() -> Game {
    let game = Game::new(&[("assets/art/wood.png", "")]);
    for (name, text, _) in HOLDERS {
        game.write(&format!("assets/things/{name}"), text.replace('@', "../art/wood.png"));
    }
    game
}

#[test]
fn each_format_follows_a_file_that_moves() {
    let game = holders();
    assert_eq!(places(game.rm("assets/art/wood.png")).len(), HOLDERS.len());
    game.mv("assets/art/wood.png", "assets/new/R&D oak.png").unwrap();
    for (name, text, path) in HOLDERS {
        assert_eq!(game.read(&format!("assets/things/{name}")), text.replace('@', path));
    }
}

#[test]
fn each_format_still_finds_its_files_from_another_folder() {
    let game = holders();
    game.mv("assets/things", "assets/deep/er/").unwrap();
    for (name, text, _) in HOLDERS {
        let found = game.read(&format!("assets/deep/er/things/{name}"));
        assert_eq!(found, text.replace('@', "../../../art/wood.png"));
    }
}

#[test]
fn binary_formats_record_their_new_lengths() {
    let model = |uri: &str| glb(&format!(r#"{{"images":[{{"uri":"{uri}"}}]}}"#));
    let font = |page: &str| {
        let length = [page.len() as u8 + 1, 0, 0, 0];
        [b"BMF\x03\x01\x01\0\0\0x\x03", &length[..], page.as_bytes(), b"\0\x04\0\0\0\0"].concat()
    };
    let game = Game::new(&[("assets/image.png", "")]);
    game.write("assets/m.glb", model("image.png"));
    game.write("assets/f.fnt", font("image.png"));
    let mut old = "image.png";
    for new in ["images/a.png", "b.png", "bb.png", "bbb.png", "bbbb.png"] {
        game.mv(&format!("assets/{old}"), &format!("assets/{new}")).unwrap();
        assert_eq!(
            (game.bytes("assets/m.glb"), game.bytes("assets/f.fnt")),
            (model(new), font(new))
        );
        old = new;
    }
}

#[test]
fn a_model_keeps_the_files_that_the_cooker_had_to_search_for() {
    let game = Game::new(&[("assets/textures/Wood.PNG", ""), ("assets/b.mtl", "")]);
    game.write("assets/a.obj", b"# caf\xe9\nmtllib a.mtl b.mtl\n");
    game.write("assets/a.mtl", "map_Kd C:\\art\\wood.png\n");
    game.mv("assets/a.mtl", "assets/lib/a.mtl").unwrap();
    assert_eq!(game.bytes("assets/a.obj"), b"# caf\xe9\nmtllib lib/a.mtl b.mtl\n");
    assert_eq!(game.read("assets/lib/a.mtl"), "map_Kd ../textures/Wood.PNG\n");
}

#[test]
fn a_move_that_breaks_what_cannot_be_rewritten_is_refused() {
    let game = Game::new(&[
        ("assets/rock/wood.png", ""),
        ("assets/rock/text.fbx", "Texture: {\n RelativeFilename: \"wood.png\"\n}"),
        ("assets/maps/all.tiled-project", "{}"),
        ("assets/maps/one.tmx", MAP),
        ("assets/plain.obj", "usemtl a\n"),
        ("assets/plain.mtl", ""),
    ]);
    game.write(
        "assets/rock/binary.fbx",
        b"Kaydara FBX Binary  \0\x10RelativeFilenameS\x08\0\0\0wood.png",
    );
    let before = contents(&game.root);
    assert_eq!(
        places(game.mv("assets/rock/wood.png", "assets/wood.png")),
        ["assets/rock/binary.fbx:1", "assets/rock/text.fbx:1"]
    );
    assert_eq!(places(game.mv("assets/maps/one.tmx", "assets/")), ["assets/maps/one.tmx:1"]);
    assert_eq!(places(game.mv("assets/plain.obj", "assets/new.obj")), ["assets/plain.obj:1"]);
    assert!(contents(&game.root) == before);

    game.mv("assets/rock", "assets/stone").unwrap();
    let forced =
        Command::Move { from: "assets/plain.obj".into(), to: "assets/new.obj".into(), force: true };
    let warnings = game.snapshot().plan(&forced).unwrap().warnings;
    let expected = "assets/new.obj:1:1: warning: This would no longer lead to assets/plain.mtl";
    assert_eq!(warnings.iter().map(ToString::to_string).collect::<Vec<_>>(), [expected]);
}

#[test]
fn a_renamed_class_is_renamed_wherever_it_is_a_class() {
    let files = [
        (
            "assets/scripts/@.lua",
            "\u{feff}--- A Guard on duty.\r\n---@class @ : epok.Actor2D\r\nlocal @ = epok.Actor2D:extend()\r\n\
             @.Mode = { Idle = 0, Guard = 1 }\r\n@.mode = @.Mode.Guard\r\n\
             function @:begin_play() epok.log(\"Guard\") end\r\nreturn @\r\n",
        ),
        (
            "assets/scripts/Boss.lua",
            "local Boss = @:extend()\nBoss.friend = epok.ActorRef(@)\nBoss.kind = epok.ClassRef(@)\n\
             ---@param other ActorRef<@>\n---@param mode @.Mode\n---@return Int32\n\
             function Boss:meet(other, mode)\n  if mode == @.Mode.Idle then epok.spawn('@') end\n\
             \x20 return epok.count(\"@\")\nend\n\
             ---@return Int32\nfunction Boss:shadow()\n  local Guard = 1\n  return Guard\nend\nreturn Boss\n",
        ),
        ("assets/prefabs/@.toml", "scale = [2, 2] # A Guard is tall.\n"),
        ("assets/prefabs/Giant.toml", "extends = '@'\n"),
        ("assets/wave.toml", "class = \"@\"\n"),
        ("assets/level.tmx", &MAP.replace("OBJECTS", r#"<object id="1" name="gate" type="@"/>"#)),
        ("assets/scenes/unlisted.toml", "[[actor]]\nclass = \"@\"\n"),
        (
            "assets/scenes/main.toml",
            "[[actor]]\nname = \"Guard\"\nclass = \"@\"\nproperties.mode = \"Guard\"\n\
             [[actor]]\nclass = \"Boss\"\nproperties = { friend = \"Guard\", kind = \"@\" }\n\
             [[actor]]\nfrom = \"assets/level.tmx\"\nat = [\"@\"]\n",
        ),
        ("Cargo.toml", &format!("{MANIFEST}scenes = [\"main\"]\npools = {{ @ = 4 }}\n")),
    ];
    let game_with = |name: &str| {
        let game = Game::new(&[]);
        for (path, text) in files {
            let text = text.replace("---@", "\0").replace('@', name).replace('\0', "---@");
            game.write(&path.replace('@', name), text);
        }
        game
    };
    let (game, expected) = (game_with("Guard"), game_with("Sentry"));
    game.assert_has_no_errors();
    game.mv("assets/scripts/Guard.lua", "assets/scripts/Sentry.lua").unwrap();
    for path in contents(&expected.root).into_keys().filter(|path| path.contains('.')) {
        assert_eq!(game.read(&path), expected.read(&path));
    }
}

#[test]
fn references_to_a_component_follow_the_class_that_names_it() {
    let scene = |class: &str| {
        format!(
            "[[actor]]\nname = \"hero\"\nclass = \"Hero\"\nproperties.life = \"hero/{class}\"\n\
             component = [{{ name = \"{class}\", properties.points = 2 }}]\n"
        )
    };
    let health = "local Health = epok.ActorComponent:extend()\nHealth.points = 1\nreturn Health\n";
    let game = Game::new(&[
        ("assets/scripts/Health.lua", health),
        ("assets/scripts/Hero.lua", &class("Hero", "Hero.life = epok.ComponentRef()")),
        ("assets/prefabs/Hero.toml", "component = [{ class = \"Health\" }]\n"),
        ("assets/scenes/main.toml", &scene("Health")),
    ]);
    game.assert_has_no_errors();
    game.mv("assets/scripts/Health.lua", "assets/scripts/Life.lua").unwrap();
    assert_eq!(game.read("assets/scenes/main.toml"), scene("Life"));
}

#[test]
fn scripts_and_scenes_follow_assets_and_scenes() {
    let script = |image: &str, scene: &str| {
        let body = format!(
            "Door.skin = epok.AssetRef('Texture', '{image}')\n\
             function Door:begin_play()\n  epok.log(\"assets/a.png\", \"next\")\n  \
             epok.request_scene(\"{scene}\")\nend"
        );
        class("Door", &body)
    };
    let scene = |mesh: &str| {
        format!(
            "[[actor]]\nclass = \"Actor3D\"\n\
             component = [{{ class = \"MeshComponent\", properties.mesh = \"{mesh}#Table\" }}]\n"
        )
    };
    let game = Game::new(&[
        ("assets/a.png", ""),
        ("assets/hall.gltf", "{}"),
        ("assets/scripts/Door.lua", &script("assets/a.png", "next")),
        ("assets/scenes/main.toml", ""),
        ("assets/scenes/next.toml", &scene("assets/hall.gltf")),
    ]);
    game.mv("assets/a.png", "assets/b.png").unwrap();
    game.mv("assets/hall.gltf", "assets/rooms/").unwrap();
    game.mv("assets/scenes/next.toml", "assets/scenes/part/two.toml").unwrap();
    assert_eq!(game.read("assets/scripts/Door.lua"), script("assets/b.png", "part/two"));
    assert_eq!(game.read("assets/scenes/part/two.toml"), scene("assets/rooms/hall.gltf"));
    assert_eq!(game.read("Cargo.toml"), MANIFEST);
}

#[test]
fn a_rename_keeps_the_first_scene_and_the_indices() {
    let list = "scenes = [\"title\", \"a\", \"b\"]";
    for (before, after) in [
        ("[package.metadata.psx] # Ours\r\n", "[package.metadata.psx] # Ours\r\n@\r\n"),
        ("\u{feff}[package.metadata.psx]", "\u{feff}[package.metadata.psx]\n@"),
        ("[package]\n", "[package]\n\n[package.metadata.psx]\n@\n"),
        (
            "[package.metadata.psx.pools]\n",
            "[package.metadata.psx.pools]\n\n[package.metadata.psx]\n@\n",
        ),
        (
            "[package.metadata]\npsx = { video = 'pal' }",
            "[package.metadata]\npsx = { @, video = 'pal' }",
        ),
        (
            "[package]\n  metadata.psx.video = 'pal'\n",
            "[package]\n  metadata.psx.@\n  metadata.psx.video = 'pal'\n",
        ),
    ] {
        let game = Game::new(&[("Cargo.toml", before)]);
        for name in ["main", "a", "b"] {
            game.write(&format!("assets/scenes/{name}.toml"), "");
        }
        game.mv("assets/scenes/main.toml", "assets/scenes/title.toml").unwrap();
        assert_eq!(game.read("Cargo.toml"), after.replace('@', list));
        assert_eq!(game.snapshot().analysis().sources.scene_order, ["title", "a", "b"]);
    }
}

#[test]
fn cpp_follows_headers_and_assets() {
    let header = |base: &str, image: &str| {
        format!(
            "#pragma once\n#include \"epok.hpp\"\n#include \"{base}\" // \"base.hpp\"\n\
             class EPOK_CLASS() Sign : public epok::Actor2D {{\npublic:\n    \
             EPOK_PROPERTY(EditAnywhere) epok::TextureRef face = \"{image}\";\n}};\n"
        )
    };
    let game = Game::new(&[
        ("assets/a.png", ""),
        ("assets/scripts/base.hpp", "#pragma once\n"),
        ("assets/scripts/sign.hpp", &header("base.hpp", "assets/a.png")),
    ]);
    game.assert_has_no_errors();
    game.mv("assets/a.png", "assets/b.png").unwrap();
    game.mv("assets/scripts/sign.hpp", "assets/scripts/props/").unwrap();
    assert_eq!(game.read("assets/scripts/props/sign.hpp"), header("../base.hpp", "assets/b.png"));
}

#[cfg(unix)]
#[test]
fn links_go_on_leading_to_their_files() {
    let game =
        Game::new(&[("assets/art/a.png", "image"), ("shared/main.toml", "include = ['hud']")]);
    game.write("assets/scenes/hud.toml", "");
    let link = |target, path| std::os::unix::fs::symlink(target, game.root.join(path)).unwrap();
    link("art/a.png", "assets/alias.png");
    link("../../shared/main.toml", "assets/scenes/main.toml");

    assert_eq!(places(game.rm("assets/art/a.png")), ["assets/alias.png:1"]);
    game.mv("assets/art", "assets/images").unwrap();
    game.mv("assets/alias.png", "assets/deep/alias.png").unwrap();
    game.mv("assets/scenes/hud.toml", "assets/scenes/ui.toml").unwrap();
    let target = game.root.join("assets/deep/alias.png").read_link_utf8().unwrap();
    assert_eq!(target, "../images/a.png");
    assert_eq!(game.read("shared/main.toml"), "include = ['ui']");
    assert!(game.root.join("assets/scenes/main.toml").is_symlink());

    let undo = game.rm("assets/deep/alias.png").unwrap();
    assert_eq!(game.read("assets/images/a.png"), "image");
    undo.apply(&game.root).unwrap();
    assert_eq!(game.root.join("assets/deep/alias.png").read_link_utf8().unwrap(), target);
}
