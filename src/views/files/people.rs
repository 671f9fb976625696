//! The annotators: their names, and the part that each plays.

use std::collections::BTreeMap;

use crowdseg_analysis::project::{Edits, Role, cast};
use crowdseg_analysis::words::list;
use crowdseg_core::Corpus;
use crowdseg_core::names::natural_order;
use leptos::prelude::*;

use super::{FileList, TextField};
use crate::session::Session;
use crate::state::editing::Edit;
use crate::views::widgets::{Cautions, Check, Paged, Search, Select, cached};

const PAGE: usize = 50;
const MOST_CONFLICTS: usize = 5;
const ROLES: [(Role, &str); 5] = [
    (Role::Voter, "Votes"),
    (Role::Reference, "Is a reference"),
    (Role::System, "Is a system"),
    (Role::LeftOut, "Is left out"),
    (Role::Gold, "Is taken as true"),
];

/// An annotator as read.
#[derive(Clone)]
struct Person {
    name: String,
    role: Role,
    conversations: usize,
    /// Such as `expertise: high`.
    groups: Vec<String>,
}

fn people(corpus: &Corpus) -> Vec<Person> {
    let mut found = BTreeMap::<&str, Person>::new();
    for (annotation, role) in corpus.conversations.iter().flat_map(|conversation| cast(conversation)) {
        let name = &annotation.annotator;
        let first_seen = || {
            let attributes = corpus.attributes.get(name).into_iter().flatten();
            let groups = attributes.map(|(attribute, value)| format!("{attribute}: {value}")).collect();
            Person { name: name.clone(), role, conversations: 0, groups }
        };
        found.entry(name).or_insert_with(first_seen).conversations += 1;
    }
    let mut people: Vec<_> = found.into_values().collect();
    people.sort_by(|a, b| natural_order(&a.name, &b.name));
    people
}

#[component]
pub fn People(file_list: FileList) -> impl IntoView {
    let session = file_list.session;
    let query = RwSignal::new(String::new());
    let corpus = cached(move || {
        file_list.intake.track();
        session.document.read_untracked().project.corpus.clone()
    });
    let everyone = cached(move || people(&corpus.read()));
    let edits = Memo::new(move |_| session.basis.read().project.edits.clone());
    let shown = Memo::new(move |_| {
        let is_plain = edits.with(|edits| edits.names.is_empty() && !edits.neutral_names);
        if is_plain { BTreeMap::new() } else { edits.read().shown_names(&corpus.read()) }
    });
    let roles = Memo::new(move |_| edits.read().roles_of_people(&corpus.read()));
    let listed = cached(move || {
        let query = query.get();
        let everyone = everyone.read();
        let shown = shown.read();
        let is_found = |&at: &usize| {
            let Person { name, groups, .. } = &everyone[at];
            let mut texts = [name].into_iter().chain(shown.get(name)).chain(groups);
            session.presenting.get() || texts.any(|text| text.to_lowercase().contains(&query))
        };
        (0..everyone.len()).filter(is_found).collect::<Vec<_>>()
    });
    let item = move |place: usize| {
        let person = listed.read().get(place).and_then(|&at| everyone.read().get(at).cloned());
        person.map(|person| row(session, person, edits, roles, shown)).into_any()
    };
    let conflicts = move || {
        let has_names = !edits.read().names.is_empty();
        corpus.track();
        let mut conflicts =
            if has_names { session.basis.read_untracked().project.edited().conflicts } else { Vec::new() };
        let more = conflicts.len().saturating_sub(MOST_CONFLICTS);
        conflicts.truncate(MOST_CONFLICTS);
        conflicts.extend((more > 0).then(|| format!("And {more} more.")));
        conflicts
    };
    let recast_listed = move |at: usize| {
        let Some(&(role, _)) = ROLES.get(at.wrapping_sub(1)) else { return };
        let people: Vec<Person> = listed.read().iter().map(|&at| everyone.read()[at].clone()).collect();
        session.edit(Edit::Roles(people.iter().map(|person| casting(&person.name, person.role, role)).collect()));
        query.notify();
    };
    let neutral = move |to| session.edit(Edit::NeutralNames(to));
    let recast_all = move || {
        let found = listed.read().len();
        if query.read().is_empty() || found < 2 {
            return None;
        }
        let options = Vec::from_iter(["Choose a part"].into_iter().chain(ROLES.map(|role| role.1)).map(String::from));
        Some(
            view! { <Select label=format!("Each of the {found} found") options value=0usize on_change=recast_listed /> },
        )
    };
    view! {
        <section class="card" hidden=move || everyone.read().is_empty()>
            <header>
                <h2>"Annotators"</h2>
                <div hidden=session.presenting>
                    <Search label="Find an annotator" needed={move || everyone.read().len() > 8} query />
                </div>
            </header>
            <Check
                label="Use neutral names in all results and exports"
                value=move || session.document.with(|document| document.project.edits.neutral_names)
                on_change=neutral
            />
            <Cautions list=conflicts />
            {recast_all}
            <div class="people">
                <Paged len=move || listed.read().len() size=PAGE item />
            </div>
            <p class="caption">
                "Give two annotators one name to merge them. A reference does not vote: the methods and the annotators \
                 are scored against it. A system does not vote either, and is scored like an annotator. Your files are never changed, and Undo takes back any step."
            </p>
        </section>
    }
}

