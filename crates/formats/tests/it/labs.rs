//! Files as labs' tools write them, and files that say who and what only by their paths.

use crowdseg_formats::{Choice, Choices, Import, Role};

use crate::support::{answered, guess, import, labels, notes, refusal, sources, times};

const STUDY: &str = "tea: p1 6.5 18.25, p2 7.75; wash: p1 3.5 9.5, p2 4 9 12.5";

fn with(files: &[(&str, &str)], choose: impl FnOnce(&mut Choices)) -> Import {
    let mut choices = Choices::default();
    choose(&mut choices);
    import(&sources(files), &choices)
}

fn offered(files: &[(&str, &str)], show: fn(&Import) -> String) -> Vec<String> {
    answered(&sources(files)).iter().map(show).collect()
}

#[test]
fn tools_logs_are_read_unasked() {
    let psychopy = "film,loop.thisN,intro.rt,key.keys,key.rt,key.started,participant,session,expName,frameRate\n";
    let jspsych = "trial_type,time_elapsed,subject,stimulus,rt,response\n";
    let boris = "Observation id,Media file name,Subject,Behavior,Time\n";
    let logs = [
        [
            format!(
                "{psychopy},,[8.1],,,,p1,001,x,59.9\ntea,0,,\"['a', 'a']\",\"[6.5, 18.25]\",8.2,p1,001,x,59.9\nwash,1,,\"['a', 'a']\",\"[3.5, 9.5]\",40.2,p1,001,x,59.9\n,,,,,70.3,,,,\n"
            ),
            format!(
                "{psychopy},,[3.3],,,,p2,002,x,60.1\nwash,0,,\"['a', 'a', 'a']\",\"[4, 9, 12.5]\",3.4,p2,002,x,60.1\ntea,1,,['a'],[7.75],33.4,p2,002,x,60.1\n"
            ),
        ],
        [
            format!(
                "{jspsych}html,900,p1,<p>Hi</p>,850,a\nvideo,31000,p1,tea,\"[6500,18250]\",[]\nvideo,62000,p1,wash,\"[3500,9500]\",[]\n"
            ),
            format!(
                "{jspsych}html,700,p2,<p>Hi</p>,650,a\nvideo,31000,p2,tea,[7750],[]\nvideo,62000,p2,wash,\"[4000,9000,12500]\",[]\n"
            ),
        ],
        [
            format!(
                "{boris}tea_p1,tea,,cut,6.5\ntea_p1,tea,,cut,18.25\nwash_p1,wash,,cut,3.5\nwash_p1,wash,,cut,9.5\n"
            ),
            format!("{boris}tea_p2,tea,,cut,7.75\nwash_p2,wash,,cut,4\nwash_p2,wash,,cut,9\nwash_p2,wash,,cut,12.5\n"),
        ],
    ];
    for [first, second] in &logs {
        assert_eq!(times(&guess(&[("1.csv", first), ("2.csv", second)])), STUDY, "{first}");
    }
}

#[test]
fn a_list_of_times_for_each_film_is_a_conversation_each() {
    let text =
        "participant,tea_times,wash_times\np1,\"6.5,18.25\",\"3.5,9.5\"\np2,\"7.75,8.5\",\"4,9,12.5\"\np3,,\"2,8.5\"\n";
    let expected = "tea_times: p1 6.5 18.25, p2 7.75 8.5; wash_times: p1 3.5 9.5, p2 4 9 12.5, p3 2 8.5";
    assert_eq!(times(&guess(&[("s.csv", text)])), expected);
}

