//! The rules that span providers.

pub use epok_lua::{check_classes as check_cpp, declare_classes as declare};
