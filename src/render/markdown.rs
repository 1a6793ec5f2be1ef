//! Writes an article as HTML.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::html;
use crate::view::article::{Article, Part};

pub(super) fn body(article: &Article<'_>, root: &str) -> String {
    let raw = |html: String| Event::Html(html.into());
    let mut anchors = article.page.headings.iter().map(|heading| &heading.anchor);
    let mut events = Vec::new();
    for part in &article.parts {
        match part {
            Part::Markdown(event @ Event::Start(Tag::Table(_))) => {
                events.extend([
                    raw(r#"<div class="frame" role="group" aria-label="Table" tabindex="0">"#.into()),
                    (*event).clone(),
                ]);
            }
            Part::Markdown(event @ Event::End(TagEnd::Table)) => {
                events.extend([(*event).clone(), raw("</div>".into())])
            }
            // An anchor holds only letters, digits, `-` and `_`.
            Part::Markdown(event @ Event::End(TagEnd::Heading(_))) => {
                let link = |anchor| {
                    raw(format!(r##" <a class="permalink" href="#{anchor}" aria-label="Link to this section">#</a>"##))
                };
                events.extend(anchors.next().map(link).into_iter().chain([(*event).clone()]));
            }
            Part::Markdown(event) => events.push((*event).clone()),
            Part::Code(lines) => events.push(raw(html::code(lines))),
            Part::Figure(link) if link.href.is_empty() => events.push(Event::Text(link.text.as_str().into())),
            Part::Figure(link) => events.push(raw(html::link(link, root))),
            Part::Table(table) => events.push(raw(html::table(table, root))),
            Part::Leaderboard(board) => events.push(raw(html::leaderboard(board, root))),
            Part::Chart(chart) => events.push(raw(html::figure(chart, root))),
        }
    }
    let mut text = String::new();
    pulldown_cmark::html::push_html(&mut text, events.into_iter());
    text
}
