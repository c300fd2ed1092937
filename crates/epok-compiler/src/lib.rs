//! The compiler's core: the rules of the language, which belong to no front end. It does no I/O and
//! never runs a script.
//!
//! A [`FrontEnd`] reads one file. [`compile`] takes every file through the same passes, each of
//! which ends for all files before the next starts, so their order never matters:
//!
//! 1. **Names** and **parents** of the classes.
//! 2. **Members**: enums, constants and records, then properties and method signatures, parents
//!    first, and then which methods are async.
//! 3. **Bodies**, which the front end builds with the typing rules of [`Context`].
//! 4. **Linking**: which methods are overridden, which can recurse, and what their runs keep.
//!
//! One mistake gives one diagnostic. What a mistake leaves unknown is remembered, and whatever
//! depends on it is passed over in silence.

mod body;
mod context;
mod declare;
mod front_end;
pub mod limits;
mod link;
mod lint;
mod lookup;
mod number;
mod problem;
mod recompile;
mod runs;
mod source;
mod typing;

use epok_ir::ClassBody;
use epok_model::{Class, Diagnostic, Mention, Name, Profile, Provider, Registry};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use body::too_many_locals;
pub use context::Context;
pub use declare::{check_classes, class_name, declare_classes, file_stem};
pub use front_end::{
    Body, Field, FieldKind, FrontEnd, Head, Member, Method, Outline, Pin, Signature, Unit,
};
pub use link::link;
pub use lint::{Lint, lint};
pub use lookup::{Lookup, Scope, Variable, lookups, redeclared, syntax_errors};
pub use number::Number;
pub use problem::{Problem, Result};
pub use recompile::{Recompiled, Scripts};
pub use source::{Source, Span, Word, find_word};
pub use typing::{Callable, Given, Inferred, Literal, asset_kind, convert, number_value};

use context::Gaps;
use problem::Reporter;

/// What the files are compiled for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    pub profile: Profile,
    /// The names of the scenes, in the order of their indices.
    pub scenes: &'a [String],
    /// Whether errors elsewhere left the registry short, so that unknown names are not reported.
    pub lacks_declarations: bool,
}

impl Options<'_> {
    /// The game's profile is that of its Lua. A Blueprint always has the latest.
    pub(crate) fn profile_of(self, class: &Class) -> Profile {
        if class.provider == Provider::Blueprint { Profile::Two } else { self.profile }
    }
}

/// The outcome of [`compile`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Compilation {
    /// One for each file, in order; none if there is an error, or declarations are lacking.
    pub bodies: Vec<ClassBody>,
    /// In the order of the files, then of their text.
    pub diagnostics: Vec<Diagnostic>,
    /// The classes that lack a parent or members because of an error.
    pub incomplete: Vec<Name>,
    /// The classes, assets and scenes that the files name, as far as errors let them be read.
    pub mentions: Vec<Mention>,
    #[serde(skip)]
    pub withheld: Withheld,
}

/// What only [`Compilation::recompile`] needs of a compilation.
#[derive(Clone, Debug, Default)]
pub struct Withheld {
    gaps: Gaps,
    /// The bodies, while errors keep them from being given.
    bodies: Vec<ClassBody>,
}

/// Below this many files, starting a thread costs more than it saves.
const MIN_PARALLEL_BATCH: usize = 16;

/// Adds the files' classes to the registry, and checks their methods.
pub fn compile(mut units: Vec<Unit>, registry: &mut Registry, options: Options) -> Compilation {
    units.par_iter_mut().with_min_len(MIN_PARALLEL_BATCH).for_each(Unit::read);
    let gaps = declare::declare(&mut units, registry, options, Gaps::default());
    runs::mark_async(&mut units, registry, &gaps, options);
    let mut compilation = Compilation::default();
    compilation.withheld.gaps = gaps;
    compilation.check(units, registry, options);
    let has_errors = compilation.diagnostics.iter().any(Diagnostic::is_error);
    compilation.finish(registry, !has_errors && !options.lacks_declarations);
    link(&mut compilation.bodies, registry);
    compilation
}

impl Compilation {
    /// Checks the methods of units that are declared, and adds all that the units gave.
    fn check(&mut self, mut units: Vec<Unit>, registry: &Registry, options: Options) {
        let Withheld { gaps, bodies } = &mut self.withheld;
        let check = |unit: &mut Unit| body::check(unit, registry, gaps, options);
        bodies.par_extend(units.par_iter_mut().with_min_len(MIN_PARALLEL_BATCH).filter_map(check));

        let mut reporter = Reporter::new(registry);
        for Unit { source, mut problems, .. } in units {
            if options.lacks_declarations {
                problems.retain(|problem| !problem.is_undeclared());
            }
            reporter.report(&source, problems);
            self.mentions.extend(source.into_mentions());
        }
        self.diagnostics.append(&mut reporter.diagnostics);
    }

    /// Gives the bodies, and their classes their runs, if the game is whole.
    fn finish(&mut self, registry: &mut Registry, is_whole: bool) {
        let Withheld { gaps, bodies } = &mut self.withheld;
        self.incomplete = gaps.incomplete(registry, bodies.iter().map(|body| &body.class));
        if is_whole {
            self.bodies = std::mem::take(bodies);
            runs::add_to_classes(&self.bodies, registry);
        }
    }
}

/// The diagnostics of a text that was checked in a [finished](Context::finished) context.
pub fn diagnostics(
    registry: &Registry,
    source: &Source,
    problems: Vec<Problem>,
) -> Vec<Diagnostic> {
    let mut reporter = Reporter::new(registry);
    reporter.report(source, problems);
    reporter.diagnostics
}
