//! One build: deciding what runs, running it, and recording what it did.

mod recording;

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant, SystemTime};
use std::{fmt, thread};

use anyhow::{Context, Result, anyhow, bail, ensure};
use camino::Utf8PathBuf;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::record::{FileDigest, Record};
use crate::schedule::Schedule;
use crate::state::{FileId, State, TaskKey};
use crate::task::Action;
use crate::{Digest, Job, Processes, Reason, Receipt, Roots, Step, Task, files, write};

/// A wave that takes longer is saved at once, so that an interrupt does not lose it.
const CHECKPOINT: Duration = Duration::from_secs(1);

/// How to open a [`Graph`].
pub struct Options<'a> {
    /// Where the sources and the outputs are.
    pub roots: Roots,
    /// Separates the records of configurations that share one output folder.
    pub scope: String,
    /// How many tasks and child processes run at once.
    pub jobs: usize,
    /// The running program. When it changes, every action runs again.
    pub program: Utf8PathBuf,
    /// Hears what happens.
    pub observer: Box<dyn FnMut(Event) + 'a>,
}

/// What an observer hears.
#[derive(Debug)]
pub enum Event<'a> {
    /// Another build holds the lock.
    Waiting,
    /// A task is out of date, and will run.
    Stale { task: &'a str, reasons: &'a [Reason] },
    /// A task or a batch has started.
    Started { name: &'a str },
    /// It has ended, well or not.
    Finished { name: &'a str, elapsed: Duration },
}

/// The error of a wave: each task that failed, by name, in the order of declaration.
#[derive(Debug)]
pub struct Failed(pub Vec<(String, anyhow::Error)>);

impl fmt::Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> =
            self.0.iter().map(|(task, error)| format!("{task}: {error:#}")).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Failed {}

/// A task of this build, with all that it was found to read and write.
#[derive(Debug, Serialize)]
pub struct TaskSummary {
    /// The task's name.
    pub name: String,
    /// The inputs that exist, from the sources' root where they are inside it.
    pub inputs: Vec<Utf8PathBuf>,
    /// The outputs, likewise.
    pub outputs: Vec<Utf8PathBuf>,
}

/// A build in progress. It holds the output folder's lock, and saves its records when dropped.
pub struct Graph<'a> {
    options: Options<'a>,
    state: State,
    processes: Arc<Processes>,
    program: Digest,
    /// This build's tasks in order, and the same for look-up.
    order: Vec<TaskKey>,
    declared: FxHashSet<TaskKey>,
    changed: BTreeSet<FileId>,
    /// What tasks have read since every file was last looked at again.
    unverified: FxHashSet<FileId>,
    has_unsaved_records: bool,
    _lock: File,
}

