//! A class's own members: their names, and the properties, constants and enums among them.

use epok_ir::cpp_identifier;
use epok_model::{
    Access, Class, Constant, Enum, Id, Intrinsic, Name, Property, Provider, Type, Variant,
    script_name,
};

use super::outline::Member;
use super::value::{self, Values};
use super::{Declarer, Unit};
use crate::limits::{MAX_DATA_BYTES, MAX_MEMBERS, max_properties};
use crate::problem::{Problem, Result};
use crate::source::Source;
use crate::syntax::{Expr, ExprKind, Word};

/// Each pass may use what the earlier ones declared, in any file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Enums,
    Constants,
    Properties,
}

type Field<'a> = Member<'a, Expr<'a>>;

impl Declarer<'_> {
    pub(super) fn add_enums(&mut self, unit: &mut Unit) {
        let Some(class) = &unit.class else { return };
        let lost = unit.outline.rejected.iter().map(|&name| (class.clone(), name.into()));
        self.gaps.members.extend(lost);
        self.add_fields(unit, Pass::Enums);
    }

    pub(super) fn add_properties_and_methods(&mut self, unit: &mut Unit) {
        self.add_fields(unit, Pass::Properties);
        let Unit { class: Some(class), source, outline, problems, .. } = unit else { return };
        outline.methods.retain(|method| {
            let added = self.add_method(class, method, source, problems);
            self.keep(added, class, method.name, problems)
        });
        let is_abstract = self.registry.pure_virtual(class).is_some();
        let class = self.class_mut(class);
        class.is_abstract = is_abstract;
        // The order in which they were read depends on the other files.
        class.constants.sort_by(|a, b| a.location.cmp(&b.location));
    }

    fn add_fields(&mut self, unit: &mut Unit, pass: Pass) {
        for index in 0..unit.outline.fields.len() {
            if pass_of(&unit.outline.fields[index].definition) == pass {
                self.add_field(unit, index);
            }
        }
    }

    pub(super) fn add_field(&mut self, unit: &mut Unit, index: usize) {
        let Unit { class: Some(class), source, outline, problems, .. } = unit else { return };
        let field = &outline.fields[index];
        let added = self.check_field_name(class, field.name).and_then(|()| {
            match pass_of(&field.definition) {
                Pass::Enums => self.add_enum(class, field, source),
                Pass::Constants => self.add_constant(class, field, source),
                Pass::Properties => self.add_property(class, field, source, problems),
            }
        });
        self.keep(added, class, field.name, problems);
    }

    /// Whether a member was added. If not, reports why and remembers the gap.
    fn keep(
        &mut self,
        added: Result<()>,
        class: &Name,
        name: Word,
        all: &mut Vec<Problem>,
    ) -> bool {
        let Err(problem) = added else { return true };
        all.push(problem);
        self.gaps.members.insert((class.clone(), name.text.into()));
        false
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
                || self.profile == epok_model::Profile::Two
                    && self.registry.enumeration(&format!("{}::{text}", c.name)).is_some()
        };
        let Some(owner) = self.registry.ancestry(class).find(declares) else { return Ok(()) };
        if owner.functions.iter().any(|function| function.name == text && function.since > 1) {
            // Whatever profile 1 allows as a name stays allowed.
            return Ok(());
        }
        Err(if owner.name == class {
            Problem::new(name.span, format!("{text} is declared twice"))
                .hint("remove or rename one")
        } else {
            let owner = script_name(&owner.name);
            Problem::new(name.span, format!("{text} shadows a member inherited from {owner}"))
                .hint("choose another name; a prefab or `begin_play` can set an inherited property")
        })
    }

    /// The C++ name of a new member, which hides nothing that the class inherits.
    pub(super) fn cpp_name(&self, class: &str, name: &str) -> Name {
        cpp_identifier(name, |candidate| {
            self.registry.is_macro(candidate)
                || self.registry.ancestry(class).any(|c| {
                    c.name.rsplit("::").next() == Some(candidate)
                        || c.native_names.iter().any(|native| native == candidate)
                        || c.provider != Provider::Lua
                            && (c.functions.iter().any(|function| function.cpp_name == candidate)
                                || c.components.iter().any(|member| member.cpp_name == candidate))
                })
        })
    }

    /// A member's id. A bad `---@id` is reported, but the member is still usable.
    pub(super) fn member_id<T>(
        &mut self,
        class: &str,
        what: &str,
        member: &Member<T>,
        source: &Source,
        problems: &mut Vec<Problem>,
    ) -> Id {
        let pinned = self.identities.pinned(what, member, source).unwrap_or_else(|problem| {
            problems.push(problem);
            None
        });
        pinned.unwrap_or_else(|| Id::lua_member(&self.class_mut(class).id, member.name.text))
    }

    fn add_property(
        &mut self,
        class: &str,
        field: &Field,
        source: &Source,
        problems: &mut Vec<Problem>,
    ) -> Result<()> {
        let hidden = value::operand_of(&field.definition, "Hidden");
        let (ty, default) = Values(self.world()).read(hidden.unwrap_or(&field.definition))?;
        self.check_budget(class, &ty, field.name)?;
        let property = Property {
            name: field.name.text.into(),
            cpp_name: self.cpp_name(class, field.name.text),
            id: self.member_id(class, "Property", field, source, problems),
            ty,
            default: Some(default),
            editable: hidden.is_none(),
            access: Access::Public,
            location: source.location(field.name.span),
            doc: field.comments.doc.clone(),
        };
        self.class_mut(class).properties.push(property);
        Ok(())
    }

    fn check_budget(&self, class: &str, added: &Type, name: Word) -> Result<()> {
        let own = self.registry.ancestry(class).filter(|c| c.provider != Provider::Engine);
        let types = own.flat_map(|c| &c.properties).map(|property| &property.ty).chain([added]);
        let (count, words) =
            types.fold((0, 0), |(n, sum), ty| (n + 1, sum + self.world().words(ty)));
        let limit = max_properties(self.profile);
        if count > limit {
            let message = format!("Lua hierarchy exceeds the {limit}-property runtime budget");
            let problem =
                Problem::new(name.span, message).hint("move some into a component").once();
            return Err(if self.world().is_profile_two() {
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

    fn add_constant(&mut self, class: &str, field: &Field, source: &Source) -> Result<()> {
        let definition = &field.definition;
        self.world()
            .needs_profile_two(|| value::not_a_constructor(definition.span, "epok::Const"))?;
        let operand = value::operand_of(definition, "Const").unwrap_or(definition);
        let (ty, value) = Values(self.world()).read(operand)?;
        if !is_plain(&ty) {
            let message = "A constant is a Bool, a number, a vector, an enum, or an array of them";
            return Err(Problem::new(operand.span, message).hint("make this a property"));
        }
        let (name, location) = (field.name.text.into(), source.location(field.name.span));
        let constant = Constant { name, ty, value, location, doc: field.comments.doc.clone() };
        self.class_mut(class).constants.push(constant);
        Ok(())
    }

    fn add_enum(&mut self, class: &str, field: &Field, source: &Source) -> Result<()> {
        let Field { name, definition, comments } = field;
        self.world().needs_profile_two(|| value::not_a_value(definition.span))?;
        let ExprKind::Table(entries) = &definition.kind else { return Ok(()) };
        if entries.len() > MAX_MEMBERS {
            let message = format!("An enum has at most {MAX_MEMBERS} variants");
            return Err(Problem::new(name.span, message));
        }
        let mut variants: Vec<Variant> = Vec::new();
        for (key, number) in entries {
            let Some(key) = key.filter(|key| crate::syntax::is_name(key.of(source.text))) else {
                let message = "Each variant of an enum is written `Name = number`";
                return Err(Problem::new(key.unwrap_or(number.span), message)
                    .hint("as in { Idle = 0, Firing = 1 }"));
            };
            let name = key.of(source.text);
            if variants.iter().any(|variant| variant.name == name) {
                return Err(Problem::new(key, format!("{name} is declared twice"))
                    .hint("remove or rename one"));
            }
            variants
                .push(Variant { name: name.into(), value: Values(self.world()).int32(number)? });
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
            doc: comments.doc.clone(),
        });
        Ok(())
    }
}

pub fn pass_of(definition: &Expr) -> Pass {
    match &definition.kind {
        ExprKind::Table(entries) if entries.iter().any(|(key, _)| key.is_some()) => Pass::Enums,
        _ if value::operand_of(definition, "Const").is_some() => Pass::Constants,
        _ => Pass::Properties,
    }
}

fn is_plain(ty: &Type) -> bool {
    match ty {
        Type::Array(element, _) => is_plain(element),
        Type::Ref(_) | Type::Asset(_) | Type::Class(_) | Type::Record(_) => false,
        _ => true,
    }
}
