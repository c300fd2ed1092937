//! The registry for people: definitions for the Lua language server, and the reference page.

mod language_server;
mod reference;

pub use language_server::lua;
pub use reference::reference;

use epok_model::{Access, Class, Function, Param, Profile, Property};

/// The `.luarc.json` that points a language server at the definitions. Scripts have no standard
/// library, so the server must not offer one.
pub const LUARC: &str = r#"{
  "runtime.version": "Lua 5.2",
  "runtime.builtin": {
    "basic": "disable",
    "bit": "disable",
    "bit32": "disable",
    "coroutine": "disable",
    "debug": "disable",
    "io": "disable",
    "math": "disable",
    "os": "disable",
    "package": "disable",
    "string": "disable",
    "table": "disable",
    "utf8": "disable"
  },
  "workspace.library": [".epok/lua"],
  "diagnostics.globals": ["epok"]
}
"#;

/// The properties that a class adds to what scripts see.
fn own_properties(class: &Class) -> impl Iterator<Item = &Property> {
    class.properties.iter().filter(|property| property.access != Access::Private)
}

/// The methods that a class adds to what scripts can call or override.
fn own_methods(class: &Class, profile: Profile) -> impl Iterator<Item = &Function> {
    class.functions.iter().filter(move |f| !f.flags.overrides && is_visible(f, profile))
}

fn is_visible(function: &Function, profile: Profile) -> bool {
    let is_published = function.flags.callable || function.flags.event;
    is_published && function.access != Access::Private && function.since <= profile.into()
}

/// The parameters for which a script writes an argument.
fn written_params(function: &Function) -> impl Iterator<Item = &Param> {
    function.params.iter().filter(|param| !param.ty.is_implicit())
}
