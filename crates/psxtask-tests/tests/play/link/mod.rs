//! Two consoles on a link, and two players on one.

mod commands;
mod protocol;
mod views;

use std::fmt::Write;
use std::sync::LazyLock;

use psxtask_emu::{Cable, Launch, LinkStatus, Pace, Recording, Role, Session};
use psxtask_testkit::{Game, NoisyLine};
use serde_json::{Value, json};

use crate::{Log, game, launch};

/// 50 ms, in video frames.
const ONE_WAY: usize = 3;

/// One build serves every test that needs no command.
fn duel(scene: &str, input: &str) -> Launch {
    static BUILT: LazyLock<(Launch, Game)> = LazyLock::new(|| {
        let game = game("duel");
        (launch(&game, "duel"), game)
    });
    let first_scene = BUILT.0.scene_index(scene).unwrap();
    Launch { first_scene, input: Recording::parse("input", input).unwrap(), ..BUILT.0.clone() }
}

/// Two consoles that take turns at video frames.
struct Pair {
    consoles: [Session; 2],
    line: NoisyLine,
    log: Log,
}

impl Pair {
    fn new(delay: usize, sides: [(Launch, Option<Role>); 2]) -> Pair {
        let ((line, ends), log) = (NoisyLine::new(delay), Log::new());
        let mut ends = ends.into_iter();
        let consoles = sides.map(|(launch, role)| {
            let mut console = Session::power_on(&launch, log.sink()).unwrap();
            console.plug(Cable::new(ends.next().unwrap()).unwrap(), role).unwrap();
            console
        });
        Pair { consoles, line, log }
    }

    fn linked(delay: usize, [host, guest]: [&str; 2]) -> Pair {
        let side = |input, role| (duel("main", input), Some(role));
        Pair::new(delay, [side(host, Role::Host), side(guest, Role::Guest)])
    }

    fn frame(&mut self) {
        self.consoles.iter_mut().for_each(|console| console.play_frame().unwrap());
        self.line.advance();
    }

    /// Runs both up to this tick, which may take no more than so many video frames.
    #[track_caller]
    fn run_to(&mut self, tick: u32, frames: u32) {
        self.consoles.iter_mut().for_each(|console| console.stop_at(tick));
        for _ in 0..frames {
            if self.consoles.iter().all(|console| console.ticks() == tick) {
                return self.consoles.iter_mut().for_each(|console| console.rest().unwrap());
            }
            self.frame();
        }
        panic!(
            "at ticks {:?}: {:?}",
            self.consoles.each_ref().map(Session::ticks),
            self.log.take()
        );
    }

    fn set_pace(&mut self, pace: Pace) {
        self.consoles.iter_mut().for_each(|console| console.set_pace(pace).unwrap());
    }

    fn get(&mut self, object: &str, path: &str) -> [Value; 2] {
        self.consoles.each_mut().map(|it| it.state().unwrap().get(object, path).unwrap())
    }

    fn dumps(&mut self) -> [String; 2] {
        self.consoles.each_mut().map(|console| console.state().unwrap().dump())
    }

    fn outcomes(&self) -> [Option<LinkStatus>; 2] {
        self.consoles.each_ref().map(Session::link_outcome)
    }
}

/// The dump of one console that is given this input.
fn alone(input: &str, tick: u32) -> String {
    let mut console = Session::start(&duel("main", input), drop).unwrap();
    console.step(tick - console.ticks()).unwrap();
    console.state().unwrap().dump()
}

/// A pad that changes every few ticks, as that of `port`.
fn mashing(seed: u64, port: usize, ticks: u32) -> String {
    let (mut random, mut text) = (fastrand::Rng::with_seed(seed), String::new());
    for tick in 1..=ticks {
        if tick == ticks || random.u8(0..6) == 0 {
            let button = if random.bool() { "Cross" } else { "" };
            writeln!(text, "{tick} {port} {button} lx={}", random.i8(..)).unwrap();
        }
    }
    text
}

