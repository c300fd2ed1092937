//! The parts of an actor's transform or rect, which scripts and scenes use like properties.

use serde::{Deserialize, Serialize};

use crate::{Domain, Type};

/// A value that an actor has because of its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Intrinsic {
    Position,
    Rotation,
    Scale,
    RectPosition,
    RectSize,
}

impl Intrinsic {
    /// In the order of the property layout.
    pub const ALL: [Intrinsic; 5] =
        [Self::Position, Self::Rotation, Self::Scale, Self::RectPosition, Self::RectSize];

    /// Its name in scripts, scenes and state dumps.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::RectPosition => "rect_position",
            Self::RectSize => "rect_size",
        }
    }

    /// The inverse of [`Intrinsic::name`].
    pub fn from_name(name: &str) -> Option<Intrinsic> {
        Self::ALL.into_iter().find(|intrinsic| intrinsic.name() == name)
    }

    /// Its type in a domain that has it.
    pub fn ty(self, domain: Domain) -> Option<Type> {
        match (domain, self) {
            (Domain::World3D, Self::Position | Self::Rotation | Self::Scale) => Some(Type::Vector3),
            (Domain::World2D, Self::Rotation) => Some(Type::Fixed),
            (Domain::World2D, Self::Position | Self::Scale)
            | (Domain::UI, Self::RectPosition | Self::RectSize) => Some(Type::Vector2),
            _ => None,
        }
    }

    /// Those that a domain has, with their types.
    pub fn of(domain: Domain) -> impl Iterator<Item = (Intrinsic, Type)> {
        Self::ALL.into_iter().filter_map(move |intrinsic| Some((intrinsic, intrinsic.ty(domain)?)))
    }
}
