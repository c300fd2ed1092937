//! Methods: their signatures, and what they may override.

use epok_model::{
    Access, Class, Function, FunctionFlags, Param, Profile, Provider, Type, script_name,
};

use super::Declarer;
use crate::limits::MAX_ARGUMENT_WORDS;
use crate::lint::event_meant;
use crate::{Context, Method, Problem, Result, Signature, Unit, Word};

const LIFECYCLE: [&str; 5] = ["begin_play", "tick", "end_play", "on_enable", "on_disable"];

impl Declarer<'_> {
    pub(super) fn add_methods(&mut self, unit: &mut Unit) {
        let Unit { class: Some(class), source, outline, front_end, problems, .. } = unit else {
            return;
        };
        for (index, method) in outline.methods.iter().enumerate() {
            let context = self.context(source, class);
            let stated = |overrides| front_end.signature(index, overrides, context);
            let added = self.function(context, method, front_end.is_static(index), stated).map(
                |function| {
                    let id = self.member_id(class, "Function", &method.member, source, problems);
                    self.class_mut(class).functions.push(Function { id, ..function });
                },
            );
            if self.keep(added, class, method.member.name, problems) {
                unit.declared_methods.push(index);
            }
        }
        self.class_mut(class).is_abstract = self.registry.pure_virtual(class).is_some();
    }

    /// The declaration of a method, but for its id.
    fn function(
        &self,
        context: Context,
        method: &Method,
        is_static: bool,
        stated: impl Fn(bool) -> Result<Signature>,
    ) -> Result<Function> {
        let (class, name) = (&context.class.name, method.member.name);
        // A name that profile 1 leaves free stays free: only a later event can be overridden.
        let inherited = self.registry.method(class, name.text).filter(|(owner, function)| {
            owner.name != *class
                && (function.since == 1 || function.flags.event && context.profile == Profile::Two)
        });
        let (params, result, flags, cpp_name) = match inherited {
            Some((owner, parent)) if is_static && parent.flags.event => {
                stated(true)?;
                let message = format!("{} is a method of {}", name.text, script_name(&owner.name));
                return Err(Problem::new(name.span, message)
                    .hint(format!("write `function {class}:{}`, with a colon", name.text)));
            }
            Some((owner, parent)) if !is_static => {
                check_overridable(class, name, owner, parent)?;
                check_signature(context, method, stated(true)?, owner, parent)?;
                let required = |(index, param): (usize, &Param)| Param {
                    name: method.parameters.get(index).map_or(&*param.name, |own| own.text).into(),
                    optional: false,
                    default: String::new(),
                    ..param.clone()
                };
                let flags = FunctionFlags {
                    overrides: true,
                    is_pure_virtual: false,
                    is_async: false,
                    ..parent.flags
                };
                let params = parent.params.iter().enumerate().map(required).collect();
                (params, parent.result.clone(), flags, parent.cpp_name.clone())
            }
            _ => {
                self.check_unused(class, name)?;
                let (params, result) = new_signature(context, method, || stated(false))?;
                let flags = FunctionFlags {
                    callable: true,
                    event: !is_static,
                    is_static,
                    ..Default::default()
                };
                (params, result, flags, self.cpp_name(class, name.text))
            }
        };
        if params.iter().map(|param| context.words(&param.ty)).sum::<usize>() > MAX_ARGUMENT_WORDS {
            let message =
                format!("A method takes at most {MAX_ARGUMENT_WORDS} words of parameters");
            return Err(Problem::new(name.span, message).hint("keep some in properties"));
        }
        Ok(Function {
            name: name.text.into(),
            cpp_name,
            id: Default::default(),
            params,
            result,
            flags,
            access: Access::Public,
            since: 1,
            location: context.source.location(name.span),
            doc: method.member.doc.clone(),
        })
    }
}

fn means_to_override(method: &Method) -> bool {
    method.is_marked_override || LIFECYCLE.contains(&method.member.name.text)
}

