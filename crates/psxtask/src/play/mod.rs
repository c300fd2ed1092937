//! `play` and `compare`: building the game and running it.

mod card;
mod compare;
mod edition;
mod external;
mod headless;
mod player;
pub mod playtest;
mod profile;
mod run;
mod watch;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_emu::window::{Sdl, Window};

use self::edition::{Edition, read_recording};
pub(crate) use self::external::debug_elf;
use self::run::Run;
use crate::tools::{CORE, Probe, Tool};
use crate::{Context, Game};

const SDL: Tool = Tool {
    name: "SDL 2",
    debian: "libsdl2-2.0-0",
    advice: "install SDL 2 (on macOS, `brew install sdl2`)",
};

/// How long a game runs when there is no display to play it on.
const TICKS_WITHOUT_DISPLAY: u32 = 180;

/// The commands that run a game.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Build the game and run it
    Play(Box<Args>),
    /// Run a recording in two modes, and name the first tick and property that differ
    Compare(compare::Args),
}

#[derive(Clone, clap::Args)]
pub struct Args {
    /// Rebuild on each save, and go on from the same state
    #[arg(long, conflicts_with = "headless")]
    watch: bool,
    /// Leave out logging and checks
    #[arg(long, conflicts_with = "watch")]
    release: bool,
    /// Boot from a disc image
    #[arg(long)]
    disc: bool,
    /// Use this BIOS in place of our own ROM
    #[arg(long, value_name = "FILE")]
    bios: Option<Utf8PathBuf>,
    /// Take the pads from lines of `<tick> <port> [button ...]`
    #[arg(long, value_name = "FILE")]
    input: Option<Utf8PathBuf>,
    /// Write what the pads did, for --input
    #[arg(long, value_name = "FILE")]
    record: Option<Utf8PathBuf>,
    /// Keep the memory card in this file [default: .epok/card.mcd]
    #[arg(long, value_name = "FILE")]
    card: Option<Utf8PathBuf>,
    /// Start with an empty memory card, and do not keep it
    #[arg(long, conflicts_with = "card")]
    fresh_card: bool,
    /// Count the cycles of each stage, class and method
    #[arg(long)]
    profile: bool,
    /// Draw the frame's share of its budget on the picture; F3 does the same
    #[arg(long, requires = "profile")]
    overlay: bool,
    /// Run with no window, as fast as possible
    #[arg(long, requires = "frames")]
    headless: bool,
    /// Stop after exactly this many ticks
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Write the picture after the last tick, as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<Utf8PathBuf>,
    /// Write the sound, as a WAV
    #[arg(long, value_name = "FILE", requires = "headless")]
    audio: Option<Utf8PathBuf>,
    /// Write every actor's values after the last tick, as JSON
    #[arg(long, value_name = "FILE")]
    dump_state: Option<Utf8PathBuf>,
    /// Run in mednafen, pcsx-redux or duckstation, or with a command such as "upload {exe}"
    #[arg(long, value_name = "NAME", conflicts_with_all = [
        "input", "record", "card", "fresh_card", "profile", "frames", "screenshot", "dump_state",
    ])]
    emulator: Option<String>,
    /// Start the GDB server of pcsx-redux, on port 3333
    #[arg(long, requires = "emulator")]
    gdb: bool,
    /// Further arguments for that emulator
    #[arg(last = true, requires = "emulator")]
    arguments: Vec<String>,
}

/// Runs one of the commands.
pub fn run(cx: &Context, command: Command) -> Result<()> {
    match command {
        Command::Play(args) => play(cx, *args),
        Command::Compare(args) => compare::run(cx, &args),
    }
}

fn play(cx: &Context, mut args: Args) -> Result<()> {
    if let Some(name) = &args.emulator {
        return external::run(cx, &args, name);
    }
    let input = args.input.as_deref().map(read_recording).transpose()?.unwrap_or_default();
    let (edition, reloads) = watch::first_edition(cx, &args)?;
    let window = if args.headless { None } else { open_window(cx, &edition.game)? };
    if window.is_none() && !args.headless {
        args.screenshot.get_or_insert_with(|| edition.game.folder.join("screenshot.png"));
    }
    let mut run = Run::start(cx, &args, edition, input)?;
    let played = match (window, reloads) {
        (None, None) => {
            let ticks = run.launch.input.last_tick().max(TICKS_WITHOUT_DISPLAY);
            headless::play(&mut run, args.frames.unwrap_or(ticks))
        }
        (window, reloads) => {
            watch::during(cx, &args, reloads, |next| player::play(&mut run, window, next))
        }
    };
    run.finish(played)
}

fn open_window(cx: &Context, game: &Game) -> Result<Option<Window>> {
    if !Window::may_open() {
        cx.ui.warn("there is no display, so the game runs with no window");
        return Ok(None);
    }
    let mut window = match Window::open(cx.host.require(&SDL, Sdl::find)?, &game.name) {
        Ok(window) => window,
        Err(error) => {
            cx.ui.warn(format_args!(
                "there is no display ({error}), so the game runs with no window"
            ));
            return Ok(None);
        }
    };
    if let Err(error) = window.open_speaker() {
        cx.ui.warn(format_args!("there is no sound device ({error}), so the game plays silently"));
    }
    Ok(Some(window))
}

/// Turns the first Ctrl-C or termination into a flag, so that a run can end in good order.
struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    fn catch() -> Result<Interrupt> {
        let flag = Arc::new(AtomicBool::new(false));
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&flag))?;
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        Ok(Interrupt(flag))
    }

    fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub(crate) fn probe(game: Option<&Game>) -> Vec<Probe> {
    let core = game.and_then(|game| Some(game.root.join(game.settings.emulator_core.as_ref()?)));
    let core = core.or_else(|| psxtask_emu::find_core().ok()).filter(|path| path.is_file());
    vec![
        Probe { tool: &CORE, found: core.map(String::from), required: true },
        Probe { tool: &SDL, found: Sdl::find().map(|_| "found".into()), required: false },
    ]
}
