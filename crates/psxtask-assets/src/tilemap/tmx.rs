//! Reads Tiled's XML files.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::document::{Cells, Chunk, Frame, Layer, Map, Object, Point, Template, Tile, Tileset};
use super::properties::{Class, Property};
use crate::xml::{self, Element};
use crate::{Result, Source};

pub(super) fn map(source: &Source) -> Result<Map> {
    xml::read(source, "map", |map| {
        Ok(Map {
            orientation: map.required("orientation")?,
            renderorder: map.or_default("renderorder")?,
            infinite: map.flag("infinite").unwrap_or(false),
            width: map.required("width")?,
            height: map.required("height")?,
            tilewidth: map.required("tilewidth")?,
            tileheight: map.required("tileheight")?,
            parallaxoriginx: map.or_default("parallaxoriginx")?,
            parallaxoriginy: map.or_default("parallaxoriginy")?,
            backgroundcolor: map.optional("backgroundcolor")?,
            tilesets: map.each("tileset", tileset)?,
            layers: layers(map)?,
        })
    })
}

pub(super) fn external_tileset(source: &Source) -> Result<Tileset> {
    xml::read(source, "tileset", tileset)
}

pub(super) fn template(source: &Source) -> Result<Template> {
    xml::read(source, "template", |template| {
        let held = template.child("object").ok_or_else(|| template.error("it has no <object>"))?;
        let tileset = template.child("tileset").map(tileset).transpose()?;
        Ok(Template { object: object(held)?, tileset })
    })
}

pub(super) fn object_types(source: &Source) -> Result<Vec<Class>> {
    let class = |class: Element| {
        let members = class.each("property", |member| property(member, "default"))?;
        Ok(Class { name: class.required("name")?, members })
    };
    xml::read(source, "objecttypes", |types| types.each("objecttype", class))
}

fn tileset(set: Element) -> Result<Tileset> {
    let offset = |axis| set.child("tileoffset").map_or(Ok(0.0), |offset| offset.or_default(axis));
    Ok(Tileset {
        firstgid: set.or_default("firstgid")?,
        source: set.optional("source")?,
        name: set.or_default("name")?,
        image: image(set, "source")?,
        transparentcolor: image(set, "trans")?,
        tilewidth: set.or_default("tilewidth")?,
        tileheight: set.or_default("tileheight")?,
        margin: set.or_default("margin")?,
        spacing: set.or_default("spacing")?,
        tileoffset: Point { x: offset("x")?, y: offset("y")? },
        objectalignment: set.or_default("objectalignment")?,
        tilerendersize: set.or_default("tilerendersize")?,
        fillmode: set.or_default("fillmode")?,
        tiles: set.each("tile", tile)?,
    })
}

fn tile(tile: Element) -> Result<Tile> {
    let frame = |frame: Element| {
        Ok(Frame { tileid: frame.required("tileid")?, duration: frame.required("duration")? })
    };
    Ok(Tile {
        id: tile.required("id")?,
        class: class(tile)?,
        image: image(tile, "source")?,
        imagewidth: image(tile, "width")?.unwrap_or(0),
        imageheight: image(tile, "height")?.unwrap_or(0),
        x: tile.or_default("x")?,
        y: tile.or_default("y")?,
        width: tile.or_default("width")?,
        height: tile.or_default("height")?,
        properties: properties(tile)?,
        animation: tile
            .child("animation")
            .map_or(Ok(Vec::new()), |list| list.each("frame", frame))?,
        objectgroup: tile.child("objectgroup").map(layer).transpose()?,
    })
}

