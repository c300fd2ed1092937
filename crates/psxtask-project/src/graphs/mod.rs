//! Blueprints as an editor shows them: each node with its pins, and the nodes that can be added.

mod accept;
mod palette;
mod pins;

use epok_blueprint::{Blueprint, Checked, Node, NodeTypes};
use epok_model::{Class, Diagnostic};
use psxtask_build::Reader;
use psxtask_build::identity::is_blueprint_path;
use serde::{Deserialize, Serialize};

pub use accept::{Offer, PinPlace, Side};
pub use palette::NodeTemplate;
pub use pins::{Pin, Pins};

use crate::{Refusal, Snapshot};

/// One Blueprint, errors or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlueprintView {
    /// Every node has a position, whether or not the file gives it one.
    pub blueprint: Blueprint,
    /// For each graph, one for each of its nodes.
    pub nodes: Vec<Vec<NodeView>>,
    /// Those of the file that belong to no node.
    pub diagnostics: Vec<Diagnostic>,
}

/// What the game tells of a node, beyond what its file states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeView {
    pub doc: String,
    pub pins: Pins,
    /// Where crashes, logs and breakpoints place it.
    pub line: u32,
    pub diagnostics: Vec<Diagnostic>,
}

impl Snapshot {
    /// The Blueprint at this path.
    pub fn blueprint(&self, path: &str) -> Result<BlueprintView, Refusal> {
        let (text, Checked { mut blueprint, flows, types }) = self.checked_blueprint(path)?;
        let (registry, analysis) = (&self.analysis().registry, self.analysis());
        let text = text.trim_start_matches('\u{feff}');
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line = |offset: usize| line_ends.partition_point(|&end| end < offset) as u32 + 1;
        let in_file = analysis.diagnostics.list.iter().filter(|found| found.location.file == path);
        let (mut diagnostics, unknown) = (Vec::from_iter(in_file.cloned()), NodeTypes::default());
        let mut nodes = Vec::new();
        for ((graph, flow), types) in blueprint.graphs.iter_mut().zip(&flows).zip(&types) {
            graph.place_rest();
            let view = |(index, node): (usize, &Node)| {
                let types = types.nodes.get(index).unwrap_or(&unknown);
                let lines = line(node.span.start())..=line(node.span.end());
                let is_own = |found: &mut Diagnostic| lines.contains(&found.location.line);
                NodeView {
                    doc: pins::doc(node, types),
                    pins: Pins::of(node, types, flow.nodes[index].runs, registry),
                    line: *lines.start(),
                    diagnostics: diagnostics.extract_if(.., is_own).collect(),
                }
            };
            nodes.push(graph.nodes.iter().enumerate().map(view).collect());
        }
        Ok(BlueprintView { blueprint, nodes, diagnostics })
    }

    /// A Blueprint's text, and what the compiler makes of it.
    pub(crate) fn checked_blueprint(&self, path: &str) -> Result<(String, Checked), Refusal> {
        if !is_blueprint_path(path) {
            return Err(Refusal::new(format_args!("{path} is not a Blueprint")));
        }
        let text = self.script_text(path)?;
        let analysis = self.analysis();
        let options =
            epok_compiler::Options { scenes: &analysis.sources.scene_order, ..Default::default() };
        let checked = Checked::new(path, &text, &analysis.registry, options).ok_or_else(|| {
            let errors =
                analysis.diagnostics.list.iter().filter(|found| found.location.file == path);
            let message = format!("{path} has a syntax error, so repair its text first");
            Refusal { message, diagnostics: errors.cloned().collect() }
        })?;
        Ok((text, checked))
    }

    pub(crate) fn script_text(&self, path: &str) -> Result<String, Refusal> {
        let text = Reader::new(self.files()).text(path);
        text.map_err(|error| Refusal::new(format_args!("{path}: {}", error.message)))
    }

    /// The class that the script or the Blueprint at this path declares.
    pub(crate) fn script_class(&self, path: &str) -> Result<&Class, Refusal> {
        let class = self.analysis().registry.class(epok_compiler::file_stem(path));
        let is_its = |class: &&Class| class.provider.is_script() && class.location.file == path;
        class
            .filter(is_its)
            .ok_or_else(|| Refusal::new(format_args!("{path} is not a Lua class or a Blueprint")))
    }
}
