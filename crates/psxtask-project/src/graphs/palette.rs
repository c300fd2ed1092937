//! Every node that a Blueprint can have, from the language's kinds and the registry.

use epok_blueprint::{
    Input, Kind, Node, NodeTypes, Settings, Value, Wire, original, parameter_pins,
};
use epok_model::{
    Access, Class, Domain, Family, Function, Intrinsic, Registry, Type, engine, script_name,
};
use serde::{Deserialize, Serialize};

use super::pins::{Pins, doc};
use crate::{Refusal, Snapshot};

/// A node that can be added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeTemplate {
    pub title: String,
    /// The class or the namespace that declares it, or `Language`, or `Events`.
    pub category: String,
    pub doc: String,
    /// Ready to add, with a literal for each input that needs one. That of an event is an entry:
    /// add a graph with the title as its name.
    pub node: Node,
    pub pins: Pins,
}

const LANGUAGE: &str = "Language";

impl Snapshot {
    /// The nodes that the Blueprint at this path can have, and the events that it can override.
    pub fn node_palette(&self, path: &str) -> Result<Vec<NodeTemplate>, Refusal> {
        let (own, registry) = (self.script_class(path)?, &self.analysis().registry);
        let mut palette = Palette { own, registry, templates: Vec::new() };
        palette.language();
        palette.inherited();
        for library in registry.library_functions() {
            let settings = Settings {
                function: Some(script_name(&library.qualified_name()).into()),
                ..Settings::default()
            };
            palette.call(&library.namespace, &library.function, settings);
        }
        registry.classes().for_each(|class| palette.class(class));
        Ok(palette.templates)
    }
}

struct Palette<'a> {
    own: &'a Class,
    registry: &'a Registry,
    templates: Vec<NodeTemplate>,
}

