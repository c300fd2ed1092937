//! What only the whole game can tell: which methods can recurse, and which are overridden. Every
//! other method is spared a check, or an indirect call.

use std::collections::{HashMap, HashSet};

use epok_ir::{Argument, Call, Callee, ClassBody, ExprKind, components};
use epok_model::{Class, Name, Provider, Registry};

/// Sets [`epok_ir::Method::counts_depth`] and [`epok_ir::Method::overridden`], given every body of a game.
pub fn link(bodies: &mut [ClassBody], registry: &Registry) {
    let recursive = CallGraph::new(bodies, registry).recursive_methods();
    let mut overridden = HashSet::new();
    for class in registry.classes() {
        for function in class.functions.iter().filter(|function| function.flags.overrides) {
            let parent = class.parent.as_deref().and_then(|p| registry.method(p, &function.name));
            overridden
                .extend(parent.map(|(owner, _)| (owner.name.as_str(), function.name.as_str())));
        }
    }
    let mut recursive = recursive.into_iter();
    for ClassBody { class, methods, .. } in bodies {
        for (method, recursive) in methods.iter_mut().zip(&mut recursive) {
            method.counts_depth = recursive;
            method.overridden = overridden.contains(&(class.as_str(), method.name.as_str()));
        }
    }
}

/// Whether it is one of the engine's waits, which run no script.
fn only_waits(call: &Call, registry: &Registry) -> bool {
    let Callee::Library { name, overload } = &call.callee else { return false };
    let library = &registry.overloads(name)[*overload];
    call.waits && library.function.flags.pure && library.header.starts_with("epok/")
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node<'a> {
    /// One class's body of a method.
    Body(&'a Name, &'a Name),
    /// A virtual call of the method that this class declares, which reaches any override.
    Dispatch(&'a Name, &'a Name),
    /// The engine, which may raise any event but `tick` and call any method handed to it.
    Engine,
    /// The game's C++, which may call the engine and any override of a C++ method but `tick`.
    /// That belongs to the main loop, and counting its depth would cost every object every tick.
    Game,
}

struct CallGraph<'a> {
    registry: &'a Registry,
    /// The bodies come first, in order.
    indices: HashMap<Node<'a>, usize>,
    successors: Vec<Vec<usize>>,
    body_count: usize,
}

impl<'a> CallGraph<'a> {
    fn new(bodies: &'a [ClassBody], registry: &'a Registry) -> Self {
        let methods = || bodies.iter().flat_map(|b| b.methods.iter().map(move |m| (&b.class, m)));
        let body_count = methods().count();
        let indices = HashMap::with_capacity(2 * body_count);
        let mut graph = CallGraph { registry, indices, successors: Vec::new(), body_count };
        for (class, method) in methods() {
            graph.index(Node::Body(class, &method.name));
        }
        graph.connect(Node::Game, Node::Engine);
        for (index, (class, method)) in methods().enumerate() {
            graph.add_callers(class, &method.name);
            method.walk_expressions(&mut |expr| {
                if let ExprKind::Call(call) = &expr.kind
                    && !call.pure
                    && !only_waits(call, registry)
                {
                    graph.add_call(index, call);
                }
            });
        }
        graph
    }

    fn add_callers(&mut self, class: &'a Name, name: &'a Name) {
        let declares = |ancestor: &&Class| ancestor.functions.iter().any(|f| f.name == *name);
        for ancestor in self.registry.ancestry(class).filter(declares) {
            let dispatch = Node::Dispatch(&ancestor.name, name);
            self.connect(dispatch, Node::Body(class, name));
            match ancestor.provider {
                Provider::Engine if name != "tick" => self.connect(Node::Engine, dispatch),
                Provider::Cpp if name != "tick" => self.connect(Node::Game, dispatch),
                _ => {}
            }
        }
    }

    fn add_call(&mut self, caller: usize, call: &'a Call) {
        let (scripted, native) = match &call.callee {
            Callee::Method { class, name, .. } => {
                (Some(Node::Dispatch(class, name)), self.native_code(class))
            }
            Callee::Parent { class, name } | Callee::Static { class, name } => {
                (Some(Node::Body(class, name)), self.native_code(class))
            }
            Callee::Library { name, overload } => {
                let header = &self.registry.overloads(name)[*overload].header;
                (None, Some(if header.starts_with("epok/") { Node::Engine } else { Node::Game }))
            }
        };
        for callee in [scripted, native].into_iter().flatten() {
            let callee = self.index(callee);
            self.successors[caller].push(callee);
        }
        for argument in &call.arguments {
            if let Argument::Method { class, name } = argument {
                self.connect(Node::Engine, Node::Dispatch(class, name));
            }
        }
    }

    /// The code behind a method that `class` declares, unless it is a script.
    fn native_code(&self, class: &str) -> Option<Node<'a>> {
        match self.registry.class(class)?.provider {
            Provider::Engine => Some(Node::Engine),
            Provider::Cpp => Some(Node::Game),
            _ => None,
        }
    }

    fn index(&mut self, node: Node<'a>) -> usize {
        *self.indices.entry(node).or_insert_with(|| {
            self.successors.push(Vec::new());
            self.successors.len() - 1
        })
    }

    fn connect(&mut self, from: Node<'a>, to: Node<'a>) {
        let (from, to) = (self.index(from), self.index(to));
        self.successors[from].push(to);
    }

    fn recursive_methods(&self) -> Vec<bool> {
        let component = components(&self.successors);
        let on_cycle = |body: usize| {
            self.successors[body].iter().any(|&callee| component[callee] == component[body])
        };
        (0..self.body_count).map(on_cycle).collect()
    }
}
