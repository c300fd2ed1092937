//! What the game holds, as a tree of named values.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use epok_model::{Fixed, Type, Value, class_ref_id, script_name};
use psxtask_emu::{Object, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::Debugger;

/// A longer record or array is cut short, as its parts can be listed.
const SUMMARY_LENGTH: usize = 100;

/// Stands for something that has parts, until the game next moves. It is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handle(pub u32);

/// A value, or a group of them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Variable {
    pub name: String,
    /// Much as Lua writes it.
    pub value: String,
    pub type_name: String,
    /// For [`Debugger::variables`].
    pub children: Option<Handle>,
}

/// What has been read of the game where it is.
#[derive(Default)]
pub struct View {
    moves: u32,
    state: Option<Rc<State>>,
    nodes: Vec<Node>,
}

#[derive(Clone)]
pub enum Node {
    /// Of the frame with this index.
    Locals(usize),
    Actors,
    Waiting,
    Game,
    /// A value at an address of the console, which can be set.
    Stored(Type, u32),
    Computed(Type, Vec<u8>),
    Json(Json),
}

impl Debugger {
    /// The roots of the tree: the locals of a frame if one is given, the actors, the runs that are
    /// waiting, and the game as a whole.
    pub fn scopes(&mut self, frame: Option<usize>) -> Result<Vec<Variable>> {
        let others = [("Actors", Node::Actors), ("Waiting", Node::Waiting), ("Game", Node::Game)];
        let all = frame.map(|index| ("Locals", Node::Locals(index))).into_iter().chain(others);
        all.map(|(name, node)| self.describe(name.into(), node)).collect()
    }

    /// The parts of a value.
    pub fn variables(&mut self, of: Handle) -> Result<Vec<Variable>> {
        let node = self.node(of)?;
        self.children(node)?.into_iter().map(|(name, node)| self.describe(name, node)).collect()
    }

    /// Sets one of them to a Lua expression's value.
    pub fn set_variable(&mut self, of: Handle, name: &str, lua: &str) -> Result<Variable> {
        let node = self.node(of)?;
        let frame = match node {
            Node::Locals(index) => Some(index),
            _ => (!self.frames()?.is_empty()).then_some(0),
        };
        let child = self.children(node)?.into_iter().find(|child| child.0 == name);
        let Some((name, Node::Stored(ty, address))) = child else {
            bail!("`{name}` cannot be set");
        };
        ensure!(!ty.is_span(), "`{name}` stands for its caller's array; set its elements");
        self.assign(frame, lua, &ty, address)?;
        self.describe(name, Node::Stored(ty, address))
    }

    pub(crate) fn shared_state(&mut self) -> Result<Rc<State>> {
        self.come_to_rest()?;
        if let Some(state) = &self.view().state {
            return Ok(state.clone());
        }
        let report = self.runner.link.report(self.runner.console())?;
        let first_queued = if self.runner.crash().is_some() { 0 } else { report.first_queued };
        let state = Rc::new(self.runner.session().state_with_queued(first_queued)?);
        Ok(self.view.state.insert(state).clone())
    }

    /// After a change that has not moved the game.
    pub(crate) fn forget_state(&mut self) {
        self.view.state = None;
    }

    pub(crate) fn describe(&mut self, name: String, node: Node) -> Result<Variable> {
        let (value, type_name, has_parts) = match &node {
            Node::Stored(..) | Node::Computed(..) => {
                let (state, (ty, bytes)) = (self.shared_state()?, self.bytes(&node)?);
                let registry = self.symbols.registry();
                let target = matches!(ty, Type::Ref(_)).then(|| target(&state, &bytes)).flatten();
                let type_name = target.map_or(registry.type_name(&ty), |it| script_name(&it.class));
                let is_whole =
                    matches!(ty, Type::Vector2 | Type::Vector3 | Type::Array(..) | Type::Record(_));
                (self.spell(&state, &ty, &bytes), type_name, is_whole || target.is_some())
            }
            Node::Json(json) => {
                (cut(json.to_string()), String::new(), json.is_array() || json.is_object())
            }
            _ => (String::new(), String::new(), true),
        };
        let nodes = &mut self.view().nodes;
        nodes.extend(has_parts.then_some(node));
        Ok(Variable {
            name,
            value,
            type_name,
            children: has_parts.then_some(Handle(nodes.len() as u32)),
        })
    }

