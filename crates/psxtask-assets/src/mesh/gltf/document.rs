//! A glTF file's JSON and buffers. Every index and range is checked here, because the `gltf`
//! crate's own readers panic on some damaged files.

use glam::Vec3;
use std::fmt::Display;

use ::gltf::json::accessor::ComponentType;
use ::gltf::json::root::Get;
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index, Root};
use base64::Engine;
use epok_model::Diagnostic;
use percent_encoding::percent_decode_str;

use crate::{Result, Source};

/// A file may require these. The last two concern what a mesh does not hold.
const EXTENSIONS: [&str; 5] = [
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_lights_punctual",
    "KHR_materials_variants",
];

pub struct Document<'a> {
    pub source: &'a Source<'a>,
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

/// What a URI in the file stands for.
pub enum Resource {
    Inline(Vec<u8>),
    /// A path relative to the file.
    File(String),
}

impl<'a> Document<'a> {
    pub fn open(source: &'a Source<'a>) -> Result<Self> {
        let (root, mut attached) = match source.extension().as_str() {
            "glb" => parse_binary(source)?,
            _ => (parse_text(source)?, None),
        };
        let required = &root.extensions_required;
        if let Some(name) = required.iter().find(|name| !EXTENSIONS.contains(&name.as_str())) {
            return Err(source.error(format!(
                "the file needs the extension {name}, which is not supported; export it without \
                 compression, and with PNG or JPEG images"
            )));
        }

        let mut document = Self { source, root, buffers: Vec::new() };
        for buffer in &document.root.buffers {
            let bytes = match buffer.uri.as_deref().map(|uri| document.resource(uri)).transpose()? {
                Some(Resource::Inline(bytes)) => bytes,
                Some(Resource::File(path)) => source.companion(&path)?.bytes,
                None => attached.take().ok_or_else(|| document.damaged("a buffer has no data"))?,
            };
            document.buffers.push(bytes);
        }
        Ok(document)
    }

    pub fn damaged(&self, cause: impl Display) -> Diagnostic {
        self.source.error(format!("the file is damaged: {cause}"))
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            self.damaged(format!("there is no {} {index}", kind.to_lowercase()))
        })
    }

    pub fn resource(&self, uri: &str) -> Result<Resource> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").unwrap_or(("", data));
            let bytes = base64::engine::general_purpose::STANDARD.decode(encoded);
            return bytes.map(Resource::Inline).map_err(|cause| self.damaged(cause));
        }
        let path = percent_decode_str(uri).decode_utf8().map_err(|cause| self.damaged(cause))?;
        Ok(Resource::File(path.into_owned()))
    }

    pub fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = self.get(index)?;
        let bytes = || {
            let start = usize::try_from(view.byte_offset.unwrap_or_default().0).ok()?;
            let length = usize::try_from(view.byte_length.0).ok()?;
            self.buffers.get(view.buffer.value())?.get(start..)?.get(..length)
        };
        bytes().ok_or_else(|| self.damaged(format!("buffer view {index} runs past its buffer")))
    }

    pub fn accessor(&self, index: Index<json::Accessor>) -> Result<Accessor<'_>> {
        let accessor = self.get(index)?;
        let (Some(view), None) = (accessor.buffer_view, &accessor.sparse) else {
            return Err(self.source.error(format!("accessor {index} is sparse: not supported")));
        };
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(self.damaged(format!("accessor {index} has an unknown type")));
        };
        let size = component.0.size() * shape.multiplicity();
        let stride = self.get(view)?.byte_stride.map_or(0, |stride| stride.0).max(size);
        let view = self.view(view)?;
        let checked = || {
            let start = usize::try_from(accessor.byte_offset.unwrap_or_default().0).ok()?;
            let count = usize::try_from(accessor.count.0).ok()?;
            let length = count.checked_sub(1)?.checked_mul(stride)?.checked_add(size)?;
            let bytes = view.get(start..)?.get(..length)?;
            let (component, normalized) = (component.0, accessor.normalized);
            Some(Accessor { bytes, count, stride, size, component, normalized })
        };
        checked().ok_or_else(|| self.damaged(format!("accessor {index} does not fit its data")))
    }
}

fn parse_text(source: &Source) -> Result<Root> {
    serde_json::from_str(source.text()?).map_err(|cause| {
        let (line, column) = (cause.line().max(1), cause.column().max(1));
        source.error_on(line as u32, column as u32, format!("the file is not glTF 2.0: {cause}"))
    })
}

fn parse_binary(source: &Source) -> Result<(Root, Option<Vec<u8>>)> {
    let not_glb = |cause: &dyn Display| source.error(format!("the file is not GLB 2.0: {cause}"));
    // The library subtracts the header's size from its length field without checking.
    if let Some([..12, 0, 0, 0]) = source.bytes.get(8..12) {
        return Err(not_glb(&"its header gives an impossible length"));
    }
    let glb = ::gltf::Glb::from_slice(&source.bytes).map_err(|cause| not_glb(&cause))?;
    let root = serde_json::from_slice(&glb.json).map_err(|cause| not_glb(&cause))?;
    Ok((root, glb.bin.map(|bytes| bytes.into_owned())))
}

/// An array of numbers or vectors in a buffer.
pub struct Accessor<'a> {
    pub count: usize,
    bytes: &'a [u8],
    stride: usize,
    size: usize,
    component: ComponentType,
    normalized: bool,
}

impl Accessor<'_> {
    /// An element's first three components; those that it lacks are zero.
    pub fn vector(&self, index: usize) -> Option<Vec3> {
        let mut vector = Vec3::ZERO;
        for (slot, bytes) in vector.as_mut().iter_mut().zip(self.components(index)?) {
            let bits = little_endian(bytes);
            let (value, one) = match self.component {
                ComponentType::I8 => (f32::from(bits as i8), 127.0),
                ComponentType::U8 => (bits as f32, 255.0),
                ComponentType::I16 => (f32::from(bits as i16), 32767.0),
                ComponentType::U16 => (bits as f32, 65535.0),
                ComponentType::U32 => (bits as f32, 1.0),
                ComponentType::F32 => (f32::from_bits(bits), 1.0),
            };
            *slot = if self.normalized { value / one } else { value };
        }
        Some(vector)
    }

    /// An element as a vertex's number.
    pub fn index(&self, index: usize) -> Option<usize> {
        self.components(index)?.next().map(|bytes| little_endian(bytes) as usize)
    }

    fn components(&self, index: usize) -> Option<impl Iterator<Item = &[u8]>> {
        let element = self.bytes.get(index.checked_mul(self.stride)?..)?.get(..self.size)?;
        Some(element.chunks(self.component.size()))
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
