//! `size`.

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_pipeline::Build;
use psxtask_pipeline::size::{self, Asset, Budget, Report, Usage};

use crate::ui::Message;
use crate::{Context, Ui};

#[derive(clap::Args)]
pub struct Args {
    /// Measure the release build
    #[arg(long)]
    release: bool,
    /// Draw the map of VRAM into this PNG file
    #[arg(long, value_name = "FILE")]
    vram: Option<Utf8PathBuf>,
}

pub fn run(cx: &Context, args: Args) -> Result<()> {
    let game = cx.game()?;
    let report = size::measure(&Build::new(cx, &game).release(args.release), args.vram.as_deref())?;
    if cx.ui.is_json() {
        cx.ui.json(&Message::Size(&report));
    } else {
        print(&cx.ui, &report);
    }
    Ok(())
}

fn print(ui: &Ui, report: &Report) {
    for (heading, group) in [("class", &report.classes), ("subsystem", &report.subsystems)] {
        ui.result(format_args!(
            "{heading:<32}{:>10}{:>10}{:>10}{:>10}",
            "code", "data", "zeroed", "total"
        ));
        let mut rows: Vec<_> = group.iter().collect();
        rows.sort_by_key(|(_, usage)| std::cmp::Reverse(usage.total()));
        for (name, usage @ Usage { code, data, zeroed }) in rows {
            ui.result(format_args!(
                "  {name:<30}{code:>10}{data:>10}{zeroed:>10}{:>10}",
                usage.total()
            ));
        }
        ui.result("");
    }
    print_assets(ui, &report.assets);
    ui.result(format_args!(
        "{:<32}{:>10}{:>10}{:>10}{:>10}",
        "budget", "used", "capacity", "free", "share"
    ));
    for &Budget { ref name, used, capacity } in &report.budgets {
        let (free, share) = (capacity.saturating_sub(used), used as f64 * 100.0 / capacity as f64);
        ui.result(format_args!("  {name:<30}{used:>10}{capacity:>10}{free:>10}{share:>9.1}%"));
    }
}

/// The name comes last, since a path may be long.
fn print_assets(ui: &Ui, assets: &[Asset]) {
    if assets.is_empty() {
        return;
    }
    let row = |cells: [String; 5], kind: &str, name: &str| {
        ui.result(format_args!(
            "{}  {kind:<16}{name}",
            cells.map(|it| format!("{it:>10}")).concat()
        ));
    };
    row(["main RAM", "VRAM", "sound RAM", "disc", "triangles"].map(String::from), "kind", "asset");
    for Asset { name, kind, main_ram, vram, sound_ram, disc, triangles } in assets {
        let figures = [*main_ram, *vram, *sound_ram, *disc, triangles.unwrap_or(0) as u64];
        let cell = |figure: u64| if figure == 0 { String::new() } else { figure.to_string() };
        row(figures.map(cell), &kind.to_string(), name);
    }
    ui.result("");
}
