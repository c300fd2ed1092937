//! What a game uses of main memory, by class, subsystem and asset, and of the other memories.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, ensure};
use camino::Utf8Path;
use epok_model::AssetKind;
use psxtask_graph::Task;
use serde::Serialize;

use crate::build::executable::{Program, RAM_SIZE};
use crate::build::make::Make;
use crate::build::{LockedBuild, link};
use crate::{Build, assets};

/// What takes the console's memories.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// The main memory of each of the game's classes.
    pub classes: BTreeMap<String, Usage>,
    /// The rest of main memory.
    pub subsystems: BTreeMap<String, Usage>,
    /// Each asset that a scene loads, the largest first.
    pub assets: Vec<Asset>,
    /// How full each memory is.
    pub budgets: Vec<Budget>,
}

/// The bytes that an asset takes with its parts, such as a model's textures.
#[derive(Debug, Serialize)]
pub struct Asset {
    pub name: String,
    pub kind: AssetKind,
    pub main_ram: u64,
    pub vram: u64,
    pub sound_ram: u64,
    /// What is streamed while it plays.
    pub disc: u64,
    /// A mesh's, after cutting.
    pub triangles: Option<usize>,
}

/// How much of one memory is taken, in bytes.
#[derive(Clone, Debug, Serialize)]
pub struct Budget {
    pub name: String,
    pub used: u64,
    pub capacity: u64,
}

/// The bytes of main memory that a class or a subsystem takes.
#[derive(Debug, Default, Serialize)]
pub struct Usage {
    pub code: u64,
    pub data: u64,
    /// Pools, mostly: they take memory but no room in the executable.
    pub zeroed: u64,
}

impl Usage {
    pub fn total(&self) -> u64 {
        self.code + self.data + self.zeroed
    }
}

/// Runs a build and measures it. With `vram_map`, also draws video memory into that PNG file.
pub fn measure(build: &Build, vram_map: Option<&Utf8Path>) -> Result<Report> {
    let mut locked = build.run_locked()?;
    let mut report = read_link_map(&link_map(&mut locked)?);
    let memory = Program::parse(&fs::read(&locked.built.elf)?)?.memory()?;
    let listed: u64 =
        report.classes.values().chain(report.subsystems.values()).map(Usage::total).sum();
    let [stack, reserved] = [memory.stack, memory.reserved].map(u64::from);
    let padding = memory.total().saturating_sub(listed + stack + reserved);
    for (name, zeroed) in
        [("stack", stack), ("reserved for the BIOS", reserved), ("padding", padding)]
    {
        report.subsystems.insert(name.to_owned(), Usage { zeroed, ..Usage::default() });
    }
    let (used, capacity) = (memory.total(), RAM_SIZE.into());
    report.budgets.push(Budget { name: "main RAM".to_owned(), used, capacity });
    assets::report(locked.session.game, &locked.built, vram_map, &mut report)?;
    Ok(report)
}

/// Links again for the linker's map, which would slow every other build.
fn link_map(locked: &mut LockedBuild) -> Result<String> {
    let (host, stage) = (locked.session.host, locked.built.stage.as_path());
    let map = stage.join("obj/map/text");
    let task = Task::new("map memory")
        .input(stage.join(link::LINKED))
        .output(&map)
        .output_folder(stage.join("obj/map"));
    let step = task.action(|job| {
        let linked = "obj/map/linked";
        // Make builds only what is missing.
        let _ = fs::remove_file(stage.join(linked));
        let arguments = [&format!("ELF={linked}"), "MORE_LDFLAGS=-Wl,-Map=obj/map/text", linked];
        let make = Make { host, toolchain: &locked.toolchain, stage };
        let outcome = make.run(job.processes(), &arguments, |_| {})?;
        ensure!(outcome.code == Some(0), "{}", outcome.messages.join("\n"));
        Ok(())
    });
    locked.session.graph.run(vec![step])?;
    Ok(fs::read_to_string(map)?)
}

/// Adds up the map's lines of `[section] address size object`, under each output section.
fn read_link_map(map: &str) -> Report {
    let number = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    let mut report = Report::default();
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
                *column(report.owner_of(object)) += size;
            }
            _ => {}
        }
    }
    report
}

impl Report {
    fn owner_of(&mut self, object: &str) -> &mut Usage {
        let stem = |file: &str| file.split('.').next().unwrap_or(file).to_owned();
        let parts: Vec<&str> = Utf8Path::new(object).iter().skip(2).collect();
        let subsystem = match parts[..] {
            _ if object.ends_with(')') => "Lua interpreter".to_owned(),
            ["generated", "classes", file] => return self.classes.entry(stem(file)).or_default(),
            ["runtime", "epok", "drivers", group, ..] => format!("driver: {}", stem(group)),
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
