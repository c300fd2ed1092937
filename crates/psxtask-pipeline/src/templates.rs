//! The files of `templates/`, which `new`, `ide` and `export` fill in.

use include_dir::{Dir, include_dir};

pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// A text file of `templates/`.
pub fn template(path: &str) -> &'static str {
    TEMPLATES
        .get_file(path)
        .and_then(|file| file.contents_utf8())
        .expect("the template is embedded")
}

/// Replaces each `{{field}}` of a template. Braces in the values stay as they are.
pub fn fill(template: &str, fields: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("a template closes its fields");
        text += &fields.iter().find(|field| field.0 == name).expect("each field has a value").1;
        text += rest;
    }
    text
}
