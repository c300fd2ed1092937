//! The names in scenes, prefabs and timelines, whatever errors they have.

use epok_compiler::{Lookup, Scope, Span};
use epok_model::{Class, Family, Intrinsic, Name, Operand, Registry, Type, engine};
use epok_scene::{ACTOR_KEYS, Data, Instance, Node};

use super::Queries;
use super::completion::CURSOR;
use crate::paths;

pub fn lookups(queries: &Queries, path: &str, text: &str) -> Vec<Lookup> {
    let (file, _) = Node::parse_recovering(path, text);
    let mut walker = Walker::new(queries, text);
    if paths::scene_name(path).is_some() {
        walker.scene(&file);
    } else if let Some(stem) = paths::prefab_name(path) {
        walker.keys(&file, &["extends", "properties", "component", "child"], true);
        let extended = walker.class(file.get("extends"), engine::OBJECT);
        walker.object(&file, queries.registry.find_class(stem).or(extended), None);
    } else if file.get("track").or(file.get("marker")).is_some() {
        walker.timeline(&file);
    }
    walker.found
}

/// Gathers the lookups of one TOML file.
pub struct Walker<'a> {
    queries: &'a Queries<'a>,
    registry: &'a Registry,
    text: &'a str,
    pub found: Vec<Lookup>,
}

