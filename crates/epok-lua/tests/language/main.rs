//! The language, tested through source files. `tests/cases/README.md` has their format.

mod cases;
mod cpp;
mod files;
mod generated;
mod limits;
mod mutation;
mod specification;
mod support;
