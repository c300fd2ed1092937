//! Follows docs/tutorial.md: it saves each block that starts with a file's name, and runs each
//! line of the shell's.

use std::fs;

use camino::Utf8PathBuf;
use psxtask_testkit::{Game, Outcome, compile_playtests, repository};

use crate::support::*;

struct Reader {
    place: Game,
    folder: Utf8PathBuf,
}

impl Reader {
    /// The first line is a comment with the path, after `add to` if the rest is appended.
    fn save(&self, block: &str) {
        let (heading, text) = block.split_once('\n').unwrap();
        let path = self.folder.join(heading.rsplit(' ').next().unwrap());
        let old = heading.contains(" add to ").then(|| fs::read_to_string(&path).unwrap());
        self.place.write(path.as_str(), old.unwrap_or_default() + text);
    }

    /// A comment that starts with `fails:` gives the start of the error.
    fn enter(&mut self, line: &str) {
        println!("$ {line}");
        let words = shlex::split(line).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let arguments = match words[..] {
            ["cd", folder] => return self.folder.push(folder),
            ["cargo", "test"] => return self.playtest(),
            ["psxtask", ..] => &words[1..],
            ["cargo", "xtask", ..] => &words[2..],
            _ => panic!("the test cannot follow this line"),
        };
        let mut command = self.place.command();
        command.args(arguments.iter().filter(|&&word| word != "--install"));
        if arguments[0] == "play" && !arguments.contains(&"--headless") {
            command.args(["--headless", "--frames", "10"]);
        }
        let outcome = Outcome::of(command.current_dir(&self.folder));
        match line.split_once("# fails: ") {
            Some((_, error)) => outcome.failed_with(error),
            None => outcome.succeeded(),
        };
    }

    /// What `cargo test` does, with the psxtask that is already compiled.
    fn playtest(&self) {
        let tests = files(&self.folder.join("tests"));
        for source in tests.iter().filter(|path| path.extension() == Some("rs")) {
            let program = compile_playtests(&self.folder, source.file_stem().unwrap(), &[]);
            let mut playtest = like_the_tool(&self.place, program);
            let report = Outcome::of(playtest.current_dir(&self.folder)).succeeded().stdout;
            assert!(report.contains("1 passed"), "{report}");
        }
    }
}

#[test]
fn the_tutorial_leads_from_new_to_a_disc() {
    let page = fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let place = Game::new(BINARY);
    let mut reader = Reader { folder: place.root().parent().unwrap().to_owned(), place };
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => lines.lines().for_each(|line| reader.enter(line)),
            ("text", _) => {}
            (_, file) => reader.save(file),
        }
    }
    let listing = ["--iso9660", "--no-header", "--cue-file", "disc/coins.cue"];
    assert!(run(&reader.folder, "cd-info", &listing).stdout.contains("system.cnf"));
}