fn casting(name: &str, as_read: Role, role: Role) -> (String, Option<Role>) {
    (name.into(), (role != as_read).then_some(role))
}

fn row(
    session: Session,
    person: Person,
    edits: Memo<Edits>,
    roles: Memo<BTreeMap<String, Role>>,
    shown: Memo<BTreeMap<String, String>>,
) -> impl IntoView {
    let name = StoredValue::new(person.name);
    let presenting = session.presenting.get();
    let shown_name = move || shown.read().get(&*name.read_value()).cloned();
    let heading = if presenting { shown_name().unwrap_or_default() } else { name.get_value() };
    let details = move || {
        let is_neutral = edits.read().neutral_names && !presenting;
        let shown = shown.read();
        let own = shown_name();
        let name = name.get_value();
        let twins = shown.iter().filter(|(other, as_shown)| **other != name && Some(*as_shown) == own.as_ref());
        let twins: Vec<_> = twins.map(|(other, _)| other).filter(|_| !presenting).collect();
        let mut details = vec![session.analysis.read().items(person.conversations)];
        details.extend(person.groups.iter().filter(|_| !presenting).cloned());
        details.extend(own.clone().filter(|_| is_neutral).map(|own| format!("shown as {own}")));
        details.extend((!twins.is_empty()).then(|| format!("one name with {}", list(&twins, 3))));
        details.join("; ")
    };
    let rename = move |to: Option<String>| {
        session.edit(Edit::Rename(name.get_value(), to.filter(|to| *to != *name.read_value())))
    };
    // A part that is refused is put back.
    let chosen = Trigger::new();
    let recast = move |event| {
        let role =
            ROLES.into_iter().find(|role| role.1 == event_target_value(&event)).map_or(person.role, |role| role.0);
        session.edit(Edit::Roles(vec![casting(&name.read_value(), person.role, role)]));
        chosen.notify();
    };
    let role = move || {
        chosen.track();
        roles.read().get(&*name.read_value()).copied().unwrap_or(person.role)
    };
    let option = move |(option, text): (Role, &'static str)| view! { <option prop:selected=move || role() == option>{text}</option> };
    let new_name = (!presenting).then(|| {
        view! {
            <TextField
                label=format!("New name for {heading}")
                value=move || edits.read().names.get(&*name.read_value()).cloned().unwrap_or_default()
                placeholder="New name"
                on_change=rename
            />
        }
    });
    view! {
        <div class="entry">
            <strong>{heading.clone()}</strong>
            <span class="muted">{details}</span>
            {new_name}
            <select aria-label=format!("Part of {heading}") on:change=recast>
                {ROLES.map(option)}
            </select>
        </div>
    }
}
