//! What only a command prints.

pub(crate) mod excerpt;
pub(crate) mod explanation;
pub(crate) mod inspection;
pub(crate) mod score;
