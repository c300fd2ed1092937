//! The objects of a map, from which a scene places actors.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::{Value, json};

use super::cells::Cell;
use super::document::{self, Layer, Map};
use super::load;
use super::properties::{Property, overlay};
use crate::{Result, Source};

/// An object that has a class.
#[derive(Debug, Clone, PartialEq)]
pub struct Object {
    /// Its name in Tiled, or else its class and its id, such as `Coin_12`. A name that an earlier
    /// object has is followed by the id, as in `exit#7`.
    pub name: String,
    /// Its class in Tiled, or else its tile's.
    pub class: String,
    /// Its centre, in pixels from the map's origin.
    pub position: [f64; 2],
    /// Degrees clockwise.
    pub rotation: f64,
    /// How a tile object is resized; negative where it is flipped.
    pub scale: [f64; 2],
    /// Whether Tiled shows it.
    pub visible: bool,
    /// Its custom properties, over its template's and its tile's. An object is given by its name,
    /// and a file by its path from the game's root.
    pub properties: BTreeMap<String, Value>,
    /// The other members of its class in the Tiled project.
    pub defaults: BTreeMap<String, Value>,
    /// Its byte offset in a TMX file, or 0.
    pub offset_in_file: usize,
}

impl Object {
    /// The object as a scene would write its actor.
    pub fn table(&self) -> Value {
        // A class may have members that are for the editor alone, so they are not `properties`.
        let mut table = json!({
            "position": self.position,
            "rotation": self.rotation,
            "properties": self.properties,
            "extras": self.defaults,
        });
        if self.scale != [1.0; 2] {
            table["scale"] = json!(self.scale);
        }
        if !self.visible {
            table["active"] = json!(false);
        }
        table
    }
}

/// Reads the objects of every visible object layer, in the file's order.
pub fn objects(source: &Source) -> Result<Vec<Object>> {
    let (map, classes) = load::map(source)?;
    let layers = map.layers.iter().filter(|layer| layer.is_visible());
    let all = layers.flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
    let placed: Vec<_> = all.filter(|(_, object)| !class(&map, object).is_empty()).collect();
    let mut taken = HashSet::new();
    let mut unique =
        |name: String, id| if taken.insert(name.clone()) { name } else { format!("{name}#{id}") };
    let names: Vec<_> = placed.iter().map(|(_, it)| unique(name(&map, it), it.id)).collect();
    // An object with no class may stand for an actor of its name that the scene places.
    let named = map.layers.iter().filter(|layer| layer.is_visible()).flat_map(|it| &it.objects);
    let mut by_id: HashMap<_, _> = named.map(|it| (it.id, name(&map, it))).collect();
    by_id.extend(placed.iter().map(|(_, object)| object.id).zip(names.iter().cloned()));

    let convert = |(&(layer, object), name): (&(&Layer, &document::Object), String)| {
        let class = class(&map, object);
        let mut own = tile(&map, object).map_or(Vec::new(), |tile| tile.properties.clone());
        overlay(&mut own, &object.properties);
        let mut all = classes.defaults(class).to_vec();
        overlay(&mut all, &own);
        classes.complete(&mut all, 0).map_err(|why| source.error_at(object.offset_in_file, why))?;
        let (properties, defaults) = values(&all, &by_id)?
            .into_iter()
            .partition(|(name, _)| own.iter().any(|property| property.name == *name));
        let shape = Shape::of(&map, object);
        Ok(Object {
            name,
            class: class.to_owned(),
            position: [0, 1].map(|axis| [layer.offsetx, layer.offsety][axis] + shape.centre[axis]),
            rotation: shape.rotation,
            scale: shape.scale,
            visible: object.visible != Some(false),
            properties,
            defaults,
            offset_in_file: object.offset_in_file,
        })
    };
    placed.iter().zip(names).map(convert).collect()
}

