//! What a game does not use costs it nothing.

use psxtask_testkit::Game;

use crate::PSXTASK;

#[test]
fn the_release_cube_fits_in_32_kib() {
    let game = Game::copy_of(PSXTASK, "examples/cube");
    let built = game.run(&["psx", "--release"]).succeeded();
    let size = std::fs::metadata(built.last_line()).unwrap().len();
    assert!(size <= 32 * 1024, "it takes {size} bytes; `size --release -p cube` says for what");
}
