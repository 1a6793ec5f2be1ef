//! `codesecbench build-site`.

use std::path::{Path, PathBuf};

use super::{Outcome, console, open};
use crate::load::Depth;
use crate::problem::{Problems, Warning};
use crate::publish::out_folder::OutFolder;
use crate::publish::site::BuildSummary;
use crate::route::outside::{is_web_address, with_final_slash};
use crate::text::{counted, with_commas};
use crate::{build, publish};

const MOST_FILES: usize = 20_000;
const MOST_BYTES: usize = 1_000_000_000;
const TOO_LARGE: Warning = Warning {
    message: "the site is larger than some hosts take",
    help: "Cloudflare Pages takes 20,000 files, and GitHub Pages 1 GB: choose another host, or remove old runs",
};

/// Write the static site
#[derive(clap::Args)]
#[command(after_help = "Examples:
  codesecbench build-site && serve site/
  codesecbench build-site --out public --base-url https://example.org/bench/")]
pub(super) struct BuildSite {
    /// Where to write it [default: site/ in the workspace]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The site's public address, in place of `site.base_url`
    #[arg(long, value_name = "URL", value_parser = web_address)]
    base_url: Option<String>,
    /// Where disputes are filed, in place of `site.repository`
    #[arg(long, value_name = "URL", value_parser = web_address)]
    repository: Option<String>,
}

fn web_address(url: &str) -> Result<String, &'static str> {
    if is_web_address(url) { Ok(url.into()) } else { Err("give the whole address, starting with https://") }
}

impl BuildSite {
    pub(super) fn out(&self, root: &Path) -> OutFolder {
        OutFolder::new(root, self.out.as_deref())
    }

    pub(super) fn run(&self, root: &Path) -> Outcome {
        let out = self.out(root).path()?;
        let mut workspace = open(root, Depth::Everything)?;
        let site = &mut workspace.0.site;
        site.base_url = self.base_url.as_deref().map(with_final_slash).or(site.base_url.take());
        site.repository = self.repository.clone().or(site.repository.take());
        let written = build::with_site(&workspace, |site| -> Outcome<_> {
            Ok(publish::site::write(&out, &build::files(site)?)?)
        })?;
        console::problems(&warnings_of_size(&written));
        console::status(&format!(
            "Built {}: {}, {} written, {} removed.",
            out.strip_prefix(".").unwrap_or(&out).display(),
            counted(written.files, "file"),
            with_commas(written.changed as u64),
            with_commas(written.removed as u64)
        ));
        Ok(())
    }
}

fn warnings_of_size(site: &BuildSummary) -> Problems {
    let mut problems = Problems::default();
    if site.files > MOST_FILES {
        problems.warn(TOO_LARGE, counted(site.files, "file"));
    }
    if site.bytes > MOST_BYTES {
        problems.warn(TOO_LARGE, format_args!("{:.1} GB", site.bytes as f64 / 1e9));
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_warned_of_only_past_a_hosts_limit() {
        let warnings =
            |files, bytes| format!("{:?}", warnings_of_size(&BuildSummary { files, bytes, changed: 0, removed: 0 }));
        assert!(!warnings(20_000, 1_000_000_000).contains(TOO_LARGE.message));
        assert!(warnings(20_001, 0).contains("20,001 files"));
        assert!(warnings(1, 1_260_000_000).contains("1.3 GB"));
    }
}
