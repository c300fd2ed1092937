//! Types, values and names as C++ writes them.

use std::fmt::Write;

use epok_ir::{Arithmetic, cpp_identifier};
use epok_model::{
    Constant, Domain, Enum, Fixed, Function, Intrinsic, Name, Operand, Registry, Type, Value,
    class_ref_id,
};

/// A qualified name that no member or local can hide.
pub fn qualified(name: &str) -> String {
    if name.starts_with("epok::") { name.to_owned() } else { format!("::{name}") }
}

/// The C++ type that holds a value of `ty`.
pub fn type_name(registry: &Registry, ty: &Type) -> String {
    let of = |template: &str, class: &str| format!("epok::{template}<{}>", qualified(class));
    match ty {
        Type::Void => "void".into(),
        Type::Bool => "bool".into(),
        Type::Int32 => "int32_t".into(),
        Type::UInt32 => "uint32_t".into(),
        Type::Fixed | Type::Vector2 | Type::Vector3 => format!("epok::{ty}"),
        Type::Enum(name) => qualified(registry.enumeration(name).map_or(name, |e| &e.cpp_name)),
        Type::Record(name) => match name.split_once("::").filter(|_| is_scripted(registry, ty)) {
            Some((class, name)) => {
                format!("epok::records::{class}::{}", identifier(registry, name))
            }
            None => qualified(name),
        },
        Type::Array(element, 0) => format!("epok::script::Span<{}>", type_name(registry, element)),
        Type::Array(element, len) => {
            format!("epok::Array<{}, {len}>", type_name(registry, element))
        }
        Type::Ref(class) => of("Ref", class),
        Type::Asset(None) => "epok::AssetRef".into(),
        Type::Asset(Some(kind)) => format!("epok::{kind}Ref"),
        Type::Class(base) => of("SubclassOf", base),
        Type::Operand(Operand::Caller(base)) => of("Caller", base),
        Type::Operand(Operand::ClassName(base)) => of("ClassName", base),
        Type::Operand(operand @ (Operand::Value | Operand::Result)) => {
            format!("epok::types::{operand:?}")
        }
        Type::Operand(operand) => format!("epok::{operand:?}"),
    }
}

/// Whether this is a record that a script declares, whose C++ is a struct with nothing but fields.
fn is_scripted(registry: &Registry, ty: &Type) -> bool {
    matches!(ty, Type::Record(name) if registry.record(name).is_some_and(|it| it.provider.is_script()))
}

/// The member that holds a record's field.
pub fn field_identifier(registry: &Registry, record: &str, index: usize) -> Name {
    let record = registry.record(record).expect("a checked type names a record");
    let name = &record.fields[index].name;
    if !record.provider.is_script() {
        return name.clone();
    }
    let own = identifier(registry, record.name.rsplit("::").next().unwrap_or_default());
    cpp_identifier(name, |name| registry.is_macro(name) || name == own)
}

/// A record or an array, given the C++ of each of its parts in order.
pub fn aggregate(registry: &Registry, ty: &Type, parts: &[String]) -> String {
    let name = type_name(registry, ty);
    match ty {
        // It may have constructors.
        Type::Record(record) if !is_scripted(registry, ty) => {
            let store = |(index, part)| {
                format!("record_.{} = {part}; ", field_identifier(registry, record, index))
            };
            let stores: String = parts.iter().enumerate().map(store).collect();
            format!("epok::script::made<{name}>([&](auto& record_) {{ {stores}}})")
        }
        Type::Record(_) => format!("{name}{{{}}}", parts.join(", ")),
        _ => format!("{name}{{{{{}}}}}", parts.join(", ")),
    }
}

/// The header that defines a type, or the class that it refers to, unless the core does.
pub fn header_of(registry: &Registry, ty: &Type) -> Option<Name> {
    match ty {
        Type::Enum(name) => Some(registry.enumeration(name)?.header.clone()),
        Type::Record(name) => Some(registry.record(name)?.header.clone()),
        Type::Ref(class) | Type::Class(class) => Some(registry.class(class)?.header.clone()),
        Type::Array(element, _) => header_of(registry, element),
        _ => None,
    }
}

/// A constant expression of type `ty`.
pub fn value(registry: &Registry, ty: &Type, constant: &Value) -> String {
    let name = type_name(registry, ty);
    let vector = |components: &[Fixed]| {
        format!(
            "{name}{{{}}}",
            components.iter().map(Fixed::to_string).collect::<Vec<_>>().join(", ")
        )
    };
    match (constant, ty) {
        (Value::Bool(truth), _) => truth.to_string(),
        (Value::Int32(i32::MIN), _) => "INT32_MIN".into(),
        (Value::Int32(number), _) => number.to_string(),
        (Value::UInt32(number), _) => format!("{number}u"),
        (Value::Fixed(number), _) => format!("{name}({number})"),
        (Value::Vector2(components), _) => vector(components),
        (Value::Vector3(components), _) => vector(components),
        (Value::Enum(number), _) => {
            variant(registry, ty, *number).unwrap_or_else(|| format!("{name}({number})"))
        }
        (Value::Asset(asset), _) => {
            format!("epok::{}Ref({})", asset.kind, string_literal(&asset.path))
        }
        (Value::Class(class), _) => format!("{name}(epok::ClassRef{{{}u}})", class_ref_id(class)),
        (Value::List(items), Type::Record(_)) if *constant != registry.zero(ty) => {
            let fields = registry.parts(ty).into_iter().zip(items);
            let fields: Vec<_> = fields.map(|((_, ty), item)| value(registry, ty, item)).collect();
            aggregate(registry, ty, &fields)
        }
        (Value::List(items), Type::Array(element, 1..)) => {
            let zero = registry.zero(element);
            let used = items.iter().rposition(|item| *item != zero).map_or(0, |last| last + 1);
            let items = items[..used].iter().map(|item| value(registry, element, item));
            aggregate(registry, ty, &items.collect::<Vec<_>>())
        }
        // A record's own initializers need not be zero.
        (_, Type::Record(_)) if !is_scripted(registry, ty) => {
            format!("epok::script::zero<{name}>()")
        }
        (Value::Null | Value::Object(_) | Value::List(_), _) => format!("{name}{{}}"),
    }
}

