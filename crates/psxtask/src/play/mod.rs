//! `play`, `compare` and `dap`: building the game and running it.

mod compare;
mod dap;
mod external;
mod link;
mod message;
pub mod playtest;
mod profile;
mod realtime;

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context as _, Result};
use camino::Utf8PathBuf;
use psxtask_emu::window::{Sdl, Window};
use psxtask_emu::{Camera, Pace, Profiler, Recording, View, encode_wav};
use psxtask_graph::write_if_changed;
pub(crate) use psxtask_player::debug_elf;
use psxtask_player::{
    BuildOptions, BuildSnapshot, Card, Player, PlayerOptions, Watcher, check_distinct,
    is_same_file, read_recording,
};

use crate::tools::{CORE, Probe, Tool};
use crate::{Context, Game, Ui};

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
    /// Debug the game's scripts for an editor, by the Debug Adapter Protocol on stdin and stdout
    Dap,
}

#[derive(Clone, clap::Args)]
pub struct Args {
    /// Rebuild on each save, and go on from the same state
    #[arg(long, conflicts_with = "headless")]
    watch: bool,
    /// Start in this scene
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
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
    /// Draw the frame's share of its budget on the screen; F3 does the same
    #[arg(long, requires = "profile")]
    overlay: bool,
    /// Draw colliders and rays; F2 does the same
    #[arg(long, conflicts_with = "release")]
    colliders: bool,
    /// Look from X,Y in 2D, or from X,Y,Z,YAW,PITCH in 3D; F4 frees the camera too
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, conflicts_with = "release")]
    camera: Option<Camera>,
    #[command(flatten)]
    link: link::Args,
    /// Run with no window, as fast as possible
    #[arg(long, requires = "frames")]
    headless: bool,
    /// Stop after exactly this many ticks
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Write the frame after the last tick, as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<Utf8PathBuf>,
    /// Write the sound, as a WAV
    #[arg(long, value_name = "FILE", requires = "headless")]
    audio: Option<Utf8PathBuf>,
    /// Write the game's state after the last tick, as JSON
    #[arg(long, value_name = "FILE")]
    dump_state: Option<Utf8PathBuf>,
    /// Run in mednafen, pcsx-redux or duckstation, or with a command such as "upload {exe}"
    #[arg(long, value_name = "NAME", conflicts_with_all = [
        "input", "record", "card", "fresh_card", "profile", "frames", "screenshot", "dump_state",
        "scene", "colliders", "camera",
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
        Command::Dap => {
            dap::run(cx);
            Ok(())
        }
    }
}

fn play(cx: &Context, mut args: Args) -> Result<()> {
    if let Some(name) = &args.emulator {
        return external::run(cx, &args, name);
    }
    check_files(&args)?;
    let input = args.input.as_deref().map(read_recording).transpose()?.unwrap_or_default();
    let ticks = args.frames.unwrap_or(input.last_tick().max(TICKS_WITHOUT_DISPLAY));
    let flags = if args.profile { Profiler::FLAGS.into() } else { Vec::new() };
    let (build, watcher) = build(cx, &args, flags)?;
    let cable = link::connect(&cx.ui, &args.link, &build.game, &input)?;
    let window = if args.headless { None } else { open_window(cx, &build.game)? };
    if window.is_none() && !args.headless {
        args.screenshot.get_or_insert_with(|| build.game.folder.join("screenshot.png"));
    }
    let options = PlayerOptions {
        scene: args.scene.clone(),
        card: choose_card(cx, &args, &build.game, &input)?,
        input,
        rom: match &args.bios {
            Some(bios) => Some(fs::read(bios).with_context(|| format!("cannot read {bios}"))?),
            None => args.disc.then(|| build.rom()).transpose()?,
        },
        last_tick: args.frames,
        profiler: args.profile.then(|| Profiler::new(args.overlay)),
        view: View { colliders: args.colliders, camera: args.camera },
    };
    let mut player = Player::start(&cx.host, build, options, message::observer(cx))?;
    if let Some(cable) = cable {
        player.session().set_pace(if args.headless { Pace::Hurried } else { Pace::Real })?;
        link::start(&args.link, cable, player.session())?;
    }
    let played = match (window, watcher) {
        (None, None) => play_headless(&args, &mut player, ticks),
        (window, watcher) => realtime::play(&cx.ui, &args, &mut player, window, watcher),
    };
    let played = played.and_then(|()| player.session().unplug());
    // A crash still has its screen, and the input that leads to it.
    played.and(write_outputs(&cx.ui, &args, &mut player))?;
    args.dump_state.iter().try_for_each(|path| player.write_state(path))?;
    link::check_outcome(&args.link, player.session())
}

