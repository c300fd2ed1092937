//! Follows unnamed actors through an edit of their scene.
//!
//! A scene calls an unnamed actor after its position in the file, as `Coin#3`, so adding an actor
//! renames those after it. They are recognised by what the file says of them instead.

use std::collections::{HashMap, VecDeque};

use epok_model::{Description, Id, ObjectDescription, Value, script_name};

/// The old description, with each placed actor named as the new one names it.
pub fn rename_after(old: &Description, new: &Description) -> Description {
    let mut renamed = old.clone();
    for scene in &mut renamed.scenes {
        let Some(edited) = new.scenes.iter().find(|edited| edited.name == scene.name) else {
            continue;
        };
        let successors = pair(&entries(old, &scene.actors), &entries(new, &edited.actors));
        let mut names = Names::new();
        let mut owner = "";
        for (actor, successor) in scene.actors.iter().zip(successors) {
            let name = match (actor.name.strip_prefix(owner).zip(names.get(owner)), successor) {
                (Some((own_name, owner)), _) if actor.is_child => format!("{owner}{own_name}"),
                (_, Some(at)) => edited.actors[at].name.clone(),
                _ => format!("{} (removed)", actor.name),
            };
            names.insert(actor.name.clone(), name);
            owner = if actor.is_child { owner } else { &actor.name };
        }
        for actor in &mut scene.actors {
            rename(&mut actor.name, &names);
            rename_references(actor, &names);
        }
    }
    renamed
}

/// A placed actor, as far as pairing needs it.
struct Entry<'a> {
    /// `None` for an unnamed actor.
    name: Option<&'a str>,
    class: Option<&'a Id>,
    /// Each thing that the file says of it, as text.
    facts: Vec<String>,
    position: Vec<f64>,
}

fn entries<'a>(description: &'a Description, actors: &'a [ObjectDescription]) -> Vec<Entry<'a>> {
    let entry = |(index, actor): (usize, &'a ObjectDescription)| {
        let is_unnamed = actor.name == format!("{}#{}", script_name(&actor.class), index + 1);
        let values = actor.values.iter().map(|value| format!("{value:?}"));
        let components = actor.components.iter().map(|component| format!("{component:?}"));
        let relations = format!("{:?}", (actor.inactive, &actor.parent, &actor.attach));
        let position = actor.values.iter().find(|(name, _)| name.ends_with("position"));
        Entry {
            name: (!is_unnamed).then_some(actor.name.as_str()),
            class: description.registry.class(&actor.class).map(|class| &class.id),
            facts: values.chain(components).chain([relations]).collect(),
            position: match position {
                Some((_, Value::Vector2(axes))) => axes.iter().map(|it| it.to_f64()).collect(),
                Some((_, Value::Vector3(axes))) => axes.iter().map(|it| it.to_f64()).collect(),
                _ => vec![0.0; 3],
            },
        }
    };
    actors.iter().enumerate().map(entry).collect()
}

/// For each old entry, the index of the new one that it became. The surest evidence goes first.
fn pair(old: &[Entry], new: &[Entry]) -> Vec<Option<usize>> {
    let mut pairing =
        Pairing { old, new, successors: vec![None; old.len()], taken: vec![false; new.len()] };
    let (named, unnamed) = (|it: &Entry| it.name.is_some(), |it: &Entry| it.name.is_none());
    pairing.by_key(|_| true, |_| true, |it| (it.name, it.class, &it.facts));
    // Of a map's objects that share a name, only the first keeps it, so a name can change hands.
    pairing.by_key(unnamed, named, |it| (it.class, &it.facts));
    pairing.by_key(named, unnamed, |it| (it.class, &it.facts));
    pairing.by_key(named, named, |it| it.name);
    pairing.by_neighbours();
    pairing.successors
}

