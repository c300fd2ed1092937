//! A psxtask game on the console, driven tick by tick through its mailbox.

mod crash;
pub mod debug;
mod link;
mod mailbox;
mod profile;
mod recording;
mod reload;
mod session;
mod state;
mod view;

pub use crash::Crash;
pub use link::{Cable, Role};
pub use mailbox::{LogLine, Severity};
pub use profile::{Cost, FrameFigures, Profiler};
pub use recording::Recording;
pub use session::{Checkpoint, Launch, Pace, Session};
pub use state::{
    Actor, Difference, HashedName, Listener, Object, Property, Services, State, Timer, Wait,
};
pub use view::{Camera, View};
