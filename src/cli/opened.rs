//! A workspace that is freed in the background, since freeing a large one takes a tenth of a command's time.

use std::ops::Deref;

use crate::model::Workspace;

pub(super) struct Opened(pub Workspace);

impl Deref for Opened {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.0
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        let workspace = std::mem::take(&mut self.0);
        rayon::spawn(move || drop(workspace));
    }
}
