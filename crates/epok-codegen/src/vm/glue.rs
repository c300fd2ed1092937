//! A class's C++ in the VM modes: its bindings, its table, and a trampoline for each method.

use std::collections::BTreeSet;
use std::fmt::Write;

use epok_ir::ClassBody;
use epok_model::{Function, Name, Registry, Type};

use super::binding::{Binding, members};
use super::{method, table_symbol};
use crate::cpp::runtime::Needs;
use crate::cpp::{signature, type_name};

pub fn definitions(
    registry: &Registry,
    body: &ClassBody,
    bindings: &[&Binding],
    functions: &[method::Function],
) -> String {
    let class = registry.class(&body.class).expect("a body belongs to a class");
    let name = &class.name;
    let needs = Needs::of(registry, body);
    let headers = bindings.iter().flat_map(|binding| &binding.headers).map(String::as_str);
    let headers: BTreeSet<_> =
        headers.chain(needs.headers.iter().map(Name::as_str)).chain(["epok/vm/call.hpp"]).collect();
    let mut text: String =
        headers.iter().map(|header| format!("#include \"{header}\"\n")).collect();
    text += &needs.definitions();

    let _ = writeln!(text, "\ntemplate <> struct epok::vm::Bindings<::{name}> {{");
    let _ = writeln!(text, "    static inline Body bodies[{}];", class.functions.len().max(1));
    for (index, binding) in bindings.iter().enumerate() {
        let _ = writeln!(
            text,
            "\n    static int b{index}(Object& object, [[maybe_unused]] Slot* slots) {{"
        );
        let _ =
            writeln!(text, "        [[maybe_unused]] auto& self = static_cast<::{name}&>(object);");
        for statement in &binding.statements {
            let _ = writeln!(text, "        {statement}");
        }
        text += "    }\n";
    }
    let table: String = (0..bindings.len()).map(|index| format!("b{index}, ")).collect();
    let _ = writeln!(text, "\n    static constexpr Binding table[] = {{{table}nullptr}};\n}};\n");

    let (symbol, scope) = (table_symbol(name), format!("epok::vm::Bindings<::{name}>"));
    let _ = writeln!(text, "extern \"C\" constinit const epok::vm::ClassTable {symbol} = {{");
    let _ = writeln!(text, "    &epok::class_of<::{name}>(), {scope}::bodies, {scope}::table}};");
    for (index, function) in class.functions.iter().enumerate() {
        let probes = crate::debugger::frame(name, function, &body.methods[index]);
        let (body, frame_bytes) =
            (format!("{scope}::bodies[{index}]"), functions[index].frame_bytes);
        text += &trampoline(registry, name, function, &body, frame_bytes, probes);
    }
    text
}

fn trampoline(
    registry: &Registry,
    class: &str,
    function: &Function,
    body: &str,
    frame_bytes: usize,
    probes: Option<String>,
) -> String {
    let mut opening = probes.map(|declaration| declaration + "\n    ").unwrap_or_default();
    let mut words = Vec::new();
    for (index, given) in function.params.iter().enumerate() {
        let mut name = format!("a{index}");
        if given.by_reference && registry.is_large(&given.ty) {
            let _ = write!(opening, "auto {name}_ = {name};\n    ");
            name.push('_');
        }
        words.extend(members(registry, &given.ty, &name));
    }
    if frame_bytes > 0 {
        let _ = write!(opening, "alignas(8) uint8_t frame_[{frame_bytes}];\n    ");
        words.push("&frame_".to_owned());
    }
    let words: String = words.iter().map(|word| format!(", {word}")).collect();
    let result = type_name(registry, &function.result);
    let object = if function.flags.is_static { "::epok::vm::no_object()" } else { "*this" };
    let call = format!("::epok::vm::call({object}, ::{body}{words})");
    let statements = match &function.result {
        Type::Void => format!("if (!::{body}.is_empty()) {call};"),
        ty if registry.is_large(ty) => {
            format!("{result}* result;\n    ::epok::vm::read({call}, result);\n    return *result;")
        }
        ty => format!(
            "{result} result{{}};\n    ::epok::vm::read({call}, {});\n    return result;",
            members(registry, ty, "result").join(", ")
        ),
    };
    let signature =
        signature(registry, Some(class), function, |index, ty| format!("{ty} a{index}"));
    format!("\n{signature} {{\n    {opening}{statements}\n}}\n")
}
