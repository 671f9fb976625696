//! The user's work with its history, and an example that may lie on top of it.

const MOST_UNDO_STEPS: usize = 200;

/// Undo steps that keep a corpus of their own are few, so that memory stays flat over many drops.
const MOST_HEAVY_STEPS: usize = 5;

/// What a change is called, and how it is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// One step.
    Step(&'static str),
    /// Joins the step before if that has the same name, as the moves of a slider do.
    Adjustment(&'static str),
    /// Brings another corpus.
    Files(&'static str),
}

impl Change {
    pub fn name(self) -> &'static str {
        let (Self::Step(name) | Self::Adjustment(name) | Self::Files(name)) = self;
        name
    }
}

#[derive(Default)]
struct History<T> {
    past: Vec<(Change, T)>,
    present: T,
    future: Vec<(Change, T)>,
}

#[derive(Default)]
pub struct Desk<T> {
    own: History<T>,
    example: Option<History<T>>,
}

impl<T> Desk<T> {
    pub fn with(present: T) -> Self {
        Self { own: History { past: Vec::new(), present, future: Vec::new() }, example: None }
    }

    pub fn present(&self) -> &T {
        &self.top().present
    }

    /// The user's own work, even while an example is open.
    pub fn own(&self) -> &T {
        &self.own.present
    }

    pub fn shows_example(&self) -> bool {
        self.example.is_some()
    }

    pub fn open_example(&mut self, example: T) {
        self.example = Some(Self::with(example).own);
    }

    pub fn close_example(&mut self) {
        self.example = None;
    }

    pub fn commit(&mut self, change: Change, next: T) {
        let history = self.top_mut();
        let before = std::mem::replace(&mut history.present, next);
        let goes_on = history.future.is_empty() && history.past.last().is_some_and(|last| last.0 == change);
        if !(goes_on && matches!(change, Change::Adjustment(_))) {
            history.past.push((change, before));
        }
        history.future.clear();
        let heavy = |past: &[(Change, T)]| past.iter().filter(|step| matches!(step.0, Change::Files(_))).count();
        while history.past.len() > MOST_UNDO_STEPS || heavy(&history.past) > MOST_HEAVY_STEPS {
            history.past.remove(0);
        }
    }

    /// The names of the changes that undo and redo would take back and bring back.
    pub fn next_steps(&self) -> [Option<&'static str>; 2] {
        [&self.top().past, &self.top().future].map(|steps| steps.last().map(|step| step.0.name()))
    }

    pub fn undo(&mut self) {
        let History { past, present, future } = self.top_mut();
        future.extend(past.pop().map(|(change, state)| (change, std::mem::replace(present, state))));
    }

    pub fn redo(&mut self) {
        let History { past, present, future } = self.top_mut();
        past.extend(future.pop().map(|(change, state)| (change, std::mem::replace(present, state))));
    }

    fn top(&self) -> &History<T> {
        self.example.as_ref().unwrap_or(&self.own)
    }

    fn top_mut(&mut self) -> &mut History<T> {
        self.example.as_mut().unwrap_or(&mut self.own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sliders_moves_are_undone_as_one() {
        let mut desk = Desk::default();
        desk.commit(Change::Step("flip"), 1);
        (2..9).for_each(|value| desk.commit(Change::Adjustment("threshold"), value));
        desk.undo();
        assert_eq!((*desk.present(), desk.next_steps()), (1, [Some("flip"), Some("threshold")]));
        desk.redo();
        assert_eq!(*desk.present(), 8);
    }

    #[test]
    fn an_example_leaves_the_users_work_and_its_history_alone() {
        let mut desk = Desk::default();
        desk.commit(Change::Files("drop"), 1);
        desk.open_example(10);
        desk.commit(Change::Step("flip"), 11);
        (0..3).for_each(|_| desk.undo());
        assert_eq!((*desk.present(), *desk.own()), (10, 1));
        desk.close_example();
        assert_eq!((*desk.present(), desk.next_steps()), (1, [Some("drop"), None]));
    }

    #[test]
    fn only_the_last_few_corpora_are_kept() {
        let mut desk = Desk::default();
        (1..=50).for_each(|corpus| desk.commit(Change::Files("drop"), corpus));
        (0..50).for_each(|_| desk.undo());
        assert_eq!(*desk.present(), 45);
    }
}
