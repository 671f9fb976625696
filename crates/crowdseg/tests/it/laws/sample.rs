//! A simulated study, from its files to a reviewed project. Every name holds [`NAME`], and every other text [`TEXT`].

use crowdseg::File;
use crowdseg_analysis::Project;
use crowdseg_analysis::project::Role;
use crowdseg_analysis::project::exclusion::{Exclusion, Rule};
use crowdseg_core::collection::{Issued, Item, Key, Line, Recording, Task};
use crowdseg_core::random::{Generator, stream};
use crowdseg_formats::Choices;
use crowdseg_formats::collect::{Answer, Mark, Person, Work, issue, task_file};
use rand::RngExt;

pub const NAME: &str = "zqname";
pub const TEXT: &str = "zqtext";

pub struct Sample {
    /// The voters' labels, and all that is known of them and of the conversations.
    pub files: Vec<File>,
    /// A system and a reference, both of which run on past the voters.
    pub non_voters: Vec<File>,
    pub choices: Choices,
    pub project: Project,
    pub random: Generator,
}

fn file(name: &str, heading: &str, rows: Vec<String>) -> File {
    File::new(name, format!("{heading}\n{}\n", rows.join("\n")).into_bytes())
}

fn person(number: u32) -> String {
    // Not in the order of their numbers.
    format!("{}{NAME}{number}", ["k", "C", "x", "a"][number as usize % 4])
}

const PEOPLE: u32 = 8;
const STORIES: [u32; 2] = [31, 26];
const FILMS: [u32; 2] = [50, 41];

fn stories(random: &mut Generator) -> Vec<File> {
    let mut labels = Vec::new();
    for (story, length) in STORIES.into_iter().enumerate() {
        let gap = random.random_range(4..8);
        for who in 0..PEOPLE {
            // One person is two names, with a story each.
            let name = if who == 0 && story == 1 { format!("twin{NAME}") } else { person(who) };
            let skipped = if who == 3 { random.random_range(1..length) } else { 0 };
            for at in (1..=length).filter(|&at| at != skipped) {
                let is_mark = random.random_bool(if at % gap == 0 { 0.8 } else { 0.06 });
                let words = if is_mark { TEXT } else { "" };
                let kind = if is_mark { format!("{TEXT}{}", (at + who / 5) % 3) } else { String::new() };
                labels.push(format!("story{TEXT}{story},{name},{at},{},{words},{kind}", u8::from(is_mark)));
            }
        }
    }
    let said = |at: u32| {
        let opening = ["So", "[0.5] Here", "There"][at as usize % 3];
        format!("story{TEXT}0,{at},who{TEXT}{},{opening} {TEXT} {at},{}.1,{}", at % 2, 2 * at, 2 * at + 2)
    };
    let phrase = |at: u32| {
        let words = if at.is_multiple_of(3) { "it" } else { TEXT };
        format!("story{TEXT}0,c{TEXT}{at},{at},{words},r{TEXT}{},r{TEXT}{}", at % 3 + at / 9, at % 7)
    };
    vec![
        file("stories.csv", "conversation,annotator,utterance,label,description,segment_type", labels),
        file("transcript.csv", "conversation,utterance,speaker,text,start,end", (1..=STORIES[0]).map(said).collect()),
        file(
            "phrases.csv",
            "conversation,clause,utterance,np,referent,related",
            (1..=STORIES[0]).map(phrase).collect(),
        ),
    ]
}

fn films(random: &mut Generator) -> File {
    let mut presses = Vec::new();
    for (film, length) in FILMS.into_iter().enumerate() {
        for (grain, gap) in [("coarse", 13), ("fine", 6)] {
            for who in 1..PEOPLE {
                for event in (gap..length).step_by(gap as usize) {
                    let time = f64::from(event) + f64::from(random.random_range(-80..80)) / 100.0;
                    if random.random_bool(0.8) {
                        presses.push(format!("{},film{TEXT}{film},{grain}{TEXT},{time:.2}", person(who)));
                    }
                }
            }
        }
    }
    file("presses.csv", "subject,film,grain,time", presses)
}

fn people() -> File {
    // Two accounts share an address, so not every address differs.
    let row = |who: u32| {
        let address = who.max(1);
        format!("{},{NAME}{address}@example.org,Full {NAME}{who},team{TEXT}{}", person(who), who % 2)
    };
    file("people.csv", &format!("annotator,email,full name,group {TEXT}"), (0..PEOPLE).map(row).collect())
}

