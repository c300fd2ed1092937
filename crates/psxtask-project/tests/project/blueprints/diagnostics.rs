//! What a mistake in a Blueprint gives.

use super::{compile_thing, lua_of};

const HEAD: &str = "extends = 'epok.Actor3D'\nvariables.laps = { type = 'Int32' }\n[graphs.run]\n";

/// Each diagnostic as `line: message`, where the graph's first line is 1.
fn diagnostics(nodes: &str) -> Vec<String> {
    let found = compile_thing(&format!("{HEAD}{nodes}")).1.diagnostics.into_iter();
    let warning = |is_error| if is_error { "" } else { "warning: " };
    found
        .map(|it| {
            format!("{}: {}{}", it.location.line as i32 - 3, warning(it.is_error()), it.message)
        })
        .collect()
}

/// A graph whose second line sets `laps` to a value, and then has more nodes.
fn setting(value: &str, more: &str) -> String {
    format!(
        "entry = {{ next = 'put' }}\nput = {{ node = 'set', name = 'laps', inputs.value = {value} }}\n{more}"
    )
}

#[test]
fn a_mistake_names_its_graph_node_and_pin_once_at_its_line() {
    let from_x = |node: &str| setting("{ from = 'x' }", &format!("x = {{ {node} }}"));
    let running = |node: &str| format!("entry = {{ next = 'x' }}\nx = {{ {node} }}");
    let random = "node = 'call', function = 'epok.math.random', inputs = { low = 1, high = 6 }";
    let put = "put = { node = 'set', name = 'laps', inputs.value.from = 'x' }";
    for (nodes, expected) in [
        (setting("true", ""), "2: run.put.value: Expected Int32, found Bool"),
        (setting("{ from = 'nobody' }", ""), "2: run.put.value: run has no node nobody"),
        (setting("{ constant = 'NONE' }", ""), "2: run.put.value: Unknown constant NONE"),
        (from_x("node = 'get', name = 'position.x'"), "2: run.put.value: Expected Int32, found Fixed"),
        (from_x("node = 'get', name = 'lap'"), "3: run.x: Thing has no property lap"),
        (from_x("node = 'add', inputs.a = 1"), "3: run.x: The input `b` is missing"),
        (from_x("node = 'negate', inputs = { value = 1, b = 2 }"), "3: run.x.b: This node has no input `b`"),
        (from_x("node = 'negate', inputs.value.from = 'x'"), "3: run.x.value: A cycle of data: x needs the value of x"),
        (from_x("node = 'sparkle', power = 3"), "3: run.x: Unknown kind of node `sparkle`"),
        (from_x(random), "2: run.put.value: The value of x is used before that node has run"),
        (setting("{ from = 'x.w' }", "x = { node = 'split', inputs.value = [1, 2] }"), "2: run.put.value: x has no output `w`"),
        (
            running(&format!("{random} }}\n{put}\ngate = {{ node = 'branch', inputs.condition = true, then = 'x', else = 'put'"))
                .replacen("next = 'x'", "next = 'gate'", 1),
            "3: run.put.value: The value of x is used before that node has run",
        ),
        (
            running("node = 'for', inputs = { first = 1, last = 2 }, next = 'put'") + "\n" + put,
            "3: run.put.value: x has its outputs only in its body",
        ),
        (running("node = 'call', function = 'epok.wait'"), "2: run.x: The input `seconds` is missing"),
        (running("node = 'call', function = 'epok.wait', inputs.seconds = 'long'"), "2: run.x.seconds: Expected Fixed, found Text"),
        (running("node = 'call', function = 'epok.wiat'"), "2: run.x: Unknown global function epok.wiat"),
        (running("node = 'reroute', nxt = 'x'"), "2: run.x: Unknown key `nxt`"),
        (running("node = 'reroute', next = 'y'"), "2: run.x.next: run has no node y"),
        (running("node = 'self'"), "1: run.entry.next: x has no execution pin to lead to"),
        (running("node = 'break'"), "2: run.x: This break is not in the body of a loop"),
        (running("node = 'sequence', steps = ['x', '']"), "2: run.x: A wire leads back to this node before it has finished"),
        ("entry = { result = 'Bool' }".into(), "1: run.entry: run can end here without its Bool result"),
        (setting("1", "idle = { node = 'add' }\nnote = { node = 'comment', text = 'x' }"), "3: warning: run.idle: Nothing reaches this node"),
    ] {
        let mut found = diagnostics(&nodes);
        found.retain(|line| expected.contains("warning") || !line.contains("warning"));
        assert_eq!(found, [expected], "{nodes}");
    }
}

