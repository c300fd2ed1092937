//! Reads a Wavefront OBJ file, or one object in it.
//!
//! Exporters put statements in any order, so vertices and libraries are read first, and faces after.

mod library;
mod polygon;
mod statements;

use std::collections::{BTreeSet, HashMap};

use glam::{Vec2, Vec3};

use self::library::{Library, Look};
use self::polygon::triangulate;
use self::statements::{Statement, before_hash, find, number, statements};
use super::bounds::{self, Bounds};
use super::model::{Corner, Material, Model, Triangle};
use super::{Unshown, unknown_object};
use crate::{Result, Source};

/// The most corners of one face. Triangulating takes the square of this.
const MAX_CORNERS: usize = 1024;
/// A colour with a channel above this counts to 255. Some that count to 1 pass it by a little.
const MAX_FRACTION: f32 = 2.0;

pub fn read(source: &Source, unshown: &mut Unshown) -> Result<Model> {
    let statements = statements(source);
    let mut model = Model::default();
    let (library, is_complete) = read_libraries(source, &statements)?;
    let mut reader = Reader {
        source,
        vertices: Vertices::read(source, &statements)?,
        counts: [0; 3],
        library,
        is_library_complete: is_complete,
        looks: HashMap::new(),
        look: Look::plain("", &mut model),
        material: None,
        object: "",
        groups: "",
        object_start: 0,
        smoothing: None,
        smoothed: Vec::new(),
        has_warned_of_index: false,
        model,
        unshown,
    };
    statements.iter().try_for_each(|statement| reader.statement(statement))?;
    reader.end_object();
    reader.smooth();

    if source.fragment().is_some() && reader.model.triangles.is_empty() {
        let named = statements.iter().filter(|it| matches!(it.keyword.as_str(), "o" | "g"));
        return Err(unknown_object(source, named.map(Statement::name).collect::<BTreeSet<_>>()));
    }
    // Settings may name a material that no face has.
    let unused =
        reader.library.names().map(|name| Material { name: name.into(), ..Material::default() });
    reader.model.materials.extend(unused);
    Ok(reader.model)
}

/// The materials, and whether every library that the file names was found.
fn read_libraries<'a>(
    source: &Source<'a>,
    statements: &[Statement],
) -> Result<(Library<'a>, bool)> {
    let (mut paths, mut missing) = (Vec::new(), Vec::new());
    for statement in statements.iter().filter(|statement| statement.keyword == "mtllib") {
        // The format parts names with spaces, but exporters write one name that holds them.
        let whole = statement.name();
        let several: Vec<_> = before_hash(whole).split_ascii_whitespace().collect();
        let is_list = several.len() > 1 && several.iter().all(|name| name.contains('.'));
        let names = if is_list && find(source, whole).is_none() { several } else { vec![whole] };
        for name in names {
            match find(source, name) {
                Some(path) => paths.push(path),
                None => missing.push((statement, name)),
            }
        }
    }
    // As in Blender, a file that was renamed together with its library keeps its materials.
    let uses_materials = statements.iter().any(|statement| statement.keyword == "usemtl");
    let namesake = (paths.is_empty() && uses_materials)
        .then(|| source.find(&format!("{}.mtl", source.stem())));
    let namesake = namesake.flatten();
    for (statement, name) in &missing {
        let problem = match *name {
            "" => "`mtllib` names no file".to_owned(),
            name => format!("there is no file `{name}`"),
        };
        statement.warn(
            source,
            match &namesake {
                Some(path) => format!("{problem}, so the materials are read from `{path}`"),
                None => format!("{problem}, so its materials are white"),
            },
        );
    }
    let is_complete = missing.is_empty() || namesake.is_some();

    let mut library = Library::default();
    for path in paths.into_iter().chain(namesake) {
        library.read(source.rooted(&path)?);
    }
    Ok((library, is_complete))
}

#[derive(Default)]
struct Vertices {
    /// Positions, with their colours if they have any.
    points: Vec<(Vec3, Option<Vec3>)>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
}

