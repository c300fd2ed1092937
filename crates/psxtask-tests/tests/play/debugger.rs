//! The debugger's own API, in every mode. `tests/web/dap.js` has the protocol.
//!
//! Cross makes the clerk add six times the tick to its total, and move half a metre.

use std::sync::{Arc, Mutex};

use psxtask_debugger::{Breakpoint, Debugger, Moment, Motion, Reason, Reply, Stop, Variable};
use psxtask_emu::{Button, Pace, Pad, Recording};
use psxtask_player::{BuildOptions, BuildSnapshot, Event, PlayerOptions};
use psxtask_testkit::{Game, MODES};
use serde_json::json;

const CLERK: &str = "assets/scripts/Clerk.lua";
const VANDAL: &str = "assets/scripts/Vandal.lua";
const LAMP: &str = "assets/blueprints/Lamp.toml";
const INPUT: &str = "10 0 Cross\n11 0\n20 0 Up\n21 0 Triangle\n22 0\n700 0 Cross\n701 0\n";

struct Debugged {
    game: Game,
    debugger: Debugger,
    log: Arc<Mutex<Vec<String>>>,
}

fn build(game: &Game) -> BuildSnapshot {
    let context = psxtask::Context::for_manifest(game.root().join("Cargo.toml"));
    let options = BuildOptions { flags: Debugger::FLAGS.into(), ..BuildOptions::default() };
    BuildSnapshot::build(&context, &options).unwrap()
}

impl Debugged {
    fn start(mode: &str) -> Debugged {
        let mut game = crate::game("debugged").settings("launcher = 'ccache'");
        game.set_mode(mode);
        let log = Arc::new(Mutex::new(Vec::new()));
        let lines = log.clone();
        let observer = Arc::new(move |event: Event| {
            if let Event::Log(line) = event {
                lines.lock().unwrap().push(line.text);
            }
        });
        let input = Recording::parse("input", INPUT).unwrap();
        let options = PlayerOptions { input, ..PlayerOptions::default() };
        let debugger = Debugger::start(&Default::default(), build(&game), options, observer);
        Debugged { game, debugger: debugger.unwrap(), log }
    }

    /// The line that ends with this comment, or that declares this node.
    fn line(&self, file: &str, mark: &str) -> u32 {
        let (comment, node) = (format!("-- {mark}"), format!("{mark} = {{ node"));
        let text = self.game.read(file);
        let found = text.lines().position(|it| it.ends_with(&comment) || it.starts_with(&node));
        found.unwrap() as u32 + 1
    }

    fn break_at(&mut self, file: &str, mark: &str, condition: &str) {
        let breakpoint =
            Breakpoint { line: self.line(file, mark), condition: Some(condition.into()) };
        let placed = self.debugger.set_breakpoints(file, &[breakpoint]).unwrap();
        assert_eq!(placed[0].problem, None);
    }

    fn clear(&mut self, file: &str) {
        self.debugger.set_breakpoints(file, &[]).unwrap();
    }

    #[track_caller]
    fn go(&mut self, motion: Motion, tick: u32, file: &str, mark: &str) -> Stop {
        let stop = self.debugger.run(motion).unwrap();
        let stack = self.debugger.stack().unwrap();
        let place = stack.first().map(|top| (stop.moment.tick, top.file.as_str(), top.line));
        assert_eq!(place, Some((tick, file, self.line(file, mark))), "{stop:?}");
        stop
    }

    #[track_caller]
    fn go_to(&mut self, tick: u32) {
        assert_eq!(self.debugger.run(Motion::ToTick { tick }).unwrap().moment, Moment::after(tick));
    }

    fn frame(&mut self) -> Option<usize> {
        self.debugger.moment().step.map(|_| 0)
    }

    #[track_caller]
    fn value(&mut self, lua: &str) -> String {
        let frame = self.frame();
        self.debugger.evaluate(frame, lua).unwrap().value
    }

    #[track_caller]
    fn error(&mut self, lua: &str) -> String {
        let frame = self.frame();
        self.debugger.evaluate(frame, lua).unwrap_err().to_string()
    }

    #[track_caller]
    fn parts(&mut self, of: &Variable) -> Vec<Variable> {
        self.debugger.variables(of.children.unwrap()).unwrap()
    }

