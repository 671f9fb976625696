//! Files as people and their tools write them, read with no choice made.

use crowdseg_formats::{Choices, Source, write};

use crate::support::{guess, import, labels, textgrid};

const CALL: &str = "call: ann 010, bob 100";
const TRANSCRIPT: &str = "A: hello there\nB: well, hello\nA: about the rent\nB: not again\n";

/// Single files that all hold `CALL`.
pub const SAME: &[(&str, &str)] = &[
    ("call.csv", "ann,bob\n0,1\n1,0\n0,0\n1,1\n"),
    ("call.csv", "ann,bob\n,x\nx,\n,\n,\n"),
    ("call.csv", "ann;bob\r1;1\r1;2\r2;2\r2;2"),
    ("call.csv", "turn,ann,bob\n1,1,1\n2,,2\n3,2,\n4,,\n# end"),
    ("call.csv", "sep=;\nRound 2;;\n\n#;ann;bob;;\n1;0,0;1,0\n2;1,0;0,0\n\n3;0;0\n4;1;1\nTotal;2;2\n"),
    (
        "call.csv",
        "Exported,2026-01-01\nUtterance,Speaker,ann,bob,Mean,Notes\n1,A,0,1,.5,\n2,B,1,0,.5,hm\n3,A,0,0,0,\n4,B,1,1,1,\n",
    ),
    (
        "call.csv",
        "id,utterance,ann,bob,n\n3.1,\"well, so\",0,x,1\n3.2,\"a \"\"b\"\"\nc\",1,,1\n4.1,fine,0,,0\n4.2,bye,1,x,2\n",
    ),
    ("call.tsv", "text\tann\tbob\n\"so he said\t0\t1\nand left\"\t1\t0\nwell\t0\t0\nbye\t1\t1\n"),
    ("call.txt", "\"ann\" \"bob\"\n\"1\" FALSE TRUE\n\"2\" TRUE FALSE\n\"3\" FALSE FALSE\n\"4\" TRUE TRUE\n"),
    ("call.csv", "\"\",\"ann\",\"bob\"\n\"1\",0,1\n\"2\",1,0\n\"3\",0,0\n\"4\",1,1\n"),
    ("call.csv", "utterance,ann,bob\n1,-,x\n2,x,-\n3,-,-\n4,x,x\n"),
    ("call.csv", "turn,participant,text,ann,bob,is_question\n1,A,hi,,x,0\n2,B,so,x,,1\n3,A,ok,,,0\n4,B,bye,,,0\n"),
    ("x.csv", "HITId,WorkerId,Answer.cb1,Answer.cb2,Answer.cb3,Answer.cb4\ncall,ann,,2,,4\ncall,bob,1,,,\n"),
    ("call.csv", "ann,0,1,0,1\nbob,1,0,0,1\n"),
    ("call.csv", ",1,2,3,4\nann,0,1,0,1\nbob,1,0,0,1\n"),
    ("call.csv", "rater,u1,u2,u3,u4\nann,,x,,\nbob,x,,,\n"),
    ("call.tsv", "Coder\tMasses\nann\t2\t2\nbob\t1\t3\n"),
    ("call.csv", "Coder,Positions\nann,1,1,2,2\nbob,1,2,2,2\n"),
    ("call.csv", "coder,start,end,label\nann,1,2,hello\nann,3,4,rent\nbob,1,1,hi\nbob,2,4,rest\n"),
    ("call.csv", "coder,start,end\nann,0,2\nann,2,4\nbob,0,1\nbob,1,4\n"),
    (
        "x.csv",
        "Dialogue ID,Rater Name,Turn No.,is_boundary\ncall,ann,1,N\n,,2,Y\n,,3,N\n,,4,Y\n,bob,1,Y\n,,2,N\n,,3,N\n,,4,Y\n",
    ),
    (
        "x.csv",
        "doc,coder,line,segment\ncall,ann,1,1\ncall,ann,2,1\ncall,ann,3,2\ncall,ann,4,2\ncall,bob,1,1\ncall,bob,2,2\ncall,bob,3,2\ncall,bob,4,2\n",
    ),
    (
        "x.csv",
        "doc,coder,line,starts_segment\ncall,ann,1,1\ncall,ann,2,0\ncall,ann,3,1\ncall,ann,4,0\ncall,bob,1,1\ncall,bob,2,1\ncall,bob,3,0\ncall,bob,4,0\n",
    ),
    (
        "call.csv",
        "worker,sentence,answer\nann,hi,0\nann,so,1\nann,ok,0\nann,bye,1\nworker,sentence,answer\nbob,hi,1\nbob,so,0\nbob,ok,0\nbob,bye,1\n",
    ),
    (
        "x.tsv",
        "INPUT:task\tOUTPUT:result\tGOLDEN:result\tASSIGNMENT:task_id\tASSIGNMENT:worker_id\tASSIGNMENT:status\ncall_1\tfalse\t\tf1\tann\tAPPROVED\ncall_2\ttrue\ttrue\tf2\tann\tAPPROVED\ncall_3\tfalse\t\tf3\tann\tAPPROVED\ncall_4\ttrue\t\tf4\tann\tAPPROVED\ncall_1\ttrue\t\tf1\tbob\tSUBMITTED\ncall_2\tfalse\ttrue\tf2\tbob\tSUBMITTED\ncall_3\tfalse\t\tf3\tbob\tSUBMITTED\ncall_3\ttrue\t\tf3\teve\tREJECTED\n",
    ),
    (
        "x.csv",
        "HITId,WorkerId,AssignmentStatus,Input.doc_id,Answer.b1,Answer.b2,Answer.b3,Answer.b4,Answer.comment,Approve\nH,ann,Approved,call,,on,,,fun\nH,bob,Submitted,call,on\nH,eve,Rejected,call,on,on\n",
    ),
    (
        "x.csv",
        "HITId,WorkerId,Answer.start1,Answer.end1,Answer.desc1,Answer.start2,Answer.end2,Answer.desc2,Answer.start3,Answer.end3\ncall,ann,1,2,hello,3,4,rent,{},{}\ncall,bob,1,1,hi,2,4,rest,,\n",
    ),
    (
        "x.csv",
        "HITId,WorkerId,Answer.q1.no,Answer.q1.yes,Answer.q2.no,Answer.q2.yes,Answer.q3.no,Answer.q3.yes,Answer.q4.no,Answer.q4.yes\ncall,ann,true,false,false,true,true,false,false,true\ncall,bob,false,true,true,false,true,false,false,true\n",
    ),
    (
        "x.csv",
        "HITId,WorkerId,Answer.taskAnswers\ncall,ann,\"[{\"\"u1\"\":{\"\"on\"\":false},\"\"u2\"\":{\"\"on\"\":true},\"\"u3\"\":{\"\"on\"\":false},\"\"u4\"\":{\"\"on\"\":true}}]\"\ncall,bob,\"[{\"\"b\"\":{\"\"1\"\":true,\"\"2\"\":false,\"\"3\"\":false}}]\"\n",
    ),
    ("x.json", r#"{"items": {"call": {"ann": [2, 2], "bob": [1, 3]}}, "segmentation_type": "linear"}"#),
    ("x.json", r#"{"call": {"ann": [0, 1, 0, 1], "bob": [1, 0, 0, 1]}}"#),
    (
        "x.jsonl",
        "{\"doc\":\"call\",\"coder\":\"ann\",\"labels\":[0,1,0,1]}\n{\"labels\":[1,0,0,1],\"doc\":\"call\",\"coder\":\"bob\"}\n",
    ),
    (
        "call.json",
        r#"{"turn": {"0": 1, "1": 2, "2": 3, "3": 4}, "ann": {"0": 0, "1": 1, "2": 0, "3": 1}, "bob": {"0": 1, "1": 0, "2": 0, "3": 1}}"#,
    ),
    ("call.json", r#"{"columns": ["ann", "bob"], "index": [0, 1, 2, 3], "data": [[0, 1], [1, 0], [0, 0], [1, 1]]}"#),
    (
        "call.json",
        r#"{"version": "a", "data": [{"turn": 1, "ann": false, "bob": true}, {"turn": 2, "ann": true, "bob": false}, {"turn": 3, "ann": false, "bob": false}, {"turn": 4, "ann": true, "bob": null}]}"#,
    ),
    (
        "x.json",
        r#"[{"id": 7, "data": {"title": "call", "text": "hi 😀\nso\nthe rent\nbye"}, "annotations": [{"completed_by": {"email": "ann"}, "result": [{"to_name": "text", "type": "labels", "value": {"start": 0, "end": 8, "labels": ["Segment"]}}]}, {"completed_by": "bob", "result": [{"to_name": "text", "type": "labels", "value": {"start": 6, "end": 20, "labels": ["Rest"]}}]}, {"completed_by": 3, "was_cancelled": true, "result": []}]}]"#,
    ),
];

#[test]
fn one_corpus_in_many_spellings() {
    let wrong = SAME.iter().map(|&file| (file.1, labels(&guess(&[file])))).filter(|(_, found)| found != CALL);
    let wrong: Vec<_> = wrong.map(|(text, found)| format!("{text}\n  => {found}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn one_corpus_in_several_files() {
    let speech: &[_] = &[(2.0, "hi"), (4.0, "so"), (6.0, "the rent"), (8.0, "bye")];
    let ann = textgrid(&[("utterances", speech), ("topics", &[(4.1, "a"), (8.0, "b")])]);
    let bob = textgrid(&[("utterances", speech), ("topics", &[(1.9, ""), (8.0, "")])]);
    let subtitles = "1\n00:00:00,000 --> 00:00:02,000\nhi\n\n2\n00:00:02,000 --> 00:00:04,000\nso\n\n3\n00:00:04,000 --> 00:00:06,000\nok\n\n4\n00:00:06,000 --> 00:00:08,000\nbye\n";
    let untimed = textgrid(&[("ann", &[(4.1, "a"), (8.0, "b")]), ("bob", &[(2.2, "a"), (8.0, "b")])]);
    let cases: &[&[(&str, &str)]] = &[
        &[("call.txt", TRANSCRIPT), ("answers", "ann: 2\nbob: 1, 4")],
        &[
            ("call_transcript.txt", TRANSCRIPT),
            ("call.csv", "Timestamp,Name,Where do the topics end?\n1/2/26 10:00,ann,2\n1/2/26 10:05,bob,\"1; 4\"\n"),
        ],
        &[("transcript.txt", TRANSCRIPT), ("m.csv", "story,subject,word_number\ncall,ann,1\ncall,bob,0\n")],
        &[
            ("call.txt", TRANSCRIPT),
            ("b.csv", "HITId,WorkerId,Input.call,Answer.breaks\nH,ann,call,utt2|utt4\nH,bob,call,utt1\n"),
        ],
        &[("call.csv", "id,text\n3.1,a\n3.2,b\n4.1,c\n4.2,d\n"), ("marks.csv", "coder,utterance\nann,3.2\nbob,3.1\n")],
        &[("call.txt", TRANSCRIPT), ("call/ann.txt", "2"), ("call/bob.txt", "1\n4\n")],
        &[
            ("call/ann.csv", "utterance,label\n1,0\n2,1\n3,0\n4,1\n"),
            ("call/bob.csv", "utterance,label\n1,1\n2,0\n3,0\n4,1\n"),
        ],
        &[("ann/call.csv", "label\n0\n1\n0\n1\n"), ("bob/call.csv", "label\n1\n0\n0\n1\n")],
        &[
            ("ann.csv", "doc,turn,label\ncall,1,0\ncall,2,1\ncall,3,0\ncall,4,1\n"),
            ("bob.csv", "doc,turn,label\ncall,1,1\ncall,2,0\ncall,3,0\n"),
        ],
        &[("ann-call.txt", "a, b\nc, d\n---\ne\nf\n"), ("bob-call.txt", "a, b\n---\nc, d\ne\nf\n")],
        &[("call.txt", TRANSCRIPT), ("m.csv", "doc,ann,bob\ncall,\"2, 4\",\"1, 4\"\n")],
        &[("call.txt", TRANSCRIPT), ("m.csv", "ann,bob\n2,1\n4,4\n")],
        &[("call (ann).txt", "a\nb\n==\nc\nd"), ("call (bob).txt", "a\n==\nb\nc\nd")],
        &[("call/ann.csv", "turn,label\n1,0\n2,1\n3,0\n4,1\n"), ("call/bob.csv", "turn,label\n1,1\n2,0\n3,0\n")],
        &[("call_ann.TextGrid", &ann), ("call_bob.TextGrid", &bob)],
        &[("call.srt", subtitles), ("call.TextGrid", &untimed), ("call.wav", "")],
        &[("call.srt", subtitles), ("call.csv", "annotator,start time,end time\nann,0,4.2\nann,4.2,8\nbob,2.1,8\n")],
    ];
    let wrong: Vec<_> =
        cases.iter().map(|files| (files, labels(&guess(files)))).filter(|(_, found)| found != CALL).collect();
    assert!(wrong.is_empty(), "{}", wrong.iter().map(|case| format!("{case:?}\n")).collect::<String>());
}

#[test]
fn speakers_tiers_merge_by_start_time() {
    let first: &[_] = &[(2.0, "hello there you"), (4.0, ""), (6.0, "about the rent"), (8.0, "")];
    let second: &[_] = &[(2.0, ""), (4.0, "well now hello"), (6.0, ""), (8.0, "oh not again")];
    let file = textgrid(&[
        ("A", first),
        ("B", second),
        ("ann", &[(4.0, "greeting"), (8.0, "rent")]),
        ("bob", &[(2.0, ""), (8.0, "rest")]),
    ]);
    let import = guess(&[("call.TextGrid", &file)]);
    assert_eq!(labels(&import), CALL);
    let call = &import.corpus.conversations[0];
    assert_eq!(call.transcript.iter().map(|said| said.speaker.as_str()).collect::<String>(), "ABAB");
    assert_eq!(call.annotations[0].descriptions, [(1, "greeting".into()), (3, "rent".into())].into());
}

#[test]
fn blanks_and_references() {
    let file = "utterance,007,R10,R2,idle,Gold\n1,0,,1,,0\n2,NA,0,?,,1\n3,1,1,1,,1\n";
    assert_eq!(labels(&guess(&[("c.csv", file)])), "c: 007 0?, R2 1?, R10 ?0, *Gold 01");
    let file = "coder,turn,label,gold\na,1,0,1\na,2,1,0\nb,1,1,1\nb,2,1,0\n";
    assert_eq!(labels(&guess(&[("c.csv", file)])), "c: a 0, b 1, *gold 1");
    assert_eq!(
        labels(&guess(&[("mace.csv", "0,1,\n,,\n1,,0\n1,1,1\n")])),
        "mace: column 1 0?1, column 2 1??, column 3 ??0"
    );
}

#[test]
fn an_annotator_may_put_no_separator() {
    let files = [("call_ann.txt", "a\n==\nb\nc\n"), ("call_bob.txt", "a\nb\nc\n"), ("call.txt", "a\nb\nc\n")];
    assert_eq!(labels(&guess(&files)), "call: ann 10, bob 00");
}

#[test]
fn a_zip_is_read_around_its_bad_and_idle_members() {
    let members = [
        ("r/call.csv", "ann,bob,total\n0,1,1\n1,0,1\n0,0,0\n1,1,2\n"),
        ("__MACOSX/r/._call.csv", "\0"),
        ("r/bad.csv", ""),
    ];
    let import = import(&[Source::new("r.zip", write::zip(members).unwrap())], &Choices::default());
    let account = "1 call, 2 annotators; r.zip/r/bad.csv was not read; 1 system file was skipped; \
                   the column 'total' was read as a sum of other columns";
    assert_eq!(import.summary(), account);
}

#[test]
fn transcripts_keep_speakers_times_and_noun_phrases() {
    let captions = "WEBVTT\n\nNOTE x\n\nid\n00:01.000 --> 00:02.500 align:start\n<v Ann>Tom &amp; <i>I</i>\nsaw <img x>\n\n01:00.000 --> 01:02.000\nbye\n";
    let phrases = "clause,utterance,np,referent,related\n2,2,it,1.0,\"2, 3\"\n1,1,Tom,1,\n";
    let import = guess(&[("c.vtt", captions), ("noun-phrases.csv", phrases)]);
    let call = &import.corpus.conversations[0];
    let said = &call.transcript[0];
    assert_eq!(
        (&*said.speaker, &*said.text, said.end, call.transcript[1].start),
        ("Ann", "Tom & I saw <img x>", Some(2.5), Some(60.0))
    );
    let phrase = &call.noun_phrases[1];
    assert_eq!((phrase.utterance, &*phrase.referent, phrase.related.join("+")), (1, "1", "2+3".into()));
}

#[test]
fn prose_with_commas_is_no_table() {
    for text in [
        "Yes, I think so\nNo, not at all\nWell, maybe\n",
        "Time, he said, is short\nso we left\nand then, 3\n",
        "[.4] so she\n[1.0] left\nok\n",
    ] {
        let import = guess(&[("call.txt", text)]);
        assert_eq!(
            import.corpus.conversations.first().map(|call| call.transcript[0].text.as_str()),
            text.lines().next(),
            "{}",
            labels(&import)
        );
    }
}
