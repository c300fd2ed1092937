use epok_model::{
    Access, AssetKey, AssetKind, Cardinality, Class, Declarations, Domain, Fixed, Location,
    Operand, Type, Value,
};

use crate::{messages, reflect};

const SENTRY: &str = include_str!("Sentry.hpp");

fn declarations(files: &[(&str, &str)]) -> Declarations {
    let reflection = reflect(files);
    assert_eq!(messages(&reflection), [""; 0]);
    reflection.declarations
}

fn sentry() -> Class {
    declarations(&[("Sentry.hpp", SENTRY)]).classes.remove(1)
}

#[test]
fn properties_have_their_types_and_defaults() {
    let fixed = |raw| (Type::Fixed, Some(Value::Fixed(Fixed(raw))));
    let list = |items: &[Value]| Some(Value::List(items.to_vec()));
    let skin = AssetKey::new(AssetKind::Texture, "assets/skin.png");
    let expected = [
        ("health", fixed(409_600)),
        ("half", fixed(2048)),
        ("speed", fixed(-3 * 4096)),
        ("mood", (Type::Enum("Mood".into()), Some(Value::Enum(-1)))),
        ("first", (Type::Int32, Some(Value::Int32(-3)))),
        ("second", (Type::Int32, Some(Value::Int32(0)))),
        ("bits", (Type::UInt32, Some(Value::UInt32(u32::MAX)))),
        ("post", (Type::Vector3, Some(Value::Vector3([4096, 1024, -8192].map(Fixed))))),
        ("shifts", (Type::Array(Type::Bool.into(), 2), list(&[true, false].map(Value::Bool)))),
        ("loot", (Type::Record("Loot".into()), list(&[Value::Int32(7), Value::Bool(false)]))),
        ("relief", (Type::Ref("Guard".into()), Some(Value::Null))),
        ("skin", (Type::Asset(Some(AssetKind::Texture)), Some(Value::Asset(skin)))),
        ("spawns", (Type::Class("Sentry".into()), Some(Value::Null))),
        // The constructor overrules the initializer.
        ("posted", (Type::Int32, None)),
    ];
    let properties = sentry().properties;
    let found: Vec<_> =
        properties.iter().map(|p| (&*p.name, (p.ty.clone(), p.default.clone()))).collect();
    assert_eq!(found, expected);
    assert_eq!(properties[0].location, Location::new("assets/scripts/Sentry.hpp", 26, 45));
    assert_eq!((&*properties[0].doc, &*properties[2].doc), ("Hit points.", ""));
    assert!(properties[0].editable && !properties[13].editable);
}

#[test]
fn classes_have_their_options_identities_and_components() {
    let all = declarations(&[("Sentry.hpp", SENTRY)]);
    let [lamp, sentry] = &all.classes[..] else { panic!("{:?}", all.classes) };
    assert_eq!(lamp.id.as_str(), "cpp:c:@S@Lamp");
    assert_eq!(lamp.options.owners, Some(vec![Domain::World3D, Domain::World2D]));
    assert_eq!(lamp.options.cardinality, Some(Cardinality::Multiple));
    assert_eq!(lamp.options.requires, ["epok::MeshComponent"]);

    assert_eq!(sentry.id.as_str(), "0f1d2c3b-4a59-4687-9b0c-1d2e3f405162");
    assert_eq!(sentry.parent.as_deref(), Some("epok::Actor3D"));
    assert_eq!(sentry.doc, "Stands watch.\nAll night.");
    assert!(sentry.options.blueprintable && sentry.is_abstract && !lamp.is_abstract);
    let torch = &sentry.components[0];
    assert_eq!([&torch.name, &torch.cpp_name, &torch.class], ["torch, lit", "lamp", "Lamp"]);
    assert_eq!(sentry.native_names, ["factor"]);
    assert!(all.globals.iter().any(|global| global.name == "twice" && global.is_macro));

    let enums: Vec<_> =
        all.enums.iter().map(|e| (&*e.name, e.size, e.signed, e.variants.len())).collect();
    assert_eq!(enums, [("Mood", 1, true, 3)]);
    let [roll] = &all.functions[..] else { panic!("{:?}", all.functions) };
    assert_eq!(roll.qualified_name(), "dice::roll");
    let operands = [Operand::Caller("Sentry".into()), Operand::Text].map(Type::Operand);
    assert!(roll.function.params.iter().map(|param| &param.ty).eq(&operands));
}

#[test]
fn methods_have_their_signatures() {
    let methods = sentry().functions;
    let [wound, react, tick] = &methods[..] else { panic!("{methods:?}") };
    assert!(wound.flags.callable && !wound.flags.event);
    assert_eq!(wound.params.iter().map(|p| p.optional).collect::<Vec<_>>(), [false, true]);
    assert_eq!(wound.params[1].default, "false");

    let flags = react.flags;
    assert!(
        flags.event && flags.pure && flags.is_const && flags.is_noexcept && flags.is_pure_virtual
    );
    assert!(react.params[0].by_reference && !react.params[0].optional);

    assert!(tick.flags.overrides && tick.flags.event && tick.flags.is_final);
    assert_eq!((&*tick.params[0].name, tick.access), ("delta_seconds", Access::Private));
}

#[test]
fn a_header_saved_on_windows_declares_the_same() {
    let windows = format!("\u{feff}{}", SENTRY.replace('\n', "\r\n"));
    assert_eq!(declarations(&[("Sentry.hpp", &windows)]), declarations(&[("Sentry.hpp", SENTRY)]));
}

#[test]
fn a_shared_file_is_declared_once() {
    let child =
        |name| format!("#include \"../base.h\"\nclass EPOK_CLASS() {name} : public Base {{}};");
    let base = "#include \"epok.hpp\"\nclass EPOK_CLASS() Base : public epok::Actor2D {};";
    let reflection =
        reflect(&[("base.h", base), ("foes/A.hpp", &child("A")), ("foes/B.hpp", &child("B"))]);
    assert_eq!(messages(&reflection), [""; 0]);
    let classes = reflection.declarations.classes.iter();
    let classes: Vec<_> = classes.map(|class| (&*class.name, &*class.header)).collect();
    let files = ["assets/scripts/base.h", "assets/scripts/foes/A.hpp", "assets/scripts/foes/B.hpp"];
    assert_eq!(classes, [("Base", files[0]), ("A", files[1]), ("B", files[2])]);
}