impl Vertices {
    fn read(source: &Source, statements: &[Statement]) -> Result<Self> {
        let mut all = Self::default();
        for statement in statements {
            all.add(statement).map_err(|cause| statement.error(source, cause))?;
        }
        let mut colors = all.points.iter().filter_map(|(_, color)| *color);
        let white = if colors.any(|it| it.max_element() > MAX_FRACTION) { 255.0 } else { 1.0 };
        for color in all.points.iter_mut().filter_map(|(_, color)| color.as_mut()) {
            *color = (*color / white).clamp(Vec3::ZERO, Vec3::ONE);
        }
        Ok(all)
    }

    fn add(&mut self, statement: &Statement) -> Result<(), String> {
        // For a face with no area, exporters write their language's spelling of "not a number".
        let is_undefined = || {
            let text = statement.name().to_ascii_lowercase();
            ["nan", "inf", ".#"].iter().any(|spelling| text.contains(spelling))
        };
        match statement.keyword.as_str() {
            "v" => self.points.push(match statement.numbers()?[..] {
                [x, y, z] | [x, y, z, _] => (Vec3::new(x, y, z), None),
                [x, y, z, r, g, b, ..] => (Vec3::new(x, y, z), Some(Vec3::new(r, g, b))),
                _ => return Err("expected `v x y z`, or `v x y z r g b`".into()),
            }),
            "vt" if is_undefined() => self.uvs.push(Vec2::ZERO),
            "vt" => self.uvs.push(match statement.numbers()?[..] {
                [u] => Vec2::new(u, 0.0),
                [u, v] | [u, v, _] => Vec2::new(u, v),
                _ => return Err("expected `vt u v`".into()),
            }),
            "vn" if is_undefined() => self.normals.push(Vec3::ZERO),
            "vn" => self.normals.push(match statement.numbers()?[..] {
                [x, y, z] => Vec3::new(x, y, z),
                _ => return Err("expected `vn x y z`".into()),
            }),
            _ => {}
        }
        Ok(())
    }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    vertices: Vertices,
    /// The `v`, `vt` and `vn` statements so far, from which negative indices count back.
    counts: [usize; 3],
    library: Library<'a>,
    is_library_complete: bool,
    looks: HashMap<&'a str, Look>,
    look: Look,
    /// A `usemtl` that no face has followed yet.
    material: Option<&'a Statement>,
    object: &'a str,
    groups: &'a str,
    /// The first triangle of the current object.
    object_start: usize,
    /// The current smoothing group.
    smoothing: Option<&'a str>,
    /// The triangles that are in one, and its name.
    smoothed: Vec<(usize, &'a str)>,
    has_warned_of_index: bool,
    model: Model,
    unshown: &'a mut Unshown,
}

impl<'a> Reader<'a> {
    fn statement(&mut self, statement: &'a Statement) -> Result<()> {
        match statement.keyword.as_str() {
            "v" => self.counts[0] += 1,
            "vt" => self.counts[1] += 1,
            "vn" => self.counts[2] += 1,
            "f" | "fo" if self.is_wanted() => {
                if let Some(material) = self.material.take() {
                    self.look = self.look_of(material)?;
                }
                self.face(statement).map_err(|cause| statement.error(self.source, cause))?;
            }
            "o" => {
                self.end_object();
                (self.object, self.groups) = (statement.name(), "");
            }
            "g" => {
                self.end_object();
                self.groups = statement.name();
            }
            "s" => {
                let is_on =
                    |group: &&str| !group.eq_ignore_ascii_case("off") && number(group) != Some(0.0);
                self.smoothing = statement.words().next().filter(is_on);
            }
            "usemtl" => self.material = Some(statement),
            "l" | "p" | "curv" | "surf" => self.unshown.lines |= self.is_wanted(),
            _ => {}
        }
        Ok(())
    }

    fn is_wanted(&self) -> bool {
        self.source.fragment().is_none_or(|wanted| {
            [self.object, self.groups].contains(&wanted)
                || self.groups.split_ascii_whitespace().any(|group| group == wanted)
        })
    }

