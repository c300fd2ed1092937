//! The error bounds that `epok.math` states, against the host's floating point.

use psxtask_emu::{Bare, Console};

const CASES: usize = 3000;
const UNIT: f64 = 4096.0;

/// Six raw operands a case: edge values, then numbers of every size.
fn cases() -> Vec<[i32; 6]> {
    let edges = [0, 1, -1, 2048, 4096, -4096, 90 * 4096, -180 * 4096, i32::MAX, i32::MIN];
    let mut random = fastrand::Rng::with_seed(7);
    let case = |n: usize| {
        let shift = random.u32(0..31);
        std::array::from_fn(|_| {
            if n < 600 { edges[random.usize(..edges.len())] } else { random.i32(..) >> shift }
        })
    };
    (0..CASES).map(case).collect()
}

fn run(cases: &[[i32; 6]]) -> Console {
    let engine = psxtask_runtime::files().into_iter();
    let program =
        engine.fold(Bare::new().unwrap(), |bare, (name, bytes)| bare.file(&name, bytes).unwrap());
    let program = program.file("epok-config.hh", "#define EPOK_DEVELOPMENT 0\n").unwrap();
    let program = program.source("main.cpp", include_str!("math.cpp")).unwrap();
    let mut console = program.flag(format!("-DCASES={CASES}")).boot().unwrap();
    let bytes: Vec<u8> = cases.iter().flatten().flat_map(|raw| raw.to_le_bytes()).collect();
    console.set("cases", &bytes).unwrap();
    assert_eq!(console.run_to_exit(600).unwrap(), 0);
    console
}

/// For each word of a case's results: its name, its exact value, and its bound in raw units.
fn expected(case: [i32; 6]) -> Vec<(&'static str, f64, f64)> {
    let [x, y, z, u, v, w] = case.map(|raw| f64::from(raw) / UNIT);
    let norm = |a: f64, b: f64, c: f64| (a * a + b * b + c * c).sqrt();
    // Products need more than a double's 53 bits where they cancel.
    let sum = |terms: &[(usize, usize, i128)]| {
        let exact: i128 = terms
            .iter()
            .map(|&(a, b, sign)| sign * i128::from(case[a]) * i128::from(case[b]))
            .sum();
        exact as f64 / UNIT / UNIT
    };
    let whole = if x > 524287.0 { UNIT } else { 0.0 };
    let unit = |part: f64| if part == 0.0 { 0.0 } else { part / norm(x, y, z) };
    let (sine, cosine) = u.to_radians().sin_cos();
    let turned = norm(x, y, 0.0) * 2.0 + 2.0;
    let t = x.clamp(0.0, 1.0);
    let eased = if t == 0.0 || t == 1.0 { 0.0 } else { 3.0 };
    vec![
        ("sqrt", (x.max(0.0).sqrt() * UNIT).floor() / UNIT, 0.0),
        ("sin", x.to_radians().sin(), 1.0),
        ("cos", x.to_radians().cos(), 1.0),
        ("atan2", y.atan2(x).to_degrees(), 0.01 * UNIT),
        ("wrap_angle", 180.0 - (180.0 - x).rem_euclid(360.0), 0.0),
        ("floor", x.floor(), 0.0),
        ("ceil", x.ceil(), whole),
        ("round", (x + 0.5).floor(), whole),
        ("lerp", x + sum(&[(1, 2, 1), (0, 2, -1)]), if z == 0.0 || z == 1.0 { 0.0 } else { 1.0 }),
        ("length 2", norm(x, y, 0.0), 1.0),
        ("length 3", norm(x, y, z), 1.0),
        ("distance", norm(u - x, v - y, w - z), 1.0),
        ("dot 2", sum(&[(0, 3, 1), (1, 4, 1)]), 1.0),
        ("dot 3", sum(&[(0, 3, 1), (1, 4, 1), (2, 5, 1)]), 1.0),
        ("cross x", sum(&[(1, 5, 1), (2, 4, -1)]), 1.0),
        ("cross y", sum(&[(2, 3, 1), (0, 5, -1)]), 1.0),
        ("cross z", sum(&[(0, 4, 1), (1, 3, -1)]), 1.0),
        ("normalize x", unit(x), 2.0),
        ("normalize y", unit(y), 2.0),
        ("normalize z", unit(z), 2.0),
        ("rotate x", x * cosine - y * sine, turned),
        ("rotate y", x * sine + y * cosine, turned),
        ("Linear", t, 0.0),
        ("In", t * t, eased),
        ("Out", 1.0 - (1.0 - t).powi(2), eased),
        ("InOut", t * t * (3.0 - 2.0 * t), eased),
        ("InCubic", t.powi(3), eased),
        ("OutCubic", 1.0 - (1.0 - t).powi(3), eased),
    ]
}

#[test]
fn results_are_within_their_stated_bounds() {
    let cases = cases();
    let mut console = run(&cases);
    let mut results = console.words("results").unwrap().into_iter();
    for case in cases {
        for (name, exact, bound) in expected(case) {
            let found = f64::from(results.next().unwrap() as i32);
            let exact = (exact * UNIT).clamp(i32::MIN.into(), i32::MAX.into());
            assert!((found - exact).abs() <= bound, "{name} of {case:?} is {found}, not {exact}");
        }
    }
    assert_eq!(results.next(), None);

    // Chi-squared with 5 and 15 degrees of freedom passes these once in a thousand fair runs.
    let chi_squared = |counts: &[u32]| -> f64 {
        let fair = 9600.0 / counts.len() as f64;
        counts.iter().map(|&count| (f64::from(count) - fair).powi(2) / fair).sum()
    };
    let faces = console.words("die_faces").unwrap();
    assert_eq!((faces[0], faces[7]), (0, 0));
    assert!(chi_squared(&faces[1..7]) < 20.5, "{faces:?}");
    assert!(chi_squared(&console.words("top_bits").unwrap()) < 37.7);
    assert_eq!(console.word("repeats_after_seeding").unwrap(), 1);
}
