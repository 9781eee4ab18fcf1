//! Results to standard output, all else to standard error, and the exit status.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::rules::is_invisible;

/// Whoever was reading the results has had enough, as `head` does. That is no failure.
#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
struct PipeClosed;

/// Prints a result and a line break.
pub fn print(text: impl Display) -> Result<()> {
    print_unchecked(|out| out.write_all(harmless(&text.to_string()).as_bytes()))
}

/// Prints a result that is too long to hold in memory, and a line break. It must hold no control characters.
pub fn print_unchecked(write: impl FnOnce(&mut io::BufWriter<io::StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| writeln!(out)).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(PipeClosed.into()),
        written => written.context("the results cannot be written"),
    }
}

/// Prints a result as one line of JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}

/// Says something that is not a result.
pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    writeln!(io::stderr().lock(), "{}", harmless(&text.to_string())).ok();
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub fn complain(error: &anyhow::Error) {
    note(format_args!("error: {error:#}"));
}

/// A bar that shows only on a terminal, and goes when dropped. Print inside its `suspend`.
pub fn progress(pictures: usize) -> ProgressBar {
    if pictures < 2 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} pictures, {eta} left");
    ProgressBar::new(pictures as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

pub fn exit_status(outcome: Result<()>) -> ExitCode {
    match outcome {
        Err(error) if !error.is::<PipeClosed>() => {
            complain(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Spells out control and invisible characters, so that a ship's or a file's name cannot command the terminal.
/// The spelling is JSON's, which keeps a line of JSON valid and its meaning the same.
fn harmless(text: &str) -> Cow<'_, str> {
    let commands = |c: char| (c.is_control() && c != '\n' && c != '\t') || is_invisible(c);
    if !text.contains(commands) {
        return text.into();
    }
    let spelt = |c: char| c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect::<String>();
    text.chars().map(|c| if commands(c) { spelt(c) } else { c.into() }).collect()
}
