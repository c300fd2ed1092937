//! The open game's consoles, and the breakpoints that each run of the game starts with.

use anyhow::{Result, anyhow};
use psxtask_debugger::Breakpoint;
use psxtask_pipeline::Pipeline;
use psxtask_project::Snapshot;

use crate::clients::{Clients, Reply};
use crate::mcp::Play;
use crate::previews::{self, Subject};
use crate::protocol::{Breakpoints, Notice};
use crate::screen::{Control, Question, Screen, ScreenName};

pub struct Screens {
    pipeline: Pipeline,
    clients: Clients,
    running: Vec<Screen>,
    breakpoints: Breakpoints,
}

impl Screens {
    pub fn new(pipeline: Pipeline, clients: Clients) -> Screens {
        Screens { pipeline, clients, running: Vec::new(), breakpoints: Breakpoints::new() }
    }

    pub fn control(
        &mut self,
        snapshot: &Snapshot,
        name: ScreenName,
        control: Control,
    ) -> Result<()> {
        if matches!(control, Control::Start { .. } | Control::Stop) {
            self.running.retain(|screen| screen.name != name);
        }
        if let Control::Start { subject } = control {
            let recipe = previews::recipe(snapshot, &subject)?;
            let screen = Screen::start(name, subject, recipe, &self.pipeline, &self.clients);
            screen.set_breakpoints(&self.breakpoints);
            self.running.push(screen);
        } else if let Some(screen) = self.find(name) {
            screen.control(control);
        }
        Ok(())
    }

    /// Plays in the game's screen, so that an open page shows it.
    pub fn play(&mut self, snapshot: &Snapshot, play: Play, reply: Reply) {
        if play.start.is_some() || self.find(ScreenName::Game).is_none() {
            let subject = Subject::Trial { scene: play.start.clone() };
            if let Err(error) = self.control(snapshot, ScreenName::Game, Control::Start { subject })
            {
                return reply.send(Err::<(), _>(error));
            }
        }
        self.ask(Question::Play(play), reply);
    }

    pub fn ask(&self, question: Question, reply: Reply) {
        match self.find(ScreenName::Game) {
            Some(screen) => screen.ask(question, reply),
            None => reply.send(Err::<(), _>(anyhow!("the game is not running"))),
        }
    }

    pub fn set_breakpoints(&mut self, file: String, all: Vec<Breakpoint>) {
        self.breakpoints.insert(file, all);
        self.running.iter().for_each(|screen| screen.set_breakpoints(&self.breakpoints));
        self.announce_breakpoints();
    }

    pub fn announce_breakpoints(&self) {
        self.clients.notify(&Notice::Breakpoints { files: &self.breakpoints });
    }

    pub fn rebuild(&self, snapshot: &Snapshot) {
        for screen in &self.running {
            // A preview whose file has gone keeps its last frame.
            if let Ok(recipe) = previews::recipe(snapshot, &screen.subject) {
                screen.rebuild(recipe);
            }
        }
    }

    pub fn stop(&mut self) {
        self.running.clear();
    }

    fn find(&self, name: ScreenName) -> Option<&Screen> {
        self.running.iter().find(|screen| screen.name == name)
    }
}