#[test]
fn a_graph_past_a_limit_is_refused() {
    let chain = |count: usize, node: &dyn Fn(usize) -> String| -> String {
        (0..count).map(|n| format!("n{n} = {{ {} }}\n", node(n + 1))).collect()
    };
    let operands = |count, a_and_b: &dyn Fn(usize) -> String| {
        let nodes = chain(count, &|next| format!("node = 'add', inputs = {{ {} }}", a_and_b(next)));
        setting("{ from = 'n0' }", &format!("{nodes}n{count} = {{ node = 'get', name = 'laps' }}"))
    };
    let steps = |count, node: &dyn Fn(usize) -> String| {
        format!(
            "entry = {{ next = 'n0' }}\n{}n{count} = {{ node = 'reroute' }}",
            chain(count, node)
        )
    };
    let onward = |next| format!("node = 'reroute', next = 'n{next}'");
    assert_eq!(diagnostics(&steps(4094, &onward)), [""; 0]);
    // Each has a result that the next one reads, which must not keep them all in scope.
    let kept = |next: usize| match next % 2 {
        1 => format!("node = 'local', inputs.value = [1, 2, 3], next = 'n{next}'"),
        _ => format!(
            "node = 'set', name = 'position', inputs.value.from = 'n{}', next = 'n{next}'",
            next - 2
        ),
    };
    assert_eq!(diagnostics(&steps(200, &kept)), [""; 0]);
    for (nodes, expected) in [
        (steps(4095, &onward), "at most 4096 nodes"),
        (
            steps(20, &|next| format!("node = 'sequence', steps = ['n{next}', 'n{next}']")),
            "at most 8192 places",
        ),
        (
            steps(40, &|next| {
                format!("node = 'while', inputs.condition = false, body = 'n{next}'")
            }),
            "at most 32 deep",
        ),
        (
            operands(60, &|next| format!("a.from = 'n{next}', b.from = 'n{next}'")),
            "evaluates its nodes in more than",
        ),
        (
            operands(300, &|next| format!("a.from = 'n{next}', b = 1")),
            "at most 256 nodes from its sources",
        ),
    ] {
        let found = diagnostics(&nodes);
        assert!(found.len() == 1 && found[0].contains(expected), "{expected}: {found:?}");
    }
}

const TOUR: &str =
    include_str!("../../../../psxtask-tests/tests/games/blueprints/assets/blueprints/Thing.toml");

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let lua = |text: &str| {
        let (registry, compilation) = compile_thing(text);
        assert_eq!(compilation.diagnostics, []);
        (compilation.bodies, lua_of(text, &registry))
    };
    for text in [TOUR.replace('\n', "\r\n"), TOUR.replace('\n', "\r"), format!("\u{feff}{TOUR}")] {
        assert!(lua(&text) == lua(TOUR));
    }
}

#[test]
fn a_mutated_file_never_panics() {
    let words: Vec<_> = TOUR.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let strings: Vec<_> = TOUR
        .split('"')
        .skip(1)
        .step_by(2)
        .chain(["", "é", "a.b.c", "\\u00e9[", "Int32[]"])
        .collect();
    let mut compiled = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pieces: Vec<_> =
            if seed % 4 == 0 { words.clone() } else { TOUR.split('"').collect() };
        for _ in 0..random.usize(1..3) {
            let (at, others) = (
                random.usize(1..pieces.len() / 2) * 2 - 1,
                if seed % 4 == 0 { &words } else { &strings },
            );
            pieces[at] = others[random.usize(..others.len())];
        }
        let text = pieces.join(if seed % 4 == 0 { "" } else { "\"" });
        let (registry, compilation) = compile_thing(&text);
        assert!(
            compilation.bodies.is_empty()
                == compilation.diagnostics.iter().any(|found| found.is_error()),
            "{text}"
        );
        if !compilation.bodies.is_empty() {
            compiled += 1;
            let lua = lua_of(&text, &registry);
            assert!(!super::compile_lua(&lua).1.bodies.is_empty(), "{lua}");
        }
        let graphs = epok_blueprint::Blueprint::parse(&text, &mut Vec::new())
            .into_iter()
            .flat_map(|it| it.graphs);
        graphs.for_each(|mut graph| graph.tidy());
    }
    assert!(compiled > 0);
}
