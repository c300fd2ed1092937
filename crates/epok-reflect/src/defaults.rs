//! The default values of properties.
//!
//! libclang evaluates only integers, and a default may be any constant expression. So the header
//! is parsed again with one more method in the class for each property. The method repeats the
//! initializer as a `constexpr` variable and takes it apart into integers:
//!
//! ```cpp
//! void epok_probe_0() {
//!     constexpr decltype(offset) epok_value = {1.5, 2 * step};
//!     constexpr long long epok_0 = (long long)epok_value.x.raw();
//!     constexpr long long epok_1 = (long long)epok_value.y.raw();
//! }
//! ```

use std::collections::BTreeMap;

use epok_model::{AssetKey, Fixed, Record, Type, Value};

use crate::clang::{Cursor, Kind, Position};
use crate::reader::Reader;

const PREFIX: &str = "epok_probe_";

/// Past this many numbers, a default is left to the C++ compiler.
const MAX_PARTS: usize = 1024;

/// The method that evaluates one property's default.
pub struct Probe {
    class: usize,
    property: usize,
    /// The closing brace of the class.
    insert_at: Position,
    body: Vec<u8>,
    /// The initializer's string literals: an asset's id is the hash of one of them.
    strings: Vec<String>,
}

impl Reader<'_> {
    /// Plans to evaluate a property of the class being read, unless a constructor may set it.
    pub fn probe_default(&mut self, field: Cursor, property: usize, ty: &Type) {
        let (class, name) = (field.parent(), field.name());
        let may_set =
            |constructor: Cursor| constructor.descendants().any(|node| node.name() == name);
        let mut parts = Vec::new();
        list_parts(ty, "epok_value".into(), &self.declarations.records, &mut parts);
        if class.children_of(Kind::Constructor).any(may_set) || parts.len() > MAX_PARTS {
            return;
        }
        let Some((initializer, insert_at)) = self.initializer(field).zip(self.closing_brace(class))
        else {
            return;
        };
        let mut body = format!("constexpr decltype({name}) epok_value ").into_bytes();
        body.extend(if initializer.trim_ascii().is_empty() { b"{}" } else { initializer });
        body.extend(b";\n");
        for (index, part) in parts.iter().enumerate() {
            body.extend(format!("constexpr long long epok_{index} = (long long){part};\n").bytes());
        }
        let class = self.declarations.classes.len();
        let expressions = field.descendants().filter(|node| node.kind() == Kind::Expression);
        let strings = expressions.filter_map(Cursor::string).collect();
        self.probes.push(Probe { class, property, insert_at, body, strings });
    }

    /// The text after the field's name, unless a macro wrote the field.
    pub fn initializer(&self, field: Cursor) -> Option<&[u8]> {
        let text = self.file(field)?.bytes.get(field.position()?.offset..field.end()?.offset)?;
        text.strip_prefix(field.name().as_bytes())
    }

    fn closing_brace(&self, class: Cursor) -> Option<Position> {
        let Position { file, offset } = class.end()?;
        let offset = offset.checked_sub(1)?;
        (self.files.get(&file)?.bytes.get(offset) == Some(&b'}'))
            .then_some(Position { file, offset })
    }
}

/// Fills in the defaults that were probed and turn out to be constant.
pub fn evaluate(reader: &mut Reader) {
    if reader.probes.is_empty() {
        return;
    }
    let edited = insert_probes(reader);
    let edited: Vec<_> = edited.iter().map(|(file, bytes)| (*file, bytes.as_slice())).collect();
    let Ok(unit) = reader.sources.parse(reader.header, &edited) else { return };

    let mut scopes = vec![unit.root()];
    while let Some(cursor) = scopes.pop() {
        if cursor.kind() != Kind::Method {
            let is_wanted = |child: &Cursor| match child.kind() {
                Kind::Namespace | Kind::Linkage | Kind::Class => true,
                Kind::Method => child.name().starts_with(PREFIX),
                _ => false,
            };
            scopes.extend(cursor.children().into_iter().filter(is_wanted));
        } else if let Some(probe) =
            cursor.name()[PREFIX.len()..].parse().ok().and_then(|n: usize| reader.probes.get(n))
        {
            let statements = cursor.children().into_iter().flat_map(Cursor::children);
            let variables =
                statements.flat_map(Cursor::children).filter(|v| v.name() != "epok_value");
            let mut numbers = variables.map(Cursor::integer);
            let property = &mut reader.declarations.classes[probe.class].properties[probe.property];
            property.default =
                probe.assemble(&property.ty, &reader.declarations.records, &mut numbers);
        }
    }
}

