//! A Blueprint as the compiler's core sees it.

use epok_compiler::{
    Body, Context, Field, FieldKind, FrontEnd, Head, Member, Method, Options, Outline, Pin,
    Problem, Result, Signature, Source, Span, Unit, Word, file_stem,
};
use epok_model::{Function, Id, Provider, Registry, Type, Value as Constant, cpp_name};

use crate::flow::Flow;
use crate::literal::{declared, named_type, parameter_type};
use crate::{Blueprint, Data, Enum, Record, Text, Types, Variable, check, waits};

/// A file as [`epok_compiler::compile`] takes it. `id` is its entry in the identity map.
pub fn unit<'a>(path: &str, text: &'a str, id: Option<Id>) -> Unit<'a> {
    let id = id.unwrap_or_else(|| Id::lua_class(file_stem(path)));
    Unit::new(path, text, Provider::Blueprint, id, Graphs::default())
}

/// A Blueprint with all that the compiler learns of it, for tools. It survives errors.
pub struct Checked {
    pub blueprint: Blueprint,
    /// One for each graph.
    pub flows: Vec<Flow>,
    pub types: Vec<Types>,
}

impl Checked {
    /// Looks at a file again, in the registry that compiling it filled. It gives nothing if the file
    /// is not TOML.
    pub fn new(path: &str, text: &str, registry: &Registry, options: Options) -> Option<Checked> {
        let (source, problems) = (Source::new(path, text), &mut Vec::new());
        let blueprint = Blueprint::parse(text, problems)?;
        let flows: Vec<_> =
            blueprint.graphs.iter().map(|graph| Flow::of(graph, problems)).collect();
        let class = registry.class(file_stem(path)).filter(|class| class.location.file == path);
        let types = blueprint.graphs.iter().zip(&flows).map(|(graph, flow)| {
            let function = class?.functions.iter().find(|function| function.name == *graph.name)?;
            let context = Context::finished(registry, options, &source, class?);
            Some(check::body(graph, flow, function, context, problems).1)
        });
        let types = types.map(Option::unwrap_or_default).collect();
        Some(Checked { blueprint, flows, types })
    }
}

#[derive(Default)]
struct Graphs<'a> {
    text: &'a str,
    blueprint: Blueprint,
    flows: Vec<Flow>,
}

