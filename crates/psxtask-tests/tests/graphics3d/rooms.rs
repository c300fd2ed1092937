//! A furnished room, 10 m across, with a partition that has things on both sides; and a house.

use crate::geometry::{Pose, Quad, Vector, at};

/// Boxes, by their middles and sizes.
fn boxes(boxes: &[(Vector, Vector)]) -> Vec<Pose> {
    boxes.iter().map(|&(position, scale)| Pose { position, rotation: [0.0; 3], scale }).collect()
}

pub fn triangles(boxes: &[Pose]) -> Vec<[Vector; 3]> {
    let faces = boxes.iter().flat_map(|pose| Quad::cube().map(|face| pose.place(face)));
    faces.flat_map(|face| face.triangles()).collect()
}

const PARTITION: (Vector, Vector) = ([2.0, 1.5, -2.5], [0.2, 3.0, 5.0]);

/// The floor and the walls as one-sided tiles, and the partition.
pub fn shell() -> Vec<[Vector; 3]> {
    let mut tiles = Vec::new();
    let places = [-3.75, -1.25, 1.25, 3.75];
    for across in places {
        tiles.extend(places.map(|z| at(across, 0.0, z).scaled(2.5, 1.0, 2.5).place(Quad::PLANE)));
        let wall = at(across, 1.5, -5.0).turned(90.0, 0.0, 0.0).scaled(2.5, 1.0, 3.0);
        let turned = |yaw| at(0.0, 0.0, 0.0).turned(0.0, yaw, 0.0).place(wall.place(Quad::PLANE));
        tiles.extend([0.0, 90.0, 180.0, 270.0].map(turned));
    }
    tiles.iter().flat_map(Quad::triangles).chain(triangles(&boxes(&[PARTITION]))).collect()
}

/// The same, as boxes.
pub fn slabs() -> Vec<Pose> {
    boxes(&[
        ([0.0, -0.1, 0.0], [10.0, 0.2, 10.0]),
        ([0.0, 1.5, -5.1], [10.0, 3.0, 0.2]),
        ([0.0, 1.5, 5.1], [10.0, 3.0, 0.2]),
        ([-5.1, 1.5, 0.0], [0.2, 3.0, 10.0]),
        ([5.1, 1.5, 0.0], [0.2, 3.0, 10.0]),
        PARTITION,
    ])
}

/// The furniture that is one box each.
pub fn props() -> Vec<Pose> {
    let cupboard = ([-4.7, 1.0, -2.75], [0.6, 2.0, 2.5]);
    let rug = ([-1.0, 0.02, -1.5], [3.0, 0.04, 2.8]);
    let door_set_into_the_wall = ([-3.0, 1.05, -5.0], [1.0, 2.1, 0.06]);
    let paintings = [([-4.98, 1.8, 1.5], [0.04, 0.9, 1.4]), ([1.88, 1.8, -2.0], [0.04, 0.7, 1.0])];
    let chests = [([1.6, 0.4, -3.0], [0.6, 0.8, 1.2]), ([2.4, 0.25, -2.0], [0.6, 0.5, 0.6])];
    let on_the_shelf = ([-1.2, 0.77, -4.75], [0.4, 0.3, 0.25]);
    let book = at(-1.3, 0.83, -1.5).turned(0.0, 30.0, 0.0).scaled(0.3, 0.06, 0.22);
    let crates = [(0.4, 25.0, 0.8), (1.05, 60.0, 0.5)]
        .map(|(y, yaw, size)| at(2.0, y, 3.0).turned(0.0, yaw, 0.0).scaled(size, size, size));
    let upright = [cupboard, rug, door_set_into_the_wall, on_the_shelf];
    [boxes(&upright), boxes(&paintings), boxes(&chests), vec![book], crates.into()].concat()
}

/// The furniture of several boxes each: its boxes, and where it stands.
pub fn furniture() -> Vec<(Vec<Pose>, Pose)> {
    let legs = |x: f64, z: f64, height: f64, width| {
        [(x, z), (-x, z), (x, -z), (-x, -z)]
            .map(|(x, z)| ([x, height / 2.0, z], [width, height, width]))
    };
    let table = [&legs(0.7, 0.4, 0.7, 0.08)[..], &[([0.0, 0.73, 0.0], [1.6, 0.06, 1.0])]].concat();
    let seat = [([0.0, 0.445, 0.0], [0.45, 0.05, 0.45]), ([0.0, 0.72, 0.2], [0.45, 0.5, 0.05])];
    let chair = [&legs(0.19, 0.19, 0.42, 0.05)[..], &seat].concat();
    let mut shelves = vec![([0.0, 0.9, -0.21], [1.24, 1.8, 0.02])];
    shelves.extend([-0.6, 0.6].map(|x| ([x, 0.9, 0.0], [0.04, 1.8, 0.4])));
    shelves.extend([0.02, 0.6, 1.2, 1.78].map(|y| ([0.0, y, 0.0], [1.16, 0.04, 0.4])));
    let bed = [
        ([0.0, 0.15, 0.0], [1.4, 0.3, 2.0]),
        ([0.0, 0.4, 0.0], [1.3, 0.2, 1.9]),
        ([0.0, 0.55, -0.7], [0.8, 0.12, 0.35]),
        ([0.0, 0.5, -1.03], [1.4, 1.0, 0.06]),
    ];
    vec![
        (boxes(&table), at(-1.0, 0.04, -1.5).turned(0.0, 10.0, 0.0)),
        // This one is pushed in under the table.
        (boxes(&chair), at(-1.0, 0.04, -0.85).turned(0.0, 10.0, 0.0)),
        (boxes(&chair), at(-0.9, 0.04, -2.4).turned(0.0, 170.0, 0.0)),
        (boxes(&shelves), at(-1.0, 0.0, -4.78)),
        (boxes(&bed), at(3.5, 0.0, -3.94)),
    ]
}

/// Four closed rooms, 8 m across in all, with a door in each inner wall and one to the outside.
pub fn house() -> Vec<Pose> {
    let mut parts = vec![([0.0, -0.1, 0.0], [8.4, 0.2, 8.4]), ([0.0, 2.6, 0.0], [8.4, 0.2, 8.4])];
    let mut wall = |along_x: bool, at: f64, [from, to]: [f64; 2], bottom: f64| {
        let (middle, y, height) = ((from + to) / 2.0, (bottom + 2.5) / 2.0, 2.5 - bottom);
        parts.push(match along_x {
            true => ([middle, y, at], [to - from, height, 0.2]),
            false => ([at, y, middle], [0.2, height, to - from]),
        });
    };
    for (along_x, at) in [(true, 4.1), (false, 4.1), (false, -4.1)] {
        wall(along_x, at, [-4.0, 4.0], 0.0);
    }
    for (along_x, at, side) in [
        (true, 0.0, -1.0),
        (true, 0.0, 1.0),
        (false, 0.0, -1.0),
        (false, 0.0, 1.0),
        (true, -4.1, -1.0),
    ] {
        for (ends, bottom) in [([0.1, 1.5], 0.0), ([1.5, 2.5], 2.0), ([2.5, 4.0], 0.0)] {
            let [near, far]: [f64; 2] = ends.map(|end: f64| end * side);
            wall(along_x, at, [near.min(far), near.max(far)], bottom);
        }
    }
    wall(true, -4.1, [-0.1, 4.0], 0.0);
    wall(true, 0.0, [-0.1, 0.1], 0.0);
    boxes(&parts)
}