    /// A value for the user to read.
    pub(crate) fn spell(&self, state: &State, ty: &Type, bytes: &[u8]) -> String {
        let registry = self.symbols.registry();
        match ty {
            &Type::TEXT => format!("{:?}", self.text(state, word(bytes))),
            Type::Ref(_) | Type::Asset(_) | Type::Class(_) if word(bytes) == 0 => "nil".into(),
            Type::Ref(_) => target(state, bytes).map_or("stale".into(), |it| it.name.clone()),
            Type::Asset(_) => {
                state.asset(word(bytes)).map_or("unknown".into(), |it| it.path.clone())
            }
            Type::Class(_) => {
                let class = registry.classes().find(|it| class_ref_id(&it.name) == word(bytes));
                class.map_or("unknown".into(), |class| script_name(&class.name))
            }
            Type::Array(_, 0) => format!("{} elements", word(&bytes[4..])),
            Type::Vector2 | Type::Vector3 => {
                let axes = bytes.chunks(4).take(registry.size_of(ty) / 4);
                let axes: Vec<_> = axes.map(|axis| Fixed(word(axis) as i32).to_string()).collect();
                format!("({})", axes.join(", "))
            }
            Type::Array(..) | Type::Record(_) => {
                let part = |(name, offset, part): (String, usize, Type)| {
                    let value = self.spell(state, &part, &bytes[offset..]);
                    if let Type::Record(_) = ty { format!("{name} = {value}") } else { value }
                };
                let parts = self.parts(ty).into_iter().take(SUMMARY_LENGTH).map(part);
                cut(format!("{{{}}}", parts.collect::<Vec<_>>().join(", ")))
            }
            _ => match (registry.decode(ty, bytes, &|_, _| Value::Null), ty) {
                (Value::Enum(number), Type::Enum(name)) => {
                    let variant = registry.enumeration(name).and_then(|it| it.variant_name(number));
                    variant.map_or(number.to_string(), String::from)
                }
                (value, _) => value.to_string(),
            },
        }
    }

    /// The characters of the text with this id.
    pub(crate) fn text(&self, state: &State, id: u32) -> String {
        let known = state.asset(id).map(|text| &text.path).or(self.texts.get(&id));
        known.cloned().unwrap_or_default()
    }

    fn view(&mut self) -> &mut View {
        if self.view.moves != self.runner.moves() {
            self.view = View { moves: self.runner.moves(), ..View::default() };
        }
        &mut self.view
    }

    fn node(&mut self, Handle(number): Handle) -> Result<Node> {
        self.come_to_rest()?;
        let node = self.view().nodes.get((number as usize).wrapping_sub(1));
        node.cloned().context("that value is gone, since the game has moved")
    }

    fn bytes(&mut self, node: &Node) -> Result<(Type, Vec<u8>)> {
        Ok(match node {
            Node::Stored(ty, address) => {
                let size = self.symbols.registry().size_of(ty);
                (ty.clone(), self.console().read(*address, size)?)
            }
            Node::Computed(ty, bytes) => (ty.clone(), bytes.clone()),
            _ => (Type::Void, Vec::new()),
        })
    }

    fn children(&mut self, node: Node) -> Result<Vec<(String, Node)>> {
        let state = self.shared_state()?;
        let (ty, bytes) = self.bytes(&node)?;
        Ok(match (node, &ty) {
            (Node::Locals(index), _) => self.locals(&state, index)?,
            (Node::Actors, _) => state
                .actors
                .iter()
                .map(|it| (it.object.name.clone(), reference(&it.object)))
                .collect(),
            (Node::Waiting, _) => state.objects().flat_map(waits).collect(),
            (Node::Game, _) => {
                let store =
                    state.store.iter().map(|(name, value)| (name.to_string(), value.clone()));
                let State { frame, scene, paused, .. } = &*state;
                entries(
                    json!({"tick": frame, "scene": scene, "paused": paused, "store": Json::from_iter(store)}),
                )
            }
            (Node::Json(json), _) => entries(json),
            (_, Type::Ref(_)) => {
                target(&state, &bytes).map_or(Vec::new(), |it| members(&state, it))
            }
            (_, Type::Array(element, 0)) => {
                let array = Type::Array(element.clone(), word(&bytes[4..]).min(u16::MAX.into()));
                let is_empty = array.is_span();
                if is_empty {
                    Vec::new()
                } else {
                    self.children(Node::Stored(array, word(&bytes)))?
                }
            }
            (whole, _) => {
                let part = |(name, offset, ty): (String, usize, Type)| match whole {
                    Node::Stored(_, address) => (name, Node::Stored(ty, address + offset as u32)),
                    _ => (name, Node::Computed(ty, bytes[offset..].to_vec())),
                };
                self.parts(&ty).into_iter().map(part).collect()
            }
        })
    }

