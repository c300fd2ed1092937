//! Values as JSON, both ways, and the text of `--dump-state`.

use std::io;

use anyhow::{Context, Result, ensure};
use epok_model::{AssetKind, Fixed, Type, Value, script_name};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::{Actor, Object, State};

#[derive(Serialize)]
struct ActorJson<'a> {
    name: &'a str,
    class: String,
    active: bool,
    #[serde(flatten)]
    places: Map<String, Json>,
    properties: Map<String, Json>,
    #[serde(flatten)]
    services: Map<String, Json>,
    components: Vec<Json>,
}

/// Writes all twelve decimals that a `Fixed` can have, which the shortest form may round.
struct ExactNumbers;

impl serde_json::ser::Formatter for ExactNumbers {
    fn write_f64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        writer.write_all(format!("{value:.12}").trim_end_matches('0').as_bytes())
    }
}

/// A `Fixed` value, which is written without decimals if it has none.
pub(super) fn number(fixed: Fixed) -> Json {
    if fixed.0 % Fixed::ONE.0 == 0 { json!(fixed.to_int()) } else { json!(fixed.to_f64()) }
}

fn exact_text(value: &impl Serialize) -> String {
    let mut text = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut text, ExactNumbers);
    value.serialize(&mut serializer).expect("writing to memory cannot fail");
    String::from_utf8(text).expect("JSON is UTF-8")
}

impl State {
    /// The text of `--dump-state`: JSON with a line for each actor.
    pub fn dump(&self) -> String {
        let State { frame, paused, .. } = self;
        let (scene, store) = (json!(self.scene), exact_text(&self.store_json()));
        let component = |object: &Object| {
            let mut json = object.services.to_json();
            json.insert("class".into(), json!(script_name(&object.class)));
            json.insert("properties".into(), json!(self.values(object, true)));
            Json::Object(json)
        };
        let line = |actor: &Actor| {
            let json = ActorJson {
                name: &actor.object.name,
                class: script_name(&actor.object.class),
                active: actor.active,
                places: self.values(&actor.object, false),
                properties: self.values(&actor.object, true),
                services: actor.object.services.to_json(),
                components: actor.components.iter().map(component).collect(),
            };
            format!("\n  {}", exact_text(&json))
        };
        let actors = self.actors.iter().map(line).collect::<Vec<_>>().join(",");
        format!(
            "{{\"frame\":{frame},\"scene\":{scene},\"paused\":{paused},\"store\":{store},\
             \"actors\":[{actors}\n]}}\n"
        )
    }

    pub(super) fn store_json(&self) -> Json {
        self.store.iter().map(|(name, value)| (name.to_string(), value.clone())).collect()
    }

    /// Either the declared properties, or the transform and the rect.
    fn values(&self, object: &Object, declared: bool) -> Map<String, Json> {
        let chosen = object.properties.iter().filter(|property| property.id.is_some() == declared);
        chosen.map(|p| (p.name.to_string(), self.to_json(&p.ty, &p.value))).collect()
    }

    pub(in crate::game) fn to_json(&self, ty: &Type, value: &Value) -> Json {
        let registry = &self.description.registry;
        match (value, ty) {
            (Value::Bool(value), _) => json!(value),
            (Value::Int32(value), _) => json!(value),
            (Value::UInt32(value), _) => json!(value),
            (Value::Fixed(value), _) => number(*value),
            (Value::Vector2(components), _) => components.iter().copied().map(number).collect(),
            (Value::Vector3(components), _) => components.iter().copied().map(number).collect(),
            (Value::Enum(value), _) => {
                let declared =
                    if let Type::Enum(name) = ty { registry.enumeration(name) } else { None };
                let name = declared.and_then(|declared| declared.variant_name(*value));
                name.map_or(json!(value), |name| json!(name))
            }
            (Value::List(items), _) => {
                let parts = self.parts(ty).into_iter().zip(items);
                let parts = parts.map(|(part, item)| (part.name, self.to_json(&part.ty, item)));
                match ty {
                    Type::Record(_) => Json::Object(parts.collect()),
                    _ => parts.map(|(_, item)| item).collect(),
                }
            }
            (Value::Null, Type::Asset(Some(AssetKind::Text))) => json!(""),
            (Value::Null, _) => Json::Null,
            (Value::Object(name), _) => json!(name),
            (Value::Asset(asset), _) => json!(asset.path),
            (Value::Class(class), _) => json!(script_name(class)),
        }
    }

    /// The inverse of [`State::to_json`].
    pub(in crate::game) fn value_from(&self, ty: &Type, json: &Json) -> Result<Value> {
        let registry = &self.description.registry;
        let wrong = || format!("{json} is not a value of type {}", registry.type_name(ty));
        let whole = || json.as_f64().filter(|number| number.fract() == 0.0).map(|n| n as i64);
        let fixed = |json: &Json| Fixed::from_f64(json.as_f64()?);
        let vector = || json.as_array()?.iter().map(fixed).collect::<Option<Vec<_>>>();
        let value = match (ty, json) {
            (Type::Bool, _) => json.as_bool().map(Value::Bool),
            (Type::Int32, _) => whole().and_then(|n| n.try_into().ok()).map(Value::Int32),
            (Type::UInt32, _) => whole().and_then(|n| n.try_into().ok()).map(Value::UInt32),
            (Type::Fixed, _) => fixed(json).map(Value::Fixed),
            (Type::Vector2, _) => vector().and_then(|v| v.try_into().ok()).map(Value::Vector2),
            (Type::Vector3, _) => vector().and_then(|v| v.try_into().ok()).map(Value::Vector3),
            (Type::Enum(name), Json::String(variant)) => {
                registry.enumeration(name).and_then(|e| e.value_of(variant)).map(Value::Enum)
            }
            (Type::Ref(_) | Type::Asset(_) | Type::Class(_), Json::Null) => Some(Value::Null),
            (Type::Ref(base), Json::String(name)) => {
                registry.is_a(&self.object(name)?.class, base).then(|| Value::Object(name.clone()))
            }
            (Type::Asset(Some(AssetKind::Text)), Json::String(chars)) => {
                let value = Value::text(chars);
                let fits = !matches!(&value, Value::Asset(text) if !self.texts.allow(text, &self.description));
                ensure!(fits, "this build has no text {json}, and cannot be given it");
                Some(value)
            }
            (Type::Asset(kind), Json::String(path)) => {
                let mut named = self.description.assets.iter().filter(|asset| asset.path == *path);
                named
                    .find(|asset| kind.is_none_or(|kind| kind == asset.kind))
                    .cloned()
                    .map(Value::Asset)
            }
            (Type::Class(base), Json::String(name)) => {
                let class = registry.find_class(name).map(|class| class.name.clone());
                class.filter(|class| registry.is_a(class, base)).map(Value::Class)
            }
            (Type::Array(..) | Type::Record(_), _) => {
                let parts = self.parts(ty);
                let length = json.as_array().map(Vec::len).or(json.as_object().map(Map::len));
                ensure!(length == Some(parts.len()), wrong());
                let items = parts.iter().enumerate().map(|(index, part)| {
                    let item = json.get(index).or(json.get(&part.name)).with_context(wrong)?;
                    self.value_from(&part.ty, item)
                });
                Some(Value::List(items.collect::<Result<_>>()?))
            }
            _ => None,
        };
        value.with_context(wrong)
    }
}
