//! A mistake in a script, on its way to becoming a diagnostic.

use std::collections::HashSet;

use epok_model::{Diagnostic, Registry, SuggestionBudget, closest, script_name};

use crate::source::{Source, Span};

pub type Result<T> = std::result::Result<T, Problem>;

const PROFILE_TWO: &str = "profile 2 accepts this: set `lua_profile = 2` in [package.metadata.psx]";

/// An error at a span of the file being checked.
#[derive(Debug, Default)]
pub struct Problem {
    span: Span,
    /// Empty for a consequence of a mistake that is reported elsewhere.
    message: String,
    hints: Vec<String>,
    /// The hint to give if there turns out to be no other.
    fallback: Option<&'static str>,
    /// A name to compare with all the classes, enums and functions.
    unknown_global: Option<String>,
    /// Whether a declaration in another file could be what is missing.
    undeclared: bool,
    once: bool,
    is_warning: bool,
}

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), ..Self::default() }
    }

    /// A construct that the language leaves out, with what to write instead.
    pub fn unsupported(span: Span, subject: &str, instead: &str) -> Self {
        Self::new(span, format!("{subject} not supported by the epok-lua profile; {instead}"))
    }

    /// A call of a function that nothing declares, by its C++ name.
    pub fn unknown_function(span: Span, name: &str) -> Self {
        Self::new(span, format!("Unknown global function {}", script_name(name))).undeclared()
    }

    /// Stops checking something without a word, because its cause was reported already.
    pub fn consequence() -> Self {
        Self::default()
    }

    /// Lets the build go on.
    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub fn is_consequence(&self) -> bool {
        self.message.is_empty()
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn or_hint(self, hint: &'static str) -> Self {
        Self { fallback: self.fallback.or(Some(hint)), ..self }
    }

    pub fn hint_profile_two(self) -> Self {
        self.hint(PROFILE_TWO)
    }

    /// Adds the hint at profile 2 unless `part` of the construct is a mistake there too.
    pub fn hint_profile_two_given<T>(self, part: Result<T>) -> Self {
        let is_excused =
            |p: &Problem| p.is_consequence() || p.hints.iter().any(|h| h == PROFILE_TWO);
        if part.err().as_ref().is_none_or(is_excused) { self.hint_profile_two() } else { self }
    }

    pub fn suggest(self, written: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        match closest(written, known) {
            Some(name) if name != written => self.hint(format!("did you mean `{name}`?")),
            _ => self,
        }
    }

    /// Suggests a class, an enum or a library function.
    pub fn suggest_global(self, written: &str) -> Self {
        Self { unknown_global: Some(script_name(written)), ..self.undeclared() }.or_hint(
            "`cargo xtask inspect` lists the classes, and the reference page the functions",
        )
    }

    /// Marks the use of a name that a broken C++ header may have been meant to declare.
    pub fn undeclared(self) -> Self {
        Self { undeclared: true, ..self }
    }

    pub fn is_undeclared(&self) -> bool {
        self.undeclared
    }

    /// Marks a message whose repeats in one file are the same mistake.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }
}

/// Turns the problems of each file into diagnostics.
pub(crate) struct Reporter<'a> {
    registry: &'a Registry,
    suggestions: SuggestionBudget,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Reporter<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        Self { registry, suggestions: SuggestionBudget::default(), diagnostics: Vec::new() }
    }

    pub fn report(&mut self, source: &Source, mut problems: Vec<Problem>) {
        problems.sort_by_key(|problem| problem.span.start());
        let mut seen = HashSet::new();
        for mut problem in problems {
            if problem.is_consequence() || problem.once && !seen.insert(problem.message.clone()) {
                continue;
            }
            if let Some(written) = problem.unknown_global.take()
                && self.suggestions.spend()
            {
                problem = self.suggest_global(problem, &written);
            }
            if problem.hints.is_empty() {
                problem.hints.extend(problem.fallback.map(String::from));
            }
            let first_line = problem.span.of(source.text).chars();
            let width = first_line.take_while(|c| !matches!(c, '\n' | '\r')).count().max(1);
            if let Some(label) = source.label_at(problem.span) {
                problem.message = format!("{label}: {}", problem.message);
            }
            let new = if problem.is_warning { Diagnostic::warning } else { Diagnostic::error };
            let diagnostic = new(source.location(problem.span), one_line(&problem.message));
            let diagnostic = diagnostic.width(width as u32);
            self.diagnostics.push(problem.hints.into_iter().fold(diagnostic, Diagnostic::hint));
        }
    }

    fn suggest_global(&self, problem: Problem, written: &str) -> Problem {
        let registry = self.registry;
        let names = registry.classes().map(|class| script_name(&class.name));
        let names = names.chain(registry.enums().map(|declared| script_name(&declared.name)));
        let functions = registry.library_functions().map(|f| script_name(&f.qualified_name()));
        let names: Vec<String> = names.chain(functions).collect();
        let unqualified = format!(".{written}");
        match names.iter().find(|name| name.ends_with(&unqualified)) {
            Some(name) => problem.hint(format!("did you mean `{name}`?")),
            None => problem.suggest(written, names),
        }
    }
}

/// Messages quote authors' strings, which may hold line ends and terminal escapes.
fn one_line(message: &str) -> String {
    let shown =
        |c: char| if c.is_control() { c.escape_default().collect() } else { String::from(c) };
    message.chars().map(shown).collect()
}
