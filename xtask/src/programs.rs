//! `cargo xtask programs`: generated programs in every mode and form, against an independent evaluator.

use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use epok_programs::{Batch, PROGRAMS_PER_SEED, TICKS, input};
use psxtask_testkit::{Game, MODES, repository};

const INPUT: &str = "input.txt";

#[derive(clap::Args)]
pub struct Args {
    /// How many programs to run; seeds alternate between the two profiles
    #[arg(long, default_value_t = 5000)]
    count: u64,
    /// The first seed; each gives 25 programs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Use only this profile
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=2))]
    profile: Option<u8>,
}

pub fn run(args: Args) -> Result<()> {
    // One game for each profile throughout, so that the engine is compiled once for each mode.
    let binary = Utf8PathBuf::try_from(std::env::current_exe()?)?;
    let mut games = [1, 2].map(|profile| {
        Game::new(&binary).settings(&format!("lua_profile = {profile}")).file(INPUT, input())
    });
    let end = args.seed + args.count.div_ceil(PROGRAMS_PER_SEED as u64);
    for seed in args.seed..end {
        let profile = args.profile.unwrap_or(1 + (seed % 2) as u8);
        let (batch, game) = (Batch::new(seed, profile), &mut games[usize::from(profile - 1)]);
        let files = batch.files();
        files.iter().for_each(|(path, text)| game.write(path, text));

        let check = |game: &Game, way: &str| -> Result<()> {
            let problems = problems(game, &batch)?;
            ensure!(
                problems.is_empty(),
                "seed {seed} of profile {profile} fails {way}; its sources are in {}\n{}",
                keep(&files)?,
                problems.join("\n")
            );
            Ok(())
        };
        for mode in MODES {
            game.set_mode(mode);
            check(game, &format!("in {mode}"))?;
        }
        for way in ["as Blueprints", "once converted back"] {
            game.convert_classes();
            check(game, way)?;
        }
        for (path, _) in files.iter().filter(|(path, _)| path.ends_with(".lua")) {
            std::fs::remove_file(game.root().join(path))?;
        }
        eprintln!("seed {seed} of profile {profile} agrees");
    }
    let programs = (end - args.seed) * PROGRAMS_PER_SEED as u64;
    println!("{programs} programs agree with the evaluator in every mode, as Blueprints, and back");
    Ok(())
}

fn problems(game: &Game, batch: &Batch) -> Result<Vec<String>> {
    let (ticks, dump) = (TICKS.to_string(), "target/state.json");
    let play = ["play", "--locked", "--headless", "--fresh-card", "--input", INPUT];
    let outcome = game.run(&[&play[..], &["--frames", &ticks, "--dump-state", dump]].concat());
    if outcome.status != Some(0) {
        return Ok(vec![outcome.stderr]);
    }
    Ok(batch.differences(&serde_json::from_str(&game.read(dump))?, &outcome.stderr))
}

/// Copies a failing game's files to where they outlive this command.
fn keep(files: &[(String, Vec<u8>)]) -> Result<Utf8PathBuf> {
    let (shell, folder) = (xshell::Shell::new()?, repository().join("target/failing-programs"));
    shell.remove_path(&folder)?;
    for (path, text) in files {
        shell.write_file(folder.join(path), text)?;
    }
    Ok(folder)
}
