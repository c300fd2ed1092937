//! `file:` URIs to paths from a game's root, and back.

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub struct Uris {
    root: Utf8PathBuf,
    /// The root with no links in it, by which any other path to it is known.
    real_root: Utf8PathBuf,
    /// The root as the client would spell it, with a final `/`.
    prefix: String,
}

impl Uris {
    /// The client's `workspace` may reach the game through a link.
    pub fn new(root: &Utf8Path, workspace: Option<&str>) -> Result<Uris> {
        let real_root = root.canonicalize_utf8().with_context(|| format!("cannot read {root}"))?;
        let through = |workspace: &str| {
            let inside = real_root
                .strip_prefix(file_path(&workspace.parse().ok()?)?.canonicalize().ok()?)
                .ok()?;
            Some(format!("{}/{}", workspace.trim_end_matches('/'), encode(inside.as_str())))
        };
        let root = camino::absolute_utf8(root)?;
        let prefix = workspace.and_then(through).unwrap_or_else(|| file_uri(&root));
        Ok(Uris { root, real_root, prefix: format!("{}/", prefix.trim_end_matches('/')) })
    }

    pub fn root(&self) -> &Utf8Path {
        &self.root
    }

    /// It is `None` for a file outside the game.
    pub fn path(&self, uri: &Uri) -> Option<String> {
        let whole = file_path(uri)?;
        let is_root =
            |folder: &&Utf8Path| folder.canonicalize().is_ok_and(|it| it == self.real_root);
        let parts: Vec<_> =
            whole.strip_prefix(whole.ancestors().find(is_root)?).ok()?.iter().collect();
        (!parts.contains(&"..")).then(|| parts.join("/"))
    }

    /// The path starts at the root, unless it is absolute.
    pub fn uri(&self, path: &str) -> Uri {
        let text = match Utf8Path::new(path).is_absolute() {
            true => file_uri(path.into()),
            false => format!("{}{}", self.prefix, encode(path)),
        };
        text.parse().expect("every character that a URI cannot hold is escaped")
    }
}

fn encode(path: &str) -> String {
    utf8_percent_encode(&path.replace(std::path::MAIN_SEPARATOR, "/"), ESCAPED).to_string()
}

fn file_uri(path: &Utf8Path) -> String {
    format!("file:///{}", encode(path.as_str()).trim_start_matches('/'))
}

fn file_path(uri: &Uri) -> Option<Utf8PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    // There, the path of `file:///c:/game` starts at its drive.
    Some(if cfg!(windows) { path.trim_start_matches('/') } else { &path }.into())
}
