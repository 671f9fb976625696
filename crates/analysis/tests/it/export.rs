//! Exports: labels, decisions, the methods paragraph and the bundle.

use crowdseg_analysis::export::{Error, Product, Provenance, Request, TableFormat, labels};
use crowdseg_analysis::project::Role;
use crowdseg_analysis::{Method, Project};
use crowdseg_core::{Annotation, Conversation, Corpus, Utterance};
use crowdseg_formats::{Choices, Export, Source, read};

/// The majority's boundaries are at sites 3 and 7 of each conversation.
fn project() -> Project {
    let conversation = |name: &str| {
        let marks = [("ann", vec![3, 7]), ("bob", vec![3, 7, 9]), ("cy", vec![3, 8])];
        let mut conversation =
            Conversation::new(name, 12, marks.map(|(who, at)| Annotation::complete(who, 11, at)).into());
        conversation.transcript = vec![Utterance::default(); 12];
        for (second, said) in (0..).map(f64::from).zip(&mut conversation.transcript) {
            (said.text, said.start, said.end) = (format!("at {second}"), Some(second), Some(second + 1.0));
        }
        conversation
    };
    Project::new(Corpus::new(["=1+1", "a_b & 50%"].map(conversation)))
}

fn fill(project: &Project, product: Product, method: Method) -> Result<Vec<Source>, Error> {
    Request::new(product, method, Provenance::of(project)).fill(&project.analysis(), Vec::new(), &mut |_| ())
}

fn paragraph(project: &Project, method: Method) -> String {
    String::from_utf8(fill(project, Product::Methods, method).unwrap().remove(0).bytes).unwrap()
}

fn marks(corpus: &Corpus) -> Vec<(&str, u32, &str, &[u32])> {
    let each = corpus.conversations.iter().flat_map(|c| c.annotations.iter().map(move |a| (c, a)));
    each.map(|(c, a)| (&*c.name, c.utterances, &*a.annotator, &*a.marks)).collect()
}

fn adjudicated() -> Project {
    let mut project = project();
    for (site, boundary) in [(3, true), (7, false), (9, true), (400, true)] {
        project.rule("=1+1", site, Some(boundary));
    }
    project
}

#[test]
fn every_method_reads_back_from_every_format() {
    for project in [project(), adjudicated()] {
        let analysis = project.analysis();
        for (&method, &format) in Method::ALL.iter().flat_map(|m| Export::LOSSLESS.iter().map(move |f| (m, f))) {
            let request = Request::new(Product::Labels(format), method, Provenance::default());
            let files = request.fill(&analysis, Vec::new(), &mut |_| ()).unwrap();
            let back = read(&files, &Corpus::default(), &Choices::default(), &mut |_| ());
            assert_eq!(
                marks(&back.corpus),
                marks(&labels(&analysis, method)),
                "{method:?} {format:?} {:?}",
                back.refusals
            );
            assert_eq!(Some(marks(&back.corpus)[0].3), analysis.adjudicated(0, method).as_deref());
        }
    }
}

#[test]
fn decisions_are_laid_over_the_methods_labels() {
    let expected: [(_, _, _, &[u32]); 2] = [("=1+1", 12, "majority", &[3, 9]), ("a_b & 50%", 12, "majority", &[3, 7])];
    assert_eq!(marks(&labels(&adjudicated().analysis(), Method::Majority)), expected);
    let text = paragraph(&adjudicated(), Method::Majority);
    assert!(text.contains("3 places, overruling the method at 2, which left 4 boundaries."), "{text}");
}

#[test]
fn the_paragraph_follows_the_run_and_lists_only_what_it_cites() {
    let mut project = project();
    let text = paragraph(&project, Method::Majority);
    // Of 33 labels in each conversation, those at sites 7, 8 and 9 each hold one dissent.
    for part in ["2 conversations (24 utterances)", "3 annotators (3 per", "14 marks", "90.9% overall", "at least half"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(text.contains("Litman, D. J.") && !text.contains("Huang") && !text.contains("Before the"), "{text}");

    (project.settings.threshold, project.settings.seed, project.settings.pooled) = (0.8, 42, true);
    project.edits.roles.extend([("cy".into(), Role::LeftOut), ("absent".into(), Role::LeftOut)]);
    let text = paragraph(&project, Method::Final);
    for part in ["exceeded 0.8", "seed 42", "over all conversations", "left out 1 further annotator.", "Huang, Z."] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

fn of_one(utterances: u32, annotations: Vec<Annotation>) -> Project {
    Project::new(Corpus::new([Conversation::new("c", utterances, annotations)]))
}

#[test]
fn what_cannot_be_made_says_why() {
    // No whole segment is longer than one utterance, so there is no hazard.
    let choppy = of_one(6, vec![Annotation::complete("a", 5, 0..5), Annotation::from_labels("b", [Some(false)])]);
    let long = of_one(20_001, vec![Annotation::complete("a", 20_000, [])]);
    let refusal = |project, product, method| fill(project, product, method).unwrap_err().to_string();
    assert!(refusal(&choppy, Product::Labels(Export::Long), Method::IdHmm).contains("ID HMM is not defined"));
    assert!(refusal(&choppy, Product::Labels(Export::Elan), Method::Majority).contains("has no time"));
    assert!(refusal(&long, Product::Table("labels".into(), TableFormat::Latex), Method::Final).contains("as CSV"));
    assert!(paragraph(&choppy, Method::IdHmm).contains("No labels could be had from the model."));
    assert!(fill(&choppy, Product::Bundle, Method::IdHmm).is_ok());
}

#[test]
fn the_paragraph_owns_up_where_no_model_was_learnt() {
    let alone = of_one(9, vec![Annotation::complete("a", 8, [3])]);
    assert!(paragraph(&alone, Method::Final).contains("In 1 conversation no model could be learnt"));
    assert!(!paragraph(&project(), Method::Final).contains("no model"));
}

#[test]
fn latex_names_methods_as_the_app_does() {
    let file = fill(&project(), Product::Table("methods".into(), TableFormat::Latex), Method::Final).unwrap().remove(0);
    let latex = String::from_utf8(file.bytes).unwrap();
    assert!(latex.contains("\nDCD HMM & ") && !latex.contains("dcd"), "{latex}");
    for name in ["claims", "agreement_summary"] {
        let file = fill(&project(), Product::Table(name.into(), TableFormat::Latex), Method::Final).unwrap().remove(0);
        assert!(!String::from_utf8(file.bytes).unwrap().contains("\\_"), "{name} has names for programs");
    }
}
