//! From the console's addresses to lines and variables, and back.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use epok_model::{DebugInfo, Description, Name, ProbedClass, ProbedMethod, Registry, Site};
use psxtask_emu::Session;
use psxtask_emu::debug::SITE_SIZE;

/// What is known of one build.
pub struct Symbols {
    pub description: Arc<Description>,
    pub scenes: Vec<String>,
    /// The offsets of the properties that have been looked up, by their class and name.
    pub offsets: RefCell<HashMap<(Name, Name), u32>>,
    /// For each class, where its sites are. The linker drops those of one that never runs.
    tables: Vec<Option<u32>>,
}

/// A site, with what it belongs to.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub class: &'a ProbedClass,
    pub method: &'a ProbedMethod,
    pub site: &'a Site,
    /// Among its class's sites.
    pub index: usize,
}

impl Symbols {
    pub fn read(session: &mut Session) -> Result<Symbols> {
        let description = session.description().clone();
        let info = description.debug.as_ref().context("the game was not built for the debugger")?;
        let program = session.console().program();
        let table = |class: &ProbedClass| program.symbol(&ProbedClass::symbol(&class.class)).ok();
        let tables =
            info.classes.iter().map(|class| table(class).map(|range| range.start)).collect();
        let scenes = description.scenes.iter().map(|scene| scene.name.clone()).collect();
        Ok(Symbols { description, scenes, offsets: RefCell::default(), tables })
    }

    pub fn registry(&self) -> &Registry {
        &self.description.registry
    }

    pub fn info(&self) -> &DebugInfo {
        self.description.debug.as_ref().expect("`read` has checked it")
    }

    /// Each script, with the address of its sites.
    pub fn classes(&self) -> impl Iterator<Item = (&ProbedClass, Option<u32>)> {
        self.info().classes.iter().zip(self.tables.iter().copied())
    }

    /// The site at this address.
    pub fn place(&self, address: u32) -> Option<Place<'_>> {
        self.classes().find_map(|(class, table)| {
            let index = (address.checked_sub(table?)? / SITE_SIZE) as usize;
            (index < class.sites.len()).then(|| Place::new(class, index))
        })
    }
}

impl<'a> Place<'a> {
    pub fn new(class: &'a ProbedClass, index: usize) -> Place<'a> {
        let site = &class.sites[index];
        Place { class, method: &class.methods[site.method], site, index }
    }

    /// Whether it is the declaration of its method, and so runs no line.
    pub fn is_declaration(&self) -> bool {
        self.index == self.method.site
    }

    /// Such as `Hero:tick`.
    pub fn method_name(&self) -> String {
        format!("{}:{}", self.class.class, self.method.name)
    }
}

impl std::fmt::Display for Place<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.class.file, self.site.line)
    }
}
