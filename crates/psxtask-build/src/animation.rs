//! Finds which meshes a scene animates, and the clips and bones that it names.

use std::collections::BTreeSet;

use epok_ir::{Argument, Call, Callee, ClassBody, Expr, ExprKind, Root, StatementKind};
use epok_model::engine::ANIMATOR;
use epok_model::{AssetKey, AssetKind, Location, Registry, Value};
use epok_scene::{Instance, PlacedActor, Scene};
use psxtask_assets::mesh::rig::usage::AnimationUsage;
use psxtask_assets::usage::Mention;

use crate::cpp::CppFile;
use crate::requirements::SceneRequirements;
use crate::usage::{MESH, Values};

/// `prefabs` are those that the scene can spawn, and `bodies` the scripts that it can run.
pub fn animation_usage(
    (scene, needs): (&Scene, &SceneRequirements),
    prefabs: &[&Instance],
    bodies: &[&ClassBody],
    cpp: &[CppFile],
    registry: &Registry,
) -> AnimationUsage {
    let mut finder = Finder { registry, usage: AnimationUsage::default(), is_indirect: false };
    let placed: Vec<_> = scene.actors.iter().map(|actor| &actor.instance).collect();
    finder.add_bones(&scene.actors, &placed);
    for prefab in prefabs {
        finder.add_bones(&prefab.children, &prefab.actors().collect::<Vec<_>>());
    }
    let mut constants = Vec::new();
    for body in bodies {
        for method in &body.methods {
            method.walk_statements(&mut |statement| {
                if let StatementKind::Assign(place, _) = &statement.kind
                    && let Root::Property { class, name, .. } = &place.root
                {
                    finder.is_indirect |= class == ANIMATOR && name == "clip";
                }
            });
            method.walk_expressions(&mut |expression| match &expression.kind {
                ExprKind::Call(call) => {
                    finder.add_call(call, || expression.origin.location(&body.file))
                }
                ExprKind::Constant(value) => {
                    each_asset(value, &mut |it| constants.push(it.clone()))
                }
                _ => {}
            });
        }
    }
    if !needs.classes.contains(ANIMATOR) {
        return finder.usage;
    }

    for actor in placed.into_iter().chain(prefabs.iter().flat_map(|prefab| prefab.actors())) {
        finder.add_actor(actor, &mut constants);
    }
    let Finder { mut usage, is_indirect, .. } = finder;
    for asset in constants {
        match asset.kind {
            AssetKind::Mesh => _ = usage.meshes.insert(asset),
            AssetKind::Text if is_indirect => _ = usage.texts.insert(asset.path),
            _ => {}
        }
    }
    // C++ is not read closely enough to tell which of its strings are names.
    if cpp.iter().any(|file| file.text().contains("AnimatorComponent")) {
        let strings = cpp.iter().flat_map(strings_in).collect::<BTreeSet<_>>();
        let meshes = needs.assets.keys().filter(|asset| asset.kind == AssetKind::Mesh);
        usage.meshes.extend(meshes.filter(|mesh| strings.contains(&mesh.path)).cloned());
        usage.texts.extend(strings);
    }
    usage
}

struct Finder<'a> {
    registry: &'a Registry,
    usage: AnimationUsage,
    /// Whether a script gives an animator a name that is not written in the call.
    is_indirect: bool,
}

impl Finder<'_> {
    /// The meshes that an actor's animator moves. `None` if it has no animator.
    fn animated_meshes(&self, actor: &Instance) -> Option<Vec<AssetKey>> {
        let of_class =
            |class| actor.components.iter().filter(move |it| self.registry.is_a(&it.class, class));
        of_class(ANIMATOR).next()?;
        Some(of_class(MESH).filter_map(|it| Values::of(it, self.registry).asset("mesh")).collect())
    }

    /// `all` are the actors that the `attach` of each of `actors` indexes.
    fn add_bones(&mut self, actors: &[PlacedActor], all: &[&Instance]) {
        for actor in actors {
            if let Some(((name, location), base)) = actor.bone.as_ref().zip(actor.attach) {
                let asset = self.animated_meshes(all[base]).and_then(only);
                self.usage.bones.insert(Mention {
                    text: name.clone(),
                    asset,
                    location: location.clone(),
                });
            }
        }
    }

    /// `held` gets the assets that a script could pass on from the actor's properties.
    fn add_actor(&mut self, actor: &Instance, held: &mut Vec<AssetKey>) {
        let meshes = self.animated_meshes(actor);
        for object in actor.objects() {
            let values = Values::of(object, self.registry);
            let is_a = |class| self.registry.is_a(&object.class, class);
            for slot in &values.layout {
                let Some((value, location)) = values.value(slot) else { continue };
                match (slot.name.as_str(), value) {
                    ("mesh", _) if is_a(MESH) => {}
                    ("clip", Value::Asset(name)) if is_a(ANIMATOR) && !name.path.is_empty() => {
                        let (text, asset) = (name.path.clone(), meshes.clone().and_then(only));
                        self.usage.clips.insert(Mention {
                            text,
                            asset,
                            location: location.clone(),
                        });
                    }
                    _ => each_asset(value, &mut |asset| held.push(asset.clone())),
                }
            }
            let classes = self.registry.ancestry(&object.class).filter(|_| meshes.is_some());
            let methods = classes.flat_map(|class| &class.functions);
            self.usage.events.extend(methods.map(|method| method.name.to_string()));
        }
        self.usage.meshes.extend(meshes.into_iter().flatten());
    }

    fn add_call(&mut self, call: &Call, location: impl Fn() -> Location) {
        let function = call.callee.function(self.registry).name.as_str();
        let name = call.arguments.iter().find_map(|argument| match argument {
            Argument::Text(name) => Some(name.clone()),
            Argument::Value(Expr { kind: ExprKind::Constant(Value::Asset(name)), .. }) => {
                Some(name.path.clone())
            }
            _ => None,
        });
        let is_of_animator =
            matches!(&call.callee, Callee::Method { class, .. } if class == ANIMATOR);
        let is_of_engine = matches!(call.callee, Callee::Library { .. });
        let names = match function {
            "bone_position" if is_of_animator => &mut self.usage.bones,
            "attach" if is_of_engine && call.arguments.len() > 2 => &mut self.usage.bones,
            _ if is_of_animator && function.starts_with("play") => &mut self.usage.clips,
            "wait_marker" if is_of_engine => return self.usage.events.extend(name),
            _ => return,
        };
        self.is_indirect |= name.is_none();
        names.extend(name.map(|text| Mention { text, asset: None, location: location() }));
    }
}

fn only(mut meshes: Vec<AssetKey>) -> Option<AssetKey> {
    meshes.pop().filter(|_| meshes.is_empty())
}

fn each_asset(value: &Value, visit: &mut impl FnMut(&AssetKey)) {
    match value {
        Value::Asset(asset) => visit(asset),
        Value::List(items) => items.iter().for_each(|item| each_asset(item, visit)),
        _ => {}
    }
}

fn strings_in(file: &CppFile) -> Vec<String> {
    let text = file.text();
    text.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).map(str::to_owned).collect()
}
