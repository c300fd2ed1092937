//! 2D graphics, UI, particles and assets, checked pixel by pixel on the emulated console.

mod art;
mod builds;
mod builtins;
mod interface;
mod layout;
mod menus;
mod particles;
mod sheets;
mod sprites;
mod tile_maps;

use psxtask_testkit::Game;

const PSXTASK: &str = env!("CARGO_BIN_EXE_test-xtask");

/// A game whose one scene has these actors, on black.
fn game(actors: &[String]) -> Game {
    Game::new(PSXTASK).scene("main", &scene(actors))
}

fn scene(actors: &[String]) -> String {
    // An inner camera, if any, comes first and wins.
    actors.concat() + &actor("Actor2D", "position = [160, 120]", "Camera2DComponent", "")
}

/// An actor with these lines and one component.
fn actor(class: &str, lines: &str, component: &str, properties: &str) -> String {
    format!(
        "[[actor]]\nclass = '{class}'\n{lines}\n\
         [[actor.component]]\nclass = '{component}'\nproperties = {{ {properties} }}\n"
    )
}

/// A UI actor with one component.
fn widget([x, y, width, height]: [i32; 4], component: &str, properties: &str) -> String {
    let rect = format!("rect_position = [{x}, {y}]\nrect_size = [{width}, {height}]");
    actor("UIActor", &rect, component, properties)
}
