//! References in glTF, GLB and FBX files.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::scanner::{Malformed, Scanner, words};
use super::{Spelling, Syntax, trees};

/// A GLB starts with its magic, its version and its length. The length of its JSON, a tag and the
/// JSON follow, padded with spaces to a multiple of four bytes.
const GLB_MAGIC: &[u8] = b"glTF";
const GLB_LENGTH: usize = 8;
const GLB_JSON_LENGTH: usize = 12;
const GLB_JSON: usize = 20;

pub fn gltf(scanner: &mut Scanner) -> Result<(), Malformed> {
    let (json, start) = if scanner.bytes.starts_with(GLB_MAGIC) {
        let json = glb_json(scanner.bytes).and_then(|span| scanner.bytes.get(span));
        let json = json.and_then(|json| str::from_utf8(json).ok()).ok_or(Malformed)?;
        (json.trim_end_matches('\0'), GLB_JSON)
    } else {
        scanner.text()?
    };
    trees::each_object(json, start, &mut |members| match (members.key, members.text("uri")) {
        ("buffers" | "images", Some(uri)) if !uri.value.starts_with("data:") => {
            let path = percent_decode_str(&uri.value).decode_utf8_lossy();
            scanner.searched(uri.span, &path, Syntax::Uri);
        }
        ("extras", _) => {
            members.texts().for_each(|(name, text)| scanner.custom_property(name, &text))
        }
        _ => {}
    })
}

fn glb_json(glb: &[u8]) -> Option<Range<usize>> {
    Some(GLB_JSON..GLB_JSON + word_at(glb, GLB_JSON_LENGTH)?)
}

/// If `old` is a GLB, pads the edited JSON of `new` and records its lengths.
pub fn correct_glb(old: &[u8], new: &mut Vec<u8>) {
    let Some(json) = glb_json(old).filter(|_| old.starts_with(GLB_MAGIC)) else { return };
    let end = json.end + new.len() - old.len();
    let text_end =
        new[..end].iter().rposition(|byte| !b" \0".contains(byte)).map_or(end, |at| at + 1);
    let padded_end = text_end.next_multiple_of(4);
    new.splice(text_end..end, vec![b' '; padded_end - text_end]);
    let total = new.len();
    set_word(new, GLB_JSON_LENGTH, padded_end - GLB_JSON);
    set_word(new, GLB_LENGTH, total);
}

/// The little-endian length at this offset.
pub fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

pub fn set_word(bytes: &mut [u8], offset: usize, length: usize) {
    bytes[offset..offset + 4].copy_from_slice(&(length as u32).to_le_bytes());
}

/// An FBX's textures. Its binary form records offsets throughout, so they are never rewritten.
pub fn fbx(scanner: &mut Scanner) -> Result<(), Malformed> {
    let bytes = scanner.bytes;
    let keys = ["RelativeFilename", "FileName"];
    // In the binary form an `S` follows the key, with the string's length; in the text form, `: "`.
    let binary = keys.map(|key| format!("{key}S"));
    let starts = |key: &str| -> Vec<usize> {
        let found = bytes.windows(key.len()).enumerate();
        found.filter(|(_, found)| *found == key.as_bytes()).map(|(at, _)| at + key.len()).collect()
    };
    let mut names = Vec::new();
    if bytes.starts_with(b"Kaydara FBX Binary") {
        let name = |at: usize| bytes.get(at + 4..at + 4 + word_at(bytes, at)?);
        names.extend(binary.iter().flat_map(|key| starts(key)).filter_map(name));
    } else {
        let name = |at: usize| bytes[at..].split(|byte| *byte == b'"').nth(1);
        names.extend(keys.iter().flat_map(|key| words(bytes, key)).filter_map(name));
    }
    for name in names {
        if let Some(image) = scanner.search(&String::from_utf8_lossy(name)) {
            scanner.add(0..0, image, Spelling::Implied);
        }
    }
    Ok(())
}
