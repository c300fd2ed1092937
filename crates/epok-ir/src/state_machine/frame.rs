//! The properties in which a run keeps its state and its variables.

use epok_model::{Access, Id, Location, Name, Property, Saved, Type, engine};

use crate::{ClassBody, Local, Method, Object, Place, Root};

/// Properties are named after variables, so that a reload finds them. Variables of one name and
/// type share a property, unless one wait keeps both.
pub struct Frame {
    class: Name,
    /// What starts each property's name, in the layout and in C++.
    prefixes: [String; 2],
    /// For each variable's property, how many others like it the same wait keeps before it. An
    /// argument has `None`.
    kept: Vec<(Saved, Option<usize>)>,
    pub properties: Vec<Property>,
}

impl Frame {
    pub fn new(body: &ClassBody, method: &Method, number: usize) -> Frame {
        let prefixes = [format!("{}.{}", body.class, method.name), format!("run{number}_")];
        let state = Type::Record(engine::RUN_STATE.into());
        let properties = vec![property(&prefixes[0], &format!("{}.state", prefixes[1]), state)];
        Frame { class: body.class.clone(), prefixes, kept: Vec::new(), properties }
    }

    pub fn argument(&mut self, parameter: &Local) -> Saved {
        self.find_or_add(parameter, None)
    }

    /// The properties for the locals that one wait keeps.
    pub fn variables<'a>(&mut self, locals: impl Iterator<Item = &'a Local>) -> Vec<Saved> {
        let locals: Vec<_> = locals.collect();
        let earlier = |at: usize| locals[..at].iter().filter(|other| **other == locals[at]).count();
        (0..locals.len()).map(|at| self.find_or_add(locals[at], Some(earlier(at)))).collect()
    }

    pub fn place(&self, saved: &Saved) -> Place {
        let (class, name) = (self.class.clone(), saved.property.clone());
        Place::whole(Root::Property { object: Object::This, class, name })
    }

    fn find_or_add(&mut self, Local { name, ty }: &Local, earlier: Option<usize>) -> Saved {
        let namesakes = || self.kept.iter().filter(|(saved, _)| saved.name == *name);
        if let Some((saved, _)) = namesakes().find(|kept| kept.0.ty == *ty && kept.1 == earlier) {
            return saved.clone();
        }
        let [in_layout, in_cpp] = &self.prefixes;
        let (in_layout, in_cpp) = match namesakes().count() {
            0 => (format!("{in_layout}.{name}"), format!("{in_cpp}{name}_")),
            count => (format!("{in_layout}.{name}.{count}"), format!("{in_cpp}{count}_{name}_")),
        };
        self.properties.push(property(&in_layout, &in_cpp, ty.clone()));
        let saved = Saved { name: name.clone(), property: in_layout.into(), ty: ty.clone() };
        self.kept.push((saved.clone(), earlier));
        saved
    }
}

fn property(name: &str, cpp_name: &str, ty: Type) -> Property {
    Property {
        name: name.into(),
        cpp_name: cpp_name.into(),
        id: Id::lua_class(name),
        ty,
        default: None,
        editable: false,
        access: Access::Private,
        location: Location::default(),
        doc: String::new(),
    }
}
