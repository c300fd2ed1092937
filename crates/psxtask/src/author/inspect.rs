//! Prints an inspection as columns of text, or as JSON.

use psxtask_project::inspect::{
    ActorView, ClassSummary, ClassView, GameView, Inspection, MethodView, ObjectView, PropertyView,
};
use serde::Serialize;

use crate::Ui;

#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Message<'a> {
    Inspect(&'a Inspection),
}

/// A heading with rows under it.
#[derive(Default)]
struct Section {
    title: String,
    rows: Vec<Row>,
    sections: Vec<Section>,
}

#[derive(Default)]
struct Row {
    name: String,
    ty: String,
    value: String,
    note: String,
}

pub fn show(ui: &Ui, inspection: &Inspection) {
    if ui.is_json() {
        return ui.json(&Message::Inspect(inspection));
    }
    let section = match inspection {
        Inspection::Game(view) => game(view),
        Inspection::Class(view) => class(view),
        Inspection::Scene(view) => Section {
            title: format!("scene {}", view.name),
            rows: Vec::new(),
            sections: view.actors.iter().map(actor).collect(),
        },
    };
    ui.result(section.render(0).trim_end());
}

fn game(view: &GameView) -> Section {
    let row = |class: &ClassSummary| Row {
        name: class.name.clone(),
        ty: class.parent.iter().map(|parent| format!(": {parent}")).collect(),
        note: class.file.clone().unwrap_or_default(),
        ..Row::default()
    };
    let (own, engine): (Vec<_>, Vec<_>) = view.classes.iter().partition(|c| c.file.is_some());
    let scenes = view.scenes.iter().enumerate().map(|(index, scene)| Row {
        name: scene.name.clone(),
        note: format!("index {index}, {} actors", scene.actors),
        ..Row::default()
    });
    let sections = vec![
        Section::of("scenes", scenes),
        Section::of("classes", own.into_iter().map(row)),
        Section::of("engine classes", engine.into_iter().map(row)),
    ];
    Section { sections, ..Section::default() }
}

fn class(view: &ClassView) -> Section {
    let properties = view.properties.iter().map(|shown| {
        let row = property(shown);
        Row { note: words([origin(&shown.inherited_from), row.note.clone()]), ..row }
    });
    let part = |part: &ObjectView| Row {
        name: part.name.clone(),
        ty: part.class.clone(),
        ..Row::default()
    };
    let facts = [("file", view.file.clone()), ("id", view.id.clone())];
    Section {
        title: format!("class {}", view.ancestry.join(" : ")),
        rows: facts.map(|(name, note)| Row { name: name.into(), note, ..Row::default() }).into(),
        sections: [
            Section::of("properties", properties),
            Section::of("constants", view.constants.iter().map(property)),
            Section::of("components", view.components.iter().map(part)),
            Section::of("methods", view.methods.iter().map(method)),
        ]
        .into_iter()
        .chain(view.children.iter().map(actor))
        .collect(),
    }
}

fn actor(view: &ActorView) -> Section {
    let object = |kind: &str, view: &ObjectView| {
        let title = format!("{kind} {}: {}", view.name, view.class);
        Section::of(&title, view.properties.iter().map(property))
    };
    let quoted = |name: &Option<String>| name.as_ref().map(|name| format!("{name:?}"));
    let relations = [
        ("active", (!view.active).then(|| "false".into())),
        ("parent", quoted(&view.parent)),
        ("attach", quoted(&view.attach)),
    ];
    let row = |(name, value): (&str, Option<String>)| {
        Some(Row { name: name.into(), value: value?, ..Row::default() })
    };
    let mut section = object(if view.is_child { "child" } else { "actor" }, &view.object);
    section.rows.extend(relations.into_iter().filter_map(row));
    section.sections = view.components.iter().map(|part| object("component", part)).collect();
    section
}

/// One of an object's values, and where it comes from.
fn property(view: &PropertyView) -> Row {
    let default = view.default.as_ref().map_or("(set in C++)".into(), |value| value.text.clone());
    let (value, note) = match &view.set {
        Some(set) => {
            let kind = if set.is_in_prefab { "prefab" } else { "override" };
            let place = format!("{}:{}", set.location.file, set.location.line);
            (set.value.text.clone(), format!("{kind} at {place}, default {default}"))
        }
        None if view.is_hidden => (default, "hidden".into()),
        None => (default, String::new()),
    };
    Row { name: view.name.clone(), ty: view.ty.clone(), value, note }
}

fn method(view: &MethodView) -> Row {
    let parameters: Vec<_> =
        view.parameters.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
    let result: String = view.result.iter().map(|result| format!(": {result}")).collect();
    let role = match (view.is_override, view.is_event) {
        (true, _) => "override",
        (_, true) => "event",
        _ => "",
    };
    Row {
        name: format!("{}({}){result}", view.name, parameters.join(", ")),
        note: words([role.into(), origin(&view.inherited_from)]),
        ..Row::default()
    }
}

fn origin(inherited_from: &Option<String>) -> String {
    inherited_from.iter().map(|class| format!("from {class}")).collect()
}

fn words(parts: [String; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

impl Section {
    fn of(title: &str, rows: impl Iterator<Item = Row>) -> Section {
        Section { title: title.into(), rows: rows.collect(), sections: Vec::new() }
    }

    fn render(&self, depth: usize) -> String {
        let (mut text, inner) = match self.title.as_str() {
            "" => (String::new(), depth),
            title => (format!("{:depth$}{title}\n", ""), depth + 2),
        };
        let cells = |row: &Row| {
            let value =
                if row.value.is_empty() { String::new() } else { format!("= {}", row.value) };
            [row.name.clone(), row.ty.clone(), value, row.note.clone()]
        };
        let rows: Vec<_> = self.rows.iter().map(cells).collect();
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: [usize; 4] = std::array::from_fn(width);
        for row in &rows {
            let columns = row.iter().zip(widths).filter(|(_, width)| *width > 0);
            let line: String = columns.map(|(cell, width)| format!("{cell:width$}  ")).collect();
            text += &format!("{:inner$}{}\n", "", line.trim_end());
        }
        // An actor is worth its heading even with no values; an empty list of members is not.
        let shown = self
            .sections
            .iter()
            .filter(|section| !section.rows.is_empty() || section.title.contains(':'));
        text.extend(shown.map(|section| section.render(inner)));
        text
    }
}
