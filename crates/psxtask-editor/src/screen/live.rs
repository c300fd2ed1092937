//! A running game's actors and figures, for the hierarchy, the inspector and the budgets.

use std::collections::BTreeMap;

use epok_model::script_name;
use psxtask_emu::{Actor, Cost, Object, State};
use psxtask_player::Player;
use psxtask_project::values::spell;
use serde::Serialize;
use serde_json::Value as Json;

#[derive(Serialize)]
pub struct Live {
    tick: u32,
    scene: String,
    actors: Vec<LiveActor>,
    /// The frames shown so far, and those that were not ready in time.
    frames: [u32; 2],
    profile: Option<Profile>,
}

#[derive(Serialize)]
struct LiveActor {
    #[serde(flatten)]
    object: LiveObject,
    active: bool,
    parent: Option<String>,
    attach: Option<String>,
    components: Vec<LiveObject>,
}

#[derive(Serialize)]
struct LiveObject {
    name: String,
    class: String,
    /// Empty unless its actor is watched.
    values: BTreeMap<String, Json>,
}

#[derive(Serialize)]
struct Profile {
    /// The cycles that a frame may take.
    budget: f64,
    stages: Vec<Cost>,
    classes: Vec<Cost>,
}

impl Live {
    /// With no list of `watched` actors, all are.
    pub fn new(state: State, player: &Player, watched: Option<&[String]>) -> Live {
        let session = player.session_ref();
        let description = session.description();
        let actor = |actor: &Actor| {
            let is_watched = watched.is_none_or(|names| names.contains(&actor.object.name));
            let object = |object: &Object| {
                let properties = object.properties.iter().filter(|_| is_watched);
                let values = properties.map(|it| {
                    (it.name.to_string(), spell(&it.ty, &it.value, &description.registry))
                });
                LiveObject {
                    name: object.name.clone(),
                    class: script_name(&object.class),
                    values: values.collect(),
                }
            };
            LiveActor {
                object: object(&actor.object),
                active: actor.active,
                parent: actor.parent.clone(),
                attach: actor.attached_to.clone(),
                components: actor.components.iter().map(object).collect(),
            }
        };
        Live {
            tick: state.frame,
            actors: state.actors.iter().map(actor).collect(),
            frames: [session.pictures(), session.dropped_frames()],
            profile: player.profiler().map(|it| Profile {
                budget: it.budget(),
                stages: it.stages(),
                classes: it.classes(),
            }),
            scene: state.scene,
        }
    }
}