#[test]
fn an_experiments_own_rows_are_offered_for_leaving_out() {
    let mut text = "Event Index,Participant Public ID,Participant Private ID,Zone Type,Reaction Time\n".to_owned();
    for (person, presses) in [(1, "6500 18250"), (2, "7750"), (3, "7000 19000 25000")] {
        text += &format!("1,BLIND,{person},content_video,{person}0.5\n");
        text.extend(presses.split(' ').map(|time| format!("2,BLIND,{person},response_keyboard,{time}\n")));
        text += &format!("3,BLIND,{person},timelimit_screen,3000{person}\n");
    }
    assert_eq!(offered(&[("g.csv", &text)], times)[0], "g: 1 6.5 18.25, 2 7.75, 3 7 19 25");
}

#[test]
fn paths_name_who_and_what_in_any_order() {
    let marks = ["6.5\n18.25\n", "7.75\n", "3.5\n9.5\n", "4.0\n9.0\n12.5\n"];
    for pattern in ["F_P.txt", "P-F.txt", "raters/F/P.txt", "films/P/F.txt", "P/F/marks.txt", "P_F_2026-01-0N.txt"] {
        let names = [("tea", "p1"), ("tea", "p2"), ("wash", "p1"), ("wash", "p2")]
            .map(|(film, person)| pattern.replace('F', film).replace('P', person).replace('N', &person[1..]));
        let files = Vec::from_iter(names.iter().map(String::as_str).zip(marks));
        assert_eq!(times(&guess(&files)), STUDY, "{pattern}");
    }
}

#[test]
fn parts_of_paths_take_roles_and_filters_as_columns_do() {
    let files = [("a/x_1.txt", "1.5\n"), ("a/y_1.txt", "2.5\n"), ("b/x_1.txt", "3.5\n"), ("b/y_2.txt", "4.5\n")];
    let roles = [("path.folder1".into(), Role::Annotator), ("path.name1".into(), Role::Conversation)];
    assert_eq!(
        times(&with(&files, |choices| choices.all.roles = roles.clone().into())),
        "x: a 1.5, b 3.5; y: a 2.5, b 4.5"
    );
    let kept = with(&files, |choices| {
        choices.all.roles = roles.clone().into();
        choices.all.keep.insert("path.name1".into(), ["y".into()].into());
    });
    assert_eq!(times(&kept), "y: a 2.5, b 4.5");
}

#[test]
fn salamis_folders_are_songs_at_the_coarsest_level() {
    let mut files = Vec::new();
    for (song, listener) in [(3, 1), (3, 2), (4, 1), (4, 2)] {
        let track = |inner: &str| format!("0.0\tSilence\n{inner}30.0\tEnd");
        files.push((format!("{song}/textfile{listener}.txt"), track("2.5\tA, a\n5.5\tb\n")));
        files.push((
            format!("{song}/parsed/textfile{listener}_uppercase.txt"),
            track(&format!("{song}.{listener}\tA\n")),
        ));
        files.push((format!("{song}/parsed/textfile{listener}_lowercase.txt"), track("2.5\ta\n5.5\tb\n")));
    }
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let read = guess(&files);
    assert_eq!(times(&read), "3: textfile1 3.1, textfile2 3.2; 4: textfile1 4.1, textfile2 4.2");
    let both =
        read.files.iter().flat_map(|file| &file.readings).find(|it| it.sentence.contains("two conditions")).unwrap();
    assert!(
        times(&with(&files, |choices| choices.all = both.choices.clone()))
            .starts_with("3 (lowercase): textfile1 2.5 5.5")
    );
}

#[test]
fn elans_tab_export_has_no_heading() {
    let first =
        "topic\t\t00:00:00.000\t0.0\t00:00:06.500\t6.5\tone\ntopic\t\t00:00:06.500\t6.5\t00:00:30.000\t30.0\ttwo\n";
    let second = first.replace("6.5", "7.5");
    assert_eq!(times(&guess(&[("talk_p1.txt", first), ("talk_p2.txt", &second)])), "talk: p1 6.5, p2 7.5");
}

