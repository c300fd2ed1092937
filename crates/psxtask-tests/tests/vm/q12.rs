//! The kernel on the console against exact arithmetic on wide integers.

use anyhow::Result;

const RANDOM_PAIRS: usize = 10_000;
const CONSTANTS: [i32; 17] = [
    0,
    1,
    -1,
    2,
    3,
    68,
    -1024,
    2048,
    3277,
    4096,
    -4096,
    4097,
    12288,
    -8192,
    1 << 30,
    MAX,
    -MAX - 1,
];
const MAX: i32 = i32::MAX;

#[test]
fn equals_the_wide_integer_model() -> Result<()> {
    let edges = edges();
    let mut pairs: Vec<_> =
        edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b))).collect();
    let mut state = 1;
    pairs.extend((0..RANDOM_PAIRS).map(|_| (random(&mut state), random(&mut state))));

    let words: String = pairs.iter().map(|(a, b)| format!(".word {a}, {b}\n")).collect();
    let mut console = crate::bare()?
        .source("main.cpp", include_str!("console/q12.cpp"))?
        .source("pairs.S", format!(".data\n.globl pairs\npairs:\n{words}"))?
        .flag(format!("-DPAIRS={}", pairs.len()))
        .flag(format!("-DEDGES={}", edges.len()))
        .flag(format!("-DCONSTANT_COUNT={}", CONSTANTS.len()))
        .flag(format!("-DCONSTANTS={}", CONSTANTS.map(|k| k.to_string()).join(",")))
        .boot()?;
    assert_eq!(console.run_to_exit(300)?, 0);

    let results = console.words("results")?;
    assert_eq!(results.len(), 15 * pairs.len());
    for (&(a, b), found) in pairs.iter().zip(results.chunks(15)) {
        assert_eq!(found, model(a, b), "for {a} and {b}");
    }
    let results = console.words("constant_results")?;
    let cases = CONSTANTS.iter().flat_map(|&k| edges.iter().map(move |&a| (a, k)));
    for ((a, k), found) in cases.zip(results.chunks(8)) {
        let expected = model(a, k);
        assert_eq!(found, [&expected[..7], &expected[5..6]].concat(), "for {a} and constant {k}");
    }
    Ok(())
}

/// Around each power of two at which some operation changes its path, and the square roots of the
/// two products' limits.
fn edges() -> Vec<i32> {
    let powers = [1, 11, 12, 16, 19, 20, 21, 22, 30, 31].map(|bits| 1_i64 << bits);
    let centres = powers.into_iter().chain([0, 46_341, 2_965_821]);
    let near = centres.flat_map(|centre| [-1, 0, 1].map(|step| [centre + step, -centre + step]));
    let mut edges: Vec<_> = near.flatten().filter_map(|value| value.try_into().ok()).collect();
    edges.sort();
    edges.dedup();
    edges
}

/// Every magnitude is equally likely.
fn random(state: &mut u64) -> i32 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 32) as i32 >> (*state >> 27 & 31)
}

fn model(a: i32, b: i32) -> Vec<u32> {
    let quotient = |a: i128, b| a.checked_div(b).unwrap_or(0);
    let integer = |a: i128, b| [a + b, a - b, a * b, quotient(a, b), a.checked_rem(b).unwrap_or(0)];
    let unsigned = integer((a as u32).into(), (b as u32).into());
    let (a, b) = (i128::from(a), i128::from(b));
    let fixed = [a * b / 4096, quotient(a * 4096, b), -a, a * 4096, a / 4096];
    let signed = integer(a, b).into_iter().chain(fixed);
    let signed = signed.map(|exact| exact.clamp(i32::MIN.into(), i32::MAX.into()) as u32);
    signed.chain(unsigned.map(|exact| exact.clamp(0, u32::MAX.into()) as u32)).collect()
}
