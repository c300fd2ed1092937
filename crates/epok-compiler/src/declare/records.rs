//! The records that scripts declare.

use epok_model::{Field, Record, Registry, Type, Value};

use super::Declarer;
use super::fields::declared_twice;
use crate::limits::{MAX_DATA_BYTES, MAX_MEMBERS, MAX_RECORD_DEPTH};
use crate::{Member, Problem, Result, Source, Word};

impl Declarer<'_> {
    pub(super) fn add_record(
        &mut self,
        class: &str,
        member: &Member,
        written: Vec<(Word, Type, Value)>,
        source: &Source,
    ) -> Result<()> {
        let refuse = |message, hint| Err(Problem::new(member.name.span, message).hint(hint));
        if !(1..=MAX_MEMBERS).contains(&written.len()) {
            let hint = "as in epok.Record({ name = \"\", count = 0 })";
            return refuse(format!("A record has from 1 to {MAX_MEMBERS} fields"), hint);
        }
        let mut fields: Vec<Field> = Vec::new();
        for (name, ty, value) in written {
            if fields.iter().any(|field| field.name == name.text) {
                return Err(declared_twice(name));
            }
            fields.push(Field {
                name: name.text.into(),
                ty,
                default: Some(value),
                doc: String::new(),
            });
        }
        let registry = &*self.registry;
        // Another record can hold this one already, if only this class is being declared again.
        let own = Type::Record(format!("{class}::{}", member.name.text).into());
        let is_too_deep = |ty: &Type| {
            depth(registry, ty) >= MAX_RECORD_DEPTH || registry.contains(ty, &|part| *part == own)
        };
        if fields.iter().any(|field| is_too_deep(&field.ty)) {
            let message = format!("Records are nested at most {MAX_RECORD_DEPTH} deep");
            return refuse(message, "move some fields outward");
        }
        if fields.iter().map(|field| registry.size_of(&field.ty)).sum::<usize>() > MAX_DATA_BYTES {
            let message = format!("A record takes at most {MAX_DATA_BYTES} bytes");
            return refuse(message, "use smaller arrays");
        }
        let (name, provider) = (member.name.text, self.class_mut(class).provider);
        // Names that differ only by case would be one file on some systems.
        let is_namesake = |(other, _): &(&str, _)| other.eq_ignore_ascii_case(name);
        let namesakes = "_".repeat(self.registry.records_of(class).filter(is_namesake).count());
        self.registry.insert_record(Record {
            name: format!("{class}::{name}").into(),
            provider,
            header: format!("classes/{class}.record{namesakes}.{name}.hpp").into(),
            fields,
            location: source.location(member.name.span),
            doc: member.doc.clone(),
        });
        Ok(())
    }
}

/// How many records lie one inside another in a value of this type.
fn depth(registry: &Registry, ty: &Type) -> usize {
    match ty {
        Type::Array(element, _) => depth(registry, element),
        Type::Record(name) => {
            let fields = registry.record(name).into_iter().flat_map(|record| &record.fields);
            1 + fields.map(|field| depth(registry, &field.ty)).max().unwrap_or(0)
        }
        _ => 0,
    }
}
