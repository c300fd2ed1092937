//! Everything that a run took from the outside, and the text that `--record` and `--input` share.
//!
//! ```text
//! 30 0 Right Cross lx=-128   # from tick 30 on, port 0 holds exactly this
//! 45 card Done               # how the memory card operation that began on tick 45 ended
//! 90 link end Lost           # what the link did before tick 90
//! sector 0 4d43...           # the starting card's sectors that are not all zero
//! ```

use std::collections::BTreeMap;
use std::fmt;

use epok_model::{Diagnostic, Location};

use super::link::Event;
use super::mailbox::TickInput;
use crate::layout::StoreStatus;
use crate::{Button, Pad};

const STICKS: [&str; 4] = ["lx", "ly", "rx", "ry"];
const SECTOR_SIZE: usize = 128;
const SECTOR_COUNT: usize = 1024;

/// The pads on every tick, and the memory card's part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// For each port, the ticks on which its pad changes.
    changes: [BTreeMap<u32, Pad>; 2],
    pub(super) card_results: BTreeMap<u32, u8>,
    /// In the order in which they happened.
    pub(super) link_events: Vec<Event>,
    /// The card that the run began with, if the game used it.
    pub card: Option<Vec<u8>>,
}

/// A mistake in a line: the word, which is a slice of the text, and what to say.
pub(super) struct Mistake<'a> {
    word: &'a str,
    message: String,
    known: Vec<String>,
}

pub(super) fn mistake(word: &str, message: impl Into<String>) -> Mistake<'_> {
    Mistake { word, message: message.into(), known: Vec::new() }
}

impl Recording {
    /// Reads the text of the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Recording, Diagnostic> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut recording = Recording::default();
        for line in text.split(['\n', '\r']) {
            let code = line.split_once('#').map_or(line, |(code, _)| code);
            let words: Vec<&str> = code.split_whitespace().collect();
            recording.read_line(&words).map_err(|Mistake { word, message, known }| {
                let offset = word.as_ptr().addr() - text.as_ptr().addr();
                Diagnostic::error(Location::of_offset(name, text, offset), message)
                    .width(word.chars().count() as u32)
                    .suggest(word, known)
            })?;
        }
        Ok(recording)
    }

    /// From `tick` on, `port` reports `pad`, until the next change.
    pub fn set(&mut self, tick: u32, port: usize, pad: Pad) {
        self.changes[port].insert(tick, pad);
    }

    /// What `port` reports on `tick`.
    pub fn pad(&self, tick: u32, port: usize) -> Pad {
        self.changes[port].range(..=tick).next_back().map_or(Pad::default(), |(_, &pad)| pad)
    }

    /// The last tick that any line names.
    pub fn last_tick(&self) -> u32 {
        let pads = self.changes.iter().filter_map(|changes| changes.keys().next_back());
        let events = self.link_events.iter().map(|event| &event.tick);
        pads.chain(self.card_results.keys().next_back()).chain(events).copied().max().unwrap_or(0)
    }

    /// Whether it is the recording of a run that used the link.
    pub fn has_link(&self) -> bool {
        !self.link_events.is_empty()
    }

    /// Forgets what comes after `tick`.
    pub fn truncate(&mut self, tick: u32) {
        self.changes.iter_mut().for_each(|changes| changes.retain(|&at, _| at <= tick));
        self.card_results.retain(|&at, _| at <= tick);
        self.link_events.retain(|event| event.tick <= tick);
    }

    /// Forgets the card that it holds, if any, and how the operations on that card ended.
    pub fn remove_card(&mut self) {
        if self.card.take().is_some() {
            self.card_results.clear();
        }
    }

    /// The lines to add to `input`, from which this run was played, so that it repeats all the run.
    pub fn beyond(mut self, input: &Recording) -> Recording {
        let end = input.last_tick();
        self.changes.iter_mut().for_each(|changes| changes.retain(|&tick, _| tick > end));
        self.card_results.retain(|tick, _| !input.card_results.contains_key(tick));
        self.link_events.retain(|event| event.tick > end);
        if input.card.is_some() && self.card.take() != input.card {
            // The run had another card.
            self.card_results.clear();
        }
        self
    }

    pub(super) fn input(&self, tick: u32) -> TickInput {
        let card_result = self.card_results.get(&tick).copied().unwrap_or(0);
        TickInput { pads: [0, 1].map(|port| self.pad(tick, port)), card_result }
    }

    fn read_line<'a>(&mut self, words: &[&'a str]) -> Result<(), Mistake<'a>> {
        match *words {
            [] => {}
            ["sector", index, hex] => self.read_sector(index, hex)?,
            [tick, "link", kind, ref rest @ ..] => {
                let event = Event::parse(read_tick(tick)?, kind, rest)?;
                let place = self.link_events.partition_point(|other| other.tick <= event.tick);
                self.link_events.insert(place, event);
            }
            [tick, "card", result] => {
                let found = card_results().find(|(_, name)| name.eq_ignore_ascii_case(result));
                let Some((status, _)) = found else {
                    let known = card_results().map(|(_, name)| name).collect();
                    let message = format!("`{result}` is not a memory card result");
                    return Err(Mistake { word: result, message, known });
                };
                self.card_results.insert(read_tick(tick)?, status);
            }
            [tick, port, ref held @ ..] => {
                let tick = read_tick(tick)?;
                let index = ["0", "1"].iter().position(|name| *name == port);
                let index = index
                    .ok_or_else(|| mistake(port, format!("the port is 0 or 1, not `{port}`")))?;
                self.set(tick, index, read_pad(held)?);
            }
            [word] => return Err(mistake(word, "expected `<tick> <port> [button ...]`")),
        }
        Ok(())
    }

    fn read_sector<'a>(&mut self, index: &'a str, hex: &'a str) -> Result<(), Mistake<'a>> {
        let number = index.parse().ok().filter(|&number: &usize| number < SECTOR_COUNT);
        let number = number.ok_or_else(|| mistake(index, "a card's sectors are 0 to 1023"))?;
        let digits: Option<Vec<u32>> = hex.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 2 * SECTOR_SIZE);
        let digits = digits.ok_or_else(|| mistake(hex, "a sector is 256 hexadecimal digits"))?;
        let card = self.card.get_or_insert_with(|| vec![0; SECTOR_COUNT * SECTOR_SIZE]);
        for (byte, pair) in card[number * SECTOR_SIZE..].iter_mut().zip(digits.chunks(2)) {
            *byte = (pair[0] << 4 | pair[1]) as u8;
        }
        Ok(())
    }
}