fn insert_probes<'a>(reader: &'a Reader) -> BTreeMap<&'a str, Vec<u8>> {
    let mut probes: Vec<_> = reader.probes.iter().enumerate().collect();
    probes.sort_by_key(|(_, probe)| std::cmp::Reverse(probe.insert_at.offset));
    let mut edited = BTreeMap::new();
    for (index, Probe { insert_at: Position { file, offset }, body, .. }) in probes {
        let bytes =
            edited.entry(file.as_str()).or_insert_with(|| reader.files[file].bytes.to_vec());
        let method = [format!("void {PREFIX}{index}() {{\n").as_bytes(), body, b"}\n"].concat();
        bytes.splice(offset..offset, method);
    }
    edited
}

/// An integer expression for each number in the value at `place`.
fn list_parts(ty: &Type, place: String, records: &[Record], parts: &mut Vec<String>) {
    match ty {
        Type::Fixed => parts.push(format!("{place}.raw()")),
        Type::Vector2 => parts.extend(["x", "y"].map(|axis| format!("{place}.{axis}.raw()"))),
        Type::Vector3 => parts.extend(["x", "y", "z"].map(|axis| format!("{place}.{axis}.raw()"))),
        Type::Array(element, length) => {
            for index in 0..*length {
                if parts.len() <= MAX_PARTS {
                    list_parts(element, format!("{place}.items[{index}]"), records, parts);
                }
            }
        }
        Type::Record(name) => {
            for field in records.iter().filter(|r| r.name == *name).flat_map(|r| &r.fields) {
                list_parts(&field.ty, format!("{place}.{}", field.name), records, parts);
            }
        }
        Type::Ref(_) => parts.push(format!("{place}.bits")),
        Type::Asset(_) | Type::Class(_) => parts.push(format!("{place}.key()")),
        _ => parts.push(place),
    }
}

impl Probe {
    /// The inverse of [`list_parts`].
    fn assemble(
        &self,
        ty: &Type,
        records: &[Record],
        numbers: &mut dyn Iterator<Item = Option<i64>>,
    ) -> Option<Value> {
        let mut next = || numbers.next().flatten().map(|number| number as i32);
        Some(match ty {
            Type::Bool => Value::Bool(next()? != 0),
            Type::Int32 => Value::Int32(next()?),
            Type::UInt32 => Value::UInt32(next()? as u32),
            Type::Enum(_) => Value::Enum(next()?),
            Type::Fixed => Value::Fixed(Fixed(next()?)),
            Type::Vector2 => Value::Vector2([next()?, next()?].map(Fixed)),
            Type::Vector3 => Value::Vector3([next()?, next()?, next()?].map(Fixed)),
            Type::Array(element, length) => Value::List(
                (0..*length)
                    .map(|_| self.assemble(element, records, numbers))
                    .collect::<Option<_>>()?,
            ),
            Type::Record(name) => {
                let fields = records.iter().find(|record| record.name == *name)?.fields.iter();
                Value::List(
                    fields
                        .map(|field| self.assemble(&field.ty, records, numbers))
                        .collect::<Option<_>>()?,
                )
            }
            _ => match (ty, next()? as u32) {
                (_, 0) => Value::Null,
                (Type::Asset(Some(kind)), id) => {
                    let mut keys = self.strings.iter().map(|path| AssetKey::new(*kind, path));
                    Value::Asset(keys.find(|key| key.id().0 == id)?)
                }
                _ => return None,
            },
        })
    }
}
