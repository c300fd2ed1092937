//! The assets that a game's C++ names, and the classes that it spawns.

use std::collections::{HashMap, HashSet};

use epok_model::{AssetKey, AssetKind, Diagnostic, Location, Name, Value};
use serde::{Deserialize, Serialize};

use crate::clang::{Cursor, Kind, Position, TypeKind, Unit};
use crate::reader::Reader;

const SPAWN_FUNCTIONS: [&str; 2] = ["epok::spawn", "epok::world::spawn"];

/// Something that C++ code needs a build to provide.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
pub fn find(reader: &mut Reader, unit: &Unit) {
    let (followed, paths) = Default::default();
    Search { reader, unit, owner: None, field: None, followed, paths }.scope(unit.root());
}

struct Search<'r, 'a> {
    reader: &'r mut Reader<'a>,
    unit: &'r Unit,
    /// Each call that makes an asset of a path, by where the path is. Few units need it.
    paths: Option<HashMap<Position, Vec<Cursor<'r>>>>,
    owner: Option<Name>,
    field: Option<Name>,
    /// What has been reached from a use, with the owner and the field at the time.
    followed: HashSet<(String, Option<Name>, Option<Name>)>,
}

impl Search<'_, '_> {
    fn scope(&mut self, scope: Cursor) {
        for cursor in scope.children() {
            let kind = cursor.kind();
            if !self.reader.is_outside_engine(cursor) || is_constant(cursor) {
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

    /// Constants and templates' instances count where they are used, and only there.
    fn declaration(&mut self, declaration: Cursor) {
        let mut pending = vec![declaration];
        while let Some(declaration) = pending.pop() {
            for node in declaration.descendants().filter(|node| node.kind() == Kind::Expression) {
                self.expression(node);
                let target = node.referenced().map(Cursor::definition);
                if let Some(target) = target.filter(|to| to.is_instantiation() || is_constant(*to))
                    && self.reader.is_outside_engine(target)
                    && self.followed.insert((target.usr(), self.owner.clone(), self.field.clone()))
                {
                    pending.push(target);
                }
            }
        }
    }

    fn expression(&mut self, node: Cursor) {
        if node.is_braced_list() {
            return self.braced_list(node);
        }
        let Some(callee) = node.referenced().filter(|_| node.is_call()) else {
            return self.unresolved_spawn(node);
        };
        if callee.kind() == Kind::Constructor {
            self.asset(node);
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

    fn braced_list(&mut self, list: Cursor) {
        let paths = self.paths.get_or_insert_with(|| {
            let mut paths = HashMap::<_, Vec<_>>::new();
            for call in self.unit.constructor_calls() {
                let position = asset_path(call).and_then(Cursor::position);
                position.into_iter().for_each(|at| paths.entry(at).or_default().push(call));
            }
            paths
        });
        // An element with a designator, such as `.face = "a.png"`, has its value inside.
        let elements =
            list.children().into_iter().flat_map(|it| [it].into_iter().chain(it.children()));
        let calls = elements.filter_map(|element| paths.get(&element.position()?)).flatten();
        calls.copied().collect::<Vec<_>>().into_iter().for_each(|call| self.asset(call));
    }

    fn asset(&mut self, call: Cursor) {
        let Some(path) = asset_path(call) else { return };
        let kind = call.ty().last_template_argument();
        let Some(kind) = kind.rsplit("::").next().and_then(AssetKind::from_name) else { return };
        match literal(path) {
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

/// The argument of a call that makes an asset of a path.
fn asset_path(call: Cursor) -> Option<Cursor> {
    let constructor = call.referenced()?;
    let parameter = constructor.children_of(Kind::Parameter).next()?;
    let takes_path = parameter.ty().kind() == TypeKind::Pointer
        && constructor.parent().qualified_name() == "epok::AssetOf";
    call.children_of(Kind::Expression).last().filter(|_| takes_path)
}

/// Whether this is a constant whose value every unit that uses it can see.
fn is_constant(cursor: Cursor) -> bool {
    const HEADERS: [&str; 4] = [".hpp", ".hh", ".hxx", ".h"];
    let is_in_header =
        || cursor.position().is_some_and(|at| HEADERS.iter().any(|end| at.file.ends_with(end)));
    cursor.kind() == Kind::Variable
        && cursor.ty().is_const()
        && (cursor.has_internal_linkage() || is_in_header())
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
