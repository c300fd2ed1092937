//! The window, on a virtual display with real key events.

use std::fs;

use psxtask_testkit::{Game, Picture, Running, Screen};

use crate::{HERO, cube_position, game};

struct Desk {
    play: Running,
    screen: Screen,
    game: Game,
}

impl Desk {
    fn open(mode: &str, arguments: &str) -> Desk {
        let (mut game, screen) = (game("arena"), Screen::start());
        game.set_mode(mode);
        let mut command = game.command();
        screen.attach(command.args(arguments.split(' ')));
        // Nothing answers to this driver's name, and drawing in software is the quickest here.
        command.env("SDL_AUDIODRIVER", "none").env("SDL_RENDER_DRIVER", "software");
        let mut play = Running::start(command.env("SDL_FRAMEBUFFER_ACCELERATION", "0"));
        play.wait_for("started");
        screen.xdotool("search --sync --onlyvisible --name ^game$ windowfocus --sync");
        Desk { play, screen, game }
    }

    fn wait_for_cube(&self, is_there: impl Fn(f64) -> bool) {
        let path = self.game.root().join("target/screen.png");
        let seen =
            (0..100).any(|_| cube_position(&self.screen.capture(&path)).is_some_and(&is_there));
        assert!(seen, "the cube is at {:?}", cube_position(&Picture::read(&path)));
    }

    /// Presses Cross, and gives the score that the game logs.
    fn score(&mut self) -> String {
        self.screen.xdotool("key z");
        self.play.wait_for_log("scored ")
    }

    /// The ids of the tool's child processes.
    fn children(&self) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.play.id())).unwrap();
        let lists =
            threads.flatten().flat_map(|thread| fs::read_to_string(thread.path().join("children")));
        lists.collect::<String>().split_whitespace().map(String::from).collect()
    }

    fn resident_kibibytes(&self) -> u32 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.play.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }
}

#[test]
fn keys_play_pause_step_and_restart_and_the_recording_replays() {
    let mut desk = Desk::open("native_cpp", "play --record run.txt --dump-state state.json");
    assert!(desk.play.seen.iter().any(|message| message.to_string().contains("plays silently")));
    desk.wait_for_cube(|x| (x - 0.5).abs() < 0.01);
    assert_eq!(desk.score(), "1");
    // A free camera takes the keys, so the cube stays where it is and slides to the left.
    desk.screen.xdotool("key F4 keydown Right");
    desk.wait_for_cube(|x| x < 0.45);
    desk.screen.xdotool("keyup Right key F4");
    desk.screen.xdotool("key F5");
    desk.play.wait_for("restarted");

    desk.screen.xdotool("keydown Right keydown j keydown Tab");
    desk.wait_for_cube(|x| x > 0.7);
    // The root window takes the focus while the keys are still down.
    desk.screen.xdotool("search --maxdepth 0 --name .* windowfocus");
    desk.play.wait_for_log("let go at 1.5");
    desk.screen.xdotool("keyup Right keyup j keyup Tab search --name ^game$ windowfocus --sync");
    assert_eq!(desk.score(), "1");

    desk.screen.xdotool("key p");
    let paused_on = desk.play.wait_for("paused")["tick"].as_u64().unwrap();
    desk.screen.xdotool("key n F12");
    let screenshot = desk.play.wait_for("result")["text"].as_str().unwrap().to_owned();
    desk.screen.xdotool("key Escape");
    assert_eq!(desk.play.finish(), Some(0));

    let recording = desk.game.read("run.txt");
    assert!(recording.contains("Right") && recording.contains("lx=-128"), "{recording}");
    let replayed = desk.game.play(paused_on as u32 + 1, &recording);
    assert_eq!(replayed.state, desk.game.read("state.json").parse::<serde_json::Value>().unwrap());
    assert_eq!(replayed.picture, Picture::read(screenshot.as_ref()));
}

#[test]
fn it_follows_edits_with_the_score_kept_and_outlasts_bad_saves() {
    let mut desk = Desk::open("vm_bytecode", "play --watch");
    desk.screen.xdotool("keydown Right");
    desk.wait_for_cube(|x| x > 0.7);
    desk.screen.xdotool("keyup Right");
    assert_eq!(desk.score(), "1");

    let (original, root) = (desk.game.read(HERO), desk.game.root().to_owned());
    let scoring =
        |points: u32| original.replace("self.score + 1", &format!("self.score + {points}"));
    desk.game.write(HERO, scoring(10));
    desk.play.wait_for("reloaded");
    assert_eq!(desk.score(), "11");
    desk.wait_for_cube(|x| x > 0.7);

    desk.game.write(HERO, original.replace(" then", ""));
    assert_eq!(desk.play.wait_for("diagnostic")["file"], HERO);
    assert_eq!(desk.score(), "21");
    fs::remove_file(root.join(HERO)).unwrap();
    while desk.play.wait_for("diagnostic")["file"] != "assets/scenes/main.toml" {}
    assert_eq!(desk.score(), "31");

    let save_by_renaming = |desk: &mut Desk, points| {
        desk.game.write("assets/scripts/.Hero.lua.tmp", scoring(points));
        fs::rename(root.join("assets/scripts/.Hero.lua.tmp"), root.join(HERO)).unwrap();
        desk.play.wait_for("reloaded");
    };
    // Paused, the game leaves the processor to the builds.
    desk.screen.xdotool("key p");
    (1..=20).for_each(|points| save_by_renaming(&mut desk, points));
    let settled = desk.resident_kibibytes();
    (21..=100).for_each(|points| save_by_renaming(&mut desk, points));
    let grown = desk.resident_kibibytes().saturating_sub(settled);
    assert!(grown < 8 * 1024, "80 reloads kept {grown} KiB");
    desk.screen.xdotool("key p");
    assert_eq!(desk.score(), "131");

    let children = desk.children();
    assert_eq!(children.len(), 1, "only the emulator is left");
    assert_eq!(fs::read_dir(root.join("target/psx/game/play")).unwrap().count(), 1);
    desk.screen.xdotool("key Escape");
    assert_eq!(desk.play.finish(), Some(0));
    assert!(!fs::exists(format!("/proc/{}", children[0])).unwrap());
}
