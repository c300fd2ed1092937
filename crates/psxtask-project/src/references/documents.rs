//! References in TOML: scenes, prefabs, the manifest, and assets such as effects and timelines.
//!
//! Every file is read, whether or not a listed scene reaches it and whatever errors it has.

use epok_model::{AssetKind, Class, Family, Property, Type};
use epok_scene::{Data, Node};

use super::scanner::{Malformed, Scanner};
use super::{Base, Spelling, Syntax};
use crate::{MANIFEST, paths};

pub fn scan(scanner: &mut Scanner) -> Result<(), Malformed> {
    let text = str::from_utf8(scanner.bytes).map_err(|_| Malformed)?;
    let (file, error) = Node::parse_recovering(scanner.path, text);
    if scanner.path == MANIFEST {
        let settings = ["package", "metadata", "psx"].iter().try_fold(&file, |up, key| up.get(key));
        settings.into_iter().for_each(|settings| manifest(scanner, settings));
    } else if paths::scene_name(scanner.path).is_some() {
        scene(scanner, &file);
    } else if let Some(stem) = paths::prefab_name(scanner.path) {
        let class = scanner.find_class(stem);
        class.into_iter().for_each(|class| scanner.use_class(0..0, class));
        object(scanner, &file, class);
    } else {
        asset(scanner, "", &file);
    }
    error.map_or(Ok(()), |_| Err(Malformed))
}

fn manifest(scanner: &mut Scanner, settings: &Node) {
    for (name, _, value) in settings.entries().into_iter().flatten() {
        match name {
            "scenes" => {
                texts(value).for_each(|(node, name)| scanner.scene(node.span.clone(), name))
            }
            "pools" => {
                for (class, key, _) in value.entries().into_iter().flatten() {
                    scanner.class(key.span.clone(), class);
                }
            }
            // The one setting that names a folder.
            "lua_include" => {
                let spelling =
                    Spelling::Path { base: Base::Root, syntax: Syntax::Quoted, fragment: None };
                if let Some(folder) = value.text("").ok().and_then(|text| paths::follow("", text)) {
                    scanner.add(value.span.clone(), folder, spelling);
                }
            }
            "title" | "save_id" => {}
            _ => files(scanner, value),
        }
    }
}

fn scene(scanner: &mut Scanner, file: &Node) {
    for (node, name) in file.each("include").iter().flat_map(texts) {
        scanner.scene(node.span.clone(), name);
    }
    for node in file.each("script").iter().chain(file.each("actor")) {
        classes(scanner, node);
        object(scanner, node, None);
    }
}

/// An actor's or a component's table, or a whole prefab. Its `class` may be given elsewhere.
fn object<'a>(scanner: &mut Scanner<'a>, table: &Node, class: Option<&'a Class>) {
    let written = table.get("class").and_then(|node| node.text("").ok());
    let class = written.and_then(|written| scanner.find_class(written)).or(class);
    // In a map, `at` picks objects by the classes that a rename changes there too.
    let is_from_map = table.get("from").and_then(|from| from.text("").ok()).is_some_and(|from| {
        matches!(&*paths::split_extension(from).1, "tmx" | "tmj" | "json" | "xml")
    });
    for (key, _, node) in table.entries().into_iter().flatten() {
        match key {
            "class" | "extends" => classes(scanner, node),
            "at" if is_from_map => classes(scanner, node),
            "from" => files(scanner, node),
            "properties" => properties(scanner, node, class),
            "override" => node.items().iter().for_each(|inner| object(scanner, inner, class)),
            "child" => node.items().iter().for_each(|inner| object(scanner, inner, None)),
            "component" => {
                for inner in node.items() {
                    inner
                        .get("name")
                        .into_iter()
                        .for_each(|name| component_name(scanner, name, ""));
                    object(scanner, inner, None);
                }
            }
            _ => {}
        }
    }
}

fn properties(scanner: &mut Scanner, table: &Node, class: Option<&Class>) {
    for (name, _, node) in table.entries().into_iter().flatten() {
        let types = scanner.property_types(class, name);
        if types.is_empty() {
            files(scanner, node);
        }
        types.into_iter().for_each(|ty| value(scanner, node, ty));
    }
}