    fn locals(&mut self, frame: usize) -> (Variable, Vec<String>) {
        let scope = self.debugger.scopes(Some(frame)).unwrap().remove(0);
        let all = self.parts(&scope).iter().map(|it| format!("{} {}", it.name, it.value)).collect();
        (scope, all)
    }

    fn last_change(&mut self, object: &str, path: &str) -> Stop {
        let motion = Motion::LastChange { object: object.into(), path: path.into() };
        self.debugger.run(motion).unwrap()
    }

    fn steps_both_ways(&mut self) {
        self.go(Motion::StepInto, 0, CLERK, "first");
        self.go(Motion::StepOver, 0, CLERK, "wait");
        self.go(Motion::StepOver, 5, CLERK, "resumed");
        assert_eq!(self.locals(0).1, ["self clerk", "lap 10"]);
        self.go(Motion::StepBack, 0, CLERK, "wait");

        self.break_at(CLERK, "call", "");
        assert_eq!(self.go(Motion::Continue, 10, CLERK, "call").reason, Reason::Breakpoint);
        self.go(Motion::StepInto, 10, CLERK, "callee");
        for mark in ["loop", "body", "loop", "body"] {
            self.go(Motion::StepOver, 10, CLERK, mark);
        }
        let names: Vec<_> = self.debugger.stack().unwrap().into_iter().map(|it| it.name).collect();
        assert_eq!(names, ["Clerk:add", "Clerk:tick"]);
        assert_eq!(self.locals(0).1, ["self clerk", "amount 10", "parts {10, 0, 0}", "index 2"]);
        assert_eq!(self.locals(1).1[2], "offset (0.5, 0.0, 0.0)");
        self.go(Motion::StepOut, 10, CLERK, "move");
        assert_eq!(self.value("sum"), "60");
        self.go(Motion::StepBackInto, 10, CLERK, "result");
        self.go(Motion::StepBackOut, 10, CLERK, "call");
        self.go(Motion::StepOver, 10, CLERK, "move");
        self.go(Motion::StepBack, 10, CLERK, "call");

        self.go(Motion::Continue, 700, CLERK, "call");
        self.go(Motion::ReverseContinue, 10, CLERK, "call");
        assert_eq!(self.debugger.run(Motion::ReverseContinue).unwrap().moment, Moment::START);
        self.break_at(CLERK, "body", "index == 3 and clerk.ticks > 10");
        self.go(Motion::Continue, 700, CLERK, "body");
        assert_eq!(self.value("parts"), "{700, 1400, 0}");
        self.break_at(CLERK, "body", "epok.math.abs(-index) == 2 and amount < 700");
        self.go(Motion::ReverseContinue, 10, CLERK, "body");
        assert_eq!(self.value("index"), "2");
        self.break_at(CLERK, "otherwise", "self.ticks == 12");
        self.go(Motion::Continue, 12, CLERK, "otherwise");
        self.clear(CLERK);
    }

    fn follows_nodes(&mut self) {
        self.break_at(LAMP, "more", "");
        self.go(Motion::Continue, 20, LAMP, "raise");
        assert_eq!(self.debugger.stack().unwrap()[0].node.as_deref(), Some("tick.raise"));
        self.go(Motion::StepBack, 20, LAMP, "if_up");
        self.break_at(LAMP, "if_down", "");
        self.go(Motion::Continue, 21, LAMP, "if_down");
        self.clear(LAMP);

        self.go_to(19);
        self.debugger.set_timing(true).unwrap();
        self.debugger.run(Motion::Ticks { count: 1 }).unwrap();
        let mut lit = self.debugger.activity().unwrap();
        lit.retain(|it| it.file == LAMP && it.tick == 20 && it.line != it.method_line);
        let lines: Vec<_> = lit.iter().map(|it| (it.line, it.runs)).collect();
        assert_eq!(lines, [(self.line(LAMP, "if_up"), 1), (self.line(LAMP, "raise"), 1)]);
        assert!(lit[1].inputs.contains(&self.line(LAMP, "more")));
        assert!(lit.iter().any(|it| it.cycles > 0));
        self.debugger.set_timing(false).unwrap();
    }

