//! Writes references anew.

use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use psxtask_build::SCRIPTS;

use super::{Base, Reference, Spelling, Syntax, fonts, models};
use crate::paths;

/// All but RFC 3986's unreserved characters and the separator.
const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

impl Reference {
    /// What must take the place of this reference in `bytes`, its file, once that file is at
    /// `holder` and its target at `target`. It is `None` if the old spelling holds, or none would.
    pub(crate) fn respell(&self, bytes: &[u8], holder: &str, target: &str) -> Option<String> {
        let written = bytes.get(self.span.clone())?;
        let (old, new, syntax) = match &self.spelling {
            Spelling::Path { base, syntax, fragment } => {
                let spell = |holder, target| {
                    let path = paths::relative(base.folder(holder), target);
                    fragment.as_ref().map_or(path.clone(), |part| format!("{path}#{part}"))
                };
                (spell(&self.location.file, &self.target), spell(holder, target), *syntax)
            }
            Spelling::Scene => {
                let [old, new] = [&self.target, target].map(paths::scene_name);
                (old?.to_owned(), new?.to_owned(), Syntax::Quoted)
            }
            // Only a script or a prefab gives its file's name to its class.
            Spelling::Class(class)
                if matches!(&*paths::split_extension(target).1, "lua" | "toml") =>
            {
                (class.to_string(), psxtask_build::class_name(target)?.to_owned(), Syntax::Plain)
            }
            _ => return None,
        };
        (old != new).then(|| syntax.escape(&new, written))
    }
}

impl Base {
    pub(super) fn folder(self, holder: &str) -> &str {
        match self {
            Base::Root => "",
            Base::Scripts => SCRIPTS,
            Base::Holder => paths::folder(holder),
        }
    }
}

impl Syntax {
    /// Spells `text`, in the quotes of what was `written` if it can be.
    fn escape(self, text: &str, written: &[u8]) -> String {
        let is_special = |c: char| c == '\'' || c == '\\' || c.is_control();
        match self {
            Syntax::Quoted if written.starts_with(b"'") && !text.contains(is_special) => {
                format!("'{text}'")
            }
            Syntax::Quoted => serde_json::Value::from(text).to_string(),
            Syntax::Uri => format!("\"{}\"", utf8_percent_encode(text, ESCAPED_IN_URI)),
            Syntax::Xml => {
                let entities = [('&', "&amp;"), ('<', "&lt;"), ('"', "&quot;"), ('\'', "&apos;")];
                entities.iter().fold(text.to_owned(), |text, (c, entity)| text.replace(*c, entity))
            }
            Syntax::Plain => text.to_owned(),
        }
    }
}

/// A file with these spans replaced, which are in order and apart. It also corrects the lengths
/// that a binary format records.
pub(crate) fn splice(bytes: &[u8], replacements: &[(Range<usize>, String)]) -> Vec<u8> {
    let mut spliced = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for (span, text) in replacements {
        spliced.extend(&bytes[copied..span.start]);
        spliced.extend(text.as_bytes());
        copied = span.end;
    }
    spliced.extend(&bytes[copied..]);
    models::correct_glb(bytes, &mut spliced);
    fonts::correct_binary(bytes, &mut spliced);
    spliced
}
