//! The C++ tables of classes, and of the game as a whole.

use std::collections::{BTreeMap, BTreeSet};

use epok_model::{
    Access, Class, Domain, Function, Intrinsic, Name, Property, Registry, Saved, Slot,
};

use crate::cpp::intrinsic_member;
use crate::cpp::runtime::run_member;

/// Slots beyond what the pools can fill, over which a busy pool's generations spread.
pub const SPARE_SLOTS: usize = 8;

/// Each class that can have instances, with the room in its pool.
pub type Pools = BTreeMap<Name, u32>;

/// What the game's own table says.
pub struct Totals<'a> {
    pub pools: &'a Pools,
    /// How many objects can have a handle at once.
    pub slots: usize,
    pub scenes: usize,
    /// Whether a scene or a prefab attaches one actor to another.
    pub attaches: bool,
    pub is_vm: bool,
}

/// A unit that defines the tables and pools of these classes.
pub fn unit(registry: &Registry, pools: &Pools, classes: &[&Class]) -> String {
    let headers: BTreeSet<_> = classes.iter().map(|class| class.header.as_str()).collect();
    let mut text: String =
        headers.iter().map(|header| format!("#include \"{header}\"\n")).collect();
    text += "#include \"epok/core/class_table.hpp\"\n\nnamespace epok {\n";
    if classes.len() > 1 {
        text += "\n";
        text.extend(classes.iter().map(|class| {
            format!("template <> const ClassInfo Reflect<::{}>::info;\n", class.name)
        }));
    }
    text.extend(classes.iter().map(|class| class_tables(registry, pools, class)));
    text + "\n} // namespace epok\n"
}

/// The unit that lists the classes. It includes none of their headers, so it compiles at once.
pub fn game(registry: &Registry, totals: &Totals) -> String {
    let Totals { pools, scenes, .. } = totals;
    let lineages = pools.keys().flat_map(|class| registry.ancestry(class));
    let live: BTreeMap<_, _> = lineages.map(|class| (&class.name, class)).collect();
    let declarations: String = live.keys().map(|name| forward_declaration(name)).collect();
    let classes: String =
        pools.keys().map(|name| format!("    &class_of<::{name}>(),\n")).collect();
    let list = |table: &str, has_any: &dyn Fn(&Class) -> bool| -> String {
        let names = live.values().filter(|class| has_any(class)).map(|class| &class.name);
        names
            .map(|name| format!("    {{&class_of<::{name}>(), Reflect<::{name}>::{table}}},\n"))
            .collect()
    };
    let events = list("events", &|class| events(class).next().is_some());
    let numbers = list("numbers", &|class| own_slots(registry, class).1.iter().any(is_number));
    let runs = list("run_table", &|class| !class.runs.is_empty());
    // Slot 0 is the null handle's.
    let slots = 1 + totals.slots;
    let attach = if totals.attaches { "&Actor::attach_to" } else { "nullptr" };
    let (vm_header, start) =
        if totals.is_vm { ("#include \"epok/vm/vm.hpp\"\n", " vm::start(); ") } else { ("", "") };
    format!(
        "#include \"epok/core/world.hpp\"\n{vm_header}\n{declarations}\n\
         namespace epok::generated {{\n\n\
         constinit const ClassInfo* const classes[] = {{\n{classes}    nullptr,\n}};\n\n\
         constinit const ClassEvents class_events[] = {{\n{events}    {{}},\n}};\n\n\
         constinit const ClassNumbers class_numbers[] = {{\n{numbers}    {{}},\n}};\n\n\
         constinit const ClassRuns class_runs[] = {{\n{runs}    {{}},\n}};\n\n\
         ObjectSlot slots[{slots}];\n\
         SlotRuns slot_runs[{slots}];\n\
         const uint32_t slot_count = {slots};\n\
         const uint32_t scene_count = {scenes};\n\
         bool (Actor::*const attach)(Actor*) = {attach};\n\n\
         void start() {{{start}}}\n\n\
         }} // namespace epok::generated\n"
    )
}

fn forward_declaration(class: &str) -> String {
    match class.rsplit_once("::") {
        Some((namespace, name)) => format!("namespace {namespace} {{ class {name}; }}\n"),
        None => format!("class {class};\n"),
    }
}

