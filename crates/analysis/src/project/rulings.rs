//! A project's decisions and notes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Project;
use crate::review::{Review, Ruling};

impl Project {
    /// The decisions, notes and flips, at the sites of the [`edited`](Self::edited) corpus.
    pub fn review(&self) -> Arc<Review> {
        let mut review = Review::default();
        for name in self.rulings.keys() {
            review.rulings.insert(name.clone(), self.rulings_by_site(name));
        }
        for flip in self.flips() {
            review.flips.entry(flip.conversation).or_default().entry(flip.shown).or_default().push(flip.site);
        }
        Arc::new(review)
    }

    /// Where several share a bin, the latest decision and the latest note stand for them.
    pub(super) fn rulings_by_site(&self, conversation: &str) -> BTreeMap<u32, Ruling> {
        let mut by_site = BTreeMap::<u32, Ruling>::new();
        let Some(rulings) = self.rulings.get(conversation) else { return by_site };
        for (site, later) in self.sites(conversation).locate(rulings) {
            let ruling = by_site.entry(site).or_default();
            ruling.boundary = later.boundary.or(ruling.boundary);
            if !later.note.is_empty() {
                ruling.note.clone_from(&later.note);
            }
        }
        by_site
    }

    /// Accepts or rejects a site, or with `None` leaves it undecided. Its note stays.
    pub fn rule(&mut self, conversation: &str, site: u32, boundary: Option<bool>) {
        self.change_ruling(conversation, site, |ruling| ruling.boundary = boundary);
    }

    /// Writes the note on a site. Any decision stays.
    pub fn annotate(&mut self, conversation: &str, site: u32, note: String) {
        self.change_ruling(conversation, site, |ruling| ruling.note = note);
    }

    fn change_ruling(&mut self, conversation: &str, site: u32, change: impl FnOnce(&mut Ruling)) {
        let mut ruling = self.rulings_by_site(conversation).remove(&site).unwrap_or_default();
        change(&mut ruling);
        let ruling = if ruling == Ruling::default() { None } else { Some(ruling) };
        let sites = self.sites(conversation);
        let all = Arc::make_mut(&mut self.rulings);
        sites.put(all.entry(conversation.into()).or_default(), site, ruling);
        all.retain(|_, rulings| !rulings.is_empty());
    }

    /// How many places have a decision or a note.
    pub fn reviewed_sites(&self) -> usize {
        self.rulings.values().map(BTreeMap::len).sum()
    }

    pub(super) fn drop_notes(&mut self) {
        let all = Arc::make_mut(&mut self.rulings);
        for rulings in all.values_mut() {
            rulings.retain(|_, ruling| ruling.boundary.is_some());
            rulings.values_mut().for_each(|ruling| ruling.note.clear());
        }
        all.retain(|_, rulings| !rulings.is_empty());
    }
}
