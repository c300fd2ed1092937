//! `size`.

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_pipeline::Build;
use psxtask_pipeline::size::{self, Budget, Report, Usage};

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
    ui.result(format_args!(
        "{:<32}{:>10}{:>10}{:>10}{:>10}",
        "budget", "used", "capacity", "free", "share"
    ));
    for &Budget { ref name, used, capacity } in &report.budgets {
        let (free, share) = (capacity.saturating_sub(used), used as f64 * 100.0 / capacity as f64);
        ui.result(format_args!("  {name:<30}{used:>10}{capacity:>10}{free:>10}{share:>9.1}%"));
    }
}
