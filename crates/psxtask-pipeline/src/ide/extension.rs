//! Packs `templates/vscode` as a VS Code extension, with the protocol's client from npm.

use std::fs;
use std::io::Cursor;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_graph::{Digest, write_if_changed};
use serde_json::Value;

use crate::build::stage::files_below;
use crate::export::{Content, Files};
use crate::templates::{fill, template};
use crate::tools::{NPM, cache_dir, find_program};
use crate::web::write_zip;
use crate::{Event, Host};

const SOURCES: [&str; 3] = ["package.json", "package-lock.json", "extension.js"];

/// The path of the `.vsix`. It is in the user's cache, so npm runs once for all their games.
pub fn package_extension(host: &Host) -> Result<Utf8PathBuf> {
    let texts = SOURCES.map(|name| template(&format!("vscode/{name}")));
    let digest = Digest::of(texts.concat().as_bytes());
    let vsix = cache_dir()?.join(format!("vscode/psxtask-{digest:.12}.vsix"));
    if vsix.exists() {
        return Ok(vsix);
    }

    let temporary = tempfile::tempdir()?;
    let folder = <&Utf8Path>::try_from(temporary.path())?;
    SOURCES.iter().zip(texts).try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
    install_packages(host, folder)?;

    let package: Value = serde_json::from_str(texts[0])?;
    let field = |key| (key, package[key].as_str().unwrap_or_default().to_owned());
    let manifest =
        fill(template("ide/extension.vsixmanifest"), &["name", "publisher", "version"].map(field));
    let mut files = Files::from([
        ("extension.vsixmanifest".to_owned(), Content::Bytes(manifest.into())),
        (
            "[Content_Types].xml".to_owned(),
            Content::Bytes(template("ide/content-types.xml").into()),
        ),
    ]);
    for path in files_below(folder) {
        files.insert(
            format!("extension/{path}").replace('\\', "/"),
            Content::Copy(folder.join(path)),
        );
    }
    let mut zip = Cursor::new(Vec::new());
    write_zip(&files, &mut zip)?;
    write_if_changed(&vsix, zip.get_ref())?;
    Ok(vsix)
}

/// npm checks each package against its hash in the lock file.
fn install_packages(host: &Host, folder: &Utf8Path) -> Result<()> {
    let npm = host.require(&NPM, || find_program("npm"))?;
    let command = ["npm", "ci", "--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund"];
    host.report(Event::Installing { command: &command });
    let output = Command::new(&npm).args(&command[1..]).current_dir(folder).output();
    let output = output.with_context(|| format!("cannot run {npm}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "npm could not fetch its packages:\n{}", messages.trim_end());
    Ok(())
}
