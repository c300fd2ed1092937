//! What a class has and what a scene sets, as data for a front door to show.

use epok_model::{
    Class, Function, Location, Provider, Registry, Slot, Type, Value, closest, script_name,
};
use epok_scene::{Instance, PlacedActor, Scene};
use serde::{Deserialize, Serialize};

use crate::values::default_of;
use crate::{Refusal, Snapshot, paths};

/// The answer of [`Snapshot::inspect`]. Classes and types are named as scripts name them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Inspection {
    Game(GameView),
    Class(ClassView),
    Scene(SceneView),
}

/// Everything that can be inspected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameView {
    /// In the order of their indices.
    pub scenes: Vec<SceneSummary>,
    pub classes: Vec<ClassSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneSummary {
    pub name: String,
    pub actors: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassSummary {
    pub name: String,
    pub parent: Option<String>,
    /// `None` for a class of the engine.
    pub file: Option<String>,
}

/// A class with its inherited members, and its prefab's values, components and children.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassView {
    /// The class itself, then its parent, up to the root.
    pub ancestry: Vec<String>,
    pub file: String,
    pub id: String,
    pub properties: Vec<PropertyView>,
    pub constants: Vec<PropertyView>,
    pub components: Vec<ObjectView>,
    pub children: Vec<ActorView>,
    pub methods: Vec<MethodView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MethodView {
    pub name: String,
    /// Each with its type.
    pub parameters: Vec<(String, String)>,
    pub result: Option<String>,
    pub is_event: bool,
    pub is_override: bool,
    pub inherited_from: Option<String>,
}

/// A scene with its includes and prefabs applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneView {
    pub name: String,
    pub actors: Vec<ActorView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActorView {
    pub object: ObjectView,
    pub active: bool,
    /// Whether it is a `[[child]]`, which is destroyed with its parent.
    pub is_child: bool,
    pub parent: Option<String>,
    pub attach: Option<String>,
    pub components: Vec<ObjectView>,
}

/// An actor or a component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectView {
    pub name: String,
    pub class: String,
    pub properties: Vec<PropertyView>,
}

/// One value of an object: a property, or part of its transform or rect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PropertyView {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// `None` if only running C++ would tell.
    pub default: Option<ValueView>,
    /// What a prefab or a scene gives in place of the default.
    pub set: Option<Setting>,
    /// Whether scenes may not set it.
    pub is_hidden: bool,
    pub inherited_from: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub value: ValueView,
    pub location: Location,
    pub is_in_prefab: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueView {
    pub value: Value,
    /// For people: an enum by its variant's name, and a number in decimals.
    pub text: String,
}

impl Snapshot {
    /// Describes a class or a scene, given its name, its file or a class's id; or with no name,
    /// lists them. It answers with what is known even if the game has errors.
    pub fn inspect(&self, name: Option<&str>) -> Result<Inspection, Refusal> {
        let (registry, scenes) = (&self.analysis().registry, &self.analysis().scenes);
        let Some(name) = name else { return Ok(Inspection::Game(game(scenes, registry))) };
        let file = name.replace('\\', "/");
        let class = registry.find_class(name).or_else(|| {
            registry
                .classes()
                .find(|class| class.id.as_str() == name || class.location.file == file)
        });
        let class = class.or_else(|| registry.find_class(paths::prefab_name(&file)?));
        let scene_name = paths::scene_name(&file).unwrap_or(file.trim_end_matches(".toml"));
        if let Some(class) = class {
            Ok(Inspection::Class(self.class_view(class)))
        } else if let Some(found) = scenes.iter().find(|scene| scene.name == scene_name) {
            Ok(Inspection::Scene(scene(found, registry)))
        } else {
            let classes = registry.classes().map(|class| script_name(&class.name));
            let hint = match closest(name, classes.chain(scenes.iter().map(|s| s.name.clone()))) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`inspect` alone lists them".into(),
            };
            let message = format!("there is no class or scene named {name}; {hint}");
            Err(Refusal { message, diagnostics: Vec::new() })
        }
    }

    fn class_view(&self, class: &Class) -> ClassView {
        let analysis = self.analysis();
        let registry = &analysis.registry;
        let bare = |name: &str, class: &str| Instance {
            name: name.into(),
            class: class.into(),
            ..Instance::default()
        };
        let members = registry.component_members(&class.name).into_iter();
        let components = members.map(|(_, member)| bare(&member.name, &member.class)).collect();
        let plain = Instance { components, ..bare("", &class.name) };
        let instance = analysis.prefabs.get(&class.name).unwrap_or(&plain);

        let constants = class.constants.iter().map(|constant| PropertyView {
            name: constant.name.to_string(),
            ty: registry.type_name(&constant.ty),
            default: Some(value(&constant.ty, &constant.value, registry)),
            set: None,
            is_hidden: false,
            inherited_from: None,
        });
        let ancestry = || registry.ancestry(&class.name);
        let methods = ancestry().flat_map(|owner| owner.functions.iter().map(move |f| (owner, f)));
        let visible = methods.filter(|(owner, function)| {
            let nearest = registry.method(&class.name, &function.name);
            function.since <= analysis.settings.lua_profile.into()
                && nearest.is_some_and(|(nearest, _)| nearest.name == owner.name)
        });
        let child = |child| actor(child, |index| instance.name_of(index).to_owned(), registry);
        ClassView {
            ancestry: ancestry().map(|class| script_name(&class.name)).collect(),
            file: class.location.file.to_string(),
            id: class.id.to_string(),
            properties: object(instance, registry).properties,
            constants: constants.collect(),
            components: instance.components.iter().map(|part| object(part, registry)).collect(),
            children: instance.children.iter().map(child).collect(),
            methods: visible.map(|(owner, f)| method(f, owner, &class.name, registry)).collect(),
        }
    }
}