fn value(scanner: &mut Scanner, node: &Node, ty: &Type) {
    match ty {
        Type::Asset(Some(AssetKind::Text)) => {}
        _ if ty.is_scene() => {
            texts(node).for_each(|(node, name)| scanner.scene(node.span.clone(), name));
        }
        Type::Asset(_) => files(scanner, node),
        Type::Class(_) => classes(scanner, node),
        Type::Ref(_) => component_name(scanner, node, "/"),
        Type::Array(element, _) => {
            node.items().iter().for_each(|item| value(scanner, item, element))
        }
        Type::Record(name) => {
            for field in scanner.analysis.registry.record(name).iter().flat_map(|r| &r.fields) {
                node.get(&field.name)
                    .into_iter()
                    .for_each(|given| value(scanner, given, &field.ty));
            }
        }
        _ => {}
    }
}

/// A component is named after its class, unless it is given a name. So a name after `separator`
/// that is a component's class follows that class, both where it is given and where it is used.
fn component_name(scanner: &mut Scanner, node: &Node, separator: &str) {
    let Data::Text(text) = &node.data else { return };
    let name = text.rsplit_once('/').map_or(text.as_str(), |(_, name)| name);
    let registry = &scanner.analysis.registry;
    if text.ends_with(&format!("{separator}{name}")) && registry.family(name) == Family::Component {
        let with_quote = name.len() + 1;
        scanner.class(node.span.end.saturating_sub(with_quote)..node.span.end, name);
    }
}

/// An effect, a timeline or an asset's settings.
fn asset(scanner: &mut Scanner, key: &str, node: &Node) {
    match &node.data {
        Data::List(items) => items.iter().for_each(|item| asset(scanner, key, item)),
        Data::Text(_) if matches!(key, "class" | "component") => classes(scanner, node),
        Data::Text(_) => files(scanner, node),
        _ => {
            let entries = node.entries().into_iter().flatten();
            entries.for_each(|(key, _, value)| asset(scanner, key, value));
        }
    }
}

fn files(scanner: &mut Scanner, node: &Node) {
    texts(node).for_each(|(node, path)| scanner.rooted(node.span.clone(), path, Syntax::Quoted));
}

fn classes(scanner: &mut Scanner, node: &Node) {
    texts(node).for_each(|(node, class)| scanner.class(node.span.clone(), class));
}

/// The node if it is text, or the texts in it if it is a list.
fn texts(node: &Node) -> impl Iterator<Item = (&Node, &str)> {
    node.items().iter().filter_map(|item| match &item.data {
        Data::Text(text) => Some((item, text.as_str())),
        _ => None,
    })
}

impl<'a> Scanner<'a> {
    /// The type of a property, given its name or its id. Where the class is unknown or lacks it,
    /// the types that it has in any class.
    pub fn property_types(&self, class: Option<&Class>, name: &str) -> Vec<&'a Type> {
        let registry = &self.analysis.registry;
        let is_it = |p: &&Property| p.name == name || p.id.as_str().eq_ignore_ascii_case(name);
        let ancestry = class.into_iter().flat_map(|class| registry.ancestry(&class.name));
        if let Some(property) = ancestry.flat_map(|class| &class.properties).find(is_it) {
            return vec![&property.ty];
        }
        let all = registry.classes().flat_map(|class| &class.properties);
        all.filter(is_it).map(|property| &property.ty).collect()
    }

    /// The text of a custom property that an editor of maps or models gave to a future actor.
    pub fn custom_property(&mut self, name: &str, text: &super::trees::Text) {
        let types = self.property_types(None, name);
        if types.iter().any(|ty| matches!(ty, Type::Class(_))) {
            self.class(text.span.clone(), &text.value);
        }
        if types.iter().any(|ty| matches!(ty, Type::Asset(kind) if *kind != Some(AssetKind::Text)))
        {
            self.rooted(text.span.clone(), &text.value, text.syntax);
        }
    }
}
