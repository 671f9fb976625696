//! A project's decisions and notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::places::{ByPlace, Place, Sites};
use super::{Project, Role, cast};
use crate::review::{Review, Ruling};

impl Project {
    /// The decisions, notes, types and flips, at the sites of the [`edited`](Self::edited) corpus.
    pub fn review(&self) -> Arc<Review> {
        let mut review = Review::default();
        for (name, rulings) in self.rulings.iter() {
            review.rulings.insert(name.clone(), self.rulings_by_site(name));
            let sites = self.sites(name);
            for (&place, _) in rulings.iter().filter(|(_, ruling)| ruling.boundary == Some(true)) {
                if let Some((site, seconds)) = sites.site(place).zip(sites.seconds(place))
                    && !sites.is_at(place, site)
                {
                    review.times.entry(name.clone()).or_default().insert(site, seconds);
                }
            }
        }
        for (name, choices) in self.type_choices.iter() {
            let sites = self.sites(name);
            let placed = choices.iter().filter_map(|choice| Some((choice.units(sites)?, choice.name.clone())));
            review.types.insert(name.clone(), placed.collect());
        }
        for flip in self.flips() {
            review.flips.entry(flip.conversation).or_default().entry(flip.shown).or_default().push(flip.site);
        }
        Arc::new(review)
    }

    /// A bin that holds several is a boundary if any of them says so, as with marks, and has all of their notes.
    pub(super) fn rulings_by_site(&self, conversation: &str) -> BTreeMap<u32, Ruling> {
        let mut by_site = BTreeMap::<u32, Ruling>::new();
        let Some(rulings) = self.rulings.get(conversation) else { return by_site };
        for (site, own) in self.sites(conversation).locate(rulings) {
            let ruling = by_site.entry(site).or_default();
            ruling.boundary = ruling.boundary.max(own.boundary);
            if !ruling.note.is_empty() && !own.note.is_empty() {
                ruling.note += "; ";
            }
            ruling.note += &own.note;
        }
        by_site
    }

    /// The rulings that lie at a site, the earliest first. Only a bin of time can hold several.
    fn rulings_at(&self, conversation: &str, site: u32) -> Vec<(Place, Ruling)> {
        let sites = self.sites(conversation);
        let all = self.rulings.get(conversation).into_iter().flatten();
        let mut here = Vec::from_iter(all.filter(|(place, _)| sites.site(**place) == Some(site)));
        here.sort_by(|a, b| sites.seconds(*a.0).unwrap_or(0.0).total_cmp(&sites.seconds(*b.0).unwrap_or(0.0)));
        here.into_iter().map(|(&place, one)| (place, one.clone())).collect()
    }

    /// A ruling on the voters' marks moves with them under another reaction time. One on a reference's boundary, or on a
    /// moment that nobody marked, stays.
    fn place_of_ruling(&self, conversation: &str, site: u32) -> Place {
        let sites = self.sites(conversation);
        let mut earlier = self.rulings_at(conversation, site).into_iter().map(|(place, _)| place);
        if let Some(place) = earlier.find(|&place| sites.is_at(place, site)) {
            return place;
        }
        let (Sites::Timed { as_read, binned, reaction }, Some(read)) = (sites, self.as_read(conversation)) else {
            return sites.place(site);
        };
        let seconds = binned.seconds(site);
        let near = self.settings.near_seconds.max(binned.bin_seconds);
        let mut is_marked = false;
        let mut is_of_reference = false;
        for (annotation, role) in cast(read) {
            let times = as_read.times_of(annotation);
            match self.edits.roles.get(&annotation.annotator).copied().unwrap_or(role) {
                Role::Voter => is_marked |= times.iter().any(|time| (time - reaction - seconds).abs() <= near),
                Role::Reference | Role::Gold => is_of_reference |= times.iter().any(|&time| binned.site(time) == site),
                Role::System | Role::LeftOut => {}
            }
        }
        if is_marked && !is_of_reference { sites.place(site) } else { Place::Moment((seconds * 1000.0).round() as u32) }
    }

