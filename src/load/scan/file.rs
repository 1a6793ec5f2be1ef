//! Opens one scanner file and reads it, with no fixture in mind.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::load::formats::{self, Format, Report};
use crate::problem::Problem;

const LARGEST_SCAN: u64 = 512 << 20;

/// A scanner file's bytes. `name` is how messages call it.
pub(crate) fn bytes(location: &Path, name: &str) -> Result<Vec<u8>, Problem> {
    let refused = |error| Problem::io("read", name.as_ref(), &error);
    let file = File::open(location).map_err(refused)?;
    let size = file.metadata().map_err(refused)?.len();
    let mut bytes = Vec::new();
    if size <= LARGEST_SCAN {
        bytes.reserve_exact(size as usize + 1);
        file.take(LARGEST_SCAN + 1).read_to_end(&mut bytes).map_err(refused)?;
    }
    if size.max(bytes.len() as u64) > LARGEST_SCAN {
        let message = format!("the scan is larger than {} MB", LARGEST_SCAN >> 20);
        return Err(Problem::new(message, "scan only the fixture's own code, without its dependencies").in_file(name));
    }
    Ok(bytes)
}

/// What a scanner file says, with its paths as written.
pub(crate) fn report(
    bytes: &[u8],
    name: &str,
    format: Option<&'static Format>,
) -> Result<(&'static Format, Report), Problem> {
    formats::read(bytes, format).map_err(|fault| fault.in_file(name))
}
