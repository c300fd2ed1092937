//! Plays a game from its `cargo test`, on the emulated console.
//!
//! ```no_run
//! use psxtask::playtest::{Button, Playtest};
//!
//! let mut game = Playtest::start(env!("CARGO_MANIFEST_DIR"));
//! game.hold(&[Button::Right]).step(60);
//! assert_eq!(game.number("hero", "position.x"), 2.0);
//! game.assert_picture("tests/walked.png");
//! ```
//!
//! Like assertions, the methods panic when they cannot do their job. When a test fails for any
//! reason, the game's log is printed and its picture saved.

use std::sync::{Arc, Mutex};
use std::{env, thread};

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
pub use epok_model::Mode;
pub use psxtask_emu::{Button, Pace, Pad, Picture, Session, State};
use psxtask_graph::write_if_changed;
use psxtask_player::{
    BuildOptions, BuildSnapshot, Card, Event, Player, PlayerOptions, read_recording,
};
pub use serde_json::{Value, json};

use crate::{Context, Game, Step};

/// Set this to have [`Playtest::assert_picture`] store its picture instead of comparing it.
const UPDATE_VARIABLE: &str = "PSXTASK_UPDATE_PICTURES";

/// A running game with a fresh memory card. It rests between calls.
pub struct Playtest {
    player: Player,
    log: Arc<Mutex<Vec<String>>>,
    failure_picture: Utf8PathBuf,
}

/// How to start a [`Playtest`].
#[must_use]
pub struct Builder {
    root: Utf8PathBuf,
    mode: Option<Mode>,
    release: bool,
    pace: Pace,
    scene: Option<String>,
    input: Option<Utf8PathBuf>,
    card: Option<Vec<u8>>,
    tasks: Option<Declare>,
}

type Declare = fn(&Game) -> Result<Vec<Step<'static>>>;

impl Builder {
    /// Builds for this mode, in place of the manifest's.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode: Some(mode), ..self }
    }

    /// Plays the release build.
    pub fn release(self) -> Self {
        Self { release: true, ..self }
    }

    /// Draws every frame and plays the sound as a console does, which takes longer.
    pub fn real_time(self) -> Self {
        Self { pace: Pace::Real, ..self }
    }

    /// Starts in this scene, in place of the first.
    pub fn scene(self, name: &str) -> Self {
        Self { scene: Some(name.into()), ..self }
    }

    /// Takes the pads from a file of `play --input`, by its path from the game's root.
    pub fn input_file(self, path: impl AsRef<Utf8Path>) -> Self {
        Self { input: Some(self.root.join(path)), ..self }
    }

    /// Starts with this memory card, such as [`Playtest::card`] gave, in place of a recording's.
    pub fn card(self, image: Vec<u8>) -> Self {
        Self { card: Some(image), ..self }
    }

    /// Runs the game's own tasks before its build, as its xtask does.
    pub fn tasks(self, declare: Declare) -> Self {
        Self { tasks: Some(declare), ..self }
    }

    /// Builds the game, boots it, and runs its first scene's `begin_play`.
    #[track_caller]
    pub fn start(self) -> Playtest {
        let pace = self.pace;
        let mut playtest = expect(self.power_on());
        expect(playtest.player.step(0, pace));
        playtest
    }

    fn power_on(self) -> Result<Playtest> {
        let mut cx = Context::for_manifest(self.root.join("Cargo.toml"));
        cx.pipeline.locked = true;
        if let Some(declare) = self.tasks {
            cx = cx.with_tasks(declare);
        }
        let options = BuildOptions { mode: self.mode, release: self.release, ..Default::default() };
        let build = BuildSnapshot::build(&cx, &options)?;
        let test = thread::current().name().unwrap_or("playtest").replace("::", "-");
        let failure_picture = build.game.folder.join(format!("playtests/{test}.png"));

        let options = PlayerOptions {
            scene: self.scene,
            input: self.input.as_deref().map(read_recording).transpose()?.unwrap_or_default(),
            card: self.card.map(Card::from_image),
            ..PlayerOptions::default()
        };
        let log = Arc::new(Mutex::new(Vec::new()));
        let lines = Arc::clone(&log);
        let observer = Arc::new(move |event: Event| {
            if let (Event::Log(line), Ok(mut lines)) = (event, lines.lock()) {
                lines.push(line.text);
            }
        });
        let player = Player::start(&cx.host, build, options, observer)?;
        Ok(Playtest { player, log, failure_picture })
    }
}

impl Playtest {
    /// Builds and boots the game in this folder.
    #[track_caller]
    pub fn start(root: impl Into<Utf8PathBuf>) -> Self {
        Self::builder(root).start()
    }

    /// For starting the game in another way.
    pub fn builder(root: impl Into<Utf8PathBuf>) -> Builder {
        Builder {
            root: root.into(),
            mode: None,
            release: false,
            pace: Pace::Hurried,
            scene: None,
            input: None,
            card: None,
            tasks: None,
        }
    }

    /// Runs exactly this many ticks.
    #[track_caller]
    pub fn step(&mut self, ticks: u32) -> &mut Self {
        expect(self.session().step(ticks));
        self
    }

