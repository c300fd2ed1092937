//! Runs one recording in two modes, tick by tick.

use std::sync::mpsc::{self, SyncSender};
use std::thread;

use anyhow::{Context, Result};
use epok_model::Mode;
use psxtask_emu::{Difference, Launch, Recording, Session, State};
use psxtask_pipeline::Pipeline;

use crate::{BuildOptions, BuildSnapshot};

/// The first tick on which two modes disagree.
#[derive(Debug)]
pub struct Divergence {
    /// 0 stands for the first scene's `begin_play`.
    pub tick: u32,
    /// The first value that differs.
    pub difference: Difference,
}

/// Builds the game in both modes, and compares their states before the first tick and after each.
pub fn compare(
    pipeline: &Pipeline,
    modes: [Mode; 2],
    input: &Recording,
    ticks: u32,
) -> Result<Option<Divergence>> {
    let prepare = |mode| {
        let options = BuildOptions { mode: Some(mode), ..BuildOptions::default() };
        let build = BuildSnapshot::build(pipeline, &options)?;
        anyhow::Ok((Launch { input: input.clone(), ..build.launch(&pipeline.host)? }, build))
    };
    let builds = [prepare(modes[0])?, prepare(modes[1])?];

    thread::scope(|scope| {
        let [ours, theirs] = builds.each_ref().map(|(launch, _)| {
            let (sender, states) = mpsc::sync_channel(4);
            scope.spawn(move || {
                replay(launch, ticks, &sender).err().and_then(|error| sender.send(Err(error)).ok())
            });
            states
        });
        for (tick, (ours, theirs)) in (0..).zip(ours.into_iter().zip(theirs)) {
            let ours = ours.with_context(|| format!("in {}", modes[0]))?;
            let theirs = theirs.with_context(|| format!("in {}", modes[1]))?;
            if let Some(difference) = ours.difference(&theirs) {
                return Ok(Some(Divergence { tick, difference }));
            }
        }
        Ok(None)
    })
}

/// Sends the state before the first tick and after each one, while anybody listens.
fn replay(launch: &Launch, ticks: u32, states: &SyncSender<Result<State>>) -> Result<()> {
    let mut session = Session::start(launch, drop)?;
    while states.send(Ok(session.state()?)).is_ok() && session.ticks() < ticks {
        session.step(1)?;
    }
    Ok(())
}
