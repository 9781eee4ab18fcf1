//! `--overlay DIR`: where annotated pictures go.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use parking_lot::Mutex;

use crate::export::annotate;
use crate::files;
use crate::geometry::View;
use crate::overlay::Overlay;
use crate::picture::Picture;

pub struct OverlayFolder {
    folder: PathBuf,
    /// The names given out in this run, in lower case since some disks ignore case.
    taken: Mutex<HashSet<String>>,
}

impl OverlayFolder {
    pub fn create(folder: &Path) -> Result<Self> {
        files::create_folder(folder)?;
        Ok(Self { folder: folder.to_owned(), taken: Mutex::default() })
    }

    /// Saves the picture read from `source`, with `overlay` drawn on it.
    pub fn save(&self, source: &Path, picture: &Picture, view: &View, overlay: &Overlay) -> Result<()> {
        Ok(files::write_picture(&self.path_for(source), &annotate(picture, view, overlay))?)
    }

    /// `turn-1/3.jpg` gives `turn-1-3.overlay.jpg`: every turn has a picture 3, and no original may be replaced.
    fn path_for(&self, source: &Path) -> PathBuf {
        let parts = [source.parent().and_then(Path::file_name), source.file_stem()];
        let stem = parts.into_iter().flatten().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("-");
        let mut taken = self.taken.lock();
        let (mut name, mut number) = (stem.clone(), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        self.folder.join(name + files::OVERLAY_SUFFIX)
    }
}
