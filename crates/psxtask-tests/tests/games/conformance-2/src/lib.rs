//! The conformance game of profile 2.
