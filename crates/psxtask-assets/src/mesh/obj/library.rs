//! Reads the materials in MTL files.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use super::MAX_FRACTION;
use super::statements::{Statement, before_hash, find, number, statements};
use crate::mesh::Unshown;
use crate::mesh::model::{Image, Material, Model, Opacity, Wrap, displayed};
use crate::texture::Alpha;
use crate::{Result, Source};

/// The materials of all of an OBJ file's libraries.
#[derive(Default)]
pub struct Library<'a> {
    files: Vec<Source<'a>>,
    definitions: Vec<Definition>,
    by_name: HashMap<String, usize>,
}

/// A `newmtl` and what follows it.
struct Definition {
    name: String,
    file: usize,
    statements: Vec<Statement>,
}

/// What a material does to the corners that use it.
#[derive(Clone, Copy)]
pub struct Look {
    /// An index into [`Model::materials`].
    pub material: usize,
    pub color: Vec3,
    pub uv_scale: Vec2,
    pub uv_offset: Vec2,
}

impl Look {
    /// Adds a plain white material.
    pub fn plain(name: &str, model: &mut Model) -> Self {
        model.materials.push(Material { name: name.to_owned(), ..Material::default() });
        let material = model.materials.len() - 1;
        Self { material, color: Vec3::ONE, uv_scale: Vec2::ONE, uv_offset: Vec2::ZERO }
    }
}

impl<'a> Library<'a> {
    /// Of two materials with one name, the first that is read counts.
    pub fn read(&mut self, file: Source<'a>) {
        if self.files.iter().any(|known| known.path == file.path) {
            return;
        }
        let first = self.definitions.len();
        for statement in statements(&file) {
            if statement.keyword == "newmtl" {
                let name = statement.name().to_owned();
                self.by_name.entry(name.clone()).or_insert(self.definitions.len());
                self.definitions.push(Definition {
                    name,
                    file: self.files.len(),
                    statements: Vec::new(),
                });
            } else if let Some(current) = self.definitions[first..].last_mut() {
                current.statements.push(statement);
            }
        }
        self.files.push(file);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().map(|definition| definition.name.as_str())
    }

    /// The material of this name or else, if only one fits, of that name in another letter case or
    /// with a comment on one side.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied().or_else(|| {
            let mut alike = self.by_name.iter().filter(|(known, _)| {
                known.eq_ignore_ascii_case(name)
                    || *known == before_hash(name)
                    || before_hash(known) == name
            });
            alike.next().filter(|_| alike.next().is_none()).map(|(_, &index)| index)
        })
    }

    /// Adds a material to the model.
    pub fn add(&self, index: usize, model: &mut Model, unshown: &mut Unshown) -> Result<Look> {
        let definition = &self.definitions[index];
        let reader = Reader { definition, file: &self.files[definition.file] };
        let mut look = Look::plain(&definition.name, model);
        let mut material = Material { name: definition.name.clone(), ..Material::default() };

        let diffuse = reader.color("kd")?.unwrap_or(Vec3::ONE);
        let emission = reader.color("ke")?.unwrap_or_default();
        look.color = diffuse;
        if let Some((path, map)) = reader.map("map_kd") {
            material.alpha = reader.texture_alpha(&path);
            material.image = Some(model.add_image(Image::File(path)));
            material.wrap = [if map.clamps { Wrap::Clamp } else { Wrap::Repeat }; 2];
            // In Blender a texture replaces the colour.
            look = Look { color: Vec3::ONE, uv_scale: map.scale, uv_offset: map.offset, ..look };
        }
        if look.color == Vec3::ZERO && emission != Vec3::ZERO {
            (look.color, material.unlit) = (emission, true);
        } else {
            material.emission =
                if reader.get("map_ke").is_some() { 1.0 } else { emission.max_element() };
        }
        material.set_opacity(reader.opacity()?);
        model.materials[look.material] = material;

        const SURFACE_MAPS: [&str; 8] =
            ["bump", "map_bump", "norm", "disp", "map_ks", "map_ns", "map_pr", "map_pm"];
        unshown.surface_maps |= SURFACE_MAPS.iter().any(|keyword| reader.get(keyword).is_some());
        Ok(look)
    }
}

struct Reader<'a> {
    definition: &'a Definition,
    file: &'a Source<'a>,
}

