//! Data goes to stdout and all else to stderr. Colour follows the terminal and `NO_COLOR`.

use std::io::{ErrorKind, Write};

use super::Outcome;
use crate::problem::{Problem, Problems};
use crate::text::{counted, printable};

/// How many places a warning names before "and 20 more".
pub(super) const PLACES_SHOWN: usize = 3;

/// Text with no colour codes of ours.
pub(super) fn data(bytes: impl AsRef<[u8]>) -> Outcome {
    write_out(std::io::stdout().lock(), bytes.as_ref())
}

/// Text from `render::terminal`.
pub(super) fn screen(text: &str) -> Outcome {
    write_out(anstream::stdout().lock(), text.as_bytes())
}

fn write_out(mut stdout: impl Write, bytes: &[u8]) -> Outcome {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::io("write to", "stdout".as_ref(), &error).into())
        }
        _ => Ok(()),
    }
}

pub(super) fn status(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(text));
}

pub(super) fn problems(problems: &Problems) {
    problems_with_places(problems, PLACES_SHOWN);
}

pub(super) fn problems_with_places(problems: &Problems, places: usize) {
    let _ = anstream::stderr().write_all(problems.render(places).as_bytes());
    if problems.errors.len() > 1 {
        status(&format!("Stopped by {}.", counted(problems.errors.len(), "error")));
    }
}
