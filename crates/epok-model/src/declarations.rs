//! What a provider of classes declares, whatever its language.

use serde::{Deserialize, Serialize};

use crate::{Id, Location, Name, Operand, Run, Type, Value};

/// Everything that one provider read, such as the reflected parts of some headers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declarations {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
    pub records: Vec<Record>,
    pub functions: Vec<LibraryFunction>,
    pub globals: Vec<Global>,
}

/// A name at the global scope of a game's C++, whether or not it is reflected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Global {
    pub name: Name,
    /// A macro takes its name in every other scope too.
    pub is_macro: bool,
    pub location: Location,
}

/// Who declared a class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provider {
    /// A header of the engine.
    Engine,
    /// A header of the game.
    #[default]
    Cpp,
    Lua,
    /// A prefab with `extends`: a subclass that is only data.
    Prefab,
    Blueprint,
}

impl Provider {
    /// Whether the compiler makes its methods from an author's script.
    pub fn is_script(self) -> bool {
        matches!(self, Provider::Lua | Provider::Blueprint)
    }
}

/// The space that an actor lives in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Domain {
    World3D,
    World2D,
    UI,
    None,
}

/// How many components of a class one actor may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cardinality {
    Single,
    Multiple,
}

/// Which of the three roots a class descends from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Object,
    Actor,
    Component,
}

/// A C++ member's access. Everything in Lua is public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    #[default]
    Public,
    Protected,
    Private,
}

/// A class and its own members. The [`crate::Registry`] answers what it inherits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    /// The qualified C++ name, which is also the registry's key.
    pub name: Name,
    pub id: Id,
    pub provider: Provider,
    pub parent: Option<Name>,
    /// What to `#include` for the definition.
    pub header: Name,
    pub location: Location,
    pub doc: String,
    pub options: ClassOptions,
    pub is_abstract: bool,
    pub is_final: bool,
    /// Why no generated subclass could be instantiated, such as a pure virtual that is not reflected.
    pub needs_cpp_subclass: Option<String>,
    pub properties: Vec<Property>,
    pub functions: Vec<Function>,
    pub components: Vec<ComponentMember>,
    pub constants: Vec<Constant>,
    /// Inherited properties, with the defaults that this class gives them.
    pub restated: Vec<Property>,
    /// One for each of its methods that is async, or that overrides one.
    pub runs: Vec<Run>,
    /// C++ members that are not reflected, which generated members must not hide or override.
    pub native_names: Vec<Name>,
}

impl Class {
    /// The other method that this one of its own is an overload of. A class has one method of each
    /// name, so the engine declares `play(name)` beside `play(first, count)` as `play_named`.
    pub fn overloaded_name<'a>(&self, method: &'a Function) -> Option<&'a str> {
        method.name.strip_suffix("_named").filter(|_| self.provider == Provider::Engine)
    }
}

/// The `EPOK_CLASS` options that subclasses inherit. A class holds only those that it states.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassOptions {
    pub blueprintable: bool,
    pub placeable: bool,
    pub spawnable: bool,
    pub scene_managed: bool,
    pub domain: Option<Domain>,
    /// The domains of the actors that may own this component.
    pub owners: Option<Vec<Domain>>,
    pub cardinality: Option<Cardinality>,
    /// Component classes, as written; [`crate::Registry::find_class`] resolves them.
    pub requires: Vec<Name>,
    pub excludes: Vec<Name>,
}

/// A field that scripts, scenes and state dumps see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    pub name: Name,
    /// The C++ member, which differs where the name is a keyword or a macro there.
    pub cpp_name: Name,
    pub id: Id,
    pub ty: Type,
    /// `None` where only the C++ compiler can evaluate the initializer.
    pub default: Option<Value>,
    /// Whether scenes may override it.
    pub editable: bool,
    pub access: Access,
    pub location: Location,
    pub doc: String,
}

impl Property {
    /// Whether the compiler added it, for a [`Run`]. No author can name it.
    pub fn is_internal(&self) -> bool {
        self.name.contains('.')
    }
}

/// A method, or the signature of a library function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: Name,
    /// The C++ name, unqualified.
    pub cpp_name: Name,
    pub id: Id,
    pub params: Vec<Param>,
    pub result: Type,
    pub flags: FunctionFlags,
    pub access: Access,
    /// The first language profile that sees it (`Since=`), normally 1.
    pub since: u8,
    pub location: Location,
    pub doc: String,
}

