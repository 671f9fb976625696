//! The session as one condition's views see it.

use crowdseg_analysis::{Analysis, Scope};
use leptos::prelude::*;

use super::Session;

impl Session {
    /// This session, with the analysis and the scope of one condition.
    pub fn in_condition(self, condition: usize) -> Self {
        // No memo, whose changes a view can miss. Analyses are equal only if they are one, so the latest is kept.
        let latest = StoredValue::new(None::<[Analysis; 2]>);
        let narrowed = move |whole: &Analysis| {
            let mut latest = latest.write_value();
            let kept = latest.take().filter(|[source, _]| source == whole);
            let last = whole.each_condition().len() - 1;
            latest.insert(kept.unwrap_or_else(|| [whole.clone(), whole.in_condition(condition.min(last))]))[1].clone()
        };
        let scope = Memo::new(move |_| {
            let Scope { analysis, method, conversation } = self.scope.get();
            let home = conversation.map(|index| analysis.home(index)).filter(|home| home.condition == condition);
            Scope { analysis: narrowed(&analysis), method, conversation: home.map(|home| home.position) }
        });
        Self { analysis: Signal::derive(move || narrowed(&self.whole_analysis.read())), scope, ..self }
    }
}
