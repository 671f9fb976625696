//! Undo and redo.

use super::route::Site;

const MOST_STEPS: usize = 200;

/// The oldest steps go once the history alone holds more than this, so that memory stays flat over many drops.
const MOST_BYTES: usize = 256 << 20;

/// How a change is remembered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// What the Undo button calls it.
    name: &'static str,
    /// Steps in a row with one name and one run are undone together, as a slider's moves are.
    run: Option<String>,
    /// The memory that the state before it needs beside the state after it.
    bytes: usize,
    /// Where it was made, if it was at one site.
    site: Option<Site>,
}

impl Step {
    pub fn single(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn in_run(name: &'static str, run: impl Into<String>) -> Self {
        Self { name, run: Some(run.into()), ..Self::default() }
    }

    pub fn holding(name: &'static str, bytes: usize) -> Self {
        Self { name, bytes, ..Self::default() }
    }

    pub fn at(self, site: Option<Site>) -> Self {
        Self { site, ..self }
    }
}

/// The names of the steps that undo would take back and redo would bring back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NextSteps {
    pub undo: Option<&'static str>,
    pub redo: Option<&'static str>,
}

#[derive(Clone, Default)]
pub struct History<T> {
    past: Vec<(Step, T)>,
    present: T,
    future: Vec<(Step, T)>,
}

impl<T: PartialEq> History<T> {
    pub fn starting_at(present: T) -> Self {
        Self { past: Vec::new(), present, future: Vec::new() }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// A change that changes nothing is no step.
    pub fn commit(&mut self, step: Step, next: T) {
        if next == self.present {
            return;
        }
        let before = std::mem::replace(&mut self.present, next);
        let goes_on =
            step.run.is_some() && self.future.is_empty() && self.past.last().is_some_and(|last| last.0 == step);
        if !goes_on {
            self.past.push((step, before));
        }
        self.future.clear();
        let held = |past: &[(Step, T)]| past.iter().map(|(step, _)| step.bytes as u64).sum::<u64>();
        while self.past.len() > MOST_STEPS
            || (self.past.len() > 1 && held(&self.past[..self.past.len() - 1]) > MOST_BYTES as u64)
        {
            self.past.remove(0);
        }
    }

    /// Completes the last step, without being one.
    pub fn amend(&mut self, present: T) {
        self.present = present;
    }

    pub fn next_steps(&self) -> NextSteps {
        let name = |steps: &[(Step, T)]| steps.last().map(|(step, _)| step.name);
        NextSteps { undo: name(&self.past), redo: name(&self.future) }
    }

    /// Gives the site of the step that it took back, if that has one.
    pub fn undo(&mut self) -> Option<Site> {
        let (step, state) = self.past.pop()?;
        self.future.push((step.clone(), std::mem::replace(&mut self.present, state)));
        step.site
    }

    pub fn redo(&mut self) -> Option<Site> {
        let (step, state) = self.future.pop()?;
        self.past.push((step.clone(), std::mem::replace(&mut self.present, state)));
        step.site
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sliders_moves_are_undone_as_one() {
        let mut history = History::default();
        history.commit(Step::single("flip"), 1);
        (2..9).for_each(|value| history.commit(Step::in_run("threshold", ""), value));
        history.undo();
        assert_eq!(*history.present(), 1);
        assert_eq!(history.next_steps(), NextSteps { undo: Some("flip"), redo: Some("threshold") });
        history.redo();
        assert_eq!(*history.present(), 8);
    }

    #[test]
    fn only_very_large_corpora_shorten_the_history() {
        for (bytes, earliest) in [(1 << 20, 0), (100 << 20, 47), (900 << 20, 49)] {
            let mut history = History::default();
            (1..=50).for_each(|corpus| history.commit(Step::holding("drop", bytes), corpus));
            (0..50).for_each(|_| _ = history.undo());
            assert_eq!(*history.present(), earliest);
        }
    }
}