#[test]
fn conll_tags_start_segments() {
    let ann = "-DOCSTART- O\n\nWe B-go\nleft I-go\n. O\n\nIt B-rain\nrained I-rain\n";
    let bob = "# text = x\n1\tWe\t_\t_\t_\t_\t_\t_\t_\tSeg=B-seg\n2\tleft\t_\t_\t_\t_\t_\t_\t_\t_\n3\t.\t_\t_\t_\t_\t_\t_\t_\t_\n\n1\tIt\t_\t_\t_\t_\t_\t_\t_\tBeginSeg=Yes\n2\trained\t_\t_\t_\t_\t_\t_\t_\t_\n";
    let read = guess(&[("ann/note.conll", ann), ("bob/note.conllu", bob)]);
    assert_eq!(labels(&read), "note: ann 0110, bob 0010");
    assert_eq!(read.corpus.conversations[0].annotations[0].descriptions, [(1, "go".into()), (4, "rain".into())].into());
}

#[test]
fn headings_in_any_language_lead_to_an_offer() {
    let table = |cell: fn(bool) -> &'static str, marks: [[u32; 2]; 4]| {
        let passes = [("c1", "Аня"), ("c1", "Боря"), ("c2", "Аня"), ("c2", "Боря")].into_iter().zip(marks);
        let rows = passes.flat_map(|((item, who), marks)| {
            (1..=6).map(move |at| format!("{item};{who};{at};{}\n", cell(marks.contains(&at))))
        });
        format!("разговор;кто;реплика;граница\n{}", String::from_iter(rows))
    };
    let expected = "c1: Аня 01000, Боря 01000; c2: Аня 00100, Боря 00010".to_owned();
    let words = table(|is_mark| if is_mark { "да" } else { "нет" }, [[2, 6], [2, 6], [3, 6], [4, 6]]);
    let starts = table(|is_mark| if is_mark { "1" } else { "0" }, [[1, 3], [1, 3], [1, 4], [1, 5]]);
    for text in [words, starts] {
        assert!(offered(&[("d.csv", &text)], labels).contains(&expected), "{:?}", offered(&[("d.csv", &text)], labels));
    }
}

#[test]
fn a_guess_that_gives_no_study_is_asked_about() {
    for files in [&[("call01.txt", "6.5\n9.5\n"), ("call02.txt", "3.5\n8.5\n")][..], &[("track.txt", "6.5\n9.5\n")]] {
        let read = guess(files);
        assert!(read.refusals.len() == files.len() && labels(&read).contains("no two annotators"), "{}", labels(&read));
        assert!(answered(&sources(files))[0].refusals.is_empty());
    }
    let read =
        guess(&[("tea_p1.txt", "6.5\n"), ("tea_p2.txt", "7.5\n"), ("settings.txt", "volume: 3\nkeys: 13, 32\n")]);
    assert!(read.refusals.len() == 1 && read.refusals[0].file == "settings.txt", "{}", labels(&read));
    assert!(labels(&guess(&[("tea_p1.csv", "time\n"), ("tea_p2.csv", "time\n")])).contains("nobody marks"));
}

#[test]
fn a_name_may_hold_the_conversation_too() {
    let text = "id,time\ntea_p1,6.5\ntea_p1,18.25\ntea_p2,7.75\nwash_p1,3.5\nwash_p1,9.5\nwash_p2,4\nwash_p2,9\nwash_p2,12.5\n";
    assert!(offered(&[("d.csv", &text.replace("id,", "subject,"))], times).contains(&STUDY.to_owned()));
}

#[test]
fn times_may_count_frames_or_minutes() {
    assert_eq!(offered(&[("f.csv", "subject,frame\n1,150\n1,400\n2,175\n")], times)[0], "f: 1 6 16, 2 7");
    assert_eq!(times(&guess(&[("f.csv", "subject,time (min.sec)\n1,0.3\n1,1.11\n2,2.05\n")])), "f: 1 30 71, 2 125");
    assert_eq!(times(&guess(&[("f.csv", "subject,time (min)\n1,0.5\n1,1.25\n2,2.5\n")])), "f: 1 30 75, 2 150");
    let mixed =
        guess(&[("p1.csv", "time\n6.5\n18.2\n"), ("p2.csv", "time\n7.5\n19.5\n"), ("p3.csv", "time\n6400\n18300\n")]);
    assert_eq!(
        Vec::from_iter(mixed.refusals.iter().map(|it| (&*it.file, it.choice))),
        [("p3.csv", Some(Choice::TimeUnit))]
    );
}