    fn look_of(&mut self, usemtl: &'a Statement) -> Result<Look> {
        let name = usemtl.name();
        if let Some(&known) = self.looks.get(name) {
            return Ok(known);
        }
        let look = match self.library.find(name) {
            Some(index) => self.library.add(index, &mut self.model, self.unshown)?,
            None => {
                // Exporters give these names, undefined, to an object that has no material.
                let is_none = matches!(name, "(null)" | "None" | "default");
                if self.is_library_complete && !is_none {
                    let message = format!("no MTL file has a material `{name}`, so it is white");
                    let warning = usemtl.error(self.source, message);
                    self.source.warn(warning.suggest(name, self.library.names()));
                }
                Look::plain(name, &mut self.model)
            }
        };
        self.looks.insert(name, look);
        Ok(look)
    }

    fn face(&mut self, face: &Statement) -> Result<(), String> {
        match face.words().count() {
            ..3 => self.unshown.lines = true,
            count @ ..=MAX_CORNERS => {
                self.model.make_room(count - 2)?;
                let polygon = face.words().map(|corner| self.corner(face, corner));
                for corners in triangulate(polygon.collect::<Result<_, _>>()?) {
                    self.smoothed.extend(self.smoothing.map(|it| (self.model.triangles.len(), it)));
                    let triangle =
                        Triangle { corners, material: self.look.material, pivot: Vec3::ZERO };
                    self.model.triangles.push(triangle);
                }
            }
            count => return Err(format!("a face has at most {MAX_CORNERS} corners, not {count}")),
        }
        Ok(())
    }

    fn corner(&mut self, face: &Statement, indices: &str) -> Result<Corner, String> {
        let mut indices = indices.split('/');
        let [point, uv, normal] = [(); 3].map(|()| indices.next().unwrap_or_default());
        let Vertices { points, uvs, normals } = &self.vertices;
        let (position, color) = element(points, self.counts[0], point).ok_or_else(|| {
            format!("there is no vertex `{point}`: the file has {}", points.len())
        })?;
        let found = (element(uvs, self.counts[1], uv), element(normals, self.counts[2], normal));

        let missing = match found {
            (None, _) if !uv.is_empty() => Some(format!("texture coordinate `{uv}`")),
            (_, None) if !normal.is_empty() => Some(format!("normal `{normal}`")),
            _ => None,
        };
        if let Some(missing) = missing.filter(|_| !self.has_warned_of_index) {
            face.warn(self.source, format!("there is no {missing}, so the corner does without"));
            self.has_warned_of_index = true;
        }

        let uv = found.0.unwrap_or_default() * self.look.uv_scale + self.look.uv_offset;
        let color = color.unwrap_or(Vec3::ONE) * self.look.color;
        let (normal, uv) = (found.1.unwrap_or_default(), [uv.x, 1.0 - uv.y]);
        Ok(Corner { position, color, normal, uv, ..Corner::default() })
    }

    /// The format has no origins, so an object turns about its centre.
    fn end_object(&mut self) {
        let object = &mut self.model.triangles[self.object_start..];
        let center = Bounds::of(object.iter().flat_map(Triangle::positions)).center();
        object.iter_mut().for_each(|triangle| triangle.pivot = center);
        self.object_start = self.model.triangles.len();
    }

    /// Gives each corner with no normal the mean of its smoothing group's faces that meet there.
    fn smooth(&mut self) {
        let mut sums = HashMap::<_, Vec3>::new();
        for &(index, group) in &self.smoothed {
            let [a, b, c] = self.model.triangles[index].positions();
            for [at, next, previous] in [[a, b, c], [b, c, a], [c, a, b]] {
                // Weighing by the angle makes the mean the same however a face is divided.
                let Some(facing) = (next - at).cross(previous - at).try_normalize() else {
                    continue;
                };
                *sums.entry((group, bounds::key(at))).or_default() +=
                    facing * (next - at).angle_between(previous - at);
            }
        }
        for &(index, group) in &self.smoothed {
            for corner in &mut self.model.triangles[index].corners {
                if corner.normal == Vec3::ZERO {
                    let sum = sums.get(&(group, bounds::key(corner.position)));
                    corner.normal = sum.copied().unwrap_or_default();
                }
            }
        }
    }
}

/// Indices count from 1 or, when negative, back from the `count` elements so far.
fn element<T: Copy>(list: &[T], count: usize, index: &str) -> Option<T> {
    let position = match index.parse::<isize>().ok()? {
        back @ ..0 => count.checked_add_signed(back)?,
        index => index.unsigned_abs().checked_sub(1)?,
    };
    list.get(position).copied()
}
