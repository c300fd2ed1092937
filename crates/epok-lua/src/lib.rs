//! The epok-lua front end: Lua's syntax, annotations and scopes. The rules of the language are
//! `epok-compiler`'s.

mod built_ins;
mod check;
mod declare;
pub mod syntax;

use epok_compiler::{
    Body, Context, Field, FieldKind, FrontEnd, Member, Method, Outline, Pin, Problem, Result,
    Signature, Source, Unit, Word, file_stem,
};
use epok_model::{Function, Id, Provider, Type, Value};

pub use built_ins::{ANNOTATIONS, BUILT_INS, BuiltIn, KEYWORDS};
pub use check::fragment::{Fragment, Surroundings};
pub use epok_compiler::class_name;
pub use epok_compiler::limits::MAX_SCRIPT_BYTES;

use declare::{Declaration, FileScope, field, method};

/// One `.lua` file.
#[derive(Clone, Debug)]
pub struct Script<'a> {
    /// From the game's root, with `/` separators.
    pub path: &'a str,
    pub text: &'a str,
    /// The class's entry in the identity map, if it has one.
    pub id: Option<Id>,
}

impl<'a> Script<'a> {
    /// The script as [`epok_compiler::compile`] takes it.
    pub fn unit(&self) -> Unit<'a> {
        let id = self.id.clone().unwrap_or_else(|| Id::lua_class(file_stem(self.path)));
        Unit::new(self.path, self.text, Provider::Lua, id, Lua::default())
    }
}

#[derive(Default)]
struct Lua<'a> {
    text: &'a str,
    file: FileScope<'a>,
}

impl<'a> FrontEnd<'a> for Lua<'a> {
    fn outline(&mut self, source: &mut Source<'a>, problems: &mut Vec<Problem>) -> Outline<'a> {
        self.text = source.text;
        let parse = if source.is_for_tools() { syntax::parse_recovering } else { syntax::parse };
        match parse(source.text) {
            Ok(chunk) => self.file = FileScope::read(chunk, source, problems),
            Err(problem) => problems.push(problem),
        }
        let (head, rejected) = (self.file.head.take(), self.file.rejected.clone());
        let mut outline = Outline { head, rejected, ..Outline::default() };
        for declared in &self.file.fields {
            let (kind, value) = field::classify(declared);
            if let FieldKind::Property { .. } = kind {
                problems.extend(second_id(declared));
            }
            outline.fields.push(Field { member: member(declared), kind, value_span: value.span });
        }
        for declared in &self.file.methods {
            problems.extend(second_id(declared));
            outline.methods.push(Method {
                member: member(declared),
                parameters: declared.definition.parameters.clone(),
                is_marked_override: declared.comments.tagged("override").next().is_some(),
            });
        }
        outline
    }

    fn variants(&self, field: usize, context: Context) -> Result<Vec<(Word<'a>, i32)>> {
        field::variants(&self.file.fields[field].definition, self.text, context)
    }

    fn value(&self, field: usize, context: Context) -> Result<(Type, Value)> {
        field::value(&self.file.fields[field], context)
    }

    fn record(&self, field: usize, context: Context) -> Result<Vec<(Word<'a>, Type, Value)>> {
        field::record(&self.file.fields[field], self.text, context)
    }

    fn is_static(&self, method: usize) -> bool {
        self.file.methods[method].unbound.is_some()
    }

    /// In profile 1 the annotation is only for the editor.
    fn waits(&self, method: usize, context: Context) -> bool {
        context.is_profile_two()
            && self.file.methods[method].comments.tagged("async").next().is_some()
    }

    fn signature(&self, method: usize, overrides: bool, context: Context) -> Result<Signature> {
        method::signature(&self.file.methods[method], overrides, context)
    }

    fn body(
        &mut self,
        method: usize,
        function: &Function,
        context: Context,
        problems: &mut Vec<Problem>,
    ) -> Body {
        let body = check::body(&self.file.methods[method], function, &self.file, context, problems);
        // Syntax trees are most of a large game's memory.
        self.file.methods[method].definition.block = Vec::new();
        body
    }

    fn refused_body(
        &self,
        method: usize,
        function: &Function,
        context: Context,
        problems: &mut Vec<Problem>,
    ) {
        let written = &self.file.methods[method].definition;
        problems.append(&mut check::refused_body(written, function, &self.file, context));
    }
}

fn member<'a, T>(declared: &Declaration<'a, T>) -> Member<'a> {
    let line = declared.comments.tagged("id").next();
    let pin = line.map(|line| Pin { id: line.rest.split(char::is_whitespace).0, span: line.span });
    Member { name: declared.name, doc: declared.comments.doc.clone(), pin }
}

fn second_id<T>(declared: &Declaration<T>) -> Option<Problem> {
    let second = declared.comments.tagged("id").nth(1)?;
    let message = format!("{} has two ids", declared.name.text);
    Some(Problem::new(second.span, message).hint("keep the one that scenes use"))
}
