//! Pinned and derived ids, and their collisions.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use epok_model::{Class, Id, Location, Registry};

use super::Refusal;
use crate::{Member, Problem, Result, Source};

/// Who holds each id that could collide. A member's derived id cannot.
#[derive(Default)]
pub struct Identities(HashMap<Id, Location>);

impl Identities {
    pub fn of(registry: &Registry) -> Self {
        let functions =
            registry.library_functions().map(|l| (&l.function.id, &l.function.location));
        let all = registry.classes().flat_map(ids_of).chain(functions);
        let pinned = all.filter(|(id, _)| !id.as_str().contains(':'));
        Self(pinned.map(|(id, location)| (id.clone(), location.clone())).collect())
    }

    pub fn claim(&mut self, id: &Id, location: &Location) -> std::result::Result<(), Refusal> {
        match self.0.entry(id.clone()) {
            Entry::Vacant(entry) => {
                entry.insert(location.clone());
                Ok(())
            }
            Entry::Occupied(holder) => {
                let message = format!("Id {id} collides with the declaration at {}", holder.get());
                Err(Refusal { message, hint: "give one of them a new UUID" })
            }
        }
    }

    /// The id that the author pinned on a member, which is a `what`.
    pub fn pinned(&mut self, what: &str, member: &Member, source: &Source) -> Result<Option<Id>> {
        let Some(pin) = member.pin else { return Ok(None) };
        let id = Id::uuid(pin.id.text).ok_or_else(|| {
            Problem::new(pin.span, format!("{what} id must be a canonical UUID"))
                .hint("write 8-4-4-4-12 hexadecimal digits in lower case, not all of them zero")
        })?;
        let claimed = self.claim(&id, &source.location(member.name.span));
        claimed.map(|()| Some(id)).map_err(|refusal| refusal.at(pin.id.span))
    }
}

/// The ids of a class and of its own members.
pub fn ids_of(class: &Class) -> impl Iterator<Item = (&Id, &Location)> {
    let properties = class.properties.iter().map(|p| (&p.id, &p.location));
    let functions = class.functions.iter().map(|f| (&f.id, &f.location));
    let components = class.components.iter().map(|c| (&c.id, &c.location));
    [(&class.id, &class.location)].into_iter().chain(properties).chain(functions).chain(components)
}
