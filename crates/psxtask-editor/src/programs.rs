//! Bundles the page and compiles the servers, in the user's cache, where all their games share them.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use include_dir::{Dir, include_dir};
use psxtask_graph::{Digest, Graph, Options, Roots, Step, Task};
use psxtask_pipeline::tools::{NPM, cache_dir, find_program};
use psxtask_pipeline::{Event, Host, files_in};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/src");
static SERVER: Dir = include_dir!("$CARGO_MANIFEST_DIR/server/src");

/// What says which packages they use, each by its path in the cache.
const MANIFESTS: [(&str, &str); 4] = [
    ("page/package.json", include_str!("../page/package.json")),
    ("page/package-lock.json", include_str!("../page/package-lock.json")),
    ("server/Cargo.toml", include_str!("../server/manifest.toml")),
    ("server/Cargo.lock", include_str!("../server/lock.toml")),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    Page,
    Mcp,
}

/// Brings a server up to date, and gives the command that starts it. The first time, that downloads
/// its packages.
pub fn prepare(host: &Host, program: Program) -> Result<Command> {
    let cargo = find_program("cargo").context("cannot find cargo, which compiles the server")?;
    let packages = Digest::of(MANIFESTS.map(|(_, text)| text).concat().as_bytes());
    let folder = cache_dir()?.join(format!("editor/{packages:.12}"));
    let (page, server) = (folder.join("page"), folder.join("server"));
    let mut graph = Graph::open(Options {
        roots: Roots { sources: folder.clone(), outputs: folder.clone() },
        scope: "editor".to_owned(),
        jobs: host.jobs,
        // Not the xtask, or each game would undo the work of the others.
        program: cargo.clone(),
        observer: Box::new(|event| host.report(Event::Graph(event))),
    })?;
    let write_manifests = Task::new("unpack the editor's manifests").action(|job| {
        MANIFESTS.iter().try_for_each(|(path, text)| job.write(folder.join(path), text))
    });
    graph.run(vec![
        write_manifests,
        unpack("page", &PAGE, &page),
        unpack("server", &SERVER, &server),
    ])?;

    let (name, features) = match program {
        Program::Page => ("psxtask-page", ""),
        Program::Mcp => ("psxtask-mcp", "mcp"),
    };
    let executable = server.join(format!("target/debug/{name}{}", env::consts::EXE_SUFFIX));
    let build = [
        "build",
        "--quiet",
        "--locked",
        "--target-dir",
        "target",
        "--bin",
        name,
        "--features",
        features,
    ];
    let compile = Task::new(format!("compile {name}")).input_folder(server.join("src"));
    let mut steps = vec![compile.output(&executable).action(|_| run(&cargo, &build, &server))];
    let mut command = Command::new(&executable);
    if program == Program::Page {
        steps.extend(bundle(host, &page)?);
        command.arg(page.join("dist"));
    }
    let outcome = graph.run(steps);
    host.report(Event::Idle);
    outcome.map(|()| command)
}

fn bundle(host: &Host, page: &Utf8Path) -> Result<[Step<'static>; 2]> {
    let npm = host.require(&NPM, || find_program("npm"))?;
    let with_npm = |task: Task, arguments: &'static [&str]| {
        let (npm, page) = (npm.clone(), page.to_owned());
        task.action(move |_| run(&npm, arguments, &page))
    };
    let installed = page.join("node_modules/.package-lock.json");
    let install = Task::new("install the page's packages")
        .input(page.join("package-lock.json"))
        .output(&installed);
    let bundle = Task::new("bundle the page").input(&installed).input_folder(page.join("src"));
    let files = ["index.html", "main.js", "main.css"].map(|file| page.join("dist").join(file));
    Ok([
        with_npm(install, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]),
        with_npm(files.into_iter().fold(bundle, Task::output), &["run", "bundle"]),
    ])
}

fn unpack(name: &str, sources: &'static Dir, folder: &Utf8Path) -> Step<'static> {
    let (files, folder) = (files_in(sources), folder.join("src"));
    let task = Task::new(format!("unpack the editor's {name}")).output_folder(&folder);
    let task = files.iter().fold(task, |task, (path, bytes)| task.value(path, Digest::of(bytes)));
    task.action(move |job| {
        files.iter().try_for_each(|(path, bytes)| job.write(folder.join(path), bytes))
    })
}

fn run(program: &Utf8Path, arguments: &[&str], folder: &Utf8Path) -> Result<()> {
    let output = Command::new(program).args(arguments).current_dir(folder).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "`{program} {}` failed:\n{}",
        arguments.join(" "),
        messages.trim_end()
    );
    Ok(())
}
