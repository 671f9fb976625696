use crowdseg_analysis::export::Product;
use crowdseg_analysis::{Method, Project};
use crowdseg_core::consensus::BoundaryCount;
use crowdseg_core::{Conversation, Timeline};
use crowdseg_formats::{Export, Source};

use super::{analysed, file, project, text};
use crate::computed;

/// Five viewers. All press near 10, 30 and 50 s, three near 20 s and two near 40 s; the first also at 0.5 s.
fn film() -> Project {
    let timeline = Timeline::new(60.0, 1.0);
    let viewer = |who: u32| {
        let events = [(0.5, 1), (10.0, 5), (20.0, 3), (30.0, 5), (40.0, 2), (50.0, 5)];
        let times = events.into_iter().filter(|event| who < event.1).map(|event| event.0 + f64::from(who) / 20.0);
        timeline.annotation(&format!("p{who}"), times)
    };
    let mut film = Conversation::new("film", 60, (0..5).map(viewer).collect());
    film.timeline = Some(timeline);
    film.references.push(timeline.annotation("gold", [8.0, 28.0, 48.0]));
    project([film])
}

fn seconds(project: &Project) -> Vec<u32> {
    analysed(project).adjudicated(0, Method::Consensus).unwrap().iter().map(|site| site + 1).collect()
}

#[test]
fn a_number_of_boundaries_takes_the_best_supported_and_is_stated() {
    let mut work = film();
    let mut with = |count| {
        work.settings.boundary_count = Some(count);
        (seconds(&work), file(&work, Product::Methods))
    };
    for number in 1..=6 {
        assert_eq!(with(BoundaryCount::Exactly(number)).0.len(), number as usize);
    }
    let (found, paragraph) = with(BoundaryCount::Exactly(3));
    assert_eq!(found, [10, 30, 50]);
    assert!(paragraph.contains("Each conversation was given 3 boundaries."), "{paragraph}");
    // The viewers made 6, 5, 4, 3 and 3 marks.
    let (found, paragraph) = with(BoundaryCount::Median);
    assert_eq!(found, [10, 20, 30, 50]);
    assert!(paragraph.contains("as many boundaries as its median annotator marked."));
    assert!(with(BoundaryCount::Exactly(50)).1.contains("50 boundaries, except for 1 where the marks"));
}

#[test]
fn a_reaction_time_moves_the_voters_and_the_decisions_on_their_marks_alone() {
    let mut work = film();
    work.settings.boundary_count = Some(BoundaryCount::Exactly(4));
    work.rule("film", 19, Some(false));
    work.rule("film", 44, Some(true));
    assert_eq!(seconds(&work), [10, 30, 45, 50]);
    work.settings.reaction_seconds = 2.0;
    assert_eq!(seconds(&work), [8, 28, 45, 48]);
    let conversation = analysed(&work).conversations()[0].clone();
    let first = Vec::from_iter(conversation.annotations[0].times.iter().map(|mark| mark.seconds));
    assert_eq!((first, &conversation.references[0].marks), (vec![8.0, 18.0, 28.0, 38.0, 48.0], &vec![7, 27, 47]));
    assert!(file(&work, Product::Methods).contains("A reaction time of 2 s was taken off"));
    // On two viewers' marks, and on a boundary of the reference.
    work.rule("film", 37, Some(true));
    work.rule("film", 27, Some(false));
    work.settings.reaction_seconds = 0.0;
    let work = Project::from_json("p", work.to_json().as_bytes()).unwrap();
    assert_eq!((seconds(&work), work.review().decision("film", 27)), (vec![10, 30, 40, 45, 50], Some(false)));

    let mut untimed = project([text("one", &["4 10", "4 10"])]);
    untimed.settings.reaction_seconds = 1.0;
    assert!(untimed.edited().conflicts[0].contains("given as times"));
    assert!(!file(&untimed, Product::Methods).contains("reaction"));
}

