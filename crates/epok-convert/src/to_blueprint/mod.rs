//! Lua to a Blueprint. The syntax gives names, shape and comments, and the compiled class gives
//! types and values.

mod comments;
mod expression;
mod graph;
mod literal;

use epok_blueprint::{Blueprint, Enum, Record, Value, Variable};
use epok_compiler::{Source, Word};
use epok_ir::ClassBody;
use epok_lua::syntax::{self, Expr, ExprKind, StatementKind};
use epok_model::{Class, Constant, Diagnostic, Id, Registry, Type, script_name};

use comments::Comments;
pub use literal::spell;

/// The class of `body`, which `text` compiled to, as a Blueprint with a tidy layout.
pub fn to_blueprint(
    text: &str,
    body: &ClassBody,
    registry: &Registry,
) -> Result<Blueprint, Diagnostic> {
    let source = Source::new(&body.file, text);
    let stale =
        || Diagnostic::error(source.location(Default::default()), "This script does not compile");
    let chunk = syntax::parse(source.text).map_err(|_| stale())?;
    let class = registry.class(&body.class).ok_or_else(stale)?;
    let script = Script { source: &source, class, registry };
    let mut comments = Comments::new(source.text, &chunk);
    let extends = script_name(class.parent.as_deref().unwrap_or_default()).into();
    let mut blueprint = Blueprint { extends, ..Blueprint::default() };
    for statement in &chunk.block {
        match &statement.kind {
            StatementKind::Local { names, .. } if names[0].text == class.name => {
                blueprint.doc = comments.through(statement.span);
            }
            StatementKind::Local { names, values } => {
                let key = Constant::local_name(names[0].text);
                script.field(&key, &values[0], comments.through(statement.span), &mut blueprint);
            }
            StatementKind::Assign { targets, values } => {
                if let ExprKind::Field(_, Word { text, .. }) = targets[0].kind {
                    script.field(
                        text,
                        &values[0],
                        comments.through(statement.span),
                        &mut blueprint,
                    );
                }
            }
            StatementKind::Function(function) => {
                blueprint.graphs.push(graph::convert(script, function, body, &mut comments)?);
            }
            _ => {}
        }
    }
    blueprint.notes = comments.before(source.text.len());
    blueprint.graphs.iter_mut().for_each(epok_blueprint::Graph::tidy);
    Ok(blueprint)
}

#[derive(Clone, Copy)]
struct Script<'a> {
    source: &'a Source<'a>,
    class: &'a Class,
    registry: &'a Registry,
}

impl Script<'_> {
    /// Adds the enum, the record, the constant or the property of this name.
    fn field(self, name: &str, written: &Expr, doc: String, blueprint: &mut Blueprint) {
        let Script { class, registry, .. } = self;
        let qualified = format!("{}::{name}", class.name);
        if let Some(constant) = class.constants.iter().find(|constant| constant.name == name) {
            let (name, hidden) = constant.as_local().map_or((name, false), |local| (local, true));
            let variable = self.variable(name, &constant.ty, &constant.value, Some(written));
            blueprint.constants.push(Variable { doc, hidden, ..variable });
        } else if let Some(declared) = registry.enumeration(&qualified) {
            let variants =
                declared.variants.iter().map(|each| (each.name.as_str().into(), each.value));
            blueprint.enums.push(Enum { name: name.into(), doc, variants: variants.collect() });
        } else if let Some(record) = registry.record(&qualified) {
            let fields = record.fields.iter().map(|field| {
                self.variable(&field.name, &field.ty, &registry.field_default(field), None)
            });
            blueprint.records.push(Record { name: name.into(), doc, fields: fields.collect() });
        } else if let Some(property) =
            class.properties.iter().chain(&class.restated).find(|p| p.name == name)
        {
            let default = property.default.clone().unwrap_or_else(|| registry.zero(&property.ty));
            let is_own = class.properties.contains(property);
            blueprint.variables.push(Variable {
                doc,
                hidden: !property.editable,
                id: pinned(&property.id).filter(|_| is_own),
                ..self.variable(name, &property.ty, &default, Some(written))
            });
        }
    }

    fn variable(
        self,
        name: &str,
        ty: &Type,
        value: &epok_model::Value,
        written: Option<&Expr>,
    ) -> Variable {
        let named = written.and_then(|written| self.named_constant(written, ty));
        let (default, fill) = match (named, literal::only_element(ty, value)) {
            (Some(named), _) => (Some(named), None),
            (_, Some((element, each))) => (None, Some(spell(self.registry, element, each))),
            _ if *value == epok_model::Value::Null => (None, None),
            _ => (Some(spell(self.registry, ty, value)), None),
        };
        let ty = self.registry.type_name(ty).into();
        Variable { name: name.into(), ty, default, fill, ..Variable::default() }
    }

    /// A value that is only the name of a constant keeps following that constant.
    fn named_constant(self, written: &Expr, ty: &Type) -> Option<Value> {
        if let ExprKind::Call(callee, operands) = &written.kind {
            let wraps = matches!(callee.qualified_name()?.as_str(), "epok::Const" | "epok::Hidden");
            return self.named_constant(operands.first().filter(|_| wraps)?, ty);
        }
        let name = written.qualified_name()?;
        let (owner, key) = match name.split_once("::") {
            Some((owner, member)) => (owner, member.into()),
            None => (self.class.name.as_str(), Constant::local_name(&name)),
        };
        let mut constants = self.registry.ancestry(owner).flat_map(|class| &class.constants);
        constants
            .any(|each| each.name == key && each.ty == *ty)
            .then(|| Value::constant(&script_name(&name)))
    }
}

/// The id, if the author chose it.
fn pinned(id: &Id) -> Option<epok_blueprint::Text> {
    Id::uuid(id.as_str()).map(|id| id.as_str().into())
}
