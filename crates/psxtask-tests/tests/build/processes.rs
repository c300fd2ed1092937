//! Builds that are raced, interrupted or run twice at once. A wrapped compiler stops at a gate, so
//! no test depends on how long anything takes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use psxtask_testkit::Game;

use crate::support::*;

/// While `target/gate` exists, each compile leaves half an object, signs in, and waits.
const WRAPPER: &str = r#"target=../../..
if [ -e $target/gate ]; then
    for object; do :; done
    echo half > "$object"
    [ -e $target/makeflags ] || { echo "$MAKEFLAGS" > $target/flags$$; mv $target/flags$$ $target/makeflags; }
    echo $$ >> $target/waiting
    while [ -e $target/gate ]; do sleep 0.01; done
fi
exec ccache "$@""#;

/// A game that is built, and then edited so that `edited` classes need compiling.
struct Gated(Game);

impl Gated {
    fn new(edited: usize) -> Self {
        let classes = &["Mover", "Second", "Third", "Fourth"][..edited];
        let game =
            game().scene("main", &classes.iter().map(|class| actor(class)).collect::<String>());
        script(&game, "target/wrapper", WRAPPER);
        let gated = Self(game);
        for step in [1, 2] {
            classes.iter().for_each(|class| {
                gated.0.write(&format!("assets/scripts/{class}.lua"), counter(class, step))
            });
            if step == 1 {
                Messages::of(&mut gated.psx());
            }
        }
        gated
    }

    fn psx(&self) -> Command {
        let mut command = self.0.command();
        command
            .arg("psx")
            .env("PSXTASK_LAUNCHER", "target/wrapper")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Starts a build, and returns when `count` compilers stand at the gate.
    fn start(&self, jobs: &str, count: usize) -> Child {
        self.0.write("target/gate", "");
        self.0.write("target/waiting", "");
        let build = self.psx().args(["-j", jobs]).spawn().unwrap();
        wait_until("the compilers start", || self.waiting().len() >= count);
        build
    }

    fn waiting(&self) -> Vec<String> {
        self.0.read("target/waiting").lines().map(str::to_owned).collect()
    }

    fn open(&self) {
        fs::remove_file(self.0.root().join("target/gate")).unwrap();
    }

    /// The next build, with the same launcher, gives what a clean one does.
    fn assert_recovers(&self) {
        let recovered = Messages::of(&mut self.psx()).executable();
        assert!(recovered == assert_right(&self.0).executable());
    }
}

#[track_caller]
fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn is_alive(process: &str) -> bool {
    let state = Command::new("ps")
        .args(["-o", "stat=", "-p", process])
        .output()
        .expect("ps, from procps, runs")
        .stdout;
    !state.is_empty() && !state.contains(&b'Z')
}

#[test]
fn a_build_whose_input_is_edited_under_it_publishes_nothing() {
    let gated = Gated::new(1);
    let build = gated.start("2", 1);
    gated.0.write(MOVER, counter("Mover", 3));
    gated.open();
    let output = build.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains("assets/scripts/Mover.lua changed during the build"), "{stderr}");
    assert_eq!(
        (output.status.code(), output.stdout.len(), executables(&gated.0).len()),
        (Some(1), 0, 0)
    );
    gated.assert_recovers();
}

#[test]
fn no_child_outlives_a_signal_and_the_next_build_is_right() {
    for signal in ["-INT", "-TERM", "-KILL"] {
        let gated = Gated::new(1);
        let mut build = gated.start("2", 1);
        run(gated.0.root(), "kill", &[signal, &build.id().to_string()]);
        assert!(!build.wait().unwrap().success());
        wait_until("the compiler is gone", || !is_alive(&gated.waiting()[0]));
        gated.open();
        gated.assert_recovers();
    }
}

#[test]
fn a_build_killed_after_any_task_recovers() {
    let game = game();
    let expected = psx(&game).executable();
    for messages in 1.. {
        game.run(&["clean"]).succeeded();
        let mut build = game
            .command()
            .args(["psx", "--message-format", "json"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let lines = BufReader::new(build.stdout.take().unwrap()).lines();
        let heard = lines
            .filter(|line| line.as_ref().unwrap().contains("\"timing\""))
            .take(messages)
            .count();
        build.kill().unwrap();
        build.wait().unwrap();
        assert!(psx(&game).executable() == expected, "killed after {messages} tasks");
        if heard < messages {
            break;
        }
    }
}

#[test]
fn a_second_build_says_that_it_waits_and_goes_on_when_the_first_is_killed() {
    let gated = Gated::new(1);
    let mut first = gated.start("2", 1);
    let mut second = gated.psx().spawn().unwrap();
    let mut said = BufReader::new(second.stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("waiting for another build"));

    first.kill().unwrap();
    first.wait().unwrap();
    wait_until("the second build compiles", || gated.waiting().len() == 2);
    gated.open();
    assert!(second.wait().unwrap().success());
    gated.assert_recovers();
}

/// Make takes a slot from the jobserver for each compiler but its first. So when three stand at the
/// gate and the jobserver has no slot left, no fourth can start.
#[test]
#[cfg(target_os = "linux")]
fn make_runs_as_many_compilers_as_there_are_jobs() {
    use std::io::{ErrorKind, Read};
    use std::os::unix::fs::OpenOptionsExt;

    let gated = Gated::new(4);
    let mut build = gated.start("3", 3);
    let flags = gated.0.read("target/makeflags");
    let (_, descriptors) = flags.split_once("--jobserver-auth=").expect(&flags);
    let slots = format!("/proc/{}/fd/{}", build.id(), descriptors.split(',').next().unwrap());
    let mut slots =
        fs::File::options().read(true).custom_flags(libc::O_NONBLOCK).open(slots).unwrap();
    assert_eq!(slots.read(&mut [0]).map_err(|error| error.kind()), Err(ErrorKind::WouldBlock));
    assert_eq!(gated.waiting().len(), 3);
    gated.open();
    assert!(build.wait().unwrap().success());
}
