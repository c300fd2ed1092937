//! The core under a front end that is not Lua: a graph with a node on each line.
//!
//! The first line names the parent. Every other is a method, with the methods that it calls.

use epok_compiler::{
    Body, Compilation, Context, FrontEnd, Head, Member, Method, Options, Outline, Problem, Result,
    Signature, Source, Span, Unit, Word, compile,
};
use epok_ir::{LocalId, Object, Statement, StatementKind};
use epok_model::{Class, ClassOptions, Function, Id, Provider, Registry, Type, Value, engine};

#[derive(Default)]
struct Graph<'a>(Vec<Vec<Word<'a>>>);

impl<'a> FrontEnd<'a> for Graph<'a> {
    fn outline(&mut self, source: &mut Source<'a>, _: &mut Vec<Problem>) -> Outline<'a> {
        let whole = source.text;
        let word = |text: &'a str| {
            let start = text.as_ptr().addr() - whole.as_ptr().addr();
            Word { text, span: Span::new(start, start + text.len()) }
        };
        let mut lines = whole.lines();
        let Word { text: parent, span } = word(lines.next().unwrap());
        let head = Head {
            span,
            parent: parent.into(),
            parent_span: span,
            doc: String::new(),
            disagreement: None,
        };
        let mut outline = Outline { head: Some(head), ..Outline::default() };
        for line in lines {
            source.add_node(word(line).span);
            let words: Vec<_> = line.split(' ').map(word).collect();
            let member = Member { name: words[0], doc: String::new(), pin: None };
            outline.methods.push(Method {
                member,
                parameters: Vec::new(),
                is_marked_override: false,
            });
            self.0.push(words);
        }
        outline
    }

    fn variants(&self, _: usize, _: Context) -> Result<Vec<(Word<'a>, i32)>> {
        unreachable!("the outline has no fields")
    }

    fn value(&self, _: usize, _: Context) -> Result<(Type, Value)> {
        unreachable!("the outline has no fields")
    }

    fn signature(&self, _: usize, _: bool, _: Context) -> Result<Signature> {
        Ok(Signature { params: Ok(Vec::new()), result: None })
    }

    fn body(
        &mut self,
        method: usize,
        _: &Function,
        context: Context,
        problems: &mut Vec<Problem>,
    ) -> Body {
        let call = |&name: &Word| {
            let callable = context.method(Object::This, &context.class.name, name)?;
            let call = context.call(name.span, callable, Vec::new())?;
            Ok(Statement { origin: call.origin, kind: StatementKind::Evaluate(call) })
        };
        let calls = self.0[method][1..].iter().map(call);
        let block = calls.filter_map(|call| call.map_err(|problem| problems.push(problem)).ok());
        Body { locals: Vec::new(), block: block.collect() }
    }
}

fn compiled(files: &[(&'static str, &'static str)]) -> (Registry, Compilation) {
    let mut registry = Registry::default();
    let options = ClassOptions { blueprintable: true, ..ClassOptions::default() };
    registry.insert_class(Class { name: engine::OBJECT.into(), options, ..Class::default() });
    let units = files.iter().map(|&(path, text)| {
        Unit::new(path, text, Provider::Lua, Id::lua_class(path), Graph::default())
    });
    let compilation = compile(units.collect(), &mut registry, Options::default());
    (registry, compilation)
}

#[test]
fn graphs_inherit_and_link_with_their_nodes_as_origins() {
    let (_, compilation) = compiled(&[
        ("Boss.graph", "Enemy\nhit think"),
        ("Enemy.graph", "epok::Object\nhit\nthink hit"),
    ]);
    let printed: String = compilation.bodies.iter().map(ToString::to_string).collect();
    let expected = [
        " #0 Boss.hit(): void, counts depth",
        " #0     self:think()",
        " #0 Enemy.hit(): void, overridden",
        " #1 Enemy.think(): void, counts depth",
        " #1     self:hit()",
    ];
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_rules_and_the_recovery_are_the_cores() {
    let (_, compilation) = compiled(&[
        ("Loop.graph", "epok::Object\na b\nb a missing"),
        ("Orphan.graph", "Nobody\nrun inherited"),
        ("orphan.graph", "epok::Object"),
    ]);
    let expected = [
        "Loop.graph:2:1: Recursive calls are not supported by the epok-lua profile",
        "Loop.graph:3:5: Loop has no method missing",
        "Orphan.graph:1:1: Unknown parent Nobody",
        "orphan.graph:1:1: Class name orphan differs only by letter case from Orphan in Orphan.graph",
    ];
    let found: Vec<_> = compilation.diagnostics.iter().map(ToString::to_string).collect();
    assert_eq!(found, expected);
}

#[test]
fn the_verifier_refuses_what_a_faulty_front_end_makes() {
    let (registry, compilation) = compiled(&[("Door.graph", "epok::Object\nopen\nuse open")]);
    assert_eq!(epok_ir::verify(&registry, &compilation.bodies[0]), Ok(()));
    let Statement { kind: StatementKind::Evaluate(call), origin } =
        compilation.bodies[0].methods[1].body[0].clone()
    else {
        panic!("the body is a call");
    };
    let unknown = epok_ir::Expr::local(LocalId(0), Type::Int32, origin);
    let mistyped = epok_ir::Expr { ty: Type::Int32, ..call.clone() };
    for (kind, fault) in [
        (StatementKind::Break, "`break` is outside a loop"),
        (StatementKind::Evaluate(unknown), "a local is not in scope"),
        (StatementKind::Evaluate(mistyped), "an operation and its operands disagree in type"),
        (StatementKind::While { condition: call, body: Vec::new() }, "a value has the wrong type"),
    ] {
        let mut body = compilation.bodies[0].clone();
        body.methods[1].body[0].kind = kind;
        assert_eq!(epok_ir::verify(&registry, &body), Err(format!("Door.graph:3:1: {fault}")));
    }
}

#[test]
fn a_line_of_prefabs_has_the_limit_of_any_other() {
    let line = |count: usize, first_parent: &str| {
        let mut registry = compiled(&[]).0;
        for n in 0..count {
            let parent = if n == 0 { first_parent.to_owned() } else { format!("P{}", n - 1) };
            let (name, parent) = (format!("P{n}").into(), Some(parent.into()));
            registry.insert_class(Class {
                name,
                parent,
                provider: Provider::Prefab,
                ..Class::default()
            });
        }
        let mut diagnostics = Vec::new();
        epok_compiler::check_classes(&registry, &mut diagnostics);
        diagnostics.into_iter().map(|found| found.message).collect::<Vec<_>>()
    };
    assert_eq!(line(63, engine::OBJECT), [""; 0]);
    for count in [64, 300] {
        let message = "Parent P62 is already 64 classes deep, which is the limit";
        assert_eq!(line(count, engine::OBJECT), [message]);
    }
    assert_eq!(line(100, "P99").len(), 1);
}
