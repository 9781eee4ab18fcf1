//! Following a game through photographs whose turns are known.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::step;
use crate::cli::output;
use crate::cli::overlays::OverlayFolder;
use crate::cli::remarks::Remarks;
use crate::cli::resolve::print_report;
use crate::engine::{CameraState, Engine, Event};
use crate::files;
use crate::formats::Report;
use crate::overlay::{self, Layers};
use crate::runtime::{FrameReader, GivenTurns, Look, event_of};
use crate::sighting::{Focus, Footing};
use crate::sources::TimedFrame;
use crate::vision::Table;

pub(super) fn replay(
    engine: Engine,
    table: Table,
    folders: &[PathBuf],
    overlay: Option<&Path>,
    json: bool,
) -> Result<()> {
    files::remarks_on(folders).into_iter().for_each(output::warn);
    let folders = &files::as_played(folders);
    let turns = folders.iter().map(|turn| files::pictures_in(turn)).collect::<Result<Vec<_>, _>>()?;
    let mut reader = FrameReader::default();
    reader.set_table(Some(table.clone()));
    let mut replay = Replay {
        engine,
        reader,
        given_turns: GivenTurns::default(),
        table,
        remarks: Remarks::default(),
        overlays: overlay.map(OverlayFolder::create).transpose()?,
        bar: output::progress(turns.iter().map(Vec::len).sum()),
        unreadable: 0,
    };
    replay.reach(1)?;
    for ((folder, pictures), number) in folders.iter().zip(&turns).zip(1..) {
        replay.follow_folder(pictures, number).with_context(|| folder.display().to_string())?;
    }
    replay.bar.finish_and_clear();
    print_report(&Report::of(replay.engine.game(), &replay.engine.snapshot().mat).with_edges(true), json)?;
    match replay.unreadable {
        0 => Ok(()),
        1 => bail!("1 picture could not be read, so the report rests on the others"),
        count => bail!("{count} pictures could not be read, so the report rests on the others"),
    }
}

struct Replay {
    engine: Engine,
    reader: FrameReader,
    given_turns: GivenTurns,
    table: Table,
    remarks: Remarks,
    overlays: Option<OverlayFolder>,
    bar: ProgressBar,
    unreadable: usize,
}

impl Replay {
    fn follow_folder(&mut self, pictures: &[PathBuf], number: u32) -> Result<()> {
        let mut any_read = false;
        for (index, path) in pictures.iter().enumerate() {
            let look =
                self.look_at(path, index, number).map_err(|error| self.bar.suspend(|| output::complain(&error))).ok();
            self.unreadable += usize::from(look.is_none());
            step(&mut self.engine, look.as_ref().map_or(Event::Camera(CameraState::Faulty), event_of))?;
            any_read |= look.as_ref().is_some_and(|look| self.bar.suspend(|| self.remark_on(path, look)));
            // The last picture is drawn with the whole turn, best guesses included.
            let turn = self.engine.game().now().number();
            if index + 1 == pictures.len() {
                self.reach(number + 1)?;
            }
            if let Some(look) = &look {
                self.save_overlay(path, look, turn)?;
            }
            self.bar.inc(1);
        }
        if !any_read {
            bail!("no picture of turn {number} shows the table. Check that the table file is the right one");
        }
        Ok(())
    }

    fn reach(&mut self, folder: u32) -> Result<()> {
        let ending = self.given_turns.reach(folder, self.engine.game());
        ending.into_iter().try_for_each(|event| step(&mut self.engine, event).map(drop))
    }

    fn look_at(&mut self, path: &Path, index: usize, turn: u32) -> Result<Look> {
        let frame = TimedFrame::of_picture(files::read_picture_bytes(path)?, path, index, Some(turn));
        self.reader.look_at(&frame, None).with_context(|| path.display().to_string())
    }

    /// Says what is amiss with a picture. True if it shows the table.
    fn remark_on(&self, path: &Path, look: &Look) -> bool {
        let Some((reading, sighting)) = look.reading.as_ref().zip(look.sighting.as_ref()) else { return false };
        match reading {
            Ok(reading) => {
                self.remarks.tell(&self.table, path, &look.picture, reading, sighting.footing == Footing::Realigned)
            }
            Err(lost) => output::warn(format!("{} was passed over: {lost}", path.display())),
        }
        if sighting.focus == Focus::Blurred {
            output::warn(format!("{} is blurred, so it makes no move sure", path.display()));
        }
        reading.is_ok()
    }

    fn save_overlay(&self, path: &Path, look: &Look, turn: u32) -> Result<()> {
        let (Some(folder), Some(view), Some(sighting), Some(turn)) =
            (&self.overlays, &look.view, &look.sighting, self.engine.game().turn(turn))
        else {
            return Ok(());
        };
        let snapshot = self.engine.snapshot();
        let mut shapes =
            overlay::battle(turn, &snapshot.mat, turn.last_moved().map(|ship| ship.id), &Layers::default());
        let mut seen = overlay::sighting(sighting, self.table.counters_mm[0]);
        seen.labels.clear();
        shapes.append(seen);
        if let Some(following) = &snapshot.following {
            shapes.append(following.moves.clone());
        }
        folder.save(path, &look.picture, view, &shapes)
    }
}
