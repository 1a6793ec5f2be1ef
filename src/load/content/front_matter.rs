//! The settings at the top of a page: TOML between `+++` lines, or YAML between `---` lines.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::load::written::{Syntax, Written, filled};
use crate::model::Edition;
use crate::problem::{Problem, Problems};
use crate::text::suggestion;

#[derive(Default)]
pub(super) struct FrontMatter<'w> {
    pub title: Option<String>,
    pub description: Option<String>,
    pub date: Option<Date>,
    pub draft: bool,
    pub edition: Option<&'w Edition>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, expecting = "keys such as `title` and `date`")]
struct Keys {
    title: Option<String>,
    description: Option<String>,
    /// Text, or TOML's own kind of date.
    #[schemars(with = "Option<String>")]
    date: Option<toml::Value>,
    draft: bool,
    edition: Option<String>,
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "meta")]
    _meta: Option<serde_json::Value>,
}

/// The front matter, and where the body starts.
pub(super) fn read<'w>(
    written: Written<'_>,
    editions: &'w [Edition],
    problems: &mut Problems,
) -> (FrontMatter<'w>, usize) {
    let text = written.text.trim_start();
    let blank = written.text.len() - text.len();
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| matches!(line.trim_end(), "+++" | "---")) else {
        return (FrontMatter::default(), 0);
    };
    let fence = opening.trim_end();
    let end = opening.len() + lines.take_while(|line| line.trim_end() != fence).map(str::len).sum::<usize>();
    if end == text.len() {
        let problem = Problem::new("the front matter is never closed", format!("end it with another `{fence}` line"));
        problems.error(problem.at(written.position(blank..blank + fence.len())));
        return (FrontMatter::default(), blank + end);
    }
    let syntax = if fence == "+++" { Syntax::Toml } else { Syntax::Yaml };
    let part = written.keyed(syntax).within(&text[opening.len()..end]);
    let keys: Keys = part.parse(problems).unwrap_or_default();
    let date = keys.date.and_then(|date| {
        let date = date.as_str().map_or_else(|| date.to_string(), String::from);
        let day = date.get(.."YYYY-MM-DD".len()).and_then(|day| day.parse().ok());
        let unclear =
            || Problem::new(format!("`{date}` is not a date"), "write it as YYYY-MM-DD").at(part.at(&["date"]));
        problems.accept(day.ok_or_else(unclear))
    });
    for (key, _) in [("title", &keys.title), ("description", &keys.description)]
        .iter()
        .filter(|(_, text)| text.as_ref().is_some_and(|text| text.contains("{{")))
    {
        problems.error(
            Problem::new(format!("a shortcode cannot stand in the `{key}`"), "move it into the page's text")
                .at(part.at(&[key])),
        );
    }
    let edition = keys.edition.filter(|_| !keys.draft).and_then(|name| {
        let names = editions.iter().map(|edition| edition.imprint.name.as_str());
        let unknown = || {
            Problem::new(format!("there is no edition `{name}`"), suggestion(&name, names)).at(part.at(&["edition"]))
        };
        problems.accept(editions.iter().find(|edition| edition.imprint.name == name).ok_or_else(unknown))
    });
    let front = FrontMatter {
        title: filled(keys.title),
        description: filled(keys.description),
        date,
        draft: keys.draft,
        edition,
    };
    (front, blank + end + fence.len())
}
