//! Tests of the command, as its users run it. Every run in them is made up.
#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod check;
mod commands;
mod content;
mod diff;
mod downloads;
mod editions;
mod formats;
mod held_out;
mod limits;
mod methodology;
mod pages;
mod paths;
mod privacy;
mod properties;
mod publishing;
#[cfg(unix)]
mod record;
mod repository;
mod revision;
mod saved_files;
mod serve;
mod site;
mod source;
mod statistics;
mod support;
mod terminal;
#[cfg(unix)]
mod walkthroughs;
