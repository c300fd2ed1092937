//! The link's events, and their lines in a recording.
//!
//! ```text
//! 1 link begin 2 1234 store=8c1f...   # the scene's index, the seed and the store
//! 70 link card Done store=8c1f...     # how a save or a load ended, and what it loaded
//! 95 link end Diverged 90             # the status, a divergence's tick, and the store
//! ```

use std::fmt::{self, Debug};

use crate::game::recording::{Mistake, mistake};
use crate::layout::{LinkEventKind as Kind, LinkStatus, StoreEntry, StoreStatus};

/// An `epok::link::Event`, with its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub kind: Kind,
    pub tick: u32,
    pub value: u32,
    pub detail: u32,
    /// Whole entries of a store.
    pub entries: Vec<u8>,
}

impl Event {
    /// Reads the words of a line that follow `<tick> link <kind>`.
    pub(in crate::game) fn parse<'a>(
        tick: u32,
        kind: &'a str,
        words: &[&'a str],
    ) -> Result<Event, Mistake<'a>> {
        let store = words.last().and_then(|word| word.strip_prefix("store="));
        let entries = store.map(read_entries).transpose()?.unwrap_or_default();
        let results = &StoreStatus::ALL[StoreStatus::Done as usize..];
        let (kind, value, detail) = match (kind, &words[..words.len() - store.iter().len()]) {
            ("begin", &[scene, seed]) => (Kind::Begin, read_number(scene)?, read_number(seed)?),
            ("card", &[result]) => (Kind::Card, read_name(result, results)? as u32, 0),
            ("end", &[status]) => (Kind::End, read_name(status, &LinkStatus::ALL)? as u32, 0),
            ("end", &[status, tick]) => {
                (Kind::End, read_name(status, &LinkStatus::ALL)? as u32, read_number(tick)?)
            }
            _ => {
                let forms = "`begin <scene> <seed>`, `card <result>` or `end <status>`";
                return Err(mistake(kind, format!("expected {forms}")));
            }
        };
        Ok(Event { kind, tick, value, detail, entries })
    }

    /// The status that an `End` gives.
    pub fn status(&self) -> Option<LinkStatus> {
        LinkStatus::ALL.get(self.value as usize).copied().filter(|_| self.kind == Kind::End)
    }
}

fn read_number(word: &str) -> Result<u32, Mistake<'_>> {
    word.parse().map_err(|_| mistake(word, format!("expected a whole number, not `{word}`")))
}

fn read_name<'a, T: Copy + Debug>(word: &'a str, all: &[T]) -> Result<T, Mistake<'a>> {
    let found = all.iter().find(|each| format!("{each:?}").eq_ignore_ascii_case(word));
    found.copied().ok_or_else(|| mistake(word, format!("`{word}` is not one of {all:?}")))
}

fn read_entries(hex: &str) -> Result<Vec<u8>, Mistake<'_>> {
    let digits: Option<Vec<u32>> = hex.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits.filter(|all| all.len().is_multiple_of(2 * size_of::<StoreEntry>()));
    let digits = digits.ok_or_else(|| mistake(hex, "a store is 16 hexadecimal digits an entry"))?;
    Ok(digits.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect())
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Event { value, detail, .. } = *self;
        match (self.status(), StoreStatus::ALL.get(value as usize)) {
            (Some(LinkStatus::Diverged), _) => write!(formatter, "end Diverged {detail}")?,
            (Some(status), _) => write!(formatter, "end {status:?}")?,
            (_, Some(result)) if self.kind == Kind::Card => write!(formatter, "card {result:?}")?,
            _ => write!(formatter, "begin {value} {detail}")?,
        }
        if !self.entries.is_empty() {
            write!(formatter, " store=")?;
        }
        self.entries.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

#[cfg(test)]
mod tests {
    use crate::Recording;

    #[test]
    fn what_is_written_reads_back() {
        let text = "1 link begin 2 77 store=0123456789abcdef\n5 0 Up\n9 link card Full\n\
                    9 link end Diverged 4\n12 link end Mismatch\n";
        assert_eq!(Recording::parse("in", text).unwrap().to_string(), text);
    }

    #[test]
    fn mistakes_are_placed() {
        let column = |text| Recording::parse("in", text).unwrap_err().location.column;
        let lines = ["1 link go", "1 link end Gone", "1 link begin 0 x", "1 link end Lost store=0"];
        assert_eq!(lines.map(column), [8, 12, 16, 23]);
    }
}
