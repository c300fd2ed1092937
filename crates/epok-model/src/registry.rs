//! The one table of every class, enum, record and library function.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::hierarchy::Hierarchy;
use crate::{
    Class, ClassOptions, ComponentMember, Declarations, Domain, Enum, Family, Function, Global,
    LibraryFunction, Name, Property, Record, Type, cpp_name, engine, script_name,
};

/// Every declaration of a game, whoever made it. All iteration is in name order.
///
/// Queries take a class's key and answer as for an empty root class if there is none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Registry {
    classes: Hierarchy,
    enums: BTreeMap<Name, Enum>,
    records: BTreeMap<Name, Record>,
    functions: BTreeMap<Name, Vec<LibraryFunction>>,
    globals: BTreeMap<Name, Global>,
}

impl Registry {
    /// Adds a provider's declarations, replacing any of the same name.
    pub fn extend(&mut self, declarations: Declarations) {
        declarations.classes.into_iter().for_each(|class| self.insert_class(class));
        declarations.enums.into_iter().for_each(|declared| self.insert_enum(declared));
        self.records.extend(declarations.records.into_iter().map(|r| (r.name.clone(), r)));
        self.globals.extend(declarations.globals.into_iter().map(|g| (g.name.clone(), g)));
        for function in declarations.functions {
            let overloads = self.functions.entry(function.qualified_name()).or_default();
            if !overloads.contains(&function) {
                overloads.push(function);
            }
        }
    }

    /// Adds or replaces a class.
    pub fn insert_class(&mut self, class: Class) {
        self.classes.insert(class);
    }

    /// Adds or replaces an enum.
    pub fn insert_enum(&mut self, declared: Enum) {
        self.enums.insert(declared.name.clone(), declared);
    }

    /// Adds or replaces a record.
    pub fn insert_record(&mut self, declared: Record) {
        self.records.insert(declared.name.clone(), declared);
    }

    /// Removes a record.
    pub fn remove_record(&mut self, name: &str) {
        self.records.remove(name);
    }

    /// Removes the class that a script declares, with its enums and records.
    pub fn remove_script(&mut self, path: &str) {
        let Some(name) = self.script_at(path).map(|class| class.name.clone()) else { return };
        let prefix = format!("{name}::");
        self.classes.remove(&name);
        self.enums.retain(|key, _| !key.starts_with(&prefix));
        self.records.retain(|key, _| !key.starts_with(&prefix));
    }

    /// The class that the Lua file or the Blueprint at this path declares.
    pub fn script_at(&self, path: &str) -> Option<&Class> {
        let (stem, _) = path.rsplit('/').next()?.rsplit_once('.')?;
        self.class(stem).filter(|class| class.provider.is_script() && class.location.file == path)
    }

