//! Run configurations for VS Code and JetBrains, and `compile_commands.json`.
//!
//! Entries are added to what the user has. One of the same name is never replaced.

mod extension;

use std::fs;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use jsonc_parser::cst::{CstInputValue, CstNode, CstRootNode};
use psxtask_graph::write_if_changed;
use serde_json::{Value, json};

pub use self::extension::package_extension;
use crate::build::stage::INCLUDE_FOLDERS;
use crate::templates::{fill, template};
use crate::{Build, Game, Pipeline};

/// Each configuration's name and arguments.
const COMMANDS: [(&str, &[&str]); 4] = [
    ("psx", &["psx"]),
    ("check", &["check"]),
    ("play", &["play", "--watch"]),
    ("export", &["export"]),
];
const DEBUG_SERVER: (&str, &[&str]) =
    ("debug server", &["play", "--emulator", "pcsx-redux", "--gdb"]);

/// Writes the files, and returns their paths. `debug_elf` is the program that a debugger loads.
pub fn write(pipeline: &Pipeline, game: &Game, debug_elf: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    ensure!(!pipeline.locked, "`ide` writes outside the target folder, which --locked forbids");
    let (session, staged) = Build::new(pipeline, game).stage_only(false)?;
    let editor = Editor { game, stage: &session.stage, debug_elf };

    let sources = staged.parts.sources.iter().map(|source| &source.path);
    let sources =
        sources.filter(|path| !staged.game_files.contains(path)).chain(&staged.game_files);
    // Nothing is written until every file of the user's has been understood.
    let mut files = vec![
        add_entries(
            game.workspace.join(".vscode/tasks.json"),
            Some("2.0.0"),
            "tasks",
            "label",
            editor.tasks(),
        )?,
        add_entries(
            game.workspace.join(".vscode/launch.json"),
            Some("0.2.0"),
            "configurations",
            "name",
            editor.launches(),
        )?,
        add_entries(
            game.workspace.join(".vscode/settings.json"),
            None,
            "psxtask.games",
            "name",
            vec![editor.game_setting()],
        )?,
        editor.compile_commands(sources)?,
    ];
    files.extend(
        COMMANDS
            .into_iter()
            .map(|command| editor.jetbrains(command))
            .filter(|(path, _)| !path.exists()),
    );
    files.iter().try_for_each(|(path, text)| write_if_changed(path, text.as_bytes()))?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

struct Editor<'a> {
    game: &'a Game,
    stage: &'a Utf8Path,
    debug_elf: &'a Utf8Path,
}

