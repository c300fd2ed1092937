//! A class's chunk: what it imports from the runtime, and the definition of each method.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use epok_ir::{ClassBody, Method};

use super::binding::{Binding, Reach};
use super::method::Function;
use super::print;

/// Lua allows a function 200 locals, and the kernel has about 40 operations.
const MAX_LOCAL_BINDINGS: usize = 140;

/// The kernel's operations and the bindings that a class's methods call.
#[derive(Default)]
pub struct Imports {
    kernel: BTreeSet<String>,
    /// Ordered by their C++, so that reordering a body's statements leaves that the same.
    bindings: BTreeMap<Binding, String>,
}

impl Imports {
    /// The Lua name of a function in `epok/vm/kernel.cpp`.
    pub fn kernel(&mut self, name: &str) -> String {
        self.kernel.insert(name.to_owned());
        name.to_owned()
    }

    /// The Lua expression that names a binding.
    pub fn binding(&mut self, label: &str, binding: Binding) -> String {
        let number = self.bindings.len();
        let name = || match number.checked_sub(MAX_LOCAL_BINDINGS) {
            None => format!("{label}_b{number}"),
            Some(beyond) => format!("more[{}]", beyond + 1),
        };
        self.bindings.entry(binding).or_insert_with(name).clone()
    }

    pub fn bindings(&self) -> Vec<&Binding> {
        self.bindings.keys().collect()
    }
}

pub fn text(class: &ClassBody, imports: &Imports, functions: &[Function]) -> String {
    let mut chunk = Lines { text: String::new(), line: 1 };
    chunk.write(1, "local define, kernel, bind, word, flag, owner = ...");
    for name in &imports.kernel {
        chunk.write(1, &format!("local {name} = kernel(\"{name}\")"));
    }
    if imports.bindings.len() > MAX_LOCAL_BINDINGS {
        chunk.write(1, "local more = {}");
    }
    for (index, (binding, name)) in imports.bindings.iter().enumerate() {
        let local = if name.ends_with(']') { "" } else { "local " };
        let reach = match binding.reach {
            Reach::Nothing => "",
            Reach::Reads => ", \"reads\"",
            Reach::Writes => ", \"writes\"",
        };
        chunk.write(1, &format!("{local}{name} = bind({index}{reach})"));
    }
    for (index, (method, function)) in class.methods.iter().zip(functions).enumerate() {
        // The runtime does not enter the interpreter for a method that was never defined.
        if !function.body.is_empty() {
            define(&mut chunk, index, method, function);
        }
    }
    chunk.text + "\n"
}

fn define(chunk: &mut Lines, index: usize, method: &Method, function: &Function) {
    let mirrors = function.mirrors.iter().map(|mirror| mirror.name.clone());
    let (body, temporaries) = print::function_body(&function.body);
    let temporaries = (1..=temporaries).map(|number| format!("t{number}"));
    let arguments = function.arguments.iter().cloned();
    let parameters: Vec<_> = arguments.chain(mirrors).chain(temporaries).collect();
    let head = format!("define({index}, function({})", parameters.join(", "));
    chunk.write(method.origin.line(), &head);
    for (line, text) in &body {
        chunk.write(*line, text);
    }

    let written = function.mirrors.iter().filter(|mirror| mirror.is_written).count();
    let (counts_depth, arguments) = (method.counts_depth, function.arguments.len());
    let mut tail = format!("end, {counts_depth}, {arguments}, {written}");
    for mirror in &function.mirrors {
        let _ = write!(tail, ", {}", mirror.source);
    }
    chunk.write(1, &format!("{tail})"));
}

struct Lines {
    text: String,
    line: u32,
}

impl Lines {
    /// Appends `text` on this line, or on the current one if that is later.
    fn write(&mut self, line: u32, text: &str) {
        if line > self.line {
            self.text.extend((self.line..line).map(|_| '\n'));
            self.line = line;
        } else if !self.text.is_empty() && !text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }
}
