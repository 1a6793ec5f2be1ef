//! A range of lines.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::write_number;

/// Lines `start` to `end`, 1-based and inclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) const EVERY_LINE: Self = Self { start: 1, end: u32::MAX };

    /// A finding's lines. One whose end is missing, or before its start, is its start line.
    pub(crate) fn reported(start: Option<u32>, end: Option<u32>) -> Option<Self> {
        start.map(|start| Self { start, end: end.unwrap_or(start).max(start) })
    }

    /// 0 where the two overlap; 1 for neighbouring lines.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.start.saturating_sub(other.end).max(other.start.saturating_sub(self.end))
    }

    /// How far the two starts are apart, and the two ends.
    pub(crate) fn misfit(self, other: Self) -> u64 {
        u64::from(self.start.abs_diff(other.start)) + u64::from(self.end.abs_diff(other.end))
    }

    pub(crate) fn contains(self, line: u32) -> bool {
        (self.start..=self.end).contains(&line)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_number(f, self.start)?;
        if self.start == self.end { Ok(()) } else { f.write_str("–").and_then(|()| write_number(f, self.end)) }
    }
}
