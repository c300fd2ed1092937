//! What each method of a script names: all that the requirements need of it. It is kept, so that an
//! edit of a scene does not look through every method again.

use std::collections::BTreeMap;

use epok_ir::{Argument, Callee, ClassBody, ExprKind, Method};
use epok_model::{Location, Name, Registry, Value};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::translations::Use;

/// The methods of each class that is a script.
pub type Uses = BTreeMap<Name, Vec<MethodUses>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MethodUses {
    pub name: Name,
    /// The constants that may hold an asset or a class.
    pub values: Vec<(Value, Location)>,
    pub spawns: Vec<Name>,
    /// The functions with no `self` that it calls, each after its class.
    pub functions: Vec<(Name, Name)>,
    pub translations: Vec<(Use, Location)>,
}

pub fn find(bodies: &[ClassBody], registry: &Registry) -> Uses {
    let of_class = |body: &ClassBody| {
        let methods = body.methods.iter().map(|method| of_method(method, body, registry));
        (body.class.clone(), methods.collect())
    };
    bodies.par_iter().map(of_class).collect()
}

fn of_method(method: &Method, body: &ClassBody, registry: &Registry) -> MethodUses {
    let mut uses = MethodUses { name: method.name.clone(), ..MethodUses::default() };
    method.walk_expressions(&mut |expression| {
        let location = || expression.origin.location(&body.file);
        if let Some(value @ (Value::Asset(_) | Value::Class(_) | Value::List(_))) =
            expression.constant(registry)
        {
            uses.values.push((value.clone(), location()));
        }
        let ExprKind::Call(call) = &expression.kind else { return };
        if call.callee.function(registry).flags.spawns {
            uses.spawns.extend(call.arguments.iter().filter_map(|argument| match argument {
                Argument::Class(class) => Some(class.clone()),
                _ => None,
            }));
        }
        if let Callee::Static { class, name } = &call.callee {
            uses.functions.push((class.clone(), name.clone()));
        }
        uses.translations.extend(Use::of(call).map(|used| (used, location())));
    });
    uses
}