    fn names_the_last_change(&mut self) {
        self.go_to(800);
        let store = self.line(CLERK, "store");
        let expected =
            |total, tick| format!("clerk.total became {total} at {CLERK}:{store} on tick {tick}");
        assert_eq!(self.last_change("clerk", "total").text, expected(4260, 700));
        assert_eq!(self.last_change("clerk", "total").text, expected(60, 10));
        self.go_to(30);
        assert!(
            self.last_change("lamp", "level")
                .text
                .ends_with(&format!(":{} on tick 20", self.line(LAMP, "raise")))
        );
        self.go_to(30);
        self.last_change("Coin#1", "worth");
        assert_eq!((self.value("coin"), self.value("coin.worth")), ("Coin#1".into(), "1".into()));
        let stop = self.last_change("clerk", "position.y");
        assert!(stop.text.contains("became 2.0 on tick 0") && stop.moment.tick == 21, "{stop:?}");
    }

    fn keeps_changes(&mut self) {
        self.go_to(9);
        self.break_at(CLERK, "result", "");
        self.go(Motion::Continue, 10, CLERK, "result");
        self.clear(CLERK);
        let (caller, _) = self.locals(1);
        let set =
            self.debugger.set_variable(caller.children.unwrap(), "offset", "epok.Vector3(8, 0, 0)");
        assert_eq!(set.unwrap().value, "(8.0, 0.0, 0.0)");
        self.value("parts[1] = 1000; self.total = self:add(1)");
        assert_eq!(self.debugger.ticks(), 0..=9);
        // It is there at first, after going to before it, and after running through it.
        for _ in 0..2 {
            self.debugger.run(Motion::Ticks { count: 30 }).unwrap();
            assert_eq!(
                [self.value("clerk.total"), self.value("clerk.position.x")],
                ["1056", "9.0"]
            );
            self.go_to(3);
            assert_eq!(self.value("clerk.total"), "0");
        }
        self.go_to(30);
        self.value("clerk.item.name = 'Clé ' .. clerk.ticks");
        self.go_to(40);
        let stop = self.last_change("clerk", "item.name");
        assert_eq!(stop.text, "clerk.item.name became \"Clé 30\" in the debugger, on tick 30");
    }

    fn stops_at_faults(&mut self, button: Button, mark: &str, reason: &str) {
        self.go_to(50);
        self.debugger.hold([Pad::holding(&[button]), Pad::default()]).unwrap();
        let stop = self.go(Motion::Continue, 51, VANDAL, mark);
        assert_eq!(stop.reason, Reason::Fault);
        assert_eq!(stop.text, format!("{VANDAL}:{}: {reason}", self.line(VANDAL, mark)));
    }
}

#[test]
fn every_mode_is_debugged_alike_and_computes_what_it_would_have() {
    for mode in MODES {
        let mut debugged = Debugged::start(mode);
        if mode == MODES[1] {
            // It then keeps only the checkpoints that it cannot do without.
            debugged.debugger.set_memory_budget(0);
        }
        debugged.steps_both_ways();
        debugged.follows_nodes();
        debugged.names_the_last_change();
        debugged.go_to(800);
        let state = debugged.debugger.state().unwrap();
        let read = |path| state.get("clerk", path).unwrap();
        assert_eq!(
            ["total", "position", "laps"].map(read),
            [json!(4260), json!([2, 2, 3]), json!(11)]
        );

        debugged.keeps_changes();
        debugged.stops_at_faults(Button::Circle, "assert", "assertion failed: not calm");
        assert_eq!(debugged.value("is_calm"), "false");
        // The object is stopped, and the game goes on.
        debugged.go(Motion::StepInto, 52, CLERK, "count");
        assert_eq!(debugged.debugger.stack().unwrap().len(), 1);
        assert_eq!(
            debugged.go(Motion::ReverseContinue, 51, VANDAL, "assert").reason,
            Reason::Fault
        );
        if mode == MODES[0] {
            debugged.stops_at_faults(
                Button::Square,
                "runaway",
                "this loop passed 65536 iterations",
            );
            assert_eq!(debugged.value("turns"), "65536");
            the_console_and_replay(debugged);
        }
    }
}

