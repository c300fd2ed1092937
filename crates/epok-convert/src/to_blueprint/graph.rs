//! A method's statements as nodes and execution wires.

use std::collections::HashMap;

use epok_blueprint::flow::Names;
use epok_blueprint::{
    ENTRY, Graph, Input, Kind, Node, Parameter, Signature, Value, Wire, original, parameter_pins,
};
use epok_compiler::{Span, Word};
use epok_ir::{Callee, ClassBody, Origin};
use epok_lua::syntax::{self, Expr, ExprKind, Statement, StatementKind};
use epok_model::{Diagnostic, Function, Type, script_name};

use super::comments::Comments;
use super::{Script, pinned};

pub type Result<T> = std::result::Result<T, Diagnostic>;

pub fn convert<'a>(
    script: Script<'a>,
    written: &syntax::Function<'a>,
    body: &'a ClassBody,
    comments: &mut Comments<'a>,
) -> Result<Graph> {
    let name = written.method.unwrap_or(written.path[written.path.len() - 1]);
    let mut compiled = script.class.functions.iter().zip(&body.methods);
    let (function, method) =
        compiled.find(|each| each.0.name == name.text).ok_or_else(|| lost(script, name.span))?;
    let doc = comments.through(name.span);
    let mut builder = Builder::new(script, method, comments);
    let pins = parameter_pins(original(script.registry, &script.class.name, function), false);
    for (parameter, (pin, _)) in written.body.parameters.iter().zip(pins) {
        builder.scope.push((parameter.text, format!("{ENTRY}.{pin}")));
    }
    builder.block(&written.body.block)?;
    let rest = builder.comments.through(written.body.end);
    if !rest.is_empty() {
        let mut note = builder.node("note", Kind::Comment);
        note.settings.text = Some(rest.into());
        builder.nodes.push(note);
    }

    let type_name = |ty: &Type| script.registry.type_name(ty).into();
    let parameters = function
        .params
        .iter()
        .map(|p| Parameter { name: p.name.as_str().into(), ty: type_name(&p.ty) });
    let (is_new, is_async) = (!function.flags.overrides, function.flags.is_async);
    let signature = Signature {
        parameters: parameters.filter(|_| is_new).collect(),
        result: (is_new && function.result != Type::Void).then(|| type_name(&function.result)),
        is_static: function.flags.is_static,
        is_async: (is_async != builder.would_wait && name.text != "tick").then_some(is_async),
        id: pinned(&function.id),
    };
    Ok(Graph { name: name.text.into(), doc, signature, nodes: builder.nodes })
}

/// For what a script that compiles cannot hold.
pub fn lost(script: Script, span: Span) -> Diagnostic {
    Diagnostic::error(script.source.location(span), "This has no equal in a Blueprint")
}

