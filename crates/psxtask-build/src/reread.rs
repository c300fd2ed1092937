//! Brings an analysis up to date with an edit, and repeats only the work that the edit can affect.

use std::collections::BTreeSet;
use std::mem::take;

use epok_compiler::{Compilation, Options, Scripts};
use epok_model::{Diagnostic, Name, Registry, Settings};

use crate::analysis::read_scenes;
use crate::files::{Files, Reader};
use crate::scenes::Documents;
use crate::{
    Analysis, CheckedScene, Classes, Diagnostics, Methods, ParsedCpp, Sources, Stages, script_unit,
    uses,
};

/// What the stages found that an [`Analysis`] has no other place for.
pub(crate) struct Kept {
    pub parsed: Vec<ParsedCpp>,
    pub incomplete: Vec<Name>,
    pub lacks_declarations: bool,
    /// Without the bodies and the mentions, which the analysis has.
    pub methods: Methods,
    pub scenes: Vec<CheckedScene>,
    /// False once a script has been checked again. An edit of a scene leaves the methods linked.
    pub is_linked: bool,
}

impl Kept {
    /// Those of the scripts and of the scenes.
    fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.methods.diagnostics.iter().chain(self.scenes.iter().flat_map(|it| &it.diagnostics))
    }

    fn classes(&self, registry: Registry) -> Classes {
        let (incomplete, lacks_declarations) = (self.incomplete.clone(), self.lacks_declarations);
        Classes { registry, incomplete, lacks_declarations }
    }

    fn options<'a>(&self, settings: &Settings, sources: &'a Sources) -> Options<'a> {
        let (profile, scenes) = (settings.lua_profile, &sources.scene_order);
        Options { profile, scenes, lacks_declarations: self.lacks_declarations }
    }
}

impl Analysis {
    /// Follows an edit that changed only the text of scripts, Blueprints and scenes, and gives how
    /// many scripts it checked again. With `None`, the whole game has to be read again.
    ///
    /// The registry is then up to date, and so are the mistakes of each script and scene. What
    /// spans the game, such as a method that nothing calls, waits for [`Analysis::complete`].
    pub fn reread(&mut self, files: &dyn Files, changed: &BTreeSet<String>) -> Option<usize> {
        let reader = &Reader::new(files);
        let (scripts, others): (BTreeSet<_>, BTreeSet<_>) =
            changed.iter().cloned().partition(|path| self.sources.scripts.contains(path));
        let is_scene = |path: &String| self.sources.scenes.values().any(|known| known == path);
        let listing = Reader::new(files);
        (others.iter().all(is_scene) && changed.iter().all(|path| listing.is_file(path)))
            .then_some(())?;

        let mut kept = self.kept.take()?;
        let mut diagnostics = take(&mut self.diagnostics.list);
        let found: BTreeSet<_> = kept.diagnostics().collect();
        diagnostics.retain(|it| !found.contains(it) && !changed.contains(&*it.location.file));

        let (mut checked, mut has_stale_scenes) = (0, !others.is_empty());
        if !scripts.is_empty() {
            let recompiled = self.recompile(reader, &scripts, &mut kept)?;
            (checked, kept.is_linked) = (recompiled.files, false);
            has_stale_scenes |= recompiled.changes_classes;
        }

        let mut edited = self.sources.scenes.clone();
        edited.retain(|_, path| others.contains(path));
        let parse =
            || self.scene_files.extend(Documents::read(reader, &edited, &mut Vec::new()).nodes);
        if has_stale_scenes {
            let classes = kept.classes(take(&mut self.registry));
            (kept.scenes, ()) = rayon::join(|| read_scenes(reader, &self.sources, &classes), parse);
            self.registry = classes.registry;
        }

        diagnostics.extend(kept.diagnostics().cloned());
        self.diagnostics = Diagnostics::new(files.root(), diagnostics);
        self.add_inputs(reader.inputs());
        self.kept = Some(kept);
        Some(checked)
    }

    /// Does what [`Analysis::reread`] leaves, which looks at every method of the game. The analysis
    /// is then the same as a new one.
    pub fn complete(&mut self, files: &dyn Files) {
        let Some(mut kept) = self.kept.take() else { return };
        let (reader, mut bodies) = (&Reader::new(files), take(&mut self.bodies));
        if !kept.is_linked {
            epok_compiler::link(&mut bodies, &self.registry);
            let options = kept.options(&self.settings, &self.sources);
            kept.methods.lints = epok_compiler::lint(&bodies, &self.registry, options);
            kept.methods.uses = uses::find(&bodies, &self.registry);
        }

        let classes = kept.classes(take(&mut self.registry));
        let Kept { parsed: cpp, mut methods, scenes, .. } = kept;
        (methods.bodies, methods.mentions) = (bodies, take(&mut self.mentions));
        let (settings, sources) = (take(&mut self.settings), take(&mut self.sources));
        let joined = Stages { settings, sources, cpp, classes, methods, scenes }.join(reader);
        let (identities, scene_files) = (take(&mut self.identities), take(&mut self.scene_files));
        *self = Analysis { identities, scene_files, inputs: take(&mut self.inputs), ..joined };
        self.add_inputs(reader.inputs());
    }

    fn add_inputs(&mut self, inputs: Vec<String>) {
        self.inputs.extend(inputs);
        self.inputs.sort();
        self.inputs.dedup();
    }

    fn recompile(
        &mut self,
        reader: &Reader,
        edited: &BTreeSet<String>,
        kept: &mut Kept,
    ) -> Option<epok_compiler::Recompiled> {
        let paths = &self.sources.scripts;
        let texts: Vec<_> =
            paths.iter().map(|path| reader.text(path).ok()).collect::<Option<_>>()?;
        let scripts = Scripts {
            files: paths.iter().zip(&texts).map(|(path, text)| (&**path, &**text)).collect(),
            unit: &|path, text| script_unit(path, text, self.identities.classes.get(path).cloned()),
        };
        let options = kept.options(&self.settings, &self.sources);
        let mut compilation = Compilation {
            bodies: take(&mut self.bodies),
            mentions: take(&mut self.mentions),
            diagnostics: take(&mut kept.methods.diagnostics),
            incomplete: Vec::new(),
            withheld: take(&mut kept.methods.withheld),
        };
        let recompiled = compilation.recompile(&scripts, edited, &mut self.registry, options)?;
        Compilation {
            bodies: self.bodies,
            mentions: self.mentions,
            diagnostics: kept.methods.diagnostics,
            incomplete: kept.incomplete,
            withheld: kept.methods.withheld,
        } = compilation;
        Some(recompiled)
    }
}
