use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_analysis::Project;
use crowdseg_analysis::project::Role;
use crowdseg_core::collection::{Issued, Marking};
use crowdseg_formats::collect::{Answer, Mark, Person, Work, task_file};
use crowdseg_formats::{Source, read};

use super::materials::{Material, materials};
use super::outline::Outline;
use super::page::page;
use super::plan::{Delivery, Plan};
use crate::state::adding::add;
use crate::state::document::{Bytes, Document};
use crate::state::intake::Intake;
use crate::state::namesakes::Known;

/// Stands for a file of so many megabytes.
#[derive(Clone, Default, PartialEq)]
struct Megabytes(f64);

impl Bytes for Megabytes {
    fn size(&self) -> f64 {
        self.0 * 1e6
    }
}

fn transcript(name: &str) -> Source {
    let lines = (1..=6).map(|number| format!("In {name} someone says </script> thing {number}\n"));
    Source::new(format!("{name}.txt"), String::from_iter(lines).into())
}

fn intake(sources: &[Source]) -> Intake<Megabytes> {
    Intake { import: read(sources, &Default::default(), &Default::default(), &mut |_| ()), ..Intake::default() }
}

fn document(sources: &[Source]) -> Document<Megabytes> {
    Document::default().with_files(intake(sources), "files".into())
}

fn four_calls(megabytes: f64) -> Vec<Material<Megabytes>> {
    let recordings = ["audio/A.wav", "b.mp3", "walk.mp4"].map(|name| (name.to_owned(), Megabytes(megabytes)));
    materials(&document(&["a", "b", "c", "d"].map(transcript)), &recordings)
}

fn issued(plan: Plan) -> Result<Issued, String> {
    Outline::new(plan, &four_calls(1.0)).issue(&BTreeMap::new())
}

fn answer(issued: &Issued, id: &str, minute: u32) -> Source {
    let marks = vec![Mark { at: (minute + 1).into(), description: String::new() }];
    let work = Work { finished: true, marks, item: issued.task.items[0].clone(), ..Work::default() };
    let person = Person { id: id.into(), name: "Sam".into(), former_names: Vec::new() };
    let file = Answer::new(&issued.task, person, &format!("2026-01-31T09:0{minute}:00.000Z"), vec![work]).file();
    Source::new("answer.json", file.bytes)
}

#[test]
fn each_way_of_marking_takes_what_suits_it_and_names_the_rest() {
    let names = |outline: &Outline<_>| Vec::from_iter(outline.chosen().map(|it| it.name().to_owned())).join(" ");
    let ticks = Outline::new(Plan::default(), &four_calls(1.0));
    assert_eq!((ticks.marking, names(&ticks)), (Marking::Ticks, "a b c d".into()));
    assert!(ticks.cautions()[0].contains("include walk,") && ticks.cautions()[1].ends_with("after c and d."));
    let presses = Outline::new(Plan { marking: Some(Marking::Presses), ..Plan::default() }, &four_calls(1.0));
    assert_eq!(names(&presses), "walk");
}

#[test]
fn a_transcript_that_nobody_has_labelled_is_on_offer_beside_those_with_labels() {
    let labels = Source::new("a.csv", b"utterance,ann,bob\n1,0,1\n2,1,1\n3,0,0\n6,1,1\n".into());
    let document = document(&[labels, transcript("a"), transcript("b")]);
    assert_eq!(document.project.corpus.conversations.len(), 1);
    assert_eq!(Outline::new(Plan::default(), &materials(&document, &[])).chosen().count(), 2);
}

#[test]
fn recordings_go_inside_up_to_the_limit() {
    let outline = |megabytes, delivery| Outline::new(Plan { delivery, ..Plan::default() }, &four_calls(megabytes));
    assert!(outline(25.0, Delivery::Inside).holds_recordings() && !outline(1.0, Delivery::Picked).holds_recordings());
    let large = outline(25.1, Delivery::Inside);
    assert!(!large.holds_recordings() && large.travel().unwrap().contains("over the 50 MB"));
    assert!(outline(1.0, Delivery::Omitted).recordings().is_empty());
}

