//! The parts of a build for the debugger that depend on the whole game.

use std::collections::BTreeSet;

use epok_codegen::{cpp, debugger};
use epok_model::{Callable, DebugInfo, Description, Name};

use crate::CheckedGame;

/// The console can call what these declare in any game. The rest of the engine is linked only if a
/// script uses it, since it might not fit.
const ALWAYS_CALLABLE: [&str; 6] = [
    "epok/core/builtins.hpp",
    "epok/core/input.hpp",
    "epok/services/log.hpp",
    "epok/services/math.hpp",
    "epok/services/text.hpp",
    "epok/services/time.hpp",
];

/// The unit through which the debugger's console makes its calls, and what it can call.
pub fn callables(game: &CheckedGame) -> (String, Vec<Callable>) {
    let (registry, live) = (&game.registry, game.live_classes());
    let used: BTreeSet<Name> =
        game.bodies.iter().flat_map(|body| cpp::includes(registry, body)).collect();
    let has_header = |header: &str| {
        !header.starts_with("epok/") || ALWAYS_CALLABLE.contains(&header) || used.contains(header)
    };
    let classes =
        registry.classes().filter(|it| it.provider.is_script() || live.contains(&it.name));
    debugger::callables(registry, &classes.collect::<Vec<_>>(), &has_header)
}

/// Adds the sites, and the declarations that the console's expressions are checked against.
pub fn describe(game: &CheckedGame, description: Description) -> Description {
    let classes = game.bodies.iter().map(|body| epok_ir::add_probes(&game.registry, body).1);
    let debug = Some(DebugInfo { classes: classes.collect(), callables: callables(game).1 });
    Description { registry: game.registry.clone(), debug, ..description }
}
