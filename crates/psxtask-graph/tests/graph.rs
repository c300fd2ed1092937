//! The graph on its own, with tasks that copy files.

use std::cell::RefCell;
use std::fs;
use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::UNIX_EPOCH;

use anyhow::{Result, bail};
use camino::Utf8PathBuf;
use psxtask_graph::{Event, Graph, Options, Roots, Step, Task};

struct Project {
    root: Utf8PathBuf,
    _folder: tempfile::TempDir,
}

impl Project {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = Utf8PathBuf::try_from(folder.path().canonicalize().unwrap()).unwrap();
        let project = Self { root, _folder: folder };
        project.write("a", "one two");
        project
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.root.join(path), text).unwrap();
    }

    /// Runs one wave, and gives the names of the tasks that ran.
    fn run(&self, steps: Vec<Step>) -> Result<Vec<String>> {
        let ran = RefCell::new(Vec::new());
        let mut graph = Graph::open(Options {
            roots: Roots { sources: self.root.clone(), outputs: self.root.join("out") },
            scope: "test".into(),
            jobs: 2,
            program: self.root.join("program"),
            observer: Box::new(|event| {
                if let Event::Started { name } = event {
                    ran.borrow_mut().push(name.to_owned());
                }
            }),
        })?;
        graph.run(steps)?;
        graph.prune()?;
        graph.verify()?;
        drop(graph);
        Ok(ran.into_inner())
    }
}

fn first_word(from: &'static str, to: &'static str) -> Step<'static> {
    Task::new(to).input(from).output(to).action(move |job| {
        let text = job.read_to_string(from)?;
        job.write(to, text.split(' ').next().unwrap())
    })
}

fn chain() -> Vec<Step<'static>> {
    vec![first_word("out/b", "out/c"), first_word("a", "out/b")]
}

#[test]
fn readers_wait_for_writers_and_an_unchanged_output_ends_the_rebuild() {
    let project = Project::new();
    assert_eq!(project.run(chain()).unwrap(), ["out/b", "out/c"]);
    assert!(project.run(chain()).unwrap().is_empty());
    project.write("a", "one six");
    assert_eq!(project.run(chain()).unwrap(), ["out/b"]);
    project.write("a", "ten six");
    assert_eq!(project.run(chain()).unwrap(), ["out/b", "out/c"]);
    project.write("program", "another build of the tool");
    assert_eq!(project.run(chain()).unwrap(), ["out/b", "out/c"]);
}

#[test]
fn a_state_cut_at_any_offset_is_no_state() {
    let project = Project::new();
    project.run(chain()).unwrap();
    let state = fs::read(project.root.join("out/state")).unwrap();
    for length in 0..state.len() {
        fs::write(project.root.join("out/state"), &state[..length]).unwrap();
        assert_eq!(project.run(chain()).unwrap().len(), 2, "cut at {length}");
    }
}

#[test]
fn an_input_edited_under_a_task_is_not_trusted_even_once_restored() {
    let project = Project::new();
    let racing = Task::new("out/b").input("a").output("out/b").action(|job| {
        project.write("a", "edited");
        job.write("out/b", fs::read(project.root.join("a"))?)
    });
    let error = project.run(vec![racing]).unwrap_err();
    assert_eq!(error.to_string(), "a changed during the build; build again");
    project.write("a", "one two");
    assert_eq!(project.run(vec![first_word("a", "out/b")]).unwrap(), ["out/b"]);
}

#[test]
fn a_task_that_sat_out_a_build_still_sees_what_changed_before_it() {
    let project = Project::new();
    let occasional = || Task::new("occasional").shared().input("a").action(|_| Ok(()));
    project.run(vec![occasional()]).unwrap();
    project.write("a", "three four");
    project.run(vec![first_word("a", "out/b")]).unwrap();
    assert_eq!(project.run(vec![occasional()]).unwrap(), ["occasional"]);
}

#[test]
fn a_kept_output_that_is_edited_under_its_task_is_written_again() {
    let project = Project::new();
    let texts = |run: &str, meddle: bool| {
        let project = &project;
        Task::new("texts").value("run", run).output_folder("out/texts").action(move |job| {
            if meddle {
                project.write("out/texts/b", "meddled");
            }
            job.write_all("out/texts".into(), &[("b".into(), "text".into())])
        })
    };
    project.run(vec![texts("first", false)]).unwrap();
    // It fails a build only where a task has read it.
    project.run(vec![texts("second", true)]).unwrap();
    assert_eq!(project.run(vec![texts("second", false)]).unwrap(), ["texts"]);
    let error = project.run(vec![texts("third", true), first_word("out/texts/b", "out/c")]);
    assert_eq!(error.unwrap_err().to_string(), "out/texts/b changed during the build; build again");
    assert_eq!(project.run(vec![texts("third", false)]).unwrap(), ["texts"]);
    assert_eq!(fs::read_to_string(project.root.join("out/texts/b")).unwrap(), "text");
}

