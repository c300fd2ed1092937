//! Turns a Lua class into a Blueprint, and a Blueprint into Lua. Both directions start from a game
//! that compiles, and keep the class's members, names, comments and order of evaluation.

mod to_blueprint;
mod to_lua;

pub use to_blueprint::{spell, to_blueprint};
pub use to_lua::to_lua;
