//! What any screen shows and offers, as plain data with all its wording.

mod battle;
mod light;
mod prompts;
mod wording;

pub use battle::{Battle, Force};
pub use prompts::{Prompt, PromptKind, edge_of, prompt_for, with_other_paths};
pub use wording::{Pointer, Wording, tape_instruction};
