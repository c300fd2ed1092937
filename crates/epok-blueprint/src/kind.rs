//! The kinds of node that the language has. What a `call`, a `get` or a `set` can name comes from
//! the registry.

use epok_ir::{Arithmetic, Comparison};

/// What a node does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Entry,
    Call,
    Get,
    Set,
    Local,
    This,
    Arithmetic(Arithmetic),
    Negate,
    Compare(Comparison),
    And,
    Or,
    Not,
    Join,
    Length,
    Element,
    Array,
    Fill,
    Convert,
    Make,
    Split,
    Cast,
    Assert,
    Branch,
    Sequence,
    Switch,
    For,
    ForEach,
    ForActors,
    ForVariants,
    While,
    Break,
    Return,
    Reroute,
    Comment,
}

/// The keys and pins that every node of a kind has. Others follow from what the node names.
#[derive(Debug)]
pub struct Shape {
    pub kind: Kind,
    /// As a file writes it.
    pub name: &'static str,
    pub settings: &'static [&'static str],
    pub inputs: &'static [&'static str],
    pub outputs: &'static [&'static str],
    /// Its execution pins. `steps` and `cases` each stand for any number.
    pub exits: &'static [&'static str],
    pub doc: &'static str,
}

impl Kind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Kind> {
        SHAPES.iter().map(|shape| shape.kind)
    }

    /// The kind that a file writes so.
    pub fn from_name(name: &str) -> Option<Kind> {
        SHAPES.iter().find(|shape| shape.name == name).map(|shape| shape.kind)
    }

    /// Its keys and pins.
    pub fn shape(self) -> &'static Shape {
        SHAPES.iter().find(|shape| shape.kind == self).expect("every kind has a shape")
    }

    /// Whether an execution wire may lead to it.
    pub fn can_run(self) -> bool {
        matches!(self, Kind::Break | Kind::Return)
            || self != Kind::Entry && !self.shape().exits.is_empty()
    }

    /// Whether it has a `body`.
    pub fn is_loop(self) -> bool {
        self.shape().exits.contains(&"body")
    }
}

type Names = &'static [&'static str];

const NEXT: Names = &["next"];
const LOOP: Names = &["body", "next"];
const VALUE: Names = &["value"];

/// The lists are its settings, inputs, outputs and execution pins.
const fn shape(kind: Kind, name: &'static str, lists: [Names; 4], doc: &'static str) -> Shape {
    let [settings, inputs, outputs, exits] = lists;
    Shape { kind, name, settings, inputs, outputs, exits, doc }
}

const fn binary(kind: Kind, name: &'static str, doc: &'static str) -> Shape {
    shape(kind, name, [&[], &["a", "b"], VALUE, &[]], doc)
}

const fn unary(kind: Kind, name: &'static str, doc: &'static str) -> Shape {
    shape(kind, name, [&[], VALUE, VALUE, &[]], doc)
}

