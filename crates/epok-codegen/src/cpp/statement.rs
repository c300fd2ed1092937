//! Methods and statements.

use std::fmt::Write;

use epok_ir::{Arm, Expr, ExprKind, For, LocalId, Method, Place, Root, Statement, StatementKind};
use epok_model::Type;

use super::place::line_of;
use super::{Emitter, qualified, signature, spelling, string_literal};

impl Emitter<'_> {
    pub(super) fn method(mut self) -> String {
        let (method, class) = (self.method, &self.body.class);
        let (_, function) = self.registry.method(class, &method.name).expect("a body is declared");
        let mut opening = Vec::new();
        let declarator = signature(self.registry, Some(class), function, |index, ty| {
            if !function.params[index].by_reference {
                return self.declare(LocalId(index));
            }
            // A script's parameter is its own copy.
            let argument = self.temporary();
            opening.push(format!("{} = {argument};", self.declare(LocalId(index))));
            format!("{ty} {argument}")
        });
        if function.flags.is_const {
            self.this = "self_";
            opening.push(format!("[[maybe_unused]] auto* self_ = const_cast<::{class}*>(this);"));
        }
        let runs = self.registry.class(class).map_or(&[][..], |class| &class.runs);
        if runs.iter().any(|run| run.method == method.name) {
            opening.push(self.scope().restart(function, &self.names[..method.parameter_count]));
        }
        opening.extend(crate::debugger::frame(class, function, method));
        if method.counts_depth {
            opening.push(format!("epok::script::CallDepth depth_({});", line_of(method.origin)));
        } else if makes_calls(method) {
            opening.push("epok::script::StackFrame frame_;".to_owned());
        }
        _ = writeln!(self.text, "#line {} {}", self.line, string_literal(&self.body.file));
        self.write_on(&format!("{declarator} {{"));
        self.indent += 1;
        opening.iter().for_each(|code| self.write(method.origin.line(), code));
        self.statements(&method.body);
        let returns = |last: &Statement| matches!(last.kind, StatementKind::Return(_));
        if method.result != Type::Void && !method.body.last().is_some_and(returns) {
            self.write_on("__builtin_unreachable();");
        }
        self.text + "}\n"
    }

    /// Names a local, and gives its declarator.
    fn declare(&mut self, id: LocalId) -> String {
        let local = &self.method.locals[id.0];
        if local.is_temporary() {
            self.names[id.0] = self.temporary();
            // A span may refer to a large one.
            let constant = if self.registry.is_large(&local.ty) { "" } else { "const " };
            return format!("{constant}{} {}", self.type_name(&local.ty), self.names[id.0]);
        }
        let mut name = spelling::identifier(self.registry, &local.name).to_string();
        // Lua lets a local hide another, even in its own initializer or in the same block.
        if self.visible.contains(&name) {
            name = format!("{name}_{}_", id.0);
        }
        self.visible.push(name.clone());
        self.names[id.0].clone_from(&name);
        let unused = if self.is_read[id.0] { "" } else { "[[maybe_unused]] " };
        format!("{unused}{} {name}", self.type_name(&local.ty))
    }

    fn statements(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    /// The inside of a pair of braces.
    fn nested(&mut self, block: &[Statement]) {
        let outer = self.visible.len();
        self.indent += 1;
        self.statements(block);
        self.indent -= 1;
        self.visible.truncate(outer);
    }

    fn statement(&mut self, statement: &Statement) {
        let line = statement.origin.line();
        if let Some(node) = self.node_starts.name_at(self.body, statement) {
            self.write(line, &format!("EPOK_PROFILE_NODE({});", string_literal(&node)));
        }
        self.resolve_references(statement);
        let code = match &statement.kind {
            StatementKind::Declare(local, Some(value)) => self.initialisation(*local, value),
            StatementKind::Declare(local, None) => format!("{}{{}};", self.declare(*local)),
            StatementKind::Assign(place, value) => self.assignment(place, value),
            StatementKind::GuardedAssign(guards, place, value) => {
                let condition = self.guards(guards, place.object(), Some(place), statement.origin);
                format!("if ({condition}) {}", self.assignment(place, value))
            }
            StatementKind::Evaluate(value) => self.evaluation(value),
            StatementKind::Break => "break;".to_owned(),
            StatementKind::Goto(label) => format!("goto label{label}_;"),
            StatementKind::Label(label) => return self.write_on(&format!("label{label}_:;")),
            StatementKind::Return(None) => "return;".to_owned(),
            StatementKind::Return(Some(value)) => {
                format!("return {};", self.expression(value).text)
            }
            StatementKind::Block(body) => {
                self.write_on("{");
                self.nested(body);
                return self.write_on("}");
            }
            StatementKind::If { arms, otherwise } => return self.conditional(arms, otherwise),
            _ => return self.repetition(statement),
        };
        self.write(line, &code);
    }

    pub(super) fn initialisation(&mut self, local: LocalId, value: &Expr) -> String {
        let value = self.expression(value).text;
        format!("{} = {value};", self.declare(local))
    }

    fn assignment(&mut self, place: &Place, value: &Expr) -> String {
        let (target, value) = (self.place(place), self.expression(value).text);
        match target.planar {
            true => format!("epok::script::set_planar({}, {value});", target.text),
            false => format!("{} = {value};", target.text),
        }
    }

    fn conditional(&mut self, arms: &[Arm], otherwise: &[Statement]) {
        for (index, Arm { condition, body, .. }) in arms.iter().enumerate() {
            let code = match index {
                0 => format!("if ({}) {{", self.expression(condition).text),
                _ => format!("}} else if ({}) {{", self.self_contained(condition).text),
            };
            self.write(condition.origin.line(), &code);
            self.nested(body);
        }
        if !otherwise.is_empty() {
            self.write_on("} else {");
            self.nested(otherwise);
        }
        self.write_on("}");
    }

    fn repetition(&mut self, statement: &Statement) {
        let (outer, line) = (self.visible.len(), statement.origin.line());
        let (opening, body) = match &statement.kind {
            StatementKind::For(numeric) => (self.for_header(statement, numeric), &numeric.body),
            StatementKind::While { condition, body } => {
                let (counter, condition) = (self.temporary(), self.self_contained(condition).text);
                let count = format!("{counter}.count({});", line_of(statement.origin));
                (format!("for (epok::script::Iterations {counter}; {condition};) {{ {count}"), body)
            }
            StatementKind::ForEachActor { variable, class, body } => {
                let (variable, class) = (self.declare(*variable), qualified(class));
                (format!("for ({variable} : epok::script::Actors<{class}>()) {{"), body)
            }
            _ => unreachable!("every other statement is not a loop"),
        };
        self.write(line, &opening);
        self.nested(body);
        self.write_on("}");
        self.visible.truncate(outer);
    }

    fn for_header(&mut self, statement: &Statement, numeric: &For) -> String {
        let For { variable, start, limit, step, .. } = numeric;
        let (first, last) = (self.expression(start).text, self.expression(limit).text);
        let declared = self.declare(*variable);
        let mut assigned = false;
        statement.walk(&mut |inner| {
            assigned |= inner.target().is_some_and(|place| place.root == Root::Local(*variable));
        });
        let cannot_wrap = |limit| i32::try_from(limit + i64::from(*step)).is_ok();
        if assigned || statement.is_counted_loop() || !limit.scalar().is_some_and(cannot_wrap) {
            let line = line_of(statement.origin);
            return format!(
                "for ({declared} : epok::script::Steps<{step}>({first}, {last}, {line})) {{"
            );
        }
        let (name, within) = (&self.names[variable.0], if *step > 0 { "<=" } else { ">=" });
        format!("for ({declared} = {first}; {name} {within} {last}; {name} += {step}) {{")
    }
}

fn makes_calls(method: &Method) -> bool {
    let mut found = false;
    method.walk_expressions(&mut |expr| found |= matches!(expr.kind, ExprKind::Call(_)));
    found
}
