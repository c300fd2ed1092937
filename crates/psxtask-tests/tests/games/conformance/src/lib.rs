//! The conformance game of profile 1.