    /// Runs tick by tick until `done` holds, which it must within `limit` ticks.
    #[track_caller]
    pub fn step_until(&mut self, limit: u32, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let end = self.player.ticks() + limit;
        while !done(self) {
            assert!(self.player.ticks() < end, "the condition did not hold within {limit} ticks");
            self.step(1);
        }
        self
    }

    /// From now on, exactly these buttons of the first pad are down.
    pub fn hold(&mut self, buttons: &[Button]) -> &mut Self {
        self.pad(0, Pad::holding(buttons))
    }

    /// From now on, the pad in port 0 or 1 reports this, sticks included.
    pub fn pad(&mut self, port: usize, pad: Pad) -> &mut Self {
        self.session().hold(port, pad);
        self
    }

    /// Runs one tick with the button down as well, and one with it up again.
    #[track_caller]
    pub fn press(&mut self, button: Button) -> &mut Self {
        let mut pad = self.session().held(0);
        for down in [true, false] {
            pad.set(button, down);
            self.pad(0, pad).step(1);
        }
        self
    }

    /// A value of `actor` or `actor/component`, as `--dump-state` shows it. The path is a property
    /// and any parts of it: `score`, `position.x`, `slots.1`.
    #[track_caller]
    pub fn get(&mut self, object: &str, path: &str) -> Value {
        expect(self.state().get(object, path))
    }

    /// Like [`Playtest::get`], for a number.
    #[track_caller]
    pub fn number(&mut self, object: &str, path: &str) -> f64 {
        let value = self.get(object, path);
        expect(
            value
                .as_f64()
                .with_context(|| format!("`{path}` of `{object}` is {value}, not a number")),
        )
    }

    /// Changes what [`Playtest::get`] reads.
    #[track_caller]
    pub fn set(&mut self, object: &str, path: &str, value: impl Into<Value>) -> &mut Self {
        expect(self.session().set_property(object, path, &value.into()));
        self
    }

    /// The value of this name in `epok.store`, as `--dump-state` shows it, or null.
    #[track_caller]
    pub fn stored(&mut self, name: &str) -> Value {
        self.state().stored(name).cloned().unwrap_or_default()
    }

    /// The current scene's name.
    #[track_caller]
    pub fn scene(&mut self) -> String {
        self.state().scene
    }

    /// How many actors of this class or its subclasses are in play.
    #[track_caller]
    pub fn count(&mut self, class: &str) -> usize {
        expect(self.state().actors_of(class).map(|actors| actors.len()))
    }

    /// Every actor and value.
    #[track_caller]
    pub fn state(&mut self) -> State {
        expect(self.session().state())
    }

    /// The picture of the present state.
    #[track_caller]
    pub fn picture(&mut self) -> Picture {
        expect(self.session().picture())
    }

    /// Asserts that the picture equals a stored PNG, by its path from the game's root. Running the
    /// test with `PSXTASK_UPDATE_PICTURES=1` stores it.
    #[track_caller]
    pub fn assert_picture(&mut self, stored: impl AsRef<Utf8Path>) -> &mut Self {
        let (path, picture) = (self.player.game().root.join(stored), self.picture());
        if env::var_os(UPDATE_VARIABLE).is_some() {
            expect(picture.encode_png().and_then(|png| write_if_changed(&path, &png)));
        }
        let advice =
            || format!("if the game's picture is right, store it with {UPDATE_VARIABLE}=1");
        expect(
            Picture::load(&path)
                .and_then(|stored| compare(&picture, &stored, &path))
                .with_context(advice),
        );
        self
    }

    /// How many frames were late in a [`Builder::real_time`] run, scene loads aside.
    #[track_caller]
    pub fn dropped_frames(&self) -> u32 {
        assert!(self.player.session_ref().pictures() > 0, "no frame has been drawn in real time");
        self.player.session_ref().dropped_frames()
    }

    /// The lines that the game has printed.
    pub fn log(&self) -> Vec<String> {
        self.log.lock().expect("pushing a line cannot panic").clone()
    }

    /// The image of the memory card.
    #[track_caller]
    pub fn card(&mut self) -> Vec<u8> {
        expect(self.session().console().card())
    }

    /// The run underneath, for sound, real-time pacing and the console's memory.
    pub fn session(&mut self) -> &mut Session {
        self.player.session()
    }
}

impl Drop for Playtest {
    fn drop(&mut self) {
        if !thread::panicking() {
            return;
        }
        eprintln!("the game's log up to tick {}:", self.player.ticks());
        self.log().iter().for_each(|line| eprintln!("  {line}"));
        match self.player.write_screenshot(&self.failure_picture) {
            Ok(()) => eprintln!("its picture is in {}", self.failure_picture),
            Err(error) => eprintln!("its picture cannot be saved: {error:#}"),
        }
    }
}

fn compare(picture: &Picture, stored: &Picture, path: &Utf8Path) -> Result<()> {
    ensure!(
        (picture.width, picture.height) == (stored.width, stored.height),
        "{path} is {stored:?}, and the game shows {picture:?}"
    );
    let differing = picture.pixels.iter().zip(&stored.pixels).filter(|(a, b)| a != b).count();
    ensure!(differing == 0, "{differing} pixels differ from {path}");
    Ok(())
}

#[track_caller]
fn expect<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}
