//! The call stack, and what each line has been doing.

use anyhow::Result;
use psxtask_emu::debug::{Frame, read_sites};
use serde::Serialize;

use crate::Debugger;
use crate::symbols::Place;

/// A running method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StackFrame {
    /// Such as `Hero:tick`.
    pub name: String,
    /// From the game's root.
    pub file: String,
    pub line: u32,
    /// In a Blueprint, the node as `graph.node`.
    pub node: Option<String>,
}

/// What a line or a node did on the last tick on which it ran.
#[derive(Clone, Debug, Serialize)]
pub struct LineActivity {
    pub file: String,
    pub line: u32,
    /// The lines of the nodes that it evaluates for its inputs.
    pub inputs: Vec<u32>,
    /// Such as `Hero:tick`.
    pub method: String,
    /// That of the method's declaration, which has the calls and the cycles before the first line.
    pub method_line: u32,
    pub tick: u32,
    pub runs: u32,
    /// With the engine's functions that it called, but not the scripts' methods.
    pub cycles: u32,
}

impl Debugger {
    /// The scripts' running methods, innermost first. There are none between ticks.
    pub fn stack(&mut self) -> Result<Vec<StackFrame>> {
        self.come_to_rest()?;
        let frames = self.frames()?;
        let describe = |place: Place| {
            let (file, line) = (&place.class.file, place.site.line);
            let mut nodes = self.symbols.description.nodes.get(file).into_iter().flatten();
            let node = nodes.find(|node| node.0 == line).map(|node| node.1.to_string());
            StackFrame { name: place.method_name(), file: file.to_string(), line, node }
        };
        Ok(frames.iter().map_while(|frame| self.symbols.place(frame.site)).map(describe).collect())
    }

    /// Every line and node that has run so far.
    pub fn activity(&mut self) -> Result<Vec<LineActivity>> {
        self.come_to_rest()?;
        let mut all = Vec::new();
        for (class, table) in self.symbols.classes() {
            let Some(table) = table else { continue };
            let sites = read_sites(self.runner.console(), table, class.sites.len())?;
            for (index, counts) in sites.into_iter().enumerate().filter(|(_, it)| it.runs > 0) {
                let place = Place::new(class, index);
                all.push(LineActivity {
                    file: class.file.to_string(),
                    line: place.site.line,
                    inputs: place.site.inputs.clone(),
                    method: place.method_name(),
                    method_line: class.sites[place.method.site].line,
                    tick: counts.tick,
                    runs: counts.runs,
                    cycles: counts.cycles,
                });
            }
        }
        Ok(all)
    }

    /// Has the lines count their cycles from now on, which slows the game down, or not.
    pub fn set_timing(&mut self, is_timing: bool) -> Result<()> {
        self.runner.is_timing = is_timing;
        // The game takes its orders when it sets out.
        if self.runner.is_underway() { self.come_to_rest() } else { Ok(()) }
    }

    pub(crate) fn frames(&mut self) -> Result<Vec<Frame>> {
        self.runner.link.frames(self.runner.console())
    }
}
