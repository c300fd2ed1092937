//! Custom properties, and the classes of a Tiled project that give them defaults.
//!
//! A map saves only the values that differ from a class's, and does not name its project.

use std::collections::HashMap;

use epok_model::Diagnostic;
use serde::Deserialize;
use serde_json::Value;

use super::{load, tmx};
use crate::{Result, Source};

/// The custom properties that the build understands.
const FLAGS: [&str; 3] = ["solid", "one_way", "foreground"];
/// How deep classes may nest. It also ends a class that holds itself.
const MAX_DEPTH: usize = 6;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// The class or enum of the project that it is of.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: Value,
    /// The members that a value of a class sets.
    #[serde(skip)]
    pub members: Vec<Property>,
    /// A file's path from the game's root. It is an error only if an actor is given it.
    #[serde(skip)]
    pub file: Option<Result<String, Diagnostic>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Class>,
    /// Where Tiled kept the classes of objects before 1.9.
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Class {
    pub name: String,
    #[serde(alias = "properties")]
    pub members: Vec<Property>,
}

/// The members of each class, with their defaults.
#[derive(Default)]
pub(super) struct Classes(HashMap<String, Vec<Property>>);

impl Classes {
    /// The classes of the project in the map's folder, or in the nearest one above that has one.
    pub fn of_project(map: &Source) -> Result<Self> {
        let Some(path) = find_project(map)? else { return Ok(Self::default()) };
        let file = map.rooted(&path)?;
        let project: Project = load::json(&file)?;
        let mut classes = Self::default();
        classes.add(project.property_types, &file);
        if !project.object_types_file.is_empty() {
            // Tiled names this file in every project, and writes it once it has a type.
            if let Ok(file) = file.companion(&project.object_types_file) {
                classes.add(load::parse(&file, tmx::object_types)?, &file);
            }
        }
        Ok(classes)
    }

    fn add(&mut self, classes: Vec<Class>, holder: &Source) {
        // A member's value is read by the types of its own class, which may come later.
        self.0.extend(classes.iter().map(|class| (class.name.clone(), class.members.clone())));
        for Class { name, mut members } in classes {
            self.interpret(&mut members, holder);
            self.0.insert(name, members);
        }
    }

    pub fn defaults(&self, class: &str) -> &[Property] {
        self.0.get(class).map_or(&[], Vec::as_slice)
    }

    /// Follows the paths that `holder` holds, and turns the values of classes into members.
    pub fn interpret(&self, properties: &mut [Property], holder: &Source) {
        for property in properties {
            match &property.value {
                Value::String(path) if property.kind == "file" && !path.is_empty() => {
                    property.file = Some(holder.resolve(path));
                }
                Value::Object(values) => {
                    let declared = self.defaults(&property.propertytype);
                    let member = |(name, value): (&String, &Value)| {
                        let typed = declared.iter().find(|member| member.name == *name).cloned();
                        let Property { kind, propertytype, .. } = typed.unwrap_or_default();
                        let (name, value) = (name.clone(), value.clone());
                        Property { name, kind, propertytype, value, ..Property::default() }
                    };
                    property.members = values.iter().map(member).collect();
                }
                _ => {}
            }
            self.interpret(&mut property.members, holder);
        }
    }

    /// Gives the values of classes the members that they leave at their defaults.
    pub fn complete(&self, properties: &mut [Property], depth: usize) -> Result<(), String> {
        for property in properties.iter_mut().filter(|property| property.is_class()) {
            if depth == MAX_DEPTH {
                return Err(format!("classes nest over {MAX_DEPTH} deep in `{}`", property.name));
            }
            let mut members = self.defaults(&property.propertytype).to_vec();
            overlay(&mut members, &property.members);
            self.complete(&mut members, depth + 1)?;
            property.members = members;
        }
        Ok(())
    }
}

impl Property {
    pub fn is_class(&self) -> bool {
        self.kind == "class" || self.value.is_object()
    }
}

fn find_project(map: &Source) -> Result<Option<String>> {
    let folders = map.path.rmatch_indices('/').map(|(end, _)| &map.path[..=end]).chain([""]);
    for folder in folders {
        let mut names = map.names_in(folder.trim_end_matches('/'));
        names.retain(|name| {
            !name.starts_with("._") && name.to_ascii_lowercase().ends_with(".tiled-project")
        });
        names.sort();
        match &names[..] {
            [] => {}
            [name] => return Ok(Some(format!("{folder}{name}"))),
            [first, second, ..] => {
                return Err(map.error(format!(
                    "both `{folder}{first}` and `{folder}{second}` could be the map's project; \
                     keep one there"
                )));
            }
        }
    }
    Ok(None)
}

/// Adds `over` to `under`, in place of those of the same names.
pub(super) fn overlay(under: &mut Vec<Property>, over: &[Property]) {
    for property in over {
        match under.iter_mut().find(|other| other.name == property.name) {
            Some(other) if other.is_class() && property.is_class() => {
                overlay(&mut other.members, &property.members);
            }
            Some(other) => *other = property.clone(),
            None => under.push(property.clone()),
        }
    }
}

/// Whether one of [`FLAGS`] is ticked, if it is there at all.
pub(super) fn flag(properties: &[Property], name: &str) -> Option<bool> {
    let found = properties.iter().rfind(|property| property.name.eq_ignore_ascii_case(name));
    found.map(|property| property.value == true)
}

/// Tiled makes a new property a string, which would pass for a flag that is not ticked.
pub(super) fn check_flags(properties: &[Property]) -> Result<(), String> {
    let is_flag = |name: &str| FLAGS.iter().any(|flag| flag.eq_ignore_ascii_case(name));
    match properties.iter().find(|it| is_flag(&it.name) && !it.value.is_boolean()) {
        Some(property) => Err(format!("give the property `{}` the type bool", property.name)),
        None => Ok(()),
    }
}
