//! Random execution wires, against a direct walk along them.

use fastrand::Rng;

use super::traces::trace;
use super::{compile_lua, compile_thing, lua_of};

/// A node's kind, and where its two pins lead.
type Node = (&'static str, [Option<usize>; 2]);

#[test]
fn any_wires_run_in_their_order_and_so_does_their_lua() {
    let (mut compiled, mut labelled) = (0, 0);
    for seed in 0..400 {
        let nodes = random_nodes(&mut Rng::with_seed(seed));
        let text = file(&nodes);
        let (registry, compilation) = compile_thing(&text);
        let Some(body) = compilation.bodies.first() else {
            let is_expected =
                |message: &str| message.contains("leads back") || message.contains("break is not");
            let first = compilation.diagnostics.iter().find(|found| found.is_error()).unwrap();
            assert!(is_expected(&first.message), "{first}\n{text}");
            continue;
        };
        let lua = lua_of(&text, &registry);
        let (_, from_lua) = compile_lua(&lua);
        assert_eq!(from_lua.diagnostics, [], "{lua}");
        (compiled, labelled) = (compiled + 1, labelled + usize::from(lua.contains("local step")));
        for choices in 0..4 {
            let mut walk =
                Walk { nodes: &nodes, random: Rng::with_seed(choices), seen: Vec::new(), steps: 0 };
            walk.follow(Some(0));
            for body in [body, &from_lua.bodies[0]] {
                let seen: Vec<_> =
                    trace(&body.methods[0], choices).iter().map(|line| node_of(line)).collect();
                let length = walk.seen.len().min(if walk.steps > 500 { 20 } else { 60 });
                assert_eq!(seen[..length], walk.seen[..length], "{text}\n{lua}");
                assert!(walk.steps > 500 || seen.len() == length, "{text}\n{lua}");
            }
        }
    }
    assert!(
        compiled > 200 && labelled > 5 && labelled < compiled / 4,
        "{compiled} compiled, {labelled} labelled"
    );
}

fn random_nodes(random: &mut Rng) -> Vec<Node> {
    let count = random.usize(2..14);
    let kinds = [
        "set", "set", "set", "branch", "branch", "branch", "branch", "sequence", "while", "break",
        "return",
    ];
    let node = |index: usize| {
        let mut pin = || match random.u8(0..10) {
            0 => None,
            1 => Some(random.usize(0..count)),
            _ => Some(index + random.usize(1..4)).filter(|&next| next < count),
        };
        let pins = [pin(), pin()];
        (kinds[random.usize(0..kinds.len() - if index < count / 2 { 2 } else { 0 })], pins)
    };
    (0..count).map(node).collect()
}

/// Node 7 sets `mark` to 1007, or tests whether it is that.
fn file(nodes: &[Node]) -> String {
    let mut text =
        "extends = 'epok.Actor3D'\nvariables.mark = { type = 'Int32' }\n[graphs.run]\n".to_owned();
    text += "entry = { next = 'n0' }\nmark = { node = 'get', name = 'mark' }\n";
    for (index, (kind, pins)) in nodes.iter().enumerate() {
        let ([a, b], mark) =
            (pins.map(|pin| pin.map_or(String::new(), |to| format!("n{to}"))), 1000 + index);
        let condition = format!("inputs.condition.from = 'c{index}'");
        let keys = match *kind {
            "set" => format!(", name = 'mark', inputs.value = {mark}, next = '{a}'"),
            "branch" => format!(", {condition}, then = '{a}', else = '{b}'"),
            "while" => format!(", {condition}, body = '{a}', next = '{b}'"),
            "sequence" => format!(", steps = ['{a}', '{b}']"),
            _ => String::new(),
        };
        text += &format!(
            "c{index} = {{ node = 'equal', inputs = {{ a.from = 'mark', b = {mark} }} }}\n"
        );
        text += &format!("n{index} = {{ node = '{kind}'{keys} }}\n");
    }
    text
}

fn node_of(evaluated: &str) -> usize {
    evaluated.split_once("\"Int32\":1").unwrap().1[..3].parse().unwrap()
}

struct Walk<'a> {
    nodes: &'a [Node],
    random: Rng,
    seen: Vec<usize>,
    steps: usize,
}

impl Walk<'_> {
    /// Gives the `break` or the `return` that ended it, if one did.
    fn follow(&mut self, mut at: Option<usize>) -> Option<&'static str> {
        while let Some(index) = at {
            let (kind, [first, second]) = self.nodes[index];
            self.steps += 1;
            self.seen.extend(matches!(kind, "set" | "branch" | "while").then_some(index));
            at = match kind {
                _ if self.steps > 500 => return Some("return"),
                "set" => first,
                "branch" => [second, first][usize::from(self.random.bool())],
                "sequence" => match self.follow(first) {
                    None => second,
                    left => return left,
                },
                "while" if !self.random.bool() => second,
                "while" => match self.follow(first) {
                    None => at,
                    Some("break") => second,
                    left => return left,
                },
                left => return Some(left),
            };
        }
        None
    }
}
