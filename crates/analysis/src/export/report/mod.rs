//! A report of a page or two for an editor or a co-author, as HTML that needs no script.

mod places;

use crowdseg_formats::Source;
use html_escape::encode_text;

use super::provenance::{Provenance, VERSION};
use super::{methods, results};
use crate::questions::agreement::types;
use crate::questions::reference::audit::audits;
use crate::words::{count, list, sentence};
use crate::{Analysis, Scope, Stage};

pub(super) const STAGES: [Stage; 4] = [Stage::Consensus, Stage::Agreement, Stage::References, Stage::Splits];

/// More conditions, references or changes than these would not fit on the pages.
const MOST_CONDITIONS: usize = 3;
const MOST_REFERENCES: usize = 3;
const MOST_CHANGES: usize = 12;

/// `figures` are SVG, each under its caption for a name. The first two take the page's whole width.
pub(super) fn page(scope: &Scope, provenance: &Provenance, figures: &[Source]) -> String {
    let Scope { ref analysis, method, .. } = *scope;
    let agreement = |one: &Analysis| {
        let all = results::chance(one).into_iter().chain(results::agreement(one)).chain(types::finding(one));
        all.chain(results::crowd(one, method)).collect()
    };
    let verdicts = |one: &Analysis| {
        let all = audits(one).into_iter().take(MOST_REFERENCES);
        all.flat_map(|audit| [vec![audit.verdict()], audit.details()].concat()).collect()
    };
    let title = if provenance.title.is_empty() { "Report on the segment boundaries" } else { &provenance.title };
    let body = [
        format!("<h1>{}</h1>\n", encode_text(title)),
        section("What was read", &paragraph(&what_was_read(analysis, provenance))),
        section("Agreement", &by_condition(analysis, agreement)),
        section("The boundaries", &by_condition(analysis, |one| results::answer(one, method))),
        section("The reference", &by_condition(analysis, verdicts)),
        section("What was changed", &paragraph(&what_was_changed(analysis, provenance))),
        section("Doubtful places", &places::table(scope)),
        format!("<div class=\"figures\">\n{}</div>\n", String::from_iter(figures.iter().map(figure))),
        format!(
            "<footer>F1 is the share of two people's marks that match within \
             {}. A reference's boundary is unsupported if the consensus has none that near, or if nobody marked it and under \
             half marked near it. {} Made with crowdseg {VERSION}, seed {}.</footer>\n",
            analysis.near(),
            encode_text(&methods::describe(analysis, method)),
            analysis.settings().seed
        ),
    ];
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n<main>\n{}</main>\n</html>\n",
        encode_text(title),
        include_str!("report.css"),
        body.concat()
    )
}

/// Nothing, if there is no content.
fn section(heading: &str, content: &str) -> String {
    if content.is_empty() { String::new() } else { format!("<h2>{heading}</h2>\n{content}") }
}

fn paragraph(sentences: &[String]) -> String {
    if sentences.is_empty() { String::new() } else { format!("<p>{}</p>\n", encode_text(&sentences.join(" "))) }
}

fn by_condition(analysis: &Analysis, sentences: impl Fn(&Analysis) -> Vec<String>) -> String {
    let of = |one: Analysis| {
        let mut all = sentences(&one);
        all.first_mut().into_iter().for_each(|first| *first = one.of_condition(first));
        paragraph(&all)
    };
    analysis.each_condition().take(MOST_CONDITIONS).map(of).collect()
}

fn what_was_read(analysis: &Analysis, provenance: &Provenance) -> Vec<String> {
    let corpus = analysis.corpus();
    let mut sentences = vec![methods::data(analysis)];
    sentences.extend(methods::conditions(analysis));
    if analysis.each_condition().len() > MOST_CONDITIONS {
        sentences.push(format!("This report has room for the first {MOST_CONDITIONS} conditions only."));
    }
    for (names, noun) in [(corpus.references(), "reference"), (corpus.systems(), "system")] {
        if !names.is_empty() {
            let quoted = Vec::from_iter(names.iter().map(|name| format!("“{name}”")));
            let plural = if names.len() == 1 { "" } else { "s" };
            sentences.push(format!("The {noun}{plural} {} had no vote.", list(&quoted, MOST_REFERENCES)));
        }
    }
    sentences.extend((!provenance.credit.is_empty()).then(|| provenance.credit.clone()));
    sentences
}

fn what_was_changed(analysis: &Analysis, provenance: &Provenance) -> Vec<String> {
    let mut sentences = vec![match provenance.differences.len() {
        0 => "The files were used as they were read, with the default settings.".into(),
        1..=MOST_CHANGES => sentence(&format!("changed from the files as read: {}", provenance.differences.join("; "))),
        _ => provenance.remark().unwrap_or_default(),
    }];
    sentences.extend(methods::exclusions(&provenance.exclusions, analysis.has_conditions()));
    let decisions = analysis.conversations().iter().flat_map(|one| analysis.review().decisions(one));
    let (accepted, rejected): (Vec<_>, Vec<_>) = decisions.partition(|&(_, is_accepted)| is_accepted);
    sentences.push(match (accepted.len(), rejected.len()) {
        (0, 0) => "We accepted and rejected nothing ourselves.".into(),
        (accepted, rejected) => {
            format!("We accepted {} and rejected {}.", count(accepted, "place"), count(rejected, "place"))
        }
    });
    sentences
}

fn figure(figure: &Source) -> String {
    let caption = encode_text(&figure.name);
    format!("<figure>\n{}<figcaption>{caption}</figcaption>\n</figure>\n", String::from_utf8_lossy(&figure.bytes))
}
