//! Who is flagged, and who is not.

use crowdseg_analysis::questions::people::standings;
use crowdseg_core::study::screening::{Flag, Standing};

use super::*;
use crate::studies::grouped;

struct People(Vec<Standing>);

impl People {
    fn of(corpus: Corpus) -> Self {
        Self(standings::named(&computed(corpus, Stage::People)).unwrap())
    }

    fn named(&self, name: &str) -> &Standing {
        self.0.iter().find(|one| one.name == name).unwrap()
    }

    /// How many of those whose names start so have a flag.
    fn with(&self, stem: &str, flag: Flag) -> usize {
        self.0.iter().filter(|one| one.name.starts_with(stem) && one.flags.contains(&flag)).count()
    }
}

fn copy(name: &str, original: &Annotation, sites: u32) -> Annotation {
    Annotation::complete(name, sites, original.marks.clone())
}

#[test]
fn equally_good_people_are_not_flagged_and_their_intervals_cover() {
    let all =
        Vec::from_iter((0..100).flat_map(|seed| People::of(study(seed, [4, 100, 10], |it| it.crowd("p", 8, USUAL))).0));
    let truth = mean(all.iter().map(|one| one.score.unwrap().value));
    let trials = all.iter().map(|one| [!one.flags.is_empty(), one.score.unwrap().is_above(truth).is_none()]);
    assert_rates([("a careful person is flagged", 0.0..=0.005), ("a person's interval covers", COVERS)], trials);
}

#[test]
fn one_short_conversation_convicts_nobody() {
    let weak = Skill { notices: 0.5, false_alarms: 0.08, slips: 0.3 };
    let all = (0..40).flat_map(|seed| People::of(study(seed, [1, 32, 6], |it| it.crowd("p", 18, weak))).0);
    assert_rates(
        [("flagged as guessing on 32 sites", 0.0..=0.005)],
        all.map(|one| [one.flags.contains(&Flag::Chance)]),
    );
}

#[test]
fn a_guesser_beats_chance_one_time_in_a_hundred() {
    let people = |it: &mut Material| [it.crowd("p", 10, USUAL), it.crowd("g", 10, guessing(0.08))].concat();
    let all = (0..150).flat_map(|seed| People::of(study(seed, [2, 100, 10], people)).0);
    let guessers = all.filter(|one| one.name.starts_with('g'));
    assert_rates([("a guesser beats chance", 0.003..=0.025)], guessers.map(|one| [one.beats_chance()]));
}

#[test]
fn planted_people_get_their_own_flags() {
    let trial = |seed| {
        let people = People::of(study(seed, [4, 100, 10], |it| {
            let mut all = it.crowd("p", 8, Skill { false_alarms: 0.02, ..USUAL });
            let after = Vec::from_iter(it.truth.iter().map(|site| site + 1));
            all.push(it.follower("late", &after, USUAL));
            all.extend(
                [("guesser", 0.08), ("mute", 0.003), ("all", 0.9)].map(|(name, rate)| it.person(name, guessing(rate))),
            );
            all
        }));
        let flags = [("guesser", Flag::Chance), ("mute", Flag::Silent), ("all", Flag::Most), ("late", Flag::Off)];
        flags.map(|(stem, flag)| people.with(stem, flag) == 1)
    };
    let kinds = ["a guesser is found", "someone silent", "someone who marks most", "someone a site late"];
    assert_rates(kinds.map(|name| (name, 0.95..=1.0)), (0..100).map(trial));
}

#[test]
fn a_copy_of_a_careful_person_shows_once_they_have_strayed_often_enough() {
    let is_found = |seed, sites| {
        let people = People::of(study(seed, [4, sites, 10], |it| {
            let all = it.crowd("p", 8, USUAL);
            [vec![copy("p0 again", &all[0], it.sites)], all].concat()
        }));
        people.with("p", Flag::Copy) == 1 && people.with("p0", Flag::Copy) == 1
    };
    let bounds = [("a careful person's copy is found on 400 sites", 0.5..=1.0), ("on 1,200", 0.95..=1.0)];
    assert_rates(bounds, (0..60).map(|seed| [100, 300].map(|sites| is_found(seed, sites))));
}

#[test]
fn experts_are_no_copies_but_two_copies_of_a_guesser_are() {
    let trial = |seed| {
        let people = People::of(study(seed, [4, 200, 8], |it| {
            let major = Vec::from_iter(it.truth.iter().copied().step_by(3));
            let expert = Skill { notices: 0.95, false_alarms: 0.002, slips: 0.05 };
            let mut all = it.crowd("p", 2 + seed as usize % 7, noticing(0.6));
            all.extend((0..3).map(|number| it.follower(format!("expert{number}"), &major, expert)));
            let bot = it.person("bot", guessing(0.1));
            all.extend([copy("bot again", &bot, it.sites), bot]);
            all
        }));
        [people.with("expert", Flag::Copy) > 0, people.with("bot", Flag::Copy) == 1]
    };
    assert_rates([("an expert is called a copy", 0.0..=0.02), ("a guesser's copy is", 0.98..=1.0)], (0..60).map(trial));
}

fn with_slow_viewers(seed: u64) -> Corpus {
    study(seed, [3, 300, 25], |it| {
        (0..16)
            .map(|who| if who < 4 { it.viewer(format!("late{who}"), 4.0) } else { it.viewer(format!("p{who}"), 0.0) })
            .collect()
    })
}

#[test]
fn slow_viewers_are_late_and_not_guessing() {
    for people in (0..5).map(with_slow_viewers).map(People::of) {
        assert_eq!(
            [people.with("late", Flag::Off), people.with("p", Flag::Off), people.with("", Flag::Chance)],
            [4, 0, 0]
        );
        assert_eq!(standings::reasons(people.named("late0")), "steadily late, by 4 s");
        assert!(people.named("late0").score.unwrap().value > 0.7);
    }
}

#[test]
fn where_half_the_crowd_is_slow_that_half_is_late_and_no_boundary_is_listed_twice() {
    let trial = |seed| {
        let corpus = study(seed, [3, 240, 20], |it| {
            let people = (0..16).map(|number| if number < 8 { ("p", number, 0.0) } else { ("slow", number, 4.0) });
            people.map(|(stem, number, lag)| it.viewer(format!("{stem}{number}"), lag)).collect()
        });
        let truth: usize = corpus.conversations.iter().map(|it| it.references[0].marks.len()).sum();
        let summary = crate::table_values::table(&analysed(corpus), "summary").remove(0);
        [summary.number("lagging") == 8.0, summary.number("boundaries") <= 1.1 * truth as f64]
    };
    assert_rates(
        [("the slow half is late", 0.9..=1.0), ("no boundary is listed twice", 0.95..=1.0)],
        (0..40).map(trial),
    );
}

#[test]
fn nobody_is_flagged_for_being_like_their_group() {
    assert_eq!(People::of(grouped(with_slow_viewers(1), |person| person < 4)).with("", Flag::Off), 0);

    let sparing = Skill { notices: 0.08, false_alarms: 0.0, slips: 0.0 };
    let corpus = study(1, [4, 200, 8], |it| [it.crowd("few", 4, sparing), it.crowd("p", 8, noticing(0.9))].concat());
    assert_eq!(People::of(corpus.clone()).with("few", Flag::Silent), 4);
    assert_eq!(People::of(grouped(corpus, |person| person < 4)).with("", Flag::Silent), 0);
}
