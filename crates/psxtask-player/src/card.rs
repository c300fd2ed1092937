//! The memory card that a player keeps between runs.

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_emu::Console;
use psxtask_graph::write_if_changed;
use psxtask_pipeline::Game;

use crate::files::read;

const SIZE: usize = 128 * 1024;

/// A card's image, and the file to which changes go. The default is freshly formatted, and not kept.
#[derive(Default)]
pub struct Card {
    pub(crate) image: Option<Vec<u8>>,
    file: Option<Utf8PathBuf>,
}

impl Card {
    /// The card in this file, or a fresh one that the first save writes there.
    pub fn open(file: &Utf8Path) -> Result<Card> {
        let image = file.exists().then(|| read(file)).transpose()?;
        let size = image.as_ref().map_or(SIZE, Vec::len);
        ensure!(size == SIZE, "{file} has {size} bytes, and a raw memory card image has {SIZE}");
        Ok(Card { image, file: Some(file.into()) })
    }

    /// The card that a game's runs share.
    pub fn of_game(game: &Game) -> Result<Card> {
        Card::open(&game.root.join(".epok/card.mcd"))
    }

    /// A card that starts with these bytes, and is not kept.
    pub fn from_image(image: Vec<u8>) -> Card {
        Card { image: Some(image), file: None }
    }

    /// The same card, whose changes are discarded.
    pub fn read_only(self) -> Card {
        Card { file: None, ..self }
    }

    /// Writes the console's card to the file, if the game has changed it since the last call.
    pub(crate) fn save(&mut self, console: &mut Console) -> Result<()> {
        let image = console.card()?;
        let before = self.image.get_or_insert_with(|| image.clone());
        if *before != image {
            self.file.iter().try_for_each(|file| write_if_changed(file, &image))?;
            *before = image;
        }
        Ok(())
    }
}
