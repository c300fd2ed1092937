//! A class's own members: their names, and the properties, constants and enums among them.

use epok_ir::{cpp_identifier, value_of};
use epok_model::{
    Access, Class, Constant, Enum, Id, Intrinsic, Name, Profile, Property, Provider, Type, Value,
    Variant, script_name,
};

use super::Declarer;
use crate::limits::{MAX_DATA_BYTES, MAX_MEMBERS, max_properties};
use crate::{Context, Field, FieldKind, Member, Problem, Result, Source, Unit, Word};

impl Declarer<'_> {
    pub(super) fn add_fields(&mut self, unit: &mut Unit, is_wanted: fn(&FieldKind) -> bool) {
        for index in 0..unit.outline.fields.len() {
            if is_wanted(&unit.outline.fields[index].kind) {
                self.add_field(unit, index);
            }
        }
    }

    pub(super) fn add_field(&mut self, unit: &mut Unit, index: usize) {
        let Unit { class: Some(class), source, outline, front_end, problems, .. } = unit else {
            return;
        };
        let field = &outline.fields[index];
        let Field { member, kind, .. } = field;
        let restated = self.restatable(class, field);
        let is_new = restated.is_none() && !matches!(kind, FieldKind::LocalConstant(_));
        let named = if is_new { self.check_field_name(class, member.name) } else { Ok(()) };
        let added = named.and_then(|()| {
            let context = self.context(source, class);
            if let Some(inherited) = restated {
                context.needs_profile_two(|| shadowing(&inherited.0, member.name))?;
                let property =
                    restate(context, field, inherited.1, front_end.value(index, context)?)?;
                self.class_mut(class).restated.push(property);
                return Ok(());
            }
            match *kind {
                FieldKind::Enum => {
                    let variants = front_end.variants(index, context)?;
                    self.add_enum(class, member, variants, source)
                }
                FieldKind::Record(_) => {
                    let fields = front_end.record(index, context)?;
                    self.add_record(class, member, fields, source)
                }
                FieldKind::Constant(_) | FieldKind::LocalConstant(_) => {
                    let value = front_end.value(index, context)?;
                    self.add_constant(class, field, value, source)
                }
                FieldKind::Property { editable } => {
                    let (ty, default) = front_end.value(index, context)?;
                    self.check_budget(class, &ty, member.name)?;
                    let property = Property {
                        name: member.name.text.into(),
                        cpp_name: self.cpp_name(class, member.name.text),
                        id: self.member_id(class, "Property", member, source, problems),
                        ty,
                        default: Some(default),
                        editable,
                        access: Access::Public,
                        location: source.location(member.name.span),
                        doc: member.doc.clone(),
                    };
                    self.class_mut(class).properties.push(property);
                    Ok(())
                }
            }
        });
        self.keep(added, class, member.name, problems);
    }

    /// The inherited property whose default a field restates, with the class that declares it.
    fn restatable(&self, class: &str, field: &Field) -> Option<(Name, Property)> {
        let (owner, property) = self.registry.property(class, field.member.name.text)?;
        let is_restatable = matches!(field.kind, FieldKind::Property { .. })
            && owner.name != class
            && property.access != Access::Private;
        is_restatable.then(|| (owner.name.clone(), property.clone()))
    }

    fn check_field_name(&self, class: &str, name: Word) -> Result<()> {
        if Intrinsic::from_name(name.text).is_some() || matches!(name.text, "super" | "ref") {
            let message = format!("{} is reserved: it would shadow an intrinsic", name.text);
            return Err(Problem::new(name.span, message).hint("choose another name"));
        }
        self.check_unused(class, name)
    }

    /// Refuses the name of a member that the class has already, of any kind.
    pub(super) fn check_unused(&self, class: &str, name: Word) -> Result<()> {
        let text = name.text;
        let declares = |c: &&Class| {
            c.properties.iter().any(|member| member.name == text)
                || c.functions.iter().any(|member| member.name == text)
                || c.components.iter().any(|member| member.name == text)
                || c.constants.iter().any(|member| member.name == text)
                || self.profile(class) == Profile::Two
                    && self.registry.enumeration(&format!("{}::{text}", c.name)).is_some()
                || self.registry.records_of(&c.name).any(|(name, _)| name == text)
        };
        let Some(owner) = self.registry.ancestry(class).find(declares) else { return Ok(()) };
        if owner.functions.iter().any(|function| function.name == text && function.since > 1) {
            // Whatever profile 1 allows as a name stays allowed.
            return Ok(());
        }
        Err(if owner.name == class { declared_twice(name) } else { shadowing(&owner.name, name) })
    }

    /// The C++ name of a new member, which hides nothing that the class inherits.
    pub(super) fn cpp_name(&self, class: &str, name: &str) -> Name {
        cpp_identifier(name, |candidate| {
            self.registry.is_macro(candidate)
                || self.registry.ancestry(class).any(|c| {
                    c.name.rsplit("::").next() == Some(candidate)
                        || c.native_names.iter().any(|native| native == candidate)
                        || !c.provider.is_script()
                            && (c.functions.iter().any(|function| function.cpp_name == candidate)
                                || c.components.iter().any(|member| member.cpp_name == candidate))
                })
        })
    }

    /// A member's id. A bad pinned id is reported, but the member is still usable.
    pub(super) fn member_id(
        &mut self,
        class: &str,
        what: &str,
        member: &Member,
        source: &Source,
        problems: &mut Vec<Problem>,
    ) -> Id {
        let pinned = self.identities.pinned(what, member, source).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        pinned.unwrap_or_else(|| Id::lua_member(&self.class_mut(class).id, member.name.text))
    }

    fn check_budget(&self, class: &str, added: &Type, name: Word) -> Result<()> {
        let own = self.registry.ancestry(class).filter(|c| c.provider != Provider::Engine);
        let types = own.flat_map(|c| &c.properties).map(|property| &property.ty).chain([added]);
        let (count, words) = types.fold((0, 0), |(n, sum), ty| {
            (n + 1, sum + self.registry.size_of(ty).div_ceil(4).max(1))
        });
        let limit = max_properties(self.profile(class));
        if count > limit {
            let message = format!("Lua hierarchy exceeds the {limit}-property runtime budget");
            let problem =
                Problem::new(name.span, message).hint("move some into a component").once();
            return Err(if self.profile(class) == Profile::Two {
                problem
            } else {
                problem.hint_profile_two()
            });
        }
        if words * 4 > MAX_DATA_BYTES {
            let message = format!("The properties of a class take at most {MAX_DATA_BYTES} bytes");
            return Err(Problem::new(name.span, message)
                .hint("use smaller arrays, or move some into a component")
                .once());
        }
        Ok(())
    }

    fn add_constant(
        &mut self,
        class: &str,
        field: &Field,
        (ty, value): (Type, Value),
        source: &Source,
    ) -> Result<()> {
        let is_refused = |part: &Type| match part {
            Type::Record(name) => {
                self.registry.record(name).is_none_or(|r| !r.provider.is_script())
            }
            _ => false,
        };
        if matches!(ty, Type::Ref(_) | Type::Class(_)) || self.registry.contains(&ty, &is_refused) {
            let message =
                "A constant cannot be a reference to an object or a class, or a C++ record";
            return Err(Problem::new(field.value_span, message).hint("make this a property"));
        }
        let Member { name, doc, .. } = &field.member;
        let is_local = matches!(field.kind, FieldKind::LocalConstant(_));
        let key = if is_local { Constant::local_name(name.text) } else { name.text.into() };
        let location = source.location(name.span);
        let constants = &mut self.class_mut(class).constants;
        if constants.iter().any(|earlier| earlier.name == key) {
            return Err(declared_twice(*name));
        }
        // The order in which they are read depends on the other files.
        let at = constants.partition_point(|earlier| earlier.location < location);
        constants.insert(at, Constant { name: key, ty, value, location, doc: doc.clone() });
        Ok(())
    }

    fn add_enum(
        &mut self,
        class: &str,
        member: &Member,
        written: Vec<(Word, i32)>,
        source: &Source,
    ) -> Result<()> {
        let name = member.name;
        if written.len() > MAX_MEMBERS {
            let message = format!("An enum has at most {MAX_MEMBERS} variants");
            return Err(Problem::new(name.span, message));
        }
        let mut variants: Vec<Variant> = Vec::new();
        for (name, value) in written {
            if variants.iter().any(|variant| variant.name == name.text) {
                return Err(declared_twice(name));
            }
            variants.push(Variant { name: name.text.into(), value });
        }
        let identifier = cpp_identifier(name.text, |name| self.registry.is_macro(name));
        self.registry.insert_enum(Enum {
            name: format!("{class}::{}", name.text).into(),
            cpp_name: format!("epok::enums::{class}::{identifier}").into(),
            header: format!("classes/{class}.enums.hpp").into(),
            size: 4,
            signed: true,
            variants,
            location: source.location(name.span),
            doc: member.doc.clone(),
        });
        Ok(())
    }
}