impl<'a> Walker<'a> {
    pub fn new(queries: &'a Queries<'a>, text: &'a str) -> Walker<'a> {
        Walker { queries, registry: &queries.registry, text, found: Vec::new() }
    }

    /// The characters of a key or a string, without its quotes.
    pub fn span(&self, node: &Node) -> Option<Span> {
        let is_text =
            matches!(node.data, Data::Text(_)) && self.text.get(node.span.clone()).is_some();
        is_text.then(|| Span::new(node.span.start, node.span.end).unquoted(self.text))
    }

    pub fn note(&mut self, node: &Node, scope: Scope) {
        self.found.extend(self.span(node).map(|span| Lookup { span, scope }));
    }

    /// Notes what a string holds before the `separator`, and gives the span of the rest.
    pub fn note_start(&mut self, node: &Node, separator: char, scope: Scope) -> Option<Span> {
        let span = self.span(node)?;
        let end = span.of(self.text).find(separator).map(|at| span.start() + at);
        self.found.push(Lookup { span: Span::new(span.start(), end.unwrap_or(span.end())), scope });
        end.map(|end| Span::new(end + 1, span.end()))
    }

    /// Notes the key that is being typed, if the table has it.
    pub fn keys(&mut self, table: &Node, known: &[&str], has_transform: bool) {
        for (_, key, _) in entries(table).filter(|(name, ..)| name.contains(CURSOR)) {
            let places = Intrinsic::ALL.map(Intrinsic::name).into_iter().filter(|_| has_transform);
            let unused = known.iter().copied().chain(places).filter(|it| table.get(it).is_none());
            self.note(key, Scope::words(unused));
        }
    }

    fn scene(&mut self, file: &Node) {
        self.keys(file, &["include", "script", "actor"], false);
        for name in file.each("include") {
            self.note(name, Scope::Values(Type::Operand(Operand::SceneName)));
        }
        for script in file.each("script") {
            self.keys(script, &["class", "name", "properties", "component"], false);
            let class = self.class(script.get("class").or(Some(script)), engine::SCENE_SCRIPT);
            self.object(script, class, None);
        }
        for actor in file.each("actor") {
            self.keys(actor, &[&ACTOR_KEYS[..], &["from", "at", "override"]].concat(), true);
            let class = self.class(actor.get("class"), engine::ACTOR);
            actor.get("from").inspect(|level| self.note(level, Scope::Values(Type::Asset(None))));
            self.object(actor, class, None);
            for own in actor.each("override") {
                self.keys(own, &ACTOR_KEYS, true);
                let class = self.class(own.get("class"), engine::ACTOR).or(class);
                self.object(own, class, None);
            }
        }
    }

    /// An actor's or a component's table, or a prefab. It may override what is `inherited`.
    fn object(&mut self, table: &Node, class: Option<&'a Class>, inherited: Option<&'a Instance>) {
        let prefabs = &self.queries.snapshot.analysis().prefabs;
        let inherited = inherited.or_else(|| prefabs.get(&class?.name));
        let is_actor = class.is_none_or(|it| self.registry.family(&it.name) == Family::Actor);
        let actors = || Scope::Values(Type::Ref(engine::ACTOR.into()));
        for (key, _, node) in entries(table) {
            match key {
                // A new name is no use of an old one.
                "name" if is_actor && !node.text("").is_ok_and(|it| it.contains(CURSOR)) => {
                    self.note(node, actors());
                }
                "parent" | "attach" | "inside" => self.note(node, actors()),
                "properties" => class.into_iter().for_each(|class| self.properties(node, class)),
                "component" => {
                    node.items().iter().for_each(|it| self.component(it, class, inherited))
                }
                "child" => node.items().iter().for_each(|it| self.child(it, inherited)),
                _ => {}
            }
        }
    }

    fn component(
        &mut self,
        table: &Node,
        owner: Option<&'a Class>,
        inherited: Option<&'a Instance>,
    ) {
        self.keys(table, &["class", "name", "properties"], false);
        let (registry, name) = (self.registry, text_at(table, "name"));
        let added =
            inherited.into_iter().flat_map(|it| &it.components).map(|it| (&*it.name, &it.class));
        let members = owner.into_iter().flat_map(|owner| registry.component_members(&owner.name));
        let mut known = added.chain(members.map(|(_, member)| (&*member.name, &member.class)));
        let overridden = known.find(|it| Some(it.0) == name).and_then(|it| registry.class(it.1));
        if let Some(class) = self.class(table.get("class"), engine::COMPONENT).or(overridden) {
            self.object(table, Some(class), None);
        }
    }

    fn child(&mut self, table: &Node, owner: Option<&'a Instance>) {
        self.keys(table, &ACTOR_KEYS, true);
        let mut children = owner.into_iter().flat_map(|owner| owner.actors().skip(1));
        let overridden = children.find(|child| Some(&*child.name) == text_at(table, "name"));
        let class = self.class(table.get("class"), engine::ACTOR);
        let class = class.or_else(|| self.registry.class(&overridden?.class));
        self.object(table, class, overridden);
    }

    fn properties(&mut self, table: &Node, class: &Class) {
        let registry = self.registry;
        for (name, key, value) in entries(table) {
            self.note(key, Scope::Properties(class.name.clone()));
            let mut all = registry.ancestry(&class.name).flat_map(|class| &class.properties);
            let property =
                all.find(|it| it.name == name || it.id.as_str().eq_ignore_ascii_case(name));
            property.inspect(|property| self.value(value, &property.ty));
        }
    }

    pub fn value(&mut self, node: &Node, ty: &Type) {
        match ty {
            Type::Array(element, _) => {
                node.items().iter().for_each(|item| self.value(item, element))
            }
            Type::Record(record) if node.get("constant").or(node.get("from")).is_none() => {
                let fields = self.registry.record(record).map_or(&[][..], |it| &it.fields);
                for (name, key, value) in entries(node) {
                    self.note(key, Scope::Parts(ty.clone()));
                    fields
                        .iter()
                        .find(|it| it.name == name)
                        .inspect(|it| self.value(value, &it.ty));
                }
            }
            Type::Ref(_) => _ = self.note_start(node, '/', Scope::Values(ty.clone())),
            _ => self.note(node, Scope::Values(ty.clone())),
        }
    }

    fn timeline(&mut self, file: &Node) {
        let registry = self.registry;
        let own = self.class(file.get("class"), engine::OBJECT).map(|class| class.name.clone());
        for table in file.each("track").iter().chain(file.each("marker")) {
            let mut class: Option<Name> = own.clone().or(Some(engine::ACTOR.into()));
            if let (Some(target), Some(holder)) = (table.get("target"), &class) {
                self.note(target, Scope::Members(holder.clone()));
                class = match target.text("").ok().and_then(|name| registry.property(holder, name))
                {
                    Some((_, epok_model::Property { ty: Type::Ref(class), .. })) => {
                        Some(class.clone())
                    }
                    _ => None,
                };
            }
            let component = self.class(table.get("component"), engine::COMPONENT);
            let Some(class) = component.map(|it| it.name.clone()).or(class) else { continue };
            table.get("event").inspect(|event| self.note(event, Scope::Methods(class.clone())));
            let Some(driven) = table.get("property") else { continue };
            self.note_start(driven, '.', Scope::Members(class.clone()));
            if let Some((_, property)) =
                driven.text("").ok().and_then(|it| registry.property(&class, it))
            {
                let values = table.each("keys").iter().filter_map(|key| key.items().get(1));
                values.for_each(|value| self.value(value, &property.ty));
            }
        }
    }

    /// Notes a node that should name a subclass of `base`, and gives the class that it names.
    fn class(&mut self, node: Option<&Node>, base: &str) -> Option<&'a Class> {
        self.note(node?, Scope::Values(Type::Class(base.into())));
        self.registry.find_class_or_id(node?.text("").ok()?)
    }
}

pub fn entries(table: &Node) -> impl Iterator<Item = (&str, &Node, &Node)> {
    table.entries().into_iter().flatten()
}

pub fn text_at<'n>(table: &'n Node, key: &str) -> Option<&'n str> {
    table.get(key)?.text("").ok()
}
