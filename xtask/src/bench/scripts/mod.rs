//! Guest cycles for one tick of a script in each mode, beside hand-written baselines.
//!
//! `game/` holds each workload as a script and as C++, and `helper_calls.lua` holds it as the
//! obvious chunk for the same interpreter. All versions of a workload must end in the same state.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use psxtask_testkit::{Game, MODES, repository};

use super::{Bench, table, target};

const INSTANCES: [u32; 3] = [1, 16, 64];
/// Each workload's class, and what it exercises.
const WORKLOADS: [(&str, &str); 11] = [
    ("Empty", "empty tick"),
    ("Bouncing", "arithmetic: bouncing body"),
    ("Spring", "arithmetic: damped spring"),
    ("Gauge", "division"),
    ("Fighter", "native calls"),
    ("Mover", "transform updates"),
    ("Sentry", "state machine"),
    ("Boss", "virtual and parent calls"),
    ("Missile", "vectors"),
    ("Weapons", "arrays"),
    ("Hunter", "calls through references"),
];
/// Longer ones, which are measured with one instance.
const ALGORITHMS: [(&str, &str); 3] = [
    ("Sorter", "an insertion sort of 32"),
    ("Seeker", "a search of a 12 by 12 grid"),
    ("Rope", "a rope of 12 vectors"),
];
/// The most that each may take of the cycles of the best saturating C++, which checks no index.
const ALGORITHM_TARGET: f64 = 1.5;
/// Ranges of [`WORKLOADS`].
type Group = std::ops::Range<usize>;
const BOUNCING: Group = 1..2;
const ARITHMETIC: Group = 1..3;
/// An empty tick costs next to nothing in any mode, which would flatter every mean.
const NOT_EMPTY: Group = 1..8;
const PROFILE_2: Group = 8..11;
/// The most cycles of `vm_bytecode` for each of those, which have no baseline in the interpreter.
const PROFILE_2_BYTECODE: [f64; 3] = [10_000.0, 8_000.0, 6_000.0];

/// A mode, and `generated` or the name of a baseline that was built in it.
type Column = (&'static str, &'static str);
const NATIVE: Column = ("native_cpp", "generated");
const BYTECODE: Column = ("vm_bytecode", "generated");
const SOURCE: Column = ("vm_source", "generated");
const WRAPPING: Column = ("native_cpp", "wrapping");
const WIDENED: Column = ("native_cpp", "widened");
/// Widened, with an assembly barrier that spares it some of the compiler's worst code.
const TUNED: Column = ("native_cpp", "tuned");

const SCENE: &str = "\
[[actor]]\nname = 'stopwatch'\nclass = 'Stopwatch'\n
[[actor]]\nname = 'prey'\nclass = 'FighterState'\n";

pub fn run(bench: &Bench) -> Result<()> {
    let cycles = Cycles::measure(bench, false)?;
    for instances in INSTANCES {
        let call = cycles.of_call(instances).unwrap_or(0.0);
        println!("Guest cycles a tick with {instances} instances, less {call:.0} for the call:\n");
        cycles.print(instances);
    }
    cycles.print_algorithms();
    cycles.print_waits();
    println!("Each ratio is the worst of the three instance counts.");
    native_targets(&cycles);
    MODES[1..].iter().for_each(|mode| vm_targets(&cycles, mode));
    row_targets(&cycles);
    blueprint_targets(&cycles, &Cycles::measure(bench, true)?);
    interpreter_sizes(bench)
}

/// Each workload against the best C++ that saturates as it does, with the interpreter's cost.
fn row_targets(cycles: &Cycles) {
    let workloads = WORKLOADS[1..].iter().map(|workload| (workload, 64, 1.0));
    let algorithms = ALGORITHMS.iter().map(|workload| (workload, 1, ALGORITHM_TARGET));
    for (&(class, what), instances, limit) in workloads.chain(algorithms) {
        let net =
            |column| Some(cycles.named(column, class, instances)? - cycles.of_call(instances)?);
        let [native, widened, tuned, bytecode] =
            [NATIVE, WIDENED, TUNED, BYTECODE].map(|column| net(column).unwrap_or(f64::NAN));
        // The cache lines that interrupts evict between rounds differ for the same instructions.
        let ratio = (100.0 * native / widened.min(tuned)).round() / 100.0;
        target(
            ratio <= limit,
            format!(
                "native takes {ratio:.2}x the best saturating C++ on {what} (at most {limit}); \
                 vm_bytecode takes {:.0}x native",
                bytecode / native
            ),
        );
    }
    for (index, limit) in PROFILE_2.zip(PROFILE_2_BYTECODE) {
        let (taken, what) =
            (cycles.get(BYTECODE, index, 64).unwrap_or(f64::NAN), WORKLOADS[index].1);
        target(
            taken <= limit,
            format!("vm_bytecode takes {taken:.0} cycles on {what} (at most {limit})"),
        );
    }
    for (class, what, limit) in
        [("Asleep", "a sleeping run", 0.0), ("Waking", "waking a run", 150.0)]
    {
        let taken = cycles.named(NATIVE, class, 64).unwrap_or(f64::NAN).round();
        target(
            taken <= limit,
            format!("{what} costs a native tick {taken} cycles (at most {limit})"),
        );
    }
}