    /// The class with exactly this C++ name.
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.get(name)
    }

    /// For a provider that declares its members in several passes. A new name or parent needs
    /// [`Registry::insert_class`].
    pub fn class_mut(&mut self, name: &str) -> Option<&mut Class> {
        self.classes.get_mut(name)
    }

    /// The class that an author means: either separator, and the engine's without `epok`.
    pub fn find_class(&self, written: &str) -> Option<&Class> {
        let name = cpp_name(written);
        self.class(&name).or_else(|| self.class(&format!("epok::{name}")))
    }

    /// The same, or else the class with this id, as scenes may name one.
    pub fn find_class_or_id(&self, written: &str) -> Option<&Class> {
        let has_id = |class: &&Class| class.id.as_str().eq_ignore_ascii_case(written);
        self.find_class(written).or_else(|| self.classes().find(has_id))
    }

    /// The enum with exactly this name.
    pub fn enumeration(&self, name: &str) -> Option<&Enum> {
        self.enums.get(name)
    }

    /// The record with exactly this C++ name.
    pub fn record(&self, name: &str) -> Option<&Record> {
        self.records.get(name)
    }

    /// The library functions with this qualified name, such as `epok::input::held`.
    pub fn overloads(&self, qualified_name: &str) -> &[LibraryFunction] {
        self.functions.get(qualified_name).map_or(&[], Vec::as_slice)
    }

    /// What the game's C++ declares under this name at global scope.
    pub fn global(&self, name: &str) -> Option<&Global> {
        self.globals.get(name)
    }

    /// Whether the game's C++ defines a macro of this name, which generated code must then avoid.
    pub fn is_macro(&self, name: &str) -> bool {
        self.global(name).is_some_and(|global| global.is_macro)
    }

    /// Every class.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter()
    }

    /// Every enum.
    pub fn enums(&self) -> impl Iterator<Item = &Enum> {
        self.enums.values()
    }

    /// The enums declared directly in a class, each with its name there.
    pub fn enums_of(&self, class: &str) -> impl Iterator<Item = (&str, &Enum)> {
        let prefix = format!("{class}::");
        self.enums
            .range(Name::from(&prefix)..)
            .map_while(move |(name, declared)| Some((name.strip_prefix(&prefix)?, declared)))
            .filter(|(name, _)| !name.contains("::"))
    }

    /// Every record.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }

    /// The records that a script declares, each with its name there.
    pub fn records_of(&self, class: &str) -> impl Iterator<Item = (&str, &Record)> {
        let prefix = format!("{class}::");
        self.records
            .range(Name::from(&prefix)..)
            .map_while(move |(name, declared)| Some((name.strip_prefix(&prefix)?, declared)))
            .filter(|(_, declared)| declared.provider.is_script())
    }

    /// Every library function, each overload on its own.
    pub fn library_functions(&self) -> impl Iterator<Item = &LibraryFunction> {
        self.functions.values().flatten()
    }

    /// The class itself, then its parent, up to the root.
    pub fn ancestry<'a>(&'a self, class: &str) -> impl Iterator<Item = &'a Class> + use<'a> {
        self.classes.ancestry(class)
    }

    /// The root, then each descendant down to the class itself.
    pub fn lineage(&self, class: &str) -> Vec<&Class> {
        let mut lineage: Vec<_> = self.ancestry(class).collect();
        lineage.reverse();
        lineage
    }

    /// Whether `class` is `base` or descends from it.
    pub fn is_a(&self, class: &str, base: &str) -> bool {
        self.ancestry(class).any(|ancestor| ancestor.name == base)
    }

    /// Whether the class is an actor, a component or neither.
    pub fn family(&self, class: &str) -> Family {
        let root = |ancestor: &Class| match ancestor.name.as_str() {
            engine::ACTOR => Some(Family::Actor),
            engine::COMPONENT => Some(Family::Component),
            _ => None,
        };
        self.ancestry(class).find_map(root).unwrap_or(Family::Object)
    }

    /// The class's options with those that it inherits.
    pub fn options(&self, class: &str) -> ClassOptions {
        let mut all = ClassOptions::default();
        for Class { options, .. } in self.ancestry(class) {
            all.blueprintable |= options.blueprintable;
            all.placeable |= options.placeable;
            all.spawnable |= options.spawnable;
            all.scene_managed |= options.scene_managed;
            all.domain = all.domain.or(options.domain);
            all.owners = all.owners.or_else(|| options.owners.clone());
            all.cardinality = all.cardinality.or(options.cardinality);
            all.requires.extend_from_slice(&options.requires);
            all.excludes.extend_from_slice(&options.excludes);
        }
        all
    }

    /// The domain whose transform or rect the class's bodies address.
    ///
    /// A component that admits several domains addresses the first of 3D, 2D and UI among them.
    pub fn domain(&self, class: &str) -> Domain {
        let domain = if self.family(class) == Family::Component {
            let admitted = |c: &Class| c.options.owners.iter().flatten().copied().min();
            self.ancestry(class).find_map(|c| admitted(c).or(c.options.domain))
        } else {
            self.ancestry(class).find_map(|ancestor| ancestor.options.domain)
        };
        domain.unwrap_or(Domain::None)
    }

    /// All properties with the classes that declare them, the root's first.
    pub fn properties(&self, class: &str) -> Vec<(&Class, &Property)> {
        self.inherited(class, |class| &class.properties)
    }

    /// All component members with the classes that declare them, the root's first.
    pub fn component_members(&self, class: &str) -> Vec<(&Class, &ComponentMember)> {
        self.inherited(class, |class| &class.components)
    }

    /// The property of this name, and the class that declares it.
    pub fn property(&self, class: &str, name: &str) -> Option<(&Class, &Property)> {
        self.ancestry(class).find_map(|c| Some((c, c.properties.iter().find(|p| p.name == name)?)))
    }

    /// The most derived method of this name, and the class that declares it.
    pub fn method(&self, class: &str, name: &str) -> Option<(&Class, &Function)> {
        self.ancestry(class).find_map(|c| Some((c, c.functions.iter().find(|f| f.name == name)?)))
    }

    /// A reflected pure virtual method that nothing down to this class overrides.
    pub fn pure_virtual(&self, class: &str) -> Option<&Function> {
        let functions = self.ancestry(class).flat_map(|ancestor| &ancestor.functions);
        let pure = functions.filter(|function| function.flags.is_pure_virtual);
        let latest = pure.filter_map(|function| self.method(class, &function.name));
        latest.map(|(_, function)| function).find(|function| function.flags.is_pure_virtual)
    }

    /// A type as scripts write it, such as `ActorRef<Guard>`.
    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Ref(class) => {
                let (family, root) = match self.family(class) {
                    Family::Actor => ("ActorRef", engine::ACTOR),
                    Family::Component => ("ComponentRef", engine::COMPONENT),
                    Family::Object => ("ObjectRef", engine::OBJECT),
                };
                if class == root {
                    family.into()
                } else {
                    format!("{family}<{}>", script_name(class))
                }
            }
            Type::Array(element, 0) => format!("{}[]", self.type_name(element)),
            Type::Array(element, len) => format!("{}[{len}]", self.type_name(element)),
            other => other.to_string(),
        }
    }

    fn inherited<T>(&self, class: &str, own: fn(&Class) -> &Vec<T>) -> Vec<(&Class, &T)> {
        let lineage = self.lineage(class).into_iter();
        lineage.flat_map(|class| own(class).iter().map(move |member| (class, member))).collect()
    }
}
