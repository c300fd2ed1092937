//! What a build for the debugger adds: tables of sites, frames, and what its console can call.

use std::collections::BTreeSet;
use std::fmt::Write;

use epok_ir::{Hook, Method};
use epok_model::{
    Access, Callable, Class, Function, LibraryFunction, Operand, ProbedClass, Registry, Type,
};

use crate::cpp::{qualified, type_name};

const HEADER: &str = "epok/drivers/debug/debugger.hpp";

/// What the console can give a function that takes any type. The others need descriptions.
const PLAIN_TYPES: [Type; 7] =
    [Type::Bool, Type::Int32, Type::UInt32, Type::Fixed, Type::Vector2, Type::Vector3, Type::TEXT];

/// What a class's unit needs before its methods.
pub fn sites(probed: &ProbedClass) -> String {
    let (symbol, count) = (ProbedClass::symbol(&probed.class), probed.sites.len().max(1));
    format!(
        "#include \"{HEADER}\"\n\nextern \"C\" {{\nepok::debugger::Site {symbol}[{count}];\n}}\n\n"
    )
}

/// The declaration that opens a method, if it has probes.
pub(crate) fn frame(class: &str, function: &Function, method: &Method) -> Option<String> {
    let probes = method.probes.as_ref()?;
    let (words, symbol) = (probes.words.max(1), ProbedClass::symbol(class));
    let object = if function.flags.is_static { "nullptr" } else { "this" };
    Some(format!(
        "::epok::debugger::Scope<{words}> probes_(::{symbol}, {}, {object});",
        probes.site
    ))
}

/// The function that carries out a hook whose result is of type `ty`.
pub(crate) fn function(registry: &Registry, hook: Hook, ty: &Type) -> String {
    match hook {
        Hook::Recall => format!("epok::debugger::recall<{}>", type_name(registry, ty)),
        _ => format!("epok::debugger::{hook:?}").to_lowercase(),
    }
}

/// The unit with `epok::debugger::callables`, and what each of those is.
pub fn callables(
    registry: &Registry,
    classes: &[&Class],
    has_header: &dyn Fn(&str) -> bool,
) -> (String, Vec<Callable>) {
    let mut table = Table {
        registry,
        headers: BTreeSet::from([HEADER, "epok/core/world.hpp", "epok/services/text.hpp"]),
        entries: Vec::new(),
    };
    let text = "give(epok::text::make(epok::Message() << argument<const char*>(0)))";
    table.entries.push((Callable::MakeText, text.into()));
    table.entries.push((Callable::Settle, "epok::world::settle()".into()));
    classes.iter().for_each(|class| table.members(class));
    let names: BTreeSet<_> = registry.library_functions().map(|it| it.qualified_name()).collect();
    for name in &names {
        let overloads = registry.overloads(name).iter().enumerate();
        for (overload, library) in overloads.filter(|(_, library)| has_header(&library.header)) {
            table.library(library, overload);
        }
    }

    let mut unit: String = table.headers.iter().map(|it| format!("#include \"{it}\"\n")).collect();
    unit += "\nvoid (*const epok::debugger::callables[])() = {\n";
    for (_, code) in &table.entries {
        _ = writeln!(unit, "    [] {{ {code}; }},");
    }
    (unit + "};\n", table.entries.into_iter().map(|entry| entry.0).collect())
}

struct Table<'a> {
    registry: &'a Registry,
    headers: BTreeSet<&'a str>,
    entries: Vec<(Callable, String)>,
}

impl<'a> Table<'a> {
    /// The object comes after the arguments.
    fn members(&mut self, class: &'a Class) {
        let is_public = |it: &&Function| it.flags.callable && it.access == Access::Public;
        let is_callable = |it: &&Function| class.provider.is_script() || is_public(it);
        for function in class.functions.iter().filter(is_callable) {
            let (owner, name) = (qualified(&class.name), &function.cpp_name);
            self.add(&class.header, function, None, |arguments| {
                let target = match function.flags.is_static {
                    true => format!("{owner}::{name}"),
                    false => format!("argument<{owner}*>({arguments})->{name}"),
                };
                let (class, name) = (class.name.clone(), function.name.clone());
                (Callable::Member { class, name, arguments }, target)
            });
        }
    }

    fn library(&mut self, library: &'a LibraryFunction, overload: usize) {
        let LibraryFunction { namespace, header, function } = library;
        let target = format!("::{namespace}::{}", function.cpp_name).replace("::::", "::");
        let is_generic = function.params.iter().any(|param| param.ty.takes_any());
        let types = if is_generic { PLAIN_TYPES.map(Some).into() } else { vec![None] };
        for any in types {
            self.add(header, function, any.as_ref(), |arguments| {
                let (name, any) = (library.qualified_name(), any.clone());
                (Callable::Library { name, overload, arguments, any }, target.clone())
            });
        }
    }

    /// Only C++ knows the defaults of optional parameters, so each number of arguments has an entry.
    fn add(
        &mut self,
        header: &'a str,
        function: &'a Function,
        any: Option<&Type>,
        name: impl Fn(usize) -> (Callable, String),
    ) {
        let Function { params, result, flags, .. } = function;
        let arguments =
            params.iter().enumerate().map(|(at, param)| self.argument(at, &param.ty, any));
        let arguments: Option<Vec<_>> = arguments.collect();
        // The engine's waits do nothing else.
        let Some(arguments) = arguments.filter(|_| !(flags.is_async && flags.pure)) else { return };
        self.headers.insert(header);
        for ty in params.iter().map(|param| &param.ty).chain([result]) {
            self.include(ty);
        }
        for count in params.iter().filter(|param| !param.optional).count()..=params.len() {
            let (callable, target) = name(count);
            let call = format!("{target}({})", arguments[..count].join(", "));
            let code = match (function.result_operand(), any) {
                (Some(index), Some(ty)) => {
                    format!("{call}; give(argument<{}>({index}))", type_name(self.registry, ty))
                }
                _ if flags.is_async || *result == Type::Void => {
                    format!("static_cast<void>({call})")
                }
                _ => format!("give<{}>({call})", type_name(self.registry, result)),
            };
            self.entries.push((callable, code));
        }
    }

    /// `None` for what the host cannot pass.
    fn argument(&self, index: usize, ty: &Type, any: Option<&Type>) -> Option<String> {
        let spelled = type_name(self.registry, ty);
        let given = |ty: &str| format!("argument<{ty}>({index})");
        Some(match ty {
            _ if ty.takes_any() => format!("{spelled}({})", given(&type_name(self.registry, any?))),
            Type::Operand(Operand::ClassName(_)) => {
                format!("{spelled}(class_with({}))", given("uint32_t"))
            }
            Type::Operand(Operand::Message) => format!("{spelled}() << {}", given("const char*")),
            Type::Operand(Operand::Method) => {
                format!(
                    "epok::find_method(*{}, (&{})[1])",
                    given("epok::Object*"),
                    given("uint32_t")
                )
            }
            _ => given(&spelled),
        })
    }

    /// A reference to a script's class is only declared where it is used.
    fn include(&mut self, ty: &'a Type) {
        match ty {
            Type::Ref(class) | Type::Class(class) => {
                self.headers.extend(self.registry.class(class).map(|class| class.header.as_str()));
            }
            Type::Array(element, _) => self.include(element),
            _ => {}
        }
    }
}
