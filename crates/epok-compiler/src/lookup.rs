//! Where a file's names are looked up, for tools that resolve and complete them.
//!
//! The checker notes each name with its [`Scope`], whether or not it is found there. So one record
//! tells both what a name means and what else could stand in its place. A build notes nothing.

use std::sync::Arc;

use epok_model::{Class, Diagnostic, Name, Registry, Type, cpp_name, engine};

use crate::context::Gaps;
use crate::{Context, FieldKind, Options, Span, Unit, Word, body, declare};

/// A name in a file, without its quotes, and where it is looked for. One name may have several, of
/// which the first that finds it counts.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub span: Span,
    pub scope: Scope,
}

/// A set of names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The innermost is first.
    Variables(Arc<[Variable]>),
    /// The constants that a class's file keeps to itself.
    FileConstants(Name),
    /// What a namespace, a class or an enum holds, by its C++ name. The empty one is the outermost.
    Inside(Name),
    /// What follows the dot after an object of a class.
    Members(Name),
    /// The properties of a class that scenes may set.
    Properties(Name),
    Methods(Name),
    /// The methods that a class declares or may override.
    Overrides(Name),
    /// A record's fields, or a vector's components.
    Parts(Type),
    /// The texts that spell values of a type, such as classes, variants or assets' paths.
    Values(Type),
    /// Names that nothing declares, each with what it means.
    Words(Vec<(String, String)>),
}

/// A local, a parameter, or a node of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// Its name, where it is declared.
    pub span: Span,
    /// Its type, or what else is known of it.
    pub description: String,
}

impl Lookup {
    /// One for each part of the qualified name that `span` starts with, as in `Guard.Mode.Idle`.
    pub fn of_path(text: &str, span: Span) -> Vec<Lookup> {
        let (mut lookups, mut rest) = (Vec::new(), Word { text: span.of(text), span });
        loop {
            let (name, after) = rest.split(|c| !c.is_ascii_alphanumeric() && c != '_');
            let owner = text[span.start()..name.span.start()].trim_end_matches(['.', ':', ' ']);
            lookups.push(Lookup { span: name.span, scope: Scope::Inside(cpp_name(owner)) });
            match [".", "::"].iter().find(|separator| after.text.starts_with(**separator)) {
                Some(separator) => rest = after.skip(separator.len()),
                None => return lookups,
            }
        }
    }
}

impl Scope {
    /// Words that need no explanation.
    pub fn words(words: impl IntoIterator<Item: ToString>) -> Scope {
        Scope::Words(words.into_iter().map(|word| (word.to_string(), String::new())).collect())
    }
}

/// Checks a file again, in a registry that has its class, and gives its names. It reads past
/// mistakes, also those of syntax where the front end can.
pub fn lookups(mut unit: Unit, registry: &Registry, options: Options) -> Vec<Lookup> {
    unit.read_for_tools();
    if let Some(head) = &unit.outline.head {
        let classes = || Scope::Values(Type::Class(engine::OBJECT.into()));
        unit.source.note_whole(head.parent_span, classes);
    }
    if let Some(class) = registry.script_at(&unit.source.path) {
        visit_members(&mut unit, class, registry, options);
    }
    unit.source.into_lookups()
}

/// The registry with what these files now declare, as far as their mistakes let them be read.
pub fn redeclared(mut units: Vec<Unit>, registry: &Registry, options: Options) -> Registry {
    let mut registry = registry.clone();
    units.iter_mut().for_each(Unit::read_for_tools);
    units.retain(|unit| unit.outline.head.is_some());
    for unit in &units {
        registry.remove_script(&unit.source.path);
    }
    declare::declare(&mut units, &mut registry, options, Gaps::default());
    registry
}

/// The errors of a file that cannot be read far enough to declare its class. Any other has none.
pub fn syntax_errors(mut unit: Unit) -> Vec<Diagnostic> {
    unit.read();
    unit.problems.retain(|_| unit.outline.head.is_none());
    crate::diagnostics(&Registry::default(), &unit.source, unit.problems)
}

fn visit_members(unit: &mut Unit, class: &Class, registry: &Registry, options: Options) {
    let Unit { source, outline, front_end, problems, .. } = unit;
    let (context, own) = (Context::finished(registry, options, source, class), &class.name);
    for (index, field) in outline.fields.iter().enumerate() {
        let name = field.member.name;
        let qualified = Name::from(format!("{own}::{}", name.text));
        source.note(name, || match field.kind {
            FieldKind::Property { .. } => Scope::Members(own.clone()),
            FieldKind::LocalConstant(_) => Scope::FileConstants(own.clone()),
            _ => Scope::Inside(own.clone()),
        });
        match field.kind {
            FieldKind::Enum => {
                for (variant, _) in front_end.variants(index, context).unwrap_or_default() {
                    source.note(variant, || Scope::Inside(qualified.clone()));
                }
            }
            FieldKind::Record(_) => {
                for (part, ..) in front_end.record(index, context).unwrap_or_default() {
                    source.note(part, || Scope::Parts(Type::Record(qualified.clone())));
                }
            }
            _ => drop(front_end.value(index, context)),
        }
    }
    for (index, method) in outline.methods.iter().enumerate() {
        let name = method.member.name;
        source.note(name, || Scope::Overrides(own.clone()));
        let declared = class.functions.iter().find(|function| function.name == name.text);
        _ = front_end.signature(index, declared.is_some_and(|it| it.flags.overrides), context);
        match declared {
            Some(function) => {
                let context = Context { function: Some(function), ..context };
                front_end.body(index, function, context, problems);
            }
            None => body::check_refused(&**front_end, index, name.text, context, problems),
        }
    }
}
