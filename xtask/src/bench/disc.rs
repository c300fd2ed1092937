//! Writing a disc image, building a game with music, and loading scenes on the emulated drive.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::time::Instant;

use anyhow::{Result, anyhow};
use camino::Utf8Path;
use psxtask_assets::disc::{Content, Disc, Label};
use psxtask_emu::{Boot, Launch, Pace, Session, write_wav};
use psxtask_testkit::Game;

use super::cost::Cost;
use super::{Bench, table, target};

const MIB: f64 = (1 << 20) as f64;
/// At double speed, in KiB a second.
const DRIVE_SPEED: f64 = 300.0;

pub fn run(bench: &Bench) -> Result<()> {
    let game = Game::new(&bench.tool);
    write_image(game.root(), if bench.quick { 8 } else { 100 })?;
    build_with_music(Game::new(&bench.tool), if bench.quick { 5 } else { 300 })?;
    load_scenes(game)
}

/// A file's bytes, over and over.
struct Repeated<'a> {
    file: &'a Utf8Path,
    size: u64,
    times: u64,
}

impl Content for Repeated<'_> {
    fn size(&self) -> u64 {
        self.size * self.times
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        (0..self.times).try_fold(Box::new(io::empty()) as Box<dyn Read>, |before, _| {
            Ok(Box::new(before.chain(File::open(self.file)?)) as _)
        })
    }
}

fn write_image(folder: &Utf8Path, mebibytes: u64) -> Result<()> {
    let (input, output) = (folder.join("scene.bin"), folder.join("image.bin"));
    let noise = (0..1_u32 << 18).flat_map(|n| n.wrapping_mul(2_654_435_761).to_le_bytes());
    fs::write(&input, noise.collect::<Vec<_>>())?;
    let scene = Repeated { file: &input, size: 1 << 20, times: mebibytes };
    let label =
        Label::new("bench", &Default::default()).map_err(|(_, message)| anyhow!(message))?;
    let executable = &vec![0; 2048];
    let disc =
        Disc { label: &label, license: None, executable, scenes: vec![&scene], tracks: vec![] };

    let measure = |write: &dyn Fn(File) -> io::Result<()>| {
        let file = File::create(&output)?;
        let before = forget_peak().and_then(|()| peak_kibibytes());
        let start = Instant::now();
        write(file)?;
        let speed = fs::metadata(&output)?.len() as f64 / MIB / start.elapsed().as_secs_f64();
        anyhow::Ok((speed, peak_kibibytes().zip(before).map(|(after, before)| after - before)))
    };
    let copy = measure(&|file| {
        io::copy(&mut scene.open()?, &mut BufWriter::with_capacity(256 << 10, file)).map(drop)
    })?;
    let image = measure(&|file| disc.write(file))?;

    let rows = [("Disc image, with EDC and ECC", image), ("Plain copy of the same data", copy)];
    table(
        &[&format!("Writing {mebibytes} MiB"), "MiB/s", "Added peak memory, KiB"],
        rows.map(|(name, (speed, memory))| {
            let memory = memory.map_or("-".into(), |kibibytes| kibibytes.to_string());
            vec![name.into(), format!("{speed:.0}"), memory]
        }),
    );
    let (speed, memory) = image;
    target(speed >= 100.0, format!("an image is written at {speed:.0} MiB/s (at least 100)"));
    if let Some(memory) = memory {
        target(memory <= 4096, format!("writing it takes {memory} KiB (at most 4096)"));
    }
    println!();
    Ok(())
}

/// Resets this process's peak memory, which only Linux can do.
fn forget_peak() -> Option<()> {
    fs::write("/proc/self/clear_refs", "5").ok()
}

fn peak_kibibytes() -> Option<i64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}

/// Interleaved stereo at 44.1 kHz: a chord of three saws, whose overtones keep an encoder busy.
fn chord(seconds: u32) -> Vec<i16> {
    let saws = |n: u32| [163, 205, 244].map(|step| n.wrapping_mul(step) as i16 / 4).iter().sum();
    (0..2 * 44_100).map(saws).collect::<Vec<_>>().repeat(seconds as usize)
}

