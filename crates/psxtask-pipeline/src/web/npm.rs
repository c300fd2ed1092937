//! Packages from npm. The user's own npm fetches them, so their registry and proxy apply.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use flate2::read::GzDecoder;
use psxtask_graph::Digest;

use crate::tools::{NPM, cache_dir, find_program};
use crate::{Event, Host};

/// One version of a package.
pub struct Package {
    pub name: &'static str,
    pub version: &'static str,
    /// The BLAKE3 hash of its tarball.
    pub hash: &'static str,
}

impl Package {
    /// The tarball in the user's cache, which is fetched unless it is there and whole.
    pub fn fetch(&self, host: &Host) -> Result<Utf8PathBuf> {
        let folder = cache_dir()?.join("npm");
        // As `npm pack` names it.
        let name = self.name.replace('@', "").replace('/', "-");
        let name = format!("{name}-{}.tgz", self.version);
        let cached = folder.join(&name);
        if Digest::of_file(&cached).is_ok_and(|digest| digest.to_string() == self.hash) {
            return Ok(cached);
        }

        let npm = host.require(&NPM, || find_program("npm"))?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {folder}"))?;
        let temporary = tempfile::tempdir_in(&folder)?;
        let temporary = <&Utf8Path>::try_from(temporary.path())?;
        let command = ["npm", "pack", &self.to_string(), "--ignore-scripts"];
        host.report(Event::Installing { command: &command });
        let output = Command::new(&npm).args(&command[1..]).current_dir(temporary).output();
        let output = output.with_context(|| format!("cannot run {npm}"))?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "npm could not fetch {self}:\n{}", messages.trim_end());

        let fetched = temporary.join(name);
        let hash = Digest::of_file(&fetched)?.to_string();
        ensure!(
            hash == self.hash,
            "the {self} that npm fetched is not the pinned one: its BLAKE3 hash is {hash}, not {}",
            self.hash
        );
        fs::rename(fetched, &cached).with_context(|| format!("cannot write {cached}"))?;
        Ok(cached)
    }
}

impl fmt::Display for Package {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.version)
    }
}

/// One file of a package's tarball.
pub fn read_file(tarball: &Utf8Path, name: &str) -> Result<Vec<u8>> {
    let path = format!("package/{name}");
    let mut archive = tar::Archive::new(GzDecoder::new(File::open(tarball)?));
    let file = archive.entries()?.flatten().find(|entry| *entry.path_bytes() == *path.as_bytes());
    let mut bytes = Vec::new();
    file.with_context(|| format!("{tarball} has no {name}"))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
