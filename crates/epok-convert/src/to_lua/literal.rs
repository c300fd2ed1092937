//! Values as Lua spells them.

use epok_model::{Family, Fixed, Profile, Type, Value, engine, script_name};

use super::Script;

impl Script<'_> {
    /// A value where its type is known, as on the right of an assignment.
    pub fn typed_literal(&self, ty: &Type, value: &Value) -> String {
        match value {
            Value::Null if *ty != Type::TEXT && !matches!(ty, Type::Record(_)) => "nil".into(),
            Value::UInt32(number) => number.to_string(),
            Value::Enum(number) if ty.is_scene() => {
                quote(self.variant_name(ty, *number).unwrap_or_default())
            }
            Value::Enum(number) if self.profile == Profile::One => number.to_string(),
            _ => self.literal(ty, value),
        }
    }

    /// A value that tells its own type.
    pub fn literal(&self, ty: &Type, value: &Value) -> String {
        let registry = self.registry;
        let vector = |components: &[Fixed]| {
            let components: Vec<_> = components.iter().map(Fixed::to_string).collect();
            format!("epok.{ty}({})", components.join(", "))
        };
        match (ty, value) {
            (_, Value::UInt32(number)) => format!("epok.UInt32({number})"),
            (_, Value::Vector2(components)) => vector(components),
            (_, Value::Vector3(components)) => vector(components),
            (_, Value::Enum(number)) => match self.variant_name(ty, *number) {
                Some(scene) if ty.is_scene() => format!("{ty}({})", quote(scene)),
                Some(variant) => format!("{ty}.{variant}"),
                None => number.to_string(),
            },
            (&Type::TEXT, Value::Asset(text)) => quote(&text.path),
            (&Type::TEXT, _) => quote(""),
            (_, Value::Asset(asset)) => {
                format!("epok.AssetRef(\"{}\", {})", asset.kind, quote(&asset.path))
            }
            (Type::Asset(Some(kind)), _) => format!("epok.AssetRef(\"{kind}\")"),
            (Type::Class(base), Value::Class(class)) => {
                format!("epok.ClassRef({}, {})", script_name(base), script_name(class))
            }
            (Type::Class(base), _) => format!("epok.ClassRef({})", script_name(base)),
            (Type::Ref(class), _) => {
                let (family, root) = match registry.family(class) {
                    Family::Actor => ("ActorRef", engine::ACTOR),
                    Family::Component => ("ComponentRef", engine::COMPONENT),
                    Family::Object => ("ObjectRef", engine::OBJECT),
                };
                format!(
                    "epok.{family}({})",
                    if class == root { String::new() } else { script_name(class) }
                )
            }
            (Type::Array(element, length), Value::List(items)) => match &items[..] {
                [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|item| item == first) => {
                    format!("epok.Array({length}, {})", self.literal(element, first))
                }
                _ => table(items.iter().map(|item| self.literal(element, item))),
            },
            (Type::Record(name), Value::List(values)) => {
                let fields = registry.record(name).into_iter().flat_map(|record| &record.fields);
                let changed = fields
                    .zip(values)
                    .filter(|(field, value)| registry.field_default(field) != **value);
                let field = |(f, value): (&epok_model::Field, _)| {
                    format!("{} = {}", f.name, self.literal(&f.ty, value))
                };
                record(&ty.to_string(), changed.map(field).collect())
            }
            (Type::Record(_), _) => format!("{ty}()"),
            _ => value.to_string(),
        }
    }

    pub fn variant_name(&self, ty: &Type, number: i32) -> Option<&str> {
        let Type::Enum(name) = ty else { return None };
        self.registry.enumeration(name)?.variant_name(number)
    }
}

pub fn table(entries: impl IntoIterator<Item = String>) -> String {
    format!("{{ {} }}", Vec::from_iter(entries).join(", "))
}

pub fn record(name: &str, fields: Vec<String>) -> String {
    if fields.is_empty() { format!("{name}()") } else { format!("{name}({})", table(fields)) }
}

pub fn quote(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        '\t' => "\\t".into(),
        _ if character.is_ascii_control() => format!("\\x{:02x}", u32::from(character)),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
