//! The statements at file scope, with the comments above each.

use epok_compiler::{Head, Problem, Result, Source, Span, Word, file_stem};
use epok_model::{Named, cpp_name};

use crate::syntax::{
    Annotation, Chunk, Expr, ExprKind, Function, FunctionBody, Statement, StatementKind,
};

const FILE_SCOPE: &str = "Only `local <Class> = <Parent>:extend()`, `<Class>.<name> = <value>` \
    property assignments, method definitions and a final `return <Class>` are allowed at file scope";

/// A file's declarations as they are written.
#[derive(Default)]
pub struct FileScope<'a> {
    pub head: Option<Head>,
    /// The name of the class's local.
    pub local: Option<&'a str>,
    /// Properties, constants, enums and records.
    pub fields: Vec<Declaration<'a, Expr<'a>>>,
    pub methods: Vec<Declaration<'a, FunctionBody<'a>>>,
    /// The members and file-scope names that rejected statements would have declared.
    pub rejected: Vec<&'a str>,
    /// Every `---@` comment, in source order.
    pub annotations: Vec<Annotation<'a>>,
}

pub struct Declaration<'a, T> {
    pub name: Word<'a>,
    pub comments: Comments<'a>,
    pub definition: T,
    /// The start of one that belongs to no object: a function with a dot, or a `local`.
    pub unbound: Option<Span>,
}

/// The `---` comments above a statement.
#[derive(Default)]
pub struct Comments<'a> {
    annotations: Vec<Annotation<'a>>,
    pub doc: String,
}

impl<'a> Comments<'a> {
    pub fn tagged(&self, tag: &'static str) -> impl Iterator<Item = &Annotation<'a>> {
        self.annotations.iter().filter(move |annotation| annotation.tag == tag)
    }
}

struct Reader<'a, 'b> {
    class: &'b str,
    source: &'b Source<'a>,
    scope: FileScope<'a>,
    problems: &'b mut Vec<Problem>,
}

impl<'a> FileScope<'a> {
    pub fn read(chunk: Chunk<'a>, source: &Source<'a>, problems: &mut Vec<Problem>) -> Self {
        let class = file_stem(&source.path);
        let mut reader = Reader { class, source, scope: FileScope::default(), problems };
        let last = chunk.block.last().map(|last| (last.span, is_return(last)));
        let mut start = 0;
        for statement in chunk.block {
            let Statement { span, .. } = statement;
            let annotations = between(&chunk.annotations, |a| a.span, start, span.start()).to_vec();
            let doc = between(&chunk.documentation, |word| word.span, start, span.start());
            let doc = doc.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
            if let Err(problem) = reader.statement(statement, Comments { annotations, doc }) {
                reader.problems.push(problem);
            }
            start = next_line(source.text, span);
        }
        let Reader { mut scope, .. } = reader;
        if scope.head.is_none() {
            // Every other complaint follows from this one.
            problems.truncate(1);
            if problems.is_empty() {
                problems.push(missing_head(class, Span::default()));
            }
            return FileScope::default();
        }
        if let Some((span, false)) = last {
            let end = Span::new(span.end() - 1, span.end());
            let end = if source.text.is_char_boundary(end.start()) { end } else { span };
            problems.push(
                Problem::new(end, format!("The file must end with `return {class}`"))
                    .hint("add that line"),
            );
        }
        scope.annotations = chunk.annotations;
        scope
    }
}

impl<'a> Reader<'a, '_> {
    fn statement(&mut self, statement: Statement<'a>, comments: Comments<'a>) -> Result<()> {
        let span = statement.span;
        match statement.kind {
            StatementKind::Local { names, mut values } => match (&names[..], values.len()) {
                (&[name], 1) if !self.is_class(name.text) && extended_parent(&values).is_none() => {
                    let (definition, unbound) = (values.remove(0), Some(span));
                    self.scope.fields.push(Declaration { name, comments, definition, unbound });
                    Ok(())
                }
                _ => self.local(span, &names, &values, comments),
            },
            StatementKind::Assign { targets, values } => {
                self.field(span, targets, values, comments)
            }
            StatementKind::Function(function) => self.method(span, *function, comments),
            StatementKind::Return(values) => match &values[..] {
                [value]
                    if value.path_root().is_some_and(|name| self.is_class(name))
                        && matches!(value.kind, ExprKind::Name(_)) =>
                {
                    self.mention_class(value.span);
                    Ok(())
                }
                _ => Err(Problem::new(
                    span,
                    format!("The file must end with `return {}`", self.class),
                )
                .hint("return the class, and nothing else")),
            },
            StatementKind::LocalFunction(name) => {
                self.scope.rejected.push(name.text);
                Err(self.not_a_method(span, name))
            }
            _ => Err(Problem::new(span, FILE_SCOPE).hint("move this into a method")),
        }
    }

    /// A misnamed class local is reported once, and then both names stand for the class.
    fn is_class(&self, name: &str) -> bool {
        name == self.class || self.scope.local == Some(name)
    }

