//! A Blueprint to Lua, with the statements that the compiler makes of its wires.

mod expression;
mod literal;
mod method;

use std::collections::HashSet;

use epok_blueprint::{Checked, Variable};
use epok_model::{Class, Constant, Profile, Registry, Type, Value, script_name};

/// A Blueprint that compiles, as the script of a game in this profile.
pub fn to_lua(checked: &Checked, class: &Class, registry: &Registry, profile: Profile) -> String {
    let classes = registry.classes().map(|class| class.name.clone());
    let names = classes.chain(registry.enums().map(|declared| declared.name.clone()));
    let names = names.chain(registry.records().map(|record| record.name.clone()));
    let names = names.chain(registry.library_functions().map(|each| each.qualified_name()));
    let mut globals: HashSet<_> =
        names.filter_map(|name| name.split("::").next().map(String::from)).collect();
    let constants = class.constants.iter().filter_map(Constant::as_local);
    globals.extend(constants.chain(["epok", "ipairs", "assert"]).map(String::from));
    let script = Script { class, registry, profile, globals: &globals };

    let (blueprint, name) = (&checked.blueprint, &class.name);
    let parent = script_name(class.parent.as_deref().unwrap_or_default());
    let head = format!("---@class {name} : {parent}\nlocal {name} = {parent}:extend()\n");
    let enums = blueprint.enums.iter().map(|declared| {
        let variants =
            declared.variants.iter().map(|(name, number)| format!("{} = {number}", name.value));
        let (member, variants) =
            (format!("{name}.{}", *declared.name), Vec::from_iter(variants).join(", "));
        format!("{}---@enum {member}\n{member} = {{ {variants} }}\n", comment("---", &declared.doc))
    });
    let mut paragraphs = vec![
        comment("---", &blueprint.doc) + &head,
        enums.chain(blueprint.records.iter().filter_map(|record| script.record(record))).collect(),
        blueprint.constants.iter().filter_map(|constant| script.constant(constant)).collect(),
        blueprint.variables.iter().filter_map(|variable| script.property(variable)).collect(),
    ];
    for (index, graph) in blueprint.graphs.iter().enumerate() {
        let function = class.functions.iter().find(|function| function.name == *graph.name);
        let (flow, types) = (&checked.flows[index], &checked.types[index]);
        paragraphs
            .extend(function.map(|function| method::print(script, graph, flow, types, function)));
    }
    paragraphs.push(format!("{}return {name}\n", comment("--", &blueprint.notes)));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

#[derive(Clone, Copy)]
struct Script<'a> {
    class: &'a Class,
    registry: &'a Registry,
    profile: Profile,
    /// The names that no local may hide.
    globals: &'a HashSet<String>,
}

impl Script<'_> {
    fn record(self, written: &epok_blueprint::Record) -> Option<String> {
        let record = self.registry.record(&format!("{}::{}", self.class.name, *written.name))?;
        let fields = record.fields.iter().zip(&written.fields).map(|(field, written)| {
            let value = self.declared(written, &field.ty, &self.registry.field_default(field));
            format!("{} = {value}", field.name)
        });
        let docs = [&written.doc].into_iter().chain(written.fields.iter().map(|field| &field.doc));
        let doc: String = docs.map(|doc| comment("---", doc)).collect();
        let (name, fields) = (script_name(&record.name), Vec::from_iter(fields).join(", "));
        Some(format!("{doc}{name} = epok.Record({{ {fields} }})\n"))
    }

    fn constant(self, written: &Variable) -> Option<String> {
        let name = written.name.as_str();
        let key = if written.hidden { Constant::local_name(name) } else { name.into() };
        let constant = self.class.constants.iter().find(|constant| constant.name == key)?;
        let (doc, value) =
            (comment("---", &written.doc), self.declared(written, &constant.ty, &constant.value));
        Some(match written.hidden {
            true => format!("{doc}local {name} = {value}\n"),
            false => format!("{doc}{}.{name} = epok.Const({value})\n", self.class.name),
        })
    }

    fn property(self, written: &Variable) -> Option<String> {
        let mut properties = self.class.properties.iter().chain(&self.class.restated);
        let property = properties.find(|property| property.name == *written.name)?;
        let value = self.declared(written, &property.ty, property.default.as_ref()?);
        let value = if written.hidden { format!("epok.Hidden({value})") } else { value };
        let id = written.id.as_ref().map_or(String::new(), |id| format!("---@id {}\n", id.value));
        Some(format!(
            "{}{id}{}.{} = {value}\n",
            comment("---", &written.doc),
            self.class.name,
            property.name
        ))
    }

    fn declared(self, written: &Variable, ty: &Type, value: &Value) -> String {
        match (written.default.as_ref().and_then(|default| default.constant_name()), value) {
            (Some(name), _) => name.text.into(),
            (_, Value::Enum(number)) if self.profile == Profile::One => {
                format!(
                    "epok.Enum({ty}, \"{}\")",
                    self.variant_name(ty, *number).unwrap_or_default()
                )
            }
            (_, Value::Null) if *ty == Type::TEXT && self.profile == Profile::One => {
                "epok.AssetRef(\"Text\")".into()
            }
            _ => self.literal(ty, value),
        }
    }
}

/// Text as lines of comment. One that starts with `@` must not become an annotation.
fn comment(dashes: &str, text: &str) -> String {
    let line = |line: &str| {
        let dashes = if line.trim_start().starts_with('@') { "--" } else { dashes };
        format!("{}\n", format!("{dashes} {}", line.replace('\r', " ")).trim_end())
    };
    text.lines().map(line).collect()
}
