//! Expressions, the places that they read, and calls.

use epok_model::{Domain, Function, Intrinsic, Name, Registry, Type, Value};
use serde::{Deserialize, Serialize};

use crate::{Arithmetic, Comparison, LocalId, Operation, Origin, scalar_of};

/// A typed computation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub origin: Origin,
}

/// What an expression computes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExprKind {
    /// `Null` stands for an empty reference, the empty text or the zero record.
    Constant(Value),
    Read(Place),
    /// A reference to the object that runs the body.
    This,
    /// A reference to a component member of an object, by the class that declares the member.
    Component {
        object: Object,
        class: Name,
        name: Name,
    },
    Not(Box<Expr>),
    /// Of an Int32, a Fixed or a vector.
    Negate(Box<Expr>),
    /// Of two numbers of one type; a sum or difference of two vectors; or a vector multiplied by a
    /// Fixed on either side, or divided by one. Vectors are computed a component at a time.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// Of two values of one type, but any two references compare. Only numbers and enums have an
    /// order. References are equal when their bits are, so a stale one does not equal null.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    /// A number or an enum as another type of number: see [`crate::convert`].
    Convert(Box<Expr>),
    /// The same bits, as a more general object, asset or class reference, or as the enum that is
    /// known to have a variant with this number.
    Upcast(Box<Expr>),
    /// A vector made of its Fixed components.
    Vector(Vec<Expr>),
    /// A record or an array made of all its parts, each with its index from 0.
    Aggregate(Vec<(usize, Expr)>),
    /// An array of copies of one value.
    Repeat(Box<Expr>),
    /// An argument that refers to the array at this place. After a miss it has no elements.
    Span(Place),
    Runtime(Operation, Vec<Expr>),
    Call(Box<Call>),
    /// Only after lowering: a read, a component or a call that is made if every guard holds, and is
    /// otherwise zero.
    Guarded(Vec<Guard>, Box<Expr>),
    /// Only after lowering: declares temporaries in order, and then gives the value.
    Let(Vec<(LocalId, Expr)>, Box<Expr>),
}

/// A condition of an access. Guards are tested in order, up to the first that fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guard {
    /// This is a development build.
    Development,
    /// The reference leads to an object. A failure is reported.
    Exists,
    /// The index at this step of the path is in its array. A failure is reported.
    InRange(usize),
}

/// The object whose member is used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Object {
    /// The one that runs the body, which is always there.
    This,
    /// The target of a reference, which may miss.
    Reference(Box<Expr>),
}

/// Storage, or a part of some.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub root: Root,
    pub path: Vec<Step>,
}

/// The whole value that a place is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Root {
    Local(LocalId),
    /// A property, by the class that declares it.
    Property {
        object: Object,
        class: Name,
        name: Name,
    },
    /// The transform or rect of an actor, or of a component's owner.
    Intrinsic {
        object: Object,
        domain: Domain,
        intrinsic: Intrinsic,
    },
    /// A class's [large](Registry::is_large) constant, which is only read.
    Constant {
        class: Name,
        name: Name,
    },
    /// A computed value, which is only read.
    Temporary(Box<Expr>),
}

/// One move from an aggregate to a part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// A vector's component: 0 is x.
    Axis(usize),
    /// A field of the named record, by its index there.
    Field { record: Name, index: usize },
    /// An array's element. The index is an Int32 that counts from 1, and may miss. A span has a
    /// `length` of 0 here.
    Index { index: Expr, length: u32 },
}

/// A call. The object, if any, is evaluated before the arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub callee: Callee,
    /// One for each parameter, except optional ones that are left out at the end.
    pub arguments: Vec<Argument>,
    /// It changes nothing and runs no script.
    pub pure: bool,
    /// The run waits for the result of this async call. Any other goes on, and has no use for it.
    pub waits: bool,
}

/// What a call runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Callee {
    /// A virtual call. `class` is the nearest one that declares the method.
    Method { object: Object, class: Name, name: Name },
    /// Exactly the method that `class` declares, on the running object.
    Parent { class: Name, name: Name },
    /// A function with no `self`, by the class that declares it.
    Static { class: Name, name: Name },
    /// An index into [`Registry::overloads`].
    Library { name: Name, overload: usize },
}

