//! What the VM modes add to a build: the chunks, the interpreter and its arena.

mod image;

use anyhow::{Context as _, Result, bail};
use epok_model::Mode;
use psxtask_build::Chunk;
use psxtask_graph::{Digest, Step, Task};
use psxtask_psxlua::{Cooked, Memory};

use crate::build::{Archive, Parts, Session, Source, embedded};

const IMAGE: &str = "lua/chunks.S";
const PREBUILT: &str = "lua/prebuilt";

/// Cooks the chunks, and says what to compile and link for them.
pub fn prepare(session: &mut Session, chunks: &[Chunk]) -> Result<Parts> {
    let mode = session.mode;
    let mut steps: Vec<_> = chunks.iter().map(|chunk| cook_step(session, chunk)).collect();
    steps.push(image_step(session, chunks));

    let mut variables = vec![("LUA_MODE".to_owned(), mode.name().to_owned())];
    let settings = &session.game.settings;
    let archive = match (&settings.lua_archive, &settings.lua_include) {
        (None, None) => Archive {
            path: format!("obj/Release/psxlua-{mode}/liblua.a"),
            inputs: vec!["psxlua".to_owned()],
            prebuilt: false,
        },
        (Some(archive), Some(include)) => {
            steps.push(prebuilt_step(session, archive, include));
            let path = format!("{PREBUILT}/liblua.a");
            variables.push(("LUA_ARCHIVE".to_owned(), path.clone()));
            variables.push(("LUA_INCLUDE".to_owned(), PREBUILT.to_owned()));
            Archive { path, inputs: Vec::new(), prebuilt: true }
        }
        _ => bail!("lua_archive and lua_include go together: set both or neither"),
    };
    session.graph.run(steps)?;
    session.unpack("psxlua", embedded(&psxtask_psxlua::FILES))?;

    let embeds = chunks.iter().map(|chunk| chunk_file(chunk, mode)).collect();
    Ok(Parts {
        headers: vec!["epok/vm/vm.hpp".to_owned()],
        sources: vec![Source { path: IMAGE.to_owned(), embeds }],
        variables,
        archive: Some(archive),
    })
}

/// The file that is linked for a class, from the stage.
fn chunk_file(chunk: &Chunk, mode: Mode) -> String {
    format!("lua/{}.{}", chunk.class, if mode == Mode::VmSource { "lua" } else { "luac" })
}

fn cook_step<'a>(session: &Session, chunk: &'a Chunk) -> Step<'a> {
    let (mode, output) = (session.mode, session.stage.join(chunk_file(chunk, session.mode)));
    let task = Task::new(format!("cook {}", chunk.script)).value("its chunk", digest([chunk]));
    task.output(&output).action(move |job| match mode {
        Mode::VmSource => job.write(output, &chunk.text),
        _ => job.write(output, cook(chunk)?.bytes),
    })
}

/// Compiling every chunk sizes the arena, and finds now what the console's parser would refuse.
fn image_step<'a>(session: &Session, chunks: &'a [Chunk]) -> Step<'a> {
    let (mode, arena) = (session.mode, session.game.settings.lua_arena);
    let output = session.stage.join(IMAGE);
    let task = Task::new("size the Lua arena").value("the chunks", digest(chunks));
    task.value("lua_arena", format_args!("{arena:?}")).output(&output).action(move |job| {
        let mut memory = Memory::default();
        for chunk in chunks {
            memory.load(&cook(chunk)?);
        }
        job.write(output, image::assembly(chunks, mode, &image::Sizes::new(&memory, mode, arena)?))
    })
}

/// Copies a game's own interpreter into the stage, where Make and exports find it.
fn prebuilt_step(session: &Session, archive: &str, include: &str) -> Step<'static> {
    let (archive, include) = (session.game.root.join(archive), session.game.root.join(include));
    let folder = session.stage.join(PREBUILT);
    let task = Task::new("copy the prebuilt interpreter").input(&archive).input_folder(&include);
    task.output_folder(&folder).action(move |job| {
        let bytes = job.read(&archive).context("lua_archive must name an archive")?;
        job.write(folder.join("liblua.a"), bytes)?;
        if !include.join("lstate.h").is_file() {
            bail!("{include} has no lstate.h: lua_include must hold all of Lua's headers");
        }
        for entry in include.read_dir_utf8()? {
            let entry = entry?;
            if entry.path().extension() == Some("h") {
                let header = job.read(entry.path())?;
                job.write(folder.join(entry.file_name()), header)?;
            }
        }
        Ok(())
    })
}

fn cook(chunk: &Chunk) -> Result<Cooked> {
    let cooked = psxtask_psxlua::cook(&chunk.script, &chunk.text);
    cooked.with_context(|| format!("the Lua interpreter cannot hold {}", chunk.script))
}

fn digest<'a>(chunks: impl IntoIterator<Item = &'a Chunk>) -> String {
    let parts = chunks.into_iter().flat_map(|chunk| [chunk.script.as_str(), chunk.text.as_str()]);
    format!("{:.16}", Digest::of(parts.collect::<Vec<_>>().join("\0").as_bytes()))
}
