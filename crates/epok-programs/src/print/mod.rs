//! Programs as epok-lua.

mod expression;

use std::fmt::Write;

use crate::members::{FIELDS, MOODS, RECORDS, Role, Ty};
use crate::tree::{Kind, Method, Statement, Unit};

pub fn class(unit: &Unit, is_child: bool) -> String {
    let name = unit.class(is_child);
    let parent = if is_child { unit.class(false) } else { "Probe".to_owned() };
    let mut printer = Printer { unit, is_child, text: String::new(), first_parameter: None };
    printer.line(0, &format!("local {name} = {parent}:extend()\n"));
    if !is_child && unit.profile > 1 {
        printer.types();
        printer.line(0, &format!("{name}.sign = epok.ComponentRef(epok.TextComponent)"));
        printer.line(0, &format!("{name}.menu = epok.ComponentRef(epok.MenuComponent)"));
    }
    printer.fields();
    for method in &unit.methods {
        if let Some(body) = if is_child { method.overriding.as_ref() } else { Some(&method.body) } {
            printer.method(method, body);
        }
    }
    printer.text + &format!("\nreturn {name}\n")
}

struct Printer<'a> {
    unit: &'a Unit,
    is_child: bool,
    text: String,
    /// The name that C++ gave it, which profile 1 must keep.
    first_parameter: Option<&'static str>,
}

impl Printer<'_> {
    fn types(&mut self) {
        let variants = MOODS.map(|(name, value)| format!("{name} = {value}")).join(", ");
        self.line(0, &format!("{} = {{ {variants} }}", self.type_name(Ty::Enum)));
        for (record, defaults) in self.unit.records.iter().enumerate() {
            let name = self.type_name(Ty::Record(record));
            let table = self.table(record, defaults.iter().enumerate());
            self.line(0, &format!("{name} = epok.Record({table})"));
        }
    }

    fn fields(&mut self) {
        let class = self.unit.class(self.is_child);
        for (field, default) in FIELDS.iter().zip(&self.unit.defaults[usize::from(self.is_child)]) {
            let Some(default) = default else { continue };
            let (name, value) = (field.name, self.expr(default, 0));
            let declaration = match field.role {
                Role::FileConstant => format!("local {name} = {value}"),
                Role::Constant => format!("{class}.{name} = epok.Const({value})"),
                _ if field.ty == Ty::Ref => format!("{class}.{name} = epok.ActorRef({class})"),
                _ => format!("{class}.{name} = {value}"),
            };
            self.line(0, &declaration);
        }
    }

    fn method(&mut self, Method { name, signature, .. }: &Method, body: &[Statement]) {
        let inherited = match name.as_str() {
            "poke" => Some("value"),
            "tick" => Some("delta_seconds"),
            _ => None,
        };
        self.first_parameter = inherited.filter(|_| self.unit.profile == 1);
        let names: Vec<_> = (0..signature.parameters.len()).map(|id| self.local(id)).collect();
        self.line(0, "");
        if signature.kind == Kind::Async {
            self.line(0, "---@async");
        }
        if self.is_child || name == "poke" {
            self.line(0, "---@override");
        } else if inherited.is_none() {
            for (name, &ty) in names.iter().zip(&signature.parameters) {
                self.line(0, &format!("---@param {name} {}", self.type_name(ty)));
            }
            if let Some(ty) = signature.result {
                self.line(0, &format!("---@return {}", self.type_name(ty)));
            }
        }
        let class = self.unit.class(self.is_child);
        let separator = if signature.kind == Kind::Static { '.' } else { ':' };
        self.line(0, &format!("function {class}{separator}{name}({})", names.join(", ")));
        self.block(1, body);
        self.line(0, "end");
    }

    fn block(&mut self, depth: usize, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(depth, statement));
    }

    fn statement(&mut self, depth: usize, statement: &Statement) {
        let (head, body) = match statement {
            Statement::Declare(local, value) => {
                (format!("local {} = {}", self.local(*local), self.expr(value, 0)), None)
            }
            Statement::Assign(place, value) => {
                (format!("{} = {}", self.place(place), self.expr(value, 0)), None)
            }
            Statement::Evaluate(call) => (self.expr(call, 0), None),
            Statement::Start(call) => (format!("epok.start({})", self.call(call)), None),
            Statement::Break => ("break".to_owned(), None),
            Statement::Return(None) => ("return".to_owned(), None),
            Statement::Return(Some(value)) => (format!("return {}", self.expr(value, 0)), None),
            Statement::Do(body) => ("do".to_owned(), Some(body)),
            Statement::While(condition, body) => {
                (format!("while {} do", self.expr(condition, 0)), Some(body))
            }
            Statement::For { variable, start, limit, step, body } => {
                let (start, limit) = (self.expr(start, 0), self.expr(limit, 0));
                (format!("for {} = {start}, {limit}, {step} do", self.local(*variable)), Some(body))
            }
            Statement::ForEachActor(variable, body) => {
                let (variable, class) = (self.local(*variable), self.unit.class(true));
                (format!("for {variable} in epok.actors(\"{class}\") do"), Some(body))
            }
            Statement::ForEachVariant(variable, body) => {
                let (variable, moods) = (self.local(*variable), self.type_name(Ty::Enum));
                (format!("for {variable} in epok.variants({moods}) do"), Some(body))
            }
            Statement::ForEachItem(variables, array, body) => {
                let ([index, item], array) = (variables.map(|v| self.local(v)), self.place(array));
                (format!("for {index}, {item} in ipairs({array}) do"), Some(body))
            }
            Statement::If(arms, otherwise) => {
                for (index, (condition, body)) in arms.iter().enumerate() {
                    let keyword = if index == 0 { "if" } else { "elseif" };
                    self.line(depth, &format!("{keyword} {} then", self.expr(condition, 0)));
                    self.block(depth + 1, body);
                }
                if otherwise.is_empty() {
                    ("end".to_owned(), None)
                } else {
                    ("else".to_owned(), Some(otherwise))
                }
            }
        };
        self.line(depth, &head);
        if let Some(body) = body {
            self.block(depth + 1, body);
            self.line(depth, "end");
        }
    }

    /// In profile 2, an override's parameters have other names than its parent's.
    fn local(&self, id: usize) -> String {
        match self.first_parameter {
            Some(name) if id == 0 => name.to_owned(),
            _ if self.is_child && self.unit.profile > 1 => format!("y{id}"),
            _ => format!("x{id}"),
        }
    }

    fn type_name(&self, ty: Ty) -> String {
        let class = self.unit.class(false);
        match ty {
            Ty::Bool | Ty::Fixed | Ty::Text => format!("{ty:?}"),
            Ty::Int | Ty::UInt => format!("{ty:?}32"),
            Ty::Vector => "Vector3".to_owned(),
            Ty::Enum => format!("{class}.Mood"),
            Ty::Scene => "epok.SceneRef".to_owned(),
            Ty::Ref => format!("ActorRef<{class}>"),
            Ty::Record(record) => format!("{class}.{}", RECORDS[record].name),
            Ty::Array(element, length) => format!("{}[{length}]", self.type_name(*element)),
            Ty::Span(element) => format!("{}[]", self.type_name(*element)),
        }
    }

    fn line(&mut self, depth: usize, text: &str) {
        let _ = writeln!(self.text, "{}{text}", "    ".repeat(depth));
    }
}
