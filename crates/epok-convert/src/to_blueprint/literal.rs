//! Values as a Blueprint spells them.

use epok_blueprint::{Data, Value as Literal};
use epok_compiler::Number;
use epok_model::{Fixed, Registry, Type, Value, script_name};

/// A value of type `ty` as a literal.
pub fn spell(registry: &Registry, ty: &Type, value: &Value) -> Literal {
    let vector =
        |components: &[Fixed]| Data::List(components.iter().map(|c| decimal(*c).into()).collect());
    Literal::from(match (value, ty) {
        (Value::Bool(truth), _) => Data::Bool(*truth),
        (Value::Int32(number), _) => Data::Integer((*number).into()),
        (Value::UInt32(number), _) => Data::Integer((*number).into()),
        (Value::Fixed(number), _) => decimal(*number),
        (Value::Vector2(components), _) => vector(components),
        (Value::Vector3(components), _) => vector(components),
        (Value::Enum(number), Type::Enum(name)) => {
            let variant =
                registry.enumeration(name).and_then(|declared| declared.variant_name(*number));
            variant.map_or(Data::Integer((*number).into()), |name| Data::Text(name.into()))
        }
        (Value::List(items), Type::Array(element, _)) => {
            Data::List(items.iter().map(|item| spell(registry, element, item)).collect())
        }
        (Value::List(values), Type::Record(name)) => {
            let fields = registry.record(name).into_iter().flat_map(|record| &record.fields);
            let changed = fields
                .zip(values)
                .filter(|(field, value)| registry.field_default(field) != **value);
            Data::Table(
                changed
                    .map(|(f, value)| (f.name.to_string(), spell(registry, &f.ty, value)))
                    .collect(),
            )
        }
        (_, Type::Record(_)) => Data::Table(Default::default()),
        (Value::Asset(asset), _) => Data::Text(asset.path.clone()),
        (Value::Class(class), _) => Data::Text(script_name(class)),
        _ => Data::Text(String::new()),
    })
}

/// The value that every innermost element of an array has, if they have one, with its type.
pub fn only_element<'v>(ty: &'v Type, value: &'v Value) -> Option<(&'v Type, &'v Value)> {
    let (Type::Array(element, _), Value::List(items)) = (ty, value) else { return None };
    let first = items.first().filter(|first| items.iter().all(|item| item == *first))?;
    match **element {
        Type::Array(..) => only_element(element, first),
        _ => Some((element, first)),
    }
}

pub fn number(number: Number) -> Data {
    if number.is_integer {
        Data::Integer(number.units())
    } else {
        decimal(Fixed(number.raw() as i32))
    }
}

/// The shortest decimal that reads back as the same number.
fn decimal(number: Fixed) -> Data {
    Data::Decimal(number.to_string().parse().unwrap_or(number.to_f64()))
}
