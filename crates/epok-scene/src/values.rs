//! Reads TOML values as values of reflected types.

use epok_model::{AssetKey, AssetKind, Diagnostic, Fixed, Type, Value, script_name};

use crate::{Context, Data, Node};

impl Context<'_> {
    /// The value that `node` gives a place of type `ty`. Empty text is a null reference.
    pub(crate) fn value(&self, node: &Node, ty: &Type) -> Result<Value, Diagnostic> {
        let is_reference = matches!(ty, Type::Ref(_) | Type::Asset(_) | Type::Class(_));
        if is_reference && node.text("").is_ok_and(str::is_empty) {
            return Ok(Value::Null);
        }
        match ty {
            Type::Bool => node.boolean().map(Value::Bool),
            Type::Int32 => integer(node, "Int32").map(Value::Int32),
            Type::UInt32 => integer(node, "UInt32").map(Value::UInt32),
            Type::Fixed => fixed(node).map(Value::Fixed),
            Type::Vector2 => vector(node).map(Value::Vector2),
            Type::Vector3 => vector(node).map(Value::Vector3),
            Type::Enum(name) => self.variant(node, name),
            Type::Array(element, len) => self.array(node, element, *len as usize),
            Type::Record(name) => self.record(node, name),
            Type::Ref(_) => Ok(Value::Object(node.text("an actor's name")?.to_owned())),
            Type::Asset(Some(AssetKind::Text)) => text(node).map(Value::Asset),
            Type::Asset(kind) => self.asset(node, *kind).map(Value::Asset),
            Type::Class(base) => self.subclass(node, base),
            Type::Void | Type::Operand(_) => Err(node.error("This property cannot be set")),
        }
    }

    fn variant(&self, node: &Node, name: &str) -> Result<Value, Diagnostic> {
        let variants = self.registry.enumeration(name).map_or(&[][..], |e| &e.variants);
        let found = variants.iter().find(|variant| match &node.data {
            Data::Text(written) => variant.name == written,
            Data::Number(number) => f64::from(variant.value) == *number,
            _ => false,
        });
        found.map(|variant| Value::Enum(variant.value)).ok_or_else(|| {
            let names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
            let name = script_name(name);
            match &node.data {
                Data::Text(written) => {
                    node.error(format!("{name} has no variant {written}")).suggest(written, &names)
                }
                _ => node.expected(&format!("a variant of {name}")).suggest("", &names),
            }
        })
    }

    /// A shorter list leaves the remaining elements zero, or new records.
    fn array(&self, node: &Node, element: &Type, len: usize) -> Result<Value, Diagnostic> {
        match &node.data {
            Data::List(items) if items.len() <= len => {
                let given = items.iter().map(|item| self.value(item, element));
                let mut values = given.collect::<Result<Vec<_>, _>>()?;
                values.resize(len, self.registry.default_of(element));
                Ok(Value::List(values))
            }
            _ => Err(node.expected(&format!("a list of at most {len}"))),
        }
    }

    fn record(&self, node: &Node, name: &str) -> Result<Value, Diagnostic> {
        let fields = self.registry.record(name).map_or(&[][..], |record| &record.fields);
        let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        node.allow_keys(&script_name(name), &names)?;
        let values = fields.iter().map(|field| match node.get(&field.name) {
            Some(given) => self.value(given, &field.ty),
            None => Ok(self.registry.field_default(field)),
        });
        values.collect::<Result<_, _>>().map(Value::List)
    }

    fn asset(&self, node: &Node, kind: Option<AssetKind>) -> Result<AssetKey, Diagnostic> {
        let path = asset_path(node)?;
        let kind = kind.or_else(|| usual_kind(&path)).ok_or_else(|| {
            node.error(format!("Cannot tell what kind of asset {path} is"))
                .hint("declare the property with its kind, such as `epok::TextureRef`")
        })?;
        let asset = AssetKey::new(kind, path);
        let width = node.error("").width;
        self.assets.require(&asset, &node.location).map_err(|error| error.width(width))?;
        Ok(asset)
    }

    fn subclass(&self, node: &Node, base: &str) -> Result<Value, Diagnostic> {
        let class = self.class(node)?;
        if !self.registry.is_a(&class.name, base) {
            let (class, base) = (script_name(&class.name), script_name(base));
            return Err(node.error(format!("{class} does not extend {base}")));
        }
        Ok(Value::Class(class.name.clone()))
    }
}

/// A string, or `{ key = "..." }` for a translated one.
fn text(node: &Node) -> Result<AssetKey, Diagnostic> {
    let Data::Table(_) = node.data else {
        return Ok(AssetKey::new(AssetKind::Text, node.text("text")?));
    };
    node.allow_keys("a translated text", &["key"])?;
    let key = node.get("key").ok_or_else(|| node.error("A translated text needs a `key`"))?;
    Ok(AssetKey::translation(key.text("a key")?))
}

/// A path from the game's root in its one spelling, whichever separators the author used.
pub(crate) fn asset_path(node: &Node) -> Result<String, Diagnostic> {
    let written = node.text("an asset's path")?;
    let parts: Vec<_> =
        written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if written.starts_with(['/', '\\']) || written.contains(":/") || parts.contains(&"..") {
        let error = node.error(format!("{written} is not a path from the game's root"));
        return Err(
            error.hint("keep the file inside the game, and write it like \"assets/hero.png\"")
        );
    }
    Ok(parts.join("/"))
}

/// The kind of asset that a file with this name usually is.
pub fn usual_kind(path: &str) -> Option<AssetKind> {
    // A model's path may end in the name of one of its objects, as in `hall.glb#Table.001`.
    let model = path.match_indices('#').find_map(|(at, _)| kind_by_extension(&path[..at]));
    model.filter(|kind| *kind == AssetKind::Mesh).or_else(|| kind_by_extension(path))
}

fn kind_by_extension(path: &str) -> Option<AssetKind> {
    match path.rsplit('.').next()?.to_ascii_lowercase().as_str() {
        "png" | "jpg" | "jpeg" | "bmp" | "tim" | "ase" | "aseprite" => Some(AssetKind::Texture),
        "gltf" | "glb" | "obj" | "fbx" => Some(AssetKind::Mesh),
        "wav" | "ogg" | "flac" | "mp3" => Some(AssetKind::AudioClip),
        "fnt" | "ttf" | "otf" => Some(AssetKind::Font),
        "tmx" | "tmj" => Some(AssetKind::TileMap),
        _ => None,
    }
}

fn integer<T: TryFrom<i64>>(node: &Node, ty: &str) -> Result<T, Diagnostic> {
    match node.data {
        Data::Number(number) if number.trunc() == number => T::try_from(number as i64)
            .map_err(|_| node.error(format!("{number} is outside the range of {ty}"))),
        _ => Err(node.expected("a whole number")),
    }
}

fn fixed(node: &Node) -> Result<Fixed, Diagnostic> {
    let Data::Number(number) = node.data else { return Err(node.expected("a number")) };
    Fixed::from_f64(number).ok_or_else(|| {
        node.error(format!("{number} is outside the range of Fixed"))
            .hint("Fixed runs from -524288 to 524287.9998")
    })
}

fn vector<const N: usize>(node: &Node) -> Result<[Fixed; N], Diagnostic> {
    match &node.data {
        Data::List(items) if items.len() == N => {
            let mut components = [Fixed::ZERO; N];
            for (component, item) in components.iter_mut().zip(items) {
                *component = fixed(item)?;
            }
            Ok(components)
        }
        _ => Err(node.expected(&format!("a list of {N} numbers"))),
    }
}
