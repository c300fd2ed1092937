//! A glTF file's JSON and buffers, with every index and range checked.

use std::fmt::Display;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use epok_model::Diagnostic;
use percent_encoding::percent_decode_str;

use super::schema::{Int, Root};
use crate::{Result, Source};

/// A file may require these, and any `KHR_materials_`, which leave the base colour as it is.
const EXTENSIONS: [&str; 5] = [
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

pub struct Document<'a> {
    pub source: &'a Source<'a>,
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

/// What a URI in the file stands for.
pub enum Resource {
    Inline(Vec<u8>),
    /// A path from the game's root.
    File(String),
}

impl<'a> Document<'a> {
    /// Reads the JSON and the buffers.
    pub fn open(source: &'a Source<'a>) -> Result<Self> {
        let (root, mut attached) = parse(source)?;
        let is_known =
            |name: &str| name.starts_with("KHR_materials_") || EXTENSIONS.contains(&name);
        if let Some(name) = root.extensions_required.iter().find(|name| !is_known(name)) {
            return Err(source.error(format!(
                "the file needs the extension {name}, which is not supported; export it without \
                 compression, and with PNG or JPEG images"
            )));
        }

        let mut document = Self { source, root, buffers: Vec::new() };
        for buffer in &document.root.buffers {
            // One with no data is an error only if it is read: an extension may stand in for it.
            let bytes = match buffer.uri.as_deref().map(|uri| document.resource(uri)).transpose()? {
                Some(Resource::Inline(bytes)) => bytes,
                Some(Resource::File(path)) => source.rooted(&path)?.bytes,
                None => attached.take().unwrap_or_default().to_vec(),
            };
            document.buffers.push(bytes);
        }
        Ok(document)
    }

    /// Reads the JSON alone.
    pub fn outline(source: &'a Source<'a>) -> Result<Self> {
        Ok(Self { source, root: parse(source)?.0, buffers: Vec::new() })
    }

    pub fn damaged(&self, cause: impl Display) -> Diagnostic {
        self.source.error(format!("the file is damaged: {cause}"))
    }

    /// An item of one of the root's lists.
    pub fn get<'list, T>(&self, list: &'list [T], index: Int) -> Result<&'list T> {
        list.get(index.0).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            self.damaged(format!("there is no {} {index}", kind.to_lowercase()))
        })
    }

    pub fn resource(&self, uri: &str) -> Result<Resource> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").unwrap_or(("", data));
            let bytes = STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
            return bytes.map(Resource::Inline).map_err(|cause| self.damaged(cause));
        }
        let path = percent_decode_str(uri).decode_utf8_lossy();
        let found = self.source.find(&path).map_or_else(|| self.source.resolve(&path), Ok);
        found.map(Resource::File)
    }

    pub fn view(&self, index: Int) -> Result<&[u8]> {
        let view = self.get(&self.root.buffer_views, index)?;
        let bytes = || {
            self.buffers.get(view.buffer.0)?.get(view.byte_offset.0..)?.get(..view.byte_length.0)
        };
        bytes().ok_or_else(|| self.damaged(format!("buffer view {index} runs past its buffer")))
    }
}

/// The JSON and, in a GLB file, the buffer that follows it.
fn parse<'a>(source: &'a Source) -> Result<(Root, Option<&'a [u8]>)> {
    let Some(rest) = source.bytes.strip_prefix(b"glTF") else {
        let root = serde_json::from_str(source.text()?).map_err(|cause| {
            let (line, column) = (cause.line().max(1), cause.column().max(1));
            let message = format!("the file is not glTF 2.0: {cause}");
            source.error_on(line as u32, column as u32, message)
        })?;
        return Ok((root, None));
    };
    let not_glb = |cause: &dyn Display| source.error(format!("the file is not GLB 2.0: {cause}"));
    let chunks = chunks(rest).map_err(|cause| not_glb(&cause))?;
    let chunk = |wanted| chunks.iter().find(|(kind, _)| kind == wanted).map(|&(_, bytes)| bytes);
    let json = chunk(b"JSON").ok_or_else(|| not_glb(&"it has no JSON"))?;
    // Some exporters pad the JSON with zeros in place of spaces.
    let json = json.split(|&byte| byte == 0).next().unwrap_or_default();
    Ok((serde_json::from_slice(json).map_err(|cause| not_glb(&cause))?, chunk(b"BIN\0")))
}

/// A kind and its bytes.
type Chunk<'a> = ([u8; 4], &'a [u8]);

/// Splits what follows a GLB file's signature.
fn chunks(mut rest: &[u8]) -> Result<Vec<Chunk<'_>>, &'static str> {
    const CUT_SHORT: &str = "it is cut short";
    const HEADER_SIZE: usize = 12;
    let word = |rest: &mut &[u8]| -> Result<[u8; 4], &'static str> {
        let (word, after) = rest.split_first_chunk::<4>().ok_or(CUT_SHORT)?;
        *rest = after;
        Ok(*word)
    };
    if u32::from_le_bytes(word(&mut rest)?) != 2 {
        return Err("it is of another version");
    }
    let length = u32::from_le_bytes(word(&mut rest)?) as usize;
    rest = rest.get(..length.saturating_sub(HEADER_SIZE)).ok_or(CUT_SHORT)?;
    let mut chunks = Vec::new();
    // Only the first two have a meaning.
    while !rest.is_empty() && chunks.len() < 2 {
        let length = u32::from_le_bytes(word(&mut rest)?) as usize;
        chunks.push((word(&mut rest)?, rest.split_off(..length).ok_or(CUT_SHORT)?));
    }
    Ok(chunks)
}