#[test]
fn the_dealing_that_is_announced_is_the_one_that_is_made() {
    let plan = Plan {
        qualifying: Some("c".into()),
        key: "4; 2 6".into(),
        most_each: Some(2),
        annotators: 3,
        ..Plan::default()
    };
    let announced = Outline::new(plan.clone(), &four_calls(1.0)).dealing();
    assert!(announced.contains("5 shares of 1 or 2 items, so that each item gets 3 annotators"));
    let made = issued(plan.clone()).unwrap();
    let mut dealt = made.task.shares.concat();
    dealt.sort();
    assert_eq!((made.task.shares.len(), dealt), (5, vec![1, 1, 1, 2, 2, 2, 3, 3, 3]));
    assert_eq!(made.key.as_ref().unwrap().marks, [2.0, 4.0]);
    assert_eq!(issued(Plan::following(&made)).unwrap().key, made.key);

    let refusal = |change: fn(&mut Plan)| {
        let mut plan = plan.clone();
        change(&mut plan);
        issued(plan).unwrap_err()
    };
    assert!(refusal(|plan| plan.key = "2, x".into()).contains("“x” is not a number"));
    assert!(refusal(|plan| plan.key = "7".into()).contains("from 1 to 5"));
    assert!(refusal(|plan| plan.pass_percent = 120.0).contains("pass mark"));
    assert!(refusal(|plan| plan.annotators = 1_000_000).contains("1,000 shares"));
    assert!(
        refusal(|plan| plan.left_out = ["a", "b", "d"].map(String::from).into()).contains("nothing for annotators")
    );
}

#[test]
fn a_page_is_the_same_whatever_the_key_and_no_text_can_leave_its_element() {
    let page_with = |key: &str| {
        page(&issued(Plan { qualifying: Some("a".into()), key: key.into(), ..Plan::default() }).unwrap().task, &[])
    };
    let page = page_with("2, 4");
    assert!(page.opening == page_with("3").opening && page.opening.contains("says \\u003c/script> thing 6"));
    assert_eq!([&page.opening, &page.closing].map(|part| part.matches("</script").count()), [2, 1]);
}

#[test]
fn a_file_of_the_same_name_replaces_an_answer_only_if_it_is_that_persons_later_one() {
    let issued = issued(Plan::default()).unwrap();
    for (id, minute, files, marks) in [("1", 2, 1, vec![2]), ("1", 0, 2, vec![1]), ("2", 2, 2, vec![1, 2])] {
        let sources = vec![answer(&issued, "1", 1), answer(&issued, id, minute)];
        let reports = intake(&sources[..1]).import.files;
        let known = Known { reports, files: 1, ..Known::default() };
        let added = add(known, sources, &mut |_| ());
        let counted = Vec::from_iter(added.import.corpus.annotations().map(|annotation| annotation.marks[0]));
        assert_eq!((added.files.len(), counted), (files, marks));
    }
}

#[test]
fn a_new_task_does_not_spoil_the_answers_to_one_whose_file_is_not_here() {
    let only =
        |left_out: [&str; 3]| issued(Plan { left_out: left_out.map(String::from).into(), ..Plan::default() }).unwrap();
    let sources = vec![answer(&only(["b", "c", "d"]), "1", 1), task_file(&only(["a", "c", "d"]))];
    let reports = intake(&sources[..1]).import.files;
    let known = Known { reports, files: 1, ..Known::default() };
    let added = add(known, sources, &mut |_| ());
    assert_eq!((added.files.len(), added.import.refusals, added.warnings), (2, vec![], vec![]));
}

#[test]
fn someone_who_was_left_out_stays_out_when_a_namesake_arrives() {
    let issued = issued(Plan::default()).unwrap();
    let first = answer(&issued, "2222", 1);
    let mut before = document(std::slice::from_ref(&first));
    before.project.edits.roles.insert("Sam".into(), Role::LeftOut);
    let namesake = Source::new("other.json", answer(&issued, "1111", 1).bytes);
    let after = before.with_files(intake(&[first, namesake]), "more".into());
    assert_eq!(after.project.edited().corpus.annotators(), ["Sam (1111)"]);
}

