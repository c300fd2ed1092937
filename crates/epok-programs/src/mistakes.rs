//! A Lua programmer's habits, put at random places in programs that are otherwise right.

use crate::random::Random;

/// A statement, and words that its diagnostic must have.
type Habit = (&'static str, &'static str);

const ERRORS: [Habit; 7] = [
    ("print(1)", "epok.log"),
    ("local angle = math.sin(1.0)", "epok.math.sin"),
    ("table.insert(self.ammo, 1)", "fixed length"),
    ("wait(2)", "epok.wait("),
    ("coroutine.yield()", "---@async"),
    ("self.item = { name = \"Key\", count = 1 }", "Item({"),
    ("self.lives = self.mood", "epok.Int32("),
];

/// They are found only in a game that has no errors.
const WARNINGS: [Habit; 2] = [
    ("self.ammo[5] = 1", "no element 5"),
    ("epok.store.set(\"gold\", 1) self.awake = epok.store.get(\"gold\", true)", "stored as Int32"),
];

/// What `check` must say of one line.
#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub words: &'static str,
}

/// Gives a class's script with each error in it, or else with each warning.
pub fn plant(script: &str, seed: u64, has_errors: bool) -> (String, Vec<Mistake>) {
    let mut lines: Vec<String> = script.lines().map(str::to_owned).collect();
    let is_note = |at: &usize| lines[*at].trim_start().starts_with("self:note_");
    let mut places: Vec<usize> = (0..lines.len()).filter(is_note).collect();
    let mut random = Random::new(seed);
    let plant = |&(statement, words): &Habit| {
        let at = places.swap_remove(random.below(places.len()));
        lines[at].insert_str(0, statement);
        Mistake { line: at + 1, words }
    };
    let habits = if has_errors { &ERRORS[..] } else { &WARNINGS };
    let mut mistakes: Vec<_> = habits.iter().map(plant).collect();
    if !has_errors {
        let last = lines.last_mut().expect("a script returns its class");
        *last = format!("{}:begin_paly() end {last}", last.replace("return", "function"));
        mistakes.push(Mistake { line: lines.len(), words: "begin_play" });
    }
    (lines.join("\n"), mistakes)
}
