//! How soon the language server answers in a game of 300 classes, beside checking the whole game.

use std::time::Instant;

use anyhow::{Result, ensure};
use psxtask_testkit::{Game, LanguageClient};
use serde_json::json;

use super::check::script;
use super::{Bench, table, target};

const TARGET_MILLISECONDS: f64 = 50.0;
/// It has two subclasses, and a third of all classes have members of the same names as its own.
const EDITED: &str = "assets/scripts/Unit0.lua";
const SCENE: &str = "assets/scenes/main.toml";

/// What an edit is, its file, the text that it replaces, the new text, and whether that is an error.
type Edit = (&'static str, &'static str, &'static str, &'static str, bool);

const EDITS: [Edit; 8] = [
    ("a statement", EDITED, "0.5\nend", "0.5\n    self.alert_0 = true\nend", false),
    ("a statement with a type error", EDITED, "0.5\nend", "true\nend", true),
    ("text that does not parse", EDITED, "0.5\nend", "0.5\n    self.\nend", true),
    ("a new property", EDITED, "Unit0.health_0 =", "Unit0.armour = 3\nUnit0.health_0 =", false),
    (
        "a new enum",
        EDITED,
        "Unit0.health_0 =",
        "Unit0.Mode = { Idle = 0 }\nUnit0.health_0 =",
        false,
    ),
    ("a property's default", EDITED, "speed_0 = 2.5", "speed_0 = 3.5", false),
    ("hiding a property that 100 files name", EDITED, "= 2.5", "= epok.Hidden(2.5)", false),
    ("a value in a scene", SCENE, "health_0 = 0 ", "health_0 = 5 ", false),
];

/// The server cannot tell which files a new parent affects, so it reads the whole game again.
const BASELINE: Edit = ("a parent (the whole game)", EDITED, "epok.Actor3D", "Unit3", true);

pub fn run(bench: &Bench) -> Result<()> {
    let (classes, rounds) = if bench.quick { (30, 3) } else { (300, 21) };
    let actor = |n| {
        format!(
            "[[actor]]\nname = \"a{n}\"\nclass = \"Unit{n}\"\nproperties = {{ health_0 = {n} }}\n"
        )
    };
    let scene: String = (0..classes).step_by(3).map(actor).collect();
    let game = Game::new(&bench.tool).settings("lua_profile = 2").file(SCENE, &scene);
    for number in 0..classes {
        game.write(&format!("assets/scripts/Unit{number}.lua"), script(number, classes));
    }
    game.run(&["check"]).succeeded();
    let mut client = LanguageClient::start(&game);
    client.open(SCENE, &scene);
    client.open(EDITED, &game.read(EDITED));

    let mut rows = Vec::new();
    for (name, path, old, new, is_error) in EDITS.into_iter().chain([BASELINE]) {
        let before = game.read(path);
        let after = before.replace(old, new);
        ensure!(before != after, "{path} has no `{old}`");
        let times = (0..rounds).map(|_| {
            let (time, found) =
                timed(&mut client, |client| client.change(path, json!([{"text": after}])));
            let has_error = found.as_array().into_iter().flatten().any(|it| it["severity"] == 1);
            ensure!(has_error == is_error, "{name} gives {found}");
            client.change(path, json!([{"text": before}]));
            Ok(time)
        });
        rows.push((format!("diagnostics after {name}"), median(times.collect::<Result<_>>()?)));
    }
    let baseline = rows[EDITS.len()].1[0];
    let slowest = rows[..EDITS.len()].iter().map(|row| row.1[0]).fold(0.0, f64::max);

    let times = (0..rounds).map(|round| {
        let text = game
            .read(EDITED)
            .replace("return Unit0", &format!("function Unit0:idle{round}() end return Unit0"));
        let (time, _) = timed(&mut client, |client| {
            client.change(EDITED, json!([{"text": text}]));
            client.wait_until(|message| {
                message.to_string().contains(&format!("idle{round} is never"))
            })
        });
        time
    });
    rows.push((
        "a warning that spans the game, with its pause".to_owned(),
        median(times.collect()),
    ));

    client.change(EDITED, json!([{"text": game.read(EDITED).replace("0.5\nend", "self.\nend")}]));
    for (name, method, line, character) in [
        ("completion after `self.`", "completion", 11, 27),
        ("hover", "hover", 10, 12),
        ("references to a method", "references", 20, 12),
    ] {
        let times = (0..rounds).map(|_| {
            let (method, params) =
                (format!("textDocument/{method}"), client.at(EDITED, line, character));
            let (time, response) = timed(&mut client, |client| client.request(&method, params));
            ensure!(!response["result"].is_null(), "{name} gives {response}");
            Ok(time)
        });
        rows.push((name.to_owned(), median(times.collect::<Result<_>>()?)));
    }

    let row = |(name, [wall, cpu]): (String, [f64; 2])| {
        vec![name, format!("{wall:.1}"), format!("{cpu:.1}")]
    };
    table(&[&format!("{classes} classes"), "ms", "CPU ms"], rows.into_iter().map(row));
    target(
        slowest <= TARGET_MILLISECONDS,
        format_args!(
            "the slowest edit takes {slowest:.0} ms (at most {TARGET_MILLISECONDS}), and the whole game {baseline:.0}"
        ),
    );
    println!();
    Ok(())
}

/// The milliseconds that pass, and those that the server's threads run for, where Linux tells.
fn timed<T>(
    client: &mut LanguageClient,
    work: impl FnOnce(&mut LanguageClient) -> T,
) -> ([f64; 2], T) {
    let tasks = format!("/proc/{}/task", client.id());
    let cpu = || {
        let Ok(threads) = std::fs::read_dir(&tasks) else { return f64::NAN };
        let times =
            threads.flatten().flat_map(|it| std::fs::read_to_string(it.path().join("schedstat")));
        times.filter_map(|line| line.split(' ').next()?.parse::<f64>().ok()).sum::<f64>() / 1e6
    };
    let (cpu_before, start) = (cpu(), Instant::now());
    let result = work(client);
    ([start.elapsed().as_secs_f64() * 1e3, cpu() - cpu_before], result)
}

fn median(mut times: Vec<[f64; 2]>) -> [f64; 2] {
    [0, 1].map(|clock| {
        times.sort_by(|a, b| a[clock].total_cmp(&b[clock]));
        times[times.len() / 2][clock]
    })
}