struct Pairing<'a> {
    old: &'a [Entry<'a>],
    new: &'a [Entry<'a>],
    successors: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn join(&mut self, old: usize, new: usize) {
        self.successors[old] = Some(new);
        self.taken[new] = true;
    }

    /// Pairs the entries left that have the same key, in order.
    fn by_key<K: Eq + std::hash::Hash>(
        &mut self,
        admits_old: impl Fn(&Entry) -> bool,
        admits_new: impl Fn(&Entry) -> bool,
        key: impl Fn(&'a Entry<'a>) -> K,
    ) {
        let mut candidates: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, entry) in self.new.iter().enumerate() {
            if !self.taken[index] && admits_new(entry) {
                candidates.entry(key(entry)).or_default().push_back(index);
            }
        }
        for (index, entry) in self.old.iter().enumerate() {
            if self.successors[index].is_none()
                && admits_old(entry)
                && let Some(new) = candidates.get_mut(&key(entry)).and_then(VecDeque::pop_front)
            {
                self.join(index, new);
            }
        }
    }

    /// What is left was edited, added or removed. An edited actor still has its class, and follows
    /// the same paired actor in the file.
    fn by_neighbours(&mut self) {
        let mut gaps: HashMap<_, [Vec<usize>; 2]> = HashMap::new();
        let mut after = None;
        for (index, entry) in self.old.iter().enumerate() {
            after = self.successors[index].or(after);
            if self.successors[index].is_none() && entry.name.is_none() {
                gaps.entry((after, entry.class)).or_default()[0].push(index);
            }
        }
        let mut after = None;
        for (index, entry) in self.new.iter().enumerate() {
            if self.taken[index] {
                after = Some(index);
            } else if entry.name.is_none() {
                gaps.entry((after, entry.class)).or_default()[1].push(index);
            }
        }
        for [old, new] in gaps.into_values() {
            if old.len() == new.len() {
                old.into_iter().zip(new).for_each(|(old, new)| self.join(old, new));
            } else {
                self.by_likeness(old, new);
            }
        }
    }

    /// Gives each of the fewer entries the most alike of the others.
    fn by_likeness(&mut self, mut old: Vec<usize>, mut new: Vec<usize>) {
        let (old_entries, new_entries) = (self.old, self.new);
        let unlikeness = |old: usize, new: usize| {
            let (old, new) = (&old_entries[old], &new_entries[new]);
            let changed = old.facts.iter().filter(|fact| !new.facts.contains(fact)).count();
            let steps = old.position.iter().zip(&new.position).map(|(a, b)| (a - b).abs());
            (changed, (steps.sum::<f64>() * 4096.0) as u64)
        };
        while !old.is_empty() && !new.is_empty() {
            let (from, to) = if old.len() < new.len() {
                (0, (0..new.len()).min_by_key(|&at| unlikeness(old[0], new[at])).unwrap_or(0))
            } else {
                ((0..old.len()).min_by_key(|&at| unlikeness(old[at], new[0])).unwrap_or(0), 0)
            };
            self.join(old.remove(from), new.remove(to));
        }
    }
}

type Names = HashMap<String, String>;

/// Renames `actor` or `actor/component`.
fn rename(name: &mut String, names: &Names) {
    let whole = name.as_str();
    let actor =
        if names.contains_key(whole) { whole } else { whole.split('/').next().unwrap_or("") };
    if let Some(new) = names.get(actor) {
        *name = format!("{new}{}", &whole[actor.len()..]);
    }
}

fn rename_references(object: &mut ObjectDescription, names: &Names) {
    fn in_value(value: &mut Value, names: &Names) {
        match value {
            Value::Object(name) => rename(name, names),
            Value::List(items) => items.iter_mut().for_each(|item| in_value(item, names)),
            _ => {}
        }
    }
    object.parent.iter_mut().chain(&mut object.attach).for_each(|name| rename(name, names));
    object.values.iter_mut().for_each(|(_, value)| in_value(value, names));
    object.components.iter_mut().for_each(|component| rename_references(component, names));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `3` is an unnamed coin at x = 3, and `key:3` one with a name.
    fn successors(old: &str, new: &str) -> Vec<Option<usize>> {
        fn entry(word: &str) -> Entry<'_> {
            let (name, x) = word.split_once(':').map_or((None, word), |(a, b)| (Some(a), b));
            let position = vec![x.parse().unwrap()];
            Entry { name, class: None, facts: vec![x.into()], position }
        }
        let [old, new] = [old, new].map(|text| text.split(' ').map(entry).collect::<Vec<_>>());
        pair(&old, &new)
    }

    #[test]
    fn adding_removing_and_reordering_leave_the_others_themselves() {
        assert_eq!(successors("1 2", "9 1 2"), [Some(1), Some(2)]);
        assert_eq!(successors("1 2 3", "2 3"), [None, Some(0), Some(1)]);
        assert_eq!(successors("1 2 3", "3 1 2"), [Some(1), Some(2), Some(0)]);
        assert_eq!(successors("1 2 3", "2 3 4"), [None, Some(0), Some(1)]);
        assert_eq!(successors("1 1", "5 1 1"), [Some(1), Some(2)]);
    }

    #[test]
    fn an_edited_actor_is_known_by_its_place_and_likeness() {
        assert_eq!(successors("1 2 3", "1 7 3"), [Some(0), Some(1), Some(2)]);
        assert_eq!(successors("1 2", "2.5 3.5"), [Some(0), Some(1)]);
        assert_eq!(successors("1 2 3", "1 9 2.5 3"), [Some(0), Some(2), Some(3)]);
        assert_eq!(successors("1 8 2 3", "1 2.5 3"), [Some(0), None, Some(1), Some(2)]);
    }

    #[test]
    fn names_count_unless_they_change_hands() {
        assert_eq!(successors("a:1 b:2", "b:1 a:2"), [Some(1), Some(0)]);
        assert_eq!(successors("a:1", "b:1"), [None]);
        assert_eq!(successors("coin:1 2 3", "coin:2 3"), [None, Some(0), Some(1)]);
        assert_eq!(successors("1 2", "1 key:2"), [Some(0), Some(1)]);
    }
}
