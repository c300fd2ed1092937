//! Arrays of numbers, vectors and matrices in a glTF file's buffers.

use std::collections::HashMap;

use super::document::Document;
use super::schema::{Attributes, Int, Sparse, SparseArray};
use crate::Result;

pub struct Accessor<'a> {
    pub count: usize,
    /// Empty if the elements start as zeros.
    bytes: &'a [u8],
    stride: usize,
    /// The bytes of one element.
    size: usize,
    component: Component,
    normalized: bool,
    /// The elements that a sparse accessor replaces.
    replaced: HashMap<usize, &'a [u8]>,
}

impl<'a> Accessor<'a> {
    pub fn new(document: &'a Document, index: Int) -> Result<Self> {
        let damaged = |cause| document.damaged(format!("accessor {index} {cause}"));
        let file = document.get(&document.root.accessors, index)?;
        let components = match file.shape.as_str() {
            "SCALAR" => Some(1),
            "VEC2" => Some(2),
            "VEC3" => Some(3),
            "VEC4" => Some(4),
            "MAT4" => Some(16),
            _ => None,
        };
        let (component, components) = Component::from_code(file.component_type)
            .zip(components)
            .ok_or_else(|| damaged("has an unknown type"))?;

        let (count, size) = (file.count.0, component.size() * components);
        let (mut bytes, mut stride) = (&[][..], size);
        if let Some(view) = file.buffer_view {
            stride = document.get(&document.root.buffer_views, view)?.byte_stride.0.max(size);
            bytes = elements(document.view(view)?, file.byte_offset, count, stride, size)
                .ok_or_else(|| damaged("does not fit its data"))?;
        }
        let replaced = match &file.sparse {
            Some(sparse) => replacements(document, sparse, size)?
                .ok_or_else(|| damaged("has sparse elements that do not fit their data"))?,
            None => HashMap::new(),
        };
        Ok(Self { count, bytes, stride, size, component, normalized: file.normalized, replaced })
    }

    /// The accessor for an attribute, if there is one.
    pub fn of(document: &'a Document, attributes: &Attributes, name: &str) -> Result<Option<Self>> {
        attributes.get(name).map(|&index| Self::new(document, index)).transpose()
    }

    /// An element. The components that it lacks are those of `rest`.
    pub fn get<const N: usize>(&self, index: usize, mut rest: [f32; N]) -> Option<[f32; N]> {
        for (slot, bytes) in rest.iter_mut().zip(self.element(index)?.chunks(self.component.size()))
        {
            let bits = little_endian(bytes);
            let (value, one) = match self.component {
                Component::I8 => (f32::from(bits as i8), 127.0),
                Component::U8 => (bits as f32, 255.0),
                Component::I16 => (f32::from(bits as i16), 32767.0),
                Component::U16 => (bits as f32, 65535.0),
                Component::U32 => (bits as f32, 1.0),
                Component::F32 => (f32::from_bits(bits), 1.0),
            };
            *slot = if self.normalized { (value / one).max(-1.0) } else { value };
        }
        Some(rest)
    }

    /// An element as a vertex's number.
    pub fn index(&self, index: usize) -> Option<usize> {
        Some(little_endian(&self.element(index)?[..self.component.size()]) as usize)
    }

    fn element(&self, index: usize) -> Option<&[u8]> {
        const ZEROS: [u8; 64] = [0; 64];
        (index < self.count).then(|| match self.replaced.get(&index) {
            Some(element) => element,
            None if self.bytes.is_empty() => &ZEROS[..self.size],
            None => &self.bytes[index * self.stride..][..self.size],
        })
    }
}

/// The bytes from the first element's start to the last one's end.
fn elements(view: &[u8], start: Int, count: usize, stride: usize, size: usize) -> Option<&[u8]> {
    let length =
        count.checked_sub(1).map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(size))?;
    view.get(start.0..)?.get(..length)
}

fn replacements<'a>(
    document: &'a Document,
    sparse: &Sparse,
    size: usize,
) -> Result<Option<HashMap<usize, &'a [u8]>>> {
    let Some(index) = Component::from_code(sparse.indices.component_type) else { return Ok(None) };
    let read = |array: &SparseArray, size| {
        let view = document.view(array.buffer_view)?;
        Result::<_>::Ok(
            elements(view, array.byte_offset, sparse.count.0, size, size)
                .map(|all| all.chunks(size)),
        )
    };
    let both = read(&sparse.indices, index.size())?.zip(read(&sparse.values, size)?);
    Ok(both.map(|(indices, values)| {
        indices.map(|it| little_endian(it) as usize).zip(values).collect()
    }))
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: Int) -> Option<Self> {
        Some(match code.0 {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return None,
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
