//! Random experiments' logs under headings that mean nothing: right or a question, never wrong.
//!
//! `DECOY_ROUNDS=3000 cargo test -p crowdseg-formats logs -- --nocapture` runs it for longer, and prints the shares.

use std::collections::BTreeSet;

use crowdseg_formats::{Choices, Import, Source};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::decoys::{Pass, passes};
use crate::support::{answered, import};

/// How one experiment writes its files.
#[derive(Debug)]
struct Habit {
    has_lists: bool,
    has_instructions: bool,
    in_milliseconds: bool,
    /// Whether each film has a file of its own, and so is named by the path.
    has_file_per_film: bool,
    names_person: bool,
    has_clock: bool,
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Person,
    Film,
    Time,
    Event,
    Keys,
    Clock,
    Counter,
    Empty,
    Constant,
    FrameRate,
}

fn word(random: &mut impl RngExt) -> String {
    let syllables = ["ka", "zu", "mor", "vel", "щи", "πο", "qua", "dri", "ño", "ost"];
    (0..4).map(|_| *syllables.choose(random).unwrap()).collect()
}

fn log(passes: &[&Pass], habit: &Habit, columns: &[(Field, String)], random: &mut impl RngExt) -> String {
    let written = |seconds: f64| if habit.in_milliseconds { (seconds * 1000.0).round() } else { seconds }.to_string();
    let (mut clock, frame_rate) = (random.random_range(5.0..40.0), random.random_range(59.0..61.0));
    // Each row's film, event, times and clock.
    let mut rows = Vec::new();
    if habit.has_instructions {
        let reading_time =
            if habit.has_lists { Vec::new() } else { vec![written(random.random_range(2..9_000) as f64 / 1000.0)] };
        rows.push(("", "anleitung", reading_time, clock));
    }
    for pass in passes {
        let times = pass.marks.iter().map(|&mark| pass.seconds(mark));
        match habit.has_lists {
            true => rows.push((pass.conversation, "taste", times.map(written).collect(), clock)),
            false => rows.extend(times.map(|time| (pass.conversation, "taste", vec![written(time)], clock + time))),
        }
        clock += f64::from(pass.length * 3) + random.random_range(1.0..9.0);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.iter().map(|(_, heading)| heading)).unwrap();
    for (number, (film, event, times, clock)) in rows.into_iter().enumerate() {
        let list = |items: Vec<String>| {
            if habit.has_lists && event == "taste" { format!("[{}]", items.join(", ")) } else { items.concat() }
        };
        let cell = |(field, _): &(Field, String)| match field {
            Field::Person => passes[0].annotator.clone(),
            Field::Film => film.into(),
            Field::Time => list(times.clone()),
            Field::Event => event.into(),
            Field::Keys => list(vec!["'space'".into(); times.len()]),
            Field::Clock => format!("{clock:.4}"),
            Field::Counter => number.to_string(),
            Field::Empty => String::new(),
            Field::Constant => "2024.2".into(),
            Field::FrameRate => format!("{frame_rate:.3}"),
        };
        writer.write_record(columns.iter().map(cell)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn files(passes: &[Pass], habit: &Habit, random: &mut impl RngExt) -> Vec<Source> {
    let mut fields = vec![Field::Time, Field::Event];
    fields.extend((!habit.has_file_per_film).then_some(Field::Film));
    fields.extend(habit.names_person.then_some(Field::Person));
    fields.extend(habit.has_clock.then_some(Field::Clock));
    let decoys = [Field::Keys, Field::Counter, Field::Empty, Field::Empty, Field::Constant, Field::FrameRate];
    fields.extend(decoys.into_iter().filter(|_| random.random_bool(0.6)));
    fields.shuffle(random);
    let columns = Vec::from_iter(fields.into_iter().map(|field| (field, word(random))));
    let mut files = Vec::new();
    for person in BTreeSet::from_iter(passes.iter().map(|pass| &pass.annotator)) {
        let mut own = Vec::from_iter(passes.iter().filter(|pass| pass.annotator == *person));
        own.shuffle(random);
        for own in own.chunks(if habit.has_file_per_film { 1 } else { usize::MAX }) {
            let film = if habit.has_file_per_film { own[0].conversation } else { "study" };
            files.push(Source::new(format!("data/{person}_{film}.csv"), log(own, habit, &columns, random).into()));
        }
    }
    files
}

fn is_right(import: &Import, passes: &[Pass]) -> bool {
    let holds = |pass: &Pass| {
        let conversation = &import.corpus.conversations[import.corpus.position(pass.conversation)?];
        let own = conversation.annotations.iter().find(|one| one.annotator == pass.annotator)?;
        Some(own.times.iter().map(|mark| mark.seconds).eq(pass.marks.iter().map(|&mark| pass.seconds(mark))))
    };
    import.refusals.is_empty()
        && import.corpus.annotations().count() == passes.len()
        && passes.iter().all(|pass| holds(pass) == Some(true))
}

#[test]
fn an_experiments_logs_are_read_rightly_or_asked_about() {
    let rounds = std::env::var("DECOY_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap());
    let mut random = crowdseg_core::random::stream(1, "logs");
    let (mut right, mut offered, mut wrong) = (0, 0, Vec::new());
    for round in 0..rounds {
        let [has_lists, has_instructions, in_milliseconds, has_file_per_film, names_person, has_clock] =
            random.random();
        let habit = Habit { has_lists, has_instructions, in_milliseconds, has_file_per_film, names_person, has_clock };
        let mut passes = passes(&mut random);
        // Someone presses nothing, where a log can still say what they saw.
        if (has_lists || (has_file_per_film && !has_instructions)) && random.random_bool(0.4) {
            passes[1].marks.clear();
        }
        let files = files(&passes, &habit, &mut random);
        let read = import(&files, &Choices::default());
        let is_offered = !read.refusals.is_empty() && answered(&files).iter().any(|read| is_right(read, &passes));
        right += usize::from(is_right(&read, &passes));
        offered += usize::from(is_offered);
        if read.refusals.is_empty() && !is_right(&read, &passes) {
            wrong.push(format!("round {round}, {habit:?}: {}", read.files[0].sentence));
        }
    }
    println!("of {rounds}: {right} right, {offered} with the right reading among those offered");
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong[..wrong.len().min(12)].join("\n"));
    assert!((right + offered) * 100 >= rounds * 97, "{right} right and {offered} offered");
}
