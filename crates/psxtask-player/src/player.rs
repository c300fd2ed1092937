//! A game on the emulated console, through its restarts and reloads.

use anyhow::{Result, anyhow};
use camino::Utf8Path;
use epok_model::closest;
use psxtask_emu::{Launch, LogLine, Pace, Pad, Profiler, Recording, Session, View};
use psxtask_graph::write_if_changed;
use psxtask_pipeline::{Game, Host};

use crate::files::read_text;
use crate::{BuildSnapshot, Card, Event, Observer};

/// How to start a [`Player`].
#[derive(Default)]
pub struct PlayerOptions {
    /// The scene to start in, in place of the first.
    pub scene: Option<String>,
    /// The pads, until it ends.
    pub input: Recording,
    /// The memory card. It replaces one that `input` holds, which is otherwise used and not kept.
    pub card: Option<Card>,
    /// The ROM that loads the game the first time. With none, it is put straight into RAM.
    pub rom: Option<Vec<u8>>,
    /// The tick after which [`Player::play_frame`] runs no more.
    pub last_tick: Option<u32>,
    /// For a build with [`Profiler::FLAGS`].
    pub profiler: Option<Profiler>,
    /// How to look at the game.
    pub view: View,
}

/// A running game. When it crashes, the call that ran it fails with a [`psxtask_emu::Crash`].
pub struct Player {
    session: Session,
    launch: Launch,
    build: BuildSnapshot,
    host: Host,
    observer: Observer,
    scene: Option<String>,
    card: Card,
    profiler: Option<Profiler>,
    view: View,
    last_tick: u32,
    paused: bool,
}

impl Player {
    /// Boots the game, up to the moment before its first scene.
    pub fn start(
        host: &Host,
        build: BuildSnapshot,
        options: PlayerOptions,
        observer: Observer,
    ) -> Result<Player> {
        let PlayerOptions { scene, mut input, card, rom, last_tick, profiler, view } = options;
        if card.is_some() {
            input.remove_card();
        }
        let card = card.or_else(|| input.card.clone().map(Card::from_image)).unwrap_or_default();
        let mut launch = Launch { input, ..build.launch(host)? };
        launch.first_scene = scene.as_ref().map_or(Ok(0), |name| find_scene(&launch, name))?;
        launch.boot.card = card.image.clone();
        let mut first = launch.clone();
        first.boot.rom = rom;
        let mut player = Player {
            session: Session::power_on(&first, logger(&observer))?,
            launch,
            build,
            host: host.clone(),
            observer,
            scene,
            card,
            profiler,
            view,
            last_tick: last_tick.unwrap_or(u32::MAX),
            paused: false,
        };
        player.save_card()?;
        player.adopt_session()?;
        Ok(player)
    }

    /// Boots the game again, with the memory card as it is now.
    pub fn restart(&mut self) -> Result<()> {
        self.save_card()?;
        self.launch.boot.card = self.card.image.clone();
        self.session = Session::power_on(&self.launch, logger(&self.observer))?;
        self.adopt_session()
    }

    /// Boots the game again with this input, and on its card if it has one. If it is given another
    /// build, it gives back the one that it had. After a failure it is as it was.
    pub fn start_over(
        &mut self,
        build: Option<BuildSnapshot>,
        input: Recording,
    ) -> Result<Option<BuildSnapshot>> {
        let mut launch =
            Launch { input, ..build.as_ref().unwrap_or(&self.build).launch(&self.host)? };
        launch.first_scene = self.scene.as_ref().map_or(Ok(0), |name| find_scene(&launch, name))?;
        launch.boot.card = self.card.image.clone();
        self.session = Session::power_on(&launch, logger(&self.observer))?;
        self.launch = launch;
        let earlier = build.map(|build| std::mem::replace(&mut self.build, build));
        self.adopt_session().map(|()| earlier)
    }

    /// How the present build starts.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Goes on in another build, from the same state. If that fails, the present one is kept.
    pub fn reload(&mut self, build: BuildSnapshot) -> Result<()> {
        let mut launch = Launch { input: self.launch.input.clone(), ..build.launch(&self.host)? };
        launch.first_scene = self.scene.as_ref().and_then(|it| launch.scene_index(it)).unwrap_or(0);
        self.session = self.session.resume_in(&launch, logger(&self.observer))?;
        (self.launch, self.build) = (launch, build);
        self.adopt_session()
    }

    /// After a start, a restart or a reload: runs one tick unless paused, so that there is a frame
    /// of this build to show.
    pub fn run_first_tick(&mut self) -> Result<()> {
        self.session.step((!self.paused && !self.is_over()).into())
    }

    /// Runs exactly this many ticks, paused or not.
    pub fn step(&mut self, ticks: u32, pace: Pace) -> Result<()> {
        self.session.rest()?;
        self.session.set_pace(pace)?;
        self.session.step(ticks)
    }