/// The number and name of each way in which an operation can end.
fn card_results() -> impl Iterator<Item = (u8, String)> {
    let results = &StoreStatus::ALL[StoreStatus::Done as usize..];
    results.iter().map(|&status| (status as u8, format!("{status:?}")))
}

fn read_tick(word: &str) -> Result<u32, Mistake<'_>> {
    let tick = word.parse().ok().filter(|&tick| tick > 0);
    tick.ok_or_else(|| mistake(word, format!("a tick is a whole number from 1, not `{word}`")))
}

/// The buttons and the sticks of one line of a recording, such as `Cross lx=-128`.
impl std::str::FromStr for Pad {
    type Err = anyhow::Error;

    fn from_str(words: &str) -> anyhow::Result<Pad> {
        read_pad(&Vec::from_iter(words.split_whitespace())).map_err(
            |Mistake { message, known, .. }| {
                let choices = if known.is_empty() { "" } else { "; they are " };
                anyhow::anyhow!("{message}{choices}{}", known.join(", "))
            },
        )
    }
}

fn read_pad<'a>(words: &[&'a str]) -> Result<Pad, Mistake<'a>> {
    let names = Button::ALL.map(|button| format!("{button:?}"));
    let mut pad = Pad::default();
    for &word in words {
        if let Some((stick, value)) = word.split_once('=') {
            let axis = STICKS.iter().position(|name| name.eq_ignore_ascii_case(stick));
            let axis = axis.ok_or_else(|| mistake(stick, "the sticks are lx, ly, rx and ry"))?;
            let value =
                value.parse().map_err(|_| mistake(word, "a stick goes from -128 to 127"))?;
            pad.sticks[axis] = value;
            continue;
        }
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(word));
        match index.or(word.parse().ok()).and_then(|index| Button::ALL.get(index)) {
            Some(&button) => pad.set(button, true),
            None => {
                let message = format!("`{word}` is not a button");
                return Err(Mistake { word, message, known: names.into() });
            }
        }
    }
    Ok(pad)
}

