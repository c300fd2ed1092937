//! `edit`: users' jobs in headless Chromium, and the server's guards over plain HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::{fs, sync::LazyLock};

use camino::{Utf8Path, Utf8PathBuf};
use psxtask_testkit::{Game, Outcome, repository};

use super::{XTASK, install_packages, node};

/// In place of the user's, whose layout and recent games are not ours to change.
pub static CACHE: LazyLock<Utf8PathBuf> = LazyLock::new(|| {
    let cache = Utf8Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    _ = fs::remove_file(cache.join("psxtask/editor/layout.json"));
    cache
});

pub fn with_own_cache(mut command: Command) -> Command {
    command
        .env("XDG_CACHE_HOME", &*CACHE)
        // Building the servers and linting them then compile their dependencies once.
        .env("CARGO_BUILD_BUILD_DIR", CACHE.join("build"))
        .env(psxtask_emu::CORE_VARIABLE, psxtask_emu::find_core().unwrap());
    command
}

pub struct Editor {
    process: Child,
    /// The page's, and then that of MCP if it is served.
    pub urls: Vec<String>,
}

impl Editor {
    pub fn start(game: &Game, folder: &Utf8Path, flags: &[&str]) -> Editor {
        let mut command = with_own_cache(game.command());
        command.args(["edit", "--no-open"]).args(flags).current_dir(folder).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let urls: Vec<_> = lines.take(1 + flags.len()).map(Result::unwrap).collect();
        assert!(!urls.is_empty(), "the editor did not start");
        Editor { urls, process }
    }

    /// Its `host:port`, and its `?token=...`.
    fn address(&self) -> (&str, &str) {
        self.urls[0].strip_prefix("http://").unwrap().split_once('/').unwrap()
    }

    /// The status of the answer to a GET.
    fn status(&self, target: &str, headers: &str) -> u16 {
        let mut stream = TcpStream::connect(self.address().0).unwrap();
        write!(stream, "GET {target} HTTP/1.1\r\n{headers}\r\n").unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn a_game_is_made_and_another_is_changed_with_no_text_editor() {
    let platformer = Game::copy_of(XTASK, "examples/platformer");
    let folder = platformer.root().parent().unwrap();
    let editor = Editor::start(&platformer, folder, &[]);
    let screenshots = concat!(env!("CARGO_TARGET_TMPDIR"), "/editor");
    let mut browser = node("editor/main.js");
    browser.args([&editor.urls[0], repository().as_str(), screenshots]).current_dir(folder);
    let outcome = Outcome::of(&mut browser);
    assert_eq!(outcome.status, Some(0), "{}{}\nsee {screenshots}", outcome.stdout, outcome.stderr);

    // What the page made is a game like any other.
    drop(editor);
    let play = ["play", "--headless", "--frames=3", "--dump-state=state.json", "--locked"];
    Outcome::of(platformer.command().args(play).current_dir(folder.join("my game"))).succeeded();
    let state = fs::read_to_string(folder.join("my game/state.json")).unwrap();
    assert!(state.contains(r#""count":7"#), "{state}");
}

#[test]
fn the_server_wants_its_token_its_host_and_its_origin() {
    let game = Game::copy_of(XTASK, "examples/cube");
    let mut editor = Editor::start(&game, game.root(), &[]);
    let (address, token) = editor.address();
    assert!(address.starts_with("127.0.0.1:") && token.len() == "?token=".len() + 32);
    let host = format!("Host: {address}\r\n");
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
        Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n";
    for (path, headers, accepted) in
        [("/", "", 200), ("/main.js", "", 200), ("/socket", upgrade, 101)]
    {
        let status = |query: &str, more: &str| {
            editor.status(&format!("{path}{query}"), &format!("{more}{headers}"))
        };
        assert_eq!(status(token, &format!("{host}Origin: http://{address}\r\n")), accepted);
        assert_eq!(status("", &host), 403);
        assert_eq!(status(&token[..token.len() - 1], &host), 403);
        assert_eq!(status(token, &host.replace("127.0.0.1", "game.example")), 403);
        assert_eq!(status(token, &format!("{host}Origin: http://game.example\r\n")), 403);
        assert_eq!(status(token, &format!("{host}Origin: null\r\n")), 403);
    }
    for path in ["/Cargo.toml", "/../package.json", "/assets/scenes/main.toml"] {
        assert_eq!(editor.status(&format!("{path}{token}"), &host), 404);
    }
    let port = address.rsplit(':').next().unwrap();
    Outcome::of(with_own_cache(game.command()).args(["edit", "--no-open", "--port", port]))
        .failed_with(&format!("cannot listen on port {port}"));

    // The server closes its connections as it ends, which it does with the xtask.
    let mut stream = TcpStream::connect(address).unwrap();
    editor.process.kill().unwrap();
    assert_eq!(stream.read(&mut [0]).unwrap_or(0), 0);
}

#[test]
fn the_page_and_the_server_are_typed_formatted_and_linted() {
    let sources = repository().join("crates/psxtask-editor");
    install_packages(&sources.join("page"));
    Outcome::of(Command::new("npx").arg("tsc").current_dir(sources.join("page"))).succeeded();

    let server = Utf8Path::new(env!("CARGO_TARGET_TMPDIR")).join("server");
    fs::create_dir_all(&server).unwrap();
    for (from, to) in [
        ("manifest.toml", "Cargo.toml"),
        ("lock.toml", "Cargo.lock"),
        ("src", ""),
        ("../../../rustfmt.toml", ""),
    ] {
        Outcome::of(
            Command::new("cp")
                .arg("-R")
                .arg(sources.join("server").join(from))
                .arg(server.join(to)),
        )
        .succeeded();
    }
    let cargo = |arguments: &[&str]| {
        let mut cargo = with_own_cache(Command::new("cargo"));
        cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
        Outcome::of(cargo.args(arguments).current_dir(&server))
    };
    cargo(&["fmt", "--check"]).succeeded();
    let linted = cargo(&["build", "--locked", "--all-features"]).succeeded();
    assert!(!linted.stderr.contains("warning"), "{}", linted.stderr);
}
