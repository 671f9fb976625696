//! A paragraph for the results section of a paper: the findings on people, groups and systems, with their methods.

use crowdseg_core::study::systems::Ranking;

use crate::questions::agreement::density;
use crate::questions::groups::{camps, sentences};
use crate::questions::people::standings::{self, Output};
use crate::questions::systems;
use crate::words::count;
use crate::{Analysis, Stage};

/// What the paragraph draws on. It reports those that are in.
pub const STAGES: [Stage; 6] =
    [Stage::People, Stage::Density, Stage::Groups, Stage::Conditions, Stage::Camps, Stage::Systems];

pub(super) fn paragraph(analysis: &Analysis) -> Option<String> {
    let mut sentences = Vec::new();
    if let Some(found) = standings::named(analysis) {
        sentences.extend(standings::index_finding(&found));
        sentences.extend(screening(analysis, &found));
    }
    if analysis.density().is_some_and(|all| all.iter().any(Option::is_some)) {
        sentences.push(
            "Marks were smoothed with a Gaussian kernel and summed over people, as in R's segmag, and a peak counted if it \
             passed the 95th percentile of the highest peak under uniformly placed marks."
                .into(),
        );
        sentences.extend(density::finding(analysis, 0..analysis.conversations().len()));
    }
    if let Some(attributes) = analysis.groups().filter(|attributes| !attributes.is_empty()) {
        sentences.push(
            "Groups were compared on their rate of marking, their agreement and their placement of marks by permuting \
             people, with Holm's adjustment within each attribute."
                .into(),
        );
        for attribute in attributes.iter() {
            sentences.push(sentences::differences(attribute));
            sentences.extend(sentences::cautions(attribute));
        }
    }
    let paired =
        Vec::from_iter(analysis.conditions().iter().flat_map(|all| all.iter()).filter(|one| !one.pairs.is_empty()));
    if !paired.is_empty() {
        sentences.push("The same people's passes were tested for alignment (Zacks, Tversky & Iyer, 2001).".into());
        sentences.extend(paired.into_iter().map(sentences::finding));
    }
    sentences.extend(camps::named(analysis).map(|camps| camps::finding(&camps, analysis.corpus())));
    let rankings = systems::named(analysis);
    if !rankings.is_empty() {
        sentences.push("Systems and people were scored alike, with paired bootstrap intervals.".into());
        sentences.push(systems::finding(&rankings[0]));
        sentences.extend(window_measures(&rankings[0]));
        sentences.extend(rankings[1..].iter().map(systems::finding));
    }
    if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
}

/// It names nobody, as a paper would not.
fn screening(analysis: &Analysis, people: &Output) -> Option<String> {
    let scores = crowdseg_core::summary::Summary::of(people.standings.iter().filter_map(|one| Some(one.score?.value)))?;
    // One shift in as many as there are sites is by nothing, and scores as well.
    let too_short =
        people.standings.iter().filter(|one| one.conversations == 1 && one.judged < 100 && !one.beats_chance());
    let untestable = match too_short.count() {
        0 => String::new(),
        number => format!(
            " For {}, a single conversation of under 100 sites allowed too few shifts to reach that level.",
            count(number, "annotator")
        ),
    };
    Some(format!(
        "Near F1 counts marks that match one to one within {}. Against the consensus of the others it averages {:.2} \
         (from {:.2} to {:.2}), and {} of {} beat their own marks shifted round the conversation at p ≤ .01.{untestable}",
        analysis.near(),
        scores.mean,
        scores.min,
        scores.max,
        people.standings.iter().filter(|one| one.beats_chance()).count(),
        count(people.standings.len(), "annotator")
    ))
}

fn window_measures(ranking: &Ranking) -> Option<String> {
    let best = ranking.systems.first()?;
    let measures =
        |pair: &crowdseg_core::agreement::Pair| Some([pair.pk().ok()?, pair.window_diff().ok()?, pair.b().ok()?]);
    let [pk, window_diff, b] = measures(&best.pair)?;
    let people = measures(&best.annotators_pair)
        .map(|[pk, window_diff, b]| format!(", beside the annotators' {pk:.2}, {window_diff:.2} and {b:.2}"));
    Some(format!(
        "For {}, Pk is {pk:.2} (Beeferman, Berger & Lafferty, 1999), WindowDiff {window_diff:.2} (Pevzner & Hearst, 2002) \
         and B {b:.2} (Fournier, 2013){}.",
        best.name,
        people.unwrap_or_default()
    ))
}