#[test]
fn slips_in_a_table_of_presses_change_no_result() {
    let rows = String::from_iter(
        (1..=4).flat_map(|person| [10, 25, 40].map(|time| format!("p{person},film,{time}.{person}\n"))),
    );
    let read = |more: &str| guess(&[("f.csv", &format!("subject,movie,time\n{rows}{more}"))]);
    for more in ["p4,film,4040\n", "p4,film,10000000\n", "Total,,303\n", "Total,film,303\n", ",Итого,303\n"] {
        assert_eq!(labels(&read(more)), labels(&read("")), "{more}");
        assert!(notes(&read(more)).contains("(row 14)"), "{more}");
    }
    assert!(
        labels(&read("\"p4,film,50\n"))
            .starts_with("f.csv, row 14, column 'subject': the name '\"p4' starts with a stray quote")
    );
}

#[test]
fn like_files_follow_their_siblings() {
    let files = [
        ("tea_p1.csv", "nr,when\n1,6.5\n2,18.25\n"),
        ("tea_p2.csv", "nr,when\n1,-4.5\n2,-2\n"),
        ("tea_p3.csv", "nr,when\n"),
    ];
    assert_eq!(times(&guess(&files)), "tea: p1 6.5 18.25, p2, p3");
    assert_eq!(times(&guess(&[("tea_p1.txt", "6.5\t6.5\n9.5\t9.5\n"), ("tea_p2.txt", "")])), "tea: p1 6.5 9.5, p2");
}

#[test]
fn a_place_that_is_one_persons_is_a_group() {
    let read =
        guess(&[("f.csv", "subject,site,time\n1,north lab,2.5\n1,north lab,9.5\n2,south lab,3.5\n3,north lab,4.5\n")]);
    assert!(read.corpus.annotations().all(|own| own.descriptions.is_empty()));
    assert_eq!(read.corpus.attributes["2"]["site"], "south lab");
}

#[test]
fn a_system_finds_its_conversations_and_needs_no_crowd() {
    let files = [
        ("gold.csv", "doc,coder,line,label\ns1,gold,1,0\ns1,gold,2,1\ns1,gold,3,1\n"),
        ("out.csv", "doc,coder,line,label\ns1.txt,bot,1,1\ns1.txt,bot,2,0\ns1.txt,bot,3,1\n"),
    ];
    assert_eq!(labels(&with(&files, |choices| _ = choices.systems.insert("bot".into()))), "s1: gold 01, ~bot 10");
}

#[test]
fn a_corrected_word_leaves_one_text() {
    let words = Vec::from_iter(('a'..='x').map(|letter| format!("w{letter}")));
    let broken = |words: &[String], at: usize| format!("{}\n{}\n", words[..at].join(" "), words[at..].join(" "));
    let longer = [&words[..5], &["well".into()], &words[5..]].concat();
    let read = guess(&[("t_ann.txt", &broken(&words, 10)), ("t_bob.txt", &broken(&longer, 13))]);
    assert_eq!(Vec::from_iter(read.corpus.annotations().map(|own| own.marks.clone())), [[9], [11]]);
}

#[test]
fn a_saved_page_and_a_track_with_a_blank_start_are_named_for_what_they_are() {
    assert!(refusal("work.html", "<!DOCTYPE html><html></html>").to_string().contains("open it in a browser"));
    let read = guess(&[
        ("t_p1.txt", "\t12.5\ta\n12.5\t40.25\tb\n40.25\t81.5\tc\n"),
        ("t_p2.txt", "0.0\t13.5\ta\n13.5\t81.5\tb\n"),
    ]);
    assert!(labels(&read).starts_with("t_p1.txt, row 1, column 'column 1'"), "{}", labels(&read));
}

