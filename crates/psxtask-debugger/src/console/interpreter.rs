//! Statements, and the places that they read and write. A value is its bytes on the console.

use anyhow::{Context, Result, bail, ensure};
use epok_ir::{Expr, Local, LocalId, Object, Place, Root, Statement, StatementKind, Step};
use epok_model::{Domain, Family, Intrinsic, Name, Registry, Type};
use psxtask_emu::Checkpoint;

use super::Scope;
use super::check::{Binding, Checked};
use crate::Debugger;
use crate::variables::word;

/// Each call may take a video frame, so a loop must not go on for long.
const MAX_BLOCKS: u32 = 4096;

pub struct Interpreter<'a> {
    pub(super) debugger: &'a mut Debugger,
    pub(super) registry: &'a Registry,
    scope: &'a Scope,
    /// The fragment's, with where each is once it has a value.
    locals: Vec<(Local, Option<Storage>)>,
    /// The values that only the host has, one after another.
    memory: Vec<u8>,
    blocks: u32,
    /// Whether the fragment can change the game. Its calls are otherwise all pure.
    changes: bool,
    /// The game before anything was done to it.
    checkpoint: Option<Checkpoint>,
}

#[derive(Clone, Copy)]
pub enum Storage {
    Console(u32),
    /// An offset in the interpreter's own memory.
    Host(usize),
}

enum Flow {
    Next,
    Break,
    Return,
}

