//! Warnings about code that is valid, but is unlikely to do what its author meant.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use epok_ir::{Argument, Call, Callee, ClassBody, ExprKind, Method, Place, Step};
use epok_model::{Diagnostic, Location, Name, Profile, Registry, Type, closest};
use serde::{Deserialize, Serialize};

use crate::Options;

/// A warning that the scripts alone give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lint {
    pub warning: Diagnostic,
    /// It is wrong if a file that is not a script, such as C++ or a timeline, uses this name.
    pub unless_named: Option<String>,
}

/// What other engines call our events.
const OTHER_NAMES: [(&str, &[&str]); 3] = [
    ("begin_play", &["start", "init", "ready", "_ready", "awake", "on_start", "on_create"]),
    ("tick", &["update", "on_update", "fixed_update", "process", "_process", "_update"]),
    ("end_play", &["on_destroy", "_exit_tree"]),
];

/// Looks at a whole game that has compiled. Profile 1 is frozen, so its classes get no warnings.
pub fn lint(bodies: &[ClassBody], registry: &Registry, options: Options) -> Vec<Lint> {
    let mut uses = Uses::default();
    let methods = || bodies.iter().flat_map(|body| body.methods.iter().map(move |it| (body, it)));
    methods().for_each(|(_, method)| uses.add(method, registry));

    let is_linted = |body: &ClassBody| {
        registry.class(&body.class).is_some_and(|class| options.profile_of(class) == Profile::Two)
    };
    let mut linter = Linter { registry, uses, lints: Vec::new() };
    methods().filter(|(body, _)| is_linted(body)).for_each(|(body, it)| linter.method(body, it));
    linter.lints
}

/// The event of a class that a method with this name may have been meant to be.
pub(crate) fn event_meant(registry: &Registry, class: &str, name: &str) -> Option<String> {
    let is_it = |other: &&str| other.eq_ignore_ascii_case(name);
    let known = OTHER_NAMES.iter().find(|(_, others)| others.iter().any(is_it));
    let inherited = registry.ancestry(class).skip(1).flat_map(|ancestor| &ancestor.functions);
    let events = inherited.filter(|function| function.flags.event).map(|function| &function.name);
    closest(name, events).or(known.map(|(event, _)| (*event).to_owned())).filter(|it| it != name)
}

/// What all the scripts do with methods, events and the store.
#[derive(Default)]
struct Uses<'a> {
    /// Each method that is called, by the class that first declares it.
    called: HashSet<(&'a Name, &'a Name)>,
    heard: HashSet<&'a str>,
    /// Whether some listener's event is only known while the game runs.
    hears_any: bool,
    stored: HashMap<&'a str, Vec<&'a Type>>,
}

impl<'a> Uses<'a> {
    fn add(&mut self, method: &'a Method, registry: &'a Registry) {
        method.walk_expressions(&mut |expr| {
            let ExprKind::Call(call) = &expr.kind else { return };
            let handed = call.arguments.iter().filter_map(|argument| match argument {
                Argument::Method { class, name } => Some((class, name)),
                _ => None,
            });
            let callee = match &call.callee {
                // An override that calls its parent is no reason to think that either runs.
                Callee::Parent { name, .. } if *name == method.name => None,
                Callee::Method { class, name, .. }
                | Callee::Parent { class, name }
                | Callee::Static { class, name } => Some((class, name)),
                Callee::Library { .. } => None,
            };
            let first =
                |(class, name): (&'a Name, &'a Name)| (first_declarer(registry, class, name), name);
            self.called.extend(handed.chain(callee).map(first));
            match (library_name(call), written_name(call)) {
                ("epok::events::listen" | "epok::wait_event", name) => {
                    self.hears_any |= name.is_none();
                    self.heard.extend(name);
                }
                (function, Some(name)) if function.starts_with("epok::store::set") => {
                    self.stored.entry(name).or_default().extend(last_type(call));
                }
                _ => {}
            }
        });
    }
}

struct Linter<'a> {
    registry: &'a Registry,
    uses: Uses<'a>,
    lints: Vec<Lint>,
}

