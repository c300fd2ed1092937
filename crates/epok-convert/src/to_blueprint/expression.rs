//! Expressions as literals and data wires.

use epok_blueprint::{Data, Kind, Node, Value, parameter_pins};
use epok_lua::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator};
use epok_model::{Function, Operand, Type, script_name};

use super::graph::{Builder, Result, give, lost, start_of};
use super::literal::number;

impl<'a> Builder<'a, '_> {
    /// A value whose pin knows its type, so that a variant needs only its own name.
    pub fn typed_value(&mut self, written: &Expr<'a>) -> Result<Value> {
        let name = self.global_name(written.bare()).unwrap_or_default();
        match name.rsplit_once("::").filter(|(owner, _)| self.is_enum(owner)) {
            Some((_, variant)) => Ok(Data::Text(variant.into()).into()),
            None => self.value(written),
        }
    }

    pub fn value(&mut self, written: &Expr<'a>) -> Result<Value> {
        let written = written.bare();
        if let Some(literal) = literal(written) {
            return Ok(literal.into());
        }
        let node = match &written.kind {
            ExprKind::Name(_) | ExprKind::Field(..) => return self.member(written, true),
            ExprKind::Index(array, index) => self.operation(Kind::Element, [array, index])?,
            ExprKind::Unary(UnaryOperator::Negate, a) => self.operation(Kind::Negate, [a])?,
            ExprKind::Unary(UnaryOperator::Not, a) => self.operation(Kind::Not, [a])?,
            ExprKind::Unary(_, a) => self.operation(Kind::Length, [a])?,
            ExprKind::Binary(operator, _, a, b) => self.binary(written, *operator, a, b)?,
            ExprKind::Table(items) => {
                let mut node = self.node("array", Kind::Array);
                give(&mut node, "elements", self.list(items.iter().map(|(_, item)| item))?);
                node
            }
            _ => match self.constructor(written)? {
                Some(value) => return Ok(value),
                None => {
                    let (mut node, function) = self.call(written)?;
                    node.settings.inline = !function.flags.pure || function.flags.is_async;
                    self.would_wait |= function.flags.is_async;
                    node
                }
            },
        };
        Ok(self.add(node))
    }

    fn add(&mut self, node: Node) -> Value {
        let wire = Value::wire(&node.name);
        self.nodes.push(node);
        wire
    }

    fn operation<const N: usize>(&mut self, kind: Kind, operands: [&Expr<'a>; N]) -> Result<Node> {
        let mut node = self.node(kind.shape().name, kind);
        for (pin, operand) in kind.shape().inputs.iter().zip(operands) {
            give(&mut node, pin, self.value(operand)?);
        }
        Ok(node)
    }

    fn binary(
        &mut self,
        whole: &Expr<'a>,
        operator: BinaryOperator,
        a: &Expr<'a>,
        b: &Expr<'a>,
    ) -> Result<Node> {
        match operator {
            BinaryOperator::Or => self.operation(Kind::Or, [a, b]),
            BinaryOperator::And => self.operation(Kind::And, [a, b]),
            BinaryOperator::Arithmetic(operator) => {
                self.operation(Kind::Arithmetic(operator), [a, b])
            }
            BinaryOperator::Compare(comparison) => {
                let mut node = self.operation(Kind::Compare(comparison), [a])?;
                let is_wired = node.sources().next().is_some();
                give(&mut node, "b", if is_wired { self.typed_value(b)? } else { self.value(b)? });
                Ok(node)
            }
            _ => {
                let (mut node, mut parts, mut rest) =
                    (self.node("join", Kind::Join), Vec::new(), whole);
                while let ExprKind::Binary(BinaryOperator::Concatenate, _, first, after) =
                    &rest.kind
                {
                    parts.push(&**first);
                    rest = after;
                }
                give(&mut node, "parts", self.list(parts.into_iter().chain([rest]))?);
                Ok(node)
            }
        }
    }

    fn list<'e>(&mut self, items: impl Iterator<Item = &'e Expr<'a>>) -> Result<Value>
    where
        'a: 'e,
    {
        Ok(Data::List(items.map(|item| self.value(item)).collect::<Result<_>>()?).into())
    }

    /// A name with its fields. As the object of a call, `self.ref` is not `self`: it may recurse.
    fn member(&mut self, written: &Expr<'a>, is_operand: bool) -> Result<Value> {
        let (target, path) = self.path(written)?;
        let node = match (target, &path[..]) {
            (Some(value), []) => return Ok(value),
            (None, [] | ["ref"]) if is_operand => self.node("self", Kind::This),
            (target, path) => {
                let mut node = self.node(path.last().unwrap_or(&"get"), Kind::Get);
                node.settings.name = Some(path.join(".").into());
                target.into_iter().for_each(|target| give(&mut node, "target", target));
                node
            }
        };
        Ok(self.add(node))
    }

    /// The names at the end of `a.b.c`, and what they are members of, unless that is `self`.
    pub fn path(&mut self, written: &Expr<'a>) -> Result<(Option<Value>, Vec<&'a str>)> {
        let (mut root, mut path) = (written.bare(), Vec::new());
        while let ExprKind::Field(owner, name) = &root.kind
            && !self.is_constant(owner)
        {
            path.insert(0, name.text);
            root = owner.bare();
        }
        let target = match (&root.kind, self.global_name(root)) {
            (_, Some(name)) => Some(Value::constant(&script_name(&name))),
            (ExprKind::Name(name), _) => self.find(name).map(Value::wire),
            _ => Some(self.value(root)?),
        };
        Ok((target, path))
    }

    /// Whether the members of `owner` are constants or variants.
    fn is_constant(&self, owner: &Expr) -> bool {
        let name = self.global_name(owner).unwrap_or_default();
        let is_hidden =
            self.script.class.constants.iter().any(|each| each.as_local() == Some(&name));
        !is_hidden && (self.is_enum(&name) || self.script.registry.class(&name).is_some())
    }

    fn is_enum(&self, name: &str) -> bool {
        let known = |name: &str| self.script.registry.enumeration(name).is_some();
        known(name) || known(&format!("epok::{name}"))
    }

    fn find(&self, local: &str) -> Option<&str> {
        self.scope.iter().rfind(|(name, _)| *name == local).map(|(_, output)| output.as_str())
    }

    /// A dotted name as C++ writes it, unless it starts at a variable.
    fn global_name(&self, written: &Expr) -> Option<String> {
        let root = written.path_root()?;
        written.qualified_name().filter(|_| root != "self" && self.find(root).is_none())
    }

    /// The name and the operands of a call of something global.
    fn global_call<'e>(&self, written: &'e Expr<'a>) -> Option<(String, &'e [Expr<'a>])> {
        let ExprKind::Call(callee, operands) = &written.kind else { return None };
        Some((self.global_name(callee)?, operands))
    }

    /// What a call makes, if it names a type.
    fn constructor(&mut self, written: &Expr<'a>) -> Result<Option<Value>> {
        let Some((name, operands)) = self.global_call(written) else { return Ok(None) };
        let (registry, text) = (self.script.registry, self.script.source.text);
        let short = name.strip_prefix("epok::").unwrap_or_default();
        let (mut ty, mut inputs, mut kind) = (short.to_owned(), Vec::new(), Kind::Convert);
        match short {
            "Vector2" | "Vector3" => {
                let components = operands.iter().map(|each| literal(each).map(Value::from));
                if let Some(components) = components.collect() {
                    return Ok(Some(Data::List(components).into()));
                }
                (kind, inputs) = (Kind::Make, ["x", "y", "z"].into_iter().zip(operands).collect());
            }
            "Array" => {
                let node = self.operation(Kind::Fill, [&operands[0], &operands[1]])?;
                return Ok(Some(self.add(node)));
            }
            "Fixed" | "Int32" | "UInt32" => inputs.push(("value", &operands[0])),
            "ActorRef" | "ComponentRef" | "ObjectRef" | "ClassRef" | "AssetRef" => {
                let word = |each: &Expr| match &each.kind {
                    ExprKind::String(text) => text.clone(),
                    _ => script_name(&each.qualified_name().unwrap_or_default()),
                };
                let mut node = self.node("reference", Kind::Convert);
                node.settings.ty =
                    Some(operands.first().map_or(ty, |of| format!("{short}<{}>", word(of))).into());
                give(
                    &mut node,
                    "value",
                    Data::Text(operands.get(1).map(word).unwrap_or_default()).into(),
                );
                return Ok(Some(self.add(node)));
            }
            _ if registry.record(&name).is_some() => {
                (ty, kind) = (script_name(&name), Kind::Make);
                if let Some(ExprKind::Table(fields)) = operands.first().map(|table| &table.kind) {
                    inputs.extend(
                        fields.iter().filter_map(|(key, value)| Some(((*key)?.of(text), value))),
                    );
                }
            }
            _ if registry.enumeration(&name).is_some() => {
                ty = script_name(&name);
                inputs.extend(operands.iter().map(|operand| ("value", operand)));
            }
            _ => return Ok(None),
        }
        let mut node = self.node(&ty.rsplit('.').next().unwrap_or_default().to_lowercase(), kind);
        node.settings.ty = Some(ty.into());
        for (pin, operand) in inputs {
            let value =
                if kind == Kind::Make { self.typed_value(operand)? } else { self.value(operand)? };
            give(&mut node, pin, value);
        }
        if kind == Kind::Convert && node.inputs.is_empty() {
            give(&mut node, "value", Data::Text(String::new()).into());
        }
        Ok(Some(self.add(node)))
    }

    pub fn call_statement(&mut self, written: &Expr<'a>) -> Result<Node> {
        let is_special = |(name, _): &(String, _)| self.script.registry.overloads(name).is_empty();
        let special = self.global_call(written).filter(is_special);
        match special.as_ref().map(|(name, operands)| (name.as_str(), *operands)) {
            Some(("assert", [condition])) => self.operation(Kind::Assert, [condition]),
            Some(("assert", [condition, text])) => self.operation(Kind::Assert, [condition, text]),
            Some(("epok::start", [call])) => {
                let (mut node, _) = self.call(call.bare())?;
                node.settings.start = true;
                Ok(node)
            }
            _ => match self.constructor(written)? {
                Some(value) => {
                    let mut node = self.node("unused", Kind::Local);
                    give(&mut node, "value", value);
                    Ok(node)
                }
                None => {
                    let (node, function) = self.call(written)?;
                    self.would_wait |= function.flags.is_async;
                    Ok(node)
                }
            },
        }
    }

    fn call(&mut self, written: &Expr<'a>) -> Result<(Node, Function)> {
        let (name, arguments) = match &written.kind {
            ExprKind::MethodCall(_, name, arguments) => (name.text.to_owned(), &arguments[..]),
            ExprKind::Call(callee, arguments) => {
                (callee.qualified_name().unwrap_or_default(), &arguments[..])
            }
            _ => return Err(lost(self.script, written.span)),
        };
        let last = name.rsplit("::").next().unwrap_or_default();
        let function =
            self.resolved(written, &name, last).ok_or_else(|| lost(self.script, written.span))?;
        let mut node = self.node(last, Kind::Call);
        node.settings.parent = name.split("::").nth(1) == Some("super");
        if let ExprKind::MethodCall(object, ..) = &written.kind
            && (self.find("self").is_some() || !object.bare().is_name("self"))
        {
            let is_named = matches!(object.bare().kind, ExprKind::Field(..));
            give(
                &mut node,
                "target",
                if is_named { self.member(object, false)? } else { self.value(object)? },
            );
        }
        let has_target = matches!(written.kind, ExprKind::MethodCall(..));
        match has_target || node.settings.parent {
            true => node.settings.method = Some(last.into()),
            false => node.settings.function = Some(script_name(&name).into()),
        }
        let arguments = &arguments[usize::from(node.settings.parent)..];
        for (at, ((pin, param), argument)) in
            parameter_pins(&function, has_target).iter().zip(arguments).enumerate()
        {
            let value = match param.ty {
                Type::Operand(Operand::Message) => self.list(arguments[at..].iter())?,
                Type::Enum(_) => self.typed_value(argument)?,
                _ => self.value(argument)?,
            };
            give(&mut node, pin, value);
        }
        Ok((node, function))
    }

    /// The overload that the compiler chose. It makes no call of a function that is an operation.
    fn resolved(&self, call: &Expr, name: &str, last: &str) -> Option<Function> {
        let origin = self.script.source.origin(call.span);
        let mut calls = self.calls.get(&start_of(origin)).into_iter().flatten();
        let found = calls.find(|(at, function)| *at == origin && function.name.starts_with(last));
        let library = self.script.registry.overloads(name).first();
        found.map(|(_, function)| function).or(library.map(|library| &library.function)).cloned()
    }
}

fn literal(written: &Expr) -> Option<Data> {
    Some(match &written.kind {
        ExprKind::Nil => Data::Text(String::new()),
        ExprKind::Bool(truth) => Data::Bool(*truth),
        ExprKind::String(text) => Data::Text(text.clone()),
        ExprKind::Number(written) => number(*written),
        ExprKind::Unary(UnaryOperator::Negate, operand) => match operand.kind {
            ExprKind::Number(written) => number(written.negated()),
            _ => return None,
        },
        _ => return None,
    })
}