impl Function {
    /// The index of the parameter whose changed copy a call gives, if it has one.
    pub fn result_operand(&self) -> Option<usize> {
        self.params.iter().position(|param| param.ty == Type::Operand(Operand::Result))
    }
}

/// The `EPOK_FUNCTION` options, and what C++ says of a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FunctionFlags {
    /// Scripts may call it: `BlueprintCallable` or `BlueprintPure`.
    pub callable: bool,
    /// Scripts may override it: `BlueprintEvent`.
    pub event: bool,
    /// It changes nothing and runs no script: `BlueprintPure`.
    pub pure: bool,
    /// `Narrows`: its result refers to the class that its class operand names.
    pub narrows: bool,
    /// `Spawns`: it makes an instance of its class operand, which must be concrete and spawnable.
    pub spawns: bool,
    /// `Development`: release builds drop the call, though not its arguments' effects.
    pub development: bool,
    /// It can wait: an async method, or C++ that returns `epok::waits::Wait`.
    pub is_async: bool,
    /// A script's function with no `self`.
    pub is_static: bool,
    /// It overrides a function of an ancestor.
    pub overrides: bool,
    pub is_final: bool,
    pub is_const: bool,
    pub is_noexcept: bool,
    pub is_pure_virtual: bool,
    /// Its C++ signature says more than its reflected types, so generated code cannot override it.
    pub is_inexact: bool,
}

/// A function's parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Param {
    pub name: Name,
    pub ty: Type,
    /// C++ takes it as `const T&`, which an override must repeat.
    #[serde(default)]
    pub by_reference: bool,
    /// C++ has a default argument, so a call may leave it out.
    #[serde(default)]
    pub optional: bool,
    /// That argument as C++ writes it, to show. It is empty if a macro wrote it.
    #[serde(default)]
    pub default: String,
}

/// A reflected free function: a builtin, a service, or a game's own. Names may be overloaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LibraryFunction {
    /// The C++ namespace, such as `epok::input`; empty for the global one.
    pub namespace: Name,
    /// What to `#include` for the declaration.
    pub header: Name,
    pub function: Function,
}

impl LibraryFunction {
    /// The name that scripts call, with `::` separators.
    pub fn qualified_name(&self) -> Name {
        match self.namespace.as_str() {
            "" => self.function.name.clone(),
            namespace => format!("{namespace}::{}", self.function.name).into(),
        }
    }
}

/// An `EPOK_COMPONENT` member: a component inside every instance of an actor class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComponentMember {
    /// The `Name=` option, else the member's name.
    pub name: Name,
    pub cpp_name: Name,
    pub id: Id,
    pub class: Name,
    pub location: Location,
}

/// A named value of a class, known at compile time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constant {
    pub name: Name,
    pub ty: Type,
    pub value: Value,
    pub location: Location,
    pub doc: String,
}

impl Constant {
    /// The name of a constant that only its own file sees, which no member's can equal.
    pub fn local_name(written: &str) -> Name {
        format!("local {written}").into()
    }

    /// What its file calls it, if it is such a constant.
    pub fn as_local(&self) -> Option<&str> {
        self.name.strip_prefix("local ")
    }
}

/// A reflected enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enum {
    /// The qualified name, which is also the registry's key.
    pub name: Name,
    /// The qualified C++ type, which differs from the name only for some enums declared in Lua.
    pub cpp_name: Name,
    pub header: Name,
    /// Bytes in memory: 1, 2 or 4.
    pub size: u8,
    pub signed: bool,
    pub variants: Vec<Variant>,
    pub location: Location,
    pub doc: String,
}

/// One name of an enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub name: Name,
    pub value: i32,
}

impl Enum {
    /// The number of the variant with this name.
    pub fn value_of(&self, name: &str) -> Option<i32> {
        self.variants.iter().find(|variant| variant.name == name).map(|variant| variant.value)
    }

    /// The name of the first variant with this number.
    pub fn variant_name(&self, value: i32) -> Option<&str> {
        let variant = self.variants.iter().find(|variant| variant.value == value)?;
        Some(&variant.name)
    }
}

/// A plain struct that is passed by value: a raycast hit, a playback handle, or a script's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The qualified name, which is also the registry's key.
    pub name: Name,
    #[serde(default)]
    pub provider: Provider,
    pub header: Name,
    /// All of its data members, in order and naturally aligned.
    pub fields: Vec<Field>,
    pub location: Location,
    pub doc: String,
}

/// A data member of a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    /// What a new record has, if that is not zero.
    pub default: Option<Value>,
    pub doc: String,
}
