//! The task that turns a checked game into C++, and copies the game's own beside it.

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::Diagnostic;
use psxtask_build::{Chunk, CookedScene, Generated, Stored};
use psxtask_graph::Job;
use serde::{Deserialize, Serialize};

use super::analysis;
use super::session::Session;
use super::slot::Slot;
use crate::Game;

/// Where the description waits in the stage until it is published.
pub const DESCRIPTION: &str = "obj/description.json";
/// Lists the game's headers. A new name there may shadow another, or satisfy `__has_include`.
pub const GAME_HEADERS: &str = "obj/game-headers.txt";

/// What the later waves are declared from. Paths start at the stage.
#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    pub sources: Vec<String>,
    /// The files copied from the game and from its own tasks.
    pub game_files: Vec<String>,
    pub chunks: Vec<Chunk>,
    pub scenes: Vec<CookedScene>,
    pub warnings: Vec<Diagnostic>,
}

impl Stored for Plan {
    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("every sequence in it knows its length")
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(postcard::from_bytes(bytes)?)
    }
}

pub fn generate(session: &mut Session, drivers: bool) -> Result<Plan> {
    let (game, stage) = (session.game, session.stage.clone());
    let variant = analysis::variant(session, drivers);
    let results = analysis::run(session)?;
    let output = Slot::new(stage.join("obj/plan.bin"));
    let task = results.reading_task("generate")?.input_folder(game.custom_dir());
    let task = ["generated", "assets", "custom"]
        .iter()
        .fold(task.output(output.path()), |task, folder| task.output_folder(stage.join(folder)));

    let step = task.action(|job| {
        let checked = results.into_game(job)?;
        let generated = checked.generate(&variant);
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
        let mut plan = Plan { sources, game_files, chunks, scenes, warnings: checked.warnings };
        stage_custom_files(job, game, &stage, &mut plan)?;
        let headers = plan.game_files.iter().filter(|path| !path.ends_with(".cpp"));
        job.write(
            stage.join(GAME_HEADERS),
            headers.map(|path| format!("{path}\n")).collect::<String>(),
        )?;
        output.put(job, plan)
    });
    session.graph.run(vec![step])?;
    output.into_value()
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
