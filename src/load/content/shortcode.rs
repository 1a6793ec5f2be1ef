//! Reads what stands between `{{` and `}}`: a live figure, table or chart.

use strum::VariantArray;

use crate::model::content::{Block, ChartKind, CorpusFact, Inline, Piece, Setting};
use crate::model::{Count, Metric, RowKind, Slice, Workspace};
use crate::problem::Problem;
use crate::text::suggestion;

/// Each shortcode's name and arguments.
const USAGE: [(&str, &str); 11] = [
    ("run", "RUN"),
    ("rank", "RUN [language=NAME | category=NAME]"),
    ("metric", "RUN METRIC [language=NAME | category=NAME]"),
    ("count", "RUN COUNT [language=NAME | category=NAME]"),
    ("corpus", "WHAT"),
    ("setting", "NAME"),
    ("leaderboard", "[language=NAME | category=NAME]"),
    ("chart", "NAME"),
    ("fixtures", ""),
    ("categories", ""),
    ("metrics", ""),
];

pub(super) fn parse(call: &str, workspace: &Workspace) -> Result<Piece, Problem> {
    let words = shlex::split(call).unwrap_or_else(|| vec![call.trim().into()]);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (name, arguments) = words.split_first().map_or(("", &[][..]), |(name, arguments)| (*name, arguments));
    let usage = choose("shortcode", name, USAGE)?;
    let run = |id| choose("run", id, workspace.run_names().zip(workspace.runs.keys()));
    let slice = |words: &[&str]| slice(words, workspace);
    Ok(match (name, arguments) {
        ("run", [id]) => Piece::Inline(Inline::RunName(run(id)?)),
        ("rank", [id, rest @ ..]) => Piece::Inline(Inline::Rank(run(id)?, slice(rest)?)),
        ("metric", [id, key, rest @ ..]) => {
            let metric = choose("metric", key, named(Metric::VARIANTS))?;
            Piece::Inline(Inline::Metric(run(id)?, metric, slice(rest)?))
        }
        ("count", [id, key, rest @ ..]) => {
            let count = choose("count", key, named(Count::VARIANTS))?;
            let slice = slice(rest)?;
            if count.is_of_findings() && matches!(slice, Slice::Category(_)) {
                return Err(Problem::new(
                    format!("a category has no `{key}`"),
                    "a category is a set of rows: count rows, or leave the category out",
                ));
            }
            Piece::Inline(Inline::Count(run(id)?, count, slice))
        }
        ("corpus", [what]) => {
            let totals = [
                ("fixtures", CorpusFact::Fixtures),
                ("categories", CorpusFact::Categories),
                ("runs", CorpusFact::Runs),
                ("rows", CorpusFact::Rows),
                ("unfound", CorpusFact::Unfound),
            ];
            let kinds = named(RowKind::VARIANTS).map(|(name, kind)| (name, CorpusFact::RowsOfKind(kind)));
            Piece::Inline(Inline::Corpus(choose("figure of the corpus", what, totals.into_iter().chain(kinds))?))
        }
        ("setting", [key]) => {
            let settings = [
                ("tolerance", Setting::Tolerance),
                ("rank_by", Setting::RankBy),
                ("local_llm_models", Setting::LocalModels),
            ];
            Piece::Inline(Inline::Setting(choose("setting", key, settings)?))
        }
        ("leaderboard", rest) => Piece::Block(Block::Leaderboard(slice(rest)?)),
        ("chart", [key]) => Piece::Block(Block::Chart(choose("chart", key, named(ChartKind::VARIANTS))?)),
        ("fixtures", []) => Piece::Block(Block::Fixtures),
        ("categories", []) => Piece::Block(Block::Categories),
        ("metrics", []) => Piece::Block(Block::Metrics),
        _ => {
            return Err(Problem::new(
                format!("wrong arguments for `{name}`"),
                format!("write {{{{ {name} {usage} }}}}"),
            ));
        }
    })
}

fn slice(words: &[&str], workspace: &Workspace) -> Result<Slice, Problem> {
    let (kind, name) = match words {
        [] => return Ok(Slice::All),
        [word] => word.split_once('=').unwrap_or((word, "")),
        _ => ("", ""),
    };
    match kind {
        "language" | "category" if workspace.fixtures.iter().any(|fixture| fixture.has_errors) => Ok(Slice::All),
        "language" => {
            let languages = workspace.fixtures.iter().filter_map(|fixture| fixture.language.as_deref());
            let slice =
                choose("language", name, languages.map(|language| (language, Slice::Language(language.into()))))?;
            // A sole language is the whole corpus.
            Ok(if workspace.has_several_languages() { slice } else { Slice::All })
        }
        "category" => choose(
            "category",
            name,
            workspace.categories.iter().map(|c| (c.name.as_str(), Slice::Category(c.name.clone()))),
        ),
        _ => Err(Problem::new(
            format!("unexpected `{}`", words.join(" ")),
            "narrow a figure with `language=NAME` or `category=NAME`",
        )),
    }
}

fn named<T: Copy + Into<&'static str>>(all: &[T]) -> impl Iterator<Item = (&'static str, T)> {
    all.iter().map(|&each| (each.into(), each))
}

fn choose<'a, T>(what: &str, typed: &str, choices: impl IntoIterator<Item = (&'a str, T)>) -> Result<T, Problem> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name == typed {
            return Ok(choice);
        }
        names.extend((!names.contains(&name)).then_some(name));
    }
    Err(Problem::new(format!("unknown {what} `{typed}`"), suggestion(typed, names)))
}
