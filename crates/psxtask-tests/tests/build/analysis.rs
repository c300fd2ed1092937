//! The tasks that read a game: what each edit runs, what `check` refuses, and what C++ gets.

use psxtask_testkit::Game;

use crate::support::*;

const TIMELINE: &str = "assets/slide.toml";

const SENTRY: &str = r#"#include "epok.hpp"
#include "epok-config.hh"
#include "include/step.h"
enum class Screen : int32_t {
    Title,
#if defined(CHEATS) && EPOK_DEVELOPMENT
    Cheats,
#endif
    Playing,
};
class EPOK_CLASS() Spark : public epok::Actor3D {};
class EPOK_CLASS() Sentry : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) Screen screen = Screen::Title;
    EPOK_PROPERTY() int32_t step = 0;
    EPOK_PROPERTY() bool has_mesh = false;
    void begin_play() override;
};
"#;

const SENTRY_CPP: &str = r#"#include "Sentry.hpp"
template <class T> void make() { epok::spawn<T>(); }
void Sentry::begin_play() {
    step = screen == Screen::Playing ? STEP : -1;
    has_mesh = epok::assets::find(epok::MeshRef("assets/wedge.obj")) != nullptr;
    make<Spark>();
}
"#;

/// The tasks before Make's that `--explain` gives a reason for.
fn explained(game: &Game) -> Vec<String> {
    let output = game.run(&["psx", "--explain"]).succeeded().stderr;
    let lines = output.lines().filter_map(|line| line.trim().strip_prefix("Running "));
    let names = lines.filter_map(|line| line.split(": ").next());
    let is_early =
        |name: &&str| !["compile", "link", "check and"].iter().any(|n| name.starts_with(n));
    let mut names: Vec<_> = names.filter(is_early).map(str::to_owned).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn an_edit_runs_only_the_tasks_that_read_the_file() {
    let player = format!(
        "{}component = [{{ class = \"TimelineComponent\", properties = {{ timeline = \"{TIMELINE}\" }} }}]\n",
        actor("Mover")
    );
    let waiting = "function Mover:wait() end\nreturn Mover";
    let game = Game::new(BINARY)
        .script("Mover", &counter("Mover", 1).replace("return Mover", waiting))
        .script("Other", &counter("Other", 1))
        .file(TIMELINE, "class = \"Mover\"\n[[marker]]\ntime = 1.0\nevent = \"wait\"\n")
        .file("assets/prefabs/Other.toml", "properties = { count = 1 }\n")
        .scene("main", &player)
        .scene("second", "include = [\"shared\"]\n")
        .scene("shared", "");
    assert!(explained(&game).contains(&format!("cook Timeline {TIMELINE}")));

    // It also gives a class its first instance.
    game.write("assets/scenes/main.toml", player + &actor("Other"));
    assert_eq!(explained(&game), ["bundle", "generate", "read scene main"]);
    game.write("assets/scenes/shared.toml", actor("Other"));
    assert_eq!(explained(&game), ["bundle", "generate", "read scene second", "read scene shared"]);
    game.replace("assets/prefabs/Other.toml", "1", "2");
    assert!(
        !explained(&game).iter().any(|name| name == "check scripts" || name.starts_with("cook"))
    );

    // It also moves the next method down.
    game.replace(MOVER, "+ 1\n", "+ 1\n    self.count = self.count + 2\n");
    assert_eq!(explained(&game), ["check scripts", "generate"]);
    game.replace(MOVER, "Mover.count = 0", "Mover.laps = 0\nMover.count = 0");
    let after_a_new_property = explained(&game);
    for name in ["read scene main", &format!("cook Timeline {TIMELINE}"), "write editor files"] {
        assert!(after_a_new_property.iter().any(|ran| ran == name), "{name}");
    }
    assert_right(&game);
}

#[test]
fn cpp_gets_the_values_pools_and_assets_that_it_was_read_with() {
    let game = Game::new(BINARY)
        .settings("cxxflags = [\"-DCHEATS\"]")
        .file("assets/scripts/Sentry.hpp", SENTRY)
        .file("assets/scripts/Sentry.cpp", SENTRY_CPP)
        .file("include/step.h", "#define STEP 5\n")
        .file("assets/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        .script("Mover", &counter("Mover", 1))
        .scene("main", &(actor("Sentry") + "properties = { screen = \"Playing\" }\n"));
    let played = game.play(2, "");
    assert_eq!(played.property("sentry", "step"), 5);
    assert_eq!(played.property("sentry", "has_mesh"), true);
    assert_eq!(played.actors().iter().filter(|actor| actor["class"] == "Spark").count(), 1);

    game.replace(MOVER, "Mover.count = 0", "Mover.laps = 0\nMover.count = 0");
    let uses_libclang = |name: &&String| name.starts_with("reflect") || name.starts_with("scan");
    assert_eq!(explained(&game).iter().find(uses_libclang), None);
    game.write("include/step.h", "#define STEP 6\n");
    assert_eq!(game.play(2, "").property("sentry", "step"), 6);

    game.replace("assets/scripts/Sentry.hpp", "defined(CHEATS)", "defined(__clang__)");
    game.run(&["psx"]).failed_with("libclang read Screen::Playing as 2");
}

#[test]
fn check_refuses_the_assets_that_a_build_refuses() {
    let sprite = |number: usize| {
        format!(
            "[[actor]]\nclass = \"Actor2D\"\ncomponent = [{{ class = \"SpriteComponent\", \
             properties = {{ texture = \"assets/{number}.png\" }} }}]\n"
        )
    };
    let refusal = |game: &Game| {
        let [checked, built] = ["check", "psx"].map(|command| game.run(&[command]).failed_with(""));
        assert_eq!(checked.stderr, built.stderr);
        checked.stderr
    };
    let mut game = Game::new(BINARY).scene("main", &sprite(0)).file("assets/0.png", "not an image");
    assert!(refusal(&game).contains("assets/0.png:1:1: "));

    // Each is right alone, and together they overflow VRAM.
    for number in 0..9 {
        let mut image = Vec::new();
        let mut encoder = png::Encoder::new(&mut image, 256, 256);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&[number * 24; 256 * 256 * 3]).unwrap();
        game.write(&format!("assets/{number}.png"), image);
        game.write(&format!("assets/{number}.png.toml"), "depth = 16\n");
    }
    game.run(&["check"]).succeeded();
    game.write("assets/scenes/main.toml", (0..9).map(sprite).collect::<String>());
    assert!(refusal(&game).contains("VRAM"));

    game.write("assets/scenes/main.toml", "");
    game.set("save_icon = \"assets/missing.png\"");
    assert!(refusal(&game).contains("assets/missing.png"));
}
