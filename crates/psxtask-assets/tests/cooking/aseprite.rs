//! Writes Aseprite files, as their specification lays them out.

pub const VISIBLE: u16 = 1;

fn halves(halves: &[u16]) -> Vec<u8> {
    halves.iter().flat_map(|half| half.to_le_bytes()).collect()
}

fn sized(rest: &[&[u8]]) -> Vec<u8> {
    let rest = rest.concat();
    [&(rest.len() as u32 + 4).to_le_bytes()[..], &rest].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&halves(&[text.len() as u16]), text.as_bytes()].concat()
}

/// An RGBA file of frames, each with its milliseconds and its chunks.
pub fn file([width, height]: [u16; 2], frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = halves(&[0xa5e0, frames.len() as u16, width, height, 32, 1, 0, 100]);
    header.resize(124, 0);
    let frames = frames.iter().map(|(milliseconds, chunks)| {
        let count = chunks.len() as u16;
        sized(&[&halves(&[0xf1fa, count, *milliseconds, 0, count, 0]), &chunks.concat()])
    });
    sized(&[&header, &frames.flatten().collect::<Vec<_>>()])
}

/// A layer of a kind (0 for images, 1 for a group, 2 for tiles), within `level` groups.
pub fn layer(flags: u16, kind: u16, level: u16, blend: u16) -> Vec<u8> {
    let tileset = &[0; 4][..if kind == 2 { 4 } else { 0 }];
    sized(&[&halves(&[0x2004, flags, kind, level, 0, 0, blend, 255, 0]), &string("Layer"), tileset])
}

/// An uncompressed cel of one colour.
pub fn cel(
    layer: u16,
    [x, y, width, height]: [i16; 4],
    color: [u8; 4],
    opacity: u8,
    z: i16,
) -> Vec<u8> {
    let pixels = color.repeat(width as usize * height as usize);
    let size = halves(&[width as u16, height as u16]);
    let place = halves(&[0x2005, layer, x as u16, y as u16]);
    sized(&[&place, &[opacity], &halves(&[0, z as u16]), &[0; 5], &size, &pixels])
}

/// Tags: a name, the first and last frames, and a direction.
pub fn tags(tags: &[(&str, u16, u16, u16)]) -> Vec<u8> {
    let tag = |&(name, first, last, direction): &(&str, u16, u16, u16)| {
        [halves(&[first, last, direction]), vec![0; 11], string(name)].concat()
    };
    let all: Vec<_> = tags.iter().flat_map(tag).collect();
    sized(&[&halves(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), &all])
}
