//! The build, through the real binary: staleness, the commands, and exports.
#![cfg(unix)]

mod analysis;
mod build_script;
mod commands;
mod executable;
mod export;
mod ide;
mod install;
mod new;
mod outputs;
mod own_tasks;
mod processes;
mod random_edits;
mod support;
mod traps;
mod tutorial;