impl Reader<'_> {
    fn get(&self, keyword: &str) -> Option<&Statement> {
        self.definition.statements.iter().rfind(|statement| statement.keyword == keyword)
    }

    /// As displayed.
    fn color(&self, keyword: &str) -> Result<Option<Vec3>> {
        let Some(statement) = self.get(keyword) else { return Ok(None) };
        if let Some(space @ ("spectral" | "xyz")) = statement.words().next() {
            statement
                .warn(self.file, format!("a colour given as `{space}` is left out; give `r g b`"));
            return Ok(None);
        }
        let color = match statement.numbers().map_err(|cause| statement.error(self.file, cause))?[..]
        {
            [grey] => Vec3::splat(grey),
            [red, green, blue, ..] => Vec3::new(red, green, blue),
            _ => return Err(statement.error(self.file, "expected a colour, `r g b`")),
        };
        // Bytes are a colour as displayed, and fractions are linear light. Emission can be any.
        let is_bytes = keyword == "kd" && color.max_element() > MAX_FRACTION;
        Ok(Some(if is_bytes {
            (color / 255.0).clamp(Vec3::ZERO, Vec3::ONE)
        } else {
            displayed(color)
        }))
    }

    /// `Tr` is the opposite of `d`, but some exporters write the same number for both.
    fn opacity(&self) -> Result<Opacity> {
        let Some(statement) = self.get("d").or(self.get("tr")) else { return Ok(Opacity::Solid) };
        let value =
            statement.words().find(|word| !word.eq_ignore_ascii_case("-halo")).and_then(number);
        let value =
            value.ok_or_else(|| statement.error(self.file, "expected a number from 0 to 1"))?;
        if statement.keyword == "d" {
            return Ok(Opacity::of(value));
        }
        if value >= 1.0 {
            let message = "`Tr 1` is taken as opaque, as exporters mean it; `d 0` is invisible";
            statement.warn(self.file, message);
            return Ok(Opacity::Solid);
        }
        Ok(Opacity::of(1.0 - value))
    }

    /// A texture's path from the game's root, and its options.
    fn map(&self, keyword: &str) -> Option<(String, Map<'_>)> {
        let statement = self.get(keyword)?;
        let map = Map::parse(statement.name());
        let path = find(self.file, map.file);
        if path.is_none() {
            let name = &self.definition.name;
            statement.warn(
                self.file,
                match map.file {
                    "" => format!("the map of `{name}` names no image, so it is left out"),
                    file => format!("there is no image `{file}`, so `{name}` does without it"),
                },
            );
        }
        path.zip(Some(map))
    }

    /// Exporters repeat the texture in `map_d` when its alpha is meant to be blended.
    fn texture_alpha(&self, texture: &str) -> Alpha {
        let Some((path, _)) = self.map("map_d") else { return Alpha::HALF };
        if path == texture {
            return Alpha::Graded;
        }
        if let Some(statement) = self.get("map_d") {
            statement.warn(
                self.file,
                "a separate opacity map is left out; put it in the alpha of `map_Kd`",
            );
        }
        Alpha::HALF
    }
}

/// What follows a keyword such as `map_Kd`.
struct Map<'a> {
    /// It may hold spaces.
    file: &'a str,
    scale: Vec2,
    offset: Vec2,
    clamps: bool,
}

impl<'a> Map<'a> {
    fn parse(text: &'a str) -> Self {
        let mut map = Self { file: text, scale: Vec2::ONE, offset: Vec2::ZERO, clamps: false };
        while let (option, rest) = first_word(map.file)
            && let Some((least, most)) = value_counts(&option.to_ascii_lowercase())
        {
            map.file = rest;
            let mut values = Vec::new();
            while let (value, rest) = first_word(map.file)
                && (values.len() < least || values.len() < most && number(value).is_some())
            {
                values.push(value);
                map.file = rest;
            }
            let pair = |default: f32| {
                Vec2::from(
                    [0, 1].map(|n| values.get(n).and_then(|it| number(it)).unwrap_or(default)),
                )
            };
            match option.to_ascii_lowercase().as_str() {
                "-s" => map.scale = pair(1.0),
                "-o" => map.offset = pair(0.0),
                "-clamp" => map.clamps = values[0].eq_ignore_ascii_case("on"),
                _ => {}
            }
        }
        map
    }
}

/// The least and the most values that an option takes.
fn value_counts(option: &str) -> Option<(usize, usize)> {
    match option {
        "-s" | "-o" | "-t" => Some((1, 3)),
        "-mm" => Some((1, 2)),
        "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-colorspace"
        | "-imfchan" | "-texres" | "-type" => Some((1, 1)),
        _ => None,
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    (word, rest.trim_ascii_start())
}
