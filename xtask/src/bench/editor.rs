//! How soon a property edit is checked and on the disk, in a large game.

use std::fmt::Write;
use std::time::Instant;

use anyhow::Result;
use psxtask_project::{ActorEdit, Command, GameFiles, Project, Snapshot, ValueEdit};
use psxtask_testkit::Game;

use super::{Bench, check, table, target};

const SCENE: &str = "assets/scenes/main.toml";
const RUNS: usize = 21;

/// It times the call that the editor makes for the Inspector. The baseline is what that would take
/// with nothing kept: reading and checking the whole game.
pub fn run(bench: &Bench) -> Result<()> {
    let (actors, classes) = if bench.quick { (30, 9) } else { (1000, 300) };
    let game = large_game(bench, actors, classes)?;
    let mut project = Project::open(game.root(), Default::default())?;
    let (mut edits, mut outlines, mut wholes) = (Vec::new(), Vec::new(), Vec::new());
    for run in 0..RUNS {
        let actor = format!("unit{}", run * 47 % actors);
        let value = ValueEdit {
            actor,
            component: None,
            property: "speed_0".into(),
            value: Some((run + 100).into()),
        };
        let command =
            Command::Actors { file: SCENE.into(), edit: ActorEdit::Set { values: vec![value] } };
        edits.push(milliseconds(|| project.apply("edit", &[command], None))?);
        outlines
            .push(milliseconds(|| Ok(serde_json::to_vec(&project.snapshot().outline(SCENE)?)?))?);
        wholes.push(milliseconds(|| {
            Ok(Snapshot::new(GameFiles::open(game.root()), Default::default())?)
        })?);
    }
    let [edit, outline, whole] = [edits, outlines, wholes].map(median);
    let row = [actors.to_string(), classes.to_string()]
        .into_iter()
        .chain([edit, outline, whole].map(|it| format!("{it:.1}")));
    table(
        &["actors", "classes", "edit, ms", "then the outline, ms", "whole check, ms"],
        [row.collect()],
    );
    target(
        edit <= 50.0,
        format_args!("a property edit is checked and written in {edit:.1} ms (50)\n"),
    );
    Ok(())
}

/// The scripts of the `check` suite, and one scene that places them all.
pub fn large_game(bench: &Bench, actors: usize, classes: usize) -> Result<Game> {
    let mut scene = String::new();
    for number in 0..actors {
        let (class, x) = (number % classes, number % 40);
        writeln!(
            scene,
            "[[actor]]\nname = \"unit{number}\"\nclass = \"Unit{class}\"\nposition = [{x}, 0, {}]",
            number / 40
        )?;
        writeln!(
            scene,
            "properties = {{ speed_0 = 1.5 }}\n\n[[actor.component]]\nclass = \"MeshComponent\"\n"
        )?;
    }
    let game = Game::new(&bench.tool).scene("main", &scene);
    let game = (0..classes)
        .fold(game, |game, it| game.script(&format!("Unit{it}"), &check::script(it, classes)));
    let pools = (0..classes).map(|class| format!("Unit{class} = 1")).collect::<Vec<_>>().join(", ");
    let game = game.settings(&format!("pools = {{ {pools} }}"));
    game.run(&["check", "-q"]).succeeded();
    Ok(game)
}

pub fn milliseconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work().map(|_| 1000.0 * start.elapsed().as_secs_f64())
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