fn class_tables(registry: &Registry, pools: &Pools, class: &Class) -> String {
    let name = &class.name;
    let mut text = String::new();
    let mut table = |entry: &str, member: &'static str, rows: Vec<String>, end: &str| {
        if rows.is_empty() {
            return "nullptr";
        }
        let rows: String = rows.iter().map(|row| format!("    {row},\n")).collect();
        text += &format!(
            "\ntemplate <> constinit const {entry} Reflect<::{name}>::{member}[] = {{\n{rows}{end}}};\n"
        );
        member
    };

    let (first, slots) = own_slots(registry, class);
    let rows = slots.iter().map(|slot| property_row(class, slot, registry)).collect();
    let properties = table("PropertyInfo", "properties", rows, "");

    let number = |slot: &Slot| format!("{{console_id(0, \"{}\"), {}}}", slot.name, slot.index);
    let rows = slots.iter().filter(|slot| is_number(slot)).map(number);
    table("NumberInfo", "numbers", rows.collect(), "    {},\n");

    let rows = (0..class.runs.len()).map(|number| run_row(registry, class, number));
    table("runs::Info", "run_table", rows.collect(), "    {},\n");

    let rows = registry.component_members(name).into_iter().map(|(owner, member)| {
        format!(
            "{{&class_of<::{}>(), offsetof(::{}, {})}}",
            member.class, owner.name, member.cpp_name
        )
    });
    let members = table("MemberInfo", "members", rows.collect(), "    {},\n");

    let rows = events(class)
        .map(|event| format!("EPOK_EVENT_INFO(::{name}, {}, \"{}\")", event.cpp_name, event.name));
    table("EventInfo", "events", rows.collect(), "    {},\n");

    let room = pools.get(name).copied().unwrap_or(0);
    let parent =
        class.parent.as_ref().map_or("nullptr".into(), |parent| format!("&class_of<::{parent}>()"));
    text + &format!(
        "\ntemplate <> constinit const ClassInfo Reflect<::{name}>::info =\n    \
         describe<::{name}, {room}>(\"{name}\", {parent}, {first}, {properties}, {members});\n"
    )
}

/// The index at which a class's layout stops being its parent's, and the slots from there on.
fn own_slots<'a>(registry: &'a Registry, class: &Class) -> (usize, Vec<Slot<'a>>) {
    let mut layout = registry.layout(&class.name);
    let inherited = class.parent.as_ref().map(|parent| registry.layout(parent)).unwrap_or_default();
    let is_same = |(own, parent): &(&Slot, &Slot)| own.name == parent.name && own.ty == parent.ty;
    let first = layout.iter().zip(&inherited).take_while(is_same).count();
    (first, layout.split_off(first))
}

/// Whether a tween can find a value by its name.
fn is_number(slot: &Slot) -> bool {
    slot.ty.is_tweenable() && !slot.property.is_some_and(Property::is_internal)
}

/// An `epok::runs::Info`.
fn run_row(registry: &Registry, class: &Class, number: usize) -> String {
    let (name, run) = (&class.name, &class.runs[number]);
    let member = |saved: &Saved| {
        &registry.property(name, &saved.property).expect("a run adds it").1.cpp_name
    };
    let (_, function) = registry.method(name, &run.method).expect("a run has a method");
    let argument = |index| {
        run.arguments.get(index).map_or("{}".to_owned(), |it| format!("self.{}", member(it)))
    };
    let arguments: Vec<_> = (0..function.params.len()).map(argument).collect();
    let results = run.waits.iter().map(|wait| match wait.result {
        Some(index) => {
            format!("PropertyInfo EPOK_PROPERTY_INFO(::{name}, {})", member(&wait.locals[index]))
        }
        None => "PropertyInfo{}".to_owned(),
    });
    format!(
        "{{console_id(0, \"{state}\"), console_id(0, \"{}\"), \"{state}\", offsetof(::{name}, {}),\n     \
         [](Object& owner) {{ auto& self = static_cast<::{name}&>(owner); self.::{name}::{}({}); }},\n     \
         runs::results<{}>}}",
        run.method,
        run_member(number),
        function.cpp_name,
        arguments.join(", "),
        results.collect::<Vec<_>>().join(", "),
        state = run.state,
    )
}

fn property_row(class: &Class, slot: &Slot, registry: &Registry) -> String {
    if let Some(property) = slot.property {
        let owner =
            registry.property(&class.name, &property.name).map_or(class, |(owner, _)| owner);
        return format!("EPOK_PROPERTY_INFO(::{}, {})", owner.name, property.cpp_name);
    }
    let intrinsic = Intrinsic::from_name(&slot.name).expect("every other slot is an intrinsic");
    let domain = registry.domain(&class.name);
    let member = intrinsic_member(domain, intrinsic);
    match domain {
        Domain::UI => format!("EPOK_PROPERTY_INFO(UIActor, {member})"),
        _ => format!("{{offsetof(Actor, transform.{member}), {}}}", registry.size_of(&slot.ty)),
    }
}

/// The methods that can be called by name: by a timeline's marker, or by a timer after a reload.
fn events(class: &Class) -> impl Iterator<Item = &Function> {
    class.functions.iter().filter(|function| {
        let flags = function.flags;
        (flags.callable || flags.event)
            && !flags.overrides
            && function.access == Access::Public
            && function.params.is_empty()
    })
}