fn game(scenes: &[Scene], registry: &Registry) -> GameView {
    let scene =
        |scene: &Scene| SceneSummary { name: scene.name.clone(), actors: scene.actors.len() };
    let class = |class: &Class| ClassSummary {
        name: script_name(&class.name),
        parent: class.parent.as_deref().map(script_name),
        file: (class.provider != Provider::Engine).then(|| class.location.file.to_string()),
    };
    GameView {
        scenes: scenes.iter().map(scene).collect(),
        classes: registry.classes().map(class).collect(),
    }
}

fn scene(scene: &Scene, registry: &Registry) -> SceneView {
    let name_of = |index: usize| scene.actors[index].instance.name.clone();
    let actors = scene.actors.iter().map(|placed| actor(placed, name_of, registry));
    SceneView { name: scene.name.clone(), actors: actors.collect() }
}

fn actor(actor: &PlacedActor, name_of: impl Fn(usize) -> String, registry: &Registry) -> ActorView {
    ActorView {
        object: object(&actor.instance, registry),
        active: actor.active,
        is_child: actor.is_child,
        parent: actor.parent.map(&name_of),
        attach: actor.attach.map(&name_of),
        components: actor.instance.components.iter().map(|part| object(part, registry)).collect(),
    }
}

fn object(instance: &Instance, registry: &Registry) -> ObjectView {
    let mut layout = registry.layout(&instance.class);
    layout.retain(|slot| !slot.is_internal());
    ObjectView {
        name: instance.name.clone(),
        class: script_name(&instance.class),
        properties: layout.iter().map(|slot| property(slot, instance, registry)).collect(),
    }
}

fn property(slot: &Slot, instance: &Instance, registry: &Registry) -> PropertyView {
    let default = default_of(slot, registry);
    let set = instance.values.get(&slot.index).map(|set| Setting {
        value: value(&slot.ty, &set.value, registry),
        location: set.location.clone(),
        is_in_prefab: paths::prefab_name(&set.location.file).is_some(),
    });
    let owner = registry.property(&instance.class, &slot.name).map(|(owner, _)| owner);
    PropertyView {
        name: slot.name.to_string(),
        ty: registry.type_name(&slot.ty),
        default: default.map(|default| value(&slot.ty, &default, registry)),
        set,
        is_hidden: slot.property.is_some_and(|property| !property.editable),
        inherited_from: owner.and_then(|owner| ancestor_name(owner, &instance.class)),
    }
}

fn method(function: &Function, owner: &Class, class: &str, registry: &Registry) -> MethodView {
    let written = function.params.iter().filter(|param| !param.ty.is_implicit());
    MethodView {
        name: function.name.to_string(),
        parameters: written.map(|p| (p.name.to_string(), registry.type_name(&p.ty))).collect(),
        result: (function.result != Type::Void).then(|| registry.type_name(&function.result)),
        is_event: function.flags.event,
        is_override: function.flags.overrides,
        inherited_from: ancestor_name(owner, class),
    }
}

fn ancestor_name(owner: &Class, class: &str) -> Option<String> {
    (owner.name != class).then(|| script_name(&owner.name))
}

fn value(ty: &Type, value: &Value, registry: &Registry) -> ValueView {
    let variant = match (ty, value) {
        (Type::Enum(name), Value::Enum(number)) => {
            registry.enumeration(name).and_then(|declared| declared.variant_name(*number))
        }
        _ => None,
    };
    ValueView {
        value: value.clone(),
        text: variant.map_or_else(|| value.to_string(), str::to_owned),
    }
}
