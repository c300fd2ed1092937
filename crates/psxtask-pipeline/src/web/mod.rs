//! `export --web`: a page that plays the game's disc in an emulator, and a zip of it.
//!
//! The page is `templates/web`, and is served as it is written.

mod emulator;
mod npm;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use anyhow::{Context as _, Result};
use camino::Utf8Path;
use epok_model::Video;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use psxtask_graph::{Digest, Job, Task};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Game;
use crate::build::Session;
use crate::export::{Content, Files};
use crate::templates::{TEMPLATES, fill, template};

/// The disc image, in zlib's format. Some hosts would unpack a gzip file on its way.
const DISC: &str = "disc.data";

/// The files of the export, for the disc image at `bin`. `notices` are those of the game itself.
pub(crate) fn files(session: &mut Session, bin: &Utf8Path, notices: &str) -> Result<Files> {
    let game = session.game;
    let folder = game.folder.join("web");
    let disc = folder.join(DISC);
    let compress = Task::new("compress the disc for the web").shared().input(bin).output(&disc);
    session.graph.run(vec![
        emulator::unpack(session.host, &folder)?,
        compress.action(|job| write(job, &disc, |output| compress_disc(bin, output))),
    ])?;

    let downloaded = fs::metadata(&disc)?.len() + fs::metadata(folder.join(emulator::WASM))?.len();
    let mut texts = page(game, downloaded)?;
    let notice = fill(template("export/notice-web.md"), &[("package", emulator::CORE.to_string())]);
    // A browser shows this kind of file, and would download a Markdown one.
    texts.push(("NOTICES.txt".into(), format!("{notices}{notice}")));
    let binaries = || emulator::FILES.into_iter().chain([DISC]);

    let digest = Digest::of(&serde_json::to_vec(&texts)?);
    let mut files: Files =
        texts.into_iter().map(|(path, text)| (path, Content::Bytes(text.into()))).collect();
    files.extend(binaries().map(|path| (path.to_owned(), Content::Copy(folder.join(path)))));

    let zip = folder.join("page.zip");
    let task = Task::new("zip the web page")
        .shared()
        .value("the page", format_args!("{digest:.8}"))
        .inputs(binaries().map(|path| folder.join(path)))
        .output(&zip);
    let step = task.action(|job| write(job, &zip, |output| write_zip(&files, output)));
    session.graph.run(vec![step])?;
    files.insert(format!("{}.zip", game.name), Content::Copy(zip));
    Ok(files)
}

/// The page's files by name. Its progress bar is full after `downloaded` bytes.
fn page(game: &Game, downloaded: u64) -> Result<Vec<(String, String)>> {
    let label = crate::disc::label(game)?;
    let video = if game.settings.video == Video::Pal { "pal" } else { "ntsc" };
    let fields = [
        ("title", escape_html(label.title())),
        ("save_id", escape_html(label.save_id())),
        ("video", video.to_owned()),
        ("bytes", downloaded.to_string()),
    ];
    let files = TEMPLATES.get_dir("web").expect("the page is embedded").files().map(|file| {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let text = file.contents_utf8().expect("the page is text");
        let text = if name == "index.html" { fill(text, &fields) } else { text.to_owned() };
        (name, text)
    });
    Ok(files.collect())
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Writes an output that may be too large to hold in memory.
fn write(
    job: &mut Job,
    path: &Utf8Path,
    contents: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
) -> Result<()> {
    let written = (|| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut output = BufWriter::new(File::create(path)?);
        contents(&mut output)?;
        anyhow::Ok(output.flush()?)
    })();
    job.produced(path);
    written.with_context(|| format!("cannot write {path}"))
}

fn compress_disc(bin: &Utf8Path, output: impl Write) -> Result<()> {
    // What shrinks is the padding between music sectors, which the fastest level finds too.
    let mut encoder = ZlibEncoder::new(output, Compression::fast());
    io::copy(&mut File::open(bin)?, &mut encoder)?;
    Ok(encoder.try_finish()?)
}

/// itch.io wants `index.html` at the top. Every date is the format's first, so the bytes repeat.
pub(crate) fn write_zip(files: &Files, output: &mut (impl Write + io::Seek)) -> Result<()> {
    let mut zip = ZipWriter::new(output);
    // The disc is compressed already, and a host compresses the rest as it serves it.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (path, content) in files {
        zip.start_file(path, options)?;
        match content {
            Content::Bytes(bytes) => zip.write_all(bytes)?,
            Content::Copy(source) => _ = io::copy(&mut File::open(source)?, &mut zip)?,
        }
    }
    zip.finish()?;
    Ok(())
}
