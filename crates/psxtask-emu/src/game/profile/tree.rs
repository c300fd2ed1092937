//! Adds up nested, timed calls.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io;
use std::rc::Rc;

use anyhow::Result;
use epok_model::Video;
use serde_json::json;

use super::CYCLES_PER_SECOND;
use super::names::Subject;

/// The calls that a trace keeps: some 40 MB of JSON.
const LONGEST_TRACE: usize = 400_000;
/// The main loop's stages that the overlay shows.
const BARS: [&str; 3] = ["tick", "draw", "waiting for the GPU"];

/// One line of a profile.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Cost {
    /// A stage, a class or a method.
    pub name: String,
    /// How many lines it is a part of.
    pub depth: usize,
    /// How often it ran.
    pub calls: u64,
    /// Its cycles in all. A stage's include what it calls; a method's leave out other methods.
    pub cycles: u64,
    /// The cycles of its dearest call.
    pub worst: u64,
    /// Its cycles in an average frame.
    pub per_frame: f64,
}

#[derive(Clone, Copy, Default)]
struct Total {
    calls: u64,
    cycles: u64,
    worst: u64,
    latest: u64,
}

struct Call {
    subject: Rc<Subject>,
    /// The innermost stage, which may be this call.
    stage: usize,
    start: u64,
    in_callees: u64,
}

struct Stage {
    subject: Rc<Subject>,
    parent: Option<usize>,
    total: Total,
}

#[derive(Default)]
pub(super) struct Tree {
    ticks_per_frame: u32,
    budget: f64,
    /// The console's clock, widened.
    now: u64,
    stack: Vec<Call>,
    stages: Vec<Stage>,
    methods: HashMap<Rc<Subject>, Total>,
    /// Each call's subject, start and length.
    trace: VecDeque<(Rc<Subject>, u64, u64)>,
}

impl Tree {
    pub fn new(ticks_per_frame: u32, video: Video) -> Tree {
        let rate = if video == Video::Pal { 50.0 } else { 60.0 };
        let budget = CYCLES_PER_SECOND / rate * f64::from(ticks_per_frame);
        Tree { ticks_per_frame, budget, ..Tree::default() }
    }

    pub fn enter(&mut self, subject: &Rc<Subject>, cycles: u32) {
        let running = self.stack.last().map(|call| Rc::clone(&call.subject));
        if let Some(node) = running.filter(|running| running.is_node() && subject.is_node()) {
            self.leave(&node, cycles);
        }
        self.advance(cycles);
        let parent = self.stack.last().map(|call| call.stage);
        let stage = match (&**subject, parent) {
            (Subject::Stage(_), _) => self.stage(subject, parent),
            (_, Some(parent)) => parent,
            // Outside the main loop, such as while the first scene opens.
            (_, None) => return,
        };
        self.stack.push(Call {
            subject: Rc::clone(subject),
            stage,
            start: self.now,
            in_callees: 0,
        });
    }

    /// Also ends the calls within it, which a stopped script never leaves.
    pub fn leave(&mut self, subject: &Rc<Subject>, cycles: u32) {
        self.advance(cycles);
        let Some(depth) = self.stack.iter().rposition(|call| call.subject == *subject) else {
            return;
        };
        while self.stack.len() > depth
            && let Some(Call { subject, stage, start, in_callees }) = self.stack.pop()
        {
            let length = self.now - start;
            if let Some(caller) = self.stack.last_mut() {
                caller.in_callees += length;
            }
            match *subject {
                Subject::Stage(_) => self.stages[stage].total.add(length),
                _ => self.methods.entry(Rc::clone(&subject)).or_default().add(length - in_callees),
            }
            if self.trace.len() == LONGEST_TRACE {
                self.trace.pop_front();
            }
            self.trace.push_back((subject, start, length));
        }
    }

    pub fn budget(&self) -> f64 {
        self.budget
    }

    /// The latest frame's [`BARS`], in hundredths of the budget.
    pub fn bars(&self) -> [u32; 3] {
        let calls = [self.ticks_per_frame, 1, 1].map(f64::from);
        let share = |bar: usize| self.total(BARS[bar]).latest as f64 * calls[bar] / self.budget;
        std::array::from_fn(|bar| (100.0 * share(bar)).round() as u32)
    }

    pub fn stages(&self) -> Vec<Cost> {
        let mut costs = Vec::new();
        self.list_stages(None, 0, self.total("draw").calls as f64, &mut costs);
        costs
    }

