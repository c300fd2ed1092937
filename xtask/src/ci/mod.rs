//! `cargo xtask ci`: every check that a change must pass.

mod tests;

use std::thread;

use anyhow::{Context as _, Result, ensure};
use camino::Utf8Path;
use psxtask::tools::{COMPILER, CORE, LIBCLANG, MAKE, Tool};
use psxtask::{Build, Context, Mode};
use psxtask_testkit::repository;
use xshell::{Shell, cmd};

/// The Debian packages that the checks and the tests use, beyond those that a build does.
const PACKAGES: &[&str] = &[
    "bchunk",
    "ccache",
    "cdrdao",
    "chromium",
    "clang-format",
    "clangd",
    "cmake",
    "ffmpeg",
    "fonts-dejavu-core",
    "fonts-urw-base35",
    "g++",
    "gdb",
    "git",
    "imagemagick",
    "libcdio-utils",
    "libharfbuzz-bin",
    "libsdl2-2.0-0",
    "mednafen",
    "neovim",
    "procps",
    "tiled",
    "unzip",
    "x11-apps",
    "xauth",
    "xdotool",
    "xorriso",
    "xvfb",
];

/// That example's one line would compile the generator once more, so `release-check` has it.
const CRATES: [&str; 3] = ["--workspace", "--exclude", "build-script"];

pub fn run(cx: &Context) -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(env!("CARGO_MANIFEST_DIR"));
    shell.change_dir("..");
    // The examples and the tests build hundreds of games from one engine.
    shell.set_var("PSXTASK_LAUNCHER", "ccache");
    if shell.var_os("CCACHE_DIR").is_none() {
        shell.set_var("CCACHE_DIR", shell.current_dir().join("target/ccache"));
    }
    // Installing mostly waits, so the processor compiles meanwhile.
    let (compiled, checked) = thread::scope(|scope| {
        let compiled = scope.spawn(lint_and_compile_rust);
        let checked = provide_tools(cx, &shell).and_then(|()| check_sources(cx, &shell));
        (compiled.join().expect("running cargo does not panic"), checked)
    });
    checked.and(compiled)?;
    crate::release::package(&shell)?;
    tests::run(&shell)
}

fn check_sources(cx: &Context, shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    let files = cmd!(shell, "git ls-files -z *.c *.h *.cpp *.hpp :!:*/fixtures/*").read()?;
    let files = files.split_terminator('\0');
    cmd!(shell, "clang-format --dry-run --Werror {files...}").quiet().run()?;
    check_art_scripts(cx, shell)?;
    compile_examples_strictly(cx, shell)
}

fn lint_and_compile_rust() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(repository());
    cmd!(shell, "cargo clippy {CRATES...} --all-targets -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo test {CRATES...} --no-run").run()?)
}

fn provide_tools(cx: &Context, shell: &Shell) -> Result<()> {
    provide_packages(cx, shell)?;
    cx.host.require(&CORE, || psxtask_emu::find_core().ok())?;
    provide_from_conda(cx, shell, "make==4.2", &psxtask_testkit::oldest_make())?;
    provide_node(cx, shell)?;
    // The tests build the released examples, which a shallow clone lacks.
    if cmd!(shell, "git rev-parse --is-shallow-repository").read()? == "true" {
        cmd!(shell, "git fetch --quiet --unshallow").run()?;
    }
    Ok(())
}

/// Elsewhere than on Debian there is no list to ask, and each test names the tool that it lacks.
fn provide_packages(cx: &Context, shell: &Shell) -> Result<()> {
    let format = "${db:Status-Status} ${Package}\\n";
    let Ok(listing) = cmd!(shell, "dpkg-query --show --showformat {format}").read() else {
        return Ok(());
    };
    let installed: Vec<&str> =
        listing.lines().filter_map(|line| line.strip_prefix("installed ")).collect();
    let packages =
        PACKAGES.iter().map(|&package| Tool { name: package, debian: package, advice: "" });
    let tools: Vec<Tool> = [COMPILER, MAKE, LIBCLANG].into_iter().chain(packages).collect();
    cx.host
        .provide(&tools.iter().filter(|tool| !installed.contains(&tool.debian)).collect::<Vec<_>>())
}

/// The browser tests need Node 20, which is newer than Debian 12's.
fn provide_node(cx: &Context, shell: &Shell) -> Result<()> {
    let version = cmd!(shell, "node --version").read().unwrap_or_default();
    let major =
        version.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok());
    if major >= Some(20) {
        return Ok(());
    }
    let node = repository().join("target/node/bin/node");
    provide_from_conda(cx, shell, "nodejs>=20", &node)?;
    shell.set_var("PATH", format!("{}:{}", node.with_file_name(""), shell.var("PATH")?));
    Ok(())
}

/// Formats, lints and type-checks the Python that makes the examples' art and the tests' models.
fn check_art_scripts(cx: &Context, shell: &Shell) -> Result<()> {
    let [ruff, mypy] =
        ["ruff", "mypy"].map(|it| repository().join("target/python-checks/bin").join(it));
    provide_from_conda(cx, shell, "ruff=0.16 mypy=2.3 numpy=2.4", &mypy)?;
    let cache = repository().join("target/mypy");
    cmd!(shell, "{ruff} format --no-cache --check").run()?;
    cmd!(shell, "{ruff} check --no-cache").run()?;
    cmd!(shell, "{mypy} --cache-dir {cache} --strict examples/adventure/art").run()?;
    Ok(cmd!(shell, "{mypy} --cache-dir {cache} --ignore-missing-imports examples/showcase/art")
        .run()?)
}

/// Installs versions that Debian lacks, so that their program is at `<prefix>/bin/<name>`.
fn provide_from_conda(
    cx: &Context,
    shell: &Shell,
    package: &str,
    program: &Utf8Path,
) -> Result<()> {
    if program.exists() {
        return Ok(());
    }
    ensure!(cx.host.install, "the tests need {package} at {program}; pass --install");
    let prefix = program.ancestors().nth(2).context("the program is in a prefix's bin folder")?;
    let each = package.split(' ');
    cmd!(shell, "micromamba create --quiet --yes --prefix {prefix} --channel conda-forge {each...}")
        .run()
        .with_context(|| format!("cannot get {package}, for which the tests need micromamba"))
}

/// The rules always pass `-Wall -Wextra`. The example with C++ in it includes the whole engine, so
/// it is also built for the VM and for release.
fn compile_examples_strictly(cx: &Context, shell: &Shell) -> Result<()> {
    for folder in shell.read_dir("examples")? {
        let manifest = folder.join("Cargo.toml");
        let mut example =
            Context::for_manifest(manifest.to_str().context("the checkout's path is not UTF-8")?)
                .with_tasks(csv_table::tasks);
        example.pipeline.locked = true;
        let mut game = example.game()?;
        let cache = shell.var("CCACHE_DIR")?;
        game.settings.launcher =
            Some(shlex::try_join(["env", &format!("CCACHE_DIR={cache}"), "ccache"])?);
        cx.ui.status("Compiling", format_args!("{} with -Werror", game.name));
        let build = || Build::new(&example, &game).flag("-Werror");
        build().run()?;
        if game.name == "lua-scripting" {
            build().mode(Mode::VmBytecode).run()?;
            build().mode(Mode::VmSource).release(true).run()?;
        }
    }
    Ok(())
}
