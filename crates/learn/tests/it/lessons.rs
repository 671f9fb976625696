//! What the lessons show when, and how their questions are marked.

use crowdseg_analysis::Method;
use crowdseg_learn::{Column, LESSONS, Outcome, Page, Panel, Part, Situation};

/// The words with which a step's text brings a part in, where it needs any.
fn introduction(part: Part) -> Option<&'static str> {
    Some(match part {
        Part::Method(Method::Majority) => "majority",
        Part::Method(Method::Consensus) => "consensus",
        Part::Method(method) => method.label(),
        Part::Column(Column::False) => "false",
        Part::Column(Column::Missed) => "missed",
        Part::Column(column) => column.label(),
        Part::Truth => "truth",
        Part::Grades => "major",
        Part::Agreement => "agree",
        Part::Alpha => "α",
        Part::Em => "EM",
        Part::MStep => "M step",
        Part::EStep => "E step",
        Part::Objective => "objective",
        Part::Panel(Panel::PrecisionAndRecall) => "Precision",
        Part::Panel(Panel::Annotator) => "hit rate",
        Part::Panel(Panel::Chain) => "chain",
        Part::Panel(Panel::Ladder) => "hazard",
        Part::Panel(Panel::Messages(_)) => "message",
        Part::Flipping => "flips",
        _ => return None,
    })
}

#[test]
fn a_step_shows_only_what_has_been_introduced() {
    let mut read = String::new();
    for step in LESSONS.iter().flat_map(|lesson| lesson.steps) {
        for (words, parts) in [(step.text, step.shows), (step.answer, step.reveals)] {
            read.push_str(words);
            for wanted in parts.iter().filter_map(|&part| introduction(part)) {
                assert!(read.contains(wanted), "“{}” shows {wanted} unexplained", step.title);
            }
        }
        assert!(step.shows.iter().filter(|part| matches!(part, Part::Dial(_))).count() <= 1);
    }
}

#[test]
fn an_answer_is_hidden_until_it_is_asked_for() {
    for (at, lesson) in LESSONS.iter().enumerate() {
        for (number, step) in lesson.steps.iter().enumerate() {
            let asked = Situation { is_answered: true, ..Situation::preset(at, number) };
            let fresh = asked.at_step(at, number);
            for part in step.reveals {
                assert!(asked.parts().contains(part) && !fresh.parts().contains(part), "{}", step.title);
            }
            assert_eq!(step.question.is_some(), number + 1 == lesson.steps.len(), "{}", step.title);
        }
    }
}

#[test]
fn each_question_has_a_right_and_a_wrong_action_and_neither_is_given() {
    let wrong_actions = [
        ("text", "focus=0.2"),
        ("majority", "recall=40"),
        ("threshold", "needed=5"),
        ("annotator", "focus=1.0"),
        ("trust", "focus=0.7"),
        ("starts", "start=0"),
        ("sequence", "focus=1.6"),
        ("lengths", "focus=0.14"),
        ("messages", "flips=0.13_1.13_2.13_3.13_4.13"),
        ("failure", "copycats=4"),
        ("near-misses", "focus=0.13"),
        ("agreement", "false=10"),
    ];
    assert!(LESSONS.iter().map(|lesson| lesson.key).eq(wrong_actions.map(|action| action.0)));
    for (key, wrong) in wrong_actions {
        for (action, is_told) in [(wrong, false), ("", false), (wrong, true)] {
            let mut situation = Situation::parse(&format!("lesson={key}&step=99&{action}"));
            if is_told {
                situation.answer();
            }
            let marked = situation.step().unwrap().1.question.unwrap().mark(&situation, &Outcome::of(&situation.crowd));
            assert_eq!(marked.is_right, is_told, "{key} {action}: {}", marked.remark);
            assert!(!situation.has_strayed(), "{key} {action}");
        }
    }
}

#[test]
fn a_visit_to_the_playground_keeps_the_students_work() {
    let flipped = Situation::parse("lesson=messages&step=3&flips=0.11");
    assert_eq!(flipped.on_page(Page::Playground).on_page(Page::Lessons), flipped);
}
