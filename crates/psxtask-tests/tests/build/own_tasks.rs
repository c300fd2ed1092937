//! A game's own tasks, through the library.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use psxtask::{Build, Context, Task};
use psxtask_testkit::Game;

use crate::support::*;

fn context(game: &Game) -> Context {
    Context::for_manifest(game.root().join("Cargo.toml"))
}

#[test]
fn a_task_runs_when_its_input_changes_and_its_output_goes_with_it() {
    let game =
        game().file("number.txt", "1").file("assets/scripts/tuning.h", "#include \"number.h\"\n");
    let runs = Arc::new(AtomicU32::new(0));
    let counter = runs.clone();
    let cx = context(&game).with_tasks(move |game| {
        let (header, runs) = (game.custom_dir().join("number.h"), counter.clone());
        Ok(vec![Task::new("number").action(move |job| {
            runs.fetch_add(1, Ordering::Relaxed);
            let number: u32 = job.read_to_string("number.txt")?.trim().parse()?;
            job.write(header, format!("#define TUNING {number}\n"))
        })])
    });
    let build = |cx: &Context| {
        let built = Build::new(cx, &cx.game()?).run()?;
        anyhow::Ok((std::fs::read(built.exe)?, runs.load(Ordering::Relaxed)))
    };

    let (first, _) = build(&cx).unwrap();
    assert!(build(&cx).unwrap() == (first.clone(), 1));
    game.write("number.txt", "2");
    assert!(build(&cx).unwrap().0 != first);
    game.write("number.txt", "one");
    assert!(build(&cx).unwrap_err().to_string().starts_with("number: invalid digit"));
    assert!(executables(&game).is_empty());
    game.write("number.txt", "1\n");
    assert!(build(&cx).unwrap() == (first, 4));

    game.run(&["psx"]).failed_with("number.h: No such file");
}
