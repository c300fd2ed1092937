//! Describes a game for the hosts that read it while it runs.

use std::collections::BTreeSet;

use epok_model::{Declarations, Description, ObjectDescription, Registry, SceneDescription};
use epok_scene::{Instance, PlacedActor, Scene};

use crate::CheckedGame;

pub fn describe(game: &CheckedGame) -> Description {
    let live = game.live_classes().into_iter().filter_map(|name| game.registry.class(name));
    let mut registry = Registry::default();
    registry.extend(Declarations {
        classes: live.cloned().collect(),
        enums: game.registry.enums().cloned().collect(),
        records: game.registry.records().cloned().collect(),
        ..Declarations::default()
    });
    let assets: BTreeSet<_> =
        game.requirements.scenes.iter().flat_map(|scene| scene.assets.keys()).collect();
    let graphs = game.bodies.iter().filter(|body| !body.nodes.is_empty());
    Description {
        nodes: graphs.map(|body| (body.file.clone(), body.nodes.clone())).collect(),
        settings: game.settings.clone(),
        registry,
        classes: game.requirements.pools.keys().cloned().collect(),
        scenes: game.scenes.iter().map(scene).collect(),
        prefabs: game.requirements.spawned.values().map(prefab).collect(),
        assets: assets.into_iter().cloned().collect(),
        debug: None,
    }
}

fn scene(scene: &Scene) -> SceneDescription {
    let name_of = |index: usize| scene.actors[index].instance.name.clone();
    let actors = scene.actors.iter().map(|placed| actor(placed, name_of));
    SceneDescription { name: scene.name.clone(), actors: actors.collect() }
}

fn prefab(prefab: &Instance) -> ObjectDescription {
    let children = prefab.children.iter().map(|it| actor(it, |at| prefab.name_of(at).to_owned()));
    ObjectDescription { children: children.collect(), ..object(prefab) }
}

fn actor(actor: &PlacedActor, name_of: impl Fn(usize) -> String) -> ObjectDescription {
    ObjectDescription {
        inactive: !actor.active,
        parent: actor.parent.map(&name_of),
        attach: actor.attach.map(&name_of),
        is_child: actor.is_child,
        ..object(&actor.instance)
    }
}

fn object(instance: &Instance) -> ObjectDescription {
    ObjectDescription {
        name: instance.name.clone(),
        class: instance.class.clone(),
        values: instance.values.values().map(|set| (set.name.clone(), set.value.clone())).collect(),
        components: instance.components.iter().map(object).collect(),
        ..ObjectDescription::default()
    }
}
