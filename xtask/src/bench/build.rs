//! How long `psx` takes with nothing to do, after one edit and from nothing, beside Make and the
//! bare compiler on the game's export. No compiler cache is used.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_emu::Program;
use psxtask_testkit::{Game, Outcome};

use super::cost::Cost;
use super::{Bench, table, target};

const IDLE_RUNS: usize = 21;
const EDITS: usize = 41;
/// The class that is edited.
const UNIT: &str = "generated/classes/Unit0.cpp";

/// Ours, and the baseline's.
type Pair = [Cost; 2];

struct Row {
    classes: usize,
    cold: Pair,
    idle: Pair,
    edit: Pair,
    edit_ratio: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let place = Game::new(&bench.tool);
    let tool = if bench.quick { bench.tool.clone() } else { first_compile(&place)? };
    let sizes = if bench.quick { [2, 4, 8] } else { [10, 100, 1000] };
    let rows = sizes.iter().map(|&classes| measure(&tool, classes)).collect::<Result<Vec<_>>>()?;
    let cells = |row: &Row| {
        let milliseconds = |cost: Cost| format!("{:.1}", cost.seconds * 1000.0);
        let mut cells = vec![row.classes.to_string()];
        cells.extend(row.idle.into_iter().chain(row.edit).map(milliseconds));
        cells.push(format!("{:.2}", row.edit_ratio));
        cells.extend(row.cold.map(|cost| format!("{:.2}", cost.seconds)));
        cells.push(format!("{:.2}", busy_cores(row.cold[0])));
        cells
    };
    let heading =
        "classes|no change, ms|make|one edit, ms|compile and link|ratio|cold, s|make -j|busy cores";
    table(&heading.split('|').collect::<Vec<_>>(), rows.iter().map(cells));
    judge(&rows);

    let cube = Game::copy_of(&tool, "examples/cube");
    let seconds = Cost::of(uncached(&cube).args(["psx", "-q"]))?.seconds;
    target(
        seconds < 4.0,
        format_args!("the cube builds from nothing in {seconds:.2} s (at most 4)"),
    );
    judge_size(&cube)?;
    println!();
    Ok(())
}

/// What the smallest game takes of the console's RAM.
fn judge_size(cube: &Game) -> Result<()> {
    let executable = Utf8PathBuf::from(cube.run(&["psx", "--release"]).succeeded().last_line());
    let program = Program::load(&executable.with_extension("elf"))?;
    let zeroed = program.symbol("nugget_bss_end")?.start - program.symbol("nugget_bss")?.start;
    let parts =
        [("executable", executable.metadata()?.len(), 24), ("zeroed RAM", zeroed.into(), 64)];
    for (part, bytes, limit) in parts {
        let size = bytes.div_ceil(1024);
        target(size <= limit, format!("the release cube's {part}: {size} KiB (at most {limit})"));
    }
    Ok(())
}

fn judge(rows: &[Row]) {
    let [_, middle, large] = rows else { return };
    let limits = [(10.0, 400.0), (10.0, 400.0), (50.0, 1000.0)];
    for (Row { classes, cold, idle, edit, edit_ratio }, (idle_limit, edit_limit)) in
        rows.iter().zip(limits)
    {
        let against_baseline = |[ours, baseline]: &Pair| ours.seconds / baseline.seconds;
        let figures = [
            ("no change", 1000.0 * idle[0].seconds, "ms", idle_limit),
            ("no change", against_baseline(idle), "times make", 1.0),
            ("one edit", 1000.0 * edit[0].seconds, "ms", edit_limit),
            ("one edit", *edit_ratio, "times its compile and link", 1.5),
            ("cold", against_baseline(cold), "times make -j", 1.1),
        ];
        for (build, figure, unit, limit) in figures {
            let text = format!("{build} at {classes}: {figure:.2} {unit} (at most {limit})");
            target(figure <= limit, text);
        }
    }
    let growth = large.cold[0].seconds / middle.cold[0].seconds;
    let factor = (large.classes / middle.classes) as f64;
    let text = format!(
        "cold, {factor} times the classes take {growth:.1} times as long (at most {factor})"
    );
    target(growth <= factor, text);
}

