//! The clips and bones that a game names: what to cook for them, and whether they exist.

use std::collections::{BTreeMap, BTreeSet};

use epok_model::{AssetKey, Diagnostic, Location};
use serde::{Deserialize, Serialize};

use crate::usage::{Assets, Mention, SceneUsage};

/// What one scene does with its animators.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnimationUsage {
    /// The meshes that an animator has, or that a script may give to one.
    pub meshes: BTreeSet<AssetKey>,
    /// Names that must be a clip's.
    pub clips: BTreeSet<Mention>,
    /// Names that must be a bone's.
    pub bones: BTreeSet<Mention>,
    /// Texts that may reach an animator, where the name in a call is not written out.
    pub texts: BTreeSet<String>,
    /// The methods that markers can call, and the markers that scripts wait for.
    pub events: BTreeSet<String>,
}

/// The names that a game may ask of a mesh.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Wanted {
    /// Of clips.
    pub clips: BTreeSet<String>,
    /// Of bones.
    pub bones: BTreeSet<String>,
}

/// The names that an animated mesh has, cooked or not.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offered {
    /// Of clips.
    pub clips: Vec<String>,
    /// Of bones.
    pub bones: Vec<String>,
    /// Of its markers' events.
    pub events: BTreeSet<String>,
}

impl Wanted {
    /// `None` if no scene animates the mesh.
    pub fn of(mesh: &AssetKey, scenes: &[&SceneUsage]) -> Option<Self> {
        let mut wanted = None::<Self>;
        for scene in scenes.iter().map(|it| &it.animation).filter(|it| it.meshes.contains(mesh)) {
            let Self { clips, bones } = wanted.get_or_insert_default();
            for (names, mentions) in [(clips, &scene.clips), (bones, &scene.bones)] {
                let mentions = mentions.iter().filter(|it| it.may_go_with(mesh));
                names.extend(mentions.map(|it| &it.text).chain(&scene.texts).cloned());
            }
        }
        wanted
    }
}

impl Mention {
    fn may_go_with(&self, mesh: &AssetKey) -> bool {
        self.asset.as_ref().is_none_or(|asset| asset == mesh)
    }
}

/// Finds the names that no clip or bone has, and the markers that nothing hears.
pub fn check(scenes: &[(&SceneUsage, &Assets)]) -> Vec<Diagnostic> {
    // A script may be in several scenes, and need a name in only one.
    let mut known = BTreeMap::<_, BTreeSet<&str>>::new();
    let mut heard = BTreeMap::new();
    for (SceneUsage { animation, .. }, assets) in scenes {
        let meshes =
            animation.meshes.iter().filter_map(|key| Some((key, &assets.get(key)?.offered)));
        let clips = animation.clips.iter().map(|mention| ("clip", mention));
        for (kind, mention) in clips.chain(animation.bones.iter().map(|it| ("bone", it))) {
            let meshes = meshes.clone().filter(|(key, _)| mention.may_go_with(key));
            let names =
                meshes.flat_map(|(_, it)| if kind == "clip" { &it.clips } else { &it.bones });
            known.entry((kind, mention)).or_default().extend(names.map(String::as_str));
        }
        for (key, offered) in meshes {
            for event in &offered.events {
                let is_heard = animation.events.contains(event) || animation.texts.contains(event);
                *heard.entry((key.file(), event)).or_default() |= is_heard;
            }
        }
    }
    known.retain(|(_, mention), names| !names.contains(mention.text.as_str()));
    let unknown = known.into_iter().map(|((kind, mention), names)| {
        let name = &mention.text;
        let message = match &mention.asset {
            Some(mesh) => format!("`{}` has no {kind} named `{name}`", mesh.path),
            None => format!("no mesh with an AnimatorComponent has a {kind} named `{name}`"),
        };
        with_choices(Diagnostic::error(mention.location.clone(), message), name, names)
    });
    let unheard = heard.into_iter().filter(|(_, is_heard): &(_, bool)| !is_heard).map(
        |((file, event), _)| {
            let message =
                format!("no animated actor has a method `{event}`, and nothing waits for it");
            Diagnostic::warning(Location::start_of(format!("{file}.toml")), message)
        },
    );
    unknown.chain(unheard).collect()
}

/// Lists more names than other errors do, since a model is not a file that an author can read.
pub(super) fn with_choices(error: Diagnostic, name: &str, known: BTreeSet<&str>) -> Diagnostic {
    const MOST_LISTED: usize = 100;
    let error = error.suggest(name, &known);
    if !error.hints.is_empty() || known.is_empty() {
        return error;
    }
    let mut listed: Vec<_> = known.iter().take(MOST_LISTED).map(|&it| it.to_owned()).collect();
    if known.len() > MOST_LISTED {
        listed.push(format!("and {} more", known.len() - MOST_LISTED));
    }
    error.hint(format!("the choices are {}", listed.join(", ")))
}
