//! `convert`, both ways.

use epok_blueprint::NODE_WIDTH;
use epok_programs::Batch;
use psxtask_project::{Command, Snapshot};

use super::traces::trace;
use crate::{Game, places};

const MAP: &str = "ProjectSettings/LuaClasses.epoksettings";

/// Converts every class at once.
fn convert_all(game: &Game, snapshot: &Snapshot) -> Snapshot {
    for path in &snapshot.analysis().sources.scripts {
        let other = match path.strip_suffix(".lua") {
            Some(stem) => stem.replacen("scripts", "blueprints", 1) + ".toml",
            None => path.replacen("blueprints", "scripts", 1).replace(".toml", ".lua"),
        };
        game.write(&other, snapshot.converted(path).unwrap());
        std::fs::remove_file(game.root.join(path)).unwrap();
    }
    let after = game.snapshot();
    assert!(!after.analysis().diagnostics.has_errors(), "{}", after.analysis().diagnostics);
    after
}

/// Both conversions keep each class's data, what its methods do, and its comments.
fn check_round_trip(game: &Game) {
    let before = game.snapshot();
    let comments = |snapshot: &Snapshot| -> Vec<String> {
        snapshot.analysis().sources.scripts.iter().map(|path| game.read(path)).collect()
    };
    let written = comments(&before).concat();
    let said = written.lines().filter_map(|line| {
        line.split_once("-- ").or(line.trim_start().split_once("# ").filter(|it| it.0.is_empty()))
    });
    let said: Vec<_> = said.map(|(_, words)| words.trim()).collect();
    let there = convert_all(game, &before);
    check_layouts(game, &there);
    let texts = comments(&there).concat();
    let back = convert_all(game, &there);
    for (after, text) in [(there, texts), (back, comments(&game.snapshot()).concat())] {
        said.iter().for_each(|words| assert!(text.contains(words), "lost: {words}"));
        let (old, new) = (before.analysis(), after.analysis());
        assert_eq!(old.bodies.len(), new.bodies.len());
        for body in &old.bodies {
            let data =
                |registry: &epok_model::Registry| {
                    let slots =
                        registry.layout(&body.class).into_iter().filter_map(|slot| slot.property);
                    Vec::from_iter(slots.filter(|it| !it.is_internal()).map(|it| {
                        (it.name.clone(), it.ty.clone(), it.default.clone(), it.editable)
                    }))
                };
            assert_eq!(data(&old.registry), data(&new.registry));
            let other = new.bodies.iter().find(|other| other.class == body.class).unwrap();
            assert_eq!(body.methods.len(), other.methods.len());
            for (method, converted) in body.methods.iter().zip(&other.methods) {
                for seed in 0..4 {
                    assert_eq!(
                        trace(method, seed),
                        trace(converted, seed),
                        "{}: {}",
                        other.file,
                        method.name
                    );
                }
            }
        }
    }
}

/// No two nodes overlap, and every wire of data runs from left to right.
fn check_layouts(game: &Game, snapshot: &Snapshot) {
    for path in snapshot.analysis().sources.scripts.iter().filter(|path| path.ends_with(".toml")) {
        let text = game.read(path);
        for graph in epok_blueprint::Blueprint::parse(&text, &mut Vec::new()).unwrap().graphs {
            for (index, node) in graph.nodes.iter().enumerate() {
                let at = node.position.unwrap();
                for other in &graph.nodes[..index] {
                    let there = other.position.unwrap();
                    let is_apart = (at.x - there.x).abs() >= NODE_WIDTH
                        || at.y >= there.y + other.height()
                        || there.y >= at.y + node.height();
                    assert!(is_apart, "{path}: {} is over {}", *node.name, *other.name);
                }
                node.sources().for_each(|(from, _)| {
                    assert!(graph.node(from.node).unwrap().position.unwrap().x < at.x)
                });
            }
        }
    }
}

