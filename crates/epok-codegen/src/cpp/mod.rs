//! The native back end: each class's header, which every mode shares, and its method bodies.
//!
//! People read this output. It keeps their names and the order of their statements, and `#line`
//! directives lead a debugger back to the script.

mod call;
mod expression;
mod header;
mod place;
pub(crate) mod runtime;
mod spelling;
mod statement;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write;

use epok_ir::{
    Argument, Callee, ClassBody, ExprKind, LocalId, Lowered, Method, Place, Ranges, Root,
};
use epok_model::{Name, Registry};

use crate::profile::NodeStarts;

pub use header::headers;
pub use spelling::{
    aggregate, constant_name, field_identifier, intrinsic_member, is_hidden, method_operand,
    operation_name, qualified, signature, string_literal, type_name, value,
};

/// Authors may compare a value with itself, or an unsigned one with zero.
const ALLOWED_WARNINGS: [&str; 2] = ["tautological-compare", "type-limits"];

/// The definitions of a class's methods, with the includes that they need.
pub fn definitions(registry: &Registry, body: &ClassBody) -> String {
    let body = &epok_ir::lower(registry, body);
    let mut text = String::new();
    let needs = runtime::Needs::of(registry, body);
    for header in includes(registry, body).union(&needs.headers) {
        _ = writeln!(text, "#include \"{header}\"");
    }
    text.push_str("#include \"epok/script/script.hpp\"\n\n");
    for warning in ALLOWED_WARNINGS {
        _ = writeln!(text, "#pragma GCC diagnostic ignored \"-W{warning}\"");
    }
    text += &needs.definitions();
    let overridden = body.methods.iter().map(|method| (&method.name, method.overridden)).collect();
    for method in &body.methods {
        text.push('\n');
        text.push_str(&Emitter::new(registry, body, &overridden, method).method());
    }
    text
}

/// The headers of everything that a class's bodies use, its own among them.
pub fn includes(registry: &Registry, body: &ClassBody) -> BTreeSet<Name> {
    let mut headers = BTreeSet::new();
    let class_header = |class: &str| registry.class(class).map(|class| class.header.clone());
    headers.extend(class_header(&body.class));
    for method in &body.methods {
        for local in &method.locals {
            headers.extend(spelling::header_of(registry, &local.ty));
        }
        method.walk_expressions(&mut |expr| {
            headers.extend(spelling::header_of(registry, &expr.ty));
            match &expr.kind {
                ExprKind::Read(Place { root: Root::Constant { class, .. }, .. }) => {
                    headers.extend(class_header(class));
                }
                ExprKind::Call(call) => {
                    headers.extend(match &call.callee {
                        Callee::Library { name, overload } => {
                            Some(registry.overloads(name)[*overload].header.clone())
                        }
                        Callee::Static { class, .. } => class_header(class),
                        _ => None,
                    });
                    headers.extend(call.arguments.iter().filter_map(|argument| match argument {
                        Argument::Class(class) => class_header(class),
                        _ => None,
                    }));
                }
                _ => {}
            }
        });
    }
    headers
}

/// Writes one method.
struct Emitter<'a> {
    registry: &'a Registry,
    body: &'a Lowered,
    /// For each of the class's own methods, whether a subclass overrides it.
    overridden: &'a HashMap<&'a Name, bool>,
    method: &'a Method,
    ranges: Ranges,
    /// The pointer to the running object.
    this: &'static str,
    /// Each local's C++ name, once it is declared.
    names: Vec<String>,
    /// The names that are in scope.
    visible: Vec<String>,
    /// For each local, whether anything reads it.
    is_read: Vec<bool>,
    /// The local references that are looked up once, not wherever they are followed.
    worth_resolving: HashSet<LocalId>,
    temporaries: usize,
    node_starts: NodeStarts,
    /// The pointer that the guard of the access being built has found.
    target: String,
    /// Declarations that must run before the expression being built.
    prelude: Vec<String>,
    text: String,
    indent: usize,
    /// The script's line that the compiler takes the next line of text for.
    line: u32,
}

impl<'a> Emitter<'a> {
    fn new(
        registry: &'a Registry,
        body: &'a Lowered,
        overridden: &'a HashMap<&'a Name, bool>,
        method: &'a Method,
    ) -> Self {
        let mut is_read = vec![false; method.locals.len()];
        method.walk_expressions(&mut |expr| {
            if let Some(Place { root: Root::Local(local), .. }) = expr.place() {
                is_read[local.0] = true;
            }
        });
        Emitter {
            registry,
            body,
            overridden,
            method,
            ranges: Ranges::of(method),
            this: "this",
            names: vec![String::new(); method.locals.len()],
            visible: Vec::new(),
            is_read,
            worth_resolving: place::worth_resolving(method),
            temporaries: 0,
            node_starts: NodeStarts::default(),
            target: String::new(),
            prelude: Vec::new(),
            text: String::new(),
            indent: 0,
            line: method.origin.line(),
        }
    }

    /// Writes the pending declarations and then `code`, all as the script's `line`.
    fn write(&mut self, line: u32, code: &str) {
        for code in std::mem::take(&mut self.prelude).iter().map(String::as_str).chain([code]) {
            if line != self.line {
                _ = writeln!(self.text, "#line {line}");
                self.line = line;
            }
            self.write_on(code);
        }
    }

    /// Writes something that runs no code of its own, such as a closing brace.
    fn write_on(&mut self, code: &str) {
        _ = writeln!(self.text, "{:width$}{code}", "", width = 4 * self.indent);
        self.line += 1;
    }

    /// A new name. No name of an author's ends in `_`.
    fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("t{}_", self.temporaries)
    }

    fn scope(&self) -> runtime::Scope<'a> {
        let (body, method) = (self.body, self.method);
        let object = format!("(*{})", self.this);
        runtime::Scope { registry: self.registry, class: &body.class, method: &method.name, object }
    }

    /// The `epok::Site` of an expression.
    fn site(&self, expr: &epok_ir::Expr) -> String {
        let site = format!("{}:{}", self.body.file, expr.origin.line());
        format!("epok::Site{{{}}}", string_literal(&site))
    }

    fn type_name(&self, ty: &epok_model::Type) -> String {
        type_name(self.registry, ty)
    }
}
