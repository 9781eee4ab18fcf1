//! `driftwink replay`: reads a game's moves from pictures and prints the report.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::output;
use super::overlays::OverlayFolder;
use crate::app::Replay;
use crate::files::{self, PictureReader};
use crate::formats::{self, Report};
use crate::geometry::Mat;
use crate::overlay::{self, Layers};
use crate::picture::Picture;
use crate::rules::{Game, Turn};
use crate::sighting::Sighting;

#[derive(clap::Args)]
pub struct Args {
    /// The starting position, a JSON file
    scenario: PathBuf,
    /// For each turn in order, a folder of pictures or a single picture
    #[arg(required = true, value_name = "TURN")]
    turns: Vec<PathBuf>,
    /// The table file that `calibrate` wrote
    #[arg(long)]
    table: PathBuf,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Save each picture here with the game drawn on it
    #[arg(long, value_name = "DIR")]
    overlay: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let table = files::read_table(&args.table)?;
    let mat = Mat { size: table.size, grid: table.grid };
    let bytes = files::read(&args.scenario, formats::MAX_SCENARIO_BYTES)?;
    let named = || args.scenario.display().to_string();
    let game = Game::new(formats::read_scenario(&bytes, Some(mat)).with_context(named)?.history.scenario())?;
    let turns = args.turns.iter().map(|turn| files::pictures_in(turn)).collect::<Result<Vec<_>, _>>()?;
    let mut viewer = Viewer {
        mat,
        counter_mm: table.counters_mm[0],
        replay: Replay::new(game, table),
        overlays: args.overlay.as_deref().map(OverlayFolder::create).transpose()?,
        bar: output::progress(turns.iter().map(Vec::len).sum()),
        unreadable: 0,
    };
    for (folder, pictures) in args.turns.iter().zip(&turns) {
        viewer.follow_turn(pictures).with_context(|| folder.display().to_string())?;
    }
    viewer.bar.finish_and_clear();
    super::resolve::print_report(&Report::of(&viewer.replay.game, &mat).with_edges(true), args.json)?;
    match viewer.unreadable {
        0 => Ok(()),
        1 => bail!("1 picture could not be read, so the report rests on the others"),
        count => bail!("{count} pictures could not be read, so the report rests on the others"),
    }
}

struct Viewer {
    mat: Mat,
    counter_mm: f64,
    replay: Replay,
    overlays: Option<OverlayFolder>,
    bar: ProgressBar,
    unreadable: usize,
}

impl Viewer {
    fn follow_turn(&mut self, pictures: &[PathBuf]) -> Result<()> {
        let (mut reader, mut any_read) = (PictureReader::default(), false);
        let number = self.replay.game.now().number();
        for (index, path) in pictures.iter().enumerate() {
            let picture = reader.read(path).map_err(|error| self.bar.suspend(|| output::complain(&error.into()))).ok();
            self.unreadable += usize::from(picture.is_none());
            let sighting = picture.map(|picture| self.replay.see(picture)).transpose()?;
            match self.replay.watcher.lost().filter(|_| picture.is_some()) {
                Some(lost) => self.bar.suspend(|| output::warn(format!("{} was passed over: {lost}", path.display()))),
                None => any_read |= picture.is_some(),
            }
            // The last picture is drawn with the whole turn, best guesses included.
            if index + 1 == pictures.len() {
                if picture.is_none() {
                    self.replay.follower.miss_a_look();
                }
                self.replay.end_turn()?;
            }
            if let (Some(picture), Some(sighting), Some(turn)) = (picture, &sighting, self.replay.game.turn(number)) {
                self.save_overlay(path, picture, sighting, turn)?;
            }
            self.bar.inc(1);
        }
        if !any_read {
            bail!("no picture of turn {number} shows the table. Check that the table file is the right one");
        }
        Ok(())
    }

    fn save_overlay(&self, path: &Path, picture: &Picture, sighting: &Sighting, turn: &Turn) -> Result<()> {
        let (Some(folder), Some(view)) = (&self.overlays, self.replay.watcher.view()) else { return Ok(()) };
        let mut shapes = overlay::battle(turn, &self.mat, turn.last_moved().map(|ship| ship.id), &Layers::default());
        let mut seen = overlay::sighting(sighting, self.counter_mm);
        seen.labels.clear();
        shapes.append(seen);
        shapes.append(overlay::moves_under_way(&self.replay.follower, turn, &self.mat));
        folder.save(path, picture, &view, &shapes)
    }
}
