//! The headers of a generated class. They hold no line numbers, so editing a body changes none.

use std::collections::BTreeSet;
use std::fmt::Write;

use epok_ir::cpp_identifier;
use epok_model::{Class, Enum, Function, Name, Provider, Registry, Type};

use super::spelling::{self, qualified, signature, type_name, value};

/// The paths and texts of the class's header and, if it declares enums, of theirs. Those stand
/// apart so that two classes can use each other's.
pub fn headers(registry: &Registry, class: &Class) -> Vec<(String, String)> {
    let mut files = vec![(class.header.to_string(), class_header(registry, class))];
    let enums: Vec<_> = registry.enums_of(&class.name).map(|(_, declared)| declared).collect();
    files.extend(
        enums.first().map(|first| (first.header.to_string(), enum_header(registry, class, &enums))),
    );
    files
}

fn enum_header(registry: &Registry, class: &Class, enums: &[&Enum]) -> String {
    let mut text =
        format!("// The enums of {}. Generated: do not edit.\n#pragma once\n\n", class.name);
    _ = writeln!(text, "#include <stdint.h>\n\nnamespace epok::enums::{} {{", class.name);
    for declared in enums {
        let name = declared.cpp_name.rsplit("::").next().unwrap_or_default();
        _ = writeln!(text, "enum class {name} : int32_t {{");
        for variant in &declared.variants {
            let identifier = spelling::variant_identifier(registry, declared, &variant.name);
            _ = writeln!(text, "    {identifier} = {},", variant.value);
        }
        text.push_str("};\n");
    }
    text + "}\n"
}

fn class_header(registry: &Registry, class: &Class) -> String {
    let name = &class.name;
    let mut text = format!("// The class {name}. Generated: do not edit.\n#pragma once\n\n");
    text.push_str(&dependencies(registry, class));
    let parent = qualified(class.parent.as_deref().unwrap_or_default());
    _ = writeln!(text, "\nclass {name} : public {parent} {{\npublic:");
    for property in &class.properties {
        let ty = type_name(registry, &property.ty);
        let default =
            property.default.as_ref().map(|default| value(registry, &property.ty, default));
        _ = writeln!(
            text,
            "    {ty} {} = {};",
            property.cpp_name,
            default.as_deref().unwrap_or("{}")
        );
    }
    if !class.properties.is_empty() {
        text.push('\n');
    }
    for function in &class.functions {
        _ = writeln!(text, "    {};", declaration(registry, function));
    }
    _ = writeln!(text, "\n    friend struct epok::vm::Bindings<{name}>;\n}};");
    if !class.constants.is_empty() {
        _ = writeln!(text, "\nnamespace epok::constants::{name} {{");
        for constant in &class.constants {
            let (ty, identifier) = (&constant.ty, spelling::identifier(registry, &constant.name));
            let value = value(registry, ty, &constant.value);
            _ = writeln!(
                text,
                "inline constexpr {} {identifier} = {value};",
                type_name(registry, ty)
            );
        }
        text.push_str("}\n");
    }
    text
}

fn declaration(registry: &Registry, function: &Function) -> String {
    let mut used: Vec<Name> = Vec::new();
    let declarator = signature(registry, None, function, |index, ty| {
        let is_taken = |name: &str| registry.is_macro(name) || used.iter().any(|u| u == name);
        let name = cpp_identifier(&function.params[index].name, is_taken);
        used.push(name.clone());
        format!("{ty} {name}")
    });
    if function.flags.overrides {
        declarator + " override"
    } else {
        format!("virtual {declarator}")
    }
}

/// The includes, and declarations of the generated classes that are only referred to.
fn dependencies(registry: &Registry, class: &Class) -> String {
    let parent = class.parent.as_deref().and_then(|parent| registry.class(parent));
    let mut includes: BTreeSet<Name> = parent.iter().map(|parent| parent.header.clone()).collect();
    includes.insert("epok/script/class.hpp".into());
    let mut referred = BTreeSet::new();
    let signatures = class.functions.iter().flat_map(|function| {
        function.params.iter().map(|param| &param.ty).chain([&function.result])
    });
    let data = class.properties.iter().map(|p| &p.ty).chain(class.constants.iter().map(|c| &c.ty));
    for ty in data.chain(signatures) {
        match referent(registry, ty) {
            Some(other) if other.provider.is_script() || other.provider == Provider::Prefab => {
                referred.insert(&other.name);
            }
            _ => includes.extend(spelling::header_of(registry, ty)),
        }
    }
    let includes = includes.iter().map(|header| format!("#include \"{header}\"\n"));
    includes.chain(referred.iter().map(|other| format!("class {other};\n"))).collect()
}

fn referent<'a>(registry: &'a Registry, ty: &Type) -> Option<&'a Class> {
    match ty {
        Type::Ref(class) | Type::Class(class) => registry.class(class),
        Type::Array(element, _) => referent(registry, element),
        _ => None,
    }
}