impl Storage {
    fn offset(self, bytes: usize) -> Storage {
        match self {
            Storage::Console(address) => Storage::Console(address + bytes as u32),
            Storage::Host(offset) => Storage::Host(offset + bytes),
        }
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(
        debugger: &'a mut Debugger,
        registry: &'a Registry,
        scope: &'a Scope,
        changes: bool,
    ) -> Self {
        let (locals, memory) = (Vec::new(), Vec::new());
        Interpreter {
            debugger,
            registry,
            scope,
            locals,
            memory,
            blocks: 0,
            changes,
            checkpoint: None,
        }
    }

    /// `None` if the game has only been read.
    pub fn into_checkpoint(self) -> Option<Checkpoint> {
        self.checkpoint
    }

    /// Gives the fragment's value, if it has one.
    pub fn run(&mut self, Checked { fragment, bindings }: &Checked) -> Result<Vec<u8>> {
        self.locals = fragment.locals.iter().map(|local| (local.clone(), None)).collect();
        for (index, binding) in bindings.iter().enumerate() {
            self.locals[index].1 = match *binding {
                Binding::Object(handle) => Some(self.allocate(&handle.to_le_bytes())),
                Binding::Variable(address) => address.map(Storage::Console),
            };
        }
        self.block(&fragment.body)?;
        fragment.value.as_ref().map_or(Ok(Vec::new()), |value| self.value(value))
    }

    pub fn store(&mut self, storage: Storage, ty: &Type, mut bytes: Vec<u8>) -> Result<()> {
        match storage {
            Storage::Host(offset) => self.memory[offset..][..bytes.len()].copy_from_slice(&bytes),
            Storage::Console(address) => {
                self.send_texts(ty, &mut bytes)?;
                self.before_change()?;
                self.debugger.console().write(address, &bytes)?;
            }
        }
        Ok(())
    }

    pub(super) fn before_change(&mut self) -> Result<()> {
        if !self.changes {
            return Ok(());
        }
        if self.checkpoint.is_none() {
            self.checkpoint = Some(self.debugger.runner.session().checkpoint(None)?);
        }
        self.debugger.forget_state();
        Ok(())
    }

    pub(super) fn load(&mut self, storage: Storage, ty: &Type) -> Result<Vec<u8>> {
        let size = self.registry.size_of(ty);
        match storage {
            Storage::Host(offset) => Ok(self.memory[offset..][..size].to_vec()),
            Storage::Console(address) => self.debugger.console().read(address, size),
        }
    }

    /// The address of an object.
    pub(super) fn object(&mut self, object: &Object) -> Result<u32> {
        let Object::Reference(reference) = object else {
            return self.scope.object.context("there is no `self` here");
        };
        let handle = word(&self.value(reference)?);
        let runner = &mut self.debugger.runner;
        runner.link.object(runner.console(), handle)?.context("this reference is null or stale")
    }

    pub(super) fn locate(&mut self, place: &Place) -> Result<(Storage, Type)> {
        let (mut storage, mut ty) = self.root(&place.root)?;
        for step in &place.path {
            let (offset, part) = match (step, &ty) {
                (Step::Axis(axis), _) => (4 * axis, Type::Fixed),
                (Step::Index { index, length }, Type::Array(element, _)) => {
                    let mut length = *length;
                    if ty.is_span() {
                        let span = self.load(storage, &ty)?;
                        (storage, length) = (Storage::Console(word(&span)), word(&span[4..]));
                    }
                    let index = self.scalar(index)?;
                    ensure!(
                        (1..=length.into()).contains(&index),
                        "index {index} is outside 1 to {length}"
                    );
                    ((index as usize - 1) * self.registry.size_of(element), (**element).clone())
                }
                (Step::Field { index, .. }, _) => {
                    let (offset, field) = self.registry.parts(&ty)[*index];
                    (offset, field.clone())
                }
                (Step::Index { .. }, _) => bail!("only an array has elements"),
            };
            (storage, ty) = (storage.offset(offset), part);
        }
        Ok((storage, ty))
    }

    fn root(&mut self, root: &Root) -> Result<(Storage, Type)> {
        let (registry, unknown) = (self.registry, "the build's description lacks a member");
        Ok(match root {
            Root::Local(id) => {
                let (Local { name, ty }, storage) = &self.locals[id.0];
                (storage.with_context(|| format!("{name} has no value here"))?, ty.clone())
            }
            Root::Property { object, class, name } => {
                let (address, (_, property)) =
                    (self.object(object)?, registry.property(class, name).context(unknown)?);
                (
                    Storage::Console(address + self.offset_of(address, class, name)?),
                    property.ty.clone(),
                )
            }
            Root::Intrinsic { object, domain, intrinsic } => {
                let (actor, ty) = (self.actor(object)?, intrinsic.ty(*domain).context(unknown)?);
                // The offsets are those of `epok::Transform`.
                let (first, offset) = match intrinsic {
                    Intrinsic::Position => (*intrinsic, 0),
                    Intrinsic::Rotation if *domain == Domain::World2D => (Intrinsic::Position, 20),
                    Intrinsic::Rotation => (Intrinsic::Position, 12),
                    Intrinsic::Scale => (Intrinsic::Position, 24),
                    Intrinsic::RectPosition | Intrinsic::RectSize => (*intrinsic, 0),
                };
                let start = self.offset_of(actor, &Name::default(), &first.name().into())?;
                (Storage::Console(actor + start + offset), ty)
            }
            Root::Constant { class, name } => {
                let mut constants = registry.class(class).into_iter().flat_map(|it| &it.constants);
                let constant =
                    constants.find(|constant| constant.name == *name).context(unknown)?;
                let bytes = self.constant(&constant.ty, &constant.value)?;
                (self.allocate(&bytes), constant.ty.clone())
            }
            Root::Temporary(value) => {
                let bytes = self.value(value)?;
                (self.allocate(&bytes), value.ty.clone())
            }
        })
    }

    /// The address of an actor, or of a component's owner.
    fn actor(&mut self, object: &Object) -> Result<u32> {
        let address = self.object(object)?;
        let class = match object {
            Object::Reference(reference) => match &reference.ty {
                Type::Ref(class) => Some(class.clone()),
                _ => None,
            },
            Object::This => self.scope.class.clone(),
        };
        if class.is_some_and(|class| self.registry.family(&class) == Family::Actor) {
            return Ok(address);
        }
        let state = self.debugger.shared_state()?;
        let owner = state.actors.iter().find(|it| it.objects().any(|it| it.address() == address));
        Ok(owner.context("this object is not in play")?.object.address())
    }

    /// Where every object of `class` has a property, as the one at this address shows.
    fn offset_of(&mut self, address: u32, class: &Name, name: &Name) -> Result<u32> {
        let (symbols, key) = (self.debugger.symbols.clone(), (class.clone(), name.clone()));
        if let Some(&offset) = symbols.offsets.borrow().get(&key) {
            return Ok(offset);
        }
        let state = self.debugger.shared_state()?;
        let object = state.objects().find(|object| object.address() == address);
        let object = object.context("this object is not in play")?;
        let offset = state.place_of(&object.name, name)?.1 - address;
        symbols.offsets.borrow_mut().insert(key, offset);
        Ok(offset)
    }

    fn allocate(&mut self, bytes: &[u8]) -> Storage {
        self.memory.extend(bytes);
        Storage::Host(self.memory.len() - bytes.len())
    }

    fn declare(&mut self, local: LocalId, bytes: &[u8]) {
        self.locals[local.0].1 = Some(self.allocate(bytes));
    }

    fn block(&mut self, block: &[Statement]) -> Result<Flow> {
        self.blocks += 1;
        ensure!(
            self.blocks <= MAX_BLOCKS,
            "the console's loops make at most {MAX_BLOCKS} iterations"
        );
        for statement in block {
            match self.statement(statement)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, statement: &Statement) -> Result<Flow> {
        match &statement.kind {
            StatementKind::Declare(local, value) => {
                let size = self.registry.size_of(&self.locals[local.0].0.ty);
                let bytes = value.as_ref().map_or(Ok(vec![0; size]), |value| self.value(value))?;
                self.declare(*local, &bytes);
            }
            StatementKind::Assign(place, value) => {
                let (storage, bytes) = (self.locate(place)?.0, self.value(value)?);
                self.store(storage, &value.ty, bytes)?;
            }
            StatementKind::Evaluate(value) => self.perform(value)?,
            StatementKind::Block(body) => return self.block(body),
            StatementKind::If { arms, otherwise } => {
                for arm in arms {
                    if self.holds(&arm.condition)? {
                        return self.block(&arm.body);
                    }
                }
                return self.block(otherwise);
            }
            StatementKind::For(numeric) => {
                let (start, limit) = (self.scalar(&numeric.start)?, self.scalar(&numeric.limit)?);
                let step = i64::from(numeric.step);
                let values = (0..).map(|count| start + count * step);
                let values = values.take_while(|value| (limit - value) * step.signum() >= 0);
                return self.each(numeric.variable, values.map(|it| it as u32), &numeric.body);
            }
            StatementKind::ForEachActor { variable, class, body } => {
                let state = self.debugger.shared_state()?;
                let handles = state.actors_of(class)?.into_iter().map(|it| it.object.handle());
                return self.each(*variable, handles, body);
            }
            StatementKind::While { condition, body } => {
                while self.holds(condition)? {
                    match self.block(body)? {
                        Flow::Next => {}
                        Flow::Break => break,
                        Flow::Return => return Ok(Flow::Return),
                    }
                }
            }
            StatementKind::Break => return Ok(Flow::Break),
            StatementKind::Return(_) => return Ok(Flow::Return),
            _ => unreachable!("only lowering makes the rest"),
        }
        Ok(Flow::Next)
    }

    fn each(
        &mut self,
        variable: LocalId,
        values: impl Iterator<Item = u32>,
        body: &[Statement],
    ) -> Result<Flow> {
        for value in values {
            self.declare(variable, &value.to_le_bytes());
            match self.block(body)? {
                Flow::Next => {}
                Flow::Break => break,
                Flow::Return => return Ok(Flow::Return),
            }
        }
        Ok(Flow::Next)
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Result<bool> {
        Ok(self.scalar(condition)? != 0)
    }
}