fn new_signature(
    context: Context,
    method: &Method,
    stated: impl Fn() -> Result<Signature>,
) -> Result<(Vec<Param>, Type)> {
    let (class, name) = (&context.class.name, method.member.name);
    let problem = if means_to_override(method) {
        Problem::new(name.span, format!("{} overrides nothing: no ancestor declares it", name.text))
    } else {
        let Signature { params, result } = stated()?;
        let param = |(name, ty): (&Word, Type)| Param {
            name: name.text.into(),
            ty,
            by_reference: false,
            optional: false,
            default: String::new(),
        };
        match params {
            Ok(types) => {
                let params = method.parameters.iter().zip(types).map(param).collect();
                return Ok((params, result.unwrap_or(Type::Void)));
            }
            Err(untyped) => untyped,
        }
    };
    if context.has_gap(class, name.text) {
        return Err(Problem::consequence());
    }
    let problem = problem.undeclared();
    Err(match event_meant(context.registry, class, name.text) {
        Some(event) => problem.hint(format!("did you mean `{event}`?")),
        None => problem.or_hint("remove `---@override`, or name one of the parent's events"),
    })
}

/// Checks that what an override states agrees with its parent.
fn check_signature(
    context: Context,
    method: &Method,
    stated: Signature,
    owner: &Class,
    parent: &Function,
) -> Result<()> {
    let differs = || {
        let message =
            format!("Override {} signature differs from its reflected parent", parent.name);
        let params =
            parent.params.iter().map(|p| format!("{}: {}", p.name, context.type_name(&p.ty)));
        let params = params.collect::<Vec<_>>().join(", ");
        let (owner, result) = (script_name(&owner.name), context.type_name(&parent.result));
        Problem::new(method.member.name.span, message)
            .hint(format!("{owner} declares {}({params}): {result}", parent.name))
    };
    let (written, marked) = (&method.parameters, means_to_override(method));
    // A graph's entry takes its pins from the parent.
    if context.class.provider == Provider::Blueprint
        && written.is_empty()
        && stated.result.is_none()
    {
        return Ok(());
    }
    if written.len() != parent.params.len() {
        return Err(differs());
    }
    match stated.params {
        Ok(types) => {
            if !types.iter().eq(parent.params.iter().map(|param| &param.ty)) {
                return Err(differs());
            }
            if !written
                .iter()
                .map(|name| name.text)
                .eq(parent.params.iter().map(|p| p.name.as_str()))
            {
                context.needs_profile_two(differs)?;
            }
        }
        Err(untyped) if !marked => return Err(untyped),
        Err(_) => {}
    }
    if stated.result.or((!marked).then_some(Type::Void)).is_some_and(|ty| ty != parent.result) {
        return Err(differs());
    }
    for (written, param) in written.iter().zip(&parent.params) {
        if !param.name.is_empty() && written.text != param.name {
            let message = format!("Parameter {} is declared as {}", written.text, param.name);
            context.needs_profile_two(|| {
                Problem::new(written.span, message)
                    .hint("an override keeps its parent's parameter names")
            })?;
        }
    }
    Ok(())
}

fn check_overridable(class: &str, name: Word, owner: &Class, parent: &Function) -> Result<()> {
    let reason = if !parent.flags.event {
        "it is not an event"
    } else if parent.flags.is_final {
        "it is final"
    } else if parent.access == Access::Private {
        "it is private"
    } else if parent.flags.is_async && !owner.provider.is_script() {
        "it waits in C++"
    } else if parent.params.iter().any(|param| matches!(param.ty, Type::Operand(_))) {
        "scripts cannot receive its parameters"
    } else if parent.flags.is_inexact {
        "its C++ signature has a `long`, a plain `ClassRef` or a const result"
    } else if parent.cpp_name == class {
        "it has the name of this class"
    } else {
        return Ok(());
    };
    let message =
        format!("{}.{} cannot be overridden: {reason}", script_name(&owner.name), parent.name);
    Err(Problem::new(name.span, message).hint("give this method another name"))
}