impl<'a> Graph<'a> {
    /// Takes the lock, waiting for any other build, and loads the state.
    pub fn open(mut options: Options<'a>) -> Result<Self> {
        let path = options.roots.outputs.join(crate::LOCK_FILE);
        write::create_parent(&path)?;
        let lock = File::create(&path).with_context(|| format!("cannot create {path}"))?;
        let locked = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                (options.observer)(Event::Waiting);
                lock.lock()
            }
            result => result.map_err(Into::into),
        };
        locked.with_context(|| format!("cannot lock {path}"))?;

        let mut state = State::load(&options.roots);
        let (_, program) = state.files.see(&options.program)?;
        Ok(Self {
            processes: Arc::new(Processes::new(options.jobs)?),
            options,
            state,
            program,
            order: Vec::new(),
            declared: FxHashSet::default(),
            changed: BTreeSet::new(),
            unverified: FxHashSet::default(),
            has_unsaved_records: false,
            _lock: lock,
        })
    }

    /// Runs the steps that are out of date, in parallel. After a failure it still runs those that
    /// do not depend on it, and then returns [`Failed`].
    pub fn run(&mut self, steps: Vec<Step>) -> Result<()> {
        let wave_start = Instant::now();
        let program = format!("{:.16}", self.program);
        let (tasks, actions): (Vec<_>, Vec<_>) =
            steps.into_iter().map(|step| (step.task, step.action)).unzip();
        let tasks =
            tasks.into_iter().map(|task| self.declare(task.value("the build tool", &program)));
        let tasks: Vec<Task> = tasks.collect::<Result<_>>()?;
        let mut schedule = Schedule::new(&tasks)?;
        let mut steps: Vec<Option<(Task, Action)>> =
            tasks.into_iter().zip(actions).map(Some).collect();

        let mut failures = Vec::new();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let mut running = 0;
            loop {
                while running < self.options.jobs
                    && let Some(index) = schedule.next()
                {
                    let (task, action) = steps[index].take().expect("a task becomes ready once");
                    let Some(mut job) = self.job_if_stale(task, &[])? else {
                        schedule.done(index);
                        continue;
                    };
                    (self.options.observer)(Event::Started { name: &job.task.name });
                    running += 1;
                    let sender = sender.clone();
                    let work = move || {
                        let start = Instant::now();
                        let result = perform(&mut job, action);
                        // The receiver is gone only when the wave has already failed.
                        let _ = sender.send((index, job, result, start.elapsed()));
                    };
                    // Actions recurse over their input, so they get as much stack as a main thread.
                    thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work)?;
                }
                if running == 0 {
                    return anyhow::Ok(());
                }
                let (index, job, result, elapsed) = receiver.recv()?;
                running -= 1;
                let name = job.task.name.clone();
                (self.options.observer)(Event::Finished { name: &name, elapsed });
                match result.and_then(|()| self.record(job)) {
                    Ok(()) => schedule.done(index),
                    Err(error) => failures.push((index, name, error)),
                }
            }
        })?;
        if !failures.is_empty() {
            failures.sort_by_key(|failure| failure.0);
            bail!(Failed(failures.into_iter().map(|(_, name, error)| (name, error)).collect()));
        }
        self.checkpoint(wave_start)
    }

    /// Runs the steps as all the tasks of another scope, and [prunes](Self::prune) that scope.
    pub fn run_in_scope(&mut self, scope: &str, steps: Vec<Step>) -> Result<()> {
        let own = std::mem::replace(&mut self.options.scope, scope.to_owned());
        let result = self.run(steps).and_then(|()| self.prune());
        self.options.scope = own;
        result
    }

    /// Hands the out-of-date ones of some independent tasks to one program, such as Make. `batch`
    /// names them together, and has the input files and values that they all share. Their
    /// outputs are removed first, so that the program cannot take them for current. If `runner`
    /// fails, only the jobs that it marked [complete](Job::complete) are recorded.
    pub fn run_batch(
        &mut self,
        batch: Task,
        tasks: Vec<Task>,
        runner: &mut dyn FnMut(&mut [Job]) -> Result<()>,
    ) -> Result<()> {
        let name = batch.name.as_str();
        let id = |path| self.state.files.id(&self.options.roots.sources.join(path));
        let shared: Vec<FileId> = batch.inputs.iter().map(id).collect();
        let keys: Vec<TaskKey> = tasks.iter().map(|task| self.key(task)).collect();
        let records = keys.iter().filter_map(|key| self.state.records.get(key));
        self.state.files.examine_all(records.flat_map(Record::undeclared))?;
        let mut jobs = Vec::new();
        for mut task in tasks {
            task.values.extend_from_slice(&batch.values);
            let task = self.declare(task)?;
            jobs.extend(self.job_if_stale(task, &shared)?);
        }
        if jobs.is_empty() {
            return Ok(());
        }
        jobs.iter()
            .flat_map(|job| job.outputs())
            .try_for_each(|output| write::remove_output(output))?;

        (self.options.observer)(Event::Started { name });
        let start = Instant::now();
        let result = self.processes.acquire_slot().and_then(|_slot| runner(&mut jobs));
        (self.options.observer)(Event::Finished { name, elapsed: start.elapsed() });
        for job in jobs.into_iter().filter(|job| job.complete || result.is_ok()) {
            self.record(job)?;
        }
        result?;
        self.checkpoint(start)
    }

    /// Fails if a source has changed since this build looked at it, or anything that a task read.
    pub fn verify(&mut self) -> Result<()> {
        // An output that no task has read cannot have reached the result.
        let (files, read) = (&self.state.files, std::mem::take(&mut self.unverified));
        let sources = files.current().filter(|(_, key, _)| !Roots::is_in_outputs(key));
        let mut suspects: Vec<_> = sources.map(|(file, ..)| file).chain(read).collect();
        suspects.sort_unstable();
        suspects.dedup();
        self.find_changed_among(suspects.into_iter())?;
        self.refuse_changed()
    }

    fn refuse_changed(&self) -> Result<()> {
        match self.changed.first() {
            Some(&file) => {
                bail!("{} changed during the build; build again", self.state.files.shown(file))
            }
            None => Ok(()),
        }
    }

    /// Removes the outputs of the scope's tasks that this build did not declare.
    pub fn prune(&mut self) -> Result<()> {
        let is_obsolete =
            |key: &&TaskKey| key.0 == self.options.scope && !self.declared.contains(key);
        let obsolete: Vec<TaskKey> =
            self.state.records.keys().filter(is_obsolete).cloned().collect();
        for key in obsolete {
            let outputs = self.state.records.remove(&key).unwrap_or_default().outputs;
            // A folder is listed after what is in it.
            outputs.into_iter().try_for_each(|output| self.state.files.remove_obsolete(output))?;
            self.has_unsaved_records = true;
        }
        Ok(())
    }

    /// Leaves the receipt of a build that went well, with a note in it. Later tasks are not in it.
    pub fn finish(&mut self, receipt: &Receipt, note: &str) -> Result<()> {
        // The receipt itself shows a later change to any other file.
        let recent = std::mem::take(&mut self.unverified);
        self.find_changed_among(recent.into_iter())?;
        self.refuse_changed()?;
        self.has_unsaved_records = false;
        let state = &self.state;
        let files: Vec<_> = state.files.current().map(|(_, key, seen)| (key, seen)).collect();
        let (saved, written) = rayon::join(|| state.save(), || receipt.write(note, files));
        saved.and(written)
    }

    /// The files and folders outside the output folder that this build has examined.
    pub fn inputs(&self) -> Vec<Utf8PathBuf> {
        self.options.roots.outside_outputs(self.state.files.current().map(|(_, key, _)| key))
    }

    /// The tasks declared so far, in order.
    pub fn tasks(&self) -> Vec<TaskSummary> {
        let shown = |seen: &[FileDigest]| -> Vec<Utf8PathBuf> {
            seen.iter()
                .filter(|seen| seen.1 != Digest::ABSENT)
                .map(|seen| self.state.files.shown(seen.0))
                .collect()
        };
        let summary = |key: &TaskKey| {
            let record = self.state.records.get(key)?;
            let inputs = [shown(&record.declared), shown(&record.discovered)].concat();
            Some(TaskSummary { name: key.1.clone(), inputs, outputs: shown(&record.outputs) })
        };
        self.order.iter().filter_map(summary).collect()
    }

    fn key(&self, task: &Task) -> TaskKey {
        (if task.shared { String::new() } else { self.options.scope.clone() }, task.name.clone())
    }

    /// Enters a task in this build, with its paths made absolute.
    fn declare(&mut self, mut task: Task) -> Result<Task> {
        let key = self.key(&task);
        ensure!(self.declared.insert(key.clone()), "two tasks are named `{}`", task.name);
        self.order.push(key);
        let lists = [
            &mut task.inputs,
            &mut task.input_folders,
            &mut task.outputs,
            &mut task.output_folders,
        ];
        for path in lists.into_iter().flatten().filter(|path| path.is_relative()) {
            *path = self.options.roots.sources.join(&path);
        }
        Ok(task)
    }

    fn job_if_stale(&mut self, mut task: Task, shared_inputs: &[FileId]) -> Result<Option<Job>> {
        let key = self.key(&task);
        let files = &mut self.state.files;
        let mut record = Record { values: std::mem::take(&mut task.values), ..Record::default() };
        let mut inputs = shared_inputs.to_vec();
        inputs.extend(task.inputs.iter().map(|path| files.id(path)));
        for folder in &task.input_folders {
            files::walk(folder, &mut |path, _| {
                inputs.push(files.id(path));
                Ok(())
            })?;
        }
        let outputs: Vec<FileId> =
            task.outputs.iter().chain(&task.output_folders).map(|path| files.id(path)).collect();
        let old = self.state.records.get(&key);
        let undeclared = old.into_iter().flat_map(Record::undeclared);
        files.examine_all(inputs.iter().copied().chain(undeclared))?;
        record.declared = inputs.iter().map(|&file| (file, files.state(file).digest)).collect();
        let reasons = match old {
            Some(old) => old.differences(&record, &outputs, files)?,
            None => vec![Reason::NeverRan],
        };
        if reasons.is_empty() {
            return Ok(None);
        }
        (self.options.observer)(Event::Stale { task: &task.name, reasons: &reasons });
        let mut present = FxHashMap::default();
        for &(file, _) in old.iter().flat_map(|old| &old.outputs) {
            present.insert(files.path(file).into_string(), (file, files.state(file).digest));
            files.forget(file);
        }
        task.outputs.iter().try_for_each(|output| write::create_parent(output))?;
        Ok(Some(Job {
            task,
            record,
            root: self.options.roots.sources.clone(),
            output_root: self.options.roots.outputs.clone(),
            processes: self.processes.clone(),
            start: SystemTime::now(),
            discovered: Vec::new(),
            maintained: Vec::new(),
            written: Vec::new(),
            present,
            kept: Vec::new(),
            complete: false,
        }))
    }

    fn find_changed(&mut self) -> Result<()> {
        self.unverified.clear();
        let current: Vec<_> = self.state.files.current().map(|(file, ..)| file).collect();
        self.find_changed_among(current.into_iter())
    }

    /// Looks at files again. A task that read a changed one may have seen either version, so its
    /// record is dropped.
    fn find_changed_among(&mut self, suspects: impl Iterator<Item = FileId>) -> Result<()> {
        let files = &mut self.state.files;
        // Cargo links the program into place again on every run, which disturbs no task.
        let program = files.id(&self.options.program);
        let suspects: Vec<_> = suspects.filter(|&file| file != program).collect();
        let states: Vec<_> = suspects.iter().map(|&file| files.state(file)).collect();
        files.refresh_all(&suspects)?;
        for (file, before) in suspects.into_iter().zip(states) {
            if before.may_differ_from(&files.state(file)) {
                self.changed.insert(file);
            }
        }
        if !self.changed.is_empty() {
            self.state
                .records
                .retain(|_, record| !record.inputs().any(|file| self.changed.contains(&file)));
            self.has_unsaved_records = true;
        }
        Ok(())
    }

    fn checkpoint(&mut self, wave_start: Instant) -> Result<()> {
        if wave_start.elapsed() > CHECKPOINT {
            self.find_changed()?;
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        self.has_unsaved_records = false;
        self.state.save()
    }
}

impl Drop for Graph<'_> {
    fn drop(&mut self) {
        if self.has_unsaved_records {
            // Unsaved records cost only time: their tasks run again.
            let _ = self.find_changed().and_then(|()| self.save());
        }
    }
}

fn perform(job: &mut Job, action: Action) -> Result<()> {
    let _slot = job.processes.acquire_slot()?;
    catch_unwind(AssertUnwindSafe(|| action(job)))
        .unwrap_or_else(|_| Err(anyhow!("the task panicked")))
}
