//! Brings an analysis up to date with an edit, and repeats only the work that the edit can affect.

use std::collections::BTreeSet;
use std::mem::take;

use epok_compiler::{Compilation, Options, Scripts};
use epok_model::Name;

use crate::analysis::read_scenes;
use crate::files::{Files, Reader};
use crate::scenes::Documents;
use crate::{Analysis, CheckedScene, Classes, Methods, ParsedCpp, Stages, script_unit};

/// What the stages found that an [`Analysis`] has no other place for.
pub(crate) struct Kept {
    pub parsed: Vec<ParsedCpp>,
    pub incomplete: Vec<Name>,
    pub lacks_declarations: bool,
    /// Without the bodies and the mentions, which the analysis has.
    pub methods: Methods,
    pub scenes: Vec<CheckedScene>,
}

impl Analysis {
    /// Follows an edit that changed only the text of scripts, Blueprints and scenes, and gives how
    /// many scripts it checked again. With `None`, the whole game has to be read again.
    pub fn reread(&mut self, files: &dyn Files, changed: &BTreeSet<String>) -> Option<usize> {
        let reader = &Reader::new(files);
        let (scripts, others): (BTreeSet<_>, BTreeSet<_>) =
            changed.iter().cloned().partition(|path| self.sources.scripts.contains(path));
        let is_scene = |path: &String| self.sources.scenes.values().any(|known| known == path);
        let listing = Reader::new(files);
        (others.iter().all(is_scene) && changed.iter().all(|path| listing.is_file(path)))
            .then_some(())?;

        let mut kept = self.kept.take()?;
        let (mut checked, mut has_stale_scenes) = (0, !others.is_empty());
        if !scripts.is_empty() {
            let recompiled = self.recompile(reader, &scripts, &mut kept)?;
            checked = recompiled.files;
            has_stale_scenes |= recompiled.changes_classes;
        }

        let Kept { parsed: cpp, incomplete, lacks_declarations, mut methods, scenes } = kept;
        let (settings, sources) = (take(&mut self.settings), take(&mut self.sources));
        let classes =
            Classes { registry: take(&mut self.registry), incomplete, lacks_declarations };
        (methods.bodies, methods.mentions) = (take(&mut self.bodies), take(&mut self.mentions));
        let mut scene_files = take(&mut self.scene_files);
        let (scenes, edited) = rayon::join(
            || if has_stale_scenes { read_scenes(reader, &sources, &classes) } else { scenes },
            || {
                let mut paths = sources.scenes.clone();
                paths.retain(|_, path| others.contains(path));
                Documents::read(reader, &paths, &mut Vec::new()).nodes
            },
        );
        scene_files.extend(edited);

        let joined = Stages { settings, sources, cpp, classes, methods, scenes }.join(reader);
        let inputs: BTreeSet<_> =
            take(&mut self.inputs).into_iter().chain(reader.inputs()).collect();
        let (identities, inputs) = (take(&mut self.identities), inputs.into_iter().collect());
        *self = Analysis { identities, scene_files, inputs, ..joined };
        Some(checked)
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
        let options = Options {
            profile: self.settings.lua_profile,
            scenes: &self.sources.scene_order,
            lacks_declarations: kept.lacks_declarations,
        };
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
        kept.methods.lints = epok_compiler::lint(&self.bodies, &self.registry, options);
        Some(recompiled)
    }
}