/// A task with a test, and the answers of someone who passes it and of someone who does not.
fn collected() -> Vec<File> {
    let item = |name: &str, qualifying| Item {
        name: format!("{name}{TEXT}"),
        utterances: (0..8)
            .map(|at| Line { speaker: TEXT.into(), text: format!("{name} {TEXT} {at}"), ..Line::default() })
            .collect(),
        recording: Some(Recording { file: format!("{name}{TEXT}.wav"), seconds: 9.0 }),
        qualifying,
    };
    let items = vec![item("test", true), item("call", false)];
    let task = Task { title: TEXT.into(), instructions: TEXT.into(), items, ..Task::default() };
    let issued: Issued = issue(task, Some(Key { marks: vec![3.0], tolerance: 0.0, pass_mark: 0.5 })).unwrap();
    let answer = |(name, at): (&str, f64)| {
        let marks = vec![Mark { at, description: TEXT.into() }];
        let work = |item: &Item| Work { finished: true, marks: marks.clone(), item: item.clone(), ..Work::default() };
        let person =
            Person { id: format!("{name}id{NAME}"), name: format!("{name}{NAME}"), former_names: vec![NAME.into()] };
        Answer::new(&issued.task, person, "2026-01-31T09:30:00.000Z", issued.task.items.iter().map(work).collect())
            .file()
    };
    [("passed", 3.0), ("failed", 6.0)].map(answer).into_iter().chain([task_file(&issued)]).collect()
}

fn non_voters(random: &mut Generator) -> Vec<File> {
    let mut labels = Vec::new();
    let mut presses = Vec::new();
    for name in [format!("system{NAME}"), format!("gold{NAME}")] {
        let step = random.random_range(4..9);
        for (story, length) in STORIES.into_iter().enumerate() {
            let rows = 1..=length + random.random_range(1..9);
            labels.extend(rows.map(|at| format!("story{TEXT}{story},{name},{at},{}", u8::from(at % step == 0))));
        }
        for (film, length) in FILMS.into_iter().enumerate() {
            let times = (step..length + 40).step_by(step as usize);
            presses.extend(times.map(|time| format!("{name},film{TEXT}{film},{time}.{}", random.random_range(10..99))));
        }
    }
    vec![
        file("other-labels.csv", "conversation,annotator,utterance,label", labels),
        file("other-presses.csv", "subject,film,time", presses),
    ]
}

impl Sample {
    pub fn new(seed: u64) -> Self {
        let mut random = stream(seed, "laws");
        let files = [stories(&mut random), vec![films(&mut random), people()], collected()].concat();
        let non_voters = non_voters(&mut random);
        let mut choices = Choices::default();
        choices.systems.insert(format!("system{NAME}"));
        choices.references.insert(format!("gold{NAME}"), true);
        let project = Project::new(super::corpus_of(&[files.clone(), non_voters.clone()].concat(), &choices));
        let mut sample = Self { files, non_voters, choices, project, random };
        sample.settle();
        sample.edit();
        sample.review();
        sample
    }

    fn settle(&mut self) {
        self.project.title = TEXT.into();
        self.project.credit = TEXT.into();
        let settings = &mut self.project.settings;
        settings.cue_words = format!("so, {TEXT}");
        settings.draws = Some(99);
        settings.splits = 2;
        settings.em.max_iterations = 30;
        settings.bin_seconds = [None, Some(2.0), Some(0.5)][self.random.random_range(0..3_u32) as usize];
        settings.learn_from_decisions = self.random.random_bool(0.3);
    }

    fn edit(&mut self) {
        let edits = &mut self.project.edits;
        edits.names.insert(format!("twin{NAME}"), person(0));
        edits.names.insert(person(self.random.random_range(1..4)), format!("new{NAME}"));
        for who in 0..PEOPLE {
            edits.groups.insert(person(who), format!("own{TEXT}{}", who / 4));
        }
        let excluded = person(self.random.random_range(4..6));
        edits.roles.insert(excluded.clone(), Role::LeftOut);
        let rule = Rule { least_index: Some(0.3), ..Rule::default() };
        edits.exclusions.push(Exclusion { rule, among: PEOPLE as usize, people: vec![vec![excluded]] });
        if self.random.random_bool(0.5) {
            edits.roles.insert(person(6), Role::Reference);
        }
        self.project.set_vote(&format!("story{TEXT}0"), &person(7), self.random.random_range(0..20), true);
    }

    /// Rules on marked and unmarked sites alike, so that the method is overruled both ways.
    fn review(&mut self) {
        for conversation in self.project.edited().corpus.conversations {
            self.project.choose_type(&conversation.name, 0..9, Some(format!("chosen{TEXT}")));
            for (site, votes) in (0..).zip(conversation.votes()) {
                if self.random.random_bool(if votes.is_majority() { 0.4 } else { 0.06 }) {
                    self.project.rule(&conversation.name, site, Some(self.random.random_bool(0.5)));
                }
                if self.random.random_bool(0.05) {
                    self.project.annotate(&conversation.name, site, format!("note {TEXT} {site}"));
                }
            }
        }
    }
}