/// A value, or what the compiler settled for an [`epok_model::Operand`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    /// Of exactly the parameter's type, unless that is an operand that takes a value.
    Value(Expr),
    Caller,
    Site,
    /// A class's key.
    Class(Name),
    /// A scene's index.
    Scene(u32),
    Text(String),
    /// A method of the running object, by the class that declares it.
    Method {
        class: Name,
        name: Name,
    },
    Message(Vec<MessagePart>),
}

/// A piece of a printed message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MessagePart {
    Text(String),
    Value(Expr),
}

impl Expr {
    /// A read of the whole of a local.
    pub fn local(local: LocalId, ty: Type, origin: Origin) -> Expr {
        Expr { kind: ExprKind::Read(Place::whole(Root::Local(local))), ty, origin }
    }

    /// The number, or raw Fixed value, if this is a constant scalar.
    pub fn scalar(&self) -> Option<i64> {
        match &self.kind {
            ExprKind::Constant(value) => scalar_of(value),
            _ => None,
        }
    }

    /// The value of a constant, or the whole of a class's constant that this reads from.
    pub fn constant<'a>(&'a self, registry: &'a Registry) -> Option<&'a Value> {
        match &self.kind {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Read(Place { root: Root::Constant { class, name }, .. }) => {
                let mut constants = registry.class(class)?.constants.iter();
                Some(&constants.find(|constant| constant.name == *name)?.value)
            }
            _ => None,
        }
    }

    /// The object that this reads or calls, if any.
    pub fn object(&self) -> Option<&Object> {
        match &self.kind {
            ExprKind::Read(place) | ExprKind::Span(place) => place.object(),
            ExprKind::Component { object, .. } => Some(object),
            ExprKind::Call(call) => match &call.callee {
                Callee::Method { object, .. } => Some(object),
                _ => None,
            },
            _ => None,
        }
    }

    /// The path of the place that this reads, if any.
    pub fn path(&self) -> &[Step] {
        self.place().map_or(&[], |place| &place.path)
    }

    /// The place that this reads or refers to, if any.
    pub fn place(&self) -> Option<&Place> {
        match &self.kind {
            ExprKind::Read(place) | ExprKind::Span(place) => Some(place),
            _ => None,
        }
    }

    /// Whether this is a call of the library function with this C++ name.
    pub fn calls(&self, function: &str) -> bool {
        matches!(&self.kind, ExprKind::Call(call)
            if matches!(&call.callee, Callee::Library { name, .. } if name == function))
    }

    /// Whether this is a call that waits.
    pub fn is_wait(&self) -> bool {
        matches!(&self.kind, ExprKind::Call(call) if call.waits)
    }

    /// Whether it or any expression in it is.
    pub fn waits(&self) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= part.is_wait());
        found
    }

    /// An access's guards, which may be none, and the access itself.
    pub fn unguarded(&self) -> (&[Guard], &Expr) {
        match &self.kind {
            ExprKind::Guarded(guards, access) => (guards, access),
            _ => (&[], self),
        }
    }
}

impl Place {
    /// The object that holds it, if any.
    pub fn object(&self) -> Option<&Object> {
        match &self.root {
            Root::Property { object, .. } | Root::Intrinsic { object, .. } => Some(object),
            _ => None,
        }
    }

    /// The whole of `root`.
    pub fn whole(root: Root) -> Place {
        Place { root, path: Vec::new() }
    }
}

impl Callee {
    /// The declaration, from the registry that the body was checked against.
    pub fn function<'a>(&self, registry: &'a Registry) -> &'a Function {
        match self {
            Callee::Method { class, name, .. }
            | Callee::Parent { class, name }
            | Callee::Static { class, name } => {
                registry.method(class, name).expect("a checked call names a method").1
            }
            Callee::Library { name, overload } => &registry.overloads(name)[*overload].function,
        }
    }
}
