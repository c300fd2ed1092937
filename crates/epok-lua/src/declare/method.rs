//! The types that a method's annotations state.

use epok_compiler::{Context, Problem, Result, Signature};
use epok_model::{Profile, Type};

use super::file_scope::Declaration;
use crate::syntax::FunctionBody;

type Method<'a> = Declaration<'a, FunctionBody<'a>>;

pub fn signature(method: &Method, overrides: bool, mut context: Context) -> Result<Signature> {
    if let Some(header) = method.unbound {
        let instead =
            format!("write `function {}:{}`, with a colon", context.class.name, method.name.text);
        if method.definition.parameters.first().is_some_and(|first| first.text == "self") {
            let problem = Problem::unsupported(header, "Static functions are", &instead);
            return Err(match context.is_profile_two() {
                true => Problem::new(header, "A method's `self` is not written").hint(instead),
                false => problem,
            });
        }
        context
            .needs_profile_two(|| Problem::unsupported(header, "Static functions are", &instead))?;
    }
    if overrides {
        // The parent's own types can be repeated in any profile.
        context.profile = Profile::Two;
    }
    let is_annotated = method.comments.tagged("param").next().is_some();
    let params = if is_annotated || method.definition.parameters.is_empty() {
        Ok(annotated_parameters(context, method)?)
    } else if overrides {
        Err(count_mismatch(method, 0).hint("or mark the method `---@override`"))
    } else {
        Err(count_mismatch(method, 0))
    };
    Ok(Signature { params, result: annotated_result(context, method)? })
}

fn annotated_parameters(context: Context, method: &Method) -> Result<Vec<Type>> {
    let lines: Vec<_> = method.comments.tagged("param").collect();
    if lines.len() != method.definition.parameters.len() {
        return Err(count_mismatch(method, lines.len()));
    }
    let mut params = Vec::with_capacity(lines.len());
    for (line, written) in lines.into_iter().zip(&method.definition.parameters) {
        let (annotated, rest) = line.rest.split(char::is_whitespace);
        if annotated.text != written.text {
            let message = format!("Parameter {} is annotated as {}", written.text, annotated.text);
            return Err(Problem::new(written.span, message)
                .hint("the ---@param lines name the parameters, in the same order"));
        }
        let (ty, _) = context.annotated_type(rest)?;
        if ty == Type::Void {
            return Err(Problem::new(rest.span, "A parameter cannot be void")
                .hint("give its type, or remove it"));
        }
        params.push(ty);
    }
    Ok(params)
}

fn annotated_result(context: Context, method: &Method) -> Result<Option<Type>> {
    let mut lines = method.comments.tagged("return");
    let Some(line) = lines.next() else { return Ok(None) };
    let (ty, description) = context.annotated_type(line.rest)?;
    if ty.is_span() {
        context.admit(&ty, line.rest.span)?;
    }
    match lines.next().or(description.text.starts_with(',').then_some(line)) {
        Some(second) => Err(Problem::new(second.span, "A method returns at most one value")
            .hint("leave the others in properties")),
        None => Ok(Some(ty)),
    }
}

fn count_mismatch(method: &Method, annotated: usize) -> Problem {
    let (name, written) = (method.name, method.definition.parameters.len());
    let message = format!(
        "{} takes {written} parameter(s) but declares {annotated} with ---@param",
        name.text
    );
    Problem::new(name.span, message)
        .hint("write one `---@param name Type` line for each parameter, in order")
}
