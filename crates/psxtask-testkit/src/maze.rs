//! A level of rooms, doors and pillars, for agents to find their way in.

use std::fmt::Write;

/// From one wall to the next, in metres.
const ROOM: usize = 7;

/// Squares of a metre, of which each is floor or a wall 3 m high. Every room can be reached.
pub struct Maze {
    /// Whether each square is a wall, by z and then x.
    pub walls: Vec<Vec<bool>>,
}

impl Maze {
    /// So many rooms along each side.
    pub fn new(rooms: usize, seed: u64) -> Maze {
        let mut random = fastrand::Rng::with_seed(seed);
        let squares = || 0..=rooms * ROOM;
        let row = |z| squares().map(|x| x % ROOM == 0 || z % ROOM == 0).collect();
        let mut walls: Vec<Vec<bool>> = squares().map(row).collect();
        for (column, row) in (0..rooms * rooms).map(|room| (room % rooms, room / rooms)) {
            let (x, z) = (column * ROOM, row * ROOM);
            walls[z + 3][x + 3] = random.bool();
            // A door to the west or the north joins all the rooms, and a second one makes a loop.
            let (goes_west, has_both) = (random.bool(), random.u8(..4) == 0);
            let at = random.usize(1..ROOM - 1);
            if column > 0 && (goes_west || has_both || row == 0) {
                (walls[z + at][x], walls[z + at + 1][x]) = (false, false);
            }
            if row > 0 && (!goes_west || has_both || column == 0) {
                (walls[z][x + at], walls[z][x + at + 1]) = (false, false);
            }
        }
        Maze { walls }
    }

    /// The x and z of a point in a room that is clear of its walls.
    pub fn spot(&self, random: &mut fastrand::Rng) -> [f32; 2] {
        [(); 2].map(|()| (random.usize(..self.walls.len() / ROOM) * ROOM) as f32 + 5.5)
    }

    /// The level as an OBJ file.
    pub fn obj(&self) -> String {
        let side = self.walls.len() as f32;
        let mut obj = block([0.0, -1.0, 0.0], [side, 0.0, side]);
        for (z, row) in self.walls.iter().enumerate() {
            let (z, mut x) = (z as f32, 0.0);
            for run in row.chunk_by(|a, b| a == b) {
                let end = x + run.len() as f32;
                obj.extend(run[0].then(|| block([x, 0.0, z], [end, 3.0, z + 1.0])));
                x = end;
            }
        }
        obj
    }
}

/// The lines of an OBJ file for the top and the sides of a box between two corners.
pub fn block([x0, y0, z0]: [f32; 3], [x1, y1, z1]: [f32; 3]) -> String {
    let mut obj = String::new();
    for y in [y0, y1] {
        _ = writeln!(obj, "v {x0} {y} {z0}\nv {x0} {y} {z1}\nv {x1} {y} {z1}\nv {x1} {y} {z0}");
    }
    obj + "f -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n"
}