fn the_console_and_replay(mut it: Debugged) {
    it.debugger.restart(None).unwrap();
    it.go_to(30);
    assert_eq!(it.value("clerk.position * 2 - epok.Vector3(1, 1, 1)"), "(2.0, 3.0, 5.0)");
    assert_eq!(it.value("`Coin#1`.worth + epok.count('Coin') + #'é'"), "7");
    assert_eq!(it.value("epok.store.get('worth', 0)"), "5");
    it.value("epok.store.set('name', 'Mira ' .. 2)");
    assert_eq!(it.debugger.state().unwrap().stored("name"), Some(&json!("Mira 2")));
    assert!(it.error("epok.spawn('Coin')").ends_with("write `:as NAME` first"));
    let Ok(Reply::Value(sum)) = it.debugger.command(None, ":as clerk self:add(2)") else {
        panic!()
    };
    assert_eq!(sum.value, "72");
    assert!(it.error("clerk.totl").contains("did you mean `total`?"));
    assert!(it.error("clerk.total = 1; assert(false, 'no')").contains("assertion failed: no"));
    assert!(it.error("epok.spawn('epok.Actor2D', nil)").contains("no room"));
    assert!(it.debugger.inspect(None, "clerk:add(1)").is_err());
    assert_eq!(it.value("clerk.total"), "60");
    let waiting = it.debugger.scopes(None).unwrap().remove(1);
    let run = it.parts(&waiting).remove(0);
    assert!(run.name == "clerk:begin_play" && run.value.contains("\"lap\":10"), "{run:?}");

    // A frame is as good a place for a checkpoint as the end of a tick.
    it.debugger.set_pace(Pace::Real);
    it.debugger.run(Motion::Ticks { count: 70 }).unwrap();
    it.debugger.set_pace(Pace::Hurried);
    it.go_to(95);
    assert_eq!(it.value("clerk.ticks"), "95");

    it.go_to(800);
    let Ok(Reply::Text(saved)) = it.debugger.command(None, ":save paid") else { panic!() };
    assert!(saved.ends_with("tests/paid.rs") && it.debugger.save_playtest("paid").is_err());
    assert!(it.game.read("tests/paid.rs").contains(r#"game.get("clerk", "total"), json!(4260))"#));
    assert_eq!(it.game.read("tests/paid.txt"), format!("{INPUT}800 0\n"));

    // The difference lasts for one tick, and the edit also moves lines and adds a property.
    let edit = "function Clerk:tick(delta_seconds)\n\
        if self.ticks == 432 then self.laps = 0 elseif self.ticks == 433 then self.laps = 11 end\n";
    it.game.replace(CLERK, "function Clerk:tick(delta_seconds)\n", edit);
    it.game.replace(CLERK, "Clerk.ticks = 0", "Clerk.extra = 1\nClerk.ticks = 0");
    it.debugger.replay(build(&it.game)).unwrap();
    let stop = it.debugger.finish().unwrap();
    let difference = "The runs first differ on tick 433: clerk.laps was 11, and is now 0.";
    assert_eq!(stop.text.split(" Neither").next(), Some(difference));
    assert_eq!((stop.moment, it.value("clerk.extra")), (Moment::after(800), "1".into()));

    it.log.lock().unwrap().clear();
    it.value("for i = 2, 3 do epok.spawn('Coin', nil).worth = 10 * i end");
    let coins = [20, 30].map(|worth| format!("assets/scripts/Coin.lua:7: a coin of {worth}"));
    assert_eq!(*it.log.lock().unwrap(), coins);

    let canary = it.debugger.console().program().symbol("nugget_stack_limit").unwrap().start;
    it.debugger.console().write(canary, &[0; 4]).unwrap();
    let stop = it.debugger.run(Motion::Continue).unwrap();
    assert!(stop.reason == Reason::Crash && stop.text.contains("stack overflow"), "{stop:?}");
    it.go_to(800);
    assert_eq!(it.value("epok.count('Coin')"), "3");

    it.debugger.reload(build(&it.game)).unwrap();
    it.break_at(CLERK, "count", "");
    it.go(Motion::Continue, 801, CLERK, "count");
    assert_eq!(it.debugger.ticks(), 800..=800);
}
