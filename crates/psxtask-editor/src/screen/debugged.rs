//! The game, under the debugger. `page/src/debug/protocol.ts` is the page's side of this.

use std::ops::RangeInclusive;

use anyhow::Result;
use psxtask_debugger::{
    Debugger, Handle, LineActivity, Motion, Placement, Progress, Reason, Reply as Answer,
    StackFrame, Stop,
};
use psxtask_emu::Pace;
use psxtask_pipeline::Host;
use psxtask_player::{BuildSnapshot, PlayerOptions};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::output::Output;
use super::run::Machine;
use super::{Control, Question, Status, pads_of, trial};
use crate::clients::Reply;
use crate::protocol::{Breakpoints, Notice};

#[derive(Deserialize)]
#[serde(tag = "query", rename_all = "snake_case")]
pub enum Query {
    Resume {
        motion: Motion,
    },
    Scopes {
        frame: Option<usize>,
    },
    Variables {
        of: Handle,
    },
    SetVariable {
        of: Handle,
        name: String,
        lua: String,
    },
    /// A line of the console.
    Command {
        frame: Option<usize>,
        line: String,
    },
    SetOptions {
        options: Options,
    },
    SavePlaytest {
        name: String,
    },
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Options {
    counts_cycles: bool,
    /// Whether an edit plays the run again with the new code, in place of reloading it.
    replays_edits: bool,
}

#[derive(Serialize)]
pub struct DebugView<'a> {
    tick: u32,
    ticks: RangeInclusive<u32>,
    stop: Option<&'a Stop>,
    stack: Vec<StackFrame>,
    activity: Vec<LineActivity>,
    options: Options,
}

pub struct Debugged {
    debugger: Debugger,
    /// Why it last stopped.
    stop: Option<Stop>,
    options: Options,
}

impl Debugged {
    pub fn start(
        host: &Host,
        build: BuildSnapshot,
        options: PlayerOptions,
        output: &Output,
    ) -> Result<Debugged> {
        let mut debugger = Debugger::start(host, build, options, output.observer())?;
        debugger.set_pace(Pace::Real);
        Ok(Debugged { debugger, stop: None, options: Options::default() })
    }

    fn query(&mut self, query: Query, output: &mut Output) -> Result<Json> {
        let debugger = &mut self.debugger;
        let answer = match query {
            Query::Scopes { frame } => return Ok(json!(debugger.scopes(frame)?)),
            Query::Variables { of } => return Ok(json!(debugger.variables(of)?)),
            Query::SavePlaytest { name } => return Ok(json!(debugger.save_playtest(&name)?)),
            Query::Resume { motion } => return self.resume(motion, output).map(|()| Json::Null),
            Query::SetVariable { of, name, lua } => json!(debugger.set_variable(of, &name, &lua)?),
            Query::SetOptions { options } => {
                self.options = options;
                json!(debugger.set_timing(options.counts_cycles)?)
            }
            Query::Command { frame, line } => match debugger.command(frame, &line)? {
                Answer::Value(variable) => json!(variable.value),
                Answer::Text(text) => json!(text),
                Answer::Moving => {
                    self.set_out(output);
                    return Ok(Json::Null);
                }
                Answer::Replay => {
                    self.options.replays_edits = true;
                    json!("The next edit will be replayed.")
                }
            },
        };
        self.show(output).map(|()| answer)
    }

    fn resume(&mut self, motion: Motion, output: &Output) -> Result<()> {
        self.debugger.resume(motion).map(|()| self.set_out(output))
    }

    fn set_out(&mut self, output: &Output) {
        self.stop = None;
        output.clients.notify(&Notice::Moving);
        output.report(&Status::Running);
    }

    fn halt(&mut self, stop: Stop, output: &mut Output) -> Result<()> {
        if stop.is_news {
            output.log(if stop.reason == Reason::Crash { "error" } else { "log" }, &stop.text);
        }
        self.stop = Some(stop);
        self.show(output)
    }

