//! Types and values as plain data: JSON Schema, and JSON spelt as a scene spells it.

use epok_model::{AssetKind, Fixed, Operand, Registry, Slot, Type, Value, script_name};
use serde_json::{Value as Json, json};

use crate::document::number;

/// A value as a scene writes it.
pub fn spell(ty: &Type, value: &Value, registry: &Registry) -> Json {
    // The shortest decimal that reads back the same, so 0.1 is not 0.10009765625.
    let fixed = |fixed: &Fixed| number(fixed.to_string().parse().expect("it prints as a decimal"));
    match (value, ty) {
        (Value::Bool(value), _) => json!(value),
        (Value::UInt32(value), _) => json!(value),
        (Value::Fixed(value), _) => fixed(value),
        (Value::Vector2(components), _) => components.iter().map(fixed).collect(),
        (Value::Vector3(components), _) => components.iter().map(fixed).collect(),
        (Value::Enum(value), Type::Enum(name)) => {
            let name = registry.enumeration(name).and_then(|it| it.variant_name(*value));
            name.map_or(json!(value), |name| json!(name))
        }
        (Value::Int32(value) | Value::Enum(value), _) => json!(value),
        (Value::List(items), Type::Record(name)) => {
            let fields = registry.record(name).into_iter().flat_map(|record| &record.fields);
            fields
                .zip(items)
                .map(|(it, item)| (it.name.as_str(), spell(&it.ty, item, registry)))
                .collect()
        }
        (Value::List(items), _) => {
            let parts = registry.parts(ty).into_iter().zip(items);
            parts.map(|((_, ty), item)| spell(ty, item, registry)).collect()
        }
        (Value::Null, _) => json!(""),
        (Value::Object(name), _) => json!(name),
        (Value::Asset(asset), _) => json!(asset.path),
        (Value::Class(class), _) => json!(script_name(class)),
    }
}

/// What a slot holds until a file sets it. `None` if only running C++ would tell.
pub(crate) fn default_of(slot: &Slot, registry: &Registry) -> Option<Value> {
    match (slot.property, slot.name.as_str(), &slot.ty) {
        (Some(property), ..) => property.default.clone(),
        (None, "scale", Type::Vector2) => Some(Value::Vector2([Fixed::ONE; 2])),
        (None, "scale", _) => Some(Value::Vector3([Fixed::ONE; 3])),
        (None, _, ty) => Some(registry.zero(ty)),
    }
}

/// The JSON Schema of what [`spell`] gives. A reference is a string whose `format` is `object`,
/// `asset` or `class`, and whose `of` is the class or the kind that it must have.
pub fn schema(ty: &Type, registry: &Registry) -> Json {
    let list = |items, length| json!({ "type": "array", "items": items, "minItems": length, "maxItems": length });
    let reference = |format, of| json!({ "type": "string", "format": format, "of": of });
    match ty {
        Type::Bool => json!({ "type": "boolean" }),
        Type::Int32 => json!({ "type": "integer", "minimum": i32::MIN, "maximum": i32::MAX }),
        Type::UInt32 => json!({ "type": "integer", "minimum": 0, "maximum": u32::MAX }),
        Type::Fixed => json!({ "type": "number" }),
        Type::Vector2 => list(schema(&Type::Fixed, registry), 2),
        Type::Vector3 => list(schema(&Type::Fixed, registry), 3),
        Type::Array(element, length) => list(schema(element, registry), *length),
        Type::Enum(name) => {
            let variants = registry.enumeration(name).into_iter().flat_map(|it| &it.variants);
            json!({ "type": "string", "enum": variants.map(|it| &it.name).collect::<Vec<_>>() })
        }
        Type::Record(name) => {
            let fields = registry.record(name).map_or(&[][..], |record| &record.fields);
            let order: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
            let schemas =
                order.iter().zip(fields).map(|(name, it)| (*name, schema(&it.ty, registry)));
            json!({ "type": "object", "properties": schemas.collect::<Json>(), "required": order })
        }
        Type::Ref(class) => reference("object", Some(script_name(class))),
        Type::Class(base) => reference("class", Some(script_name(base))),
        Type::Operand(Operand::ClassName(base)) => reference("class", Some(script_name(base))),
        Type::Operand(Operand::SceneName) => reference("scene", None),
        Type::Asset(Some(AssetKind::Text)) | Type::Void | Type::Operand(_) => {
            json!({ "type": "string" })
        }
        Type::Asset(kind) => reference("asset", kind.map(|kind| kind.to_string())),
    }
}
