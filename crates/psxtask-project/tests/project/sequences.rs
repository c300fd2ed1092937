//! Random commands on the examples. The cookers judge whether assets still find their files.

use epok_model::{AssetKey, AssetKind};
use psxtask_build::Reader;
use psxtask_project::Command;

use crate::{Game, contents};

const COMMANDS: usize = 16;

fn random_command(game: &Game, random: &mut fastrand::Rng) -> Command {
    let paths: Vec<_> = contents(&game.root.join("assets")).into_iter().collect();
    let (path, bytes) = random.choice(&paths).unwrap();
    let path = format!("assets/{path}");
    let (folder, name) = path.rsplit_once('/').unwrap();
    let number = random.u16(..);
    let to = match (random.u8(..8), name.split_once('.')) {
        (0, _) => {
            let (name, parent) = (format!("New{number}"), "epok.Actor2D".into());
            return Command::NewClass {
                name,
                parent,
                folder: format!("made/{number}"),
                blueprint: number % 2 == 1,
            };
        }
        (1, _) if bytes.is_some() => return Command::Remove { path, force: false },
        (2..=4, _) => format!("{folder}/it's #{number} & é/"),
        (_, Some((_, extension))) => format!("{folder}/Name{number}.{extension}"),
        (_, None) => format!("{folder}/folder {number}"),
    };
    Command::Move { from: path, to, force: false }
}

/// Cooks the assets that name other files, and reads the textures that they use.
fn cook(game: &Game) {
    let snapshot = game.snapshot();
    let reader = Reader::new(snapshot.files());
    for (path, bytes) in contents(&game.root) {
        let has =
            |text: &str| String::from_utf8_lossy(bytes.as_deref().unwrap_or(&[])).contains(text);
        let kind = match path.rsplit('.').next() {
            Some("tmx") => AssetKind::TileMap,
            Some("obj" | "gltf") => AssetKind::Mesh,
            Some("toml") if has("[[emitter]]") => AssetKind::ParticleEffect,
            _ => continue,
        };
        let key = AssetKey::new(kind, path);
        let cooked = psxtask_assets::cook(&key, &reader, &snapshot.analysis().registry).unwrap();
        assert!(cooked.uses.iter().all(|used| reader.is_file(used.file())), "{:?}", cooked.uses);
    }
}

fn run_and_undo(example: &str, seed: u64) {
    let game = Game::example(example);
    let mut random = fastrand::Rng::with_seed(seed);
    let actors =
        || Vec::from_iter(game.snapshot().analysis().scenes.iter().map(|s| s.actors.len()));
    let placed = actors();
    let mut history = Vec::new();
    for _ in 0..COMMANDS {
        let before = contents(&game.root);
        let command = random_command(&game, &mut random);
        match game.run(&command) {
            Ok(undo) => history.push((command, undo, before)),
            Err(refusal) => assert!(contents(&game.root) == before, "{refusal}"),
        }
    }
    assert!(history.len() > COMMANDS / 2, "only {} went ahead", history.len());
    game.assert_has_no_errors();
    assert_eq!(actors(), placed);
    cook(&game);
    for (command, undo, before) in history.into_iter().rev() {
        undo.apply(&game.root).unwrap();
        assert!(contents(&game.root) == before, "undoing {command:?}");
    }
}

#[test]
fn random_commands_keep_a_2d_game_whole_and_undo_to_the_same_bytes() {
    run_and_undo("platformer", 1);
}

#[test]
fn random_commands_keep_a_3d_game_whole_and_undo_to_the_same_bytes() {
    run_and_undo("showcase", 2);
}
