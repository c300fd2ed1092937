//! Each limit holds exactly, and input far past it is refused without exhausting the stack.

use epok_model::Profile;

use crate::cpp;
use crate::support::Case;

fn method(body: &str) -> Case {
    Case::cube(Profile::Two, &format!("Cube.n = 1\nfunction Cube:run()\n{body}\nend"))
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// A case of each size, the largest size that is accepted, and the message past it.
type Limit = (fn(usize) -> Case, usize, &'static str);

const NESTING: &str = "Nesting exceeds the epok-lua profile's limit of 32 levels";
const CHAIN: &str = "An expression chains at most 128 operations";
const LOCALS: &str = "A method holds at most 64 words of locals and parameters at once";

const LIMITS: [Limit; 22] = [
    (|n| method(&("do ".repeat(n) + &"end ".repeat(n))), 32, NESTING),
    (|n| method(&("if self.n > 0 then ".repeat(n) + &"end ".repeat(n))), 32, NESTING),
    (|n| method(&format!("self.n = {}1{}", "(".repeat(n), ")".repeat(n))), 32, NESTING),
    (|n| method(&format!("self.n = {}self.n", "- ".repeat(n))), 32, NESTING),
    (|n| method(&format!("self.n = {}1{}", "game.twice(".repeat(n), ")".repeat(n))), 32, NESTING),
    (|n| method(&format!("local a = self.n self.n = a{}", " + a".repeat(n))), 128, CHAIN),
    (|n| method(&format!("self.n = self.n{}", " + self.n".repeat(n))), 128, CHAIN),
    (|n| method(&format!("self.n = -2 * self.n{}", " - (self.n * 2)".repeat(n))), 128, CHAIN),
    (|n| method(&format!("local b = self.n > 0{}", " and self.n < 9".repeat(n))), 128, CHAIN),
    (
        |n| {
            let (inner, outer) = (" + a".repeat(128), " + a".repeat(n.min(128)));
            method(&format!("local a = self.n self.n = (a{inner}){outer}"))
        },
        // The parentheses count as one.
        127,
        "An operand is inside at most 256 operations",
    ),
    (
        |n| {
            let variants = numbered(n, |i| format!("V{i} = {i},"));
            Case::cube(Profile::Two, &format!("Cube.Kind = {{ {variants} }}"))
        },
        1024,
        "An enum has at most 1024 variants",
    ),
    (
        |n| {
            let length = n.min(8192);
            let arrays =
                format!("Cube.a = epok.Array(16384, true)\nCube.b = epok.Array({length}, 0)");
            Case::cube(Profile::Two, &arrays)
        },
        4096,
        "The properties of a class take at most 32768 bytes",
    ),
    (|n| method(&("for i = 1, 1 do ".repeat(n.min(30)) + &"end ".repeat(n.min(30)))), 16, LOCALS),
    (|n| method(&numbered(n, |i| format!("local v{i} = 1.0\n"))), 64, LOCALS),
    (|n| method(&numbered(n, |i| format!("local v{i} = self.scale\n"))), 21, LOCALS),
    (
        |n| {
            let sums = "self.scale + (".repeat(n.min(30));
            method(&format!("self.scale = {sums}self.scale{}", ")".repeat(n.min(30))))
        },
        20,
        "A statement holds at most 64 words of values at once",
    ),
    (
        |n| method(&format!("game.say({})", vec!["self.n"; n].join(","))),
        32,
        "A call passes at most 32 words of arguments",
    ),
    (
        |n| {
            let annotations = numbered(n, |i| format!("---@param p{i} Int32\n"));
            let names = numbered(n, |i| format!(",p{i}"));
            Case::cube(
                Profile::One,
                &format!("{annotations}function Cube:run({}) end", &names[1..]),
            )
        },
        32,
        "A method takes at most 32 words of parameters",
    ),
    (
        |n| Case::cube(Profile::One, &numbered(n.min(1000), |i| format!("Cube.p{i} = 0\n"))),
        16,
        "Lua hierarchy exceeds the 16-property runtime budget",
    ),
    (
        |n| Case::cube(Profile::Two, &numbered(n.min(1000), |i| format!("Cube.p{i} = 0\n"))),
        64,
        "Lua hierarchy exceeds the 64-property runtime budget",
    ),
    (
        |n| Case::cube(Profile::One, &numbered(n, |i| format!("function Cube:m{i}() end\n"))),
        1024,
        "A class declares at most 1024 members",
    ),
    (
        |n| Case::cube(Profile::Two, &format!("Cube.items = epok.Array({n}, 0)")),
        8192,
        "An array of Int32 has from 1 to 8192 elements",
    ),
];

#[track_caller]
fn assert_refused(case: &Case, message: &str) {
    let messages: Vec<_> = case.compile().1.diagnostics.into_iter().map(|d| d.message).collect();
    assert_eq!(messages, [message]);
}

#[test]
fn each_limit_is_exact() {
    let mut largest = Vec::new();
    for (index, (case, limit, message)) in LIMITS.into_iter().enumerate() {
        assert_eq!(case(limit).diagnostics(), "", "{message}");
        assert_refused(&case(limit + 1), message);
        assert_refused(&case(20_000), message);
        largest.push(case(limit).renamed(index));
    }
    cpp::assert_compile(&largest, cpp::Depth::Syntax);
}

#[test]
fn every_kind_of_chain_is_bounded() {
    for link in [".x", "[1]", "()", ":f()", "''", " .. a", " ^ a", " and a", " == a"] {
        let case = method(&format!("local b = a{}", link.repeat(100_000)));
        assert_eq!(case.compile().1.diagnostics.len(), 1, "{link}");
    }
    for opening in ["{", "not ", "function() return ", "a[", "f{"] {
        assert_refused(&method(&format!("local b = {}", opening.repeat(50_000))), NESTING);
    }
}

#[test]
fn a_long_list_of_branches_is_not_nesting() {
    let arms = numbered(3000, |i| format!("elseif self.n == {i} then self.n = {i} + self.n\n"));
    assert_eq!(method(&format!("if false then\n{arms}end")).diagnostics(), "");
}

#[test]
fn a_script_is_at_most_a_mebibyte() {
    let room = (1 << 20) - method("").scripts[0].1.len();
    assert_eq!(method(&" ".repeat(room)).diagnostics(), "");
    assert_refused(&method(&" ".repeat(room + 1)), "A script is at most 1 MiB");
}

#[test]
fn a_long_line_of_descent_is_refused_once_for_each_64_classes() {
    let script = |n: usize| {
        let parent = if n == 0 { "epok.Actor3D".to_owned() } else { format!("C{}", n - 1) };
        (format!("C{n}.lua"), format!("local C{n} = {parent}:extend() return C{n}"))
    };
    let descent =
        |count| Case { scripts: (0..count).rev().map(script).collect(), ..Case::default() };
    assert_eq!(descent(61).diagnostics(), "");
    assert_refused(&descent(100), "Parent C60 is already 64 classes deep, which is the limit");
}
