//! Each file of `diagnostics/` is a small game: `=== path` starts a file, and a line of `~` with a
//! `^` under a column says that the line above has this diagnostic there. A line `? text` after it
//! is a hint that it must have. There must be no other diagnostic.

use std::fs;

use camino::Utf8Path;
use psxtask_build::{Analysis, Diagnostics, Memory, Options};

#[derive(Default)]
struct Case {
    files: Vec<(String, String)>,
    expected: Vec<(String, Vec<String>)>,
}

fn parse(text: &str) -> Case {
    let mut case = Case::default();
    for line in text.lines() {
        if let Some(path) = line.strip_prefix("=== ") {
            case.files.push((path.into(), String::new()));
            continue;
        }
        let (path, contents) = case.files.last_mut().unwrap();
        if let Some(message) = line.trim_start_matches('~').strip_prefix("^ ") {
            let (row, column) = (contents.lines().count(), line.find('^').unwrap() + 1);
            case.expected.push((format!("{path}:{row}:{column}: {message}"), Vec::new()));
        } else if let Some(hint) = line.strip_prefix("? ") {
            case.expected.last_mut().unwrap().1.push(hint.into());
        } else {
            *contents += &format!("{line}\n");
        }
    }
    case
}

fn check(case: &Case, save: fn(&str) -> String) -> Diagnostics {
    let mut files = Memory::default();
    files.write("Cargo.toml", "");
    case.files.iter().for_each(|(path, text)| files.write(path, save(text)));
    Analysis::new(&files, &Options::default()).unwrap().diagnostics
}

fn run_all(save: fn(&str) -> String) {
    let folder = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnostics");
    let mut failures = Vec::new();
    for entry in folder.read_dir_utf8().unwrap().map(Result::unwrap) {
        let case = parse(&fs::read_to_string(entry.path()).unwrap());
        let mut found = check(&case, save).list;
        for (line, hints) in &case.expected {
            match found
                .iter()
                .position(|diagnostic| diagnostic.to_string() == *line)
                .map(|at| found.remove(at))
            {
                Some(diagnostic) if hints.iter().all(|hint| diagnostic.hints.contains(hint)) => {}
                Some(diagnostic) => failures.push(format!(
                    "{}: {line} has the hints {:?}",
                    entry.file_name(),
                    diagnostic.hints
                )),
                None => failures.push(format!("{}: missing {line}", entry.file_name())),
            }
        }
        failures
            .extend(found.iter().map(|extra| format!("{}: unexpected {extra}", entry.file_name())));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_mistake_has_its_one_diagnostic() {
    run_all(str::to_owned);
}

#[test]
fn an_expression_that_would_overflow_libclang_is_refused() {
    let messages = |operator: &str, count| {
        let (comment, value) = ("-".repeat(5000), operator.repeat(count));
        let header = format!(
            "#include \"epok.hpp\" // {comment}\n\
             class EPOK_CLASS() Sum : public epok::Actor3D {{ EPOK_PROPERTY() int n = {value}1; }};"
        );
        let files = vec![("assets/scripts/Sum.hpp".into(), header)];
        let found = check(&Case { files, ..Case::default() }, str::to_owned).list;
        found.into_iter().map(|diagnostic| diagnostic.message).collect::<Vec<_>>()
    };
    for operator in ["1+", "- "] {
        assert_eq!(messages(operator, 999), [""; 0]);
        let refusal = "An expression in a header has at most 1000 operators";
        assert_eq!(messages(operator, 100_000), [refusal]);
    }
}

#[test]
fn files_saved_on_windows_have_the_same_diagnostics() {
    run_all(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
}
