//! Blueprints, as far as they can be tested with no console.

mod conversion;
mod diagnostics;
mod edits;
mod palette;
mod traces;
mod wires;

use std::sync::LazyLock;

use epok_compiler::{Compilation, Options, Unit};
use epok_model::{Profile, Registry};

use crate::Game;

const PATH: &str = "assets/blueprints/Thing.toml";

/// Compiles against the engine alone, which is far quicker than a snapshot.
fn compile(units: Vec<Unit>) -> (Registry, Compilation) {
    static ENGINE: LazyLock<Registry> =
        LazyLock::new(|| Game::new(&[]).snapshot().analysis().registry.clone());
    let (mut registry, scenes) = (ENGINE.clone(), ["main".to_owned()]);
    let options = Options { profile: Profile::Two, scenes: &scenes, lacks_declarations: false };
    let compilation = epok_compiler::compile(units, &mut registry, options);
    for body in &compilation.bodies {
        assert_eq!(epok_ir::verify(&registry, body), Ok(()));
    }
    (registry, compilation)
}

fn compile_thing(text: &str) -> (Registry, Compilation) {
    compile(vec![epok_blueprint::unit(PATH, text, None)])
}

/// The Lua of a Blueprint that compiles.
fn lua_of(text: &str, registry: &Registry) -> String {
    let scenes = ["main".to_owned()];
    let checked = epok_blueprint::Checked::new(
        PATH,
        text,
        registry,
        Options { scenes: &scenes, ..Options::default() },
    );
    epok_convert::to_lua(
        &checked.unwrap(),
        registry.class("Thing").unwrap(),
        registry,
        Profile::Two,
    )
}

fn compile_lua(text: &str) -> (Registry, Compilation) {
    compile(vec![epok_lua::Script { path: "assets/scripts/Thing.lua", text, id: None }.unit()])
}