#[rustfmt::skip]
static SHAPES: [Shape; 43] = [
    shape(Kind::Entry, "entry", [&[], &[], &[], NEXT],
        "Starts the graph. Its outputs are the parameters."),
    shape(Kind::Call, "call",
        [&["function", "method", "parent", "inline", "start"], &[], &["result"], NEXT],
        "Calls a function, or a method of `target` or of this object."),
    shape(Kind::Get, "get", [&["name"], &["target"], VALUE, &[]],
        "Reads a member of `target` or of this object."),
    shape(Kind::Set, "set", [&["name"], &["target", "value"], &[], NEXT],
        "Writes a member of `target` or of this object. With no name, writes what `target` reads."),
    shape(Kind::Local, "local", [&["type"], VALUE, VALUE, NEXT],
        "Keeps a value for later nodes, until a `set` changes it."),
    shape(Kind::This, "self", [&[], &[], VALUE, &[]], "A reference to this object."),
    binary(Kind::Arithmetic(Arithmetic::Add), "add", "a + b"),
    binary(Kind::Arithmetic(Arithmetic::Subtract), "subtract", "a - b"),
    binary(Kind::Arithmetic(Arithmetic::Multiply), "multiply", "a * b"),
    binary(Kind::Arithmetic(Arithmetic::Divide), "divide", "a / b, or zero if b is zero."),
    binary(Kind::Arithmetic(Arithmetic::Remainder), "remainder", "What is left of a / b."),
    unary(Kind::Negate, "negate", "The value with the other sign."),
    binary(Kind::Compare(Comparison::Equal), "equal", "Whether a is b."),
    binary(Kind::Compare(Comparison::NotEqual), "not_equal", "Whether a is not b."),
    binary(Kind::Compare(Comparison::Less), "less", "a < b"),
    binary(Kind::Compare(Comparison::LessEqual), "less_equal", "a <= b"),
    binary(Kind::Compare(Comparison::Greater), "greater", "a > b"),
    binary(Kind::Compare(Comparison::GreaterEqual), "greater_equal", "a >= b"),
    binary(Kind::And, "and", "Whether both hold. b is evaluated only if a holds."),
    binary(Kind::Or, "or", "Whether either holds. b is evaluated only if a does not."),
    unary(Kind::Not, "not", "Whether the value does not hold."),
    shape(Kind::Join, "join", [&[], &["parts"], VALUE, &[]],
        "Texts, numbers, Booleans and variants, as one text."),
    unary(Kind::Length, "length", "The elements of an array, or the characters of a text."),
    shape(Kind::Element, "element", [&[], &["array", "index"], VALUE, &[]],
        "An array's element, counting from 1."),
    shape(Kind::Array, "array", [&[], &["elements"], VALUE, &[]], "An array of these elements."),
    shape(Kind::Fill, "fill", [&[], &["length", "value"], VALUE, &[]],
        "An array of copies of one value."),
    shape(Kind::Convert, "convert", [&["type"], VALUE, VALUE, &[]],
        "A number, a variant or a literal, as a value of this type."),
    shape(Kind::Make, "make", [&["type"], &[], VALUE, &[]],
        "A vector of its components, or a record of its fields."),
    shape(Kind::Split, "split", [&[], VALUE, &[], &[]],
        "The components of a vector, or the fields of a record."),
    shape(Kind::Cast, "cast", [&["class"], VALUE, VALUE, &["next", "failed"]],
        "Goes on with the reference as one to this class, if it is one."),
    shape(Kind::Assert, "assert", [&[], &["condition", "text"], &[], NEXT],
        "Stops the object, and reports the text, unless the condition holds."),
    shape(Kind::Branch, "branch", [&[], &["condition"], &[], &["then", "else"]],
        "Goes one of two ways."),
    shape(Kind::Sequence, "sequence", [&[], &[], &[], &["steps"]],
        "Follows each wire to its end, one after another."),
    shape(Kind::Switch, "switch", [&[], VALUE, &[], &["cases", "default"]],
        "Goes the way of the case that equals the value."),
    shape(Kind::For, "for", [&[], &["first", "last", "step"], &["index"], LOOP],
        "Runs its body for each whole number from `first` to `last`."),
    shape(Kind::ForEach, "for_each", [&[], &["array"], &["element", "index"], LOOP],
        "Runs its body for each element of an array."),
    shape(Kind::ForActors, "for_actors", [&["class"], &[], &["actor"], LOOP],
        "Runs its body for each actor of a class and its subclasses."),
    shape(Kind::ForVariants, "for_variants", [&["type"], &[], &["variant"], LOOP],
        "Runs its body for each variant of an enum."),
    shape(Kind::While, "while", [&[], &["condition"], &[], LOOP],
        "Runs its body for as long as the condition holds."),
    shape(Kind::Break, "break", [&[], &[], &[], &[]], "Leaves the loop that it is in."),
    shape(Kind::Return, "return", [&[], VALUE, &[], &[]], "Ends the graph, with its result."),
    shape(Kind::Reroute, "reroute", [&[], VALUE, VALUE, NEXT],
        "A bend in a wire of either kind."),
    shape(Kind::Comment, "comment", [&["text"], &[], &[], &[]], "A note on the canvas."),
];
