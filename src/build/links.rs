//! Checks the links from Markdown to what the build writes, against the routes and the pages themselves.

use rustc_hash::FxHashMap;

use super::{contents, routes};
use crate::problem::{Problem, Problems};
use crate::route::{PartNumber, Route};
use crate::text::closest;
use crate::view::Site;

pub(crate) fn check_links<'a>(site: &'a Site<'a>) -> Result<(), Problems> {
    let mut problems = Problems::default();
    let references = &site.workspace.content.references;
    let routes: FxHashMap<String, _> = routes(site).into_iter().map(|route| (route.to_string(), route)).collect();
    let mut pages: FxHashMap<&str, Vec<u8>> = FxHashMap::default();
    for link in references {
        if problems.are_too_many() {
            break;
        }
        let Some(&route) = routes.get(&link.file) else {
            // These are written once the site has an address, which the command line can give.
            if ![Route::Feed, Route::Sitemap(PartNumber::FIRST)].iter().any(|route| route.to_string() == link.file) {
                let help = match closest(&link.file, routes.keys().map(String::as_str)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "link to a file that the build writes".into(),
                };
                let message = format!("broken link: there is no `{}`", link.file);
                problems.error(Problem::new(message, help).at(link.position.clone()));
            }
            continue;
        };
        // What follows `&`, or has an `=`, is a choice for the page's script.
        let Some(anchor) = link.anchor.iter().flat_map(|anchor| anchor.split('&')).find(|part| !part.contains('='))
        else {
            continue;
        };
        let page = pages.entry(&link.file).or_insert_with(|| contents(site, route).into_owned());
        if memchr::memmem::find(page, format!(" id=\"{anchor}\"").as_bytes()).is_none() {
            let message = format!("broken link: `{}` has no `#{anchor}`", link.file);
            problems
                .error(Problem::new(message, "open that page, and copy the link from there").at(link.position.clone()));
        }
    }
    if problems.errors.is_empty() { Ok(()) } else { Err(problems) }
}
