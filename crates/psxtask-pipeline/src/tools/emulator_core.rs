//! Gets the emulator's core with no root.
//!
//! Its Debian package depends on RetroArch and Qt, 620 MB that the core does not use. So it is
//! unpacked into the user's cache, with only the libraries that it needs and the system lacks.

use std::fs;
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use walkdir::WalkDir;

use super::{CORE, cache_dir};
use crate::Host;
use crate::toolchain::first_line;

pub fn fetch(host: &Host) -> Result<()> {
    let cores = cache_dir()?.join("cores");
    fs::create_dir_all(&cores).with_context(|| format!("cannot create {cores}"))?;
    let temporary = tempfile::tempdir_in(&cores)?;
    let mut apt = Apt { host, folder: temporary.path().try_into()?, options: Vec::new() };

    let mut packages = vec![CORE.debian.to_owned()];
    let mut next = 0;
    while let Some(package) = packages.get(next) {
        let archive = apt.download(package)?;
        ensure!(
            apt.run(&["dpkg-deb", "--extract", archive.as_str(), "."])?,
            "cannot unpack {archive}"
        );
        let mut needed = libraries(&archive)?;
        needed.retain(|library| !packages.contains(library) && !is_installed(library));
        packages.extend(needed);
        next += 1;
    }

    let entries =
        WalkDir::new(apt.folder.join("usr/lib")).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut files: Vec<_> = entries.iter().filter(|entry| !entry.file_type().is_dir()).collect();
    // Whoever finds the core takes its libraries to be there, so it goes last.
    files.sort_by_key(|file| file.path().extension().is_some_and(|extension| extension == "so"));
    for file in files {
        fs::rename(file.path(), cores.as_std_path().join(file.file_name()))
            .with_context(|| format!("cannot write to {cores}"))?;
    }
    Ok(())
}

struct Apt<'a> {
    host: &'a Host,
    folder: &'a Utf8Path,
    /// Once it has an index of its own, the options that name it.
    options: Vec<String>,
}

impl Apt<'_> {
    fn download(&mut self, package: &str) -> Result<Utf8PathBuf> {
        let folder = self.folder;
        if !self.get(&["download", package])? {
            // The system's index is missing or stale, and only root may update it.
            fs::create_dir_all(folder.join("lists/partial"))?;
            self.options = vec![
                format!("-oDir::State::Lists={folder}/lists"),
                format!("-oDir::Cache={folder}"),
            ];
            self.get(&["update"])?;
            ensure!(self.get(&["download", package])?, "apt-get could not download {package}");
        }
        let mut files = folder.read_dir_utf8()?.flatten();
        let archive = files.find(|file| file.file_name().starts_with(&format!("{package}_")));
        Ok(archive.with_context(|| format!("apt-get left no archive of {package}"))?.into_path())
    }

    fn get(&self, arguments: &[&str]) -> Result<bool> {
        let options: Vec<&str> = self.options.iter().map(String::as_str).collect();
        self.run(&[&["apt-get"], &options[..], arguments].concat())
    }

    fn run(&self, words: &[&str]) -> Result<bool> {
        self.host.run_installer(words, Some(self.folder))
    }
}

/// The `lib` packages that an archive depends on. Of alternatives, the first counts.
fn libraries(archive: &Utf8Path) -> Result<Vec<String>> {
    let depends =
        first_line(Command::new("dpkg-deb").args(["--field", archive.as_str(), "Depends"]))?;
    let names = depends.split(',').filter_map(|entry| entry.trim().split([' ', ':']).next());
    Ok(names.filter(|name| name.starts_with("lib")).map(str::to_owned).collect())
}

/// Whether a package is installed, or one that provides it, as `libgcc-s1` does `libgcc1`.
fn is_installed(package: &str) -> bool {
    let format = "${db:Status-Status} ${Package} ${Provides}\n";
    let listing = Command::new("dpkg-query").args(["--show", "--showformat", format]).output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing)
        .lines()
        .filter_map(|line| line.strip_prefix("installed "))
        .any(|names| names.split([' ', ',']).any(|name| name == package))
}