    /// The note that [`annotate`](Self::annotate) would replace.
    pub fn note_at(&self, conversation: &str, site: u32) -> String {
        self.rulings_at(conversation, site).into_iter().next().map(|(_, ruling)| ruling.note).unwrap_or_default()
    }

    /// Says so if a bin holds what was decided or written at several times.
    pub fn shared_bin(&self, conversation: &str, site: u32) -> Option<String> {
        let rulings = self.rulings_at(conversation, site);
        if rulings.len() < 2 {
            return None;
        }
        let sites = self.sites(conversation);
        let mut told = Vec::new();
        for (place, Ruling { boundary, note }) in &rulings {
            let done = boundary.map_or("a note", |is_accepted| if is_accepted { "accepted" } else { "rejected" });
            let note = if note.is_empty() { String::new() } else { format!(" (“{note}”)") };
            told.push(format!("{done} at {} s{note}", sites.seconds(*place)?));
        }
        let has = |boundary| rulings.iter().any(|(_, ruling)| ruling.boundary == Some(boundary));
        let clash = if has(true) && has(false) { " They clash, so the bin counts as accepted." } else { "" };
        Some(format!("In this bin: {}.{clash} Narrower bins part them again.", told.join("; ")))
    }

    /// Accepts or rejects a site, or with `None` leaves it undecided. Notes stay. So does a rejection at another time of
    /// an accepted bin, which narrower bins will part from it.
    pub fn rule(&mut self, conversation: &str, site: u32, boundary: Option<bool>) {
        let mut decided = self.rulings_at(conversation, site);
        decided.retain(|(_, ruling)| ruling.boundary.is_some());
        if decided.iter().map(|(_, ruling)| ruling.boundary).max().flatten() == boundary {
            return;
        }
        let places = if decided.is_empty() || boundary == Some(true) {
            vec![self.place_of_ruling(conversation, site)]
        } else {
            decided.into_iter().map(|(place, _)| place).collect()
        };
        for place in places {
            self.change_ruling(conversation, place, |ruling| ruling.boundary = boundary);
        }
    }

    /// Writes the note on a site, or on the earliest of the rulings that share its bin. Every decision stays.
    pub fn annotate(&mut self, conversation: &str, site: u32, note: String) {
        let earliest = self.rulings_at(conversation, site).first().map(|(place, _)| *place);
        let place = earliest.unwrap_or_else(|| self.place_of_ruling(conversation, site));
        self.change_ruling(conversation, place, |ruling| ruling.note = note);
    }

    pub(super) fn change_ruling(&mut self, conversation: &str, place: Place, change: impl FnOnce(&mut Ruling)) {
        let all = Arc::make_mut(&mut self.rulings);
        let rulings = all.entry(conversation.into()).or_default();
        change(rulings.entry(place).or_default());
        rulings.retain(|_, ruling| *ruling != Ruling::default());
        all.retain(|_, rulings| !rulings.is_empty());
    }

    /// How many places have a decision, a note or a chosen type.
    pub fn reviewed_sites(&self) -> usize {
        self.rulings.values().map(BTreeMap::len).chain(self.type_choices.values().map(Vec::len)).sum()
    }

    /// The rulings with their decisions and nothing else.
    pub(super) fn decisions_alone(&self) -> BTreeMap<String, ByPlace<Ruling>> {
        let mut all = BTreeMap::<String, ByPlace<Ruling>>::new();
        for (name, rulings) in self.rulings.iter() {
            for (&place, ruling) in rulings.iter().filter(|(_, ruling)| ruling.boundary.is_some()) {
                let decision = Ruling { boundary: ruling.boundary, ..Ruling::default() };
                all.entry(name.clone()).or_default().insert(place, decision);
            }
        }
        all
    }
}
