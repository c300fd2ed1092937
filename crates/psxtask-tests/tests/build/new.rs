//! `new`. Compiling a new game's own xtask takes minutes, so `cargo xtask release-check` does that.

use std::fs;

use psxtask_testkit::{Game, Outcome, repository};

use crate::support::*;

fn manifest(place: &Game, folder: &str) -> toml::Table {
    place.read(&format!("{folder}/Cargo.toml")).parse().unwrap()
}

#[test]
fn a_new_game_is_a_workspace_that_builds_and_plays() {
    let place = Game::new(BINARY);
    place.run(&["new", "My Game (é) #2"]).succeeded();
    let root = place.root().join("My Game (é) #2");
    let manifest = manifest(&place, root.as_str());
    assert_eq!(
        manifest["workspace"]["dependencies"]["psxtask"]["path"].as_str(),
        Some(repository().join("crates/psxtask").as_str())
    );
    assert_eq!(manifest["package"]["metadata"]["psx"]["lua_profile"].as_integer(), Some(2));
    assert!(
        [".gitignore", ".gitattributes", ".cargo/config.toml"]
            .iter()
            .all(|file| root.join(file).is_file())
    );

    let packages =
        run(&root, env!("CARGO"), &["metadata", "--no-deps", "--format-version=1", "--offline"])
            .stdout;
    assert!(
        packages.contains(r#""name":"my-game-2""#) && packages.contains(r#""name":"xtask""#),
        "{packages}"
    );
    let manifest_path = root.join("Cargo.toml");
    let played = place.play_with(30, "1 0 Right", &["--manifest-path", manifest_path.as_str()]);
    assert_eq!(played.vector("cube", "position"), [1.0, 0.0, 0.0]);
}

#[test]
fn git_gives_the_dependency_and_each_game_gets_a_usable_name_and_its_own_save() {
    let place = Game::new(BINARY);
    let url = "https://example.invalid/a \"b\"\\c.git";
    let mut saves = Vec::new();
    for (folder, name) in [("2048", "game-2048"), ("xtask", "game-xtask"), ("éé", "game")] {
        place.run(&["new", folder, "--git", url]).succeeded();
        let manifest = manifest(&place, folder);
        assert_eq!(manifest["package"]["name"].as_str(), Some(name));
        assert_eq!(manifest["workspace"]["dependencies"]["psxtask"]["git"].as_str(), Some(url));
        saves.push(manifest["package"]["metadata"]["psx"]["save_id"].clone());
    }
    assert!(saves[0] != saves[1] && saves[1] != saves[2]);
}

#[test]
fn a_folder_that_is_not_empty_is_refused() {
    let place = Game::new(BINARY).file("taken/.hidden", "");
    place.run(&["new", "taken"]).failed_with("taken is not empty");
    place.run(&["new", "taken/.hidden"]).failed_with("is not a folder");
    assert_eq!(files(&place.root().join("taken")), [".hidden"]);
    fs::create_dir(place.root().join("empty")).unwrap();
    place.run(&["new", "empty"]).succeeded();
}

#[test]
fn a_template_is_its_example_with_another_name_and_save() {
    let place = Game::new(BINARY);
    for template in ["shooter", "platformer", "blueprints", "adventure"] {
        place.run(&["new", "--template", template, &format!("my-{template}")]).succeeded();
        let example = repository().join("examples").join(template);
        let root = place.root().join(format!("my-{template}"));
        for part in ["assets", "tests"] {
            run(&root, "diff", &["-r", part, example.join(part).as_str()]);
        }
        let [mut ours, mut theirs] = [&root, &example].map(|folder| {
            let manifest = manifest(&place, folder.as_str());
            manifest["package"]["metadata"]["psx"].as_table().unwrap().clone()
        });
        assert_ne!(ours.remove("save_id"), theirs.remove("save_id"));
        assert_eq!(ours, theirs);
        Outcome::of(place.command().arg("check").current_dir(root)).succeeded();
    }
}

/// The benchmarks measure this repository's xtask in place of a game's.
#[test]
fn a_new_game_has_this_repositorys_profile() {
    let place = Game::new(BINARY);
    place.run(&["new", "fresh"]).succeeded();
    assert_eq!(
        manifest(&place, "fresh")["profile"],
        manifest(&place, repository().as_str())["profile"]
    );
}
