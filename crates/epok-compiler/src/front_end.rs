//! What the core asks of a source language.

use epok_ir::{Block, Local};
use epok_model::{Function, Id, Name, Provider, Type, Value};

use crate::declare::unusable_name;
use crate::limits::{MAX_MEMBERS, MAX_SCRIPT_BYTES};
use crate::{Context, Problem, Result, Source, Span, Word, class_name};

/// Reads one file, which declares one class. Members are named by their index in the [`Outline`].
pub trait FrontEnd<'a>: Send {
    /// Parses the file. It is called first, and sees no other file.
    fn outline(&mut self, source: &mut Source<'a>, problems: &mut Vec<Problem>) -> Outline<'a>;

    /// An enum's variants and their numbers.
    fn variants(&self, field: usize, context: Context) -> Result<Vec<(Word<'a>, i32)>>;

    /// A constant's value, or a property's default.
    fn value(&self, field: usize, context: Context) -> Result<(Type, Value)>;

    /// A record's fields, with their types and defaults.
    fn record(&self, _field: usize, _context: Context) -> Result<Vec<(Word<'a>, Type, Value)>> {
        Ok(Vec::new())
    }

    /// The types that a method states.
    fn signature(&self, method: usize, overrides: bool, context: Context) -> Result<Signature>;

    /// Whether a method is a function with no `self`.
    fn is_static(&self, _method: usize) -> bool {
        false
    }

    /// Whether a method is async. It is asked once every method is declared, and again for as long
    /// as more turn out to be.
    fn waits(&self, _method: usize, _context: Context) -> bool {
        false
    }

    /// The body of a method that was declared as `function`. It is asked for once, and leaves out
    /// each statement that has a problem.
    fn body(
        &mut self,
        method: usize,
        function: &Function,
        context: Context,
        problems: &mut Vec<Problem>,
    ) -> Body;

    /// Finds the mistakes in the body of a method whose declaration was refused. `function` has only
    /// its name and its flags, so nothing is known of its parameters or its result.
    fn refused_body(&self, _method: usize, _function: &Function, _: Context, _: &mut Vec<Problem>) {
    }
}

/// What a file declares, before any name in it is resolved.
#[derive(Default)]
pub struct Outline<'a> {
    /// `None` if a reported mistake left the whole class unknown.
    pub head: Option<Head>,
    pub fields: Vec<Field<'a>>,
    pub methods: Vec<Method<'a>>,
    /// The members that reported mistakes left out.
    pub rejected: Vec<&'a str>,
}

/// The declaration of the class itself, whose name is its file's.
pub struct Head {
    pub span: Span,
    /// As C++ writes it.
    pub parent: String,
    pub parent_span: Span,
    pub doc: String,
    /// A mistake only if the parent exists, such as a comment that names another.
    pub disagreement: Option<Problem>,
}

/// What every kind of member has.
pub struct Member<'a> {
    pub name: Word<'a>,
    pub doc: String,
    pub pin: Option<Pin<'a>>,
}

/// An id that the author gave a member.
#[derive(Clone, Copy)]
pub struct Pin<'a> {
    pub id: Word<'a>,
    /// The whole declaration of the id.
    pub span: Span,
}

/// An enum, a constant, a record or a property.
pub struct Field<'a> {
    pub member: Member<'a>,
    pub kind: FieldKind<'a>,
    pub value_span: Span,
}

/// Which of them a [`Field`] is.
pub enum FieldKind<'a> {
    Enum,
    /// With the class and the name of each constant or record that its value may use. A constant of
    /// the file has no class.
    Constant(Vec<(&'a str, &'a str)>),
    /// Likewise, for a constant that only its file sees.
    LocalConstant(Vec<(&'a str, &'a str)>),
    /// Likewise.
    Record(Vec<(&'a str, &'a str)>),
    Property {
        editable: bool,
    },
}

/// A method, apart from its types and its body.
pub struct Method<'a> {
    pub member: Member<'a>,
    pub parameters: Vec<Word<'a>>,
    /// The author says that it overrides, so it may leave its types out.
    pub is_marked_override: bool,
}

/// The types that a method states.
pub struct Signature {
    /// One for each parameter, or else what to report unless they can be inherited.
    pub params: Result<Vec<Type>>,
    pub result: Option<Type>,
}

/// A method's statements, and its locals, which start with its parameters.
pub struct Body {
    pub locals: Vec<Local>,
    pub block: Block,
}

/// A file with its front end, and what the passes have learned of it.
pub struct Unit<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) provider: Provider,
    pub(crate) id: Id,
    pub(crate) front_end: Box<dyn FrontEnd<'a> + 'a>,
    pub(crate) outline: Outline<'a>,
    /// The class's key, once it is in the registry.
    pub(crate) class: Option<Name>,
    /// For each of the class's functions, its index in the outline.
    pub(crate) declared_methods: Vec<usize>,
    pub(crate) problems: Vec<Problem>,
    text: &'a str,
}

impl<'a> Unit<'a> {
    /// `path` is from the game's root, with `/` separators, and `id` is the class's.
    pub fn new(
        path: &str,
        text: &'a str,
        provider: Provider,
        id: Id,
        front_end: impl FrontEnd<'a> + 'a,
    ) -> Self {
        Unit {
            source: Source::new(path, ""),
            provider,
            id,
            front_end: Box::new(front_end),
            outline: Outline::default(),
            class: None,
            declared_methods: Vec::new(),
            problems: Vec::new(),
            text,
        }
    }

    /// Does all that needs no other file.
    pub(crate) fn read(&mut self) {
        self.read_as(Source::new);
    }

    /// The same, but it notes each [`crate::Lookup`], and goes on after a mistake of syntax.
    pub(crate) fn read_for_tools(&mut self) {
        self.read_as(Source::for_tools);
    }

    fn read_as(&mut self, source: fn(&str, &'a str) -> Source<'a>) {
        let path = &self.source.path;
        if self.text.len() > MAX_SCRIPT_BYTES {
            let message = format!("A script is at most {} MiB", MAX_SCRIPT_BYTES >> 20);
            return self.problems.push(Problem::new(Span::default(), message));
        }
        if class_name(path).is_none() {
            return self.problems.push(unusable_name(path).at(Span::default()));
        }
        self.source = source(path, self.text);
        let outline = self.front_end.outline(&mut self.source, &mut self.problems);
        if outline.fields.len() + outline.methods.len() > MAX_MEMBERS {
            let message = format!("A class declares at most {MAX_MEMBERS} members");
            let problem = Problem::new(Span::default(), message).hint("split it into components");
            return self.problems.push(problem);
        }
        self.outline = outline;
    }
}