fn blueprint_targets(lua: &Cycles, blueprints: &Cycles) {
    for mode in MODES {
        // A sleeping run takes no cycles, so it has no ratio.
        let is_compared =
            |key: &[String; 4]| key[0] == mode && key[1] == "generated" && key[2] != "Asleep";
        let ratios = lua.0.iter().filter(|(key, _)| is_compared(key));
        let ratios = ratios.map(|(key, cycles)| {
            (blueprints.0.get(key).map_or(f64::NAN, |own| own / cycles), key[2].as_str())
        });
        let (worst, workload) = ratios.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::NAN, ""));
        target(
            worst <= 1.05,
            format!(
                "in {mode}, a converted Blueprint takes at worst {worst:.3}x its Lua, on {workload} (at most 1.05)"
            ),
        );
    }
}

fn native_targets(cycles: &Cycles) {
    let at_most = |limit: f64, group, baseline: Column, what: &str| {
        let ratio = 1.0 / cycles.speedup(NATIVE, baseline, group);
        let name = baseline.1;
        target(
            ratio <= limit,
            format!("native takes {ratio:.2}x {name} C++ {what} (at most {limit})"),
        );
    };
    at_most(1.6, BOUNCING, WRAPPING, "on the bouncing body");
    for index in ARITHMETIC {
        at_most(0.5, index..index + 1, WIDENED, &format!("on {}", WORKLOADS[index].1));
    }
    at_most(1.4, NOT_EMPTY, WRAPPING, "as a geometric mean without the empty tick");
    at_most(1.2, PROFILE_2, WRAPPING, "as a geometric mean of profile 2's workloads");
    cycles.never_slower(NATIVE, WIDENED, 0..WORKLOADS.len());
    for index in ARITHMETIC {
        let ratio = 1.0 / cycles.speedup(NATIVE, TUNED, index..index + 1);
        println!("        native takes {ratio:.2}x tuned C++ on {}", WORKLOADS[index].1);
    }
}

fn vm_targets(cycles: &Cycles, mode: &'static str) {
    let (generated, baseline) = ((mode, "generated"), (mode, "helper_calls"));
    let at_least = |limit: f64, group, what: &str| {
        let ratio = cycles.speedup(generated, baseline, group);
        target(
            ratio >= limit,
            format!("{mode} beats helper calls {ratio:.2}x {what} (at least {limit})"),
        );
    };
    for index in ARITHMETIC {
        at_least(4.0, index..index + 1, &format!("on {}", WORKLOADS[index].1));
    }
    at_least(3.0, NOT_EMPTY, "as a geometric mean without the empty tick");
    cycles.never_slower(generated, baseline, 0..NOT_EMPTY.end);
}

fn interpreter_sizes(bench: &Bench) -> Result<()> {
    let mut cube = Game::copy_of(&bench.tool, "examples/cube");
    let mut size = |mode| -> Result<f64> {
        cube.set_mode(mode);
        let built = cube.run(&["psx", "--release"]).succeeded();
        Ok(fs::metadata(built.last_line())?.len() as f64 / 1024.0)
    };
    let native = size("native_cpp")?;
    for (mode, limit) in [("vm_bytecode", 56.0), ("vm_source", 84.0)] {
        let added = size(mode)? - native;
        target(
            added <= limit,
            format!("{mode} adds {added} KiB to the release cube (at most {limit})"),
        );
    }
    println!();
    Ok(())
}

/// By mode, variant, workload and number of instances.
struct Cycles(BTreeMap<[String; 4], f64>);

impl Cycles {
    fn measure(bench: &Bench, as_blueprints: bool) -> Result<Cycles> {
        let sleeper = |number| format!("[[actor]]\nname = 'sleeper{number}'\nclass = 'Sleeper'\n");
        let scene = SCENE.to_owned() + &(0..64).map(sleeper).collect::<String>();
        let mut game = Game::new(&bench.tool).settings("lua_profile = 2").scene("main", &scene);
        let folder = repository().join("xtask/src/bench/scripts/game");
        for file in folder.read_dir_utf8()? {
            let file = file?;
            game.write(&format!("assets/scripts/{}", file.file_name()), fs::read(file.path())?);
        }
        let baseline = psxtask_psxlua::cook("helper_calls.lua", include_str!("helper_calls.lua"))?;
        let bytes: String = baseline.bytes.iter().map(|byte| format!("{byte},")).collect();
        game.write("assets/scripts/bytecode.inc", bytes);
        for file in folder.read_dir_utf8()?.filter(|_| as_blueprints) {
            let script = format!("assets/scripts/{}", file?.file_name());
            if script.ends_with(".lua") {
                game.run(&["convert", &script]).succeeded();
            }
        }

        let (mut cycles, mut states) = (BTreeMap::new(), BTreeMap::new());
        for mode in MODES {
            game.set_mode(mode);
            let log = game.play_with(4 * WORKLOADS.len() as u32 + 1, "", &["--release"]).log;
            for line in log.lines().filter_map(|line| Some(line.split_once("measured ")?.1)) {
                let fields: Vec<_> = line.split(' ').collect();
                let [workload, variant, instances, total, calls, state] =
                    fields.try_into().ok().with_context(|| format!("cannot read {line:?}"))?;
                let first =
                    states.entry(format!("{workload} {instances}")).or_insert(state.to_owned());
                ensure!(first == state, "{workload} ends in another state as {variant} in {mode}");
                let each = total.parse::<f64>()? / calls.parse::<f64>()?;
                cycles.insert([mode, variant, workload, instances].map(str::to_owned), each);
            }
        }
        Ok(Cycles(cycles))
    }

