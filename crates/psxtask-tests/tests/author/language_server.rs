//! `lsp`: the protocol, as Neovim speaks it and as no client should.

use psxtask_testkit::{Game, LanguageClient, Outcome, repository};
use serde_json::{Value, json};

use crate::uuid_of;

const GUARD: &str = "assets/scripts/the guards/Guard.lua";
const SCENE: &str = "assets/scenes/main.toml";
/// The emoji is one character, two UTF-16 units and four bytes.
const TEXT: &str = "local Guard = epok.Actor3D:extend() Guard.cry = \"é😀\"
--- Metres a second.
Guard.speed = 2.5
function Guard:tick(delta_seconds)
    epok.log(\"é😀\", self.speed)
end
return Guard
";

fn game() -> Game {
    Game::in_folder(env!("CARGO_BIN_EXE_test-xtask"), "my game")
        .settings("lua_profile = 2")
        .file(GUARD, TEXT)
        .file(SCENE, "\u{feff}actor = [{ class = \"Guard\", properties = { speed = 1 } }]\r\n")
}

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn neovim_edits_a_game_with_the_lines_of_the_manual() {
    let game = game().file(GUARD, format!("\u{feff}{}", TEXT.replace('\n', "\r\n")));
    game.run(&["check"]).succeeded();
    let uuid = uuid_of(&game, "the guards/Guard.lua").unwrap();

    let manual = std::fs::read_to_string(repository().join("docs/ide.md")).unwrap();
    let lines = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let tool = format!("{:?}", env!("CARGO_BIN_EXE_test-xtask"));
    game.write("target/init.lua", lines.replace("\"cargo\", \"xtask\"", &tool));
    game.write("target/session.lua", include_str!("neovim.lua"));
    let mut neovim = std::process::Command::new("nvim");
    neovim.args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "target/init.lua",
        "-S",
        "target/session.lua",
    ]);
    for folder in ["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        neovim.env(folder, game.root().join("target/home"));
    }
    Outcome::of(neovim.current_dir(game.root())).succeeded();

    let renamed = TEXT.replace("Guard", "Sentry").replace("speed", "pace").replace('\n', "\r\n");
    assert_eq!(game.read("assets/scripts/the guards/Sentry.lua"), format!("\u{feff}{renamed}"));
    assert_eq!(
        game.read(SCENE),
        "\u{feff}actor = [{ class = \"Sentry\", properties = { pace = 1 } }]\r\n"
    );
    assert_eq!(uuid_of(&game, "the guards/Sentry.lua"), Some(uuid));
    assert!(!game.has(GUARD));
}

#[test]
fn positions_count_utf16_units_whatever_the_line_ends_and_the_mark() {
    let game = game();
    let mut client = LanguageClient::start(&game);
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let shift = mark.chars().count();
        assert_eq!(client.open(GUARD, &format!("{mark}{}", TEXT.replace('\n', end))), json!([]));
        let found = client.request("textDocument/hover", client.at(GUARD, 0, 42 + shift));
        assert_eq!(found["result"]["range"], range(0, 42 + shift, 45 + shift));

        let mut params = client.at(GUARD, 4, 25);
        params["context"] = json!({"includeDeclaration": false});
        let expected = json!([
            {"uri": client.uri(SCENE), "range": range(0, 43, 48)},
            {"uri": client.uri(GUARD), "range": range(4, 25, 30)},
        ]);
        assert_eq!(client.request("textDocument/references", params)["result"], expected);

        // Each change counts in the text that the one before left, and may overshoot its line.
        let changes = json!([{"range": range(4, 25, 25), "text": "top_"}, {"range": range(4, 34, 99), "text": "s)"}]);
        let found = client.change(GUARD, changes);
        assert_eq!(found[0]["range"], range(4, 25, 35));
        assert!(
            found[0]["message"].as_str().unwrap().starts_with("Guard has no property top_speeds")
        );
    }
}

