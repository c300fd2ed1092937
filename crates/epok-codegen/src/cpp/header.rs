//! The headers of a generated class. They hold no line numbers, so editing a body changes none.

use std::collections::BTreeSet;
use std::fmt::Write;

use epok_ir::cpp_identifier;
use epok_model::{
    Class, Constant, Enum, Function, Name, Property, Provider, Record, Registry, Type, script_name,
};

use super::runtime::run_member;
use super::spelling::{self, qualified, signature, type_name, value};

/// The paths and texts of the class's header, and of those of its enums and records. These stand
/// apart so that two classes can use each other's.
pub fn headers(registry: &Registry, class: &Class) -> Vec<(String, String)> {
    let mut files = vec![(class.header.to_string(), class_header(registry, class))];
    let enums: Vec<_> = registry.enums_of(&class.name).map(|(_, declared)| declared).collect();
    files.extend(
        enums.first().map(|first| (first.header.to_string(), enum_header(registry, class, &enums))),
    );
    for (_, record) in registry.records_of(&class.name) {
        files.push((record.header.to_string(), record_header(registry, class, record)));
    }
    files
}

fn record_header(registry: &Registry, class: &Class, record: &Record) -> String {
    let title = script_name(&record.name);
    let mut text = format!("// The record {title}. Generated: do not edit.\n#pragma once\n\n");
    text += &dependencies(registry, None, record.fields.iter().map(|field| &field.ty));
    let name = type_name(registry, &Type::Record(record.name.clone()));
    let name = name.rsplit("::").next().unwrap_or_default();
    _ = writeln!(text, "\nnamespace epok::records::{} {{\nstruct {name} {{", class.name);
    for (index, field) in record.fields.iter().enumerate() {
        let member = spelling::field_identifier(registry, &record.name, index);
        _ = writeln!(text, "    {} {member};", type_name(registry, &field.ty));
    }
    text + "};\n}\n"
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
    // The other constants of a file are written out where they are used.
    let is_stored =
        |constant: &&Constant| constant.as_local().is_none() || registry.is_large(&constant.ty);
    let constants: Vec<_> = class.constants.iter().filter(is_stored).collect();
    let signatures = class.functions.iter().flat_map(|function| {
        function.params.iter().map(|param| &param.ty).chain([&function.result])
    });
    let data = class.properties.iter().map(|p| &p.ty).chain(constants.iter().map(|c| &c.ty));
    text += &dependencies(registry, class.parent.as_deref(), data.chain(signatures));
    let parent = qualified(class.parent.as_deref().unwrap_or_default());
    _ = writeln!(text, "\nclass {name} : public {parent} {{\npublic:");
    for property in &class.properties {
        if let Some(number) = class.runs.iter().position(|run| run.state == property.name) {
            _ = writeln!(text, "    epok::runs::Run {};", run_member(number));
            continue;
        }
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
    text += &constructor(registry, class);
    for function in &class.functions {
        _ = writeln!(text, "    {};", declaration(registry, function));
    }
    _ = writeln!(text, "\n    friend struct epok::vm::Bindings<{name}>;\n}};");
    if !constants.is_empty() {
        _ = writeln!(text, "\nnamespace epok::constants::{name} {{");
        for constant in constants {
            let (ty, identifier) =
                (&constant.ty, spelling::constant_identifier(registry, constant));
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

/// The constructor that sets the defaults which the class restates, if there are any.
fn constructor(registry: &Registry, class: &Class) -> String {
    let store = |property: &Property| {
        let (owner, _) = registry.property(&class.name, &property.name)?;
        let default = value(registry, &property.ty, property.default.as_ref()?);
        Some(format!(
            "        this->{}::{} = {default};\n",
            qualified(&owner.name),
            property.cpp_name
        ))
    };
    let stores: String = class.restated.iter().filter_map(store).collect();
    if stores.is_empty() { stores } else { format!("    {}() {{\n{stores}    }}\n", class.name) }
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
    } else if function.flags.is_static {
        format!("static {declarator}")
    } else {
        format!("virtual {declarator}")
    }
}

/// The includes, and declarations of the generated classes that are only referred to.
fn dependencies<'a>(
    registry: &Registry,
    parent: Option<&str>,
    types: impl Iterator<Item = &'a Type>,
) -> String {
    let parent = parent.and_then(|parent| registry.class(parent));
    let mut includes: BTreeSet<Name> = parent.iter().map(|parent| parent.header.clone()).collect();
    includes.insert("epok/script/class.hpp".into());
    let mut referred = BTreeSet::new();
    for ty in types {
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
