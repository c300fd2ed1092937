//! The Makefile, and one task for each object. Those that are stale go to one run of Make.

use std::fs;

use anyhow::{Context as _, Result, ensure};
use camino::Utf8Path;
use psxtask_graph::{Digest, Job, Task};

use super::generate::GAME_HEADERS;
use super::make::{self, Make, Tools};
use super::{Session, Source, Staged};
use crate::Event;
use crate::toolchain::make_words;

/// `OBJDIR` of `psx.mk`.
const OBJECT_FOLDER: &str = "obj/Release";
/// Names the stale objects, which can be too many for a command line.
const GOALS: &str = "obj/goals.mk";
/// The files, beside the Makefile's variables, that decide how a source is compiled.
pub const RULES: [&str; 4] = ["make/psx.mk", "make/lua.mk", "make/cxx.flags", "nugget/mips1.flags"];

pub fn object_of(source: &str) -> String {
    format!("{OBJECT_FOLDER}/{source}.o")
}

pub fn compile(session: &mut Session, tools: Tools, staged: &Staged) -> Result<()> {
    let (host, stage) = (session.host, session.stage.as_path());
    let Tools { toolchain, identity } = tools;
    let cxxflags = make_words(&toolchain.cxxflags)?;
    let makefile = staged.parts.makefile(&session.game.name, &toolchain.cxxflags)?;
    let sources_digest = Digest::of(makefile.as_bytes());
    let task =
        Task::new("write the Makefile").value("its text", format_args!("{sources_digest:.8}"));
    session.graph.run(vec![task.action(|job| job.write(stage.join("Makefile"), &makefile))])?;
    // ccache remembers which headers a compile read, and misses a new one that shadows them
    // unless the command changes too.
    let names = Digest::of_file(&stage.join(GAME_HEADERS))?;
    let game_flags = format!("GAME_CPPFLAGS=-DPSXTASK_HEADERS={names:.16}");

    let mut common = Task::new("compile")
        .inputs(&identity.compilers)
        .inputs(RULES.map(|path| stage.join(path)))
        .value("cxxflags", &cxxflags)
        .value("the launcher", toolchain.launcher.join(" "));
    for (name, value) in &toolchain.environment {
        common = common.value(name, value);
    }
    for (name, value) in &staged.parts.variables {
        common = common.value(name, value);
    }

    let mut tasks = Vec::new();
    if let Some(archive) = staged.parts.archive.as_ref().filter(|archive| !archive.prebuilt) {
        let task = Task::new("compile the Lua interpreter").output(stage.join(&archive.path));
        tasks.push(
            archive.inputs.iter().fold(task, |task, input| task.input_folder(stage.join(input))),
        );
    }
    // These could take the place of the compiler's own, which no dependency file lists.
    let is_standard = |path: &&str| path.contains("/std") && path.ends_with(".h");
    let standard = staged.game_files.iter().map(String::as_str).filter(is_standard);
    let standard = standard.collect::<Vec<_>>().join(", ");
    for Source { path, embeds } in &staged.parts.sources {
        let mut task = Task::new(format!("compile {path}"));
        if sees_the_game(path) && !standard.is_empty() {
            task = task.value("the game's standard headers", &standard);
        }
        let inputs = [path].into_iter().chain(embeds).map(|input| stage.join(input));
        tasks.push(task.inputs(inputs).output(stage.join(object_of(path))));
    }

    session.graph.run_batch(common, tasks, &mut |jobs| {
        let mut goals = Vec::new();
        for output in jobs.iter().map(|job| &job.outputs()[0]) {
            goals.push(output.strip_prefix(stage)?.as_str().replace('\\', "/"));
            if let (Some("a"), Some(folder)) = (output.extension(), output.parent()) {
                fs::remove_dir_all(folder)
                    .and_then(|()| fs::create_dir(folder))
                    .with_context(|| format!("cannot empty {folder}"))?;
            }
        }
        fs::write(stage.join(GOALS), format!(".PHONY: goals\ngoals: {}\n", goals.join(" ")))?;
        let arguments = ["-f", "Makefile", "-f", GOALS, &game_flags, "goals"];
        let (mut started, total) = (0, jobs.len());
        let outcome =
            Make { host, toolchain, stage }.run(jobs[0].processes(), &arguments, |file| {
                started += 1;
                host.report(Event::Compiling { file, index: started.min(total), total });
            })?;
        fs::remove_file(stage.join(GOALS))?;
        outcome.report(host);
        ensure!(outcome.code.is_some(), "Make was killed");
        for job in jobs.iter_mut().filter(|job| job.outputs()[0].exists()) {
            add_headers(job, stage)?;
            job.complete();
        }
        ensure!(outcome.code == Some(0), "the C++ does not compile");
        Ok(())
    })
}

/// Whether `psx.mk` gives a source the game's include folders.
fn sees_the_game(source: &str) -> bool {
    source.starts_with("generated/") || source.starts_with("custom/")
}

/// Makes inputs of the headers that a compile read, and of those that could take their place.
fn add_headers(job: &mut Job, stage: &Utf8Path) -> Result<()> {
    if job.outputs()[0].extension() != Some("o") {
        return Ok(());
    }
    let depfile = job.outputs()[0].with_extension("d");
    let text = fs::read_to_string(&depfile).with_context(|| format!("cannot read {depfile}"))?;
    let files = make::prerequisites(&text)
        .with_context(|| format!("the compiler left {depfile} unfinished"))?;
    job.produced(&depfile);
    for file in &files {
        job.used(normalized(stage, file));
    }
    let is_ours = |file: &String| {
        ["runtime/", "nugget/", "generated/"].iter().any(|folder| file.starts_with(folder))
    };
    if files.first().is_some_and(|source| sees_the_game(source)) && !files.iter().all(is_ours) {
        job.used(stage.join(GAME_HEADERS));
    }
    Ok(())
}

/// One spelling for each file of the stage, which has no links for `..` to cross.
fn normalized(stage: &Utf8Path, file: &str) -> camino::Utf8PathBuf {
    if Utf8Path::new(file).is_absolute() {
        return file.into();
    }
    let mut path = stage.to_owned();
    for part in file.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = path.pop(),
            name => path.push(name),
        }
    }
    path
}
