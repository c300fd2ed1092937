//! The property layout: the one numbering of an object's values, and their bytes on the console.
//!
//! Scenes, state dumps, timelines, reload and playtests all address a value by its index here.
//! The console's table (`epok::ClassInfo`) maps the same index to an offset.

use crate::{
    Domain, Family, Field, Fixed, Intrinsic, Name, Property, Registry, Type, Value, class_ref_id,
};

/// One addressable value of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot<'a> {
    pub index: u16,
    pub name: Name,
    pub ty: Type,
    /// With the default that the class gives it. `None` for the transform and the rect.
    pub property: Option<&'a Property>,
}

impl Slot<'_> {
    /// See [`Property::is_internal`].
    pub fn is_internal(&self) -> bool {
        self.property.is_some_and(Property::is_internal)
    }
}

impl Registry {
    /// An actor's transform or rect, then the class's properties, the root's first.
    pub fn layout(&self, class: &str) -> Vec<Slot<'_>> {
        let is_actor = self.family(class) == Family::Actor;
        let places = Intrinsic::of(if is_actor { self.domain(class) } else { Domain::None });
        let places = places.map(|(place, ty)| (Name::new_static(place.name()), ty, None));
        let restated: Vec<_> = self.ancestry(class).flat_map(|c| &c.restated).collect();
        let properties = self.properties(class).into_iter().map(|(_, declared)| {
            let latest = restated.iter().copied().find(|other| other.id == declared.id);
            (declared.name.clone(), declared.ty.clone(), latest.or(Some(declared)))
        });
        let slot = |((name, ty, property), index)| Slot { index, name, ty, property };
        places.chain(properties).zip(0..).map(slot).collect()
    }

    /// The bytes that a value of this type takes on the console.
    pub fn size_of(&self, ty: &Type) -> usize {
        match ty {
            Type::Void | Type::Operand(_) => 0,
            Type::Bool => 1,
            Type::Int32 | Type::UInt32 | Type::Fixed | Type::Ref(_) => 4,
            Type::Vector2 | Type::Asset(_) | Type::Class(_) | Type::Array(_, 0) => 8,
            Type::Vector3 => 12,
            Type::Enum(name) => self.enumeration(name).map_or(4, |declared| declared.size.into()),
            Type::Array(element, len) => self.size_of(element) * *len as usize,
            Type::Record(_) => {
                let end = self.parts(ty).last().map_or(1, |(at, part)| at + self.size_of(part));
                end.next_multiple_of(self.align_of(ty))
            }
        }
    }

    /// An array's elements or a record's fields, each with its byte offset.
    pub fn parts<'a>(&'a self, ty: &'a Type) -> Vec<(usize, &'a Type)> {
        let types: Vec<&Type> = match ty {
            Type::Array(element, len) => vec![element; *len as usize],
            Type::Record(name) => {
                self.record(name).iter().flat_map(|r| &r.fields).map(|field| &field.ty).collect()
            }
            _ => Vec::new(),
        };
        let mut end = 0_usize;
        let place = |part| {
            let offset = end.next_multiple_of(self.align_of(part));
            end = offset + self.size_of(part);
            (offset, part)
        };
        types.into_iter().map(place).collect()
    }

    /// The value whose bytes are all zero.
    pub fn zero(&self, ty: &Type) -> Value {
        self.decode(ty, &vec![0; self.size_of(ty)], &|_, _| Value::Null)
    }

    /// The value that a field has in a new record.
    pub fn field_default(&self, field: &Field) -> Value {
        field.default.clone().unwrap_or_else(|| self.zero(&field.ty))
    }

    /// The value that a part has where an author leaves it out: zero, but for a record's defaults.
    pub fn default_of(&self, ty: &Type) -> Value {
        match ty {
            Type::Array(element, len) => Value::List(vec![self.default_of(element); *len as usize]),
            Type::Record(name) => {
                let fields = self.record(name).into_iter().flat_map(|record| &record.fields);
                Value::List(fields.map(|field| self.field_default(field)).collect())
            }
            _ => self.zero(ty),
        }
    }

    /// Whether `test` holds for the type, or for an element or a field anywhere in it.
    pub fn contains(&self, ty: &Type, test: &dyn Fn(&Type) -> bool) -> bool {
        test(ty)
            || match ty {
                Type::Array(element, _) => self.contains(element, test),
                Type::Record(name) => {
                    let mut fields = self.record(name).into_iter().flat_map(|r| &r.fields);
                    fields.any(|field| self.contains(&field.ty, test))
                }
                _ => false,
            }
    }

    /// Whether a running method keeps such a value in memory, and not a word at a time.
    pub fn is_large(&self, ty: &Type) -> bool {
        const MOST_WORDS: usize = 16;
        matches!(ty, Type::Record(_) | Type::Array(_, 1..))
            && (self.contains(ty, &|part| matches!(part, Type::Array(..)))
                || self.size_of(ty) > 4 * MOST_WORDS)
    }

    /// A value's bytes. Only the console knows handles, so references to objects come out null.
    pub fn encode(&self, ty: &Type, value: &Value) -> Vec<u8> {
        let raw =
            |components: &[Fixed]| components.iter().flat_map(|c| c.0.to_le_bytes()).collect();
        let mut bytes: Vec<u8> = match value {
            Value::Bool(value) => vec![u8::from(*value)],
            Value::Int32(value) | Value::Enum(value) => value.to_le_bytes().into(),
            Value::UInt32(value) => value.to_le_bytes().into(),
            Value::Fixed(value) => raw(&[*value]),
            Value::Vector2(components) => raw(components),
            Value::Vector3(components) => raw(components),
            Value::Asset(asset) => asset.id().0.to_le_bytes().into(),
            Value::Class(class) => class_ref_id(class).to_le_bytes().into(),
            Value::Null | Value::Object(_) => Vec::new(),
            Value::List(items) => {
                let mut bytes = Vec::new();
                for ((offset, part), item) in self.parts(ty).into_iter().zip(items) {
                    bytes.resize(offset, 0);
                    bytes.extend(self.encode(part, item));
                }
                bytes
            }
        };
        bytes.resize(self.size_of(ty), 0);
        bytes
    }

    /// Reads a value from at least [`Registry::size_of`] bytes.
    ///
    /// `resolve` names the object, asset or class that a non-zero reference word stands for.
    pub fn decode(&self, ty: &Type, bytes: &[u8], resolve: &dyn Fn(&Type, u32) -> Value) -> Value {
        let word = |n: usize| i32::from_le_bytes(std::array::from_fn(|byte| bytes[4 * n + byte]));
        match ty {
            Type::Void | Type::Operand(_) => Value::Null,
            Type::Bool => Value::Bool(bytes[0] != 0),
            Type::Int32 => Value::Int32(word(0)),
            Type::UInt32 => Value::UInt32(word(0) as u32),
            Type::Fixed => Value::Fixed(Fixed(word(0))),
            Type::Vector2 => Value::Vector2(std::array::from_fn(|n| Fixed(word(n)))),
            Type::Vector3 => Value::Vector3(std::array::from_fn(|n| Fixed(word(n)))),
            Type::Enum(name) => {
                Value::Enum(match self.enumeration(name).map(|e| (e.size, e.signed)) {
                    Some((1, true)) => (bytes[0] as i8).into(),
                    Some((1, false)) => bytes[0].into(),
                    Some((2, true)) => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
                    Some((2, false)) => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
                    _ => word(0),
                })
            }
            Type::Ref(_) | Type::Asset(_) | Type::Class(_) => match word(0) {
                0 => Value::Null,
                reference => resolve(ty, reference as u32),
            },
            Type::Array(..) | Type::Record(_) => {
                let part =
                    |(offset, part): (usize, _)| self.decode(part, &bytes[offset..], resolve);
                Value::List(self.parts(ty).into_iter().map(part).collect())
            }
        }
    }

    fn align_of(&self, ty: &Type) -> usize {
        match ty {
            Type::Vector2 | Type::Vector3 => 4,
            Type::Array(element, _) => self.align_of(element),
            Type::Record(name) => {
                let fields = self.record(name).into_iter().flat_map(|record| &record.fields);
                fields.map(|field| self.align_of(&field.ty)).max().unwrap_or(1)
            }
            scalar => self.size_of(scalar).max(1),
        }
    }
}
