//! Saves a run as a playtest: its input, and a test that expects the state that it leads to.

use std::fmt::Write;

use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use epok_model::{Provider, Registry};
use psxtask_emu::{Crash, Launch, Session, State};
use psxtask_graph::write_if_changed;
use serde_json::Value as Json;

use crate::Debugger;

impl Debugger {
    /// Writes `tests/<name>.rs` and its input, and gives the path of the first. The test plays to
    /// the end of the present tick. It expects what the input alone leads to, with no change that
    /// was made in the debugger, and if that is a crash, it fails until the crash is gone.
    pub fn save_playtest(&mut self, name: &str) -> Result<Utf8PathBuf> {
        self.come_to_rest()?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
        ensure!(
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_plain),
            "a playtest's name is a letter and then letters, digits and `_`, not `{name}`"
        );
        let folder = self.player().game().root.join("tests");
        let [test, input] =
            ["rs", "txt"].map(|extension| folder.join(format!("{name}.{extension}")));
        for path in [&test, &input] {
            ensure!(path.symlink_metadata().is_err(), "{path} exists already; choose another name");
        }

        let launch = Launch { input: self.recording(), ..self.player().launch().clone() };
        let (now, symbols) = (self.moment(), self.symbols.clone());
        let state = match now.step {
            None if !self.is_edited => Some(self.state()?),
            _ => played(&launch, now.tick)?,
        };
        let scene = &symbols.scenes[launch.first_scene as usize];
        let mut text = format!(
            "use psxtask::playtest::{{Playtest, json}};\n\n\
             #[test]\nfn the_recorded_run_ends_as_it_should() {{\n    \
             let mut game = Playtest::builder(env!(\"CARGO_MANIFEST_DIR\"))\n        \
             .scene({scene:?})\n        .input_file(\"tests/{name}.txt\")\n        .start();\n    \
             game.step({});\n",
            now.tick
        );
        match state {
            Some(state) => text += &assertions(&state, symbols.registry())?,
            None => text += "    // When this was recorded, the game crashed.\n",
        }
        if !text.contains("json!") {
            text = text.replacen("{Playtest, json}", "Playtest", 1);
        }
        write_if_changed(&input, launch.input.to_string().as_bytes())?;
        write_if_changed(&test, (text + "}\n").as_bytes()).map(|()| test)
    }
}

/// The state after `tick`, or `None` if the game crashes.
fn played(launch: &Launch, tick: u32) -> Result<Option<State>> {
    let mut session = Session::power_on(launch, drop)?;
    match session.step(tick) {
        Err(error) if error.is::<Crash>() => Ok(None),
        played => played.and_then(|()| session.state()).map(Some),
    }
}

/// For the scene, and for the positions and the own properties of the game's own classes.
fn assertions(state: &State, registry: &Registry) -> Result<String> {
    let mut text = format!("    assert_eq!(game.scene(), {:?});\n", state.scene);
    let is_own = |class: &epok_model::Class| class.provider != Provider::Engine;
    for object in state.objects().filter(|it| registry.class(&it.class).is_some_and(is_own)) {
        for name in object.properties.iter().map(|property| property.name.as_str()) {
            let declarer = registry.property(&object.class, name).map(|found| found.0);
            if declarer.map_or(name == "position", is_own) {
                let (object, value) = (&object.name, literal(&state.get(&object.name, name)?));
                writeln!(text, "    assert_eq!(game.get({object:?}, {name:?}), json!({value}));")?;
            }
        }
    }
    Ok(text)
}

/// As `json!` takes it, where strings have Rust's escapes and a whole number is an `i32`.
fn literal(value: &Json) -> String {
    match value {
        Json::String(text) => format!("{text:?}"),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", "))
        }
        Json::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| format!("{name:?}: {}", literal(value)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        _ if value.as_u64() > Some(i32::MAX as u64) => format!("{value}_u32"),
        _ => value.to_string(),
    }
}
