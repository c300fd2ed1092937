//! The tasks that read the game's sources: `check`, and `generate`, which also stages their C++.

use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::Diagnostic;
use psxtask_build::{
    Analysis, Chunk, CookedScene, Diagnostics, Generated, PREFABS, Project, SCENES, SCRIPTS, Target,
};
use psxtask_graph::{Job, Task};
use serde::{Deserialize, Serialize};

use super::session::{Session, read_json};
use crate::tools::LIBCLANG;
use crate::{Game, Host, Pipeline};

/// What checking a game may itself write.
const IDENTITY_FOLDER: &str = "ProjectSettings";
const EDITOR_FILES: [&str; 2] = [".epok/lua/epok.d.lua", ".luarc.json"];

/// Where the description waits in the stage until it is published.
pub const DESCRIPTION: &str = "obj/description.json";
/// Lists the game's headers. A new name there may shadow another, or satisfy `__has_include`.
pub const GAME_HEADERS: &str = "obj/game-headers.txt";

/// What the later waves are declared from. Paths start at the stage.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub sources: Vec<String>,
    /// The files copied from the game and from its own tasks.
    pub game_files: Vec<String>,
    pub chunks: Vec<Chunk>,
    pub scenes: Vec<CookedScene>,
    pub warnings: Vec<Diagnostic>,
}

impl Pipeline {
    /// Fails with every mistake in the game, or returns the warnings. It needs no cross-compiler.
    pub fn check(&self, game: &Game) -> Result<Diagnostics> {
        let mut session = self.open_for_checking(game)?;
        let output = session.stage.join("warnings.json");
        let step = reading_sources("check", &session)?.output(&output).action(|job| {
            let (_, warnings) = analyse(&self.host, &self.project(game), job)?;
            job.write(&output, serde_json::to_vec(&warnings)?)
        });
        session.graph.run(vec![step])?;
        Ok(Diagnostics::new(&game.root, read_json(&output)?))
    }
}

impl Host {
    /// Checks a project, with libclang installed first if it is needed and may be.
    pub fn check(&self, project: &Project) -> Result<Analysis> {
        match project.check() {
            Err(error) if error.is::<epok_reflect::Unavailable>() => {
                self.require(&LIBCLANG, || epok_reflect::library_path().ok())?;
                project.check()
            }
            result => result,
        }
    }
}

pub fn generate(session: &mut Session, drivers: bool) -> Result<Plan> {
    let (host, game, stage) = (session.host, session.game, session.stage.clone());
    let project = game.project(session.locked);
    let target = Target { mode: session.mode, development: !session.release, drivers };
    let output = stage.join("obj/plan.json");
    let task = reading_sources("generate", session)?.output(&output);
    let task = ["generated", "assets", "custom"]
        .iter()
        .fold(task, |task, folder| task.output_folder(stage.join(folder)));

    let mut fresh_plan = None;
    let step = task.action(|job| {
        let (checked, warnings) = analyse(host, &project, job)?;
        let generated = checked.generate(&target);
        let (written, description) = rayon::join(
            || job.write_all(&stage.join("generated"), &generated.files),
            || generated.description_json(),
        );
        written?;
        job.write(stage.join(DESCRIPTION), description)?;

        let mut game_files = Vec::new();
        for (path, bytes) in generated.game_files {
            job.write(stage.join(&path), bytes)?;
            game_files.push(path);
        }
        let Generated { sources, chunks, scenes, .. } = generated;
        let mut plan = Plan { sources, game_files, chunks, scenes, warnings };
        stage_custom_files(job, game, &stage, &mut plan)?;
        let headers = plan.game_files.iter().filter(|path| !path.ends_with(".cpp"));
        job.write(
            stage.join(GAME_HEADERS),
            headers.map(|path| format!("{path}\n")).collect::<String>(),
        )?;
        job.write(&output, serde_json::to_vec(&plan)?)?;
        fresh_plan = Some(plan);
        Ok(())
    });
    session.graph.run(vec![step])?;
    fresh_plan.map_or_else(|| read_json(&output), Ok)
}

fn reading_sources(name: &str, session: &Session) -> Result<Task> {
    let game = session.game;
    let task = Task::new(name).value("--locked", session.locked).input_folder(game.custom_dir());
    let task = [SCRIPTS, SCENES, PREFABS].into_iter().fold(task, Task::input_folder);
    let settings = serde_json::to_value(&game.settings)?;
    Ok(settings
        .as_object()
        .into_iter()
        .flatten()
        .fold(task, |task, (key, value)| task.value(key, value)))
}

fn analyse(
    host: &Host,
    project: &Project,
    job: &mut Job,
) -> Result<(psxtask_build::Game, Vec<Diagnostic>)> {
    let analysis = host.check(project)?;
    for path in &analysis.inputs {
        if path.starts_with(IDENTITY_FOLDER) { job.maintains(path) } else { job.used(path) }
    }
    if !project.locked {
        EDITOR_FILES.into_iter().for_each(|path| job.maintains(path));
    }
    match analysis.game {
        Some(game) => Ok((game, analysis.diagnostics.list)),
        None => bail!(analysis.diagnostics),
    }
}

fn stage_custom_files(job: &mut Job, game: &Game, stage: &Utf8Path, plan: &mut Plan) -> Result<()> {
    let folder = game.custom_dir();
    for path in files_below(&folder) {
        let staged = format!("custom/{}", path.as_str().replace('\\', "/"));
        let bytes = job.read(folder.join(&path))?;
        job.write(stage.join(&staged), bytes)?;
        if path.extension() == Some("cpp") {
            let is_plain = staged.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c));
            ensure!(
                is_plain,
                "a task wrote {path}; Make needs a name of ASCII letters, digits, `_`, `-` and `.`"
            );
            plan.sources.push(staged.clone());
        }
        plan.game_files.push(staged);
    }
    Ok(())
}

/// The files below a folder, from it, by name.
pub fn files_below(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .filter_map(|entry| {
            Utf8Path::from_path(entry.path().strip_prefix(folder).ok()?).map(Utf8Path::to_owned)
        })
        .collect()
}