pub struct Builder<'a, 'c> {
    pub script: Script<'a>,
    comments: &'c mut Comments<'a>,
    pub nodes: Vec<Node>,
    /// The execution pins that lead to the next statement.
    open: Vec<(usize, &'static str)>,
    /// Each visible local, with the output that holds it.
    pub scope: Vec<(&'a str, String)>,
    /// Locals keep their names where they can, so other nodes are named apart from them.
    names: Names,
    local_names: Names,
    /// What each call resolved to, by its line and column.
    pub calls: HashMap<(u32, u32), Vec<(Origin, Function)>>,
    /// The type of each local, by its line and column, and whether its value does not tell it.
    declared: HashMap<(u32, u32), (&'a Type, bool)>,
    /// Whether a graph with these calls is async without saying so.
    pub would_wait: bool,
}

pub fn start_of(origin: Origin) -> (u32, u32) {
    let location = origin.location(&Default::default());
    (location.line, location.column)
}

impl<'a, 'c> Builder<'a, 'c> {
    fn new(
        script: Script<'a>,
        method: &'a epok_ir::Method,
        comments: &'c mut Comments<'a>,
    ) -> Self {
        let (mut names, mut local_names) = (Names::default(), Names::default());
        method.locals.iter().for_each(|local| names.reserve(&local.name));
        [&mut names, &mut local_names].into_iter().for_each(|names| names.reserve(ENTRY));
        let (mut calls, mut declared) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        method.walk_expressions(&mut |expr| {
            if let epok_ir::ExprKind::Call(call) = &expr.kind {
                let function = call.callee.function(script.registry);
                let class = match &call.callee {
                    Callee::Method { class, .. } | Callee::Parent { class, .. } => class.as_str(),
                    _ => "",
                };
                let params = original(script.registry, class, function).params.clone();
                let function = Function { params, ..function.clone() };
                calls.entry(start_of(expr.origin)).or_default().push((expr.origin, function));
            }
        });
        method.walk_statements(&mut |statement| {
            if let epok_ir::StatementKind::Declare(local, value) = &statement.kind {
                let is_untold =
                    value.as_ref().is_none_or(|v| matches!(v.kind, epok_ir::ExprKind::Upcast(_)));
                declared
                    .insert(start_of(statement.origin), (&method.locals[local.0].ty, is_untold));
            }
        });
        let (nodes, open) = (vec![Node::new(ENTRY, Kind::Entry)], vec![(0, "next")]);
        let scope = Vec::new();
        Builder {
            script,
            comments,
            nodes,
            open,
            scope,
            names,
            local_names,
            calls,
            declared,
            would_wait: false,
        }
    }

    /// A node that is not in the graph yet.
    pub fn node(&mut self, wanted: &str, kind: Kind) -> Node {
        let name = self.names.unique(wanted);
        self.local_names.reserve(&name);
        Node::new(&name, kind)
    }

    /// Names a node after the local that it holds, which is visible from here on.
    fn bind(&mut self, node: &mut Node, local: Word<'a>) {
        node.name = self.local_names.unique(local.text).into();
        self.names.reserve(&node.name);
        self.scope.push((local.text, node.name.value.clone()));
    }

    /// Adds a node that runs next, with the comments up to the end of `head`.
    fn run(&mut self, mut node: Node, head: Span) -> usize {
        node.comment = self.comments.through(head);
        for (from, pin) in self.open.drain(..) {
            let wires = &mut self.nodes[from].wires;
            wires.push(Wire { pin: pin.into(), to: node.name.clone() });
            wires.sort_by_key(|wire| *wire.pin == "else");
        }
        let has_next = node.kind().is_some_and(|kind| kind.shape().exits.contains(&"next"));
        self.open.extend(has_next.then_some((self.nodes.len(), "next")));
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// What follows a `return` or a `break` on every path is left out.
    fn block(&mut self, block: &[Statement<'a>]) -> Result<()> {
        let outer = self.scope.len();
        for statement in block {
            if !self.open.is_empty() {
                self.statement(statement)?;
            }
        }
        self.scope.truncate(outer);
        Ok(())
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Result<()> {
        let span = statement.span;
        let node = match &statement.kind {
            StatementKind::Local { names, values } => self.local(span, names[0], values.first())?,
            StatementKind::Assign { targets, values } => {
                let (target, path) = self.path(&targets[0])?;
                let local = targets[0].path_root();
                let wanted = format!("set_{}", path.last().copied().or(local).unwrap_or("element"));
                let mut node = self.node(&wanted, Kind::Set);
                node.settings.name = (!path.is_empty()).then(|| path.join(".").into());
                target.into_iter().for_each(|target| give(&mut node, "target", target));
                give(&mut node, "value", self.typed_value(&values[0])?);
                node
            }
            StatementKind::Call(call) => self.call_statement(call)?,
            StatementKind::Return(values) => {
                let mut node = self.node("return", Kind::Return);
                for value in values {
                    give(&mut node, "value", self.typed_value(value)?);
                }
                node
            }
            StatementKind::Break => self.node("break", Kind::Break),
            StatementKind::Do(block) => return self.block(block),
            StatementKind::If { arms, otherwise } => {
                return self.branches(arms, otherwise.as_deref());
            }
            _ => return self.repeat(statement),
        };
        self.run(node, span);
        Ok(())
    }

    fn local(&mut self, span: Span, name: Word<'a>, value: Option<&Expr<'a>>) -> Result<Node> {
        let Script { source, registry, .. } = self.script;
        let found = self.declared.get(&start_of(source.origin(span)));
        let &(ty, is_untold) = found.ok_or_else(|| lost(self.script, span))?;
        let line_above = source.text[..span.start()].trim_end().rsplit(['\r', '\n']).next();
        let is_stated = is_untold || line_above.is_some_and(|line| line.contains("@type"));
        let mut node = Node::new("", Kind::Local);
        node.settings.ty = is_stated.then(|| registry.type_name(ty).into());
        if let Some(value) = value {
            let value = self.value(value)?;
            // The result of a call that runs is kept as it is.
            let is_last = |last: &Node| value.source().is_some_and(|from| from.node == *last.name);
            match self.nodes.pop_if(|last| !is_stated && last.settings.inline && is_last(last)) {
                Some(call) => (node, node.settings.inline) = (call, false),
                None => give(&mut node, "value", value),
            }
        }
        self.bind(&mut node, name);
        Ok(node)
    }

    fn branches(
        &mut self,
        arms: &[(Expr<'a>, Vec<Statement<'a>>)],
        otherwise: Option<&[Statement<'a>]>,
    ) -> Result<()> {
        let mut ends = Vec::new();
        for (condition, block) in arms {
            let value = self.value(condition)?;
            let subject = value.source().and_then(|from| from.pin.or(Some(from.node)));
            let wanted = subject.map_or("branch".into(), |name| format!("if_{name}"));
            let mut node = self.node(&wanted, Kind::Branch);
            give(&mut node, "condition", value);
            let branch = self.run(node, condition.span);
            self.open = vec![(branch, "then")];
            self.block(block)?;
            ends.extend(std::mem::replace(&mut self.open, vec![(branch, "else")]));
        }
        self.block(otherwise.unwrap_or_default())?;
        self.open.extend(ends);
        Ok(())
    }

    fn repeat(&mut self, statement: &Statement<'a>) -> Result<()> {
        let outer = self.scope.len();
        let (node, head, body) = match &statement.kind {
            StatementKind::While { condition, body } => {
                let mut node = self.node("while", Kind::While);
                give(&mut node, "condition", self.value(condition)?);
                (node, condition.span, body)
            }
            StatementKind::NumericFor(numeric) => {
                let mut node = Node::new("", Kind::For);
                let bounds = [&numeric.start, &numeric.limit].into_iter().chain(&numeric.step);
                for (pin, bound) in ["first", "last", "step"].into_iter().zip(bounds) {
                    give(&mut node, pin, self.value(bound)?);
                }
                self.bind(&mut node, numeric.variable);
                (node, numeric.limit.span, &numeric.body)
            }
            StatementKind::GenericFor { names, values, body } => {
                let mut node = self.iterator(&values[0])?;
                self.bind(&mut node, names[names.len() - 1]);
                if let [index, _] = names[..] {
                    self.scope.insert(outer, (index.text, format!("{}.index", *node.name)));
                }
                (node, values[0].span, body)
            }
            _ => return Err(lost(self.script, statement.span)),
        };
        let index = self.run(node, head);
        self.open = vec![(index, "body")];
        self.block(body)?;
        self.scope.truncate(outer);
        self.open = vec![(index, "next")];
        Ok(())
    }

    fn iterator(&mut self, call: &Expr<'a>) -> Result<Node> {
        let ExprKind::Call(callee, operands) = &call.kind else {
            return Err(lost(self.script, call.span));
        };
        let mut node;
        match (callee.qualified_name().as_deref(), &operands[0].kind) {
            (Some("ipairs"), _) => {
                node = Node::new("", Kind::ForEach);
                give(&mut node, "array", self.value(&operands[0])?);
            }
            (_, ExprKind::String(class)) => {
                node = Node::new("", Kind::ForActors);
                node.settings.class = Some(class.as_str().into());
            }
            _ => {
                node = Node::new("", Kind::ForVariants);
                node.settings.ty =
                    operands[0].qualified_name().map(|name| script_name(&name).into());
            }
        }
        Ok(node)
    }
}

pub fn give(node: &mut Node, pin: &str, value: Value) {
    node.inputs.push(Input { pin: pin.into(), value });
}