#[test]
fn a_file_is_replaced_unless_it_holds_exactly_the_new_bytes() {
    let project = Project::new();
    let long = "x".repeat(200_000);
    let texts = ["", "x", "xy", &long, &format!("{long}x"), &format!("{long}y")];
    let path = project.root.join("b");
    for (old, new) in texts.iter().flat_map(|old| texts.map(|new| (*old, new))) {
        project.write("b", old);
        fs::File::options().write(true).open(&path).unwrap().set_modified(UNIX_EPOCH).unwrap();
        psxtask_graph::write_if_changed(&path, new.as_bytes()).unwrap();
        assert!(fs::read_to_string(&path).unwrap() == new);
        assert_eq!(path.metadata().unwrap().modified().unwrap() == UNIX_EPOCH, old == new);
    }
}

#[test]
fn a_file_that_was_looked_for_counts_when_it_appears() {
    let project = Project::new();
    let looking =
        || vec![Task::new("look").action(|job| job.read("optional").map_or(Ok(()), |_| Ok(())))];
    project.run(looking()).unwrap();
    assert!(project.run(looking()).unwrap().is_empty());
    project.write("optional", "");
    assert_eq!(project.run(looking()).unwrap(), ["look"]);
}

#[test]
fn strays_in_an_owned_folder_and_outputs_of_dropped_tasks_are_removed() {
    let project = Project::new();
    let owner = || {
        Task::new("own").output_folder("out/own").action(|job| job.write("out/own/deep/kept", ""))
    };
    project.run(vec![owner(), first_word("a", "out/b")]).unwrap();
    project.write("out/own/deep/stray", "");
    assert_eq!(project.run(vec![owner()]).unwrap(), ["own"]);
    let exists = |path| project.root.join(path).exists();
    assert_eq!(
        ["out/own/deep/kept", "out/own/deep/stray", "out/b"].map(exists),
        [true, false, false]
    );
}

#[test]
fn every_failure_is_reported_and_what_succeeded_is_kept() {
    let project = Project::new();
    let steps = vec![
        Task::new("fails").output("out/x").action(|_| bail!("no luck")),
        Task::new("panics").action(|_| panic!("a bug in a game's task")),
        Task::new("forgets").output("out/y").action(|_| Ok(())),
        first_word("out/x", "out/after"),
        first_word("a", "out/b"),
    ];
    let expected = "fails: no luck\npanics: the task panicked\nforgets: the task did not write its output out/y";
    assert_eq!(project.run(steps).unwrap_err().to_string(), expected);
    assert_eq!(project.run(chain()).unwrap(), ["out/c"]);
}

#[test]
fn impossible_graphs_are_refused() {
    let error = |steps| Project::new().run(steps).unwrap_err().to_string();
    let named = |name| Task::new(name).output("out/x").action(|_| Ok(()));
    assert!(error(vec![first_word("x", "y"), first_word("y", "x")]).ends_with("outputs: y, x"));
    assert!(error(vec![named("p"), named("q")]).contains("`p` and `q` both write"));
    assert_eq!(error(vec![named("p"), named("p")]), "two tasks are named `p`");
}

#[test]
fn exactly_as_many_tasks_run_at_once_as_there_are_jobs() {
    let (pair, running, most) = (Barrier::new(2), AtomicUsize::new(0), AtomicUsize::new(0));
    let step = |number: u32| {
        Task::new(number.to_string()).action(|_| {
            most.fetch_max(running.fetch_add(1, SeqCst) + 1, SeqCst);
            pair.wait();
            running.fetch_sub(1, SeqCst);
            Ok(())
        })
    };
    Project::new().run((0..8).map(step).collect()).unwrap();
    assert_eq!(most.into_inner(), 2);
}

#[test]
fn an_input_that_is_only_linked_to_during_a_task_is_undisturbed() {
    let project = Project::new();
    let linking = Task::new("out/b").input("a").output("out/b").action(|job| {
        fs::hard_link(project.root.join("a"), project.root.join("backup"))?;
        job.write("out/b", "")
    });
    assert_eq!(project.run(vec![linking]).unwrap(), ["out/b"]);
}
