//! `cargo xtask bench`: every measured figure, beside its baseline from the same run.

mod build;
mod check;
mod cost;
mod disc;
mod editor;
mod graphics2d;
mod link;
mod lsp;
mod navigation;
mod reload;
mod render;
mod rewind;
mod scripts;
mod simulation;

use std::fmt::Display;

use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use clap::builder::PossibleValuesParser;

/// A suite's name, and the function that measures and prints it.
type Suite = (&'static str, fn(&Bench) -> Result<()>);

const SUITES: &[Suite] = &[
    ("scripts", scripts::run),
    ("render", render::run),
    ("2d", graphics2d::run),
    ("simulation", simulation::run),
    ("navigation", navigation::run),
    ("link", link::run),
    ("check", check::run),
    ("editor", editor::run),
    ("lsp", lsp::run),
    ("build", build::run),
    ("reload", reload::run),
    ("rewind", rewind::run),
    ("disc", disc::run),
];

#[derive(clap::Args)]
pub struct Args {
    /// The suites to run; all of them if none is named
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.0)))]
    suites: Vec<String>,
    /// Use small inputs, to see that the suites work
    #[arg(long)]
    quick: bool,
}

/// What a suite measures with.
pub struct Bench {
    /// This xtask, which is compiled with the profile that `new` gives a game's.
    pub tool: Utf8PathBuf,
    /// Whether to use small inputs, whose figures mean little.
    pub quick: bool,
}

pub fn run(args: Args) -> Result<()> {
    let tool = std::env::current_exe()?.try_into()?;
    let bench = Bench { tool, quick: args.quick };
    let is_chosen = |name: &str| args.suites.is_empty() || args.suites.iter().any(|n| n == name);
    for (name, suite) in SUITES.iter().filter(|suite| is_chosen(suite.0)) {
        println!("## {name}\n");
        suite(&bench).with_context(|| format!("the {name} suite failed"))?;
    }
    Ok(())
}

/// Prints a Markdown table whose first row is its heading.
pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let rule = vec!["---".to_owned(); heading.len()];
    let heading = heading.iter().map(ToString::to_string).collect();
    let rows: Vec<Vec<String>> = [heading, rule].into_iter().chain(rows).collect();
    let width = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|c: &String| c.chars().count()).max()
    };
    for row in &rows {
        let cell = |(column, cell)| format!("| {cell:0$} ", width(column).unwrap_or(0));
        println!("{}|", row.iter().enumerate().map(cell).collect::<String>());
    }
    println!();
}

/// Prints how a measurement stands against its target.
pub fn target(is_met: bool, description: impl Display) {
    println!("{} {description}", if is_met { "met:   " } else { "MISSED:" });
}