/// The outline's fields are the enums, the records, the constants, then the variables.
enum Declared<'b> {
    Enum(&'b Enum),
    Record(&'b Record),
    Constant(&'b Variable),
    Variable(&'b Variable),
}

impl<'a> FrontEnd<'a> for Graphs<'a> {
    fn outline(&mut self, source: &mut Source<'a>, problems: &mut Vec<Problem>) -> Outline<'a> {
        let Some(blueprint) = Blueprint::parse(source.text, problems) else {
            return Outline::default();
        };
        mark_nodes(&blueprint, source);
        self.flows = blueprint.graphs.iter().map(|graph| Flow::of(graph, problems)).collect();
        (self.text, self.blueprint) = (source.text, blueprint);

        let Blueprint { extends, doc, graphs, rejected, .. } = &self.blueprint;
        let head = (extends.span != Span::default()).then(|| Head {
            span: extends.span,
            parent: cpp_name(extends).to_string(),
            parent_span: extends.span,
            doc: doc.clone(),
            disagreement: None,
        });
        let methods = graphs.iter().map(|graph| Method {
            member: self.member(&graph.name, &graph.doc, &graph.signature.id),
            parameters: graph
                .signature
                .parameters
                .iter()
                .map(|p| p.name.written(self.text))
                .collect(),
            is_marked_override: false,
        });
        Outline {
            head,
            fields: self.fields().map(|declared| self.field(declared)).collect(),
            methods: methods.collect(),
            rejected: rejected.iter().map(|name| name.written(self.text).text).collect(),
        }
    }

    fn variants(&self, field: usize, _: Context) -> Result<Vec<(Word<'a>, i32)>> {
        let variants = self.blueprint.enums[field].variants.iter();
        Ok(variants.map(|(name, number)| (name.written(self.text), *number)).collect())
    }

    fn value(&self, field: usize, context: Context) -> Result<(Type, Constant)> {
        match self.fields().nth(field) {
            Some(Declared::Constant(variable) | Declared::Variable(variable)) => {
                declared(context, variable)
            }
            _ => Err(Problem::consequence()),
        }
    }

    fn signature(&self, method: usize, _: bool, context: Context) -> Result<Signature> {
        let signature = &self.blueprint.graphs[method].signature;
        let params = signature.parameters.iter().map(|each| parameter_type(context, &each.ty));
        let result = signature.result.as_ref().map(|name| named_type(context, name));
        Ok(Signature { params: Ok(params.collect::<Result<_>>()?), result: result.transpose()? })
    }

    fn record(&self, field: usize, context: Context) -> Result<Vec<(Word<'a>, Type, Constant)>> {
        let fields = self.blueprint.records[field - self.blueprint.enums.len()].fields.iter();
        let read = |field: &Variable| {
            declared(context, field).map(|(ty, value)| (field.name.written(self.text), ty, value))
        };
        fields.map(read).collect()
    }

    fn is_static(&self, method: usize) -> bool {
        self.blueprint.graphs[method].signature.is_static
    }

    fn waits(&self, method: usize, context: Context) -> bool {
        waits::is_async(&self.blueprint.graphs[method], &self.flows[method], context)
    }

    fn body(
        &mut self,
        method: usize,
        function: &Function,
        context: Context,
        problems: &mut Vec<Problem>,
    ) -> Body {
        check::body(
            &self.blueprint.graphs[method],
            &self.flows[method],
            function,
            context,
            problems,
        )
        .0
    }
}

impl<'a> Graphs<'a> {
    fn fields(&self) -> impl Iterator<Item = Declared<'_>> {
        let Blueprint { enums, records, constants, variables, .. } = &self.blueprint;
        (enums.iter().map(Declared::Enum))
            .chain(records.iter().map(Declared::Record))
            .chain(constants.iter().map(Declared::Constant))
            .chain(variables.iter().map(Declared::Variable))
    }

    fn field(&self, declared: Declared) -> Field<'a> {
        let (variable, kind) = match declared {
            Declared::Enum(Enum { name, doc, .. }) => {
                let member = self.member(name, doc, &None);
                return Field { member, kind: FieldKind::Enum, value_span: name.span };
            }
            Declared::Record(Record { name, doc, fields }) => {
                let kind =
                    FieldKind::Record(fields.iter().flat_map(|field| self.uses(field)).collect());
                return Field {
                    member: self.member(name, doc, &None),
                    kind,
                    value_span: name.span,
                };
            }
            Declared::Constant(constant) if constant.hidden => {
                (constant, FieldKind::LocalConstant(self.uses(constant)))
            }
            Declared::Constant(constant) => (constant, FieldKind::Constant(self.uses(constant))),
            Declared::Variable(variable) => {
                (variable, FieldKind::Property { editable: !variable.hidden })
            }
        };
        let member = self.member(&variable.name, &variable.doc, &variable.id);
        Field { member, kind, value_span: variable.ty.span }
    }

    /// The class and the name of each record and constant that a declaration may use.
    fn uses(&self, variable: &Variable) -> Vec<(&'a str, &'a str)> {
        let mut names = vec![variable.ty.written(self.text).split(|c| c == '[').0.text];
        let mut pending = Vec::from_iter(variable.default.iter().chain(&variable.fill));
        while let Some(value) = pending.pop() {
            match (value.constant_name(), &value.value) {
                (Some(name), _) => names.push(name.span.of(self.text).trim_matches(['"', '\''])),
                (_, Data::List(items)) => pending.extend(items),
                (_, Data::Table(fields)) => pending.extend(fields.values()),
                _ => {}
            }
        }
        names.into_iter().map(|name| name.split_once('.').unwrap_or(("", name))).collect()
    }

    fn member(&self, name: &Text, doc: &str, id: &Option<Text>) -> Member<'a> {
        let pin = id.as_ref().map(|id| Pin { id: id.written(self.text), span: id.span });
        Member { name: name.written(self.text), doc: doc.to_owned(), pin }
    }
}

/// Makes each node the origin of its code, and has diagnostics name the graph, the node and the pin.
fn mark_nodes(blueprint: &Blueprint, source: &mut Source) {
    let mut spans = Vec::new();
    for graph in &blueprint.graphs {
        for node in &graph.nodes {
            let name = format!("{}.{}", *graph.name, *node.name);
            let inputs = node.inputs.iter().map(|input| (&input.pin, input.value.span));
            for (pin, value) in
                inputs.chain(node.wires.iter().map(|wire| (&wire.pin, wire.to.span)))
            {
                let span = Span::new(pin.span.start(), value.end().max(pin.span.end()));
                source.label(span, format!("{name}.{}", pin.value));
            }
            source.label(node.span, name);
            spans.push(node.span);
        }
    }
    spans.sort_by_key(|span| span.start());
    spans.into_iter().for_each(|span| _ = source.add_node(span));
}