impl Palette<'_> {
    fn language(&mut self) {
        let registry = self.registry;
        for kind in Kind::all().filter(|kind| !matches!(kind, Kind::Entry | Kind::Call | Kind::Get))
        {
            let types: Vec<Type> = match kind {
                Kind::Convert => vec![Type::Fixed, Type::Int32, Type::UInt32],
                Kind::Make => vec![Type::Vector2, Type::Vector3],
                Kind::Cast | Kind::ForActors | Kind::ForVariants => Vec::new(),
                _ => {
                    self.plain(kind);
                    continue;
                }
            };
            types.into_iter().for_each(|ty| self.typed(kind, ty));
        }
        for declared in registry.enums() {
            [Kind::Convert, Kind::ForVariants]
                .into_iter()
                .for_each(|kind| self.typed(kind, Type::Enum(declared.name.clone())));
        }
        let records = registry.records().filter(|record| record.name != engine::RUN_STATE);
        records.for_each(|record| self.typed(Kind::Make, Type::Record(record.name.clone())));
    }

    /// A node that names nothing. Its kind tells the types of some pins.
    fn plain(&mut self, kind: Kind) {
        let shape = kind.shape();
        let is_logic = matches!(kind, Kind::And | Kind::Or | Kind::Not);
        let input = |pin: &str| match pin {
            _ if is_logic || pin == "condition" => Some(Type::Bool),
            "first" | "last" | "step" | "index" | "length" => Some(Type::Int32),
            "text" => Some(Type::TEXT),
            _ => None,
        };
        let output = |pin: &str| match kind {
            _ if is_logic => Some(Type::Bool),
            Kind::Compare(_) => Some(Type::Bool),
            Kind::Length => Some(Type::Int32),
            Kind::Join => Some(Type::TEXT),
            Kind::This => Some(Type::Ref(self.own.name.clone())),
            _ => input(pin),
        };
        let typed = |pins: &[&str], ty: &dyn Fn(&str) -> Option<Type>| {
            pins.iter().filter_map(|&pin| Some((pin.to_owned(), ty(pin)?))).collect()
        };
        let types = NodeTypes {
            inputs: typed(shape.inputs, &input),
            outputs: typed(shape.outputs, &output),
            function: None,
        };
        let mut node = Node::new(shape.name, kind);
        if kind == Kind::Sequence {
            node.wires
                .extend(["steps.1", "steps.2"].map(|pin| Wire { pin: pin.into(), to: "".into() }));
        }
        self.add(LANGUAGE, shape.name.into(), node, &types, None);
    }

    /// A node that names a type, or a class.
    fn typed(&mut self, kind: Kind, ty: Type) {
        let (shape, registry) = (kind.shape(), self.registry);
        let mut node = Node::new(shape.name, kind);
        let name = match &ty {
            Type::Ref(class) => node.settings.class.insert(script_name(class).into()),
            _ => node.settings.ty.insert(registry.type_name(&ty).into()),
        };
        let title = format!("{} {}", shape.name, name.value);
        let inputs = match (kind, &ty) {
            (Kind::Cast, _) => vec![("value".into(), Type::Ref(engine::OBJECT.into()))],
            (Kind::Make, Type::Record(name)) => {
                let fields = registry.record(name).into_iter().flat_map(|record| &record.fields);
                fields.map(|field| (field.name.to_string(), field.ty.clone())).collect()
            }
            _ => ["x", "y", "z"][..ty.vector_len().unwrap_or(0)]
                .iter()
                .map(|&axis| (axis.into(), Type::Fixed))
                .collect(),
        };
        let types =
            NodeTypes { inputs, outputs: vec![(shape.outputs[0].into(), ty)], function: None };
        self.add(LANGUAGE, title, node, &types, None);
    }

    /// The events that the class can still override, and the parent's versions of those that it has.
    fn inherited(&mut self) {
        let (registry, own) = (self.registry, self.own);
        let functions = registry.ancestry(&own.name).skip(1).flat_map(|class| &class.functions);
        for name in
            functions.filter(|function| !function.flags.overrides).map(|function| &function.name)
        {
            let inherited = own.parent.as_deref().and_then(|parent| registry.method(parent, name));
            let Some((owner, event)) = inherited.filter(|(_, function)| function.flags.event)
            else {
                continue;
            };
            let event = &Function {
                params: original(registry, &owner.name, event).params.clone(),
                ..event.clone()
            };
            if own.functions.iter().all(|function| function.name != *name) {
                let outputs = parameter_pins(event, false)
                    .into_iter()
                    .map(|(pin, p)| (pin, p.ty.clone()))
                    .collect();
                let (node, types) = (
                    Node::new("entry", Kind::Entry),
                    NodeTypes { outputs, ..NodeTypes::default() },
                );
                if !event.flags.is_final && event.access != Access::Private {
                    self.add("Events", name.to_string(), node, &types, Some(&event.doc));
                }
            } else if !event.flags.is_pure_virtual {
                let settings = Settings {
                    method: Some(name.as_str().into()),
                    parent: true,
                    ..Settings::default()
                };
                self.call(&owner.name, event, settings);
            }
        }
    }

    fn class(&mut self, class: &Class) {
        let (registry, name) = (self.registry, &class.name);
        self.typed(Kind::Cast, Type::Ref(name.clone()));
        if registry.family(name) == Family::Actor {
            self.typed(Kind::ForActors, Type::Ref(name.clone()));
        }
        let domain = registry.domain(name);
        let inherited =
            class.parent.as_ref().map_or(Domain::None, |parent| registry.domain(parent));
        for (place, ty) in Intrinsic::of(domain).filter(|_| domain != inherited) {
            [Kind::Get, Kind::Set]
                .into_iter()
                .for_each(|kind| self.member(class, kind, place.name(), &ty, None));
        }
        let is_own = registry.is_a(&self.own.name, name);
        for property in class.properties.iter().filter(|property| !property.is_internal()) {
            if property.access == Access::Public || property.access == Access::Protected && is_own {
                [Kind::Get, Kind::Set].into_iter().for_each(|kind| {
                    self.member(class, kind, &property.name, &property.ty, Some(&property.doc))
                });
            }
        }
        for component in &class.components {
            self.member(
                class,
                Kind::Get,
                &component.name,
                &Type::Ref(component.class.clone()),
                None,
            );
        }
        for constant in class
            .constants
            .iter()
            .filter(|each| each.as_local().is_none() || *name == self.own.name)
        {
            let short = constant.as_local().unwrap_or(&constant.name);
            let title = constant
                .as_local()
                .map_or_else(|| format!("{}.{short}", script_name(name)), str::to_owned);
            let mut node = Node::new(short, Kind::Reroute);
            node.inputs.push(Input { pin: "value".into(), value: Value::constant(&title) });
            let types = NodeTypes {
                outputs: vec![("value".into(), constant.ty.clone())],
                ..NodeTypes::default()
            };
            self.add(name, title, node, &types, Some(&constant.doc));
        }
        for function in class.functions.iter().filter(|function| !function.flags.overrides) {
            let (flags, mut settings) = (function.flags, Settings::default());
            match flags.is_static {
                true => settings.function = Some(format!("{name}.{}", function.name).into()),
                false => settings.method = Some(function.name.as_str().into()),
            }
            if (flags.callable || flags.event) && function.access == Access::Public {
                self.call(name, function, settings);
            }
        }
    }

    fn member(&mut self, class: &Class, kind: Kind, name: &str, ty: &Type, doc: Option<&String>) {
        let verb = kind.shape().name;
        let mut node =
            Node::new(&if kind == Kind::Get { name.into() } else { format!("set_{name}") }, kind);
        node.settings.name = Some(name.into());
        let mut types = NodeTypes::default();
        types.inputs.push(("target".into(), Type::Ref(class.name.clone())));
        let pins = if kind == Kind::Get { &mut types.outputs } else { &mut types.inputs };
        pins.push(("value".into(), ty.clone()));
        self.add(&class.name, format!("{verb} {name}"), node, &types, doc);
    }

    /// `owner` is the class or the namespace that declares the function.
    fn call(&mut self, owner: &str, function: &Function, settings: Settings) {
        let node = Node { settings, ..Node::new(&function.name, Kind::Call) };
        let target = node.has_target().then(|| ("target".into(), Type::Ref(owner.into())));
        let parameters = parameter_pins(function, node.has_target()).into_iter();
        let types = NodeTypes {
            inputs: target
                .into_iter()
                .chain(parameters.map(|(pin, param)| (pin, param.ty.clone())))
                .collect(),
            outputs: vec![("result".into(), function.result.clone())],
            function: Some(function.clone()),
        };
        let title = match (&node.settings.function, node.settings.parent) {
            (Some(name), _) => name.value.clone(),
            (_, true) => format!("parent's {}", function.name),
            _ => function.name.to_string(),
        };
        self.add(owner, title, node, &types, None);
    }

    fn add(
        &mut self,
        category: &str,
        title: String,
        mut node: Node,
        types: &NodeTypes,
        own_doc: Option<&String>,
    ) {
        let mut pins = Pins::of(&node, types, false, self.registry);
        for pin in &mut pins.inputs {
            // Only the class's own members do without a target.
            if let (Some(Type::Ref(class)), "target", true) =
                (&pin.ty, pin.name.as_str(), node.settings.function.is_none())
            {
                pin.is_optional = self.registry.is_a(&self.own.name, class);
            }
            node.inputs.extend(
                pin.default.clone().map(|value| Input { pin: pin.name.as_str().into(), value }),
            );
        }
        let doc = own_doc.cloned().unwrap_or_else(|| doc(&node, types));
        self.templates.push(NodeTemplate {
            title,
            category: script_name(category),
            doc,
            node,
            pins,
        });
    }
}
