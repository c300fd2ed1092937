//! Finds what a scene does with its fonts and textures, for their cookers.

use epok_ir::{Argument, Call, Callee, ClassBody, ExprKind, MessagePart};
use epok_model::{AssetKey, AssetKind, Location, Registry, Slot, Value};
use epok_scene::Instance;
use psxtask_assets::usage::{Drawn, Mention, SceneUsage};

const IMAGE: &str = "epok::ImageComponent";
pub(crate) const MESH: &str = "epok::MeshComponent";
const SPRITE: &str = "epok::SpriteComponent";
const TEXT: &str = "epok::TextComponent";

/// `actors` are the scene's, and one of each class that it can spawn. `bodies` are the scripts that
/// they can run.
pub fn scene_usage(actors: &[&Instance], bodies: &[&ClassBody], registry: &Registry) -> SceneUsage {
    let mut usage = SceneUsage::default();
    for actor in actors {
        let owner = Values::of(actor, registry);
        add_object(&mut usage, &owner, &owner);
        for component in &actor.components {
            add_object(&mut usage, &Values::of(component, registry), &owner);
        }
    }
    for body in bodies {
        for method in &body.methods {
            method.walk_expressions(&mut |expression| {
                if let ExprKind::Call(call) = &expression.kind {
                    let location = expression.origin.location(&body.file);
                    add_call(&mut usage, call, &location, registry);
                }
            });
        }
    }
    sort(&mut usage.texts);
    sort(&mut usage.flipbooks);
    sort(&mut usage.textures);
    usage
}

fn sort<T: Ord>(list: &mut Vec<T>) {
    list.sort();
    list.dedup();
}

fn add_object(usage: &mut SceneUsage, object: &Values, owner: &Values) {
    let is_a = |base| object.registry.is_a(&object.instance.class, base);
    for slot in &object.layout {
        let Some((value, location)) = object.value(slot) else { continue };
        let (list, asset) = match slot.name.as_str() {
            "flipbook" if is_a(SPRITE) => (&mut usage.flipbooks, object.asset("texture")),
            "text" if is_a(TEXT) => (&mut usage.texts, object.asset("font")),
            _ => (&mut usage.texts, None),
        };
        each_text(value, &mut |text| {
            list.push(Mention {
                text: text.into(),
                asset: asset.clone(),
                location: location.clone(),
            });
        });
    }
    let drawn = if is_a(MESH) {
        Drawn::Mesh
    } else if is_a(SPRITE) {
        Drawn::Sprite(object.pixels("frame_size"))
    } else if is_a(IMAGE) {
        let is_tiled = object.named("tiled") == Some(&Value::Bool(true));
        Drawn::Image(if is_tiled { [0; 2] } else { owner.pixels("rect_size") })
    } else {
        return;
    };
    usage.textures.push((object.asset("texture"), drawn));
}

fn each_text(value: &Value, visit: &mut impl FnMut(&str)) {
    match value {
        Value::Asset(AssetKey { kind: AssetKind::Text, path }) => visit(path),
        Value::List(items) => items.iter().for_each(|item| each_text(item, visit)),
        _ => {}
    }
}

fn add_call(usage: &mut SceneUsage, call: &Call, location: &Location, registry: &Registry) {
    let mention =
        |text: &String| Mention { text: text.clone(), asset: None, location: location.clone() };
    let is_of_sprite = matches!(&call.callee, Callee::Method { class, .. } if class == SPRITE);
    for argument in &call.arguments {
        match argument {
            Argument::Text(name) if is_of_sprite => usage.flipbooks.push(mention(name)),
            Argument::Message(parts) if call.callee.function(registry).name == "set_text" => {
                usage.texts.extend(parts.iter().filter_map(|part| match part {
                    MessagePart::Text(text) => Some(mention(text)),
                    MessagePart::Value(_) => None,
                }));
            }
            _ => {}
        }
    }
}

/// An object's values before it begins play.
pub(crate) struct Values<'a> {
    instance: &'a Instance,
    pub layout: Vec<Slot<'a>>,
    registry: &'a Registry,
}

impl<'a> Values<'a> {
    pub fn of(instance: &'a Instance, registry: &'a Registry) -> Self {
        Self { instance, layout: registry.layout(&instance.class), registry }
    }

    /// A value, and where it is written.
    pub fn value(&self, slot: &Slot<'a>) -> Option<(&'a Value, &'a Location)> {
        match self.instance.values.get(&slot.index) {
            Some(set) => Some((&set.value, &set.location)),
            None => slot.property.and_then(|it| Some((it.default.as_ref()?, &it.location))),
        }
    }

    fn named(&self, name: &str) -> Option<&'a Value> {
        Some(self.value(self.layout.iter().find(|slot| slot.name == name)?)?.0)
    }

    pub fn asset(&self, name: &str) -> Option<AssetKey> {
        match self.named(name) {
            Some(Value::Asset(asset)) => Some(asset.clone()),
            _ => None,
        }
    }

    fn pixels(&self, name: &str) -> [u32; 2] {
        match self.named(name) {
            Some(Value::Vector2(size)) => size.map(|side| side.to_f64().round() as u32),
            _ => [0; 2],
        }
    }
}