    /// Runs one video frame as a console would, on the input while that lasts and then on the pads.
    /// It is false if the game is paused or has crashed, and so did not run.
    pub fn play_frame(&mut self) -> Result<bool> {
        if self.session.crash().is_some() {
            return Ok(false);
        }
        if self.paused {
            return self.session.keep_link_alive().map(|()| false);
        }
        self.session.set_pace(Pace::Real)?;
        self.session.play_frame().map(|()| true)
    }

    /// Sets what the pads report once the input has ended.
    pub fn set_pads(&mut self, pads: [Pad; 2]) -> Result<()> {
        (0..).zip(pads).try_for_each(|(port, pad)| self.session.console().set_pad(port, pad))
    }

    /// Pauses when the tick that is under way has ended, or resumes.
    pub fn set_paused(&mut self, paused: bool) -> Result<()> {
        self.paused = paused;
        if paused { self.session.rest() } else { Ok(()) }
    }

    /// Whether it is running a build that plays like this one.
    pub fn is_playing(&self, build: &BuildSnapshot) -> bool {
        self.build.fingerprint == build.fingerprint
    }

    /// Whether [`Player::play_frame`] is held.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the game has reached [`PlayerOptions::last_tick`].
    pub fn is_over(&self) -> bool {
        self.ticks() >= self.last_tick
    }

    /// The ticks run so far.
    pub fn ticks(&self) -> u32 {
        self.session.ticks()
    }

    /// The game, as it was last built.
    pub fn game(&self) -> &Game {
        &self.build.game
    }

    /// The present run, for its state, its frames and its sound.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The present run, to look at.
    pub fn session_ref(&self) -> &Session {
        &self.session
    }

    /// The timings of the present run.
    pub fn profiler(&self) -> Option<&Profiler> {
        self.profiler.as_ref()
    }

    /// Shows or hides the profiler's overlay. It is false if there is no profiler.
    pub fn toggle_overlay(&mut self) -> Result<bool> {
        let Some(profiler) = &mut self.profiler else { return Ok(false) };
        profiler.toggle_overlay(&mut self.session).map(|()| true)
    }

    /// How the game is looked at. It lasts through restarts and reloads.
    pub fn view(&self) -> View {
        self.view
    }

    /// Changes that. It fails for a release build.
    pub fn set_view(&mut self, view: View) -> Result<()> {
        self.session.set_view(view)?;
        self.view = view;
        Ok(())
    }

    /// Frees the camera where it is now, or gives it back to the game.
    pub fn toggle_free_camera(&mut self) -> Result<()> {
        let camera = self.view.camera.is_none().then(|| self.session.camera()).transpose()?;
        self.set_view(View { camera, ..self.view })
    }

    /// Writes the memory card to its file, if it has one and the game has changed it.
    pub fn save_card(&mut self) -> Result<()> {
        self.card.save(self.session.console())
    }

    /// Writes the frame of the present state, or the crash screen, as a PNG.
    pub fn write_screenshot(&mut self, path: &Utf8Path) -> Result<()> {
        write_if_changed(path, &self.session.picture()?.encode_png()?)
    }

    /// Writes the game's state, as JSON.
    pub fn write_state(&mut self, path: &Utf8Path) -> Result<()> {
        write_if_changed(path, self.session.state()?.dump().as_bytes())
    }

    /// Writes the input that repeats the present run.
    pub fn write_recording(&self, path: &Utf8Path) -> Result<()> {
        write_if_changed(path, self.session.recording().to_string().as_bytes())
    }

    /// Adds to the file that the input came from what the run did beyond it, and changes nothing
    /// that is there.
    pub fn extend_recording(&self, path: &Utf8Path) -> Result<()> {
        let mut text = read_text(path)?;
        let added = self.session.recording().beyond(&crate::read_recording(path)?).to_string();
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        if !added.is_empty() && !text.is_empty() && !text.ends_with(['\n', '\r']) {
            text += line_end;
        }
        write_if_changed(path, (text + &added.replace('\n', line_end)).as_bytes())
    }

    fn adopt_session(&mut self) -> Result<()> {
        self.session.stop_at(self.last_tick);
        if self.view != View::default() {
            self.session.set_view(self.view)?;
        }
        self.profiler.iter_mut().try_for_each(|profiler| profiler.attach(&mut self.session))
    }
}

fn find_scene(launch: &Launch, name: &str) -> Result<u32> {
    launch.scene_index(name).ok_or_else(|| {
        let names: Vec<&str> = launch.description.scenes.iter().map(|it| &*it.name).collect();
        match closest(name, &names) {
            Some(other) => anyhow!("there is no scene `{name}`; did you mean `{other}`?"),
            None => anyhow!("there is no scene `{name}`; the game has {}", names.join(", ")),
        }
    })
}

fn logger(observer: &Observer) -> impl FnMut(LogLine) + 'static {
    let observer = observer.clone();
    move |line| observer(Event::Log(line))
}
