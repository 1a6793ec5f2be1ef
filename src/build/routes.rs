//! Which routes a site has.

use strum::VariantArray;

use crate::model::content::Role;
use crate::model::{Fixture, Run};
use crate::route::{Asset, Download, Encoding, PartNumber, Route, SchemaKind, TopPage};
use crate::view::Site;
use crate::view::pages::borderline::BorderlinePage;
use crate::view::pages::fixture::FixturePage;
use crate::view::pages::review::ReviewPage;
use crate::view::pages::scan::ScanPage;

pub(super) fn routes<'a>(site: &'a Site<'a>) -> Vec<Route<'a>> {
    let mut routes = Vec::new();
    for &page in TopPage::VARIANTS {
        match page {
            TopPage::Borderline => routes.extend(BorderlinePage::pager(site, page.route()).routes()),
            TopPage::LabelReview => routes.extend(ReviewPage::pager(site, page.route()).routes()),
            _ => routes.push(page.route()),
        }
    }
    let slices = site.scorecard.slices.iter().map(|board| &board.slice);
    routes.extend(slices.filter(|slice| !slice.is_one_fixture()).map(Route::Leaderboard));

    let content = &site.workspace.content;
    routes.extend(content.pages.iter().filter(|page| page.role != Role::Introduction).map(Route::Markdown));
    routes.extend(content.attachments.iter().map(Route::Attachment));
    routes.extend(site.shell.has_feed.then_some(Route::Feed));
    routes.extend(site.shell.base_url.map(|_| Route::Sitemap));
    routes.extend(Asset::VARIANTS.iter().copied().map(Route::Asset));
    routes.extend(Download::VARIANTS.iter().copied().map(Route::Download));
    routes.extend(SchemaKind::VARIANTS.iter().copied().map(Route::Schema));

    routes.extend(site.workspace.fixtures.iter().flat_map(of_fixture));
    routes.extend(site.workspace.runs.iter().flat_map(|run| of_run(site, run)));
    routes
}

fn of_fixture(fixture: &Fixture) -> impl Iterator<Item = Route<'_>> {
    let verdicts = Encoding::VARIANTS.iter().map(move |&encoding| Route::Verdicts(fixture, encoding));
    verdicts.chain(FixturePage::pager(fixture, PartNumber::FIRST).routes())
}

fn of_run<'a>(site: &'a Site<'a>, run: &'a Run) -> Vec<Route<'a>> {
    let mut routes = vec![Route::Run(run), Route::Badge(run)];
    let boards = site.scorecard.leaderboards().filter(|board| board.standings[run.id].scanned > 0);
    routes.extend(boards.filter(|board| !board.slice.is_one_fixture()).map(|board| Route::Evidence(run, &board.slice)));
    let scans = site.scores.scans_by(run).filter(|scan| scan.is_usable());
    routes.extend(scans.flat_map(|scan| ScanPage::pager(scan, PartNumber::FIRST).routes()));
    routes
}
