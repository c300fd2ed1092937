//! The assets that a game's C++ names, and the classes that it spawns.

use std::collections::HashSet;

use epok_model::{AssetKey, AssetKind, Diagnostic, Location, Name, Value};
use serde::{Deserialize, Serialize};

use crate::clang::{Cursor, Kind, TypeKind};
use crate::reader::Reader;

const SPAWN_FUNCTIONS: [&str; 2] = ["epok::spawn", "epok::world::spawn"];

/// Something that C++ code needs a build to provide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CppUse {
    /// An asset, or a class that is spawned.
    pub value: Value,
    /// The class of which the code needs an instance to run. Without one, it may run at any time.
    pub owner: Option<Name>,
    /// The data member that the code initializes.
    pub field: Option<Name>,
    pub location: Location,
}

/// The warning for a unit whose uses could not all be found.
pub fn incomplete_scan(location: Location, cause: &str) -> Diagnostic {
    let message = format!("Spawns and assets may be missed in this file: {cause}");
    Diagnostic::warning(location, message)
        .hint("libclang reads the game's C++ to size pools and to choose the assets to cook")
}

/// Walks every declaration outside the engine.
pub fn find(reader: &mut Reader, root: Cursor) {
    let mut search = Search { reader, owner: None, field: None, instantiations: HashSet::new() };
    search.scope(root);
}

struct Search<'r, 'a> {
    reader: &'r mut Reader<'a>,
    owner: Option<Name>,
    field: Option<Name>,
    /// The instances of templates that have been walked, each with the owner that reached it.
    instantiations: HashSet<(String, Option<Name>)>,
}

impl Search<'_, '_> {
    fn scope(&mut self, scope: Cursor) {
        for cursor in scope.children() {
            let kind = cursor.kind();
            if !self.reader.is_outside_engine(cursor) {
                continue;
            }
            if matches!(kind, Kind::Namespace | Kind::Linkage | Kind::Class) {
                self.scope(cursor);
                continue;
            }
            let needs_instance = matches!(kind, Kind::Field | Kind::Constructor)
                || (kind == Kind::Method && !cursor.is_static());
            self.owner = needs_instance.then(|| cursor.parent().qualified_name().into());
            self.field = (kind == Kind::Field).then(|| cursor.name().into());
            self.declaration(cursor);
        }
    }

    /// A template's instances are not among the declarations, so they are reached from their uses.
    fn declaration(&mut self, declaration: Cursor) {
        let mut pending = vec![declaration];
        while let Some(declaration) = pending.pop() {
            for node in declaration.descendants().filter(|node| node.kind() == Kind::Expression) {
                self.expression(node);
                let target = node.referenced().filter(|target| target.is_instantiation());
                if let Some(target) = target.map(Cursor::definition)
                    && self.reader.is_outside_engine(target)
                    && self.instantiations.insert((target.usr(), self.owner.clone()))
                {
                    pending.push(target);
                }
            }
        }
    }

    fn expression(&mut self, node: Cursor) {
        let Some(callee) = node.referenced().filter(|_| node.is_call()) else {
            return self.unresolved_spawn(node);
        };
        if callee.kind() == Kind::Constructor {
            self.asset(node, callee);
        } else if SPAWN_FUNCTIONS.contains(&callee.qualified_name().as_str()) {
            // Either `spawn<T>()`, or `spawn(class_of<T>(), ...)`.
            let arguments = node.descendants().filter(|inner| inner.is_call());
            let class_of = |inner: &Cursor| inner.qualified_name() == "epok::class_of";
            let templates = arguments.filter_map(Cursor::referenced).filter(class_of);
            for class in templates.chain([callee]).filter_map(Cursor::first_template_argument) {
                self.spawn(class.declaration(), node);
            }
        }
    }

    /// In a template, `spawn<Bullet>(this)` stays a name and a type until it is instantiated.
    fn unresolved_spawn(&mut self, node: Cursor) {
        let parts = node.children();
        if parts.iter().any(|part| part.kind() == Kind::Overloads && part.name() == "spawn") {
            let types = parts.iter().filter(|part| part.kind() == Kind::TypeName);
            types.for_each(|name| self.spawn(name.ty().declaration(), node));
        }
    }

    fn spawn(&mut self, class: Cursor, at: Cursor) {
        if class.kind() == Kind::Class {
            self.add(Value::Class(class.qualified_name().into()), at);
        }
    }

    fn asset(&mut self, call: Cursor, constructor: Cursor) {
        let mut parameters = constructor.children_of(Kind::Parameter);
        if constructor.parent().qualified_name() != "epok::AssetOf"
            || parameters.next().is_none_or(|path| path.ty().kind() != TypeKind::Pointer)
        {
            return;
        }
        let kind = call.ty().last_template_argument();
        let Some(kind) = kind.rsplit("::").next().and_then(AssetKind::from_name) else { return };
        match call.children_of(Kind::Expression).last().and_then(literal) {
            Some((path, at)) => self.add(Value::Asset(AssetKey::new(kind, path)), at),
            None => {
                let message = "The build cannot tell which asset this is";
                let error = Diagnostic::error(self.reader.location(call), message).hint(format!(
                    "write its path as a string literal, as in \
                     `constexpr epok::{kind}Ref name = \"assets/...\";`, and use that name"
                ));
                self.reader.diagnostics.push(error);
            }
        }
    }

    fn add(&mut self, value: Value, at: Cursor) {
        let (owner, field) = (self.owner.clone(), self.field.clone());
        let location = self.reader.location(at);
        self.reader.uses.push(CppUse { value, owner, field, location });
    }
}

/// The string literal that an expression is, directly or through constants, and where it is.
fn literal(mut expression: Cursor) -> Option<(String, Cursor)> {
    // A constant cannot name itself, but one with an error might.
    const MAX_STEPS: usize = 64;
    for _ in 0..MAX_STEPS {
        let inner: Vec<_> = expression.children_of(Kind::Expression).collect();
        expression = match inner[..] {
            [only] if only.is_string_literal() => return Some((expression.string()?, only)),
            [only] if expression.is_transparent() => only,
            [] => {
                let constant = expression.referenced().filter(|v| v.kind() == Kind::Variable)?;
                let value = constant.definition().children_of(Kind::Expression).last()?;
                if value.is_string_literal() {
                    return Some((value.unescaped_literal()?, value));
                }
                value
            }
            _ => return None,
        };
    }
    None
}
