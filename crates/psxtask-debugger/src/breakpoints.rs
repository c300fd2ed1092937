//! Breakpoints: which sites a line stands for, and whether a condition holds there.

use std::collections::BTreeMap;

use anyhow::Result;
use epok_model::{ProbedClass, Type};
use psxtask_emu::debug::{Cause, SITE_SIZE};
use serde::{Deserialize, Serialize};

use crate::Debugger;
use crate::symbols::{Place, Symbols};

/// A line of a script, or of a Blueprint's node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Breakpoint {
    /// From 1.
    pub line: u32,
    /// A Lua expression that changes nothing. It can name what the console can at that line.
    #[serde(default)]
    pub condition: Option<String>,
}

/// What became of a [`Breakpoint`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Placement {
    /// The line that it is on, which may be a later one.
    pub line: u32,
    /// Why it is not set, if it is not.
    pub problem: Option<String>,
}

#[derive(Default)]
pub struct Breakpoints {
    by_file: BTreeMap<String, Vec<Breakpoint>>,
    /// The conditions of those at each site's address.
    by_site: BTreeMap<u32, Vec<Option<String>>>,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.by_site.is_empty()
    }
}

impl Debugger {
    /// Replaces the breakpoints of a file, given from the game's root. They last through reloads.
    pub fn set_breakpoints(&mut self, file: &str, all: &[Breakpoint]) -> Result<Vec<Placement>> {
        self.breakpoints.by_file.insert(file.to_owned(), all.to_vec());
        self.mark_breakpoints()?;
        Ok(all.iter().map(|breakpoint| place(&self.symbols, file, breakpoint).0).collect())
    }

    pub(crate) fn mark_breakpoints(&mut self) -> Result<()> {
        let Breakpoints { by_file, by_site } = &mut self.breakpoints;
        by_site.clear();
        for (file, all) in by_file {
            for breakpoint in all {
                for site in place(&self.symbols, file, breakpoint).1 {
                    by_site.entry(site).or_default().push(condition(breakpoint).map(String::from));
                }
            }
        }
        let cause = |(&site, conditions): (&u32, &Vec<Option<String>>)| {
            (site, if conditions.contains(&None) { Cause::Breakpoint } else { Cause::Condition })
        };
        self.runner.set_marks(by_site.iter().map(cause))
    }

    /// Whether the game has halted at a breakpoint whose condition holds.
    pub(crate) fn meets_condition(&mut self) -> Result<bool> {
        let site = self.frames()?.first().map_or(0, |frame| frame.site);
        let conditions = self.breakpoints.by_site.get(&site).cloned().unwrap_or_default();
        for condition in conditions.iter().flatten() {
            if self.compute(Some(0), condition, &Type::Bool)? != [0] {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn condition(breakpoint: &Breakpoint) -> Option<&str> {
    breakpoint.condition.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// Also gives the addresses of its sites.
fn place(symbols: &Symbols, file: &str, breakpoint: &Breakpoint) -> (Placement, Vec<u32>) {
    let refuse =
        |problem: String| (Placement { line: breakpoint.line, problem: Some(problem) }, Vec::new());
    let Some((class, table)) = symbols.classes().find(|(class, _)| class.file == file) else {
        return refuse("the debugger stops in this game's Lua and Blueprints only".into());
    };
    let nodes = symbols.description.nodes.get(file).map(Vec::as_slice);
    let Some((line, places)) = sites_of(class, nodes, breakpoint.line) else {
        return refuse("nothing runs here".into());
    };
    let Some(table) = table else {
        return refuse(format!("no scene has or spawns a {}", class.class));
    };
    if let Some(text) = condition(breakpoint)
        && let Some(error) = places.iter().find_map(|&it| symbols.check_condition(it, text).err())
    {
        return refuse(format!("{error:#}"));
    }
    let sites = places.iter().map(|place| table + place.index as u32 * SITE_SIZE).collect();
    (Placement { line, problem: None }, sites)
}

/// The line's own sites, or else those that evaluate it, or else those of the next line that runs.
fn sites_of<'a>(
    class: &'a ProbedClass,
    nodes: Option<&[(u32, epok_model::Name)]>,
    line: u32,
) -> Option<(u32, Vec<Place<'a>>)> {
    let all = (0..class.sites.len()).map(|index| Place::new(class, index));
    let (declarations, running): (Vec<_>, Vec<_>) = all.partition(Place::is_declaration);
    let matching = |line: u32, test: &dyn Fn(&Place) -> bool| {
        let found: Vec<_> = running.iter().copied().filter(test).collect();
        (!found.is_empty()).then_some((line, found))
    };
    let on = |line: u32| matching(line, &|place| place.site.line == line);
    let next = || match nodes {
        None => on(running.iter().map(|it| it.site.line).filter(|&later| later > line).min()?),
        // A graph's nodes are in any order, so only its heading and its entry lead anywhere.
        Some(nodes) => {
            let is_entry = nodes.iter().any(|node| node.0 == line && node.1.ends_with(".entry"));
            let above = declarations.iter().filter(|it| it.site.line <= line);
            let graph = above.max_by_key(|it| it.site.line);
            let graph = graph.filter(|graph| is_entry || graph.site.line == line)?;
            let first = running.iter().find(|it| it.site.method == graph.site.method)?;
            Some((first.site.line, vec![*first]))
        }
    };
    on(line).or_else(|| matching(line, &|place| place.site.inputs.contains(&line))).or_else(next)
}
