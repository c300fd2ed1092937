//! The symbols in a scope. One walk both finds a name and lists them all, so the two agree.

use std::collections::HashSet;

use epok_compiler::{Scope, Variable};
use epok_model::{Class, Enum, Location, Profile, Registry, Type, script_name};
use psxtask_build::has_extension;

use super::{Queries, Signature, Symbol, SymbolKind};

/// Gathers the symbols that a file can name in some scopes.
pub(super) struct Collector<'a> {
    pub queries: &'a Queries<'a>,
    pub registry: &'a Registry,
    pub path: &'a str,
    /// With a name, it gathers only the symbol of that name.
    pub wanted: Option<&'a str>,
    names: HashSet<String>,
    found: Vec<Symbol>,
}

impl Queries<'_> {
    /// What a name of the file at `path` means in a scope.
    pub(super) fn resolve(&self, path: &str, scope: &Scope, name: &str) -> Option<Symbol> {
        self.collect(path, [scope], Some(name)).pop()
    }

    /// What the scopes hold. Of two with one name, the earlier hides the later.
    pub(super) fn collect<'s>(
        &self,
        path: &str,
        scopes: impl IntoIterator<Item = &'s Scope>,
        wanted: Option<&str>,
    ) -> Vec<Symbol> {
        let (names, found) = Default::default();
        let mut collector =
            Collector { queries: self, registry: &self.registry, path, wanted, names, found };
        scopes.into_iter().for_each(|scope| collector.scope(scope));
        collector.found
    }
}

