//! The task that writes the BIN and CUE files.

use std::fs::{self, File};

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_assets::disc::{Content, Disc, License, cue_sheet};
use psxtask_graph::Task;

use super::{Contents, StoredFile, boot_rom, label, read_named};
use crate::build::Session;
use crate::toolchain::{Identity, Toolchain};

/// Writes the image beside the executable, with the `.rom` that boots it in an emulator, and
/// returns the path of the CUE file.
pub fn image(
    session: &mut Session,
    (toolchain, identity): (&Toolchain, &Identity),
    contents: &Contents,
    executable: &Utf8Path,
) -> Result<Utf8PathBuf> {
    let game = session.game;
    let label = label(game)?;
    let [bin, cue, rom] = ["bin", "cue", "rom"].map(|ending| executable.with_extension(ending));
    let task = Task::new("write the disc image")
        .input(executable)
        .inputs(contents.files())
        .value("the scenes", contents.scene_names())
        .value("the label", format_args!("{label:?}"))
        .value("license_data", game.settings.license_data.as_deref().unwrap_or_default())
        .output(&bin)
        .output(&cue);
    let write_image = task.action(|job| {
        let license = ("license_data", &game.settings.license_data);
        let license = read_named(job, game, license, License::read)?;
        let scenes = contents.scenes.iter().map(|scene| StoredFile::new(scene));
        let (scenes, sounds) = (scenes.collect::<Result<Vec<_>>>()?, contents.sounds()?);
        let disc = Disc {
            label: &label,
            license: license.as_ref(),
            executable: &StoredFile::new(executable)?,
            scenes: scenes.iter().map(|scene| scene as &dyn Content).collect(),
            tracks: contents.tracks(&sounds),
        };
        // An emulator that has the last image open goes on reading that one.
        let unfinished = bin.with_extension("bin.part");
        File::create(&unfinished)
            .and_then(|file| disc.write(file))
            .and_then(|()| fs::rename(&unfinished, &bin))
            .with_context(|| format!("cannot write {bin}"))?;
        job.write(&cue, cue_sheet(&format!("{}.bin", game.name)))
    });
    let build_rom = boot_rom::step(toolchain, identity, &session.stage, &rom);
    session.graph.run(vec![write_image, build_rom])?;
    Ok(cue)
}
