//! Finds what a scene does with its fonts and textures, for their cookers.

use std::collections::BTreeMap;

use epok_ir::{Argument, Call, Callee, ClassBody, ExprKind, MessagePart};
use epok_model::{AssetKey, AssetKind, Location, Registry, Slot, Value};
use epok_scene::Instance;
use psxtask_assets::usage::{Drawn, Mention, SceneUsage};

use crate::translations::Translation;

const IMAGE: &str = "epok::ImageComponent";
const MENU: &str = "epok::MenuComponent";
pub(crate) const MESH: &str = "epok::MeshComponent";
const PANEL: &str = "epok::PanelComponent";
const SPRITE: &str = "epok::SpriteComponent";
const TEXT: &str = "epok::TextComponent";

/// `actors` are the scene's, and one of each class that it can spawn. `bodies` are the scripts that
/// they can run.
pub fn scene_usage(
    actors: &[&Instance],
    bodies: &[&ClassBody],
    translations: &[Translation],
    registry: &Registry,
) -> SceneUsage {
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
                let location = || expression.origin.location(&body.file);
                if let ExprKind::Call(call) = &expression.kind {
                    add_call(&mut usage, call, &location(), registry);
                } else if let Some(constant) = expression.constant(registry) {
                    each_text(constant, &mut |text| {
                        usage.texts.push(Mention {
                            text: text.into(),
                            asset: None,
                            location: location(),
                        });
                    });
                }
            });
        }
    }
    translate(&mut usage, translations);
    sort(&mut usage.texts);
    sort(&mut usage.flipbooks);
    sort(&mut usage.textures);
    usage
}

/// Replaces each mention of a key by its entries, which go with the same fonts.
fn translate(usage: &mut SceneUsage, translations: &[Translation]) {
    let mut fonts = BTreeMap::<_, Vec<_>>::new();
    usage.texts.retain(|mention| {
        let asset = AssetKey::new(AssetKind::Text, mention.text.as_str());
        let Some(key) = asset.translation_key() else { return true };
        fonts.entry(key.to_owned()).or_default().push(mention.asset.clone());
        false
    });
    for Translation { key, asset, text, location } in translations {
        usage.translations.push((asset.clone(), text.clone()));
        let fonts = fonts.get(key).map_or(&[None][..], Vec::as_slice);
        let mention = |font: &Option<AssetKey>| Mention {
            text: without_marks(text),
            asset: font.clone(),
            location: location.clone(),
        };
        usage.texts.extend(fonts.iter().filter(|_| !key.is_empty()).map(mention));
    }
}

/// Leaves out the likes of `{name}`, which a script replaces.
fn without_marks(text: &str) -> String {
    let shown = |piece: &str| match piece.rsplit_once('{') {
        Some((before, mark)) if mark.len() > 1 && mark.ends_with('}') => before.to_owned(),
        _ => piece.to_owned(),
    };
    text.split_inclusive('}').map(shown).collect()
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
            "items" if is_a(MENU) => (&mut usage.texts, object.asset("font")),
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
    } else if is_a(PANEL) {
        Drawn::Image([0; 2])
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
            Argument::Message(parts)
                if matches!(
                    call.callee.function(registry).name.as_str(),
                    "set_text" | "replace"
                ) =>
            {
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
