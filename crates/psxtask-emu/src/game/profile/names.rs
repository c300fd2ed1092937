//! What the addresses in the profiler's events stand for.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use cpp_demangle::{DemangleOptions, Symbol};
use epok_model::script_name;

use crate::{Console, Program};

/// Something that is timed.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Stage(String),
    /// For a Blueprint's node, `name` is `graph.node`. For a free function, `class` is its namespace, if it has one.
    Method {
        class: String,
        name: String,
    },
}

pub(super) struct Names {
    functions: HashMap<u32, String>,
    known: HashMap<u32, Option<Rc<Subject>>>,
}

impl Names {
    pub fn new(program: &Program) -> Names {
        let functions = program.functions().map(|(name, address)| (address, name.to_owned()));
        Names { functions: functions.collect(), known: HashMap::new() }
    }

    /// An address is a function's, or that of a stage's name. It is `None` for the compiler's and
    /// the generator's own helpers, whose time stays with their caller.
    pub fn of(&mut self, console: &mut Console, address: u32) -> Result<Option<&Rc<Subject>>> {
        if !self.known.contains_key(&address) {
            let subject = match self.functions.get(&address) {
                Some(symbol) => method(symbol),
                None => Some(named(console.string(address)?)),
            };
            self.known.insert(address, subject.map(Rc::new));
        }
        Ok(self.known[&address].as_ref())
    }
}

impl Subject {
    /// A node is never left: it lasts until the next one starts, or its graph ends.
    pub fn is_node(&self) -> bool {
        matches!(self, Subject::Method { name, .. } if name.contains('.'))
    }
}

/// A stage, or `Class:graph.node`.
fn named(name: String) -> Subject {
    match name.split_once(':') {
        Some((class, node)) => Subject::Method { class: class.into(), name: node.into() },
        None => Subject::Stage(name),
    }
}

fn method(symbol: &str) -> Option<Subject> {
    let options = DemangleOptions::new().no_params().no_return_type();
    let demangled = Symbol::new(symbol).ok().and_then(|s| s.demangle_with_options(&options).ok());
    let path =
        demangled.unwrap_or_else(|| symbol.to_owned()).replace("(anonymous namespace)::", "");
    let (class, name) = path.rsplit_once("::").unwrap_or(("", &path));
    let is_helper = path.starts_with("epok::") || path.contains("{lambda");
    (!is_helper).then(|| Subject::Method { class: script_name(class), name: name.to_owned() })
}

impl std::fmt::Display for Subject {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Subject::Method { class, name } if !class.is_empty() => {
                write!(formatter, "{class}:{name}")
            }
            Subject::Stage(name) | Subject::Method { name, .. } => formatter.write_str(name),
        }
    }
}
