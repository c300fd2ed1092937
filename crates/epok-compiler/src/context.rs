//! Everything outside a script that its meaning depends on.

use std::collections::HashSet;
use std::sync::LazyLock;

use epok_model::{Class, Enum, Function, Name, Named, Profile, Registry, Type, Value, script_name};

use crate::{Options, Problem, Result, Scope, Source, Span, Word};

/// What reported mistakes left out of the registry. Using it is not a further mistake.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// Classes whose parent or whose whole text is unknown.
    pub classes: HashSet<Name>,
    /// Members, with their classes.
    pub members: HashSet<(Name, Name)>,
}

impl Gaps {
    /// For a class that is about to be declared again.
    pub fn forget(&mut self, class: &Name) {
        self.classes.remove(class);
        self.members.retain(|gap| gap.0 != *class);
    }

    /// Those of `classes` that lack, or whose ancestors lack, a parent or a member.
    pub fn incomplete<'a>(
        &self,
        registry: &Registry,
        classes: impl Iterator<Item = &'a Name>,
    ) -> Vec<Name> {
        let lacking: HashSet<_> =
            self.members.iter().map(|gap| &gap.0).chain(&self.classes).collect();
        let is_incomplete =
            |class: &&Name| registry.ancestry(class).any(|c| lacking.contains(&c.name));
        classes.filter(is_incomplete).cloned().collect()
    }
}

/// What a front end resolves names and builds typed expressions with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub(crate) gaps: &'a Gaps,
    pub profile: Profile,
    /// The names of the scenes, in the order of their indices.
    pub scenes: &'a [String],
    /// The file being checked, and the class that it declares.
    pub source: &'a Source<'a>,
    pub class: &'a Class,
    /// The method whose body is being checked, if one is.
    pub function: Option<&'a Function>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        registry: &'a Registry,
        gaps: &'a Gaps,
        options: Options<'a>,
        source: &'a Source<'a>,
        class: &str,
    ) -> Self {
        let class = registry.class(class).expect("the first pass adds every class");
        let profile = options.profile_of(class);
        Context { registry, gaps, profile, scenes: options.scenes, source, class, function: None }
    }

    /// For tools that look at a class again, in the registry that [`crate::compile`] filled.
    pub fn finished(
        registry: &'a Registry,
        options: Options<'a>,
        source: &'a Source<'a>,
        class: &'a Class,
    ) -> Self {
        static NO_GAPS: LazyLock<Gaps> = LazyLock::new(Gaps::default);
        Context::new(registry, &NO_GAPS, options, source, &class.name)
    }

    pub fn is_profile_two(self) -> bool {
        matches!(self.profile, Profile::Two)
    }

    /// For finding out whether profile 2 would accept something.
    pub fn in_profile_two(self) -> Self {
        Context { profile: Profile::Two, ..self }
    }

    /// Gives the problem in profile 1, with a hint that profile 2 accepts the construct.
    pub fn needs_profile_two(self, problem: impl FnOnce() -> Problem) -> Result<()> {
        if self.is_profile_two() { Ok(()) } else { Err(problem().hint_profile_two()) }
    }

    pub fn type_name(self, ty: &Type) -> String {
        self.registry.type_name(ty)
    }

    /// The words that a value takes while a method runs. A large one takes one, for its address.
    pub fn words(self, ty: &Type) -> usize {
        match ty {
            _ if self.registry.is_large(ty) => 1,
            Type::Record(_) => self.registry.parts(ty).iter().map(|part| self.words(part.1)).sum(),
            Type::Asset(_) | Type::Class(_) => 1,
            _ => self.registry.size_of(ty).div_ceil(4).max(1),
        }
    }

    /// Whether nothing is certain about what the class inherits.
    pub fn is_opaque(self, class: &str) -> bool {
        !self.gaps.classes.is_empty()
            && self.registry.ancestry(class).any(|c| self.gaps.classes.contains(&c.name))
    }

    /// Whether the class may well have this member, but for a reported mistake.
    pub fn has_gap(self, class: &str, member: &str) -> bool {
        let lost = |c: &Class| self.gaps.members.contains(&(c.name.clone(), member.into()));
        self.is_opaque(class) || self.registry.ancestry(class).any(lost)
    }

    /// Whether `class` is, or for all that is known may be, `base` or a subclass.
    pub fn descends(self, class: &str, base: &str) -> bool {
        self.registry.is_a(class, base) || self.is_opaque(class)
    }

    /// The class that an author wrote, which must descend from `base`.
    pub fn find_class(self, written: &str, base: &str, span: Span) -> Result<&'a Class> {
        self.source.note_whole(span, || Scope::Values(Type::Class(base.into())));
        let Some(class) = self.registry.find_class(written) else {
            let message = format!("Unknown class {}", script_name(written));
            return Err(Problem::new(span, message).suggest_global(written).once());
        };
        self.source.mention(span, Named::Class(class.name.clone()));
        if !self.descends(&class.name, base) {
            let (class, base) = (script_name(&class.name), script_name(base));
            return Err(Problem::new(span, format!("{class} does not derive from {base}"))
                .hint(format!("name {base} or one of its subclasses")));
        }
        Ok(class)
    }

    /// Records the class that a qualified name starts with, if any, as `Guard::Mode::Idle` does.
    pub fn mention_path(self, name: &str, span: Span) {
        self.source.note_path(span);
        let ends = name.match_indices("::").map(|(end, _)| end).chain([name.len()]);
        if let Some(class) = ends.into_iter().find_map(|end| self.registry.class(&name[..end])) {
            self.source.mention(span, Named::Class(class.name.clone()));
        }
    }

    /// The enum with this C++ name, where the engine's may leave out `epok`.
    pub fn enumeration(self, name: &str) -> Option<&'a Enum> {
        let registry = self.registry;
        registry.enumeration(name).or_else(|| registry.enumeration(&format!("epok::{name}")))
    }

    /// Whether a qualified name leads through a member that a reported mistake left out.
    pub fn is_lost(self, name: &str) -> bool {
        let mut path = name.split("::");
        path.next().zip(path.next()).is_some_and(|(class, member)| self.has_gap(class, member))
    }

    pub fn variant(self, declared: &Enum, variant: Word) -> Result<(Type, Value)> {
        self.source.note(variant, || Scope::Inside(declared.name.clone()));
        let value = declared.value_of(variant.text).ok_or_else(|| {
            let owner = script_name(&declared.name);
            Problem::new(variant.span, format!("{owner} has no variant {}", variant.text))
                .suggest(variant.text, declared.variants.iter().map(|known| &known.name))
        })?;
        Ok((Type::Enum(declared.name.clone()), Value::Enum(value)))
    }

    /// The constant that a class declares or inherits, and the class that declares it.
    pub fn find_constant(
        self,
        class: &str,
        name: &str,
    ) -> Option<(&'a Class, &'a epok_model::Constant)> {
        let find = |c: &'a Class| Some((c, c.constants.iter().find(|known| known.name == name)?));
        self.registry.ancestry(class).find_map(find)
    }
}