    /// What the measuring loop and a virtual call of an empty C++ function take.
    fn of_call(&self, instances: u32) -> Option<f64> {
        self.gross(WRAPPING, 0, instances)
    }

    fn get(&self, column: Column, workload: usize, instances: u32) -> Option<f64> {
        Some((self.gross(column, workload, instances)? - self.of_call(instances)?).max(0.0))
    }

    fn gross(&self, column: Column, workload: usize, instances: u32) -> Option<f64> {
        self.named(column, WORKLOADS[workload].0, instances)
    }

    fn named(&self, (mode, variant): Column, class: &str, instances: u32) -> Option<f64> {
        self.0.get(&[mode, variant, class, &instances.to_string()].map(str::to_owned)).copied()
    }

    fn print_algorithms(&self) {
        println!("Guest cycles a tick of longer workloads:\n");
        self.print_rows(&ALGORITHMS, &[NATIVE, WRAPPING, WIDENED, TUNED, BYTECODE, SOURCE], 1);
    }

    fn print_waits(&self) {
        println!("Guest cycles a tick for each of 64 runs, beside a timer that does the same:\n");
        let rows = [("Asleep", "asleep"), ("Waking", "wakes, counts and waits again")];
        let columns = MODES.map(|mode| [(mode, "generated"), (mode, "timer")]);
        self.print_rows(&rows, columns.as_flattened(), 64);
    }

    fn print_rows(&self, rows: &[(&str, &str)], columns: &[Column], instances: u32) {
        let row = |&(class, what): &(&str, &str)| {
            let cells = columns.iter().map(|&column| cell(self.named(column, class, instances)));
            [what.to_owned()].into_iter().chain(cells).collect()
        };
        table(&heading(columns), rows.iter().map(row));
    }

    fn print(&self, instances: u32) {
        let vm = |mode| [(mode, "generated"), (mode, "helper_calls")];
        let columns =
            [&[NATIVE, WRAPPING, WIDENED, TUNED][..], &vm(MODES[1]), &vm(MODES[2])].concat();
        let row = |(workload, (_, what)): (usize, &(&str, &str))| {
            let cells = columns.iter().map(|&column| self.get(column, workload, instances));
            [what.to_string()].into_iter().chain(cells.map(cell)).collect()
        };
        table(&heading(&columns), WORKLOADS.iter().enumerate().map(row));
    }

    /// The geometric mean over a group of how many times faster `ours` is. A figure that is
    /// missing makes it zero, which meets no target.
    fn speedup(&self, ours: Column, baseline: Column, group: Group) -> f64 {
        let mean = |instances| {
            let ratio =
                |at| Some(self.get(baseline, at, instances)? / self.get(ours, at, instances)?);
            let product: Option<f64> = group.clone().map(ratio).product();
            product.unwrap_or(0.0).powf(1.0 / group.len() as f64)
        };
        INSTANCES.map(mean).into_iter().fold(f64::INFINITY, f64::min)
    }

    /// Compares whole calls, so that an empty tick has a ratio too.
    fn never_slower(&self, ours: Column, baseline: Column, group: Group) {
        let ratio =
            |at, count| Some(self.gross(baseline, at, count)? / self.gross(ours, at, count)?);
        let ratios =
            group.flat_map(|at| INSTANCES.map(|n| (ratio(at, n).unwrap_or(0.0), WORKLOADS[at].1)));
        let (least, what) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).expect("no group is empty");
        // The cache lines that interrupts evict between rounds differ for the same instructions.
        let least = (least * 100.0).round() / 100.0;
        let (mode, name) = (ours.0, baseline.1);
        target(least >= 1.0, format!("{mode} is never slower than {name}: {least:.2}x on {what}"));
    }
}

fn heading(columns: &[Column]) -> Vec<&'static str> {
    let name = |&(mode, variant): &Column| if variant == "generated" { mode } else { variant };
    ["workload"].into_iter().chain(columns.iter().map(name)).collect()
}

fn cell(cycles: Option<f64>) -> String {
    cycles.map_or(String::new(), |cycles| format!("{cycles:.0}"))
}