#[test]
fn a_project_keeps_its_tasks_and_answers_with_or_without_names_and_text() {
    let issued = issued(Plan::default()).unwrap();
    let mut project = document(&[task_file(&issued), answer(&issued, "1", 1)]).project;
    assert_eq!(Project::from_json("", project.to_json().as_bytes()).unwrap().corpus.collection.tasks, [issued]);
    assert!(!project.without_names().to_json().contains("Sam") && !project.without_text().to_json().contains("says"));

    let mut barred = project.corpus.collection.receipts[0].clone();
    barred.annotator = "Kim".into();
    Arc::make_mut(&mut project.corpus.collection).receipts.push(barred);
    project.edits.neutral_names = true;
    let shown = project.edited().corpus.collection;
    assert_eq!(Vec::from_iter(shown.receipts.iter().map(|it| &it.annotator)), ["Annotator 1", "Other person 1"]);
}

#[test]
fn a_key_is_read_as_it_was_typed_and_echoed() {
    let marks = |key: &str, marking| Plan { key: key.into(), ..Plan::default() }.key_marks(marking);
    for key in ["12,5; 40,2", "12,5;40,2", "12,5 40,2", "12,5, 40,2", "40.2,12.5", "12.5, 0:40.2", "0:12,5; 0:40,2;"] {
        assert_eq!(marks(key, Marking::Presses), Ok(vec![12.5, 40.2]), "{key}");
    }
    for (key, marking) in [("5,12,65", Marking::Presses), ("5, 12,1:05", Marking::Presses), ("5,12 65", Marking::Ticks)]
    {
        assert_eq!(marks(key, marking), Ok(vec![5.0, 12.0, 65.0]), "{key}");
    }
    assert!(marks("12,40", Marking::Presses).unwrap_err().contains("Write 12.40, or 12; 40."));
    let plan = Plan { key: "12,5; 40,2".into(), marking: Some(Marking::Presses), ..Plan::default() };
    assert_eq!(Outline::new(plan, &four_calls(1.0)).key_as_read(), "Read as 2 marks, at 12.5 s and 40.2 s.");
}

#[test]
fn the_next_task_asks_for_the_recordings_of_the_first() {
    let seconds = [("A.wav".to_owned(), 9.0), ("b.mp3".to_owned(), 9.0), ("walk.mp4".to_owned(), 9.0)].into();
    for (marking, missing) in [(Marking::Ticks, "A.wav and b.mp3"), (Marking::Presses, "walk.mp4")] {
        let plan = Plan { marking: Some(marking), ..Plan::default() };
        let first = Outline::new(plan, &four_calls(1.0)).issue(&seconds).unwrap();
        let after_reload = materials(&document(&[task_file(&first)]), &[]);
        let next = |delivery| Outline::new(Plan { delivery, ..Plan::following(&first) }, &after_reload).issue(&seconds);
        assert!(next(Delivery::Inside).unwrap_err().contains(&format!("this task needs {missing}.")));
        assert_eq!(next(Delivery::Omitted).is_ok(), marking == Marking::Ticks);
    }
}

#[test]
fn recordings_of_one_name_in_two_folders_stay_apart() {
    let recordings = [("a/clip.wav".to_owned(), Megabytes(1.0)), ("b/clip.wav".to_owned(), Megabytes(2.0))];
    let all = materials(&document(&[]), &recordings);
    let inside = Outline::new(Plan::default(), &all);
    assert!(inside.recordings() == recordings.clone().into());
    let picked = Outline::new(Plan { delivery: Delivery::Picked, ..Plan::default() }, &all);
    assert!(picked.issue(&BTreeMap::new()).unwrap_err().contains("could not tell a/clip.wav from"));
}

#[test]
fn a_corrected_key_replaces_the_task_file_under_any_name() {
    let plan = Plan { qualifying: Some("a".into()), key: "2, 4".into(), ..Plan::default() };
    let first = issued(plan).unwrap();
    let corrected =
        Plan { key: "2 5 6".into(), pass_percent: 40.0, ..Plan::following(&first) }.rekeyed(&first).unwrap();
    let old = Source::new("task (1).json", task_file(&first).bytes);
    let reports = intake(std::slice::from_ref(&old)).import.files;
    let addition = add(Known { reports, files: 1, ..Known::default() }, vec![old, task_file(&corrected)], &mut |_| ());
    let key = addition.import.corpus.collection.task(&first.task.id).unwrap().key.clone().unwrap();
    assert_eq!((key.marks, key.pass_mark, addition.files.len()), (vec![2.0, 5.0], 0.4, 1));
    assert!(Plan { key: "9".into(), ..Plan::default() }.rekeyed(&first).unwrap_err().contains("from 1 to 5"));
}
