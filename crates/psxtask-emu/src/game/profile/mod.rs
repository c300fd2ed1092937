//! Where a game's cycles go. The game must be built with [`Profiler::FLAGS`].

mod frames;
mod names;
mod tree;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use anyhow::Result;
use epok_model::Video;

pub use self::frames::FrameFigures;
use self::frames::{Frames, count_triangles};
use self::names::Names;
pub use self::tree::Cost;
use self::tree::Tree;
use super::Session;
use super::state::Memory;
use crate::Console;
use crate::console::words;
use crate::layout::{PROFILE_CAPACITY, ProfileEvent, ProfileRing, field};

const RING: &str = "epok_profile";
const CAPACITY: u32 = PROFILE_CAPACITY as u32;
const EVENT_SIZE: usize = size_of::<ProfileEvent>();
const ENTERING: u32 = 1 << 31;

const CYCLES_PER_SECOND: f64 = 33_868_800.0;

/// Gathers the timings of one run after another.
pub struct Profiler {
    tree: Rc<RefCell<Tree>>,
    frames: Rc<RefCell<Frames>>,
    shows_overlay: bool,
}

impl Profiler {
    /// The compiler flags that time the engine's stages, and each of the game's own functions.
    pub const FLAGS: [&str; 4] = [
        epok_model::PROFILER_FLAG,
        "-finstrument-functions",
        "-finstrument-functions-exclude-file-list=runtime/epok,nugget/nugget,psxlua/",
        "-finstrument-functions-exclude-function-list=epok::vm::Bindings",
    ];

    /// With `shows_overlay`, the game draws each frame's shares of the budget.
    pub fn new(shows_overlay: bool) -> Profiler {
        Profiler { tree: Rc::default(), frames: Rc::default(), shows_overlay }
    }

    /// Starts afresh with this run.
    pub fn attach(&mut self, session: &mut Session) -> Result<()> {
        let description = session.description().clone();
        let console = session.console();
        let ticks_per_frame = 60 / u32::from(description.settings.frame_rate);
        let (ring, mut names) =
            (console.program().symbol(RING)?.start, Names::new(console.program()));
        let mut read = console.word_at(field!(ring, ProfileRing, written))?;
        self.tree = Rc::new(RefCell::new(Tree::new(ticks_per_frame, description.settings.video)));
        let fields_a_second = if description.settings.video == Video::Pal { 50 } else { 60 };
        self.frames = Rc::new(RefCell::new(Frames::new(fields_a_second / ticks_per_frame)));
        let (tree, frames) = (Rc::clone(&self.tree), Rc::clone(&self.frames));
        session.observe(Box::new(move |console, status| {
            let mut frames = frames.borrow_mut();
            if frames.is_behind(status.frames) {
                let memory = Memory::read(console, status)?;
                let first = memory.word(field!(ring, ProfileRing, primitives))?;
                frames.add(status.frames, status.dropped_frames, count_triangles(&memory, first));
                let figures = frames.overlay().map(u32::to_le_bytes);
                console.write(field!(ring, ProfileRing, figures), figures.as_flattened())?;
            }
            let mut tree = tree.borrow_mut();
            for [cycles, subject] in take_events(console, ring, &mut read)? {
                match names.of(console, subject | ENTERING)? {
                    Some(name) if subject & ENTERING != 0 => tree.enter(name, cycles),
                    Some(name) => tree.leave(name, cycles),
                    None => {}
                }
            }
            console.write(
                field!(ring, ProfileRing, bars),
                tree.bars().map(u32::to_le_bytes).as_flattened(),
            )
        }));
        self.send_overlay(session)
    }

    /// Shows or hides the overlay.
    pub fn toggle_overlay(&mut self, session: &mut Session) -> Result<()> {
        self.shows_overlay = !self.shows_overlay;
        self.send_overlay(session)
    }

    fn send_overlay(&self, session: &mut Session) -> Result<()> {
        session.console().set(RING, &u32::from(self.shows_overlay).to_le_bytes())
    }

    /// The cycles from one frame to the next, at the game's frame rate.
    pub fn budget(&self) -> f64 {
        self.tree.borrow().budget()
    }

    /// The frames a second, and their triangles.
    pub fn frames(&self) -> FrameFigures {
        self.frames.borrow().figures()
    }

    /// The engine's stages as an indented list, the dearest first.
    pub fn stages(&self) -> Vec<Cost> {
        self.tree.borrow().stages()
    }

    /// Each class, followed by its methods, the dearest first.
    pub fn classes(&self) -> Vec<Cost> {
        self.tree.borrow().classes()
    }

    /// Writes the latest calls in Chrome's trace event format, which Perfetto opens.
    pub fn write_trace(&self, file: impl io::Write) -> Result<()> {
        self.tree.borrow().write_trace(file)
    }
}

fn take_events(console: &mut Console, ring: u32, read: &mut u32) -> Result<Vec<[u32; 2]>> {
    let written = console.word_at(field!(ring, ProfileRing, written))?;
    let count = written.wrapping_sub(*read).min(CAPACITY);
    let first = written.wrapping_sub(count) % CAPACITY;
    *read = written;
    let before_wrap = count.min(CAPACITY - first);
    let events = field!(ring, ProfileRing, events);
    let mut bytes =
        console.read(events + EVENT_SIZE as u32 * first, EVENT_SIZE * before_wrap as usize)?;
    bytes.extend(console.read(events, EVENT_SIZE * (count - before_wrap) as usize)?);
    Ok(words(&bytes).collect::<Vec<_>>().as_chunks().0.to_vec())
}
