//! The built-in methodology page, and what becomes of the one that release 1.0.0 had.

use sha2::{Digest, Sha256};

use crate::text::{digest, with_lf};

/// Used where a workspace has no `methodology.md` of its own.
pub(super) const BUILT_IN: &str = include_str!("../../../content/methodology.md");

/// Release 1.0.0's `init` wrote a copy of its page. Unedited, it is nobody's own, and gives the old rules.
pub(super) fn is_copy_from_release_1(text: &str) -> bool {
    const RELEASE_1: &str = "sha256:b4d20de7573e4c1cfb1ba4c472a66e6821c04f8063370e5ed024740a229af35d";
    digest(Sha256::new_with_prefix(with_lf(text))) == RELEASE_1
}

/// Stored pages may link to the headings of that release.
pub(super) fn current_anchor(anchor: &str) -> &str {
    match anchor {
        "4-borderline-rows-stay-out-of-the-headline" => "4-borderline-labels-stay-out-of-the-headline",
        "which-rows-a-finding-flags" => "which-labels-a-finding-flags",
        _ => anchor,
    }
}
