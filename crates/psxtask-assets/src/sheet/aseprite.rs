//! Aseprite files: the visible layers of each frame, and the tags.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, FrameCel};

use super::Flipbook;
use crate::texture::{MAX_IMAGE_SIDE, Picture, texel};
use crate::{Result, Source};

/// The most pixels in all of a file's frames together.
const MAX_PIXELS: usize = (MAX_IMAGE_SIDE * MAX_IMAGE_SIDE) as usize;
/// The flag of a layer that is only there to be traced over.
const REFERENCE_LAYER: u16 = 64;
/// The flag of a file whose groups have an opacity.
const GROUPS_HAVE_OPACITY: u32 = 2;
const DAMAGED: &str = "the Aseprite file is damaged";

/// An Aseprite file.
pub(crate) struct Animation {
    /// The frames, one below another.
    pub frames: Picture,
    pub size: [u32; 2],
    pub flipbooks: Vec<Flipbook>,
}

/// Whether these are the bytes of an Aseprite file.
pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn read(source: &Source) -> Result<Animation> {
    check(&source.bytes).map_err(|message| source.error(message))?;
    let mut file = AsepriteFile::load(&source.bytes).map_err(|_| source.error(DAMAGED))?;
    let size = <[u16; 2]>::from(file.size()).map(u32::from);
    let flipbooks = flipbooks(source, &file)?;
    let texels = render(&mut file).ok_or_else(|| source.error(DAMAGED))?;
    let frames = Picture { width: size[0], height: size[1] * file.frames.len() as u32, texels };
    Ok(Animation { frames, size, flipbooks })
}

/// Refuses what the loader would panic on or cannot draw.
fn check(bytes: &[u8]) -> Result<(), String> {
    let file = parse_raw_file(bytes).map_err(|_| DAMAGED)?;
    let (width, height) = (usize::from(file.header.width), usize::from(file.header.height));
    let count = file.frames.len();
    if width.max(height) > MAX_IMAGE_SIDE as usize || width * height * count > MAX_PIXELS {
        return Err(format!(
            "the file has {count} frames of {width}x{height}; a side is at most {MAX_IMAGE_SIDE} \
             pixels, and all frames together at most {MAX_PIXELS}"
        ));
    }
    let pixel_bytes = match file.header.color_depth {
        ColorDepth::Rgba => 4,
        ColorDepth::Grayscale => 2,
        _ => 1,
    };
    let mut layers = 0;
    let mut is_sound = width * height * count > 0 && count == usize::from(file.header.frames);
    for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(layer) if layer.layer_type == LayerType::Tilemap => {
                return Err(format!(
                    "`{}` is a tilemap layer; choose Layer > Convert To > Layer in Aseprite",
                    layer.name
                ));
            }
            Chunk::Layer(layer) => {
                layers += 1;
                is_sound &= !matches!(layer.layer_type, LayerType::Unknown(_))
                    && !matches!(layer.blend_mode, BlendMode::Unknown(_));
            }
            Chunk::Cel(cel) => {
                is_sound &= usize::from(cel.layer_index) < layers;
                if let CelContent::Image(image) = &cel.content {
                    let pixels = usize::from(image.width) * usize::from(image.height);
                    is_sound &= pixels <= MAX_PIXELS
                        && (image.compressed || image.data.len() == pixels * pixel_bytes);
                }
            }
            _ => {}
        }
    }
    if is_sound { Ok(()) } else { Err(DAMAGED.to_owned()) }
}

/// The texels of every frame. The loader blends layers, but knows nothing of groups, of a cel's own
/// opacity and order, or that a background has no transparent colour.
fn render(file: &mut AsepriteFile) -> Option<Vec<u16>> {
    let opacities = layer_opacities(file);
    let mut scratch = Vec::new();
    for (index, image) in file.images.iter().enumerate() {
        scratch.resize(4 * usize::from(image.width) * usize::from(image.height), 0);
        file.load_image(index, &mut scratch).ok()?;
    }
    let has_background =
        (file.file.layers.first().zip(opacities.first())).is_some_and(|(layer, &opacity)| {
            layer.flags.contains(LayerFlags::BACKGROUND) && opacity > 0
        });
    let backdrop = match &file.file.palette {
        Some(palette) if has_background => {
            let color = palette.colors[usize::from(file.file.header.transparent_index)];
            [color.red, color.green, color.blue, 255]
        }
        _ => [0; 4],
    };

    let (width, height) = file.size();
    let mut texels = Vec::new();
    for index in 0..file.frames.len() {
        let stored = &file.file.frames[index].cels;
        for cel in stored.iter().flatten() {
            let layer = usize::from(cel.layer_index);
            file.layers[layer].opacity = multiply(opacities[layer], cel.opacity);
        }
        let order = |cel: &FrameCel| {
            let z = stored[cel.layer_index].as_ref().map_or(0, |cel| i32::from(cel.z_index));
            (cel.layer_index as i32 + z, z)
        };
        file.frames[index].cels.sort_by_key(order);
        let shown = file.select_layers(|layer| layer.opacity > 0);
        let mut pixels = backdrop.repeat(usize::from(width) * usize::from(height));
        file.render_frame(index, &mut pixels, &shown).ok()?;
        texels.extend(pixels.as_chunks().0.iter().copied().map(texel));
    }
    Some(texels)
}

/// Each layer's opacity with that of its groups; zero if it is not shown.
fn layer_opacities(file: &AsepriteFile) -> Vec<u8> {
    let groups_have_opacity = file.file.header.flags & GROUPS_HAVE_OPACITY != 0;
    let mut ancestors = Vec::new();
    let mut opacities = Vec::new();
    for layer in &file.file.layers {
        let is_shown =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let own = match layer.layer_type {
            _ if !is_shown => 0,
            LayerType::Group if !groups_have_opacity => 255,
            _ => layer.opacity,
        };
        ancestors.truncate(layer.child_level.into());
        let opacity = multiply(ancestors.last().copied().unwrap_or(255), own);
        ancestors.push(opacity);
        opacities.push(opacity);
    }
    opacities
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

fn flipbooks(source: &Source, file: &AsepriteFile) -> Result<Vec<Flipbook>> {
    let mut flipbooks = Vec::<Flipbook>::new();
    for tag in file.tags().iter().filter(|tag| !tag.name.is_empty()) {
        if usize::from(*tag.range.end()) >= file.frames.len() {
            return Err(source.error(format!("the tag `{}` runs past the last frame", tag.name)));
        }
        if flipbooks.iter().any(|earlier| earlier.name == tag.name) {
            let message = format!("two tags are named `{}`, and the first is played", tag.name);
            source.warn(source.error(message));
            continue;
        }
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        let mut frames: Vec<_> = tag.range.clone().collect();
        if matches!(tag.direction, Reverse | PingPongReverse) {
            frames.reverse();
        }
        if matches!(tag.direction, PingPong | PingPongReverse) {
            let back: Vec<_> = frames.iter().skip(1).rev().skip(1).copied().collect();
            frames.extend(back);
        }
        let step = |frame: u16| (frame, file.frames[usize::from(frame)].duration.max(1));
        flipbooks.push(Flipbook {
            name: tag.name.clone(),
            steps: frames.into_iter().map(step).collect(),
        });
    }
    Ok(flipbooks)
}
