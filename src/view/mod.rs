//! What any screen shows and offers, as plain data with all its wording.

mod battle;
pub mod gestures;
mod guidance;
mod light;
mod prompts;
mod wording;

pub use battle::{Battle, Force};
pub use guidance::guidance;
pub use prompts::{Prompt, PromptKind, edge_of, prompt_for, with_other_paths};
pub use wording::{Pointer, Wording, shift_in_words, tape_instruction};
