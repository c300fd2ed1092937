use crate::{MAP, class, game, uuid_of};

#[test]
fn new_class_writes_the_template_of_the_specification() {
    let game = game();
    let made = game.run(&["new-class", "Guard"]).succeeded();
    assert_eq!(made.last_line(), game.root().join("assets/scripts/Guard.lua"));
    let template = "---@class Guard : epok.ActorComponent\nlocal Guard = epok.ActorComponent:extend()\n\n\
        Guard.speed = 1.0\n\nfunction Guard:begin_play()\nend\n\nreturn Guard\n";
    assert_eq!(game.read("assets/scripts/Guard.lua"), template);
    assert!(uuid_of(&game, "Guard.lua").is_some());

    game.run(&["new-class", "Captain", "--parent", "Guard", "--folder", "Army/High Command"])
        .succeeded();
    game.run(&["new-class", "Tank", "--parent", "epok::Actor3D"]).succeeded();
    assert!(game.read("assets/scripts/Army/High Command/Captain.lua").contains("= Guard:extend()"));
    game.run(&["check"]).succeeded();
}

#[test]
fn new_class_leaves_nothing_behind_when_it_fails() {
    let game = game().script("Guard", &class("Guard"));
    game.run(&["check"]).succeeded();
    let map = game.read(MAP);
    for (arguments, error) in [
        (&["Tank", "--parent", "Missing", "--folder", "a/b"][..], "Unknown parent Missing"),
        (&["GUARD", "--folder", "a"], "GUARD"),
        (&["Guard"], "already exists"),
        (&["my-class"], "The file name is not a usable class name (my-class)"),
        (&["Tank", "--folder", "../a"], "--folder"),
        (&["Tank", "--parent", "A:extend() --"], "Unknown parent"),
        (&["Tank", "--locked"], "--locked"),
    ] {
        game.run(&[&["new-class"], arguments].concat()).failed_with(error);
        assert_eq!(game.root().join("assets/scripts").read_dir().unwrap().count(), 1);
    }
    assert_eq!((game.read(MAP), game.read("assets/scripts/Guard.lua")), (map, class("Guard")));

    game.write("assets/scripts/Broken.lua", "local");
    game.run(&["new-class", "Tank"]).succeeded();
}

#[test]
fn renaming_a_script_keeps_its_uuid_and_updates_what_names_the_class() {
    let scene = |class: &str| {
        format!(
            "# A Guard.\r\n[[actor]]\r\nname = 'Guard'\r\nclass = \"{class}\"  # tall\r\n\
         [[actor]]\r\nclass = 'Nest'\r\nproperties = {{ young = \"{class}\", mate = 'Guard' }}\r\n"
        )
    };
    let nest = "local Nest = epok.Actor3D:extend()\nNest.young = epok.ClassRef(epok.Actor)\nNest.mate = epok.ActorRef()\nreturn Nest\n";
    let game = game()
        .script("Guard", &class("Guard"))
        .script("Nest", nest)
        .scene("main", &scene("Guard"))
        .file("assets/prefabs/Guard.toml", "scale = [2, 2, 2]\n")
        .file("assets/prefabs/Giant.toml", "extends = \"Guard\"\n")
        .settings("pools = { Guard = 4 }");
    game.run(&["check"]).succeeded();
    let uuid = uuid_of(&game, "Guard.lua");

    game.run(&["mv", "assets/scripts/Guard.lua", "assets/scripts/Nest.lua"])
        .failed_with("already exists");
    game.run(&["mv", "assets/scripts/Guard.lua", "assets/scripts/a/nest.lua"])
        .failed_with("already declares");
    game.run(&["mv", "assets/scripts/Guard.lua", "assets/Guard.lua"])
        .failed_with("stays a .lua file under");
    game.run(&["mv", "assets/scripts/Guard.lua", "assets/scripts/army/Sentry.lua"]).succeeded();

    assert_eq!(game.read("assets/scripts/army/Sentry.lua"), class("Sentry"));
    assert_eq!((uuid_of(&game, "army/Sentry.lua"), uuid_of(&game, "Guard.lua")), (uuid, None));
    assert_eq!(game.read("assets/scenes/main.toml"), scene("Sentry"));
    assert_eq!(game.read("assets/prefabs/Giant.toml"), "extends = \"Sentry\"\n");
    assert!(
        game.has("assets/prefabs/Sentry.toml") && game.read("Cargo.toml").contains("Sentry = 4")
    );
    game.run(&["check"]).succeeded();
}

