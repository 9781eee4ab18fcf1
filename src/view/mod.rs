//! What any screen shows and offers, as plain data with all its wording.

mod light;
mod prompts;

pub use prompts::{Pointer, Prompt, PromptKind, Wording, edge_of, prompt_for, tape_instruction, with_other_paths};