    pub fn classes(&self) -> Vec<Cost> {
        let mut classes: BTreeMap<&str, Vec<Cost>> = BTreeMap::new();
        for (subject, total) in &self.methods {
            if let Subject::Method { class, name } = &**subject {
                classes.entry(class).or_default().push(total.cost(name, 1, self.frames_of_ticks()));
            }
        }
        let with_heading = |(class, mut methods): (&str, Vec<Cost>)| {
            methods.sort_by(|a, b| (b.cycles, &a.name).cmp(&(a.cycles, &b.name)));
            let total = Total {
                calls: methods.iter().filter(|it| !it.name.contains('.')).map(|it| it.calls).sum(),
                cycles: methods.iter().map(|method| method.cycles).sum(),
                worst: methods.iter().map(|method| method.worst).max().unwrap_or(0),
                latest: 0,
            };
            let name = if class.is_empty() { "free functions" } else { class };
            methods.insert(0, total.cost(name, 0, self.frames_of_ticks()));
            methods
        };
        let mut classes: Vec<Vec<Cost>> = classes.into_iter().map(with_heading).collect();
        classes.sort_by_key(|costs| std::cmp::Reverse(costs[0].cycles));
        classes.concat()
    }

    pub fn write_trace(&self, mut file: impl io::Write) -> Result<()> {
        let microseconds = |cycles: u64| cycles as f64 * 1e6 / CYCLES_PER_SECOND;
        let process =
            json!({"ph": "M", "pid": 1, "name": "process_name", "args": {"name": "PlayStation"}});
        write!(file, "{{\"traceEvents\":[\n{process}")?;
        for &(ref subject, start, cycles) in &self.trace {
            let (name, start, length) =
                (json!(subject.to_string()), microseconds(start), microseconds(cycles));
            write!(
                file,
                ",\n{{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":{name},\"ts\":{start:.3},\"dur\":{length:.3},\"args\":{{\"cycles\":{cycles}}}}}"
            )?;
        }
        writeln!(file, "\n]}}")?;
        Ok(file.flush()?)
    }

    /// The clock leaves out the cost of timing, and so may step back by a few cycles.
    fn advance(&mut self, cycles: u32) {
        let step = cycles.wrapping_sub(self.now as u32);
        self.now += u64::from(if step > u32::MAX - 4096 { 0 } else { step });
    }

    fn stage(&mut self, subject: &Rc<Subject>, parent: Option<usize>) -> usize {
        let known = self.stages.iter().position(|s| s.parent == parent && s.subject == *subject);
        known.unwrap_or_else(|| {
            self.stages.push(Stage {
                subject: Rc::clone(subject),
                parent,
                total: Total::default(),
            });
            self.stages.len() - 1
        })
    }

    fn total(&self, name: &str) -> Total {
        let is_named =
            |stage: &&Stage| matches!(&*stage.subject, Subject::Stage(own) if own == name);
        self.stages.iter().find(is_named).map_or(Total::default(), |stage| stage.total)
    }

    /// Timing slows a game, which then runs more ticks for each frame than it otherwise would.
    fn frames_of_ticks(&self) -> f64 {
        self.total("tick").calls as f64 / 60.0 * CYCLES_PER_SECOND / self.budget
    }

    fn list_stages(&self, parent: Option<usize>, depth: usize, frames: f64, costs: &mut Vec<Cost>) {
        let mut children: Vec<_> =
            self.stages.iter().enumerate().filter(|(_, stage)| stage.parent == parent).collect();
        children.sort_by_key(|(_, stage)| std::cmp::Reverse(stage.total.cycles));
        for (index, stage) in children {
            let name = stage.subject.to_string();
            let frames = if name == "tick" { self.frames_of_ticks() } else { frames };
            costs.push(stage.total.cost(&name, depth, frames));
            self.list_stages(Some(index), depth + 1, frames, costs);
        }
    }
}

impl Total {
    fn add(&mut self, cycles: u64) {
        self.calls += 1;
        self.cycles += cycles;
        self.worst = self.worst.max(cycles);
        self.latest = cycles;
    }

    fn cost(self, name: &str, depth: usize, frames: f64) -> Cost {
        let Total { calls, cycles, worst, .. } = self;
        Cost {
            name: name.into(),
            depth,
            calls,
            cycles,
            worst,
            per_frame: cycles as f64 / frames.max(1.0),
        }
    }
}
