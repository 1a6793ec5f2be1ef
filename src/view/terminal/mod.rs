//! What only a command prints.

pub(crate) mod inspection;
