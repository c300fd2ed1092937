//! The shape of a generated program.

use crate::members::Ty;

/// What the lines that programs log begin with.
pub const LOG_MARK: &str = "program says ";

/// A class, a subclass, and the programs that they hold.
pub struct Unit {
    pub seed: u64,
    pub profile: u8,
    /// The defaults of each record's fields.
    pub records: Vec<Vec<Expr>>,
    /// What the class, and then the subclass, declares each field to be.
    pub defaults: [Vec<Option<Expr>>; 2],
    /// The first is `poke`. Each calls only earlier ones, and its own parent's version.
    pub methods: Vec<Method>,
}

impl Unit {
    pub fn class(&self, is_child: bool) -> String {
        format!("Seed{}{}", self.seed, if is_child { "Child" } else { "" })
    }
}

pub struct Method {
    pub name: String,
    pub signature: Signature,
    pub body: Vec<Statement>,
    pub overriding: Option<Vec<Statement>>,
}

#[derive(Clone, Default)]
pub struct Signature {
    pub kind: Kind,
    pub parameters: Vec<Ty>,
    pub result: Option<Ty>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Plain,
    Async,
    /// It has no `self`. Its first parameter is a reference, which it uses in place of one.
    Static,
}

/// Locals are numbered in a method in the order of their declarations, parameters first.
#[derive(Clone)]
pub enum Statement {
    Declare(usize, Expr),
    Assign(Place, Expr),
    Evaluate(Expr),
    Start(Call),
    Do(Vec<Statement>),
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    For {
        variable: usize,
        start: Expr,
        limit: Expr,
        step: i64,
        body: Vec<Statement>,
    },
    While(Expr, Vec<Statement>),
    /// Over the actors of the subclass.
    ForEachActor(usize, Vec<Statement>),
    ForEachVariant(usize, Vec<Statement>),
    /// `ipairs`, with the locals for its index and its item.
    ForEachItem([usize; 2], Place, Vec<Statement>),
    Break,
    Return(Option<Expr>),
}

#[derive(Clone)]
pub enum Expr {
    /// A Fixed is raw, and a Ref is `nil`.
    Literal(Ty, i64),
    /// An integer literal where a Fixed is expected.
    Units(i64),
    Text(String),
    Read(Place),
    SelfRef,
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Length(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Join(Vec<Expr>),
    Convert {
        from: Ty,
        to: Ty,
        value: Box<Expr>,
    },
    Vector(Vec<Expr>),
    /// With the fields that are written, in that order.
    Record(usize, Vec<(usize, Expr)>),
    Array(Vec<Expr>),
    Fill(usize, Box<Expr>),
    Call(Call),
    Builtin(Builtin, Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// `self`, or a reference.
pub type Receiver = Option<Box<Expr>>;

#[derive(Clone)]
pub struct Call {
    pub receiver: Receiver,
    pub callee: Callee,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Method(usize),
    Parent(usize),
    Note(Ty),
    Peek,
    Bump,
    Relay,
    Destroy,
    SetActive,
    SetTicksWhenPaused,
}

/// Some hold a method, whose name is their last argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    IsValid,
    Name,
    Sub,
    Replace,
    Translate,
    Language,
    SetLanguage,
    /// The text of the component that all programs share, and the two ways to change it.
    Sign,
    AssignSign,
    SetSign,
    /// Of an enum, a text and a reference.
    Log,
    Assert,
    StoreSet,
    StoreGet,
    StoreRemove,
    Save,
    Load,
    CardStatus,
    WaitCard,
    Listen(usize),
    Send,
    EventValue,
    Wait,
    WaitTicks,
    WaitUntil,
    WaitEvent,
    /// Gives a handle, for one of the next two to wait on.
    Play(Playback),
    WaitEnd,
    WaitMarker,
    Cancel(usize),
    IsRunning(usize),
    FadeAmount,
    Choose,
    CloseMenu,
    After(usize),
    SetPaused,
    IsPaused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playback {
    Timeline,
    Clip,
    Effect,
    Sound,
    /// Of a field, or of one axis of it.
    Tween(usize, Option<usize>),
    Fade,
}

#[derive(Clone)]
pub struct Place {
    pub ty: Ty,
    pub root: Root,
    pub path: Vec<Step>,
}

#[derive(Clone)]
pub enum Root {
    Local(usize),
    Field(Receiver, usize),
    /// It can only be read.
    Result(Call),
}

#[derive(Clone)]
pub enum Step {
    /// Of a vector or a record.
    Member(Ty, usize),
    Index(Expr),
}

impl Expr {
    pub fn int(value: i64) -> Expr {
        Expr::Literal(Ty::Int, value)
    }

    pub fn binary(operator: Operator, a: Expr, b: Expr) -> Expr {
        Expr::Binary(operator, Box::new(a), Box::new(b))
    }

    pub fn convert(from: Ty, to: Ty, value: Expr) -> Expr {
        Expr::Convert { from, to, value: Box::new(value) }
    }
}

impl Statement {
    pub fn builtin(builtin: Builtin, arguments: Vec<Expr>) -> Statement {
        Statement::Evaluate(Expr::Builtin(builtin, arguments))
    }

    pub fn call(receiver: Receiver, callee: Callee, arguments: Vec<Expr>) -> Statement {
        Statement::Evaluate(Expr::Call(Call { receiver, callee, arguments }))
    }

    pub fn when(condition: Expr, body: Vec<Statement>) -> Statement {
        Statement::If(vec![(condition, body)], Vec::new())
    }
}

impl Place {
    pub fn local(local: usize, ty: Ty) -> Place {
        Place { ty, root: Root::Local(local), path: Vec::new() }
    }
}