/// Only `--record` may name the file of another flag: it then extends `--input`.
fn check_files(args: &Args) -> Result<()> {
    let record = args.record.clone().filter(|_| !extends_input(args));
    let files = [
        ("--input", &args.input),
        ("--bios", &args.bios),
        ("--card", &args.card),
        ("--record", &record),
        ("--screenshot", &args.screenshot),
        ("--audio", &args.audio),
        ("--dump-state", &args.dump_state),
    ];
    let given = files.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)));
    check_distinct(&given.collect::<Vec<_>>())
}

fn extends_input(args: &Args) -> bool {
    matches!((&args.input, &args.record), (Some(a), Some(b)) if is_same_file(a, b))
}

fn build(
    cx: &Context,
    args: &Args,
    flags: Vec<&'static str>,
) -> Result<(BuildSnapshot, Option<Watcher>)> {
    let options =
        BuildOptions { release: args.release, disc: args.disc, flags, ..BuildOptions::default() };
    if !args.watch {
        return Ok((BuildSnapshot::build(cx, &options)?, None));
    }
    let (build, watcher) = Watcher::start(cx, options, message::observer(cx))?;
    cx.ui.status("Watching", &build.game.root);
    Ok((build, Some(watcher)))
}

/// `None` is the recording's own card, or else a fresh one.
fn choose_card(cx: &Context, args: &Args, game: &Game, input: &Recording) -> Result<Option<Card>> {
    if let Some(file) = &args.card {
        if input.card.is_some() {
            cx.ui.warn(format_args!("{file} replaces the recording's card, so the run may differ"));
        }
        return Card::open(file).map(Some);
    }
    if args.fresh_card && input.card.is_some() {
        cx.ui.warn("the recording holds a card, which is used in place of a fresh one");
    }
    if args.fresh_card || input.card.is_some() {
        return Ok(None);
    }
    let card = Card::of_game(game)?;
    Ok(Some(if cx.locked { card.read_only() } else { card }))
}

/// Runs as fast as the host can.
fn play_headless(args: &Args, player: &mut Player, ticks: u32) -> Result<()> {
    player.session().rest()?;
    // The replay of a link may start at a later tick.
    let ticks = ticks.saturating_sub(player.ticks());
    let Some(path) = &args.audio else {
        // A profile needs every frame drawn.
        return player.step(ticks, if args.profile { Pace::Real } else { Pace::Hurried });
    };
    player.session().console().take_audio()?;
    player.step(ticks, Pace::Real)?;
    write_if_changed(path, &encode_wav(&player.session().console().take_audio()?)?)
}

/// One output that cannot be written does not cost the others.
fn write_outputs(ui: &Ui, args: &Args, player: &mut Player) -> Result<()> {
    let card = player.save_card();
    let recording = match &args.record {
        Some(path) if extends_input(args) => player.extend_recording(path),
        Some(path) => player.write_recording(path),
        None => Ok(()),
    };
    let profile = player.profiler().map_or(Ok(()), |it| profile::report(ui, player.game(), it));
    card.and(recording).and(profile).and(write_screenshot(ui, args, player))
}

fn write_screenshot(ui: &Ui, args: &Args, player: &mut Player) -> Result<()> {
    let Some(path) = &args.screenshot else { return Ok(()) };
    player.write_screenshot(path)?;
    if !args.headless {
        ui.result(path);
    }
    Ok(())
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

    fn is_raised(&self) -> bool {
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
