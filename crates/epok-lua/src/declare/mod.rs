//! What a script declares at file scope.

pub mod field;
mod file_scope;
pub mod method;
mod value;

pub use file_scope::{Declaration, FileScope};
pub use value::Values;
