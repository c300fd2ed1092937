//! The registers that stand for the running object's properties and transform.

use epok_ir::{Object, Place, Root};
use epok_model::{Domain, Family, Intrinsic, Registry, Type};

use super::words::{select, suffix, words};

/// With the profile's limits on locals and arguments, this keeps a function in Lua's registers.
const MAX_WORDS: usize = 40;

/// The mirrors of one method.
#[derive(Default)]
pub struct Mirrors {
    registers: Vec<Mirror>,
    /// The values that have mirrors, wholly or not at all, and their total size.
    admitted: Vec<String>,
    admitted_words: usize,
}

pub struct Mirror {
    pub name: String,
    /// The chunk's description of where the value lives.
    pub source: String,
    pub is_written: bool,
}

impl Mirrors {
    /// The registers of a place in an object of `class`, or `None` if a binding must reach it.
    pub fn find(
        &mut self,
        registry: &Registry,
        class: &str,
        place: &Place,
        is_written: bool,
    ) -> Option<Vec<String>> {
        let (name, ty, home) = locate(registry, class, &place.root)?;
        if !is_mirrorable(registry, &ty) {
            return None;
        }
        let all = words(registry, &ty);
        if !self.admit(&name, all.len()) {
            return None;
        }
        let register = |index: usize| {
            let word = &all[index];
            let source = home.source(&word.ty, word.offset);
            self.register(format!("{name}_{}", suffix(&ty, index)), source, is_written)
        };
        Some(select(registry, &ty, &place.path)?.map(register).collect())
    }

    /// Whether the elements of an array have registers.
    pub fn admit_array(&mut self, registry: &Registry, class: &str, root: &Root) -> bool {
        let Some((name, Type::Array(element, length), _)) = locate(registry, class, root) else {
            return false;
        };
        let is_word = is_mirrorable(registry, &element)
            && !matches!(*element, Type::Record(_) | Type::Vector2 | Type::Vector3);
        is_word && self.admit(&name, length as usize)
    }

    /// The register of one such element, counted from 0.
    pub fn element(
        &mut self,
        registry: &Registry,
        class: &str,
        root: &Root,
        index: usize,
        is_written: bool,
    ) -> String {
        let (name, ty, home) = locate(registry, class, root).expect("the array was admitted");
        let (offset, element) = registry.parts(&ty)[index];
        self.register(format!("{name}_e{}", index + 1), home.source(element, offset), is_written)
    }

    fn admit(&mut self, name: &str, words: usize) -> bool {
        if !self.admitted.iter().any(|other| other == name) {
            if self.admitted_words + words > MAX_WORDS {
                return false;
            }
            self.admitted_words += words;
            self.admitted.push(name.to_owned());
        }
        true
    }

    /// In the order of the function's parameters: those that it writes come first.
    pub fn into_registers(mut self) -> Vec<Mirror> {
        self.registers.sort_by_key(|mirror| !mirror.is_written);
        self.registers
    }

    fn register(&mut self, name: String, source: String, is_written: bool) -> String {
        match self.registers.iter_mut().find(|mirror| mirror.name == name) {
            Some(mirror) => mirror.is_written |= is_written,
            None => self.registers.push(Mirror { name: name.clone(), source, is_written }),
        }
        name
    }
}

#[derive(Clone, Copy)]
enum Home {
    /// An index into the property layout.
    Layout(u16),
    /// A byte offset into the transform of a component's owner.
    Owner(usize),
}

impl Home {
    /// The chunk's description of the word of type `ty` that is `offset` bytes into the value.
    fn source(self, ty: &Type, offset: usize) -> String {
        match self {
            Home::Layout(slot) if *ty == Type::Bool => format!("flag({slot}, {offset})"),
            Home::Layout(slot) => format!("word({slot}, {offset})"),
            Home::Owner(start) => format!("owner({})", start + offset),
        }
    }
}

fn locate(registry: &Registry, class: &str, root: &Root) -> Option<(String, Type, Home)> {
    let (declarer, name) = match root {
        Root::Property { object: Object::This, class, name } => (class.as_str(), name.as_str()),
        Root::Intrinsic { object: Object::This, domain, intrinsic } => {
            if registry.family(class) != Family::Actor {
                let (ty, offset) = in_transform(*domain, *intrinsic)?;
                return Some((intrinsic.name().to_owned(), ty, Home::Owner(offset)));
            }
            (class, intrinsic.name())
        }
        _ => return None,
    };
    let slot = registry.layout(declarer).into_iter().rfind(|slot| slot.name == name)?;
    let internal = slot.property.filter(|property| property.is_internal());
    let name = internal.map_or(name, |property| &property.cpp_name);
    Some((name.to_owned(), slot.ty, Home::Layout(slot.index)))
}

/// A place's type, and its offset in `epok::Transform`.
fn in_transform(domain: Domain, intrinsic: Intrinsic) -> Option<(Type, usize)> {
    let offset = match intrinsic {
        Intrinsic::Position => 0,
        Intrinsic::Rotation if domain == Domain::World2D => 20,
        Intrinsic::Rotation => 12,
        Intrinsic::Scale => 24,
        Intrinsic::RectPosition | Intrinsic::RectSize => return None,
    };
    Some((intrinsic.ty(domain)?, offset))
}

/// Whether the runtime can copy it as plain words and flags.
fn is_mirrorable(registry: &Registry, ty: &Type) -> bool {
    match ty {
        _ if registry.is_large(ty) => false,
        Type::Record(_) => registry.parts(ty).iter().all(|part| is_mirrorable(registry, part.1)),
        _ => *ty == Type::Bool || registry.size_of(ty) >= 4,
    }
}