#[test]
fn what_else_a_time_could_mean_is_asked() {
    let table = |heading: &str, row: &dyn Fn(u32, u32) -> String| {
        let rows = [1, 2, 3].into_iter().flat_map(|person| [21, 69, 102, 135].map(|time| row(person, time + person)));
        format!("{heading}\n{}", String::from_iter(rows))
    };
    for text in [
        table("subject,time", &|who, time| format!("{who},{}.{:02}\n", time / 60, time % 60)),
        table("subject,time", &|who, time| format!("{who},{:02}:{:02}:00\n", time / 60, time % 60)),
        table("subject,movie_onset,press_time", &|who, time| format!("{who},{}.5,{}.5\n", 9 * who, time + 9 * who)),
        table("subject,event,time", &|who, time| format!("{who},keydown,{time}\n{who},keyup,{time}.7\n")),
    ] {
        let right = "f: 1 22 70 103 136, 2 23 71 104 137, 3 24 72 105 138".to_owned();
        assert!(offered(&[("f.csv", &text)], times).contains(&right), "{text}");
    }
}

#[test]
fn times_side_by_side_find_their_people() {
    assert_eq!(
        times(&guess(&[("f.csv", "6.5,18.25,30.5,0\n7.75,19.5,0,0\n5.5,17.5,29.5,40.5\n")])),
        "f: row 1 6.5 18.25 30.5, row 2 7.75 19.5, row 3 5.5 17.5 29.5 40.5"
    );
    assert_eq!(
        times(&guess(&[("f.csv", "ID,age,press1,press2\n7,31,6.5,18.25\n9,24,7.75,\n")])),
        "f: 7 6.5 18.25, 9 7.75"
    );
    let grouped = "tea,,wash,\np1,p2,p1,p2\n6.5,7.75,3.5,4\n18.25,,9.5,9\n,,,12.5\n";
    assert!(
        offered(&[("f.csv", grouped)], times).contains(&STUDY.to_owned()),
        "{:?}",
        offered(&[("f.csv", grouped)], times)
    );
    let track = |inner: f64| format!("0.000 {inner} verse one\n{inner} 30.5 chorus\n");
    assert_eq!(times(&guess(&[("tea_p1.lab", &track(6.5)), ("tea_p2.lab", &track(7.75))])), "tea: p1 6.5, p2 7.75");
}

#[test]
fn texts_are_cut_at_slashes_and_between_documents() {
    assert_eq!(
        labels(&guess(&[
            ("t_ann.txt", "so we / left and / it / rained"),
            ("t_bob.txt", "so / we left / and it / rained")
        ])),
        "t: ann 01011, bob 10101"
    );
    let text = "# newdoc id = a\nWe B\nleft I\n# newdoc id = b\nIt B\nrained B\n";
    assert_eq!(labels(&guess(&[("ann.conll", text), ("bob.conll", text)])), "a: ann 0, bob 0; b: ann 1, bob 1");
}

#[test]
fn a_comma_parts_two_times_where_it_parts_more_in_another_cell() {
    let read = |first: &str, second: &str| {
        times(&guess(&[("f.csv", &format!("participant,video,times\np1,tea,\"{first}\"\np2,tea,\"{second}\"\n"))]))
    };
    assert_eq!(read("6500,18250,30500", "6750,18500"), "tea: p1 6.5 18.25 30.5, p2 6.75 18.5");
    assert_eq!(read("6,18,30", "7,19"), "tea: p1 6 18 30, p2 7 19");
    assert_eq!(read("6,5; 18,25; 30,5", "7,75"), "tea: p1 6.5 18.25 30.5, p2 7.75");
}
