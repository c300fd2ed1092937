//! Builds the game again after each save.
//!
//! A change is only a hint. The build decides what has changed, and one that equals the last is
//! dropped. The system reports changes in the game's folders, and [`polled`] finds the others.

mod polled;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use epok_model::Diagnostic;
use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use psxtask_build::Diagnostics;
use psxtask_graph::Failed;
use psxtask_pipeline::Pipeline;

use self::polled::PolledFiles;
use crate::snapshot::Fingerprint;
use crate::{BuildOptions, BuildSnapshot, Event, Observer};

/// An editor's save is several events, between which the file may be absent or half written.
const QUIET_TIME: Duration = Duration::from_millis(10);
const POLL_PERIOD: Duration = Duration::from_millis(200);

/// A thread that builds, until this value is dropped.
pub struct Watcher {
    builds: Receiver<BuildSnapshot>,
    hints: Sender<Hint>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    /// Builds the game, save after save until that succeeds, and goes on watching.
    pub fn start(
        pipeline: &Pipeline,
        options: BuildOptions,
        observer: Observer,
    ) -> Result<(BuildSnapshot, Watcher)> {
        let (hints, receiver) = mpsc::channel();
        let mut builder = Builder::new(pipeline, options, observer, hints.clone(), receiver)?;
        let first = builder.build().or_else(|| builder.next_build());
        let first = first.context("the watcher has stopped")?;
        let (sender, builds) = mpsc::channel();
        let thread = thread::spawn(move || {
            std::iter::from_fn(|| builder.next_build()).try_for_each(|it| sender.send(it).ok());
        });
        Ok((first, Watcher { builds, hints, thread: Some(thread) }))
    }

    /// The latest build since the last call, if there is one.
    pub fn take_build(&self) -> Option<BuildSnapshot> {
        self.builds.try_iter().last()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // Either fails only if the thread has panicked, which it has reported.
        let _ = self.hints.send(Hint::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[derive(PartialEq)]
enum Hint {
    Changed,
    /// A folder may have appeared at the game's root.
    RootChanged,
    Stop,
}

struct Builder {
    pipeline: Pipeline,
    options: BuildOptions,
    observer: Observer,
    root: Utf8PathBuf,
    target_dir: Utf8PathBuf,
    notify: RecommendedWatcher,
    hints: Receiver<Hint>,
    /// The folders under which `notify` reports everything.
    folders: Vec<Utf8PathBuf>,
    polled: PolledFiles,
    /// The files that the compiler's messages named during this build.
    blamed: Arc<Mutex<Vec<String>>>,
    last: Option<Fingerprint>,
    last_error: Option<String>,
}

impl Builder {
    fn new(
        pipeline: &Pipeline,
        options: BuildOptions,
        observer: Observer,
        sender: Sender<Hint>,
        hints: Receiver<Hint>,
    ) -> Result<Builder> {
        let game = pipeline.game_without_settings()?;
        let root = game.root.clone();
        let notify = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_below_root = |path: &std::path::PathBuf| path.parent() != Some(root.as_ref());
            let hint = match event {
                // The build's own reading must not start another build.
                Ok(event) if event.kind.is_access() => return,
                Ok(event) if matches!(event.kind, EventKind::Modify(ModifyKind::Data(_))) => {
                    Hint::Changed
                }
                Ok(event) if event.paths.iter().all(is_below_root) => Hint::Changed,
                _ => Hint::RootChanged,
            };
            let _ = sender.send(hint);
        })?;

        let (mut pipeline, blamed) = (pipeline.clone(), Arc::new(Mutex::new(Vec::new())));
        let (inner, files) = (pipeline.host.observer.clone(), Arc::clone(&blamed));
        pipeline.host.observer = Arc::new(move |event| {
            if let psxtask_pipeline::Event::ToolOutput { diagnostic: Some(diagnostic), .. } = &event
            {
                files.lock().unwrap_or_else(PoisonError::into_inner).push(file_of(diagnostic));
            }
            inner(event);
        });
        let mut builder = Builder {
            pipeline,
            options,
            observer,
            root: game.root,
            target_dir: game.target_dir,
            notify,
            hints,
            folders: Vec::new(),
            polled: PolledFiles::default(),
            blamed,
            last: None,
            last_error: None,
        };
        builder.watch_folders()?;
        Ok(builder)
    }

    /// The root is not watched as a whole, since outputs and version control are in it.
    fn watch_folders(&mut self) -> Result<()> {
        let mut watch = || -> Result<()> {
            self.folders.clear();
            self.notify.watch(self.root.as_std_path(), RecursiveMode::NonRecursive)?;
            for entry in self.root.read_dir_utf8()?.flatten() {
                let is_ours =
                    self.target_dir.starts_with(entry.path()) || entry.file_name() == "target";
                if entry.path().is_dir() && !is_ours && !entry.file_name().starts_with('.') {
                    self.notify.watch(entry.path().as_std_path(), RecursiveMode::Recursive)?;
                    self.folders.extend(entry.path().canonicalize_utf8());
                }
            }
            Ok(())
        };
        watch().with_context(|| format!("cannot watch all of {}", self.root))
    }

    /// Waits for a save that gives a new build. It is `None` once told to stop.
    fn next_build(&mut self) -> Option<BuildSnapshot> {
        loop {
            let mut hints = match self.hints.recv_timeout(POLL_PERIOD) {
                Ok(hint) => vec![hint],
                Err(RecvTimeoutError::Timeout) if self.polled.have_changed() => Vec::new(),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return None,
            };
            // A file that never stops changing, such as a log, must not hold the build off.
            hints.extend(std::iter::from_fn(|| self.hints.recv_timeout(QUIET_TIME).ok()).take(50));
            hints.extend(self.hints.try_iter());
            if hints.contains(&Hint::Stop) {
                return None;
            }
            if hints.contains(&Hint::RootChanged)
                && let Err(error) = self.watch_folders()
            {
                (self.observer)(Event::CannotWatch(&error));
            }
            if let Some(build) = self.build() {
                return Some(build);
            }
        }
    }

    /// It is `None` if the build fails, or gives what the last one gave.
    fn build(&mut self) -> Option<BuildSnapshot> {
        self.polled.start_build();
        let result = BuildSnapshot::build(&self.pipeline, &self.options);
        let mut blamed =
            std::mem::take(&mut *self.blamed.lock().unwrap_or_else(PoisonError::into_inner));
        match result {
            Ok(build) => {
                self.polled.add(build.inputs.iter().cloned(), &self.folders);
                self.last_error = None;
                let last = self.last.replace(build.fingerprint.clone());
                (last != self.last).then_some(build)
            }
            Err(error) => {
                // A failed build has no list of inputs, but its fix is likely where its errors are.
                blamed.extend(files_in(&error));
                self.polled.add(blamed.iter().map(|file| self.root.join(file)), &self.folders);
                let text = Some(format!("{error:#}"));
                if text != self.last_error {
                    (self.observer)(Event::BuildFailed(&error));
                }
                self.last_error = text;
                None
            }
        }
    }
}

fn file_of(diagnostic: &Diagnostic) -> String {
    diagnostic.location.file.to_string()
}

fn files_in(error: &anyhow::Error) -> Vec<String> {
    if let Some(Failed(tasks)) = error.downcast_ref() {
        tasks.iter().flat_map(|(_, error)| files_in(error)).collect()
    } else if let Some(Diagnostics { list, .. }) = error.downcast_ref() {
        list.iter().map(file_of).collect()
    } else {
        error.downcast_ref().map(file_of).into_iter().collect()
    }
}