/// The properties that are set, as a scene would write them.
fn values(
    properties: &[Property],
    names: &HashMap<u32, String>,
) -> Result<BTreeMap<String, Value>> {
    let mut set = BTreeMap::new();
    for property in properties {
        let value = match property.kind.as_str() {
            _ if property.is_class() => Some(json!(values(&property.members, names)?)),
            "object" => {
                let id = property.value.as_u64().and_then(|id| u32::try_from(id).ok());
                id.filter(|&id| id != 0).and_then(|id| names.get(&id)).map(|name| json!(name))
            }
            "file" => property.file.clone().transpose()?.map(Value::from),
            "color" if property.value == "" => None,
            _ => Some(property.value.clone()),
        };
        set.extend(value.map(|value| (property.name.clone(), value)));
    }
    Ok(set)
}

fn tile<'a>(map: &'a Map, object: &document::Object) -> Option<&'a document::Tile> {
    map.tile(Cell(object.gid?).gid())
}

pub(super) fn class<'a>(map: &'a Map, object: &'a document::Object) -> &'a str {
    match tile(map, object) {
        Some(tile) if object.class.is_empty() => &tile.class,
        _ => &object.class,
    }
}

fn name(map: &Map, object: &document::Object) -> String {
    let given = object.name.clone().filter(|name| !name.is_empty());
    given.unwrap_or_else(|| format!("{}_{}", class(map, object), object.id))
}

/// Where an object is in its layer.
pub(super) struct Shape {
    pub centre: [f64; 2],
    pub size: [f64; 2],
    pub scale: [f64; 2],
    pub rotation: f64,
}

impl Shape {
    /// An object turns about the point that its position gives: a rectangle's top left corner, a
    /// polygon's origin, or the point of a tile that its tileset chooses.
    pub fn of(map: &Map, object: &document::Object) -> Self {
        let mut size = [object.width, object.height].map(|side| side.unwrap_or(0.0));
        let mut scale = [1.0; 2];
        let mut to_centre = size.map(|side| side / 2.0);
        let tile = object.gid.map(Cell).and_then(|cell| Some((cell, map.locate(cell.gid())?)));
        if let Some((cell, (index, id))) = tile {
            let set = &map.tilesets[index];
            let natural = set.size_of(id).map(f64::from);
            size = [0, 1].map(|axis| if size[axis] == 0.0 { natural[axis] } else { size[axis] });
            scale = [0, 1]
                .map(|axis| if natural[axis] > 0.0 { size[axis] / natural[axis] } else { 1.0 });
            if set.fillmode == "preserve-aspect-fit" {
                scale = [scale[0].min(scale[1]); 2];
            }
            let alignment = match set.objectalignment.as_str() {
                "" | "unspecified" => "bottomleft",
                named => named,
            };
            let side = |[near, far]: [&str; 2]| {
                f64::from(alignment.contains(near)) - f64::from(alignment.contains(far))
            };
            let sides = [["left", "right"], ["top", "bottom"]].map(side);
            let offset = [set.tileoffset.x, set.tileoffset.y];
            to_centre = [0, 1].map(|n| size[n] / 2.0 * sides[n] + offset[n] * scale[n]);
            scale = [0, 1].map(|axis| if cell.flips()[axis] { -scale[axis] } else { scale[axis] });
        } else if let Some(points) = object.polygon.as_ref().filter(|points| !points.is_empty()) {
            to_centre = [0, 1].map(|axis| {
                let all = points.iter().map(|point| [point.x, point.y][axis]);
                (all.clone().fold(f64::MAX, f64::min) + all.fold(f64::MIN, f64::max)) / 2.0
            });
        }
        let rotation = object.rotation.unwrap_or(0.0);
        let ((sin, cos), [across, down]) = (rotation.to_radians().sin_cos(), to_centre);
        let centre = [object.x + across * cos - down * sin, object.y + across * sin + down * cos];
        Self { centre, size, scale, rotation }
    }
}
