//! An emulated console whose frames go to the pages: the game, or a preview.

mod debugged;
mod live;
mod output;
mod plain;
mod run;
mod trial;

use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::Result;
use psxtask_emu::Pad;
use psxtask_pipeline::Pipeline;
use psxtask_player::BuildSnapshot;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::debugged::{DebugView, Query};
pub use self::live::Live;
use self::output::Output;
use self::run::Run;
use crate::clients::{Clients, Reply};
use crate::jobs::reported;
use crate::mcp::Play;
use crate::previews::{Recipe, Subject};
use crate::protocol::Breakpoints;

/// The panel that a screen is for. Each has one at most.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScreenName {
    Game,
    Interface,
    Model,
    Effect,
    Timeline,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Control {
    Start {
        subject: Subject,
    },
    Stop,
    Pause {
        paused: bool,
    },
    /// Runs one tick, and pauses.
    Step,
    Restart,
    /// Goes to the end of this tick, counted from the start.
    Seek {
        tick: u32,
    },
    /// Each pad's buttons and sticks.
    Pads {
        pads: [(u16, [i8; 4]); 2],
    },
    /// Chooses the actors whose values [`Live`] holds.
    Watch {
        actors: Vec<String>,
    },
    /// Sets a value of the running game, which no file keeps.
    Set {
        object: String,
        property: String,
        value: Json,
    },
    /// A page has drawn a frame, and is ready for another.
    Shown,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Status {
    Building,
    Running,
    Paused,
    /// It did not build, or has crashed. The next edit tries again.
    Failed {
        message: String,
    },
    Stopped,
}

/// Its threads end when it is dropped.
pub struct Screen {
    pub name: ScreenName,
    pub subject: Subject,
    messages: Sender<Message>,
    orders: Sender<Order>,
    player: Option<thread::JoinHandle<()>>,
}

pub enum Message {
    Control(Control),
    Built(Box<Result<BuildSnapshot>>, Option<String>),
    Breakpoints(Breakpoints),
    Ask(Question, Reply),
}

pub enum Question {
    Debug(Query),
    Play(Play),
}

/// For the thread that builds.
enum Order {
    Build(Recipe),
    /// A message that must not overtake the builds before it.
    Pass(Message),
}

impl Screen {
    pub fn start(
        name: ScreenName,
        subject: Subject,
        recipe: Recipe,
        pipeline: &Pipeline,
        clients: &Clients,
    ) -> Screen {
        let ((messages, inbox), (orders, queue)) = (mpsc::channel(), mpsc::channel());
        let (host, output, shown) =
            (pipeline.host.clone(), Output::new(name, clients.clone()), subject.clone());
        let player = thread::spawn(move || Run::new(shown, host, output).run(&inbox));

        let (pipeline, clients, built) = (pipeline.clone(), clients.clone(), messages.clone());
        // The game plays on while its next build is made.
        thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let (mut latest, mut passed) = (None, Vec::new());
                for order in [first].into_iter().chain(queue.try_iter()) {
                    match order {
                        Order::Build(recipe) => latest = Some(recipe),
                        Order::Pass(message) => passed.push(message),
                    }
                }
                let build = latest.map(|Recipe { build, scene }| {
                    Message::Built(
                        Box::new(reported(&clients, BuildSnapshot::build(&pipeline, &build))),
                        scene,
                    )
                });
                build.into_iter().chain(passed).for_each(|message| drop(built.send(message)));
            }
        });
        let screen = Screen { name, subject, messages, orders, player: Some(player) };
        screen.rebuild(recipe);
        screen
    }

    /// The game goes on in the new build, and a preview comes back to the same tick.
    pub fn rebuild(&self, recipe: Recipe) {
        // Sending fails only if a thread has panicked, which it has reported.
        let _ = self.orders.send(Order::Build(recipe));
    }

    pub fn ask(&self, question: Question, reply: Reply) {
        match question {
            Question::Play(_) => drop(self.orders.send(Order::Pass(Message::Ask(question, reply)))),
            Question::Debug(_) => drop(self.messages.send(Message::Ask(question, reply))),
        }
    }

    pub fn set_breakpoints(&self, all: &Breakpoints) {
        let _ = self.messages.send(Message::Breakpoints(all.clone()));
    }

    pub fn control(&self, control: Control) {
        let _ = self.messages.send(Message::Control(control));
    }
}

impl Drop for Screen {
    /// It waits, so that the memory card is written before another run reads it.
    fn drop(&mut self) {
        self.control(Control::Stop);
        let _ = self.player.take().map(thread::JoinHandle::join);
    }
}

fn pads_of(pads: [(u16, [i8; 4]); 2]) -> [Pad; 2] {
    pads.map(|(buttons, sticks)| Pad { buttons, sticks })
}
