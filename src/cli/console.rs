//! Data goes to stdout and all else to stderr. Colour follows the terminal and `NO_COLOR`.

use std::io::{ErrorKind, Write};

use super::Outcome;
use crate::problem::{Problem, Problems, Verbosity};
use crate::text::printable;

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
    report(problems, Verbosity::Brief);
}

pub(super) fn report(problems: &Problems, verbosity: Verbosity) {
    let _ = anstream::stderr().write_all(problems.render(verbosity).as_bytes());
}
