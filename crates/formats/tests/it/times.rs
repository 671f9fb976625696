//! Marks in time, conditions and groups.

use crowdseg_formats::{Choice, Choices, Export, Role, Source, TimeUnit, export, read};

use crate::support::{answered, guess, import, labels, notes, refusal, sources, times};

const FILM: &str = "film: p1 6.5 18.25, p2 7.75";

#[test]
fn one_study_in_many_spellings() {
    let one_file = [
        "participant,time\np1,6.5\np1,18.25\np2,7.75\n",
        "Pilot study;\n\nSubject;Time (s)\np1;6,5\np1;18,25\np2;7,75\n",
        "subid\tMS\np1\t6500\np1\t18250\np2\t7750\n",
        "subject,timestamp\np1,6500\np1,18250\np2,7750\n",
        "subject,rt_ms\np1,\"6,500\"\np1,\"18,250\"\np2,\"7,750\"\n",
        "coder,onset\np1,0:06.5\np1,00:00:18.25\np2,0:07.75\n",
        "who,when\np1,6.5\np1,18.25\np2,7.75\n",
        "subject,press,time,response\np1,1,6.5,space\np1,2,18.25,space\np2,1,7.75,space\n",
        "subject,time,response\np1,6.5,1\np1,18.25,1\np2,7.75,1\n",
        "subject,key_resp.rt\np1,\"[6.5, 18.25]\"\np2,[7.75]\n",
        "subject,t1,t2\np1,6.5,18.25\np2,7.75,\n",
        "p1,p2\n6.5,7.75\n18.25,\n",
        "p1: 6.5, 18.25\np2: 7.75\n",
        "p1: 0:06.5, 0:18.25\np2: 0:07.75\n",
        "subject,time\np1,0\np1,6.5\np1,18.25\np1,30\np2,0\np2,7.75\np2,30\n",
        "coder,start,end,label\np1,0,6.5,a\np1,6.5,18.25,b\np1,18.25,30,c\np2,0.2,7.75,a\np2,7.75,29,b\n",
        "coder,onset,duration\np1,0,6.5\np1,6.5,11.75\np1,18.25,11.75\np2,0,7.75\np2,7.75,22.25\n",
        r#"[{"subject": "p1", "times": [6.5, 18.25]}, {"subject": "p2", "times": [7.75]}]"#,
        r#"{"p1": [6.5, 18.25], "p2": [7.75]}"#,
        "Observation id,Description,Media file,Total length,Subject,Behavior,Start (s),Stop (s),Duration (s)\np1,,film,30,No focal subject,cut,6.5,6.5,0\np1,,film,30,No focal subject,cut,18.25,18.25,0\np2,,film,30,No focal subject,cut,7.75,7.75,0\n",
    ];
    let layer = |points: &str| {
        format!(
            r#"<?xml version="1.0"?><!DOCTYPE sonic-visualiser><sv><data><model sampleRate="100"/><dataset>{points}</dataset></data></sv>"#
        )
    };
    let layers =
        [layer(r#"<point frame="650" label="New Point"/><point frame="1825"/>"#), layer(r#"<point frame="775"/>"#)];
    let a_file_each = [
        ["6.5\n18.25\n", "7.75\n"],
        ["6,5\n18,25\n", "0:07.75\n"],
        ["time\n6.5\n18.25\n", "time\n7.75"],
        [
            "0.000000\t6.500000\tstart\n\\\t100.0\t900.0\n6.500000\t18.250000\t\n18.250000\t30.000000\tend\n",
            "0,000\t7,750\tA\n7,750\t30,000\tB\n",
        ],
        ["6.500000\t6.500000\t\n18.250000\t18.250000\t\n", "7.750000\t7.750000\tcut\n"],
        ["0.0\tSilence\n6.5\tA\n18.25\tB\n30.1\tEnd", "0.0\tSilence\n7.75\tA\n30.0\tEnd"],
        ["0.0,1,6.5,A\n6.5,2,11.75,B\n18.25,1,11.75,A\n", "0.0,1,7.75,A\n7.75,2,22.25,B\n"],
        [&layers[0], &layers[1]],
    ];
    let mut all: Vec<Vec<(&str, &str)>> = one_file.iter().map(|&text| vec![("film.csv", text)]).collect();
    all.extend(a_file_each.iter().map(|&[first, second]| vec![("film_p1.txt", first), ("film_p2.txt", second)]));
    let wrong = all.iter().map(|files| (files, times(&guess(files)))).filter(|(_, found)| found != FILM);
    let wrong: Vec<String> = wrong.map(|(files, found)| format!("{files:?}\n  => {found}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_stimulus_lasts_as_the_firmest_source_says() {
    let presses = ("p.csv", "subject,movie,time\n1,walk.mp4,-2.5\n1,walk.mp4,3.4\n2,walk.mp4,7.6\n3,walk.mp4,NA\n");
    let lasts = |files: &[(&str, &str)], choose: fn(&mut Choices)| {
        let mut choices = Choices::default();
        choose(&mut choices);
        let read = import(&sources(files), &choices);
        (read.corpus.conversations[0].timeline.unwrap().duration, labels(&read), notes(&read))
    };
    let (duration, labels, notes) = lasts(&[presses], |_| ());
    assert_eq!((duration, &*labels), (7.6, "walk.mp4: 1 0010000, 2 0000001, 3 0000000"));
    assert!(notes.contains("1 mark before the start or after the end") && notes.contains("no stated duration"));
    let table = ("films.csv", "film,duration\nwalk,0:12\n");
    assert_eq!(lasts(&[presses], |choices| _ = choices.recordings.insert("media/Walk.webm".into(), 20.5)).0, 20.5);
    assert_eq!(lasts(&[presses, table], |choices| _ = choices.recordings.insert("walk.mp4".into(), 20.5)).0, 12.0);
    assert_eq!(lasts(&[presses, table], |choices| choices.duration = Some(5.0)).1, "walk.mp4: 1 0010, 2 0000, 3 0000");
    assert_eq!(lasts(&[("p.csv", "subject,time,movie_duration\n1,3.4,9.5\n1,6,9.5\n2,7.6,9.5\n")], |_| ()).0, 9.5);
}

#[test]
fn a_file_with_only_a_heading_is_someone_who_pressed_nothing() {
    let read = guess(&[("film_p1.csv", "time\n6.5\n9\n"), ("film_p2.csv", "time\n"), ("film_p3.txt", "time")]);
    assert_eq!(times(&read), "film: p1 6.5 9, p2, p3");
    assert!(read.corpus.annotations().all(|annotation| annotation.is_complete(8)));
}

#[test]
fn with_timed_utterances_a_press_goes_to_the_nearest_gap() {
    let transcript = ("talk.csv", "start,end,text\n0,3,a\n5,5.5,b\n9,12,c\n12,15,d\n");
    let read = guess(&[transcript, ("p.csv", "subject,time\n1,4.9\n1,8.8\n2,11.1\n2,14.8\n")]);
    assert_eq!((labels(&read), times(&read)), ("talk: 1 110, 2 001".into(), "talk: 1 4.9 8.8, 2 11.1".into()));
    assert!(notes(&read).contains("1 mark was left out for being nearer to the start or the end"));
}

#[test]
fn conditions_part_passes_and_constants_give_groups() {
    let text = "subject,age,film,round,time\n1,old,a,x,5.5\n1,old,a,x,9.5\n1,old,a,y,2.5\n1,old,a,y,8.5\n2,young,a,x,6.5\n2,young,a,y,1.5\n2,young,a,y,3.5\n3,old,a,x,4.5\n";
    let read = guess(&[("p.csv", text), ("people.csv", "subject,hand,email\n1,left,a@x\n9,left,b@x\n")]);
    assert!(notes(&read).contains("'email' cannot form groups"));
    assert_eq!(times(&read), "a (x): 1 5.5 9.5, 2 6.5, 3 4.5; a (y): 1 2.5 8.5, 2 1.5 3.5");
    let second = &read.corpus.conversations[1];
    assert_eq!((&*second.stimulus, &*second.conditions["round"], second.utterances), ("a", "y", 10));
    assert_eq!(
        format!("{:?}", read.corpus.attributes),
        r#"{"1": {"age": "old", "hand": "left"}, "2": {"age": "young"}, "3": {"age": "old"}}"#
    );

    let by_name =
        ["a_p1_coarse.txt", "a_p1_fine.txt", "a_p2_coarse.txt", "a_p2_fine.txt"].map(|name| (name, "time\n2.5\n"));
    assert_eq!(times(&guess(&by_name)), "a (coarse): p1 2.5, p2 2.5; a (fine): p1 2.5, p2 2.5");
    let between = guess(&[("p.csv", "subject,grain,time\n1,c,5.5\n2,f,2.5\n2,f,4.5\n3,c,1.5\n")]);
    assert_eq!(times(&between), "p (c): 1 5.5, 3 1.5; p (f): 2 2.5 4.5");
}

#[test]
fn each_condition_has_its_stimuluss_transcript_and_reference() {
    let marks = "story,coder,level,line\ns,ann,low,1\ns,ann,low,2\ns,ann,high,2\ns,bob,low,1\ns,bob,high,3\n";
    let read = guess(&[("m.csv", marks), ("s.txt", "a\nb\nc\nd\n"), ("r.csv", "story,coder,line\ns,gold,2\n")]);
    assert_eq!(labels(&read), "s (high): ann 010, bob 001, *gold 010; s (low): ann 110, bob 100, *gold 010");
}

#[test]
fn what_is_unsure_about_times_is_asked() {
    let first = |text: &str| Vec::from_iter(answered(&sources(&[("f.csv", text)])).iter().take(2).map(times));
    let twice = "subject,time\n1,5.5\n1,20.5\n1,40.5\n1,4.5\n1,21.5\n1,39.5\n";
    assert!(refusal("f.csv", twice).found.contains("start over in row 5"));
    assert_eq!(first(twice), ["f: 1 4.5 5.5 20.5 21.5 39.5 40.5"]);
    assert_eq!(first("subject,time\n1,900\n1,1800\n2,950\n"), ["f: 1 900 1800, 2 950", "f: 1 0.9 1.8, 2 0.95"]);
    assert!(
        refusal("f.csv", "subject,event,time\n1,video_start,0.5\n1,press,4.5\n1,press,9.5\n")
            .found
            .contains("'video_start'")
    );
    assert!(refusal("f.csv", "subject,time\n1,1767000000.5\n1,1767000009.5\n").found.contains("is a date"));
    assert_eq!(refusal("f.csv", "subject,time\n1,0:05\n1,900:00:00\n").choice, Some(Choice::BinSeconds));
}

#[test]
fn what_is_chosen_about_times_is_obeyed() {
    let with = |text: &str, choose: fn(&mut Choices)| {
        let mut choices = Choices::default();
        choose(&mut choices);
        times(&import(&sources(&[("f.csv", text)]), &choices))
    };
    let segments = "annotator,start,end\na,0,4\na,4,9\nb,0,6\nb,6,9\n";
    assert_eq!(with(segments, |choices| choices.all.bin_seconds = Some(2.0)), "f: a 4, b 6");
    assert_eq!(
        with("coder,at\na,4\na,9\nb,6\n", |choices| _ = choices.all.roles.insert("at".into(), Role::Time)),
        "f: a 4 9, b 6"
    );
    assert_eq!(
        with("coder,time\na,400\nb,600\n", |choices| choices.all.time_unit = Some(TimeUnit::Milliseconds)),
        "f: a 0.4, b 0.6"
    );
    let both = |choices: &mut Choices| {
        choices.all.roles = [("a".into(), Role::Conversation), ("b".into(), Role::Conversation)].into()
    };
    assert_eq!(with("coder,a,b,time\nx,1,1,2.5\nx,1,2,3.5\n", both), "1 / 1: x 2.5; 1 / 2: x 3.5");
}

#[test]
fn files_names_are_split_so_that_marks_agree_and_can_be_swapped() {
    let files = [
        ("ada/tea.txt", "5.1\n20.2\n"),
        ("ada/wash.txt", "11.5\n33.0\n"),
        ("ben/tea.txt", "5.6\n19.7\n"),
        ("ben/wash.txt", "12.1\n32.4\n"),
    ];
    assert_eq!(times(&guess(&files)), "tea: ada 5.1 20.2, ben 5.6 19.7; wash: ada 11.5 33, ben 12.1 32.4");
    let mut choices = Choices::default();
    choices.swap_names = true;
    assert!(times(&import(&sources(&files), &choices)).starts_with("ada: tea 5.1 20.2, wash 11.5 33"));
}

#[test]
fn times_join_a_base_and_survive_exports() {
    let base = guess(&[("film.csv", "subject,time,duration\np1,6.2,12\np2,3.9,12\n")]);
    let later = read(
        &[Source::new("film_p3.txt", b"time\n2.2\n15\n".to_vec())],
        &base.corpus,
        &Choices::default(),
        &mut |_| (),
    );
    assert_eq!(times(&later), "film: p1 6.2, p2 3.9, p3 2.2");
    for &format in Export::LOSSLESS {
        assert_eq!(
            labels(&import(&export(&base.corpus, format).unwrap(), &Choices::default())),
            labels(&base),
            "{format:?}"
        );
    }
}

#[test]
fn a_label_track_whose_first_cell_is_broken_keeps_its_first_mark_or_is_refused() {
    for broken in ["inf", "#DIV/0!", "about 12.5"] {
        let track = format!("{broken}\t12.5\tcut\n40.25\t40.25\tfade\n81.5\t81.5\tcut\n");
        let read = import(&sources(&[("track.txt", &track)]), &Choices::default());
        let marks: Vec<_> = read.corpus.annotations().map(|annotation| annotation.times.len()).collect();
        assert!(marks == [3] || (marks.is_empty() && read.refusals.len() == 1), "{broken}: {marks:?}");
    }
}

#[test]
fn an_export_keeps_its_times_when_its_headings_are_retyped() {
    let rows = "film,p1,1,0,1,,1,3\nfilm,p1,2,1,2,1.75,1,3\nfilm,p2,1,1,1,1.25,1,3\nfilm,p2,2,0,2,,1,3\n";
    let heading =
        "conversation,annotator,utterance,label,seconds,crowdseg_times,crowdseg_bin_seconds,crowdseg_duration";
    for heading in [heading.to_owned(), heading.to_uppercase(), heading.replace('_', " ")] {
        assert_eq!(times(&guess(&[("a.csv", &format!("{heading}\n{rows}"))])), "film: p1 1.75, p2 1.25", "{heading}");
    }
}
