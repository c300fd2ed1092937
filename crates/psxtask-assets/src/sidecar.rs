//! Finds settings files that would be passed over because of their names.

use std::collections::BTreeSet;

use epok_model::{Diagnostic, Location};

/// What `toml` becomes in an editor that adds its own extension, or by a slip. A name such as
/// `.toml.bak` is left alone, since it switches the settings off on purpose.
const NEAR_MISSES: [&str; 8] =
    ["toml", "toml.txt", "toml.toml", "txt.toml", "tml", "tom", "tmol", "tolm"];

/// The extensions of the files that have settings.
const ASSETS: [&str; 23] = [
    "png", "jpg", "jpeg", "bmp", "tga", "tim", "ase", "aseprite", "fnt", "ttf", "otf", "glb",
    "gltf", "fbx", "obj", "tmx", "tmj", "json", "wav", "ogg", "flac", "mp3", "mtl",
];

/// Checks one folder, given as the start of its files' paths, with its `names`. The files in
/// `defaulted` were cooked with default settings.
pub fn check(
    folder: &str,
    names: &BTreeSet<String>,
    defaulted: &BTreeSet<&str>,
) -> Vec<Diagnostic> {
    let check = |name: &String| {
        let location = Location::start_of(format!("{folder}{name}"));
        let (file, ending) = split(name)?;
        if ending == "toml" && names.contains(file) {
            let message = "an MTL file has no settings; they go beside the OBJ file";
            return has_extension(file, &["mtl"]).then(|| Diagnostic::warning(location, message));
        }
        let meant = defaulted.get(file).or_else(|| {
            let alike = defaulted.iter().find(|it| it.to_lowercase() == file.to_lowercase());
            alike.filter(|_| !names.contains(file))
        });
        match meant {
            Some(meant) => {
                let message = format!(
                    "these settings are not read: those of `{meant}` are in `{meant}.toml`"
                );
                Some(Diagnostic::error(location, message).hint("rename the file, or remove it"))
            }
            None if names.contains(file) => None,
            None => {
                let message = format!("these settings are not read, as there is no `{file}`");
                Some(Diagnostic::warning(location, message).suggest(file, defaulted))
            }
        }
    };
    names.iter().filter(|name| !name.starts_with(['.', '#', '~'])).filter_map(check).collect()
}

/// Splits a name that looks like that of an asset's settings into the asset's name and the rest.
fn split(name: &str) -> Option<(&str, &str)> {
    name.match_indices('.').map(|(at, _)| (&name[..at], &name[at + 1..])).find(|(file, ending)| {
        has_extension(file, &ASSETS)
            && NEAR_MISSES.iter().any(|it| it.eq_ignore_ascii_case(ending.trim_end()))
    })
}

fn has_extension(file: &str, known: &[&str]) -> bool {
    file.rsplit_once('.')
        .is_some_and(|(_, end)| known.iter().any(|it| it.eq_ignore_ascii_case(end)))
}

#[cfg(test)]
mod tests {
    use super::check;

    /// What is said of one more file in a folder where `m.obj` was cooked with default settings.
    fn about(others: &[&str]) -> Vec<String> {
        let names = ["m.obj", "m.mtl"].iter().chain(others).map(|&name| name.into()).collect();
        check("assets/", &names, &["m.obj"].into()).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_near_miss_is_an_error_that_gives_the_right_name() {
        for name in
            ["m.obj.TOML", "m.obj.Toml", "M.OBJ.toml", "m.obj.toml.txt", "m.obj.tml", "m.obj.toml "]
        {
            let message = "these settings are not read: those of `m.obj` are in `m.obj.toml`";
            assert_eq!(about(&[name]), [format!("assets/{name}:1:1: {message}")]);
        }
    }

    #[test]
    fn settings_for_no_file_are_a_warning() {
        for name in ["m.glb.toml", "mm.obj.toml", "m.mtl.toml"] {
            assert!(about(&[name])[0].starts_with(&format!("assets/{name}:1:1: warning:")));
        }
    }

    #[test]
    fn other_files_are_left_alone() {
        let others = [
            "m.obj.toml.bak",
            "m.obj.toml~",
            "._m.obj.toml",
            "m.obj.meta",
            "fire.v2.toml",
            "M.obj",
            "M.obj.toml",
        ];
        assert_eq!(about(&others), [""; 0]);
    }
}
