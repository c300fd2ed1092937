//! The tokens that the servers want.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};
use camino::Utf8Path;
use tempfile::NamedTempFile;

const DIGITS: usize = 32;

pub fn new() -> Result<String> {
    let mut bytes = [0; DIGITS / 2];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
    Ok(format!("{:0DIGITS$x}", u128::from_le_bytes(bytes)))
}

/// The token in this file, which is made for the user's eyes alone if there is none.
pub fn kept_in(path: &Utf8Path) -> Result<String> {
    if !path.exists() {
        let folder = path.parent().context("a token's file is in a folder")?;
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(new()?.as_bytes())?;
        // It fails if another editor was sooner, whose token then serves.
        let _ = file.persist_noclobber(path);
    }
    let token = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    ensure!(
        token.trim().len() >= DIGITS,
        "the token in {path} is too short; delete it for a new one"
    );
    Ok(token.trim().to_owned())
}
