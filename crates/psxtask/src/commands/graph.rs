//! `graph`.

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_pipeline::Build;
use psxtask_pipeline::graph::{self, Filter, TaskSummary};
use serde::Serialize;

use crate::Context;
use crate::ui::Message;

#[derive(clap::Args)]
pub struct Args {
    /// How to print it
    #[arg(long, default_value = "text")]
    format: Format,
    /// Only the tasks that an edit of this file can reach
    #[arg(long, value_name = "FILE", conflicts_with = "needs")]
    uses: Option<Utf8PathBuf>,
    /// Only the tasks that this output needs
    #[arg(long, value_name = "FILE")]
    needs: Option<Utf8PathBuf>,
    /// Show the release build
    #[arg(long)]
    release: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Dot,
    Json,
}

#[derive(Serialize)]
struct Document {
    tasks: Vec<TaskSummary>,
}

pub fn run(cx: &Context, args: Args) -> Result<()> {
    let game = cx.game()?;
    let filter = args.uses.map(Filter::Uses).or(args.needs.map(Filter::Needs));
    let build = Build::new(cx, &game).release(args.release);
    let tasks = graph::tasks(&build, &filter.unwrap_or(Filter::All))?;
    match args.format {
        _ if cx.ui.is_json() => cx.ui.json(&Message::Graph { tasks: &tasks }),
        Format::Json => cx.ui.result(serde_json::to_string(&Document { tasks })?),
        Format::Dot => cx.ui.result(graph::dot(&tasks)),
        Format::Text => tasks.iter().for_each(|task| cx.ui.result(text(task))),
    }
    Ok(())
}

fn text(task: &TaskSummary) -> String {
    let inputs = task.inputs.iter().map(|file| format!("\n  reads  {file}"));
    let outputs = task.outputs.iter().map(|file| format!("\n  writes {file}"));
    format!("{}{}", task.name, inputs.chain(outputs).collect::<String>())
}
