//! What the specification states in so many words, copied from it and not from the compiler.

use epok_model::{Fixed, Id, Profile, Type, Value};

use crate::support::Case;

const QUOTED: [&str; 26] = [
    "Only `local <Class> = <Parent>:extend()`, `<Class>.<name> = <value>` property assignments, \
     method definitions and a final `return <Class>` are allowed at file scope",
    "The class local is named Box; Cube.lua declares Cube",
    "A Lua script declares exactly one class",
    "The file name is not a usable class name (my-cube)",
    "Unknown parent epok::Actor3d",
    "---@class names Box",
    "---@class extends epok.Actor2D",
    "epok.Vector4 is not an epok value constructor",
    "hit takes 2 parameter(s) but declares 1 with ---@param",
    "Parameter damage is annotated as amount",
    "Override tick signature differs from its reflected parent",
    "number is not an epok-lua type name",
    "Property id must be a canonical UUID",
    "Lua hierarchy exceeds the 16-property runtime budget",
    "Parameter dt is declared as delta_seconds",
    "`Sentry.super` must name the enclosing class Cube",
    "A qualified parent call passes `self` first, as in `Cube.super.tick(self, delta_seconds)`",
    "Only `self:method(...)` and `<Class>.super.method(self, ...)` receivers are supported",
    "Recursive calls are not supported by the epok-lua profile",
    "Whole vector values are not supported by the epok-lua profile; use the .x, .y and .z components",
    "Asset and class reference arguments must be a direct read of a declared property of this \
     class, such as epok.set_texture(self.ref, self.skin)",
    "Unknown global function print",
    "Binary inputs must have exactly the same type",
    "while loops are not supported by the epok-lua profile; use a constant-bounded numeric for",
    "position, rotation and scale are only available on World3D and World2D classes, \
     rect_position and rect_size on UI classes",
    "Unknown global function coroutine.yield",
];

#[test]
fn every_quoted_diagnostic_has_a_case() {
    let expected: String = Case::all("rejected").into_iter().map(|case| case.expected).collect();
    for message in QUOTED {
        assert!(expected.contains(&format!(": {message}\n")), "no case gives: {message}");
    }
    assert!(expected.contains(": A property is a literal default or an epok value constructor"));
}

#[test]
fn constructors_give_their_types_and_defaults() {
    let raw = |raw| Value::Fixed(Fixed(raw));
    let reference = |class: &str| (Type::Ref(class.into()), Value::Null);
    for (written, expected) in [
        ("0.5", (Type::Fixed, raw(2048))),
        ("-2.5", (Type::Fixed, raw(-10240))),
        ("-524288.0", (Type::Fixed, raw(i32::MIN))),
        ("1e2", (Type::Fixed, raw(409_600))),
        ("epok.Fixed(3)", (Type::Fixed, raw(12288))),
        ("-2147483648", (Type::Int32, Value::Int32(i32::MIN))),
        ("0x10", (Type::Int32, Value::Int32(16))),
        ("epok.Int32(-7)", (Type::Int32, Value::Int32(-7))),
        ("epok.UInt32(0xFFFFFFFF)", (Type::UInt32, Value::UInt32(u32::MAX))),
        ("epok.Bool(true)", (Type::Bool, Value::Bool(true))),
        ("epok.Vector2(1, -0.5)", (Type::Vector2, Value::Vector2([Fixed(4096), Fixed(-2048)]))),
        ("epok.Enum(Size, 'Large')", (Type::Enum("Size".into()), Value::Enum(200))),
        ("epok.ActorRef()", reference("epok::Actor")),
        ("epok.ActorRef(game.Tower)", reference("game::Tower")),
        ("epok.ComponentRef()", reference("epok::ActorComponent")),
        ("epok.ObjectRef()", reference("epok::Object")),
        ("epok.ClassRef(Sentry)", (Type::Class("Sentry".into()), Value::Null)),
        ("epok.Hidden(1.5)", (Type::Fixed, raw(6144))),
    ] {
        let (registry, _) = Case::cube(Profile::One, &format!("Cube.p = {written}")).compile();
        let (_, property) = registry.property("Cube", "p").expect(written);
        assert_eq!((property.ty.clone(), property.default.clone().unwrap()), expected, "{written}");
        assert_eq!(property.editable, !written.contains("Hidden"));
    }
}

#[test]
fn ids_are_pinned_or_derived() {
    let pinned = "0f1d2c3b-4a59-4687-9b0c-1d2e3f405162";
    let members =
        format!("---@id {pinned}\nCube.health = 1.0\nCube.lives = 3\nfunction Cube:hit() end");
    let (registry, _) = Case::cube(Profile::One, &members).compile();
    let cube = registry.class("Cube").unwrap();
    assert_eq!(cube.id.as_str(), "lua:Cube");
    assert_eq!(Some(cube.properties[0].id.clone()), Id::uuid(pinned));
    assert_eq!(cube.properties[1].id.as_str(), "lua:lua:Cube:lives");
    assert_eq!(cube.functions[0].id.as_str(), "lua:lua:Cube:hit");
}

#[test]
fn the_manuals_examples_are_accepted() {
    let manual = include_str!("../../../../docs/language.md");
    let examples: Vec<&str> =
        manual.split("```lua").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    // The others are parts of classes.
    let examples: Vec<_> = examples.into_iter().filter(|text| text.contains(":extend()")).collect();
    assert_eq!(examples.len(), 2);
    for (text, (file, profile)) in
        examples.into_iter().zip([("Guard.lua", Profile::One), ("Turret.lua", Profile::Two)])
    {
        let case = Case { profile, scripts: vec![(file.into(), text.into())], ..Case::default() };
        assert_eq!(case.diagnostics(), "");
    }
}
