//! One operation that the interpreter leaves to C++, as a function over its registers.

use std::collections::BTreeSet;

use epok_ir::Guard;
use epok_model::{Registry, Type};

use super::operand::Operand;
use super::words::words;
use crate::cpp::type_name;

/// A finished binding. Equal ones are shared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binding {
    /// The statements of a function of `self` and `slots`.
    pub statements: Vec<String>,
    pub headers: BTreeSet<String>,
    pub reach: Reach,
}

/// What a binding can do to the values that the running method mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nothing,
    Reads,
    Writes,
}

/// A binding whose operands are being gathered.
pub struct Draft<'a> {
    registry: &'a Registry,
    declarations: Vec<String>,
    /// Where each register goes.
    registers: Vec<String>,
    /// What the chunk passes in those registers.
    pub arguments: Vec<Operand>,
    guards: &'a [Guard],
    /// The reference that the operation follows, with its class.
    reference: (String, String),
    /// For each step of the operation's path, its index and its array's length if it has them.
    indices: Vec<(String, String)>,
    /// The address that a miss gives, where the binding computes a large value.
    on_miss: Option<String>,
    headers: BTreeSet<String>,
}

impl<'a> Draft<'a> {
    pub fn new(registry: &'a Registry, guards: &'a [Guard]) -> Draft<'a> {
        Draft {
            registry,
            guards,
            declarations: Vec::new(),
            registers: Vec::new(),
            arguments: Vec::new(),
            reference: Default::default(),
            indices: Vec::new(),
            on_miss: None,
            headers: BTreeSet::new(),
        }
    }

    /// The object that a reference leads to.
    pub fn follow(&mut self, reference: String, class: &str) -> String {
        self.reference = (reference, self.class(class));
        "(*target)".to_owned()
    }

    /// The subscript for an index that counts from 1, at this step of the path.
    pub fn subscript(&mut self, step: usize, index: String, length: String) -> String {
        self.indices.resize(step, Default::default());
        self.indices.push((index, length));
        format!("[{} - 1]", self.indices[step].0)
    }

    /// Whether it can miss, and so takes the line to report as its last operand.
    pub fn can_miss(&self) -> bool {
        self.guards.iter().any(|guard| *guard != Guard::Development)
    }

    /// Declares the next operand, and gives its name.
    pub fn operand(&mut self, ty: &Type, words: Vec<Operand>) -> String {
        if self.registry.is_large(ty) {
            return self.pointee(ty, words);
        }
        self.arguments.extend(words);
        self.mention(ty);
        let name = format!("a{}", self.declarations.len());
        let spelled = match ty {
            Type::Operand(_) => "const char*".to_owned(),
            _ => type_name(self.registry, ty),
        };
        self.declarations.push(format!("{spelled} {name}{{}};"));
        self.registers.extend(members(self.registry, ty, &name));
        name
    }

    /// Declares the next operand as an address, and gives the value there.
    pub fn pointee(&mut self, ty: &Type, address: Vec<Operand>) -> String {
        self.arguments.extend(address);
        self.mention(ty);
        let name = format!("a{}", self.declarations.len());
        self.declarations.push(format!("{}* {name}{{}};", type_name(self.registry, ty)));
        self.registers.push(name.clone());
        format!("(*{name})")
    }

    /// A class's name, which is then also defined.
    pub fn class(&mut self, name: &str) -> String {
        let class = self.registry.class(name).expect("a checked body names a class");
        self.include(&class.header);
        format!("::{name}")
    }

    pub fn give_on_miss(&mut self, address: String) {
        self.on_miss = Some(address);
    }

    pub fn include(&mut self, header: &str) {
        self.headers.insert(header.to_owned());
    }

    /// Runs `statements`, then gives the words of the variable `result`.
    pub fn finish(mut self, statements: Vec<String>, result: &Type, reach: Reach) -> Binding {
        self.mention(result);
        if self.can_miss() {
            self.declarations.push("int32_t line;".to_owned());
            self.registers.push("line".to_owned());
        }
        let mut all = self.declarations;
        if !self.registers.is_empty() {
            all.push(format!("read(slots, {});", self.registers.join(", ")));
        }
        let zero = |ty: &Type| if *ty == Type::Bool { "false" } else { "0" }.to_owned();
        let zeros = words(self.registry, result).iter().map(|word| zero(&word.ty)).collect();
        let on_miss =
            match self.registry.is_large(result) {
                true => vec![self.on_miss.unwrap_or_else(|| {
                    format!("zero_value<{}>()", type_name(self.registry, result))
                })],
                false => zeros,
            };
        for guard in self.guards {
            let misses = match *guard {
                Guard::Development => "!EPOK_DEVELOPMENT".to_owned(),
                Guard::Exists => {
                    let (reference, class) = &self.reference;
                    all.push(format!("auto* target = follow<{class}>({reference}, line);"));
                    "!target".to_owned()
                }
                Guard::InRange(step) => {
                    let (index, length) = &self.indices[step];
                    format!("!is_in_range({index}, {length}, line)")
                }
            };
            all.push(format!("if ({misses}) {}", give(&on_miss)));
        }
        all.extend(statements);
        all.push(give(&members(self.registry, result, "result")));
        Binding { statements: all, headers: self.headers, reach }
    }

    fn mention(&mut self, ty: &Type) {
        let registry = self.registry;
        let header = match ty {
            Type::Ref(class) | Type::Class(class) => registry.class(class).map(|c| &c.header),
            Type::Enum(name) => registry.enumeration(name).map(|declared| &declared.header),
            Type::Record(name) => registry.record(name).map(|declared| &declared.header),
            Type::Array(element, _) => return self.mention(element),
            _ => None,
        };
        self.headers.extend(header.map(ToString::to_string));
    }
}

/// The C++ for each word of a variable.
pub fn members(registry: &Registry, ty: &Type, variable: &str) -> Vec<String> {
    if registry.is_large(ty) {
        return vec![format!("&{variable}")];
    }
    words(registry, ty).iter().map(|word| format!("{variable}{}", word.member)).collect()
}

fn give(results: &[String]) -> String {
    match results {
        [] => "return 0;".to_owned(),
        _ => format!("return write(slots, {});", results.join(", ")),
    }
}
