//! Setting up the camera: the wizard's steps, what the player says in them, and what the pictures show.

mod check;
mod draft;
mod wizard;

use check::BareMat;
pub use check::CounterCheck;
pub use draft::{Draft, Nudge};
pub use wizard::{Wizard, WizardStep};

#[derive(Clone, Debug)]
pub enum SetupIntent {
    Start,
    /// Starts the one step that aligns the picture on show with the table in use.
    AlignByClicks,
    Go(WizardStep),
    Edit(Box<Draft>),
    TakeBareMat,
    SkipBareMat,
    Finish,
    /// Leaves with the table as it was.
    Cancel,
    WithoutCamera,
}
