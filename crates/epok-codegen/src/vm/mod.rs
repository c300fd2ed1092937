//! The back end of the two VM modes: a class's bodies as normalized Lua, and the C++ around them.
//!
//! Normalized Lua is plain Lua 5.2 over 32-bit integers and booleans, with each statement on its
//! authored line. A method is one function whose registers hold all that it works with:
//!
//! | Registers | Filled by |
//! | --- | --- |
//! | The arguments, a vector or record as several | the trampoline |
//! | The address of its [frame](memory), if it has one | the trampoline |
//! | Mirrors of the properties that it uses | the runtime, which keeps them in step around calls |
//! | Temporaries and locals | the function |
//!
//! Arithmetic is Lua's own where it cannot overflow, a short test where that is cheaper than a
//! call, and otherwise a call to the Q12 kernel. Everything else is a call to a binding, a few
//! lines of generated C++. Lines, strings and the choice of mirrors are all in the chunk, so the
//! C++ changes only with the class's declarations and with the set of bindings.

mod arithmetic;
mod binding;
mod chunk;
mod expression;
mod glue;
mod lua;
mod memory;
mod method;
mod mirror;
mod native;
mod operand;
mod print;
mod small_arrays;
mod words;

use epok_ir::ClassBody;
use epok_model::Registry;

/// One class, for either VM mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    /// The trampolines and bindings, which follow the class's header in its C++ file.
    pub definitions: String,
    /// The normalized Lua.
    pub chunk: String,
}

/// Generates a class from a body that was checked against `registry`. If it `is_profiled`, each
/// node of a Blueprint tells the profiler that it begins.
pub fn class(registry: &Registry, body: &ClassBody, is_profiled: bool) -> Class {
    let (body, mut imports) = (&epok_ir::lower(registry, body), chunk::Imports::default());
    let translate = |method| method::translate(registry, body, method, &mut imports, is_profiled);
    let functions: Vec<_> = body.methods.iter().map(translate).collect();
    Class {
        definitions: glue::definitions(registry, body, &imports.bindings(), &functions),
        chunk: chunk::text(body, &imports, &functions),
    }
}

/// The symbol of the table that a class's chunk is loaded against.
pub fn table_symbol(class: &str) -> String {
    format!("epok_vm_class_{class}")
}
