//! Local variables: which are visible, and which are certainly assigned.

use epok_compiler::limits::MAX_LOCAL_WORDS;
use epok_compiler::{Problem, Result, Word, too_many_locals};
use epok_ir::{Local, LocalId};
use epok_model::Type;

use super::Checker;

#[derive(Default)]
pub struct Scope<'a> {
    /// Outermost first.
    pub variables: Vec<Variable<'a>>,
    pub flow: Flow,
    /// There were too many variables, so the rest of the method cannot be checked.
    pub overflowed: bool,
}

pub struct Variable<'a> {
    pub name: Word<'a>,
    pub id: LocalId,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// Its first assignment will give it a type.
    Untyped,
    Typed,
    /// Its type is the class of the spawn that was first assigned to it.
    Spawned,
    /// A reported mistake left its type unknown.
    Unknown,
}

/// What holds on every path to a point of the body.
#[derive(Clone, Copy)]
pub struct Flow {
    /// One bit for each of [`Scope::variables`].
    unassigned: u64,
    pub reachable: bool,
}

const _: () = assert!(MAX_LOCAL_WORDS <= u64::BITS as usize);

impl Default for Flow {
    fn default() -> Self {
        Flow { unassigned: 0, reachable: true }
    }
}

impl Flow {
    pub const UNREACHABLE: Flow = Flow { unassigned: 0, reachable: false };

    /// Where two paths meet.
    pub fn join(self, other: Flow) -> Flow {
        let live = |flow: Flow| if flow.reachable { flow.unassigned } else { 0 };
        Flow { unassigned: live(self) | live(other), reachable: self.reachable || other.reachable }
    }

    pub fn is_assigned(self, slot: usize) -> bool {
        self.unassigned & 1 << slot == 0
    }

    pub fn assign(&mut self, slot: usize) {
        self.unassigned &= !(1 << slot);
    }
}

impl Scope<'_> {
    /// The slot of the innermost variable with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.variables.iter().rposition(|variable| variable.name.text == name)
    }
}

impl<'a> Checker<'a> {
    /// Adds a variable that has no type or value yet, and gives its slot.
    pub(super) fn declare(&mut self, name: Word<'a>, state: State) -> Result<usize> {
        let slot = self.scope.variables.len();
        if slot == MAX_LOCAL_WORDS {
            self.scope.overflowed = true;
            return Err(too_many_locals(name.span));
        }
        let id = LocalId(self.locals.len());
        // One that is never assigned is never read, so any type will do.
        self.locals.push(Local { name: name.text.into(), ty: Type::Bool });
        self.scope.variables.push(Variable { name, id, state });
        self.scope.flow.unassigned |= 1 << slot;
        Ok(slot)
    }

    pub(super) fn declare_assigned(&mut self, name: Word<'a>, ty: Type) -> Result<LocalId> {
        let slot = self.declare(name, State::Typed)?;
        let id = self.scope.variables[slot].id;
        self.locals[id.0].ty = ty;
        self.scope.flow.assign(slot);
        Ok(id)
    }

    /// Adds the variables of a rejected statement, and passes its problem on.
    pub(super) fn reject<T>(&mut self, names: &[Word<'a>], problem: Problem) -> Result<T> {
        for &name in names {
            if self.declare(name, State::Unknown).is_err() {
                break;
            }
        }
        Err(problem)
    }

    /// Runs `check` in a scope of its own.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.variables.len();
        let result = check(self);
        self.note_declarations(outer);
        self.scope.variables.truncate(outer);
        result
    }

    /// Notes a name that may be any visible variable.
    pub(super) fn note_variable(&self, name: Word) {
        self.note_among(name, &self.scope.variables);
    }

    /// Notes where each variable from this slot on is declared. By now its type is known.
    pub(super) fn note_declarations(&self, first: usize) {
        for variable in &self.scope.variables[first..] {
            self.note_among(variable.name, std::slice::from_ref(variable));
        }
    }

    fn note_among(&self, name: Word, variables: &[Variable]) {
        let describe = |variable: &Variable| epok_compiler::Variable {
            span: variable.name.span,
            description: match variable.state {
                State::Typed | State::Spawned => {
                    self.context.type_name(&self.locals[variable.id.0].ty)
                }
                State::Untyped | State::Unknown => String::new(),
            },
        };
        let scope =
            || epok_compiler::Scope::Variables(variables.iter().rev().map(describe).collect());
        self.context.source.note(name, scope);
    }
}
