//! What `--profile` prints and writes when the game ends.

use std::fs::File;
use std::io::BufWriter;

use anyhow::{Context as _, Result};
use psxtask_emu::{Cost, FrameFigures, Profiler};

use super::message::Message;
use crate::{Game, Ui};

pub fn report(ui: &Ui, game: &Game, profiler: &Profiler) -> Result<()> {
    let trace = game.folder.join("trace.json");
    let file = File::create(&trace).with_context(|| format!("cannot write {trace}"))?;
    profiler.write_trace(BufWriter::new(file)).with_context(|| format!("cannot write {trace}"))?;

    let (budget, stages, classes) = (profiler.budget(), profiler.stages(), profiler.classes());
    let frames = profiler.frames();
    if ui.is_json() {
        ui.json(&Message::Profile {
            budget,
            frames,
            stages: &stages,
            classes: &classes,
            trace: &trace,
        });
        return Ok(());
    }
    let label = |cost: &Cost| format!("{}{}", "  ".repeat(cost.depth), cost.name);
    let width =
        stages.iter().chain(&classes).map(|cost| label(cost).chars().count()).fold(20, usize::max);
    for (heading, costs) in [("Stage", stages), ("Class and method", classes)] {
        ui.result(format_args!(
            "{heading:width$}  cycles/frame  budget      calls  cycles/call      worst"
        ));
        for cost in &costs {
            let Cost { calls, cycles, worst, per_frame, .. } = cost;
            let (share, each) = (100.0 * per_frame / budget, cycles / calls.max(&1));
            ui.result(format_args!(
                "{:width$}  {per_frame:12.0}  {share:5.1}%  {calls:9}  {each:11}  {worst:9}",
                label(cost)
            ));
        }
        ui.result("");
    }
    let FrameFigures { frames_a_second, fewest_frames_a_second, triangles, most_triangles } =
        frames;
    ui.result(format_args!(
        "Frames a second: {frames_a_second:.1}, and {fewest_frames_a_second:.0} at worst\n\
         Triangles a frame: {triangles}, and {most_triangles} at most"
    ));
    ui.result(format_args!(
        "A frame's budget is {budget:.0} cycles. Perfetto opens this trace:\n{trace}"
    ));
    Ok(())
}