impl Editor<'_> {
    fn label(&self, name: &str) -> String {
        format!("{name}: {}", self.game.name)
    }

    fn tool(&self) -> &'static [&'static str] {
        let has_xtask = self.game.workspace.join("xtask").is_dir();
        if has_xtask { &["cargo", "xtask"] } else { &["psxtask"] }
    }

    fn command_line<'a>(&'a self, arguments: &[&'a str]) -> Vec<&'a str> {
        [self.tool(), arguments, &["-p", &self.game.name]].concat()
    }

    /// What the extension starts `lsp` and `dap` by.
    fn game_setting(&self) -> Value {
        let Game { name, root, workspace, .. } = self.game;
        let folder = root.strip_prefix(workspace).unwrap_or(root).as_str().replace('\\', "/");
        json!({"name": name, "folder": if folder.is_empty() { "." } else { &folder }, "command": self.tool()})
    }

    /// A path that holds in every clone of the workspace, if it is inside it.
    fn portable(&self, path: &Utf8Path) -> String {
        match path.strip_prefix(&self.game.workspace) {
            Ok(inside) => format!("${{workspaceFolder}}/{inside}").trim_end_matches('/').to_owned(),
            Err(_) => path.to_string(),
        }
    }

    fn tasks(&self) -> Vec<Value> {
        let task = |(name, arguments): (&str, &[&'static str])| {
            let words = self.command_line(arguments);
            let mut matcher = json!({
                "owner": "psxtask", "severity": "error", "fileLocation": ["relative", self.portable(&self.game.root)],
                "pattern": {
                    "regexp": r"^(\S.*?):(\d+):(\d+): (?!note: )(?:(?:fatal )?(error|warning): )?(.*)$",
                    "file": 1, "line": 2, "column": 3, "severity": 4, "message": 5,
                },
            });
            let mut task = json!({"label": self.label(name), "type": "process", "command": words[0], "args": words[1..]});
            if name == DEBUG_SERVER.0 {
                task["isBackground"] = json!(true);
                matcher["background"] = json!({"activeOnStart": true, "beginsPattern": "^\\s*Blocking ", "endsPattern": "^\\s*(Built|Fresh) "});
            } else if name != "play" {
                task["group"] = json!("build");
            }
            task["problemMatcher"] = matcher;
            task
        };
        COMMANDS.into_iter().chain([DEBUG_SERVER]).map(task).collect()
    }

    fn launches(&self) -> Vec<Value> {
        let (root, stage) = (self.portable(&self.game.root), self.portable(self.stage));
        let play = self.command_line(&["play", "--watch"]).join(" ");
        vec![
            json!({"name": self.label("debug"), "type": "psxtask", "request": "launch", "game": self.game.name}),
            json!({"name": self.label("play"), "type": "node-terminal", "request": "launch", "command": play}),
            json!({
                "name": self.label("debug in PCSX-Redux"), "type": "cppdbg", "request": "launch",
                "preLaunchTask": self.label(DEBUG_SERVER.0), "program": self.portable(self.debug_elf),
                "cwd": root, "MIMode": "gdb", "miDebuggerPath": "gdb-multiarch", "miDebuggerServerAddress": "localhost:3333",
                "setupCommands": [{"text": format!("-environment-directory \"{root}\" \"{stage}\"")}],
            }),
        ]
    }

    fn jetbrains(&self, (name, arguments): (&str, &[&'static str])) -> (Utf8PathBuf, String) {
        let fields =
            [("label", self.label(name)), ("command", self.command_line(arguments).join(" "))];
        let path = self.game.workspace.join(format!(".run/{name}-{}.run.xml", self.game.name));
        (path, fill(template("ide/run.xml"), &fields))
    }

    /// Clang's spelling of the build's flags, with the game's own files in place of their copies.
    fn compile_commands<'a>(
        &self,
        sources: impl Iterator<Item = &'a String>,
    ) -> Result<(Utf8PathBuf, String)> {
        let original = |path: &str| match path.split('/').next() {
            Some("runtime" | "nugget" | "generated" | "custom") => self.stage.join(path),
            _ => self.game.root.join(path),
        };
        let mut flags: Vec<String> = "clang++ -x c++ --target=mipsel-unknown-elf -march=mips1 -msoft-float -ffreestanding -nostdlibinc -Wall -Wextra".split(' ').map(String::from).collect();
        flags.extend(
            fs::read_to_string(self.stage.join("make/cxx.flags"))?
                .split_whitespace()
                .map(String::from),
        );
        flags.extend(INCLUDE_FOLDERS.map(|folder| format!("-I{}", original(folder))));
        flags.extend(
            self.game
                .settings
                .cxxflags
                .iter()
                .filter(|flag| flag.starts_with("-D") || flag.starts_with("-U"))
                .cloned(),
        );

        let path = self.game.workspace.join("compile_commands.json");
        let existing = read_if_present(&path)?.unwrap_or_else(|| "[]".to_owned());
        let mut entries: Vec<Value> =
            serde_json::from_str(&existing).with_context(|| format!("cannot add to {path}"))?;
        entries.retain(|entry| {
            !entry["directory"]
                .as_str()
                .is_some_and(|folder| Utf8Path::new(folder).starts_with(&self.game.folder))
        });
        for file in sources.filter(|path| !path.ends_with(".S")).map(|path| original(path)) {
            let header_flag = (file.extension() != Some("cpp")).then(|| "-xc++-header".to_owned());
            let arguments =
                [&flags, header_flag.as_slice(), &["-c".to_owned(), file.to_string()]].concat();
            entries.push(json!({"directory": self.stage, "file": file, "arguments": arguments}));
        }
        Ok((path, format!("{:#}\n", Value::from(entries))))
    }
}

/// Appends to the array `list` of a VS Code file, keeping its comments and layout.
fn add_entries(
    path: Utf8PathBuf,
    version: Option<&str>,
    list: &str,
    key: &str,
    entries: Vec<Value>,
) -> Result<(Utf8PathBuf, String)> {
    let first_line = version.map(|version| format!("  \"version\": \"{version}\"\n"));
    let text =
        read_if_present(&path)?.unwrap_or(format!("{{\n{}}}\n", first_line.unwrap_or_default()));
    let unusable = || format!("cannot add to `{list}` in {path}");
    let root = CstRootNode::parse(&text, &Default::default()).with_context(unusable)?;
    let array = root
        .object_value_or_create()
        .and_then(|object| object.array_value_or_create(list))
        .with_context(unusable)?;
    let name = |entry: &CstNode| {
        entry.as_object()?.get(key)?.value()?.as_string_lit()?.decoded_value().ok()
    };
    let taken: Vec<String> = array.elements().iter().filter_map(name).collect();
    for entry in entries.into_iter().filter(|entry| !taken.iter().any(|name| entry[key] == **name))
    {
        array.append(input_value(entry));
    }
    Ok((path, root.to_string()))
}

fn input_value(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(value),
        Value::Number(value) => CstInputValue::Number(value.to_string()),
        Value::String(value) => CstInputValue::String(value),
        Value::Array(items) => CstInputValue::Array(items.into_iter().map(input_value).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.into_iter().map(|(key, value)| (key, input_value(value))).collect(),
        ),
    }
}

fn read_if_present(path: &Utf8Path) -> Result<Option<String>> {
    let text = path
        .exists()
        .then(|| fs::read_to_string(path))
        .transpose()
        .with_context(|| format!("cannot read {path}"))?;
    Ok(text.map(|text| text.trim_start_matches('\u{feff}').to_owned()))
}