pub(super) fn declared_twice(name: Word) -> Problem {
    Problem::new(name.span, format!("{} is declared twice", name.text)).hint("remove or rename one")
}

fn shadowing(owner: &str, name: Word) -> Problem {
    let message = format!("{} shadows a member inherited from {}", name.text, script_name(owner));
    Problem::new(name.span, message)
        .hint("choose another name; a prefab or `begin_play` can set an inherited property")
}

/// An inherited property with the default that `field` gives it.
fn restate(
    context: Context,
    field: &Field,
    inherited: Property,
    (found, value): (Type, Value),
) -> Result<Property> {
    let (name, span) = (field.member.name, field.value_span);
    if context.class.restated.iter().any(|earlier| earlier.name == name.text) {
        return Err(declared_twice(name));
    }
    let Some(default) = adapted(context, &found, value, &inherited.ty) else {
        let (ty, found) = (context.type_name(&inherited.ty), context.type_name(&found));
        return Err(Problem::new(span, format!("Expected {ty}, found {found}"))
            .hint(format!("{} is inherited, and only its default can change", name.text)));
    };
    let editable =
        inherited.editable && matches!(field.kind, FieldKind::Property { editable: true });
    let location = context.source.location(name.span);
    Ok(Property { default: Some(default), editable, location, ..inherited })
}

/// A value as one of type `ty`, where a whole number may stand for any number that equals it.
fn adapted(context: Context, found: &Type, value: Value, ty: &Type) -> Option<Value> {
    match (found, value, ty) {
        (_, value, _) if found == ty || context.is_subtype(found, ty) => Some(value),
        (_, Value::Int32(units), Type::Fixed) => value_of(ty, i64::from(units) * 4096),
        (_, Value::Int32(units), Type::UInt32) => value_of(ty, units.into()),
        (Type::Array(from, count), Value::List(items), Type::Array(to, length))
            if count == length =>
        {
            let items = items.into_iter().map(|item| adapted(context, from, item, to));
            items.collect::<Option<_>>().map(Value::List)
        }
        _ => None,
    }
}
