//! Cuts triangles into smaller ones. Neighbours cut a shared edge at the same points, so the
//! surface stays free of cracks.

use std::mem;

use crate::mesh::MAX_TRIANGLES;
use crate::mesh::model::{Corner, Model, Triangle, Wrap};

/// A coordinate this near to the edge of the image counts as on it: a quarter of a texel at most.
const SLACK: f32 = 1.0 / 1024.0;

/// Leaves every triangle within one repeat of its texture, with coordinates from 0 to 1: the GPU
/// has only eight bits for them. Those with no texture are cut only if `untextured_too`, for a
/// texture that a component adds; otherwise they keep their coordinates.
pub fn at_texture_repeats(model: &mut Model, untextured_too: bool) -> Result<(), String> {
    let too_many = || {
        format!(
            "its textures repeat so often that cutting at each repeat passes the limit of \
             {MAX_TRIANGLES} triangles"
        )
    };
    for triangle in mem::take(&mut model.triangles) {
        let material = &model.materials[triangle.material];
        let (wrap, cuts) = (material.wrap, untextured_too || material.image.is_some());
        let mut pending = vec![triangle.corners.to_vec()];
        while let Some(mut polygon) = pending.pop() {
            let repeats = [0, 1].map(|axis| repeats(&polygon, axis));
            let crossed = (0..2).find(|&axis| repeats[axis].1 > 1.0);
            if crossed.is_some() && !cuts {
                model.push(triangle).map_err(|_| too_many())?;
                break;
            }
            if let Some(axis) = crossed {
                let (first, count) = repeats[axis];
                if first.abs() + count > MAX_TRIANGLES as f32 {
                    return Err(too_many());
                }
                pending.extend(split(&polygon, axis, first + (count / 2.0).floor()));
                continue;
            }
            for corner in &mut polygon {
                corner.uv = [0, 1].map(|i| wrapped(corner.uv[i], repeats[i].0, wrap[i]));
            }
            for pair in polygon[1..].windows(2) {
                let corners = [polygon[0], pair[0], pair[1]];
                model.push(Triangle { corners, ..triangle }).map_err(|_| too_many())?;
            }
        }
    }
    Ok(())
}

/// Halves edges until none is longer than `limit` metres.
pub fn long_edges(model: &mut Model, limit: f32) -> Result<(), String> {
    let too_many =
        || format!("`max_edge = {limit}` makes more than the limit of {MAX_TRIANGLES} triangles");
    let mut pending = mem::take(&mut model.triangles);
    while let Some(triangle) = pending.pop() {
        let turned = [0, 1, 2].map(|first| [0, 1, 2].map(|i| triangle.corners[(first + i) % 3]));
        let length = |[a, b, _]: &[Corner; 3]| a.position.distance(b.position);
        let longest = turned.into_iter().max_by(|p, q| length(p).total_cmp(&length(q)));
        match longest.filter(|corners| length(corners) > limit) {
            None => model.push(triangle).map_err(|_| too_many())?,
            Some([a, b, c]) => {
                let position = a.position.midpoint(b.position);
                let middle = Corner { position, ..a.lerp(&b, 0.5) };
                let halves = [[a, middle, c], [middle, b, c]];
                pending.extend(halves.map(|corners| Triangle { corners, ..triangle }));
            }
        }
    }
    Ok(())
}

/// The first repeat of the texture that the polygon reaches along an axis, and how many it spans.
fn repeats(polygon: &[Corner], axis: usize) -> (f32, f32) {
    let values = || polygon.iter().map(|corner| corner.uv[axis]);
    let first = (values().fold(f32::MAX, f32::min) + SLACK).floor();
    (first, (values().fold(f32::MIN, f32::max) - SLACK).ceil() - first)
}

fn wrapped(value: f32, repeat: f32, wrap: Wrap) -> f32 {
    let within = match wrap {
        Wrap::Clamp => value,
        Wrap::Mirror if repeat % 2.0 != 0.0 => 1.0 - (value - repeat),
        Wrap::Mirror | Wrap::Repeat => value - repeat,
    };
    within.clamp(0.0, 1.0)
}

/// The parts of a convex polygon on either side of a line of the texture.
fn split(polygon: &[Corner], axis: usize, line: f32) -> [Vec<Corner>; 2] {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (from.uv[axis] - line, to.uv[axis] - line);
        if here <= SLACK {
            before.push(*from);
        }
        if here >= -SLACK {
            after.push(*from);
        }
        if here.min(there) < -SLACK && here.max(there) > SLACK {
            let (low, high) = if here < 0.0 { (from, to) } else { (to, from) };
            let mut crossing = low.lerp(high, -here.min(there) / (here - there).abs());
            crossing.uv[axis] = line;
            before.push(crossing);
            after.push(crossing);
        }
    }
    // A corner within the slack lies on the line, so both parts are strictly narrower.
    for corner in before.iter_mut().chain(&mut after) {
        if (corner.uv[axis] - line).abs() <= SLACK {
            corner.uv[axis] = line;
        }
    }
    [before, after]
}