    /// `self`, and the variables in scope that have a value and are not hidden.
    fn locals(&mut self, state: &State, index: usize) -> Result<Vec<(String, Node)>> {
        let scope = self.scope(Some(index))?;
        let this = state.objects().find(|object| Some(object.address()) == scope.object);
        let mut all = Vec::from_iter(this.map(|object| ("self".to_owned(), reference(object))));
        for (local, address) in scope.variables {
            all.retain(|(name, _)| *name != local.name);
            all.extend(address.map(|at| (local.name.to_string(), Node::Stored(local.ty, at))));
        }
        Ok(all)
    }

    /// Each with its name, its offset and its type.
    fn parts(&self, ty: &Type) -> Vec<(String, usize, Type)> {
        let registry = self.symbols.registry();
        let axes = ["x", "y", "z"].into_iter().take(ty.vector_len().unwrap_or(0)).enumerate();
        let axes = axes.map(|(index, name)| (name.to_owned(), 4 * index, Type::Fixed));
        let record = if let Type::Record(name) = ty { registry.record(name) } else { None };
        let part = |(index, (offset, part)): (usize, (usize, &Type))| {
            let name =
                record.map_or((index + 1).to_string(), |it| it.fields[index].name.to_string());
            (name, offset, part.clone())
        };
        axes.chain(registry.parts(ty).into_iter().enumerate().map(part)).collect()
    }
}

/// The first word of a value.
pub fn word(bytes: &[u8]) -> u32 {
    bytes.first_chunk().copied().map_or(0, u32::from_le_bytes)
}

fn target<'a>(state: &'a State, reference: &[u8]) -> Option<&'a Object> {
    state.objects().find(|object| object.handle() == word(reference))
}

fn reference(object: &Object) -> Node {
    Node::Computed(Type::Ref(object.class.clone()), object.handle().to_le_bytes().into())
}

/// An object's properties, then its components and what the engine holds for it.
fn members(state: &State, object: &Object) -> Vec<(String, Node)> {
    let properties = object.properties.iter();
    let mut all: Vec<_> = properties
        .map(|it| (it.name.to_string(), Node::Stored(it.ty.clone(), it.address())))
        .collect();
    let mut others = object.services_json();
    if let Some(actor) = state.actors.iter().find(|it| it.object.handle() == object.handle()) {
        let own_name = |it: &Object| it.name[object.name.len()..].to_owned();
        all.extend(actor.components.iter().map(|it| (own_name(it), reference(it))));
        others.insert("active".into(), json!(actor.active));
    }
    // No property can have these names.
    all.extend(others.into_iter().map(|(name, json)| (format!("({name})"), Node::Json(json))));
    all
}

fn waits(object: &Object) -> Vec<(String, Node)> {
    let all = object.services_json().remove("waits").unwrap_or_default();
    let named = |wait: &Json| {
        let method = wait["method"].as_str().unwrap_or_default();
        (format!("{}:{method}", object.name), Node::Json(wait.clone()))
    };
    all.as_array().into_iter().flatten().map(named).collect()
}

fn entries(json: Json) -> Vec<(String, Node)> {
    match json {
        Json::Object(map) => map.into_iter().map(|(key, value)| (key, Node::Json(value))).collect(),
        Json::Array(items) => {
            (1..).zip(items).map(|(index, item)| (format!("{index}"), Node::Json(item))).collect()
        }
        _ => Vec::new(),
    }
}

fn cut(text: String) -> String {
    match text.char_indices().nth(SUMMARY_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
