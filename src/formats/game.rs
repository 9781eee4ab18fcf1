//! A game from either kind of file that holds one.

use super::{FormatError, Match, is_save, read_save, read_scenario};

/// Reads a saved game as far as its steps are done, or a scenario with its turns played.
///
/// # Errors
/// The place and the cause. A damaged save is refused, since only the window can offer to recover it.
pub fn read_game(bytes: &[u8]) -> Result<Match, FormatError> {
    if !is_save(bytes) {
        return read_scenario(bytes, None);
    }
    let saved = read_save(bytes)?;
    match saved.damage {
        Some(damage) => {
            let cause = format!("{} The game is damaged: open it in the window to recover it.", damage.cause);
            Err(FormatError { cause, ..damage })
        }
        None => Ok(Match::new(saved.history, saved.mat)),
    }
}
