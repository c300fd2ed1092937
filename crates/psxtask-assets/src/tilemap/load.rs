//! Reads a map with the files that it depends on: tilesets, templates and the project.

use std::collections::HashMap;
use std::mem::take;

use serde::de::DeserializeOwned;

use super::cells::Cell;
use super::document::{Layer, Map, Object, Template, Tileset, color};
use super::properties::{Classes, check_flags, overlay};
use super::tmx;
use crate::{Result, Source};

/// The tile numbers kept for a tileset that only a template names.
const TEMPLATE_TILES: u32 = 1 << 20;

/// The map without groups or templates, and its project's classes.
pub(super) fn map(source: &Source) -> Result<(Map, Classes)> {
    if !matches!(source.extension().as_str(), "tmx" | "xml" | "tmj" | "json") {
        return Err(source.error("a tile map is a Tiled `.tmx`, `.tmj` or `.json` file"));
    }
    let mut map = parse(source, tmx::map)?;
    let classes = Classes::of_project(source)?;
    let mut loader =
        Loader { source, classes: &classes, tilesets: Vec::new(), templates: HashMap::new() };
    for tileset in take(&mut map.tilesets) {
        loader.add_tileset(tileset, source)?;
    }
    loader.tilesets.sort_by_key(|tileset| tileset.firstgid);
    map.layers = loader.flatten(take(&mut map.layers), &Layer::default())?;
    map.tilesets = loader.tilesets;
    Ok((map, classes))
}

/// Reads a file that Tiled saves as either XML or JSON.
pub(super) fn parse<T: DeserializeOwned>(
    source: &Source,
    from_xml: fn(&Source) -> Result<T>,
) -> Result<T> {
    if source.text()?.trim_start().starts_with('<') { from_xml(source) } else { json(source) }
}

pub(super) fn json<T: DeserializeOwned>(source: &Source) -> Result<T> {
    serde_json::from_str(source.text()?).map_err(|cause| {
        let (line, column) = (cause.line() as u32, cause.column().max(1) as u32);
        source.error_on(line, column, format!("this is not JSON as Tiled saves it: {cause}"))
    })
}

struct Loader<'a> {
    source: &'a Source<'a>,
    classes: &'a Classes,
    tilesets: Vec<Tileset>,
    templates: HashMap<String, Object>,
}

impl Loader<'_> {
    /// Adds a tileset that `holder` holds or names.
    fn add_tileset(&mut self, mut tileset: Tileset, holder: &Source) -> Result<()> {
        let external = tileset.source.as_ref().map(|path| holder.companion(path)).transpose()?;
        if let Some(file) = &external {
            let (firstgid, source) = (tileset.firstgid, Some(file.path.clone()));
            tileset = Tileset { firstgid, source, ..parse(file, tmx::external_tileset)? };
        }
        let file = external.as_ref().unwrap_or(holder);
        tileset.tiles.sort_by_key(|tile| tile.id);
        for tile in &mut tileset.tiles {
            self.classes.interpret(&mut tile.properties, file);
            check_flags(&tile.properties).map_err(|why| {
                file.error(format!("tile {} of `{}`: {why}", tile.id, tileset.name))
            })?;
        }
        self.tilesets.push(tileset);
        Ok(())
    }

    /// Replaces each group by its layers, which take on its settings.
    fn flatten(&mut self, layers: Vec<Layer>, group: &Layer) -> Result<Vec<Layer>> {
        let mut flat = Vec::new();
        for mut layer in layers {
            self.inherit(&mut layer, group).map_err(|why| layer.error(self.source, why))?;
            for object in &mut layer.objects {
                self.classes.interpret(&mut object.properties, self.source);
                self.apply_template(object)?;
            }
            if layer.kind == "group" {
                flat.extend(self.flatten(take(&mut layer.layers), &layer)?);
            } else {
                flat.push(layer);
            }
        }
        Ok(flat)
    }

    fn inherit(&self, layer: &mut Layer, group: &Layer) -> Result<(), String> {
        let tint = layer.tintcolor.as_deref().map_or(Ok([255; 4]), color)?;
        let outer = group.tint.unwrap_or([255; 3]);
        let product = [0, 1, 2].map(|n| (u32::from(tint[n]) * u32::from(outer[n]) / 255) as u8);
        layer.tint = Some(product).filter(|&tint| tint != [255; 3]);
        layer.opacity = Some(layer.opacity() * group.opacity() * f64::from(tint[3]) / 255.0);
        layer.visible = Some(layer.is_visible() && group.is_visible());
        layer.offsetx += group.offsetx;
        layer.offsety += group.offsety;
        [layer.parallaxx, layer.parallaxy] =
            [0, 1].map(|axis| Some(layer.parallax()[axis] * group.parallax()[axis]));
        let mut properties = self.classes.defaults(&layer.class).to_vec();
        overlay(&mut properties, &group.properties);
        overlay(&mut properties, &layer.properties);
        layer.properties = properties;
        check_flags(&layer.properties)
    }

    fn apply_template(&mut self, object: &mut Object) -> Result<()> {
        let Some(path) = object.template.take() else { return Ok(()) };
        if !self.templates.contains_key(&path) {
            let file = self.source.companion(&path);
            let file =
                file.map_err(|it| self.source.error_at(object.offset_in_file, it.message))?;
            let template = self.read_template(&file)?;
            self.templates.insert(path.clone(), template);
        }
        let (own, mut base) = (take(object), self.templates[&path].clone());
        overlay(&mut base.properties, &own.properties);
        *object = Object {
            name: own.name.or(base.name),
            class: if own.class.is_empty() { base.class } else { own.class },
            gid: own.gid.or(base.gid),
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            visible: own.visible.or(base.visible),
            polygon: own.polygon.or(base.polygon),
            text: own.text.or(base.text),
            properties: base.properties,
            ..own
        };
        Ok(())
    }

    /// A template's object, with its tile numbered as the map numbers it.
    fn read_template(&mut self, file: &Source) -> Result<Object> {
        let Template { mut object, tileset } = parse(file, tmx::template)?;
        self.classes.interpret(&mut object.properties, file);
        let Some(cell) = object.gid.map(Cell) else { return Ok(object) };
        let no_tileset = || file.error("the template has a tile, but names no tileset's file");
        let tileset = tileset.ok_or_else(no_tileset)?;
        let id = cell.gid().checked_sub(tileset.firstgid).ok_or_else(no_tileset)?;
        let path = file.resolve(tileset.source.as_deref().ok_or_else(no_tileset)?)?;
        let firstgid = match self.tilesets.iter().find(|set| set.source.as_ref() == Some(&path)) {
            Some(known) => known.firstgid,
            None => {
                let last = self.tilesets.last().map_or(0, |set| set.firstgid);
                let firstgid = last.saturating_add(TEMPLATE_TILES);
                self.add_tileset(Tileset { firstgid, ..tileset }, file)?;
                firstgid
            }
        };
        object.gid = Some(cell.with_gid(firstgid.saturating_add(id)).0);
        Ok(object)
    }
}