#[test]
fn ten_thousand_ticks_on_a_bad_line_end_as_on_one_console() {
    const TICKS: u32 = 10_000;
    let mut pair = Pair::linked(ONE_WAY, [&mashing(1, 0, TICKS), &mashing(2, 0, TICKS)]);
    (pair.line.loss, pair.line.corruption) = (0.02, 0.005);
    // At the console's pace, a delay that fits the line leaves few frames without a tick.
    pair.set_pace(Pace::Real);
    pair.run_to(1, 120);
    pair.run_to(240, 290);
    pair.set_pace(Pace::Hurried);
    pair.run_to(TICKS, TICKS);
    assert_eq!(pair.outcomes(), [Some(LinkStatus::Linked); 2]);

    let [host, guest] = pair.dumps();
    assert_eq!(host, guest);
    // Only the referee's wait tells a link from two pads.
    let both_pads = mashing(1, 0, TICKS) + &mashing(2, 1, TICKS);
    assert_eq!(host, alone(&format!("1 link begin 0 0\n{both_pads}"), TICKS));
}

#[test]
fn scripts_link_with_the_hosts_seed_store_and_card() {
    let (host, guest) = ("5 0 L1\n1000 0\n", "40 0 R1\n200 0 Square\n1000 0\n");
    let mut pair = Pair::new(1, [(duel("lobby", host), None), (duel("lobby", guest), None)]);
    let cards = pair.consoles.each_mut().map(|console| console.console().card().unwrap());
    pair.run_to(600, 600);
    let [host, guest] = pair.dumps();
    assert_eq!(host, guest);
    assert_eq!(pair.get("referee", "card"), ["Done"; 2]);
    let state = pair.consoles[1].state().unwrap();
    assert_eq!(state.stored("owner"), Some(&json!("host")), "it was loaded from the host's card");
    assert_eq!(state.stored("scores"), Some(&json!(vec![123_456; 100])));
    assert_ne!(pair.consoles[0].console().card().unwrap(), cards[0]);
    assert_eq!(pair.consoles[1].console().card().unwrap(), cards[1]);

    let mut seeded = Session::start(&duel("main", "1 link begin 0 1234"), drop).unwrap();
    let roll = seeded.state().unwrap().get("referee", "first_roll").unwrap();
    assert_eq!(pair.get("referee", "first_roll"), [roll.clone(), roll]);

    // The cable is pulled. Frames go on while the ticks wait.
    pair.line.loss = 1.0;
    pair.consoles[0].set_pace(Pace::Real).unwrap();
    pair.run_to(660, 420);
    assert!(pair.consoles[0].pictures() > 300);
    assert_eq!(pair.get("referee", "outcome"), ["Lost"; 2]);
    assert_eq!(pair.consoles[1].state().unwrap().stored("owner"), Some(&json!("guest")));

    let recordings = pair.consoles.each_ref().map(|console| console.recording().to_string());
    assert_eq!(recordings.map(|recording| alone(&recording, 660)), pair.dumps());
}

#[test]
fn a_divergence_is_reported_with_its_tick() {
    // Only the host's scene counts.
    let side = |scene, role| (duel(scene, "100 0"), Some(role));
    let mut pair = Pair::new(0, [side("bare", Role::Host), side("main", Role::Guest)]);
    pair.run_to(20, 60);
    pair.consoles[1].set_property("red", "history", &json!(7)).unwrap();
    pair.run_to(60, 60);
    assert_eq!(pair.get("referee", "outcome"), ["Diverged"; 2]);
    assert_eq!(pair.get("referee", "diverged_tick"), [20; 2]);
    assert_eq!(pair.log.take(), ["the consoles diverged on tick 20"; 2]);
}

#[test]
fn both_leave_on_the_same_tick() {
    let mut pair = Pair::linked(ONE_WAY, ["100 0", "30 0 Select\n100 0"]);
    pair.line.loss = 0.02;
    pair.run_to(40, 120);
    for console in &pair.consoles {
        assert!(console.recording().to_string().contains("\n31 link end Idle\n"));
    }
}

#[test]
fn two_hosts_are_a_mismatch() {
    let side = || (duel("lobby", "1 0 L1\n100 0"), None);
    let mut pair = Pair::new(0, [side(), side()]);
    pair.run_to(20, 30);
    assert_eq!(pair.get("lobby", "outcome"), ["Mismatch"; 2]);
}
