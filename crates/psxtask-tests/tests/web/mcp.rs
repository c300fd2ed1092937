//! `mcp` and `edit --mcp`, driven by the TypeScript SDK's client.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use psxtask_testkit::{Game, Outcome};

use super::editor::{CACHE, Editor, with_own_cache};
use super::{XTASK, node};

#[test]
fn a_client_changes_and_plays_a_game_on_stdio_and_over_http() {
    let game = Game::copy_of(XTASK, "examples/cube").settings("lua_profile = 2");
    // It makes the server, which can take longer than a client waits.
    let editor = Editor::start(&game, game.root(), &["--mcp=0"]);
    let token = CACHE.join("psxtask/editor/mcp-token");
    assert_eq!(fs::metadata(&token).unwrap().permissions().mode() & 0o077, 0);

    let mut client = with_own_cache(node("mcp.js"));
    client.args([XTASK, &editor.urls[1], token.as_str()]).current_dir(game.root());
    Outcome::of(&mut client).succeeded();
}
