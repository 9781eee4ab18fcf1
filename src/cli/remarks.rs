//! Telling, once, what the pictures of a batch show to be at odds with their table.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use crate::cli::output;
use crate::picture::Picture;
use crate::vision::{self, Reading, Table};

/// With fewer counters than this in a picture, the rest may have been turned down for their size.
const FEW_COUNTERS: usize = 5;

#[derive(Default)]
pub struct Remarks {
    /// Whether a picture with plenty of counters has been examined. More from the same place would tell nothing new.
    settled: AtomicBool,
    told: Mutex<HashSet<String>>,
}

impl Remarks {
    pub fn tell(&self, table: &Table, path: &Path, picture: &Picture, reading: &Reading, is_new_view: bool) {
        if let Some(fault) = reading.colour_fault.filter(|fault| self.told.lock().insert(fault.what().to_owned())) {
            output::warn(format!("{}: {}. {}", path.display(), fault.what(), fault.advice()));
        }
        let is_known = reading.sure_counters().count() >= FEW_COUNTERS && self.settled.swap(true, Ordering::Relaxed);
        if is_known && !is_new_view {
            return;
        }
        for advice in vision::remarks(table, picture, reading) {
            if self.told.lock().insert(advice.to_string()) {
                let text = format!("{}: {advice}", path.display());
                if advice.is_warning() { output::warn(text) } else { output::note(text) }
            }
        }
    }
}