    fn show(&mut self, output: &mut Output) -> Result<()> {
        self.debugger.present()?;
        let tick = self.debugger.moment().tick;
        output.show_still(self.debugger.console(), tick)?;
        self.send_state(output)?;
        output.report(if self.debugger.is_running() { &Status::Running } else { &Status::Paused });
        Ok(())
    }

    fn send_state(&mut self, output: &Output) -> Result<()> {
        let debugger = &mut self.debugger;
        output.send_live(debugger.state()?, debugger.player());
        let stop = self.stop.as_ref().filter(|_| !debugger.is_running());
        let view = DebugView {
            stack: if stop.is_some() { debugger.stack()? } else { Vec::new() },
            activity: debugger.activity()?,
            tick: debugger.moment().tick,
            ticks: debugger.ticks(),
            options: self.options,
            stop,
        };
        output.clients.notify(&Notice::Debug { view });
        Ok(())
    }
}

impl Machine for Debugged {
    fn is_running(&self) -> bool {
        self.debugger.is_running()
    }

    fn advance(&mut self, output: &mut Output) -> Result<()> {
        match self.debugger.advance()? {
            Progress::Stopped(stop) => self.halt(stop, output)?,
            Progress::Busy => drop(self.debugger.console().take_audio()?),
            Progress::Played => {
                let tick = self.debugger.player().ticks();
                if output.play(self.debugger.console(), tick)? {
                    self.send_state(output)?;
                    self.debugger.save_card()?;
                }
            }
        }
        Ok(())
    }

    fn adopt(&mut self, build: BuildSnapshot, output: &mut Output) -> Result<()> {
        if self.debugger.player().is_playing(&build) {
            return Ok(());
        }
        if self.options.replays_edits {
            return self.debugger.replay(build).map(|()| self.set_out(output));
        }
        self.debugger.reload(build)?;
        if self.debugger.is_running() {
            return Ok(());
        }
        let stop = self.debugger.pause()?;
        self.halt(stop, output)
    }

    fn control(&mut self, control: Control, output: &mut Output) -> Result<()> {
        let debugger = &mut self.debugger;
        let stop = match control {
            // A key that is pressed while the game is stopped must not cost the user what came next.
            Control::Pads { pads } if debugger.is_running() => return debugger.hold(pads_of(pads)),
            Control::Pause { paused: false } => return self.resume(Motion::Continue, output),
            Control::Step if !debugger.is_running() => {
                return self.resume(Motion::Ticks { count: 1 }, output);
            }
            Control::Pause { .. } | Control::Step => debugger.pause()?,
            Control::Seek { tick } => debugger.run(Motion::ToTick { tick })?,
            Control::Set { object, property, value } => {
                debugger.set_property(&object, &property, &value)?;
                return self.show(output);
            }
            Control::Watch { .. } if !debugger.is_running() => return self.send_state(output),
            _ => return Ok(()),
        };
        self.halt(stop, output)
    }

    fn save_card(&mut self) -> Result<()> {
        self.debugger.save_card()
    }

    fn set_breakpoints(&mut self, files: &Breakpoints, output: &Output) -> Result<()> {
        for (file, all) in files {
            for Placement { line, problem } in self.debugger.set_breakpoints(file, all)? {
                problem
                    .iter()
                    .for_each(|why| output.log("warning", &format!("{file}:{line}: {why}")));
            }
        }
        Ok(())
    }

    fn answer(&mut self, question: Question, reply: Reply, output: &mut Output) -> Result<()> {
        match question {
            Question::Debug(query) => reply.send(self.query(query, output)),
            Question::Play(play) => {
                self.debugger.set_pace(Pace::Hurried);
                let outcome = trial::play(&mut self.debugger, &play, output);
                self.debugger.set_pace(Pace::Real);
                reply.send_with_bytes(outcome);
                self.control(Control::Pause { paused: true }, output)?;
            }
        }
        Ok(())
    }
}
