//! The thread that runs a screen's console in real time.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use psxtask_pipeline::Host;
use psxtask_player::{BuildSnapshot, Card, PlayerOptions};

use super::debugged::Debugged;
use super::output::Output;
use super::plain::Plain;
use super::{Control, Message, Question, Status};
use crate::clients::Reply;
use crate::previews::Subject;
use crate::protocol::{Breakpoints, Failure};

/// A console with a game on it.
pub trait Machine {
    /// Whether [`Machine::advance`] has anything to do.
    fn is_running(&self) -> bool;
    fn advance(&mut self, output: &mut Output) -> Result<()>;
    /// Goes on in another build.
    fn adopt(&mut self, build: BuildSnapshot, output: &mut Output) -> Result<()>;
    fn control(&mut self, control: Control, output: &mut Output) -> Result<()>;
    fn save_card(&mut self) -> Result<()>;

    fn set_breakpoints(&mut self, _: &Breakpoints, _: &Output) -> Result<()> {
        Ok(())
    }

    fn answer(&mut self, _: Question, reply: Reply, _: &mut Output) -> Result<()> {
        reply.send(Err::<(), _>(anyhow!("the game is being profiled, and has no debugger")));
        Ok(())
    }
}

pub struct Run {
    subject: Subject,
    host: Host,
    output: Output,
    machine: Option<Box<dyn Machine>>,
    breakpoints: Breakpoints,
    /// Where a preview that is not built yet is to be.
    tick: u32,
    /// Why the latest build cannot be played.
    build_failure: Option<String>,
}

impl Run {
    pub fn new(subject: Subject, host: Host, output: Output) -> Run {
        Run {
            subject,
            host,
            output,
            machine: None,
            breakpoints: Breakpoints::new(),
            tick: 1,
            build_failure: None,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) {
        self.output.report(&Status::Building);
        loop {
            let is_running = self.machine.as_ref().is_some_and(|it| it.is_running());
            let patience = if is_running {
                self.output.due.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let outcome = match inbox.recv_timeout(patience) {
                Ok(Message::Control(Control::Stop)) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(message) => self.receive(message),
                Err(RecvTimeoutError::Timeout) => {
                    self.machine.iter_mut().try_for_each(|it| it.advance(&mut self.output))
                }
            };
            outcome.unwrap_or_else(|error| self.fail(&error));
        }
        self.machine
            .iter_mut()
            .try_for_each(|it| it.save_card())
            .unwrap_or_else(|it| self.fail(&it));
        self.output.report(&Status::Stopped);
    }

    fn receive(&mut self, message: Message) -> Result<()> {
        let output = &mut self.output;
        match (message, &mut self.machine) {
            (Message::Built(build, scene), _) => {
                let outcome = build.and_then(|build| self.adopt(build, scene));
                self.build_failure = outcome.as_ref().err().map(|error| Failure::of(error).message);
                outcome?;
            }
            (Message::Breakpoints(all), machine) => {
                self.breakpoints = all;
                machine
                    .iter_mut()
                    .try_for_each(|it| it.set_breakpoints(&self.breakpoints, output))?;
            }
            // A client that has just made an edit must not take the old build for the new.
            (Message::Ask(question, reply), Some(machine))
                if self.build_failure.is_none() || matches!(question, Question::Debug(_)) =>
            {
                machine.answer(question, reply, output)?;
            }
            (Message::Ask(_, reply), _) => {
                let why = self.build_failure.as_deref().unwrap_or("the game is not built yet");
                reply.send(Err::<(), _>(anyhow!("{why}")));
            }
            (Message::Control(Control::Shown), _) => {
                output.unshown = output.unshown.saturating_sub(1)
            }
            (Message::Control(control), machine) => {
                match &control {
                    Control::Watch { actors } => output.watched = Some(actors.clone()),
                    Control::Seek { tick } => self.tick = *tick,
                    _ => {}
                }
                machine.as_mut().map_or(Ok(()), |it| it.control(control, output))?;
            }
        }
        Ok(())
    }

    fn adopt(&mut self, build: BuildSnapshot, scene: Option<String>) -> Result<()> {
        let (host, output, subject) = (&self.host, &mut self.output, &self.subject);
        if let Some(machine) = &mut self.machine {
            return machine.adopt(build, output);
        }
        let card = matches!(subject, Subject::Game { .. })
            .then(|| Card::of_game(&build.game))
            .transpose()?;
        let options = PlayerOptions { scene, card, ..PlayerOptions::default() };
        let machine: &mut Box<dyn Machine> = self.machine.insert(match subject.is_debugged() {
            true => Box::new(Debugged::start(host, build, options, output)?),
            false => Box::new(Plain::start(host, build, options, subject, output)?),
        });
        machine.set_breakpoints(&self.breakpoints, output)?;
        let first = match subject {
            Subject::Stage { .. } | Subject::Timeline { .. } | Subject::Trial { .. } => {
                Control::Seek { tick: self.tick }
            }
            _ => Control::Pause { paused: false },
        };
        machine.control(first, output)
    }

    /// After a failed build, the one before it plays on.
    fn fail(&mut self, error: &anyhow::Error) {
        let message = Failure::of(error).message;
        self.output.log("error", &message);
        let is_game = matches!(self.subject, Subject::Game { .. } | Subject::Trial { .. });
        if !is_game || self.machine.is_none() || error.is::<psxtask_emu::Crash>() {
            self.output.report(&Status::Failed { message });
        }
    }
}
