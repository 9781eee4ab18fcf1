//! Setting up the camera: the wizard's steps, what the player says in them, and what the pictures show.

mod check;
mod draft;
mod findings;
mod wizard;

pub use check::CounterCheck;
pub use draft::{Draft, Marking, Nudge};
pub use wizard::{Wizard, WizardStep};

#[derive(Clone, Debug)]
pub enum SetupIntent {
    Start,
    /// Starts the one step that aligns the picture on show with the table in use.
    AlignByClicks,
    Go(WizardStep),
    Edit(Box<Draft>),
    /// Keeps the picture on show with the table, and goes on.
    TakePicture {
        is_bare: bool,
    },
    /// Goes on with the game in hand, or to the form for a new one.
    Finish,
    /// Finishes, and starts a game with whatever lies on the table.
    Play,
    /// Leaves with the table as it was.
    Cancel,
    WithoutCamera,
}