impl fmt::Display for Recording {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::new();
        for (port, changes) in self.changes.iter().enumerate() {
            for (&tick, pad) in changes {
                let held = Button::ALL.into_iter().filter(|&button| pad.holds(button));
                let tilted = STICKS.iter().zip(pad.sticks).filter(|&(_, value)| value != 0);
                let words = held.map(|button| format!(" {button:?}"));
                let words = words.chain(tilted.map(|(name, value)| format!(" {name}={value}")));
                lines.push((tick, format!("{port}{}", words.collect::<String>())));
            }
        }
        for (&tick, status) in &self.card_results {
            let found = card_results().find(|(number, _)| number == status);
            lines.extend(found.map(|(_, name)| (tick, format!("card {name}"))));
        }
        lines.sort();
        lines.extend(self.link_events.iter().map(|event| (event.tick, format!("link {event}"))));
        lines.sort_by_key(|line| line.0);
        lines.iter().try_for_each(|(tick, rest)| writeln!(formatter, "{tick} {rest}"))?;

        for (index, sector) in
            self.card.iter().flat_map(|card| card.chunks(SECTOR_SIZE)).enumerate()
        {
            // The first is always there, so that an unformatted card is a card too.
            if index == 0 || sector.iter().any(|&byte| byte != 0) {
                write!(formatter, "sector {index} ")?;
                sector.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))?;
                writeln!(formatter)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        let Diagnostic { location, message, hints, .. } = Recording::parse("in", text).unwrap_err();
        format!("{}:{}: {message}{}", location.line, location.column, hints.concat())
    }

    #[test]
    fn a_line_holds_until_the_next_for_its_port() {
        let text = "\u{feff}# walk\r\n20 0\r\n5 0 right CROSS lx=-128 # go\r\n\r\n7\t1 3\r\n";
        let recording = Recording::parse("in", text).unwrap();
        let walking = Pad { buttons: 1 << 5 | 1 << 14, sticks: [-128, 0, 0, 0] };
        let on = |tick| recording.pad(tick, 0);
        assert_eq!([4, 5, 19, 20].map(on), [Pad::default(), walking, walking, Pad::default()]);
        assert_eq!(recording.pad(1000, 1), Pad::holding(&[Button::Start]));
    }

    #[test]
    fn every_line_end_ends_a_comment() {
        let read = |end| Recording::parse("in", &["# a", "1 0 Up # b", "2 0"].join(end)).unwrap();
        assert_eq!(["\r\n", "\r", "\n"].map(|end| read(end).to_string()), ["1 0 Up\n2 0\n"; 3]);
    }

    #[test]
    fn what_is_written_reads_back() {
        let sector = |index| format!("sector {index} {}\n", "a5".repeat(128));
        let text = format!("1 0 Up L1 ry=127\n2 1\n2 card Full\n{}{}", sector(0), sector(1023));
        assert_eq!(Recording::parse("in", &text).unwrap().to_string(), text);
    }

    #[test]
    fn mistakes_are_placed() {
        assert!(error("1 0\n2 0 Rihgt").starts_with("2:5: `Rihgt` is not a button"));
        assert!(error("2 0 Rihgt").contains("`Right`"));
        assert_eq!(error("0 0"), "1:1: a tick is a whole number from 1, not `0`");
        assert_eq!(error("1 2 Up"), "1:3: the port is 0 or 1, not `2`");
        assert_eq!(error("1 0 lx=128"), "1:5: a stick goes from -128 to 127");
        assert_eq!(error("sector 1 é"), "1:10: a sector is 256 hexadecimal digits");
        assert_eq!(error(" 7"), "1:2: expected `<tick> <port> [button ...]`");
    }
}
