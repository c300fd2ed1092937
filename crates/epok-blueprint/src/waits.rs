//! Which graphs are async, since a graph need not say so.

use epok_compiler::Context;
use epok_model::{Function, Type};

use crate::flow::Flow;
use crate::{Graph, check};

/// Whether a graph waits for a call, as far as the methods that are marked so far tell.
///
/// A graph that cannot be async starts its async calls, as a plain method does.
pub fn is_async(graph: &Graph, flow: &Flow, context: Context) -> bool {
    let (registry, name) = (context.registry, graph.name.as_str());
    let declarations = registry.ancestry(&context.class.name).filter_map(|class| {
        Some((class, class.functions.iter().find(|function| function.name == name)?))
    });
    let declarations: Vec<_> = declarations.collect();
    let (Some(&(_, function)), Some(&(root, first))) = (declarations.first(), declarations.last())
    else {
        return false;
    };
    let (is_native, overrides) = (!root.provider.is_script(), function.flags.overrides);
    match graph.signature.is_async {
        Some(stated) => return stated,
        None if overrides && !is_native && first.flags.is_async => return true,
        None if name == "tick" && overrides => return false,
        None => {}
    }
    let is_free = !function.flags.is_static
        && !function.params.iter().any(|param| param.ty.is_span())
        && (!overrides || is_native && first.result == Type::Void);
    // A function that only waits makes any graph async, so that the core says why this one cannot be.
    let counts = |callee: &Function| callee.flags.is_async && (is_free || callee.flags.pure);
    let (_, types) = check::body(graph, flow, function, context, &mut Vec::new());
    let mut nodes = graph.nodes.iter().zip(&flow.nodes).zip(&types.nodes);
    nodes.any(|((node, role), types)| {
        role.is_reached && !node.settings.start && types.function.as_ref().is_some_and(counts)
    })
}