#[test]
fn every_example_and_conformance_game_does_the_same_after_each_conversion() {
    let tests = "../crates/psxtask-tests/tests/games";
    let examples =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
    let examples = examples.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let others =
        ["conformance", "conformance-2", "blueprints"].map(|name| format!("{tests}/{name}"));
    for name in examples.chain(others) {
        let game = Game::example(&name);
        // One example's header includes a table that its own task writes.
        if name == "csv-table" {
            game.write("assets/scripts/stops.inc", "{},\n");
        }
        check_round_trip(&game);
    }
}

#[test]
fn generated_programs_do_the_same_after_each_conversion() {
    for profile in [1, 2] {
        let game = Game::new(&[]);
        game.write("Cargo.toml", crate::MANIFEST.replace("= 2", &format!("= {profile}")));
        Batch::new(1, profile).files().iter().for_each(|(path, text)| game.write(path, text));
        check_round_trip(&game);
    }
}

const TURRET: &str = r#"--- Shoots at what comes near.
---@class Turret : epok.Actor3D
local Turret = epok.Actor3D:extend()

---@enum Turret.State
Turret.State = { Idle = 0, Firing = 1 }

--- In metres.
Turret.RANGE = epok.Const(12.0)

Turret.state = Turret.State.Idle
---@id 7a1f0c52-0000-4000-8000-000000000001
Turret.reach = Turret.RANGE
Turret.barrels = epok.Hidden(epok.Array(2, epok.Vector3(0.5, 1.0, 0.0)))

---@async
function Turret:begin_play()
    while self.state == Turret.State.Idle do
        epok.wait(0.5)
        for other in epok.actors("Turret") do
            -- Not at itself.
            if other ~= self and epok.math.distance(other.position, self.position) < Turret.RANGE then
                local hits = self:fire_at(other)
                epok.log("hits: ", (hits + 1) * 2)
            elseif not other:is_active() then
                self.state = Turret.State.Firing
            end
            if self.reach < 1.0 then
                break
            end
        end
    end
end

---@param target Turret
---@return Int32
function Turret:fire_at(target)
    for _, barrel in ipairs(self.barrels) do
        target.position.y = target.position.y - barrel.y
    end
    return #self.barrels
    -- Every barrel hits.
end

return Turret
"#;

#[test]
fn a_class_keeps_its_identity_and_comes_back_as_it_was_written() {
    let [lua, blueprint] = ["assets/scripts/guns/Turret.lua", "assets/blueprints/guns/Turret.toml"];
    let game = Game::new(&[
        (lua, TURRET),
        (MAP, &format!("classes:\n  {lua}: 7a1f0c52-0000-4000-8000-000000000002\n")),
    ]);
    let ids = || {
        let snapshot = game.snapshot();
        let class = snapshot.analysis().registry.class("Turret").unwrap();
        let members = class
            .properties
            .iter()
            .filter(|it| !it.is_internal())
            .map(|it| &it.id)
            .chain(class.functions.iter().map(|it| &it.id));
        Vec::from_iter(members.chain([&class.id]).cloned())
    };
    let before = ids();
    game.run(&Command::Convert { path: lua.into() }).unwrap();
    assert!(!game.root.join(lua).exists() && game.read(blueprint).contains("# Not at itself.\n"));
    assert_eq!(ids(), before);
    game.run(&Command::Convert { path: blueprint.into() }).unwrap();
    assert_eq!(game.read(lua), TURRET.replace("target Turret", "target ActorRef<Turret>"));
    assert_eq!(ids(), before);
}

#[test]
fn lua_extends_a_blueprint_only_in_profile_two() {
    let child = "local Child = Base:extend()\nreturn Child\n";
    let game = Game::new(&[
        ("assets/scripts/Base.lua", &crate::class("Base", "")),
        ("assets/scripts/Child.lua", child),
    ]);
    let convert = Command::Convert { path: "assets/scripts/Base.lua".into() };
    game.write("Cargo.toml", crate::MANIFEST.replace("= 2", "= 1"));
    assert_eq!(places(game.run(&convert)), ["assets/scripts/Child.lua:1"]);
    game.write("Cargo.toml", crate::MANIFEST);
    game.run(&convert).unwrap();
    game.assert_has_no_errors();
}
