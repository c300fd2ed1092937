//! Random sweeps on the console, judged by static tests in floating point along the same line.

use std::array::from_fn;

use fastrand::Rng;
use psxtask_emu::Bare;

use crate::geometry::{Point, Shape, along, dot, minus, normal};

const COUNT: usize = 3000;
/// Metres.
const TOLERANCE: f64 = 0.004;

#[derive(Debug)]
struct Case {
    mover: Shape,
    start: Point,
    motion: Point,
    corners: [Point; 3],
    /// Centred on the first corner. `None` makes the corners a triangle.
    obstacle: Option<Shape>,
}

#[test]
fn a_sweep_stops_where_it_first_touches() {
    let mut random = Rng::with_seed(1);
    let cases: Vec<_> = (0..COUNT).map(|index| Case::random(&mut random, index)).collect();
    let program = psxtask_runtime::files()
        .into_iter()
        .try_fold(Bare::new().unwrap(), |program, (name, bytes)| program.file(&name, bytes));
    let program = program.unwrap().source("main.cpp", include_str!("sweeps.cpp")).unwrap();
    let mut console = program.boot().unwrap();
    let bytes: Vec<_> = cases.iter().flat_map(Case::words).flat_map(i32::to_le_bytes).collect();
    console.set("cases", &bytes).unwrap();
    console.run_to_exit(200).unwrap();

    let mut outcomes = [0; 3];
    for (case, answer) in cases.iter().zip(console.words("answers").unwrap().chunks(4)) {
        let time = answer[0] as i32;
        let free: Point = from_fn(|axis| f64::from(answer[1 + axis] as i32) / 4096.0);
        let at = |way, part| along(case.start, way, part);
        let touched = at(case.motion, f64::from(time.max(0)) / 65536.0);
        let is_hit = time < 65536;
        assert!(!is_hit || case.gap(touched) < TOLERANCE, "stops early at {time}: {case:?}");
        for step in (0..=200).filter(|_| time >= 0) {
            let gap = case.gap(at(free, f64::from(step) / 200.0));
            assert!(gap > -TOLERANCE, "passes {gap} into it before {time}: {case:?}");
        }
        outcomes[usize::from(time >= 0) + usize::from(!is_hit)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > COUNT / 30), "inside, hit, missed: {outcomes:?}");
}

impl Case {
    /// Every fourth case lies on a coarse grid, where faces are parallel and touch exactly.
    fn random(random: &mut Rng, index: usize) -> Case {
        let grid = if index.is_multiple_of(4) { 2.0 } else { 4096.0 };
        let mut point = |size: f64| -> Point {
            from_fn(|_| ((2.0 * random.f64() - 1.0) * size * grid).round() / grid)
        };
        let mut shape = |is_round| match point(0.8).map(|n| n.abs() + 0.125) {
            [radius, ..] if is_round => Shape { core: [0.0; 3], radius },
            core => Shape { core, radius: 0.0 },
        };
        let mover = shape(index.is_multiple_of(3));
        let obstacle = (index % 5 < 2).then(|| shape(index.is_multiple_of(5)));
        let mut corners = [point(1.0), point(4.0), point(4.0)];
        while normal(corners).is_none() {
            corners[2] = point(4.0);
            corners[1] = point(4.0);
        }
        let start = point(3.5);
        if normal(corners).is_some_and(|normal| dot(normal, minus(start, corners[0])) < 0.0) {
            corners.swap(1, 2);
        }
        let length = if index.is_multiple_of(7) { 12.0 } else { 1.0 };
        Case {
            mover,
            start,
            motion: minus(point(2.5), start).map(|n| n * length),
            corners,
            obstacle,
        }
    }

    fn words(&self) -> Vec<i32> {
        let shape =
            |Shape { core, radius }| [core[0] + radius, core[1] + radius, core[2] + radius, radius];
        let normal = normal(self.corners).filter(|_| self.obstacle.is_none()).unwrap_or_default();
        let parts: [&[f64]; 6] = [
            &shape(self.mover),
            &self.start,
            &self.motion,
            &normal.map(|n| n * 4.0),
            self.corners.as_flattened(),
            &shape(self.obstacle.unwrap_or(self.mover)),
        ];
        parts.concat().iter().map(|n| (n * 4096.0).round() as i32).collect()
    }

    /// Positive if the mover at `center` is clear of the obstacle.
    fn gap(&self, center: Point) -> f64 {
        match self.obstacle {
            Some(obstacle) => self.mover.gap_to_shape(obstacle, minus(center, self.corners[0])),
            None => self.mover.gap_to_triangle(center, self.corners),
        }
    }
}
