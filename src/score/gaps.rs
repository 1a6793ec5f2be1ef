//! Warns of scans that are left out, since leaving out a bad app can lift a run's rank.

use super::status;
use crate::model::{Status, Workspace};
use crate::problem::{Problems, Warning};

const LEFT_OUT: Warning = Warning {
    message: "these ranked runs have no usable scan of a fixture that they can read",
    help: "record the scan; or, if the tool cannot read that language, list those that it can as `languages` in run.json",
};

pub(crate) fn warn_of_gaps(workspace: &Workspace, problems: &mut Problems) {
    let runs = workspace.runs.iter().zip(status::of_each_run(workspace));
    for (run, _) in runs.filter(|(_, status)| *status == Status::Headline) {
        for (fixture, scan) in workspace.fixtures.iter().zip(&run.scans) {
            if run.info.reads(fixture) && !scan.is_usable() {
                problems.warn(LEFT_OUT, format_args!("{} on {}", run.name, fixture.name));
            }
        }
    }
}
