//! Following a game through photographs whose turns are known.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::step;
use crate::cli::output;
use crate::cli::overlays::OverlayFolder;
use crate::cli::remarks::Remarks;
use crate::cli::resolve::print_report;
use crate::engine::{Engine, Event, SightingKind};
use crate::files::{self, PictureReader};
use crate::formats::Report;
use crate::overlay::{self, Layers};
use crate::picture::Picture;
use crate::rules::Turn;
use crate::runtime::BETWEEN_STILLS_SECS;
use crate::sighting::{Focus, Footing, Sighting};
use crate::vision::{Table, Watcher};

pub(super) fn replay(
    engine: Engine,
    table: Table,
    folders: &[PathBuf],
    overlay: Option<&Path>,
    json: bool,
) -> Result<()> {
    files::remarks_on(folders).into_iter().for_each(output::warn);
    let folders = &files::without_overlays(folders);
    let turns = folders.iter().map(|turn| files::pictures_in(turn)).collect::<Result<Vec<_>, _>>()?;
    let mut viewer = Viewer {
        engine,
        watcher: Watcher::new(table.clone()),
        table,
        remarks: Remarks::default(),
        time_secs: 0.0,
        overlays: overlay.map(OverlayFolder::create).transpose()?,
        bar: output::progress(turns.iter().map(Vec::len).sum()),
        unreadable: 0,
    };
    for (folder, pictures) in folders.iter().zip(&turns) {
        viewer.follow_turn(pictures).with_context(|| folder.display().to_string())?;
    }
    viewer.bar.finish_and_clear();
    print_report(&Report::of(viewer.engine.game(), &viewer.engine.snapshot().mat).with_edges(true), json)?;
    match viewer.unreadable {
        0 => Ok(()),
        1 => bail!("1 picture could not be read, so the report rests on the others"),
        count => bail!("{count} pictures could not be read, so the report rests on the others"),
    }
}

struct Viewer {
    engine: Engine,
    table: Table,
    remarks: Remarks,
    watcher: Watcher,
    time_secs: f64,
    overlays: Option<OverlayFolder>,
    bar: ProgressBar,
    unreadable: usize,
}

impl Viewer {
    fn follow_turn(&mut self, pictures: &[PathBuf]) -> Result<()> {
        let (mut reader, mut any_read) = (PictureReader::default(), false);
        let number = self.engine.game().now().number();
        for (index, path) in pictures.iter().enumerate() {
            let picture = reader.read(path).map_err(|error| self.bar.suspend(|| output::complain(&error.into()))).ok();
            self.unreadable += usize::from(picture.is_none());
            let sighting = picture.map(|picture| self.see(picture)).transpose()?;
            match self.watcher.lost().filter(|_| picture.is_some()) {
                Some(lost) => self.bar.suspend(|| output::warn(format!("{} was passed over: {lost}", path.display()))),
                None => any_read |= picture.is_some(),
            }
            if let (Some(picture), Some(reading)) = (picture, self.watcher.reading()) {
                let is_new_view = sighting.as_ref().is_some_and(|sighting| sighting.footing == Footing::Realigned);
                self.bar.suspend(|| self.remarks.tell(&self.table, path, picture, reading, is_new_view));
            }
            if sighting.as_ref().is_some_and(|sighting| sighting.focus == Focus::Blurred) {
                self.bar.suspend(|| output::warn(format!("{} is blurred, so it makes no move sure", path.display())));
            }
            // The last picture is drawn with the whole turn, best guesses included.
            if index + 1 == pictures.len() {
                if picture.is_none() {
                    step(&mut self.engine, Event::UnreadablePicture)?;
                }
                step(&mut self.engine, Event::TurnOver)?;
            }
            if let (Some(picture), Some(sighting), Some(turn)) = (picture, &sighting, self.engine.game().turn(number)) {
                self.save_overlay(path, picture, sighting, turn)?;
            }
            self.bar.inc(1);
        }
        if !any_read {
            bail!("no picture of turn {number} shows the table. Check that the table file is the right one");
        }
        Ok(())
    }

    fn see(&mut self, picture: &Picture) -> Result<Sighting> {
        self.time_secs += BETWEEN_STILLS_SECS;
        let sighting = self.watcher.still(picture, self.time_secs);
        let event = Event::Sighting { sighting: Box::new(sighting.clone()), kind: SightingKind::StillOfGivenTurn };
        step(&mut self.engine, event).map(|_| sighting)
    }

    fn save_overlay(&self, path: &Path, picture: &Picture, sighting: &Sighting, turn: &Turn) -> Result<()> {
        let (Some(folder), Some(view)) = (&self.overlays, self.watcher.view()) else { return Ok(()) };
        let snapshot = self.engine.snapshot();
        let mut shapes =
            overlay::battle(turn, &snapshot.mat, turn.last_moved().map(|ship| ship.id), &Layers::default());
        let mut seen = overlay::sighting(sighting, self.table.counters_mm[0]);
        seen.labels.clear();
        shapes.append(seen);
        if let Some(following) = &snapshot.following {
            shapes.append(following.moves.clone());
        }
        folder.save(path, picture, &view, &shapes)
    }
}
