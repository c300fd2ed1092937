//! What a script declares at file scope.

pub mod field;
mod file_scope;
pub mod method;
mod type_name;
mod value;

pub use file_scope::{Declaration, FileScope};
pub use type_name::annotated_type;
