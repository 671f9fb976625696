//! Making a gold standard: the queue, types, the options for times, and what comes out.

mod outputs;
mod queue;
mod timed;
mod types;

use crowdseg_analysis::export::{Product, Provenance, Request};
use crowdseg_analysis::questions::answer::queue::Queue;
use crowdseg_analysis::{Analysis, Method, Project, Scope, Stage};
use crowdseg_core::{Annotation, Conversation, Corpus, Utterance};
use crowdseg_formats::Source;

/// Someone's segments, each by its last utterance from 1 and its type, such as `4a 9b 12a`.
fn segmented(name: &str, segments: &str) -> Annotation {
    let segment = |word: &str| {
        let (last, kind) = word.split_at(word.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(word.len()));
        (last.parse::<u32>().unwrap() - 1, kind.to_owned())
    };
    let segments = Vec::from_iter(segments.split(' ').map(segment));
    let mut annotation = Annotation::complete(name, segments.last().unwrap().0, segments.iter().map(|it| it.0));
    annotation.types = segments.into_iter().filter(|(_, kind)| !kind.is_empty()).collect();
    annotation
}

/// A text of the words `w1`, `w2` and so on, as ann, bob and cy segmented it.
fn text(name: &str, each: &[&str]) -> Conversation {
    let annotations = Vec::from_iter(["ann", "bob", "cy", "di"].iter().zip(each).map(|(who, own)| segmented(who, own)));
    let mut conversation = Conversation::new(name, annotations[0].judged_sites() + 1, annotations);
    conversation.transcript = vec![Utterance::default(); conversation.utterances as usize];
    (1..).zip(&mut conversation.transcript).for_each(|(number, said)| said.text = format!("w{number}"));
    conversation
}

fn project(conversations: impl IntoIterator<Item = Conversation>) -> Project {
    Project::new(Corpus::new(conversations))
}

fn analysed(project: &Project) -> Analysis {
    let analysis = project.analysis();
    analysis.compute(Stage::Consensus, &mut |_| ());
    analysis
}

fn queue(analysis: &Analysis) -> Queue {
    Queue::of_annotators(&Scope::whole(analysis, Method::Consensus))
}

/// Accepts or rejects a site as the workbench does.
fn decide(project: &mut Project, index: usize, site: u32, is_boundary: bool) {
    let analysis = analysed(project);
    for (site, boundary) in queue(&analysis).rulings(&analysis, index, site, Some(is_boundary)) {
        project.rule(&analysis.conversations()[index].name, site, boundary);
    }
}

/// The answer, as [`segmented`] takes it.
fn answer(project: &Project, index: usize) -> String {
    let analysis = analysed(project);
    let segments = analysis.segments(index, Method::Consensus);
    Vec::from_iter(segments.iter().map(|it| format!("{}{}", it.units.end, it.name().unwrap_or_default()))).join(" ")
}

fn files(project: &Project, product: Product) -> Vec<Source> {
    let request = Request::new(product, Method::Consensus, Provenance::of(project));
    request.fill(&project.analysis(), Vec::new(), &mut |_| ()).unwrap()
}

fn file(project: &Project, product: Product) -> String {
    String::from_utf8(files(project, product).remove(0).bytes).unwrap()
}