    fn local(
        &mut self,
        span: Span,
        names: &[Word<'a>],
        values: &[Expr<'a>],
        comments: Comments<'a>,
    ) -> Result<()> {
        let class = self.class;
        let (None, &[local], Some((parent, parent_span))) =
            (&self.scope.head, names, extended_parent(values))
        else {
            self.scope.rejected.extend(names.iter().map(|name| name.text));
            return Err(match self.scope.head {
                Some(_) => second_local(span),
                None => missing_head(class, span),
            });
        };
        let mut head = Head {
            span: local.span,
            parent,
            parent_span,
            doc: comments.doc.clone(),
            disagreement: None,
        };
        let annotated = comments.tagged("class").last().map(|line| class_line(line.rest));
        if let Some((_, Some(parent))) = annotated
            && cpp_name(parent.text) != head.parent
        {
            let problem = Problem::new(parent.span, format!("---@class extends {}", parent.text));
            let extended = epok_model::script_name(&head.parent);
            head.disagreement = Some(problem.hint(format!("the class extends {extended}")));
        }
        if let Some((name, parent)) = annotated {
            self.mention_class(name.span);
            if let Some(parent) = parent {
                self.source.note_path(parent.span);
                self.source.mention(parent.span, Named::Class(cpp_name(parent.text)));
            }
        }
        self.mention_class(local.span);
        (self.scope.head, self.scope.local) = (Some(head), Some(local.text));
        if local.text != class {
            let message =
                format!("The class local is named {}; {class}.lua declares {class}", local.text);
            return Err(Problem::new(local.span, message).hint("rename the local or the file"));
        }
        if let Some((name, _)) = annotated
            && name.text != class
        {
            return Err(Problem::new(name.span, format!("---@class names {}", name.text))
                .hint(format!("{class}.lua declares {class}")));
        }
        comments.tagged("id").next().map_or(Ok(()), |id| {
            Err(Problem::new(id.span, "A class's id is not written in its script")
                .hint("it is recorded in ProjectSettings/LuaClasses.epoksettings"))
        })
    }

    fn field(
        &mut self,
        span: Span,
        targets: Vec<Expr<'a>>,
        mut values: Vec<Expr<'a>>,
        comments: Comments<'a>,
    ) -> Result<()> {
        if let ([Expr { kind: ExprKind::Field(owner, name), .. }], 1) = (&targets[..], values.len())
            && matches!(owner.kind, ExprKind::Name(owner) if self.is_class(owner))
        {
            self.mention_class(owner.span);
            comments.tagged("enum").for_each(|line| self.mention_class(line.rest.span));
            let definition = values.remove(0);
            self.scope.fields.push(Declaration {
                name: *name,
                comments,
                definition,
                unbound: None,
            });
            self.follows_head(span)?;
            if self.scope.methods.is_empty() {
                return Ok(());
            }
            return Err(Problem::new(span, "Properties are declared before the first method")
                .hint("move this line up"));
        }
        self.scope.rejected.extend(targets.iter().filter_map(|target| match target.kind {
            ExprKind::Name(name) | ExprKind::Field(_, Word { text: name, .. }) => Some(name),
            _ => None,
        }));
        Err(Problem::new(span, FILE_SCOPE)
            .hint(format!("a property is declared as `{}.name = value`", self.class)))
    }

    fn method(&mut self, span: Span, function: Function<'a>, comments: Comments<'a>) -> Result<()> {
        let Function { path, method, body } = function;
        let name = method.unwrap_or(path[path.len() - 1]);
        let header = span.to(name.span);
        let on_class = self.is_class(path[0].text);
        if on_class && path.len() + usize::from(method.is_some()) == 2 {
            self.mention_class(path[0].span);
            if let Some(varargs) = body.varargs {
                self.scope.rejected.push(name.text);
                return Err(Problem::unsupported(varargs, "Varargs are", "name each parameter"));
            }
            let unbound = method.is_none().then_some(header);
            self.scope.methods.push(Declaration { name, comments, definition: body, unbound });
            return self.follows_head(header);
        }
        self.scope.rejected.push(name.text);
        Err(self.not_a_method(header, name))
    }

    fn mention_class(&self, span: Span) {
        self.source.note_path(span);
        self.source.mention(span, Named::Class(self.class.into()));
    }

    fn follows_head(&self, span: Span) -> Result<()> {
        self.scope.head.as_ref().map(drop).ok_or_else(|| missing_head(self.class, span))
    }

    fn not_a_method(&self, span: Span, name: Word) -> Problem {
        let hint = format!("a method is declared as `function {}:{}(...)`", self.class, name.text);
        Problem::new(span, FILE_SCOPE).hint(hint)
    }
}

fn missing_head(class: &str, span: Span) -> Problem {
    let hint = format!("a script starts with `local {class} = <Parent>:extend()`");
    Problem::new(span, FILE_SCOPE).hint(hint).once()
}

pub fn second_local(span: Span) -> Problem {
    Problem::new(span, "A Lua script declares exactly one class")
        .hint("make a value a property, and give another class a file of its own")
}

fn is_return(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Return(_))
}

fn extended_parent(values: &[Expr]) -> Option<(String, Span)> {
    match values {
        [Expr { kind: ExprKind::MethodCall(parent, method, arguments), .. }]
            if method.text == "extend" && arguments.is_empty() =>
        {
            Some((parent.qualified_name()?, parent.span))
        }
        _ => None,
    }
}

/// The class and the parent that `---@class (exact) Name : Parent description` names.
fn class_line(line: Word) -> (Word, Option<Word>) {
    let line = if line.text.starts_with("(exact)") { line.skip("(exact)".len()) } else { line };
    let (name, rest) = line.split(|c| c == ':' || c.is_whitespace());
    (name, rest.text.starts_with(':').then(|| rest.skip(1).split(char::is_whitespace).0))
}

/// Where the comments of the next statement may start: one that trails a statement is its own.
fn next_line(text: &str, statement: Span) -> usize {
    let rest = text[statement.end()..].trim_start_matches([' ', '\t', ';']);
    text.len() - rest.len() + 1
}

/// The items, which are in source order, that start in `start..end`.
fn between<T>(items: &[T], span: fn(&T) -> Span, start: usize, end: usize) -> &[T] {
    let items = &items[items.partition_point(|item| span(item).start() < start)..];
    &items[..items.partition_point(|item| span(item).start() < end)]
}
