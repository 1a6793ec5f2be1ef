//! Reads one path as a tool or a model wrote it: perhaps percent-encoded, in quotes, or with its lines in it.

use percent_encoding::percent_decode_str;

use super::KnownFiles;
use crate::load::path;
use crate::model::Span;

/// What can stand between a path and its lines: `a.py:10`, `a.py#L10`, `a.py (line 10)`, `a.py, line 10`.
const MARKS: [char; 5] = [':', '#', ',', '(', ' '];
const DASHES: [char; 2] = ['-', '–'];
/// The most marks that are tried, from a path's end.
const MOST_MARKS: usize = 12;

/// How a format writes its paths, though not every tool keeps to it.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Plain,
    Uri,
}

/// The normalised path, and any lines that were written into it. Of the ways to read it, the most literal
/// that could be a known file wins, so a file that is really called `a%20b.js` or `notes:10` is found.
pub(super) fn read(written: &str, usual: Spelling, known: &KnownFiles<'_>) -> (String, Option<Span>) {
    if known.has(written) && !written.contains('%') {
        return (written.into(), None);
    }
    let spellings = match usual {
        Spelling::Plain => [Spelling::Plain, Spelling::Uri],
        Spelling::Uri => [Spelling::Uri, Spelling::Plain],
    };
    let as_known = |text| spellings.iter().map(|spelling| spelling.read(text)).find(|path| known.could_be(path));
    if let Some(path) = as_known(written) {
        return (path, None);
    }
    let bare = written.trim_matches(|c: char| c.is_whitespace() || "`'\"".contains(c));
    let cuts = cuts_after_file(bare);
    let mut readings = [(bare, None)].into_iter().chain(cuts.iter().copied());
    readings.find_map(|(file, span)| Some((as_known(file)?, span))).unwrap_or_else(|| {
        // `alpine:3` is an image, so an unknown file must have an extension to have lines.
        let with_lines = cuts.iter().find(|(file, span)| span.is_some() && has_extension(file));
        let &(file, span) = with_lines.unwrap_or(&(bare, None));
        (usual.read(file), span)
    })
}

impl Spelling {
    fn read(self, text: &str) -> String {
        match self {
            Self::Plain => path::normalised(text),
            Self::Uri => path::normalised(&percent_decode_str(text).decode_utf8_lossy()),
        }
    }
}

/// Each start of the text that could be a file with something after it, shortest first.
fn cuts_after_file(text: &str) -> Vec<(&str, Option<Span>)> {
    let cut_at = |(at, _)| {
        let (file, rest) = text.split_at(at);
        let span = lines_in(rest);
        // `a.py:login` names a function, and so no line.
        let names_a_part = rest.starts_with([':', '#']) && has_extension(file);
        (span.is_some() || names_a_part).then_some((file, span))
    };
    let mut cuts: Vec<_> = text.rmatch_indices(MARKS).take(MOST_MARKS).filter_map(cut_at).collect();
    cuts.reverse();
    cuts
}

/// `:10`, `:10-12`, `#L10-L12` or ` (lines 10–12)`. A column, or any further line of a list, is passed over.
fn lines_in(text: &str) -> Option<Span> {
    let text = text.to_lowercase();
    let text = text.trim_start_matches(MARKS).trim_start_matches("lines").trim_start_matches("line");
    if !text.chars().all(|c| c.is_ascii_digit() || MARKS.contains(&c) || DASHES.contains(&c) || "lc)".contains(c)) {
        return None;
    }
    let first_range = text.split(',').next()?;
    let mut ends = first_range.split(DASHES).map(|end| {
        let digits = end.trim_start_matches([' ', ':', 'l']).split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok().filter(|&line| line > 0)
    });
    let (start, end) = (ends.next()?, ends.next().flatten());
    // In `10:5-20` the dash joins two columns.
    let ends_in_a_column = first_range.trim_start_matches(':').matches(':').count() == 1;
    Span::reported(start, end.filter(|_| !ends_in_a_column))
}

fn has_extension(file: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(written: &str) -> String {
        let known = ["a.py", "Dockerfile", "odd.py:10", "my file.py"].into_iter().collect();
        match read(written, Spelling::Plain, &known) {
            (path, Some(span)) => format!("{path} at {span}"),
            (path, None) => path,
        }
    }

    #[test]
    fn lines_are_taken_out_of_a_path_in_each_spelling() {
        for written in ["a.py:10", "a.py:10:5", "a.py:10:5-20", "a.py#L10", "a.py(10,5)", "a.py, line 10", "`a.py:10`"]
        {
            assert_eq!(place(written), "a.py at 10", "{written}");
        }
        for written in ["a.py:10-12", "a.py#L10C2-L12C9", "a.py (Lines 10–12)", "a.py:10:5-12:9", "a.py: 10 - 12"] {
            assert_eq!(place(written), "a.py at 10–12", "{written}");
        }
        assert_eq!(place(r"C:\ci\Dockerfile:3"), "C:/ci/Dockerfile at 3");
        assert_eq!(place("unlabelled.py:3"), "unlabelled.py at 3");
    }

    #[test]
    fn what_only_looks_like_lines_stays() {
        for written in ["odd.py:10", "alpine:3", "jquery:1.2.3", "a.py (1).bak", "app/(shop)/page 2.tsx", "new%20.py"] {
            assert_eq!(place(written), written);
        }
    }

    #[test]
    fn a_known_file_is_found_behind_quotes_encoding_or_a_functions_name() {
        assert_eq!([" a.py\n", "a.py:login", "my%20file.py"].map(place), ["a.py", "a.py", "my file.py"]);
    }
}