/// The name of the variant with this number, if `ty` is an enum that has one.
pub fn variant(registry: &Registry, ty: &Type, number: i32) -> Option<String> {
    let Type::Enum(name) = ty else { return None };
    // Only the build knows the scenes.
    let declared = registry.enumeration(name).filter(|_| !ty.is_scene())?;
    let variant = variant_identifier(registry, declared, declared.variant_name(number)?);
    Some(format!("{}::{variant}", qualified(&declared.cpp_name)))
}

pub fn variant_identifier(registry: &Registry, declared: &Enum, variant: &str) -> Name {
    if declared.cpp_name == declared.name { variant.into() } else { identifier(registry, variant) }
}

/// An author's name as one that is neither C++'s own nor a macro.
pub fn identifier(registry: &Registry, name: &str) -> Name {
    cpp_identifier(name, |name| registry.is_macro(name))
}

/// Whether a C++ class between `class` and its ancestor `owner` hides a member of that ancestor.
pub fn is_hidden(registry: &Registry, class: &str, owner: &str, member: &str) -> bool {
    let mut between = registry.ancestry(class).take_while(|below| below.name != owner);
    between.any(|below| {
        let properties = below.properties.iter().map(|property| &property.cpp_name);
        properties.chain(&below.native_names).any(|name| name == member)
    })
}

/// The member of an actor's transform, or of a `UIActor`, that holds an intrinsic.
pub fn intrinsic_member(domain: Domain, intrinsic: Intrinsic) -> &'static str {
    match (domain, intrinsic) {
        (Domain::World2D, Intrinsic::Rotation) => "rotation.z",
        _ => intrinsic.name(),
    }
}

/// An `epok::Method`, which is the same for a method and all of its overrides.
pub fn method_operand(registry: &Registry, class: &str, name: &str) -> String {
    let (_, method) = registry.method(class, name).expect("a checked operand names a method");
    let class = qualified(class);
    format!("epok::Method::of<{class}, &{class}::{}>()", method.cpp_name)
}

/// What the runtime's functions call an operator.
pub fn operation_name(operator: Arithmetic) -> &'static str {
    match operator {
        Arithmetic::Add => "add",
        Arithmetic::Subtract => "sub",
        Arithmetic::Multiply => "mul",
        Arithmetic::Divide => "div",
        Arithmetic::Remainder => "mod",
    }
}

/// The variable that holds a class's constant.
pub fn constant_name(registry: &Registry, class: &str, name: &str) -> String {
    let constant =
        registry.class(class).and_then(|it| it.constants.iter().find(|it| it.name == name));
    format!(
        "epok::constants::{class}::{}",
        constant_identifier(registry, constant.expect("it was checked"))
    )
}

pub fn constant_identifier(registry: &Registry, constant: &Constant) -> Name {
    match constant.as_local() {
        Some(written) => format!("local_{written}_").into(),
        None => identifier(registry, &constant.name),
    }
}

/// A method's declarator, inside its class or, given `class`, for its definition. `parameter` turns
/// each index and type into a parameter.
pub fn signature(
    registry: &Registry,
    class: Option<&str>,
    function: &Function,
    mut parameter: impl FnMut(usize, String) -> String,
) -> String {
    let parameters = function.params.iter().enumerate().map(|(index, param)| {
        let ty = type_name(registry, &param.ty);
        parameter(index, if param.by_reference { format!("const {ty}&") } else { ty })
    });
    let parameters = parameters.collect::<Vec<_>>().join(", ");
    let constant = if function.flags.is_const { " const" } else { "" };
    let noexcept = if function.flags.is_noexcept { " noexcept" } else { "" };
    let declarator = format!("{}({parameters}){constant}{noexcept}", function.cpp_name);
    // `using namespace epok` in a game's header could make a bare class name ambiguous.
    match (class, type_name(registry, &function.result)) {
        (None, result) => format!("{result} {declarator}"),
        (Some(class), _) if function.result == Type::Void => {
            format!("void ::{class}::{declarator}")
        }
        (Some(class), result) => format!("auto ::{class}::{declarator} -> {result}"),
    }
}

/// Any text as a string literal of printable ASCII.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            b'"' | b'\\' => literal.extend(['\\', byte.into()]),
            // Two question marks could start a trigraph.
            b'?' if literal.ends_with('?') => literal.push_str("\\?"),
            b'\n' => literal.push_str("\\n"),
            b' '..=b'~' => literal.push(byte.into()),
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    literal + "\""
}
