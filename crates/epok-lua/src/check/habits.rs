//! What to write in place of Lua's standard library, which scripts do not have.

use epok_model::Registry;

/// By a function's name, or by its library's.
const INSTEAD: [(&[&str], &str); 16] = [
    (&["print", "io"], "use epok.log"),
    (&["wait", "sleep", "task.wait"], "write `epok.wait(seconds)`, in a method marked `---@async`"),
    (
        &["coroutine"],
        "mark a method `---@async`, wait in it with epok.wait, and start it with epok.start",
    ),
    (
        &["table.insert", "table.remove"],
        "an array has a fixed length: declare `epok.Array(8, value)`, and count the elements in use",
    ),
    (&["table.concat"], "join texts with `..`"),
    (&["table", "unpack", "next"], "loop over an array with `for index, item in ipairs(array)`"),
    (&["math.pi", "math.rad", "math.deg"], "angles are in degrees, so half a turn is 180.0"),
    (&["math.huge"], "the largest Fixed is 524287.0"),
    (&["math.fmod"], "use `%`"),
    (&["math"], "the functions on numbers are in epok.math"),
    (
        &["tostring", "string.format"],
        "join values to a text with `..`, as in `\"Lap \" .. self.lap`",
    ),
    (&["string"], "a text has `..`, `#`, `==` and the functions of epok.text"),
    (
        &["tonumber", "type"],
        "types are known when the game is built; epok.Int32 and epok.Fixed convert numbers",
    ),
    (
        &["error", "pcall", "xpcall"],
        "`assert(condition, text)` stops the object, and nothing catches it",
    ),
    (&["os"], "the game's clock is in epok.time"),
    (&["bit", "bit32"], "use epok.math.band, bor, bxor, bnot, lshift and rshift"),
];

/// The hint for a dotted name of the standard library, if it is one.
pub fn instead_of(name: &str, registry: &Registry) -> Option<String> {
    let (library, function) = name.split_once('.').unwrap_or((name, ""));
    let ours = match library {
        "math" | "bit" | "bit32" => format!("epok::math::{function}"),
        "string" => format!("epok::text::{function}"),
        _ => String::new(),
    };
    if !registry.overloads(&ours).is_empty() {
        let unit = if ["sin", "cos", "atan2"].contains(&function) {
            ", whose angles are in degrees"
        } else {
            ""
        };
        return Some(format!("use {}{unit}", epok_model::script_name(&ours)));
    }
    let advice = |name| INSTEAD.iter().find(|(names, _)| names.contains(&name));
    advice(name).or_else(|| advice(library)).map(|(_, advice)| (*advice).to_owned())
}
