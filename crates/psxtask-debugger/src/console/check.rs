//! Gives the game's checker the names that the console's Lua can use.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow, ensure};
use epok_ir::Local;
use epok_lua::{Fragment, Surroundings};
use epok_model::{Name, Type, engine};

use super::{CHANGES, Scope};
use crate::symbols::{Place, Symbols};

/// A fragment, with where the names around it lead.
pub struct Checked {
    pub fragment: Fragment,
    /// One for each of the fragment's first locals.
    pub bindings: Vec<Binding>,
}

pub enum Binding {
    /// The address of a variable, if it has a value.
    Variable(Option<u32>),
    /// The handle of an object.
    Object(u32),
}

/// An object that a fragment may name: its name, its class and its handle.
type Named = (String, Name, u32);

impl Checked {
    pub fn has_effects(&self) -> bool {
        !self.fragment.body.is_empty() || self.fragment.value.iter().any(|it| it.has_effects())
    }
}

impl Symbols {
    /// Checks a breakpoint's condition, as if the placed actors of every scene were there.
    pub fn check_condition(&self, place: Place, lua: &str) -> Result<()> {
        // Only the running game can tell what other objects there are.
        if lua.contains('`') {
            return Ok(());
        }
        let placed = self.description.scenes.iter().flat_map(|scene| &scene.actors);
        let placed: BTreeSet<Named> =
            placed.map(|it| (it.name.clone(), it.class.clone(), 0)).collect();
        let placed = Vec::from_iter(placed);
        let method = self.registry().method(&place.class.class, &place.method.name);
        let scope = Scope::at(place, method.filter(|it| !it.1.flags.is_static).map(|_| 0));
        ensure!(!self.check(&scope, lua, Some(&Type::Bool), &placed)?.has_effects(), "{CHANGES}");
        Ok(())
    }

    /// An object is a variable of its name. One whose name Lua could not read is put in backquotes.
    pub(super) fn check(
        &self,
        scope: &Scope,
        lua: &str,
        ty: Option<&Type>,
        objects: &[Named],
    ) -> Result<Checked> {
        let (registry, mut text) = (self.registry(), lua.to_owned());
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        // The checker has room for only so many variables.
        let words: BTreeSet<&str> = lua.split(|c| !is_in_name(c)).collect();
        let (mut variables, mut bindings) = (Vec::new(), Vec::new());
        for (name, class, handle) in objects {
            let (quoted, stand_in) = (format!("`{name}`"), format!("object{}_", variables.len()));
            let is_taken =
                ["self", "epok"].contains(&name.as_str()) || registry.class(name).is_some();
            let mut bind = |name: &str| {
                variables.push(Local { name: name.into(), ty: Type::Ref(class.clone()) });
                bindings.push(Binding::Object(*handle));
            };
            if words.contains(name.as_str()) && !is_taken {
                bind(name);
            }
            if text.contains(&quoted) {
                text = text.replace(&quoted, &stand_in);
                bind(&stand_in);
            }
        }
        for (local, address) in scope.variables.iter().filter(|it| words.contains(&*it.0.name)) {
            variables.push(local.clone());
            bindings.push(Binding::Variable(*address));
        }

        let class = registry.class(scope.class.as_deref().unwrap_or(engine::ACTOR));
        let class = class.context("the build's description lacks a class")?;
        let has_self = scope.object.is_some();
        let around =
            Surroundings { registry, scenes: &self.scenes, class, has_self, variables: &variables };
        let fragment = Fragment::check(&text, around, ty).map_err(|error| {
            // The checker would say how to declare a method.
            let hints = [&error.message].into_iter().chain(&error.hints).map(String::as_str);
            let (advice, rest): (Vec<_>, Vec<_>) = hints.partition(|it| it.contains("a colon"));
            let instead = advice.first().map(|_| "choose a frame, or write `:as NAME` first");
            anyhow!(rest.into_iter().chain(instead).collect::<Vec<_>>().join("; "))
        })?;
        Ok(Checked { fragment, bindings })
    }
}
