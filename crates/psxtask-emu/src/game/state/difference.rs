//! Where two states part.

use serde_json::{Value as Json, json};

use super::{Actor, State};

/// The first thing on which two states disagree.
#[derive(Debug, PartialEq)]
pub struct Difference {
    /// Such as `hero.position`, `hero/Spinner.speed` or `the scene`.
    pub subject: String,
    /// What each state has, as `--dump-state` shows it.
    pub values: [Json; 2],
}

impl State {
    /// Compares with the state of another build of the same sources.
    pub fn difference(&self, other: &State) -> Option<Difference> {
        let differ = |subject, values| Some(Difference { subject, values });
        if self.scene != other.scene {
            return differ("the scene".into(), [json!(self.scene), json!(other.scene)]);
        }
        if self.paused != other.paused {
            return differ("the pause".into(), [json!(self.paused), json!(other.paused)]);
        }
        let name =
            |state: &State, index| state.actors.get(index).map(|a: &Actor| a.object.name.clone());
        let mut indices = 0..self.actors.len().max(other.actors.len());
        if let Some(index) = indices.find(|&index| name(self, index) != name(other, index)) {
            let names = [self, other].map(|state| json!(name(state, index)));
            return differ(format!("actor number {}", index + 1), names);
        }
        for (ours, theirs) in self.actors.iter().zip(&other.actors) {
            let relations = |a: &Actor| [json!(a.active), json!(a.parent), json!(a.attached_to)];
            let pairs = relations(ours).into_iter().zip(relations(theirs));
            if let Some((key, values)) =
                ["active", "parent", "attach"].iter().zip(pairs).find(|(_, (a, b))| a != b)
            {
                return differ(format!("{}.{key}", ours.object.name), values.into());
            }
            for (object, twin) in ours.objects().zip(theirs.objects()) {
                let mut pairs = object.properties.iter().zip(&twin.properties);
                if let Some((a, b)) = pairs.find(|(a, b)| a.value != b.value) {
                    let values = [self.to_json(&a.ty, &a.value), other.to_json(&b.ty, &b.value)];
                    return differ(format!("{}.{}", object.name, a.name), values);
                }
                if object.services != twin.services {
                    let values = [object, twin].map(|it| json!(it.services.to_json()));
                    return differ(object.name.clone(), values);
                }
            }
        }
        let is_alike = self.store.len() == other.store.len()
            && self.store.iter().all(|entry| other.store.contains(entry));
        if is_alike {
            None
        } else {
            differ("the store".into(), [self, other].map(State::store_json))
        }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.frame == other.frame && self.difference(other).is_none()
    }
}

impl std::fmt::Debug for State {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.dump())
    }
}
