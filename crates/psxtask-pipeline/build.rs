//! Copies the games that `new` starts from to where they are embedded. Embedding them in place
//! would recompile the tool whenever someone edits an example.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Listed here, so that adding one runs this script again.
const GAMES: [&str; 5] = ["adventure", "blueprints", "cube", "platformer", "shooter"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=templates");
    let copy = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("games");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    fs::create_dir(&copy)?;
    GAMES.iter().try_for_each(|game| copy_tree(&Path::new("games").join(game), &copy.join(game)))
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy_tree(&from.join(&name), &to.join(&name))?;
        }
    } else if from.is_file() {
        fs::copy(from, to)?;
    }
    Ok(())
}
