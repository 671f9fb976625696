//! Where α would lie with other material and other people.

use std::collections::BTreeMap;

use super::tallies::Coincidences;
use crate::jackknife::Doubt;
use crate::{Conversation, Votes};

/// From this many conversations on, each is left out whole. Fewer are cut into stretches, since neighbouring sites are
/// not independent.
const FEWEST_CONVERSATIONS: usize = 10;
const STRETCHES: usize = 20;

/// The 95% interval of α over some conversations, from leaving out each part of them and each annotator in turn. With
/// two annotators it speaks of other material only.
pub fn alpha_interval<'a>(conversations: impl ExactSizeIterator<Item = &'a Conversation>) -> Option<[f64; 2]> {
    let stretches =
        if conversations.len() < FEWEST_CONVERSATIONS { STRETCHES.div_ceil(conversations.len().max(1)) } else { 1 };
    let mut parts = Vec::new();
    let mut people = BTreeMap::<&str, Coincidences>::new();
    for conversation in conversations {
        let votes = conversation.votes();
        for stretch in votes.chunks(votes.len().div_ceil(stretches).max(1)) {
            parts
                .push(stretch.iter().fold(Coincidences::default(), |sum, &site| sum.plus(Coincidences::at(site), 1.0)));
        }
        for annotation in &conversation.annotations {
            let own = people.entry(&annotation.annotator).or_default();
            for (site, is_mark) in annotation.labels() {
                let with = votes[site as usize];
                let without = Votes { marks: with.marks - u32::from(is_mark), judged: with.judged - 1 };
                *own = own.plus(Coincidences::at(with), 1.0).plus(Coincidences::at(without), -1.0);
            }
        }
    }
    let all = parts.iter().fold(Coincidences::default(), |sum, &part| sum.plus(part, 1.0));
    let without = |part: Coincidences| all.plus(part, -1.0).alpha().ok().filter(|_| part.labels > 0.0);
    let of_people = Doubt::of(people.into_values().filter_map(without));
    let doubt = Doubt::of(parts.into_iter().filter_map(without))?.and(of_people);
    Some(doubt.interval(all.alpha().ok()?).map(|end| end.clamp(-1.0, 1.0)))
}
