//! The symbols that belong to a class.

use epok_model::{
    Access, Class, Constant, Domain, Function, Intrinsic, Property, Registry, Type, Value, engine,
    script_name,
};

use super::scopes::Collector;
use super::{Signature, Symbol, SymbolKind};

impl Collector<'_> {
    /// What follows the dot after an object.
    pub(super) fn members(&mut self, class: &str) {
        let registry = self.registry;
        let own = registry.script_at(self.path).map(|own| own.name.as_str());
        // A timeline has no class of its own, and may drive any.
        let is_own = own.is_none_or(|own| own == class);
        self.properties(class, |it| {
            it.access == Access::Public || is_own && it.access == Access::Protected
        });
        let is_flat = own.is_some_and(|own| registry.domain(own) == Domain::World2D);
        let domain = match class {
            engine::ACTOR if is_flat => Domain::World2D,
            engine::ACTOR => Domain::World3D,
            _ => registry.domain(class),
        };
        for (name, ty) in Intrinsic::of(domain).map(|(intrinsic, ty)| (intrinsic.name(), ty)) {
            self.add(name, || Symbol::new(SymbolKind::Property, name, format!("{name}: {ty}")));
        }
        for (owner, member) in registry.component_members(class) {
            let ty = Type::Ref(member.class.clone());
            let symbol =
                || member_symbol(SymbolKind::Property, owner, &member.name, &ty, None, registry);
            self.add(&member.name, || symbol().at(&member.location));
        }
        self.add("ref", || {
            let summary = format!("ref: {}", registry.type_name(&Type::Ref(class.into())));
            Symbol::new(SymbolKind::Property, "ref", summary).doc("A reference to this object.")
        });
        if own == Some(class) {
            self.constants(class);
        }
    }

    pub(super) fn properties(&mut self, class: &str, is_visible: impl Fn(&Property) -> bool) {
        let registry = self.registry;
        for owner in registry.ancestry(class) {
            for it in owner.properties.iter().filter(|it| !it.is_internal() && is_visible(it)) {
                self.add(&it.name, || {
                    let default = it.default.as_ref();
                    let symbol = member_symbol(
                        SymbolKind::Property,
                        owner,
                        &it.name,
                        &it.ty,
                        default,
                        registry,
                    );
                    symbol.at(&it.location).doc(&it.doc)
                });
            }
        }
    }

    /// What follows the dot after a class's name, apart from its enums and records.
    pub(super) fn statics(&mut self, class: &Class) {
        self.constants(&class.name);
        self.methods(&class.name, |_, function| function.flags.is_static);
        if self.is_lua() && class.location.file == self.path {
            self.keyword("super", "Calls the parent's version of a method, with `self` first.");
        }
    }

    pub(super) fn file_constants(&mut self, class: &str) {
        let registry = self.registry;
        let Some(class) = registry.class(class) else { return };
        for (name, it) in class.constants.iter().filter_map(|it| Some((it.as_local()?, it))) {
            self.add(name, || constant_symbol(class, it, registry));
        }
    }

    /// What a method's declaration names: an event to override, or else the method itself.
    pub(super) fn overrides(&mut self, class: &str) {
        let is_listing = self.wanted.is_none();
        let own = self.registry.class(class).map_or(&[][..], |own| &own.functions);
        self.methods(class, |owner, function| match is_listing {
            true => function.flags.event && own.iter().all(|it| it.name != function.name),
            false => function.flags.event || owner.name == class,
        });
    }

    pub(super) fn methods(&mut self, class: &str, is_wanted: impl Fn(&Class, &Function) -> bool) {
        let registry = self.registry;
        for owner in registry.ancestry(class) {
            for it in owner.functions.iter().filter(|it| is_wanted(owner, it)) {
                let is_published =
                    (it.flags.callable || it.flags.event) && it.access != Access::Private;
                if is_published && self.sees(it.since) && owner.overloaded_name(it).is_none() {
                    self.add(&it.name, || method_symbol(owner, it, registry));
                }
            }
        }
    }

    fn constants(&mut self, class: &str) {
        let registry = self.registry;
        for owner in registry.ancestry(class) {
            for it in owner.constants.iter().filter(|it| it.as_local().is_none()) {
                self.add(&it.name, || constant_symbol(owner, it, registry));
            }
        }
    }
}

fn method_symbol(owner: &Class, method: &Function, registry: &Registry) -> Symbol {
    let mut declarations = registry.ancestry(&owner.name).filter_map(|class| {
        Some((class, class.functions.iter().find(|other| other.name == method.name)?))
    });
    let (root, first) = declarations.find(|(_, it)| !it.flags.overrides).unwrap_or((owner, method));
    let separator = if method.flags.is_static { '.' } else { ':' };
    let name = format!("{}{separator}{}", script_name(&owner.name), method.name);
    let overloads =
        owner.functions.iter().filter(|it| owner.overloaded_name(it) == Some(&method.name));
    let signatures =
        [method].into_iter().chain(overloads).map(|it| Signature::of(&name, it, registry));
    let id = format!("{}::{}", root.name, method.name);
    let symbol =
        Symbol::callable(SymbolKind::Method, id, signatures.collect()).at(&method.location);
    symbol.doc(if method.doc.is_empty() { &first.doc } else { &method.doc })
}

fn constant_symbol(owner: &Class, constant: &Constant, registry: &Registry) -> Symbol {
    let Constant { name, ty, value, location, doc } = constant;
    let mut symbol = member_symbol(SymbolKind::Constant, owner, name, ty, Some(value), registry);
    if constant.as_local().is_some() {
        symbol.summary.drain(..=owner.name.len());
    }
    symbol.at(location).doc(doc)
}

fn member_symbol(
    kind: SymbolKind,
    owner: &Class,
    name: &str,
    ty: &Type,
    value: Option<&Value>,
    registry: &Registry,
) -> Symbol {
    let id = format!("{}::{name}", owner.name);
    let shown = match (ty, value) {
        (Type::Enum(name), Some(Value::Enum(number))) => {
            registry.enumeration(name).and_then(|it| it.variant_name(*number)).map(str::to_owned)
        }
        (_, None | Some(Value::Null | Value::List(_))) => None,
        (_, Some(value)) => Some(value.to_string()),
    };
    let shown = shown.map(|value| format!(" = {value}")).unwrap_or_default();
    Symbol::new(kind, &id, format!("{}: {}{shown}", script_name(&id), registry.type_name(ty)))
}