impl Collector<'_> {
    pub fn add(&mut self, name: &str, symbol: impl FnOnce() -> Symbol) {
        if self.wanted.is_none_or(|wanted| wanted == name) && self.names.insert(name.to_owned()) {
            self.found.push(Symbol { name: name.to_owned(), ..symbol() });
        }
    }

    pub fn keyword(&mut self, word: &str, doc: &str) {
        self.add(word, || Symbol::new(SymbolKind::Keyword, word, word).doc(doc));
    }

    pub fn is_lua(&self) -> bool {
        has_extension(self.path, &["lua"])
    }

    /// Whether the file sees what came with this profile.
    pub fn sees(&self, since: u8) -> bool {
        let game = self.queries.snapshot.analysis().settings.lua_profile;
        since <= if self.is_lua() { game } else { Profile::Two }.into()
    }

    fn scope(&mut self, scope: &Scope) {
        match scope {
            Scope::Variables(variables) => self.variables(variables),
            Scope::FileConstants(class) => self.file_constants(class),
            Scope::Inside(owner) => self.inside(owner),
            Scope::Members(class) => self.members(class),
            Scope::Properties(class) => self.properties(class, |property| property.editable),
            Scope::Methods(class) => self.methods(class, |_, function| !function.flags.is_static),
            Scope::Overrides(class) => self.overrides(class),
            Scope::Parts(ty) => self.parts(ty),
            Scope::Values(ty) => self.values(ty),
            Scope::Words(words) => words.iter().for_each(|(word, doc)| self.keyword(word, doc)),
        }
    }

    fn variables(&mut self, variables: &[Variable]) {
        let (path, text) = (self.path, self.queries.text(self.path).unwrap_or_default());
        for Variable { span, description } in variables {
            let name = span.of(&text);
            self.add(name, || {
                let location = Location::of_offset(path, &text, span.start());
                let separator = if description.is_empty() { "" } else { ": " };
                let summary = format!("{name}{separator}{description}");
                Symbol::new(SymbolKind::Variable, &location, summary).at(&location)
            });
        }
    }

    fn inside(&mut self, owner: &str) {
        let registry = self.registry;
        let child = owner.strip_suffix("::super").and_then(|class| registry.class(class));
        let engines = || registry.enumeration(&format!("epok::{owner}"));
        if let Some(parent) = child.and_then(|class| class.parent.as_ref()) {
            self.methods(parent, |_, _| true);
        } else if let Some(class) = registry.class(owner) {
            self.statics(class);
            self.declarations(owner);
        } else if let Some(declared) = registry.enumeration(owner).or_else(engines) {
            self.variants(declared);
        } else {
            self.declarations(owner);
        }
    }

    /// The classes, enums, records, functions and namespaces directly inside `owner`.
    fn declarations(&mut self, owner: &str) {
        let registry = self.registry;
        let prefix = if owner.is_empty() { String::new() } else { format!("{owner}::") };
        let mut namespaces = Vec::new();
        let mut direct = |name: &'_ str| {
            let rest = name.strip_prefix(&prefix)?;
            let deeper = rest.split_once("::");
            namespaces.extend(deeper.map(|(namespace, _)| namespace.to_owned()));
            deeper.is_none().then(|| rest.to_owned())
        };
        for class in registry.classes() {
            direct(&class.name).inspect(|name| self.add(name, || class_symbol(class)));
        }
        for it in registry.enums() {
            let symbol =
                || type_symbol(SymbolKind::Enum, "enum", &it.name).at(&it.location).doc(&it.doc);
            direct(&it.name).inspect(|name| self.add(name, symbol));
        }
        for it in registry.records().filter(|it| it.name != epok_model::engine::RUN_STATE) {
            let symbol = || {
                type_symbol(SymbolKind::Record, "record", &it.name).at(&it.location).doc(&it.doc)
            };
            direct(&it.name).inspect(|name| self.add(name, symbol));
        }
        for library in registry.library_functions() {
            if self.sees(library.function.since) {
                let qualified = library.qualified_name();
                direct(&qualified).inspect(|name| self.function(name, &qualified));
            }
        }
        for it in epok_lua::BUILT_INS {
            if self.is_lua() && self.sees(it.since) {
                let signature =
                    || Signature::new(&script_name(it.name), it.parameters.iter(), it.doc);
                let symbol = || Symbol::callable(SymbolKind::Function, it.name, vec![signature()]);
                direct(it.name).inspect(|name| self.add(name, symbol));
            }
        }
        for name in namespaces {
            self.add(&name, || {
                type_symbol(SymbolKind::Namespace, "namespace", &format!("{prefix}{name}"))
            });
        }
    }

    fn function(&mut self, name: &str, qualified: &str) {
        let registry = self.registry;
        let overloads = registry.overloads(qualified).iter().map(|library| &library.function);
        let overloads: Vec<_> = overloads.filter(|function| self.sees(function.since)).collect();
        self.add(name, || {
            let signatures =
                overloads.iter().map(|it| Signature::of(&script_name(qualified), it, registry));
            Symbol::callable(SymbolKind::Function, qualified, signatures.collect())
                .at(&overloads[0].location)
        });
    }

    pub fn variants(&mut self, declared: &Enum) {
        for variant in declared.variants.iter().filter(|variant| !variant.name.is_empty()) {
            self.add(&variant.name, || {
                let id = format!("{}::{}", declared.name, variant.name);
                let summary = format!("{} = {}", script_name(&id), variant.value);
                Symbol::new(SymbolKind::Variant, id, summary).at(&declared.location)
            });
        }
    }

    fn parts(&mut self, ty: &Type) {
        let registry = self.registry;
        for axis in &["x", "y", "z"][..ty.vector_len().unwrap_or(0)] {
            self.add(axis, || {
                Symbol::new(
                    SymbolKind::Field,
                    format!("{ty}::{axis}"),
                    format!("{ty}.{axis}: Fixed"),
                )
            });
        }
        let Type::Record(name) = ty else { return };
        let Some(record) = registry.record(name) else { return };
        for field in &record.fields {
            self.add(&field.name, || {
                let id = format!("{name}::{}", field.name);
                let summary = format!("{}: {}", script_name(&id), registry.type_name(&field.ty));
                Symbol::new(SymbolKind::Field, id, summary).at(&record.location).doc(&field.doc)
            });
        }
    }
}

pub(super) fn class_symbol(class: &Class) -> Symbol {
    let mut symbol = type_symbol(SymbolKind::Class, "class", &class.name);
    symbol.summary.extend(class.parent.iter().map(|parent| format!(" : {}", script_name(parent))));
    symbol.at(&class.location).doc(&class.doc)
}

fn type_symbol(kind: SymbolKind, keyword: &str, name: &str) -> Symbol {
    Symbol::new(kind, name, format!("{keyword} {}", script_name(name)))
}
