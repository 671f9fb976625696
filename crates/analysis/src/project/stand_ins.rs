//! Numbered names in the place of texts that must not go into a file.

use std::collections::BTreeMap;

use crowdseg_core::names::natural_order;

pub(super) struct StandIns(BTreeMap<String, String>);

impl StandIns {
    /// Such as `Group 1`, `Group 2`. They sort as their originals do, since results go by that order.
    pub(super) fn new<'a>(title: &str, originals: impl IntoIterator<Item = &'a String>) -> Self {
        let mut originals = Vec::from_iter(originals);
        originals.retain(|original| !original.is_empty());
        originals.sort_by(|a, b| natural_order(a, b));
        originals.dedup();
        Self((1..).zip(originals).map(|(number, original)| (original.clone(), format!("{title} {number}"))).collect())
    }

    pub(super) fn from_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        Self(pairs.into_iter().collect())
    }

    pub(super) fn get(&self, original: &str) -> Option<String> {
        self.0.get(original).cloned()
    }

    /// Empty for a text that has no stand-in.
    pub(super) fn of(&self, original: &str) -> String {
        self.get(original).unwrap_or_default()
    }

    /// The entries whose keys have stand-ins, under those.
    pub(super) fn rekeyed<T: Clone>(&self, map: &BTreeMap<String, T>) -> BTreeMap<String, T> {
        map.iter().filter_map(|(key, value)| Some((self.get(key)?, value.clone()))).collect()
    }
}
