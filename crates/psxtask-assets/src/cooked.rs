//! What a cooker returns.

use std::{io, iter};

use epok_model::{AssetKey, Diagnostic};
use serde::{Deserialize, Serialize};

use crate::mesh::rig::usage::Offered;

/// An asset in the form that the console reads.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cooked {
    /// What `epok::assets::find` gives. It starts on a four-byte boundary and holds no pointers:
    /// other assets are named by their `AssetId`.
    #[serde(skip)]
    pub data: Vec<u8>,
    /// The memory that it needs outside main RAM.
    pub needs: Needs,
    /// Other files that every scene using this asset needs, each cooked by a task of its own.
    pub uses: Vec<AssetKey>,
    /// Assets that have no file of their own, such as a GLB's textures.
    pub parts: Vec<Part>,
    /// What the author should know about the result.
    pub warnings: Vec<Diagnostic>,
    /// The files that were cooked with default settings, for [`crate::sidecar::check`].
    pub defaulted: Vec<String>,
    /// For a mesh, its triangles after cutting.
    pub triangles: Option<usize>,
    /// For a mesh that is animated, the names that the game may use.
    pub offered: Offered,
}

impl Cooked {
    /// An asset that lives in main RAM and needs no other.
    pub fn new(data: Vec<u8>) -> Self {
        Self { data, ..Self::default() }
    }

    /// The form in which a build keeps it: a JSON outline, and its data followed by its parts'.
    pub fn to_files(&self) -> (Vec<u8>, Vec<u8>) {
        let parts = self.parts.iter().map(|part| part.cooked.data.as_slice());
        let blobs: Vec<_> = iter::once(self.data.as_slice()).chain(parts).collect();
        let lengths: Vec<_> = blobs.iter().map(|blob| blob.len()).collect();
        (serde_json::to_vec(&(self, lengths)).expect("plain data serializes"), blobs.concat())
    }

    /// Undoes [`Cooked::to_files`]. The data of an asset that stays on the disc is left unread.
    pub fn from_files(
        outline: &[u8],
        read_data: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> io::Result<Self> {
        let (mut cooked, lengths): (Self, Vec<usize>) = serde_json::from_slice(outline)?;
        if cooked.needs != Needs::Disc {
            let blobs = read_data()?;
            let mut rest = blobs.as_slice();
            let parts = cooked.parts.iter_mut().map(|part| &mut part.cooked.data);
            for (data, length) in iter::once(&mut cooked.data).chain(parts).zip(lengths) {
                *data = rest.split_off(..length).ok_or(io::ErrorKind::UnexpectedEof)?.to_vec();
            }
        }
        Ok(cooked)
    }
}

/// The memory, other than main RAM, in which the bundle must find an asset a place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Needs {
    /// Main RAM is enough.
    #[default]
    Nothing,
    /// A rectangle of VRAM and a palette, as the data's texture header says.
    Vram,
    /// This many bytes of sound RAM.
    SoundRam(u32),
    /// The data is streamed from a disc, so the bundle holds the entry alone.
    Disc,
}

/// An asset cooked along with the one that holds it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// Its kind, and a path that no file has, by convention `<file>#<part>`.
    pub key: AssetKey,
    /// The asset.
    pub cooked: Cooked,
}