#[test]
fn other_files_follow_edits_closes_and_changes_on_the_disk() {
    let game = game();
    let mut client = LanguageClient::start(&game);
    let scene = client.uri(SCENE);
    let wait_for = |client: &mut LanguageClient| {
        client.wait_until(|message| message["params"]["uri"] == scene)["params"]["diagnostics"]
            .take()
    };
    client.open(GUARD, &TEXT.replace("speed", "pace"));
    assert_eq!(client.diagnostics[&scene][0]["range"], range(0, 43, 48));
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": client.uri(GUARD)}}));
    assert_eq!(wait_for(&mut client), json!([]));

    std::fs::remove_file(game.root().join(GUARD)).unwrap();
    assert!(
        wait_for(&mut client)[0]["message"].as_str().unwrap().starts_with("Unknown class Guard")
    );
    assert_eq!(client.open(GUARD, TEXT), json!([]));
    assert_eq!(client.diagnostics[&scene], json!([]));

    client.change(GUARD, json!([{"range": range(6, 0, 0), "text": "function Guard:idle() end\n"}]));
    client.wait_until(|message| message.to_string().contains("idle is never called"));

    let params = client.at(GUARD, 4, 10);
    let found = client.request("textDocument/definition", params)["result"].take();
    let header = game.read(found["uri"].as_str().unwrap().strip_prefix(&client.uri("")).unwrap());
    let start = |key: &str| found["range"]["start"][key].as_u64().unwrap() as usize;
    assert!(header.lines().nth(start("line")).unwrap()[start("character")..].starts_with("log("));

    let mut params = client.at(GUARD, 0, 7);
    params["newName"] = json!("Sentry");
    let refusal = client.request("textDocument/rename", params)["error"].take();
    assert!(refusal["message"].as_str().unwrap().contains("cargo xtask mv"), "{refusal}");
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_goes_on() {
    let game = game();
    let mut client = LanguageClient::spawn(&game);
    let code = |client: &mut LanguageClient, method: &str, params| {
        client.request(method, params)["error"]["code"].take()
    };
    assert_eq!(code(&mut client, "textDocument/hover", json!({})), -32002);
    assert_eq!(code(&mut client, "initialize", json!({"capabilities": {}})), Value::Null);
    assert_eq!(code(&mut client, "initialize", json!({"capabilities": {}})), -32600);

    let framed =
        |body: &[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    for (bytes, expected, id) in [
        (framed(b"{\"id\": "), -32700, Value::Null),
        (framed(b"\"\xff\""), -32700, Value::Null),
        (framed(&[b'['; 10_000]), -32700, Value::Null),
        (framed(b"[1, \"shutdown\"]"), -32600, Value::Null),
        (framed(b"{\"id\": 7}"), -32600, json!(7)),
        (framed(b"{\"id\": {}, \"method\": \"shutdown\"}"), -32600, Value::Null),
        (b"Content-Length: 99999999999999\r\n\r\n".to_vec(), -32700, Value::Null),
        (b"Content-Type: none\r\n\r\n{}".to_vec(), -32700, Value::Null),
    ] {
        client.send_bytes(&bytes);
        let response = client.wait_until(|message| message.get("error").is_some());
        assert_eq!((&response["error"]["code"], response.get("id")), (&json!(expected), Some(&id)));
    }
    client.notify("textDocument/didOpen", json!({"textDocument": 1}));
    client.wait_until(|message| message["method"] == "window/logMessage");
    assert_eq!(code(&mut client, "textDocument/hover", json!({"position": 1})), -32602);
    assert_eq!(code(&mut client, "textDocument/dance", json!({})), -32601);
    for (path, line) in [(GUARD, 999), ("assets/none.lua", 0), ("assets/../../other.lua", 0)] {
        let response = client.request("textDocument/hover", client.at(path, line, 0));
        assert_eq!(response.get("result"), Some(&Value::Null));
    }
    assert_eq!(client.open(GUARD, TEXT), json!([]));

    assert_eq!(code(&mut client, "shutdown", Value::Null), Value::Null);
    assert_eq!(code(&mut client, "textDocument/hover", json!({})), -32600);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(LanguageClient::start(&game).exit(), Some(1));
}
