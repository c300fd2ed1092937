//! The types, properties and constants that every unit declares.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Bool,
    Int,
    UInt,
    Fixed,
    Vector,
    /// To an actor of the unit's base class.
    Ref,
    /// The unit's own, whose variants are [`MOODS`].
    Enum,
    /// One of [`SCENES`].
    Scene,
    Text,
    /// One of [`RECORDS`].
    Record(usize),
    Array(&'static Ty, usize),
    /// A parameter that is the caller's array itself.
    Span(&'static Ty),
}

impl Ty {
    pub fn saturate(self, exact: i128) -> i64 {
        match self {
            Ty::UInt => exact.clamp(0, u32::MAX.into()) as i64,
            _ => exact.clamp(i32::MIN.into(), i32::MAX.into()) as i64,
        }
    }

    /// A vector's components or a record's fields.
    pub fn members(self) -> &'static [(&'static str, Ty)] {
        match self {
            Ty::Vector => &[("x", Ty::Fixed), ("y", Ty::Fixed), ("z", Ty::Fixed)],
            Ty::Record(record) => RECORDS[record].fields,
            _ => &[],
        }
    }

    pub fn element(self) -> Option<Ty> {
        match self {
            Ty::Array(element, _) | Ty::Span(element) => Some(*element),
            _ => None,
        }
    }

    /// Whether a value of this type is, or has a part that is, of the other.
    pub fn contains(self, other: Ty) -> bool {
        let mut parts = self.members().iter().map(|member| member.1).chain(self.element());
        self == other || parts.any(|part| part.contains(other))
    }
}

/// The first is not zero, and they are not in the order of their numbers.
pub const MOODS: [(&str, i64); 3] = [("Asleep", -1), ("Wild", 1 << 30), ("Calm", 0)];

pub fn mood_name(value: i64) -> Option<&'static str> {
    MOODS.iter().find(|mood| mood.1 == value).map(|mood| mood.0)
}

/// The first is no scene.
pub const SCENES: [&str; 3] = ["", "main", "cave"];

pub struct Record {
    pub name: &'static str,
    pub fields: &'static [(&'static str, Ty)],
}

pub const ITEM: Ty = Ty::Record(0);
/// Shares names with the others, so that one can be read from the store as another.
pub const RELIC: Ty = Ty::Record(1);
/// Too large for registers.
pub const CHEST: Ty = Ty::Record(2);

pub const RECORDS: [Record; 3] = [
    Record { name: "Item", fields: &[("name", Ty::Text), ("count", Ty::Int), ("mood", Ty::Enum)] },
    Record {
        name: "Relic",
        fields: &[("locked", Ty::Bool), ("count", Ty::Fixed), ("name", Ty::Text)],
    },
    Record {
        name: "Chest",
        fields: &[
            ("locked", Ty::Bool),
            ("item", ITEM),
            ("slots", Ty::Array(&Ty::Int, 4)),
            ("at", Ty::Vector),
            ("mask", Ty::UInt),
            ("origin", Ty::Scene),
        ],
    },
];

pub struct Field {
    pub name: &'static str,
    pub ty: Ty,
    /// The first profile that can declare it.
    pub since: u8,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Property,
    /// A property that steers the programs, so that random statements only read it.
    Reserved,
    Constant,
    /// The class and its subclass each declare their own.
    FileConstant,
}

impl Field {
    pub fn is_constant(&self) -> bool {
        matches!(self.role, Role::Constant | Role::FileConstant)
    }
}

pub const TRACE: usize = 0;
pub const COUNTER: usize = 1;
pub const POSITION: usize = 2;
/// The first field that a script declares.
pub const PROGRAM: usize = 3;
/// How many ticks the actor has had.
pub const AGE: usize = 4;
/// How many more times the actor may start a method that leads back to the one that starts it.
pub const RESTARTS: usize = 5;
pub const PEER: usize = 6;
/// Later defaults may be computed from it.
pub const PACE: usize = 7;
pub const TITLE: usize = 8;
/// Tweens move these.
pub const LIVES: usize = 14;
pub const SPEED: usize = 18;
pub const VELOCITY: usize = 23;

pub const FIELDS: [Field; 39] = {
    use Role::{Constant, FileConstant, Property, Reserved};
    const fn field(name: &'static str, ty: Ty, since: u8, role: Role) -> Field {
        Field { name, ty, since, role }
    }
    [
        field("trace", Ty::UInt, 1, Reserved),
        field("counter", Ty::Int, 1, Property),
        field("position", Ty::Vector, 1, Property),
        field("program", Ty::Int, 1, Reserved),
        field("age", Ty::Int, 1, Reserved),
        field("restarts", Ty::Int, 2, Reserved),
        field("peer", Ty::Ref, 2, Property),
        field("PACE", Ty::Fixed, 2, FileConstant),
        field("TITLE", Ty::Text, 2, FileConstant),
        field("LIMIT", Ty::Int, 2, FileConstant),
        field("STEPS", Ty::Array(&Ty::Fixed, 3), 2, FileConstant),
        field("GRAVITY", Ty::Fixed, 2, Constant),
        field("PRICES", Ty::Array(&Ty::Int, 2), 2, Constant),
        field("STARTER", ITEM, 2, Constant),
        field("lives", Ty::Int, 1, Property),
        field("int", Ty::Int, 1, Property),
        field("score", Ty::UInt, 1, Property),
        field("mask", Ty::UInt, 1, Property),
        field("speed", Ty::Fixed, 1, Property),
        field("height", Ty::Fixed, 1, Property),
        field("t1", Ty::Fixed, 1, Property),
        field("awake", Ty::Bool, 1, Property),
        field("NULL", Ty::Bool, 1, Property),
        field("velocity", Ty::Vector, 1, Property),
        field("other", Ty::Ref, 2, Property),
        field("ammo", Ty::Array(&Ty::Int, 4), 2, Property),
        field("pair", Ty::Array(&Ty::Int, 2), 2, Property),
        field("cells", Ty::Array(&Ty::Int, 20), 2, Property),
        field("weights", Ty::Array(&Ty::Fixed, 3), 2, Property),
        field("doors", Ty::Array(&Ty::Bool, 3), 2, Property),
        field("path", Ty::Array(&Ty::Vector, 2), 2, Property),
        field("mood", Ty::Enum, 2, Property),
        field("exit", Ty::Scene, 2, Property),
        field("label", Ty::Text, 2, Property),
        field("lines", Ty::Array(&Ty::Text, 2), 2, Property),
        field("item", ITEM, 2, Property),
        field("items", Ty::Array(&ITEM, 2), 2, Property),
        field("relic", RELIC, 2, Property),
        field("chest", CHEST, 2, Property),
    ]
};

/// The types of the arrays among [`FIELDS`].
pub fn arrays() -> impl Iterator<Item = Ty> {
    FIELDS.iter().map(|field| field.ty).filter(|ty| ty.element().is_some())
}