/// What a large image adds to a build. Five minutes of music make one of 100 MiB.
fn build_with_music(game: Game, seconds: u32) -> Result<()> {
    let script = |tick: u32| LEAVE_AT_TICK_60.replace("60", &tick.to_string());
    let game = game.script("Leave", &script(1)).scene("main", "script = \"Leave\"\n");
    let build = || {
        forget_peak(); // a child's peak starts at its parent's
        Cost::of(game.command().args(["psx", "-q"]))
    };
    let edit = |tick: u32| {
        game.write("assets/scripts/Leave.lua", script(tick));
        build()
    };
    build()?;
    let without_disc = edit(2)?;

    game.write("assets/scenes/main.toml", format!("script = \"Leave\"\n{}", music()));
    write_wav(game.root().join("assets/theme.wav"), &chord(1))?;
    build()?;
    write_wav(game.root().join("assets/theme.wav"), &chord(seconds))?;
    let rows = [
        (format!("A new track of {seconds} s"), build()?),
        ("A script edit".into(), edit(3)?),
        ("The same edit, in a game with no disc".into(), without_disc),
    ];
    let size = fs::metadata(game.build().with_extension("bin"))?.len() as f64 / MIB;
    table(
        &[&format!("Building an image of {size:.0} MiB"), "Seconds", "CPU seconds", "Peak MB"],
        rows.iter().map(|(name, Cost { seconds, cpu_seconds, megabytes })| {
            vec![
                name.clone(),
                format!("{seconds:.2}"),
                format!("{cpu_seconds:.2}"),
                format!("{megabytes:.0}"),
            ]
        }),
    );
    for ((name, Cost { seconds, .. }), limit) in rows.into_iter().zip([5.0, 0.5, 0.4]) {
        target(seconds <= limit, format!("{name}: {seconds:.2} s (at most {limit})"));
    }
    println!();
    Ok(())
}

fn actor(class: &str, component: &str, properties: &str) -> String {
    format!(
        "[[actor]]\nclass = {class:?}\n[[actor.component]]\nclass = {component:?}\n\
         properties = {{ {properties} }}\n"
    )
}

fn music() -> String {
    actor("Actor3D", "MusicComponent", "track = \"assets/theme.wav\"")
}

const LEAVE_AT_TICK_60: &str = "---@class Leave : epok.SceneScriptActor
local Leave = epok.SceneScriptActor:extend()
Leave.next_scene = epok.UInt32(0)
Leave.ticks = 0
function Leave:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks == 60 then epok.request_scene(self.next_scene) end
end
return Leave
";

/// The number of 128 KiB textures in each scene that is loaded, and the seconds of its clip.
const SCENES: [(u32, u32); 3] = [(4, 19), (2, 10), (1, 5)];

/// A scene that plays the music and has these assets, and then asks for the next.
fn add_scene(game: &Game, index: usize, (textures, clip_seconds): (u32, u32)) -> Result<()> {
    let next = (index + 1) % (SCENES.len() + 1);
    let mut scene =
        format!("script = {{ class = \"Leave\", properties = {{ next_scene = {next} }} }}\n");
    scene += &music();
    scene += &actor("Actor3D", "AudioComponent", &format!("clip = \"assets/{index}.wav\""));
    for n in 0..textures {
        let header = [0x10, 2, 12 + (2 << 16), 0, 256 << 16 | 256].map(u32::to_le_bytes);
        game.write(&format!("assets/{n}.tim"), [header.as_flattened(), &[0x42; 2 << 16]].concat());
        game.write(&format!("assets/{n}.tim.toml"), "depth = 16");
        scene += &actor("UIActor", "ImageComponent", &format!("texture = \"assets/{n}.tim\""));
    }
    game.write(&format!("assets/scenes/scene{index}.toml"), scene);
    write_wav(game.root().join(format!("assets/{index}.wav")), &chord(clip_seconds))
}

/// Times each tick that changes scene: the music's pause, the seek, the read and the uploads.
fn load_scenes(game: Game) -> Result<()> {
    let game = game.settings("stream_scenes = true").script("Leave", LEAVE_AT_TICK_60);
    write_wav(game.root().join("assets/theme.wav"), &chord(20))?;
    for (index, assets) in [(0, 1)].into_iter().chain(SCENES).enumerate() {
        add_scene(&game, index, assets)?;
    }
    let executable = game.build();
    let file = |extension| executable.with_extension(extension);
    let boot = Boot { content: file("cue"), ..Boot::executable(&executable) };
    let mut session = Session::start(&Launch::new(boot, &file("json"))?, |_| {})?;
    session.set_pace(Pace::Real)?;
    // Later in the music, the drive has a long way to seek.
    session.step(1)?;
    session.console().run(1_000)?;

    let (mut rows, mut shares) = (Vec::new(), Vec::new());
    for index in 1..=SCENES.len() {
        session.step(60 * index as u32 - 1 - session.ticks())?;
        let before = session.console().frames();
        session.step(1)?;
        let frames = session.console().frames() - before;
        let seconds = f64::from(frames) / session.console().frame_rate()?;
        let bundle = executable.with_file_name(format!("data/scene{index}.bin"));
        let size = fs::metadata(bundle)?.len() as f64 / 1024.0;
        let share = 100.0 * size / seconds / DRIVE_SPEED;
        rows.push(vec![
            format!("{size:.0}"),
            format!("{seconds:.2}"),
            format!("{:.2}", size / DRIVE_SPEED),
            format!("{:.0}", size / seconds),
            format!("{share:.0}%"),
        ]);
        shares.push((size, share));
    }
    table(&["Scene, KiB", "Change, s", "The drive alone, s", "KiB/s", "Of the drive's"], rows);
    for (size, share) in shares {
        let text = format!("{size:.0} KiB load at {share:.0}% of the drive's speed (at least 80%)");
        target(share >= 80.0, text);
    }
    println!();
    Ok(())
}
