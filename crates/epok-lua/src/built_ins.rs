//! The functions and the annotations that are Lua's syntax, and so are not in the registry.

/// A call that the front end itself understands.
pub struct BuiltIn {
    /// As C++ would write it.
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// The first profile that has it.
    pub since: u8,
    pub doc: &'static str,
}

const fn built_in(
    name: &'static str,
    parameters: &'static [&'static str],
    since: u8,
    doc: &'static str,
) -> BuiltIn {
    BuiltIn { name, parameters, since, doc }
}

/// Every such call.
#[rustfmt::skip]
pub const BUILT_INS: &[BuiltIn] = &[
    built_in("assert", &["condition: Bool", "text?: Text"], 2,
        "Stops the object, and reports the text, unless the condition holds."),
    built_in("ipairs", &["array"], 2, "In a `for`: each index of an array, with its element."),
    built_in("epok::actors", &["class: string"], 2,
        "In a `for`: each actor of a class and its subclasses."),
    built_in("epok::variants", &["enum"], 2, "In a `for`: each variant of an enum."),
    built_in("epok::start", &["call"], 2, "Calls an async method, and goes on without waiting."),
    built_in("epok::ActorRef", &["class?"], 1, "A null reference to an actor."),
    built_in("epok::Array", &["length: Int32", "value"], 2, "An array of copies of one value."),
    built_in("epok::AssetRef", &["kind: string", "path?: string"], 1, "A reference to an asset."),
    built_in("epok::Bool", &["value"], 1, "A Bool."),
    built_in("epok::ClassRef", &["base", "class?"], 1, "A reference to a class."),
    built_in("epok::ComponentRef", &["class?"], 1, "A null reference to a component."),
    built_in("epok::Const", &["value"], 2, "Declares a constant of the class."),
    built_in("epok::Enum", &["enum", "variant: string"], 1, "A variant of an enum."),
    built_in("epok::Fixed", &["number"], 1, "The number as a Fixed."),
    built_in("epok::Hidden", &["value"], 1, "Declares a property that scenes cannot set."),
    built_in("epok::Int32", &["number"], 1, "The number as an Int32."),
    built_in("epok::ObjectRef", &["class?"], 1, "A null reference to an object."),
    built_in("epok::Record", &["fields"], 2, "Declares a record, from its fields' defaults."),
    built_in("epok::UInt32", &["number"], 1, "The number as a UInt32."),
    built_in("epok::Vector2", &["x: Fixed", "y: Fixed"], 1, "A vector."),
    built_in("epok::Vector3", &["x: Fixed", "y: Fixed", "z: Fixed"], 1, "A vector."),
];

/// The keywords that a method's body may use.
pub const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "if", "in", "local", "nil",
    "not", "or", "return", "self", "then", "true", "while",
];

/// What may follow `---@`.
pub const ANNOTATIONS: [&str; 8] =
    ["async", "class", "enum", "id", "override", "param", "return", "type"];
