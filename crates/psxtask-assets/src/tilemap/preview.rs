//! A map's cells as squares on its cooked textures, at the first frame and with no parallax.

use glam::{Vec2, Vec3};

use super::{is_translucent, lay_out};
use crate::blend::Blend;
use crate::preview::{Image, Preview, Surface, vertex};
use crate::{Result, Source};

const TWO_TRIANGLES: [[f32; 2]; 6] = [[0., 0.], [0., 1.], [1., 0.], [1., 0.], [0., 1.], [1., 1.]];

/// The surfaces are in the order in which they are drawn.
pub fn of(source: &Source) -> Result<Preview> {
    lay_out(source, |map, pages, tiles, _, grids| {
        let (images, tiles) = (Image::of_parts(&pages), tiles.as_chunks::<8>().0);
        let cell_size = Vec2::from(map.cell_size().map(|side| side as f32));
        let mut surfaces = Vec::new();
        for (layer, grid) in grids {
            let blend = if is_translucent(layer) { Blend::Average } else { Blend::Opaque };
            let of_page =
                |page| Surface { image: Some(page), blend, unlit: true, ..Surface::default() };
            let mut of_layer: Vec<_> = (0..images.len()).map(of_page).collect();
            let offset = Vec2::new(layer.offsetx as f32, layer.offsety as f32);
            let origin = offset + Vec2::from(grid.corner.map(|pixels| pixels as f32));
            let columns = usize::from(grid.size[0]);
            for (cell, &number) in
                grid.numbers.iter().enumerate().filter(|(_, number)| **number > 0)
            {
                let [u, v, low, high, ..] = tiles[usize::from(number) - 1];
                let page = usize::from(u16::from_le_bytes([low, high]));
                let page_size = Vec2::new(images[page].width as f32, images[page].height as f32);
                let corner = origin
                    + Vec2::new((cell % columns) as f32, (cell / columns) as f32) * cell_size;
                of_layer[page].vertices.extend(TWO_TRIANGLES.map(|part| {
                    let within = Vec2::from(part) * cell_size;
                    let uv = (Vec2::new(u.into(), v.into()) + within) / page_size;
                    let position = ((corner + within) * Vec2::new(1.0, -1.0)).extend(0.0);
                    vertex(position, Vec3::Z, Vec3::ONE, uv.into())
                }));
            }
            surfaces.extend(of_layer.into_iter().filter(|surface| !surface.vertices.is_empty()));
        }
        Preview { surfaces, images, ..Preview::default() }
    })
}