impl Linter<'_> {
    fn method(&mut self, body: &ClassBody, method: &Method) {
        let (class, name) = (&body.class, &method.name);
        let is_new = first_declarer(self.registry, class, name) == class;
        if is_new && !self.uses.called.contains(&(class, name)) {
            let warning =
                Diagnostic::warning(body.location(method), format!("{name} is never called"));
            let warning = warning.width(name.len() as u32).hint(
                match event_meant(self.registry, class, name) {
                    Some(event) => format!("did you mean the event `{event}`?"),
                    None => "call it, give it to a timer or an event, or remove it".to_owned(),
                },
            );
            self.lints.push(Lint { warning, unless_named: Some(name.to_string()) });
        }
        method.walk_statements(&mut |statement| {
            statement.target().into_iter().for_each(|place| self.indices(place, body));
        });
        method.walk_expressions(&mut |expr| match &expr.kind {
            ExprKind::Read(place) | ExprKind::Span(place) => self.indices(place, body),
            ExprKind::Call(call) => self.call(call, expr.origin.location(&body.file)),
            _ => {}
        });
    }

    fn indices(&mut self, place: &Place, body: &ClassBody) {
        for step in &place.path {
            let Step::Index { index, length } = step else { continue };
            let (message, hint) = match (index.scalar(), i64::from(*length)) {
                (Some(index @ ..=0), _) => {
                    (format!("No array has an element {index}"), "arrays count from 1")
                }
                // The length of a parameter such as `Int32[]` is not known here.
                (Some(index), length @ 1..) if index > length => {
                    (format!("An array of {length} has no element {index}"), "an array never grows")
                }
                _ => continue,
            };
            let warning =
                Diagnostic::warning(index.origin.location(&body.file), message).hint(hint);
            self.lints.push(Lint { warning, unless_named: None });
        }
    }

    fn call(&mut self, call: &Call, location: Location) {
        let (function, Some(name)) = (library_name(call), written_name(call)) else { return };
        let Uses { heard, hears_any, stored, .. } = &self.uses;
        if function == "epok::events::send" && !hears_any && !heard.contains(name) {
            let warning =
                Diagnostic::warning(location, format!("Nothing listens to the event {name:?}"));
            let warning = warning.hint(match closest(name, heard) {
                Some(near) => format!("did you mean {near:?}?"),
                None => "hear it with epok.events.listen or epok.wait_event".to_owned(),
            });
            self.lints.push(Lint { warning, unless_named: Some(name.to_owned()) });
        } else if function.starts_with("epok::store::get")
            && let (Some(read), Some(types @ [first, ..])) =
                (last_type(call), stored.get(name).map(Vec::as_slice))
            && !types.iter().any(|stored| reads_as(stored, read))
        {
            let [stored, read] = [first, read].map(|ty| self.registry.type_name(ty));
            let message = format!(
                "{name:?} is stored as {stored}, so reading it as {read} gives the fallback"
            );
            let warning = Diagnostic::warning(location, message)
                .hint("the fallback's type is the one that is read");
            self.lints.push(Lint { warning, unless_named: None });
        }
    }
}

/// A method is one method throughout its line of descent.
fn first_declarer<'a>(registry: &'a Registry, class: &'a Name, method: &str) -> &'a Name {
    let declarations = registry.ancestry(class).filter_map(|class| {
        Some((&class.name, class.functions.iter().find(|function| function.name == method)?))
    });
    declarations
        .into_iter()
        .find(|(_, function)| !function.flags.overrides)
        .map_or(class, |it| it.0)
}

fn library_name(call: &Call) -> &str {
    if let Callee::Library { name, .. } = &call.callee { name } else { "" }
}

/// The first argument that a script writes, if it is a constant text.
fn written_name(call: &Call) -> Option<&str> {
    match call.arguments.iter().find(|it| !matches!(it, Argument::Caller | Argument::Site))? {
        Argument::Text(text) => Some(text),
        _ => None,
    }
}

fn last_type(call: &Call) -> Option<&Type> {
    call.arguments.iter().rev().find_map(|argument| match argument {
        Argument::Value(value) => Some(&value.ty),
        _ => None,
    })
}

/// The store matches records and enums by their members' names, and arrays of any lengths.
fn reads_as(stored: &Type, read: &Type) -> bool {
    match (stored, read) {
        (Type::Array(stored, _), Type::Array(read, _)) => reads_as(stored, read),
        _ => discriminant(stored) == discriminant(read),
    }
}
