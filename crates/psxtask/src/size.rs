//! `size`: what the game uses of main memory, by class and subsystem, and of the other memories.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_graph::Task;
use serde::Serialize;
use serde_json::json;

use crate::build::executable::{Program, RAM_SIZE};
use crate::build::make::Make;
use crate::build::{Held, link};
use crate::{Build, Context, assets};

#[derive(clap::Args)]
pub struct Args {
    /// Measure the release build
    #[arg(long)]
    release: bool,
    /// Draw the map of VRAM into this PNG file
    #[arg(long, value_name = "FILE")]
    vram: Option<Utf8PathBuf>,
}

/// How much of one memory is taken, in bytes.
#[derive(Clone, Debug, Serialize)]
pub struct Budget {
    pub name: String,
    pub used: u64,
    pub capacity: u64,
}

/// The bytes of main memory that a class or a subsystem takes.
#[derive(Default, Serialize)]
struct Usage {
    code: u64,
    data: u64,
    /// Pools, mostly: they take memory but no room in the executable.
    zeroed: u64,
}

impl Usage {
    fn total(&self) -> u64 {
        self.code + self.data + self.zeroed
    }
}

#[derive(Default, Serialize)]
struct Users {
    classes: BTreeMap<String, Usage>,
    subsystems: BTreeMap<String, Usage>,
}

pub fn run(cx: &Context, args: Args) -> Result<()> {
    let game = cx.game()?;
    let mut held = Build::new(cx, &game).release(args.release).run_and_hold()?;
    let mut users = users(&link_map(&mut held)?);
    let memory = Program::parse(&fs::read(&held.built.elf)?)?.memory()?;
    let listed: u64 =
        users.classes.values().chain(users.subsystems.values()).map(Usage::total).sum();
    let [stack, reserved] = [memory.stack, memory.reserved].map(u64::from);
    let padding = memory.total().saturating_sub(listed + stack + reserved);
    for (name, zeroed) in
        [("stack", stack), ("reserved for the BIOS", reserved), ("padding", padding)]
    {
        users.subsystems.insert(name.to_owned(), Usage { zeroed, ..Usage::default() });
    }
    let mut budgets = vec![Budget {
        name: "main RAM".to_owned(),
        used: memory.total(),
        capacity: RAM_SIZE.into(),
    }];
    budgets.extend(assets::report(&game, &held.built, args.vram.as_deref())?);

    if cx.ui.is_json() {
        cx.ui.json(&json!({"reason": "size", "classes": users.classes, "subsystems": users.subsystems, "budgets": budgets}));
        return Ok(());
    }
    for (heading, group) in [("class", &users.classes), ("subsystem", &users.subsystems)] {
        cx.ui.result(format_args!(
            "{heading:<32}{:>10}{:>10}{:>10}{:>10}",
            "code", "data", "zeroed", "total"
        ));
        let mut rows: Vec<_> = group.iter().collect();
        rows.sort_by_key(|(_, usage)| std::cmp::Reverse(usage.total()));
        for (name, usage @ Usage { code, data, zeroed }) in rows {
            cx.ui.result(format_args!(
                "  {name:<30}{code:>10}{data:>10}{zeroed:>10}{:>10}",
                usage.total()
            ));
        }
        cx.ui.result("");
    }
    cx.ui.result(format_args!(
        "{:<32}{:>10}{:>10}{:>10}{:>10}",
        "budget", "used", "capacity", "free", "share"
    ));
    for Budget { name, used, capacity } in budgets {
        let (free, share) = (capacity.saturating_sub(used), used as f64 * 100.0 / capacity as f64);
        cx.ui.result(format_args!("  {name:<30}{used:>10}{capacity:>10}{free:>10}{share:>9.1}%"));
    }
    Ok(())
}

/// Links again for the linker's map, which would slow every other build.
fn link_map(held: &mut Held) -> Result<String> {
    let (ui, stage) = (&held.session.cx.ui, held.built.stage.as_path());
    let map = stage.join("obj/map/text");
    let task = Task::new("map memory")
        .input(stage.join(link::LINKED))
        .output(&map)
        .output_folder(stage.join("obj/map"));
    let step = task.action(|job| {
        let linked = "obj/map/linked";
        // Make builds only what is missing.
        let _ = fs::remove_file(stage.join(linked));
        let outcome = Make::start(ui, &held.toolchain, job.processes(), stage)?
            .load(&[("ELF", linked), ("MORE_LDFLAGS", "-Wl,-Map=obj/map/text")])
            .begin(linked)
            .finish(|_| {})?;
        ensure!(outcome.code == Some(0), "{}", outcome.messages.join("\n"));
        Ok(())
    });
    held.session.graph.run(vec![step])?;
    Ok(fs::read_to_string(map)?)
}

/// Adds up the map's lines of `[section] address size object`, under each output section.
fn users(map: &str) -> Users {
    let number = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    let mut users = Users::default();
    let mut section = "";
    for line in map.lines().skip_while(|line| !line.starts_with(".text")) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [name, ..] if !line.starts_with(' ') => section = name,
            [.., address, size, object] if object.ends_with(".o") || object.ends_with(".o)") => {
                let (Some(1..), Some(size @ 1..)) = (number(address), number(size)) else {
                    continue;
                };
                let column: fn(&mut Usage) -> &mut u64 = match section {
                    ".text" => |usage| &mut usage.code,
                    ".rodata" | ".data" => |usage| &mut usage.data,
                    ".bss" => |usage| &mut usage.zeroed,
                    _ => continue,
                };
                *column(users.owner_of(object)) += size;
            }
            _ => {}
        }
    }
    users
}

impl Users {
    fn owner_of(&mut self, object: &str) -> &mut Usage {
        let stem = |file: &str| file.split('.').next().unwrap_or(file).to_owned();
        let parts: Vec<&str> = Utf8Path::new(object).iter().skip(2).collect();
        let subsystem = match parts[..] {
            _ if object.ends_with(')') => "Lua interpreter".to_owned(),
            ["generated", "classes", file] => return self.classes.entry(stem(file)).or_default(),
            ["runtime", "epok", "drivers", file] => format!("driver: {}", stem(file)),
            ["runtime", "epok", group, ..] => format!("engine: {}", stem(group)),
            ["nugget", ..] => "console layer".to_owned(),
            ["data", ..] => "scenes and assets".to_owned(),
            ["lua", ..] => "Lua chunks and arena".to_owned(),
            ["generated", file] => format!("generated: {}", stem(file)),
            [.., file] => format!("C++: {}", stem(file)),
            [] => object.to_owned(),
        };
        self.subsystems.entry(subsystem).or_default()
    }
}