#[test]
fn moving_assets_and_scenes_updates_what_names_them() {
    let scene = |include: &str, skin: &str| {
        format!(
            "include = [\"{include}\"]\n[[actor]]\nclass = \"Actor3D\"\n\
         component = [{{ class = \"MeshComponent\", properties.texture = \"{skin}\" }}]\n"
        )
    };
    let image = psxtask_testkit::repository().join("examples/platformer/assets/art/coin.png");
    let game = game()
        .file("assets/art/skin.png", std::fs::read(image).unwrap())
        .file("assets/art/skin.png.toml", "depth = 4\n")
        .scene("main", &scene("hud", "assets/art/skin.png"))
        .scene("hud", "")
        .settings("scenes = [\"main\", \"hud\"]");
    game.run(&["mv", "assets/art/skin.png", "assets/art/my skin.png"]).succeeded();
    game.run(&["mv", "assets/art", "assets/pictures"]).succeeded();
    let mut from_inside = game.command();
    from_inside.current_dir(game.root().join("assets/scenes")).args([
        "mv",
        "hud.toml",
        "ui/bar.toml",
    ]);
    psxtask_testkit::Outcome::of(&mut from_inside).succeeded();

    assert_eq!(
        game.read("assets/scenes/main.toml"),
        scene("ui/bar", "assets/pictures/my skin.png")
    );
    assert_eq!(game.read("assets/pictures/my skin.png.toml"), "depth = 4\n");
    game.run(&["check"]).succeeded();
    game.run(&["mv", "assets/pictures", "../pictures"]).failed_with("is not under");
}

#[test]
fn rm_keeps_what_is_in_use_and_forgets_what_it_deletes() {
    let game = game()
        .script("Ant", &class("Ant"))
        .script("Bee", &class("Bee"))
        .scene("main", "[[actor]]\nclass = \"Ant\"\n");
    game.run(&["check"]).succeeded();
    game.run(&["rm", "assets/scripts/Ant.lua"])
        .failed_with("assets/scenes/main.toml:2:9: This uses assets/scripts/Ant.lua");
    game.run(&["rm", "assets/scripts/Bee.lua"]).succeeded();
    assert!(game.has("assets/scripts/Ant.lua") && uuid_of(&game, "Ant.lua").is_some());
    assert!(!game.has("assets/scripts/Bee.lua") && uuid_of(&game, "Bee.lua").is_none());

    game.run(&["rm", "--force", "assets/scripts/Ant.lua"]).succeeded();
    assert_eq!(game.root().join("assets/scripts").read_dir().unwrap().count(), 0);
}

#[test]
fn inspect_tells_overrides_from_prefab_values_and_defaults() {
    let script = "local Ant = epok.Actor2D:extend()\nAnt.speed = 1.5\nAnt.legs = 6\nAnt.size = 1\n\
        ---@param amount Fixed\n---@return Bool\nfunction Ant:feed(amount) return true end\nreturn Ant\n";
    let game = game()
        .script("Ant", script)
        .file("assets/prefabs/Ant.toml", "properties.size = 2\n")
        .scene("main", "[[actor]]\nname = \"queen\"\nclass = \"Ant\"\nproperties.speed = 0.1\n");
    let lines = |name| {
        let shown = game.run(&["inspect", name]).succeeded().stdout;
        shown
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    let (scene, class) = (lines("main"), lines("Ant"));
    for line in [
        "actor queen: Ant",
        "speed Fixed = 0.1 override at assets/scenes/main.toml:4, default 1.5",
        "legs Int32 = 6",
        "size Int32 = 2 prefab at assets/prefabs/Ant.toml:1, default 1",
    ] {
        assert!(scene.contains(&line.into()), "no `{line}` in {scene:#?}");
    }
    for line in ["speed Fixed = 1.5", "feed(amount: Fixed): Bool", "destroy() from epok.Actor"] {
        assert!(class.iter().any(|shown| shown.starts_with(line)), "no `{line}` in {class:#?}");
    }
    game.run(&["inspect", "Anty"]).failed_with("did you mean `Ant`?");
}

#[test]
fn check_fails_on_a_warning_only_when_told_to() {
    let script = "local A = epok.Actor3D:extend()\nfunction A:begin_paly() end\nreturn A\n";
    let game = psxtask_testkit::Game::new(env!("CARGO_BIN_EXE_test-xtask"))
        .settings("lua_profile = 2")
        .script("A", script);
    assert!(game.run(&["check"]).succeeded().stderr.contains("begin_paly is never called"));
    game.run(&["check", "--deny-warnings"]).failed_with("begin_paly is never called");
    game.replace("assets/scripts/A.lua", "paly", "play");
    game.run(&["check", "--deny-warnings"]).succeeded();
}