fn measure(tool: &Utf8Path, classes: usize) -> Result<Row> {
    let actor = |number| format!("[[actor]]\nclass = \"Unit{number}\"\n");
    let game = Game::new(tool).scene("main", &(0..classes).map(actor).collect::<String>());
    (0..classes).for_each(|number| write_class(&game, number, 1));
    // An export is of the release build.
    let psx = || Cost::of(uncached(&game).args(["psx", "--release", "-q"]));
    let cold = psx()?;
    let export = Outcome::of(uncached(&game).arg("export")).succeeded();
    let export = Utf8Path::new(export.last_line());
    let jobs = format!("-j{}", std::thread::available_parallelism()?);
    let make = || Cost::of(Command::new("make").arg(&jobs).current_dir(export));

    let cold = [cold, make()?];
    let idle = Cost::medians(IDLE_RUNS, |_| Ok([psx()?, make()?]))?;
    let commands = compile_and_link(export)?;
    let edit = |run| {
        write_class(&game, 0, 2 + run);
        Ok([psx()?, Cost::of(Command::new("sh").args(["-ec", &commands]).current_dir(export))?])
    };
    let edits = (0..EDITS).map(edit).collect::<Result<Vec<Pair>>>()?;
    write_class(&game, 0, 1);
    let explained = Outcome::of(uncached(&game).args(["psx", "--release", "--explain"])).stderr;
    ensure!(explained.matches("Running compile ").count() == 1, "one edit ran:\n{explained}");
    Ok(Row { classes, cold, idle, edit_ratio: median_ratio(&edits), edit: Cost::middles(edits) })
}

/// A shared machine's speed can change by half for seconds at a time. Neighbouring runs share it,
/// where the medians of two columns may not.
fn median_ratio(pairs: &[Pair]) -> f64 {
    let mut ratios: Vec<f64> =
        pairs.iter().map(|[ours, bare]| ours.seconds / bare.seconds).collect();
    ratios.sort_by(f64::total_cmp);
    ratios[ratios.len() / 2]
}

fn write_class(game: &Game, number: usize, speed: usize) {
    let text = format!(
        "local Unit{number} = epok.Actor3D:extend()\n\
         function Unit{number}:tick(delta_seconds)\n    \
             self.position.x = self.position.x + {speed}.5 * delta_seconds\n\
         end\n\
         return Unit{number}\n"
    );
    game.write(&format!("assets/scripts/Unit{number}.lua"), text);
}

/// The two commands that Make would run for an edit of the unit.
fn compile_and_link(export: &Utf8Path) -> Result<String> {
    let mut make = Command::new("make");
    let plan = Outcome::of(make.args(["--dry-run", "--what-if", UNIT]).current_dir(export));
    let commands: Vec<&str> = plan.stdout.lines().filter(|line| line.contains("-g++ ")).collect();
    ensure!(commands.len() == 2, "Make would run:\n{}", plan.stdout);
    Ok(commands.join("\n"))
}

/// From a new game to its xtask's first answer, with the crates already downloaded. It gives that
/// xtask.
fn first_compile(place: &Game) -> Result<Utf8PathBuf> {
    let root = place.root().with_file_name("new");
    place.run(&["new", root.as_str()]).succeeded();
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new("cargo");
        Cost::of(cargo.args(arguments).current_dir(&root).env_remove("CARGO_TARGET_DIR"))
    };
    cargo(&["fetch", "--quiet"]).context("cannot download the xtask's crates")?;
    let Cost { seconds, cpu_seconds, .. } = cargo(&["xtask", "--version"])?;
    let text = format!(
        "a new game's xtask compiles in {seconds:.0} s (at most 180), {cpu_seconds:.0} of CPU"
    );
    target(seconds < 180.0, text);
    println!();
    Ok(root.join("target/debug/xtask").with_extension(std::env::consts::EXE_EXTENSION))
}

fn uncached(game: &Game) -> Command {
    let mut command = game.command();
    command.env_remove("PSXTASK_LAUNCHER");
    command
}

fn busy_cores(cost: Cost) -> f64 {
    cost.cpu_seconds / cost.seconds
}
