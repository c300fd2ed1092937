//! The language, tested through source files. `tests/cases/README.md` has their format.

mod cases;
mod cpp;
mod files;
mod generated;
mod limits;
mod mentions;
mod mutation;
mod specification;
mod support;
