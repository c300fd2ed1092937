//! What each request does.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use psxtask_emu::{Pace, Severity};
use psxtask_player::{BuildOptions, BuildSnapshot, Card, Event, PlayerOptions, read_recording};
use serde_json::{Value as Json, json};

use super::protocol::{self, Launch, Request};
use super::screen::Screen;
use super::{Adapter, THREAD};
use crate::{Breakpoint, Debugger, Handle, Motion, Reason, Reply, Variable};

/// The id of a frame that is no script's. Those of the scripts follow, innermost first.
const OUTSIDE: usize = 1;

impl Adapter<'_> {
    /// Gives the response's body, or null if it has none.
    pub(super) fn carry_out(&mut self, request: Request) -> Result<Json> {
        match request {
            Request::Initialize { lines_start_at1, columns_start_at1, path_format } => {
                ensure!(
                    path_format.is_none_or(|it| it == "path"),
                    "sources must be given as paths"
                );
                self.sources.line_shift = (lines_start_at1 == Some(false)).into();
                self.sources.column_shift = (columns_start_at1 == Some(false)).into();
                self.events.push(("initialized", json!({})));
                return Ok(protocol::capabilities());
            }
            Request::Launch(launch) => self.launch(launch)?,
            Request::SetBreakpoints { source, breakpoints, lines } => {
                let plain =
                    lines.into_iter().flatten().map(|line| Breakpoint { line, condition: None });
                let all = breakpoints.unwrap_or_else(|| plain.collect());
                let placed =
                    self.sources.set_breakpoints(self.debugger.as_mut(), source.path, all)?;
                return Ok(json!({"breakpoints": placed}));
            }
            Request::ConfigurationDone {} => self.is_configured = true,
            Request::Threads {} => return Ok(json!({"threads": [{"id": THREAD, "name": "Game"}]})),
            Request::StackTrace { start_frame, levels } => {
                let all = self.stack()?;
                let most = levels.filter(|&levels| levels > 0).unwrap_or(usize::MAX);
                let frames: Vec<_> = all.iter().skip(start_frame.unwrap_or(0)).take(most).collect();
                return Ok(json!({"stackFrames": frames, "totalFrames": all.len()}));
            }
            Request::Scopes { frame_id } => {
                let frame = frame_index(frame_id);
                let scope = |it: Variable| json!({"name": it.name, "variablesReference": reference(&it), "expensive": false});
                let scopes: Vec<_> =
                    self.debugger()?.scopes(frame)?.into_iter().map(scope).collect();
                return Ok(json!({"scopes": scopes}));
            }
            Request::Variables { variables_reference } => {
                let all = self.debugger()?.variables(Handle(variables_reference))?;
                let all: Vec<_> =
                    all.iter().map(|it| described(it, "value", Some(&it.name))).collect();
                return Ok(json!({"variables": all}));
            }
            Request::SetVariable { variables_reference, name, value } => {
                let set =
                    self.debugger()?.set_variable(Handle(variables_reference), &name, &value)?;
                self.refresh_screen()?;
                return Ok(described(&set, "value", None));
            }
            Request::Evaluate { expression, frame_id, context } => {
                let frame = frame_id.and_then(frame_index);
                let value = match context.as_deref() {
                    None | Some("repl") => self.command(frame, &expression)?,
                    _ => self.debugger()?.inspect(frame, &expression)?,
                };
                return Ok(described(&value, "result", None));
            }
            Request::ExceptionInfo {} => {
                let stop = self
                    .stop
                    .as_ref()
                    .filter(|it| matches!(it.reason, Reason::Fault | Reason::Crash));
                let stop = stop.context("the game has not stopped at a fault or a crash")?;
                return Ok(
                    json!({"exceptionId": stop.reason, "description": stop.text, "breakMode": "always"}),
                );
            }
            Request::Continue {} => {
                self.debugger()?.resume(Motion::Continue)?;
                return Ok(json!({"allThreadsContinued": true}));
            }
            Request::Next {} => self.debugger()?.resume(Motion::StepOver)?,
            Request::StepIn {} => self.debugger()?.resume(Motion::StepInto)?,
            Request::StepOut {} => self.debugger()?.resume(Motion::StepOut)?,
            Request::StepBack {} => self.debugger()?.resume(Motion::StepBack)?,
            Request::ReverseContinue {} => self.debugger()?.resume(Motion::ReverseContinue)?,
            Request::Pause {} => {
                let stop = self.debugger()?.pause()?;
                self.announce(stop)?;
            }
            Request::Restart {} => {
                let build = self.build()?;
                self.debugger()?.restart(Some(build))?;
                self.place_breakpoints()?;
                self.resume_unasked(Motion::Continue)?;
            }
            Request::Terminate {} => self.end(),
            Request::SetExceptionBreakpoints {} | Request::Disconnect {} | Request::Unknown => {}
        }
        if let Some(motion) = self.opening.take_if(|_| self.is_configured) {
            self.debugger()?.resume(motion)?;
        }
        Ok(Json::Null)
    }

    fn launch(&mut self, launch: Launch) -> Result<()> {
        ensure!(self.debugger.is_none(), "a game is running already");
        let build = self.build()?;
        let root = &build.game.root;
        let input = launch.input.map(|path| read_recording(&root.join(path))).transpose()?;
        let input = input.unwrap_or_default();
        // Going back would take back saves, so the user's card is only read.
        let card = input.card.is_none().then(|| Card::open(&root.join(".epok/card.mcd")));
        let card = card.transpose()?.map(Card::read_only);
        let window = if launch.headless { None } else { (self.open_window)(&build.game)? };

        let outbox = self.outbox.clone();
        let observer = Arc::new(move |event: Event| {
            if let Event::Log(line) = event {
                outbox.print(
                    if line.severity == Severity::Log { "stdout" } else { "stderr" },
                    &line.text,
                );
            }
        });
        let options =
            PlayerOptions { scene: launch.scene, input, card, ..PlayerOptions::default() };
        let mut debugger = Debugger::start(&self.pipeline.host, build, options, observer)?;
        debugger.set_pace(if window.is_some() { Pace::Real } else { Pace::Hurried });
        (self.debugger, self.screen) = (Some(debugger), window.map(Screen::new));
        self.sources.ignores_breakpoints = launch.no_debug;
        self.is_entering = launch.stop_on_entry && !launch.no_debug;
        self.opening = Some(if self.is_entering { Motion::StepInto } else { Motion::Continue });
        self.place_breakpoints()
    }

    fn build(&self) -> Result<BuildSnapshot> {
        let options = BuildOptions { flags: Debugger::FLAGS.into(), ..BuildOptions::default() };
        BuildSnapshot::build(self.pipeline, &options)
    }

    fn place_breakpoints(&mut self) -> Result<()> {
        let placed = self.debugger.as_mut().map(|it| self.sources.place_all(it)).transpose()?;
        let event = |it: Json| ("breakpoint", json!({"reason": "changed", "breakpoint": it}));
        self.events.extend(placed.into_iter().flatten().map(event));
        Ok(())
    }

    fn command(&mut self, frame: Option<usize>, line: &str) -> Result<Variable> {
        match self.debugger()?.command(frame, line)? {
            Reply::Value(value) => return self.refresh_screen().map(|()| value),
            Reply::Text(value) => return Ok(Variable { value, ..Variable::default() }),
            Reply::Moving => {}
            Reply::Replay => {
                let build = self.build()?;
                self.debugger()?.replay(build)?;
                self.place_breakpoints()?;
            }
        }
        self.announce_motion();
        Ok(Variable::default())
    }

    /// A crash's C++ comes first. With no script running, one frame stands for the game.
    fn stack(&mut self) -> Result<Vec<Json>> {
        let debugger = self.debugger.as_mut().context("no game is running")?;
        let (scripts, mut all) = (debugger.stack()?, Vec::new());
        let crash = debugger.player().session_ref().crash();
        let own = crash.and_then(|crash| crash.place.as_deref()?.split_once(':'));
        let is_cpp =
            |file: &str| file.starts_with("assets/") && scripts.iter().all(|it| it.file != file);
        if let Some((file, line)) = own.filter(|(file, _)| is_cpp(file)) {
            all.push(self.sources.frame(debugger, OUTSIDE, "C++", file, line.parse().unwrap_or(1)));
        }
        for (id, frame) in (OUTSIDE + 1..).zip(scripts) {
            let name =
                frame.node.map_or(frame.name.clone(), |node| format!("{} ({node})", frame.name));
            all.push(self.sources.frame(debugger, id, &name, &frame.file, frame.line));
        }
        if all.is_empty() {
            let name = debugger.moment().to_string();
            all.push(json!({"id": OUTSIDE, "name": name, "line": 0, "column": 0}));
        }
        Ok(all)
    }
}

/// The index of the script's frame that has this id, if one has.
fn frame_index(id: usize) -> Option<usize> {
    id.checked_sub(OUTSIDE + 1)
}

fn reference(variable: &Variable) -> u32 {
    variable.children.map_or(0, |handle| handle.0)
}

/// Three responses give a value alike, but for its key and whether it has a name.
fn described(variable: &Variable, key: &str, name: Option<&str>) -> Json {
    let mut json = json!({key: variable.value, "variablesReference": reference(variable)});
    if !variable.type_name.is_empty() {
        json["type"] = json!(variable.type_name);
    }
    if let Some(name) = name {
        json["name"] = json!(name);
    }
    json
}