fn layers(parent: Element) -> Result<Vec<Layer>> {
    let is_layer =
        |child: &Element| matches!(child.name(), "layer" | "imagelayer" | "objectgroup" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(layer: Element) -> Result<Layer> {
    let data = layer.child("data");
    let encoding = data.map_or(Ok(None), |data| data.optional::<String>("encoding"))?;
    let cells = |holder| cells(holder, encoding.as_deref());
    let chunk = |chunk| {
        Ok(Chunk {
            data: cells(chunk)?,
            x: chunk.required("x")?,
            y: chunk.required("y")?,
            width: chunk.required("width")?,
            height: chunk.required("height")?,
        })
    };
    Ok(Layer {
        kind: if layer.name() == "layer" { "tilelayer" } else { layer.name() }.to_owned(),
        name: layer.or_default("name")?,
        class: layer.or_default("class")?,
        visible: layer.flag("visible"),
        opacity: layer.optional("opacity")?,
        tintcolor: layer.optional("tintcolor")?,
        mode: layer.optional("mode")?,
        offsetx: layer.or_default("offsetx")?,
        offsety: layer.or_default("offsety")?,
        parallaxx: layer.optional("parallaxx")?,
        parallaxy: layer.optional("parallaxy")?,
        repeatx: layer.flag("repeatx").unwrap_or(false),
        repeaty: layer.flag("repeaty").unwrap_or(false),
        properties: properties(layer)?,
        data: data.map(cells).transpose()?,
        chunks: data.map_or(Ok(Vec::new()), |data| data.each("chunk", chunk))?,
        compression: data.map_or(Ok(String::new()), |data| data.or_default("compression"))?,
        image: image(layer, "source")?.unwrap_or_default(),
        transparentcolor: image(layer, "trans")?,
        draworder: layer.or_default("draworder")?,
        objects: layer.each("object", object)?,
        layers: layers(layer)?,
        tint: None,
        offset_in_file: layer.offset(),
    })
}

fn cells(data: Element, encoding: Option<&str>) -> Result<Cells> {
    let number =
        |text: &str| text.parse().map_err(|_| data.error(format!("`{text}` is not a tile number")));
    match encoding {
        Some("base64") => Ok(Cells::Base64(data.text().to_owned())),
        Some("csv") => {
            let fields = data.text().split(',').map(str::trim).filter(|field| !field.is_empty());
            fields.map(number).collect::<Result<_>>().map(Cells::Numbers)
        }
        None => data.each("tile", |tile| tile.or_default("gid")).map(Cells::Numbers),
        Some(other) => Err(data.error(format!("the encoding is CSV or base64, not `{other}`"))),
    }
}

fn object(object: Element) -> Result<Object> {
    Ok(Object {
        id: object.or_default("id")?,
        name: object.optional("name")?,
        class: class(object)?,
        template: object.optional("template")?,
        gid: object.optional("gid")?,
        x: object.or_default("x")?,
        y: object.or_default("y")?,
        width: object.optional("width")?,
        height: object.optional("height")?,
        rotation: object.optional("rotation")?,
        visible: object.flag("visible"),
        polygon: object.child("polygon").or(object.child("polyline")).map(points).transpose()?,
        text: object.child("text").map(|_| IgnoredAny),
        properties: properties(object)?,
        offset_in_file: object.offset(),
    })
}

fn points(shape: Element) -> Result<Vec<Point>> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let written: String = shape.required("points")?;
    let points: Option<_> = written.split_whitespace().map(point).collect();
    points.ok_or_else(|| shape.error("`points` is a list of `x,y`"))
}

fn properties(owner: Element) -> Result<Vec<Property>> {
    let each = |list: Element| list.each("property", |element| property(element, "value"));
    owner.child("properties").map_or(Ok(Vec::new()), each)
}

/// A property whose value is in the attribute `key`.
fn property(element: Element, key: &str) -> Result<Property> {
    let kind: String = element.or_default("type")?;
    let value = match kind.as_str() {
        "bool" => Value::from(element.or_default::<bool>(key)?),
        "int" | "object" => Value::from(element.or_default::<i64>(key)?),
        "float" => Value::from(element.or_default::<f64>(key)?),
        "class" => Value::Null,
        _ => Value::from(element.optional(key)?.unwrap_or(element.text().to_owned())),
    };
    Ok(Property {
        name: element.required("name")?,
        kind,
        propertytype: element.or_default("propertytype")?,
        value,
        members: properties(element)?,
        file: None,
    })
}

/// Tiled 1.9 alone calls the attribute `class`.
fn class(element: Element) -> Result<String> {
    element.optional("type")?.map_or_else(|| element.or_default("class"), Ok)
}

fn image<T: std::str::FromStr>(owner: Element, attribute: &str) -> Result<Option<T>> {
    owner.child("image").map_or(Ok(None), |image| image.optional(attribute))
}
