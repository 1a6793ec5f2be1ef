//! The links in Markdown: which are allowed, where they lead on the site, and whether they resolve.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;

use crate::load::path;
use crate::model::Workspace;
use crate::model::content::Page;
use crate::problem::{Place, Problem, Problems, Warning};
use crate::text::{closest, suggestion};
use crate::urls;

const REFUSED: Warning =
    Warning { message: "these links are shown as plain text", help: "a link may be http, https, mailto or relative" };
const REMOTE_IMAGE: Warning = Warning {
    message: "these images are on other sites, so they are shown as links",
    help: "no request may leave the site: put the image in content/",
};

/// What becomes of a link or an image.
pub(super) enum Target {
    OnSite(String),
    Elsewhere,
    Refused,
}

/// The relative links of every page, kept until all the pages are known.
#[derive(Default)]
pub(super) struct Links(Vec<Link>);

struct Link {
    /// Within `content/`, which is laid out as the site is.
    file: String,
    anchor: String,
    place: Place,
}

impl Links {
    /// `from` is the path within `content/` of the page that has the link.
    pub(super) fn resolve(
        &mut self,
        from: &str,
        url: &str,
        is_image: bool,
        place: Place,
        problems: &mut Problems,
    ) -> Target {
        let before_path = url.split(['/', '?', '#']).next().unwrap_or_default();
        let scheme = before_path.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
        if matches!(scheme.as_deref(), Some("http" | "https" | "mailto")) {
            if is_image {
                problems.warn(REMOTE_IMAGE, place);
            }
            return Target::Elsewhere;
        }
        if scheme.is_some() || url.replace('\\', "/").starts_with("//") {
            problems.warn(REFUSED, place);
            return Target::Refused;
        }
        let (written, anchor) = url.split_once('#').unwrap_or((url, ""));
        let written = percent_decode_str(written).decode_utf8_lossy();
        let file = match written.strip_prefix('/') {
            _ if written.is_empty() => from.into(),
            Some("") => urls::HOME.into(),
            Some(from_root) => path::normalised(from_root),
            None => path::normalised(&format!("{from}/../{written}")),
        };
        let page = if written.is_empty() { String::new() } else { urls::root_from(from) + &site_path(&file) };
        let href = if anchor.is_empty() { page } else { format!("{page}#{anchor}") };
        self.0.push(Link { file, anchor: percent_decode_str(anchor).decode_utf8_lossy().into(), place });
        Target::OnSite(href)
    }

    /// Reports the broken links. Returns those of `files` that are linked to and are not pages.
    pub(super) fn check<'a>(
        self,
        pages: &[Page],
        files: &'a BTreeMap<String, String>,
        workspace: &Workspace,
        problems: &mut Problems,
    ) -> BTreeSet<&'a str> {
        let mut attachments = BTreeSet::new();
        for Link { file, anchor, place } in self.0 {
            let path = site_path(&file);
            let attachment =
                files.get_key_value(&file).filter(|_| urls::markdown_stem(&file).is_none() && !file.ends_with(".html"));
            if let Some((name, _)) = attachment {
                attachments.insert(name.as_str());
            } else if let Some(page) = pages.iter().find(|page| page.path == path && !file.eq(urls::HOME)) {
                let anchors = || page.headings.iter().map(|heading| heading.anchor.as_str());
                if !anchor.is_empty() && !anchors().any(|known| known == anchor) {
                    problems.error(
                        Problem::new(format!("`{file}` has no heading `#{anchor}`"), suggestion(&anchor, anchors()))
                            .at(place),
                    );
                }
            } else if !urls::is_generated(&file, workspace) {
                let help = closest(&file, files.keys().map(String::as_str).filter(|known| *known != file)).map_or(
                    "link to a file in content/ that is not a draft, or to a page of the site".into(),
                    |known| format!("did you mean `{known}`?"),
                );
                problems.error(Problem::new(format!("broken link: there is no `{file}`"), help).at(place));
            }
        }
        attachments
    }
}

fn site_path(file: &str) -> String {
    if file.ends_with(".html") { file.into() } else { urls::content(file) }
}
