//! What the status line and the notices say.

use std::fmt;

use crowdseg_analysis::words::count;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Idle,
    Reading,
    Storing,
    Fitting {
        conversations: usize,
    },
    /// An edited conversation is shown with the corpus-wide values held, and the exact refit is on its way.
    Provisional,
    Fitted {
        conversations: usize,
        seconds: f64,
    },
    /// Cancelled or failed. The results that are shown, if any, may be those of earlier files or settings.
    Stopped,
}

impl Status {
    pub fn is_busy(self) -> bool {
        matches!(self, Self::Reading | Self::Storing | Self::Fitting { .. } | Self::Provisional)
    }
}

/// The view puts the user's noun in.
impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Idle => Ok(()),
            Self::Reading => write!(out, "Reading files…"),
            Self::Storing => write!(out, "Storing the files…"),
            Self::Fitting { conversations } => write!(out, "Fitting {}…", count(conversations, "conversation")),
            Self::Provisional => write!(out, "Provisional results are on screen. Computing the exact ones…"),
            Self::Fitted { conversations, seconds } => {
                let places = if seconds < 0.095 { 2 } else { 1 };
                write!(out, "Fitted {} in {:.places$} s", count(conversations, "conversation"), seconds.max(0.01))
            }
            Self::Stopped => write!(out, "Stopped before the fit was done"),
        }
    }
}

/// Messages that stay until they are dismissed, or the next files are read. Alerts also go when the user moves on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notices {
    pub alerts: Vec<String>,
    /// Why the last edit was not made. The next one that is made clears it.
    pub refusal: Option<String>,
    /// What became of files and work.
    pub remarks: Vec<String>,
}

impl Notices {
    pub(super) fn alert(&mut self, message: String) {
        if !self.alerts.contains(&message) {
            self.alerts.push(message);
        }
    }

    pub(super) fn dismiss_alerts(&mut self) {
        self.alerts.clear();
        self.refusal = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_fit_never_takes_no_time() {
        let line = |conversations, seconds| Status::Fitted { conversations, seconds }.to_string();
        assert_eq!(line(50, 0.21), "Fitted 50 conversations in 0.2 s");
        assert_eq!(line(1, 0.001), "Fitted 1 conversation in 0.01 s");
    }
}