#[test]
fn beside_a_transcript_it_gives_what_earlier_presses_would() {
    let read = |late: f64| {
        let lines = String::from_iter((0..10).map(|at| format!("talk,line {at},{},{}\n", 3 * at, 3 * at + 3)));
        let press = |(who, time, kind): (&str, f64, &str)| format!("{who},talk,{:.1},{kind}\n", time + late);
        let presses =
            [("a", 0.2, "x"), ("a", 6.2, "y"), ("a", 18.4, "z"), ("b", 5.9, "y"), ("b", 21.1, "z")].map(press);
        let files = [
            Source::new("transcript.csv", format!("conversation,text,start,end\n{lines}").into_bytes()),
            Source::new("presses.csv", format!("subject,film,time,description\n{}", presses.concat()).into_bytes()),
        ];
        Project::new(crowdseg_formats::read(&files, &Default::default(), &Default::default(), &mut |_| ()).corpus)
    };
    let (prompt, mut late) = (read(0.0), read(2.0));
    assert_eq!(
        [&prompt, &late].map(|it| it.corpus.conversations[0].annotations[0].marks.clone()),
        [vec![1, 5], vec![0, 2, 6]]
    );
    late.settings.reaction_seconds = 2.0;
    assert_eq!((late.edited().corpus, late.edited().conflicts), (prompt.corpus, Vec::new()));
    assert!(file(&late, Product::Methods).contains("A reaction time of 2 s"));
}

#[test]
fn the_kernel_is_the_gaussians_standard_deviation() {
    let mut work = film();
    work.settings.kernel = 2.5;
    let table = computed(&work.analysis(), "density");
    let expected: f64 = (0..5).map(|who| (-0.5 * ((3.0 - f64::from(who) / 20.0) / 2.5).powi(2)).exp()).sum();
    let at_53_s = table.row(52)[table.column("density").unwrap()].number().unwrap();
    assert!((at_53_s - expected).abs() < 0.01, "{at_53_s} {expected}");
    assert!(file(&work, Product::Methods).contains("(SD 2.5 s)"));
}

#[test]
fn a_track_has_the_boundaries_own_times_in_bins_of_any_width() {
    let mut work = film();
    work.settings.boundary_count = Some(BoundaryCount::Exactly(3));
    work.settings.bin_seconds = Some(4.0);
    let expected = "onset\tduration\ttrial_type\n0\t10\tsegment\n10\t20\tsegment\n30\t20\tsegment\n50\t10\tsegment\n";
    assert_eq!(file(&work, Product::Labels(Export::Events)), expected);
    assert!(
        file(&work, Product::Labels(Export::Lab)).starts_with("0.000000\t10.000000\tsegment\n10.000000\t30.000000\t")
    );
}

#[test]
fn narrow_bins_give_a_small_crowds_own_times_and_wide_ones_keep_a_decisions() {
    let timeline = Timeline::new(120.0, 1.0);
    let listeners = [("a", [12.32, 41.72, 92.48]), ("b", [12.28, 41.66, 92.51])];
    let mut song =
        Conversation::new("song", 120, listeners.map(|(name, times)| timeline.annotation(name, times)).into());
    song.timeline = Some(timeline);
    let mut work = project([song]);
    let onsets = |work: &Project| {
        let events = file(work, Product::Labels(Export::Events));
        Vec::from_iter(events.lines().skip(2).map(|line| line.split('\t').next().unwrap().parse::<f64>().unwrap()))
    };
    work.settings.bin_seconds = Some(0.1);
    assert_eq!(analysed(&work).boundaries(0, Method::Consensus).unwrap(), [122, 416, 924]);
    assert_eq!(onsets(&work)[..2], [12.3, 41.69]);
    work.rule("song", 632, Some(true));
    work.settings.bin_seconds = Some(5.0);
    assert_eq!(onsets(&work)[2], 63.3);
}
