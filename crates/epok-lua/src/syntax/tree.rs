//! The syntax tree. It covers all of Lua, so that later stages can name what they reject.

use epok_compiler::{Number, Span, Word};

/// A parsed file.
#[derive(Debug)]
pub struct Chunk<'a> {
    pub block: Block<'a>,
    /// Every `---@` comment, in source order.
    pub annotations: Vec<Annotation<'a>>,
    /// Every other `---` comment, in source order, without its dashes.
    pub documentation: Vec<Word<'a>>,
    /// Every comment of any kind, in source order.
    pub comments: Vec<Span>,
}

/// A comment of the form `---@tag rest`.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a> {
    pub span: Span,
    pub tag: &'a str,
    pub rest: Word<'a>,
}

pub type Block<'a> = Vec<Statement<'a>>;

#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind<'a> {
    Local { names: Vec<Word<'a>>, values: Vec<Expr<'a>> },
    Assign { targets: Vec<Expr<'a>>, values: Vec<Expr<'a>> },
    Call(Expr<'a>),
    Do(Block<'a>),
    If { arms: Vec<(Expr<'a>, Block<'a>)>, otherwise: Option<Block<'a>> },
    While { condition: Expr<'a>, body: Block<'a> },
    Repeat,
    NumericFor(Box<NumericFor<'a>>),
    GenericFor { names: Vec<Word<'a>>, values: Vec<Expr<'a>>, body: Block<'a> },
    Function(Box<Function<'a>>),
    LocalFunction(Word<'a>),
    Return(Vec<Expr<'a>>),
    Break,
    Goto,
    Label,
}

#[derive(Debug)]
pub struct NumericFor<'a> {
    pub variable: Word<'a>,
    pub start: Expr<'a>,
    pub limit: Expr<'a>,
    pub step: Option<Expr<'a>>,
    pub body: Block<'a>,
}

/// `function a.b:c(parameters) body end`.
#[derive(Debug)]
pub struct Function<'a> {
    /// The names joined by dots.
    pub path: Vec<Word<'a>>,
    /// The name after a colon.
    pub method: Option<Word<'a>>,
    pub body: FunctionBody<'a>,
}

#[derive(Debug)]
pub struct FunctionBody<'a> {
    pub parameters: Vec<Word<'a>>,
    pub varargs: Option<Span>,
    pub block: Block<'a>,
    /// The closing `end`.
    pub end: Span,
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
    /// The number of levels in this tree, which the parser bounds.
    pub height: u16,
}

#[derive(Debug)]
pub enum ExprKind<'a> {
    Nil,
    Bool(bool),
    Number(Number),
    String(String),
    Varargs,
    Function,
    /// A table constructor; a field written with a key has that key's span.
    Table(Vec<(Option<Span>, Expr<'a>)>),
    Name(&'a str),
    Parenthesized(Box<Expr<'a>>),
    Field(Box<Expr<'a>>, Word<'a>),
    Index(Box<Expr<'a>>, Box<Expr<'a>>),
    Call(Box<Expr<'a>>, Vec<Expr<'a>>),
    MethodCall(Box<Expr<'a>>, Word<'a>, Vec<Expr<'a>>),
    Unary(UnaryOperator, Box<Expr<'a>>),
    /// The operator, where it stands, and its operands.
    Binary(BinaryOperator, Span, Box<Expr<'a>>, Box<Expr<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Not,
    Length,
    BitwiseNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Or,
    And,
    Compare(epok_ir::Comparison),
    Arithmetic(epok_ir::Arithmetic),
    Concatenate,
    Power,
    FloorDivide,
    Bitwise,
}

impl<'a> Expr<'a> {
    /// This expression without the parentheses around it.
    pub fn bare(&self) -> &Self {
        let mut expr = self;
        while let ExprKind::Parenthesized(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }

    /// Whether this is exactly the name `name`.
    pub fn is_name(&self, name: &str) -> bool {
        matches!(self.kind, ExprKind::Name(written) if written == name)
    }

    /// The name at the start of `a.b.c`, if this is such a path.
    pub fn path_root(&self) -> Option<&'a str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Field(base, _) => base.path_root(),
            _ => None,
        }
    }

    /// `a.b.c` as the C++ name `a::b::c`, if this is such a path.
    pub fn qualified_name(&self) -> Option<String> {
        match &self.kind {
            ExprKind::Name(name) => Some((*name).to_owned()),
            ExprKind::Field(base, field) => Some(base.qualified_name()? + "::" + field.text),
            _ => None,
        }
    }
}
