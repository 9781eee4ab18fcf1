//! Opening whatever the player brings, and writing what they take away.

use std::path::{Path, PathBuf};

use crate::app::play::HAS_TABLE;
use crate::app::{App, Intent, Offer, Purpose, Screen};
use crate::formats::{self, FormatError, Match};
use crate::geometry::Mat;
use crate::overlay::Ink;
use crate::picture::{Picture, encode_png};
use crate::runtime::{OpenedFile, Source, Task};
use crate::vision::Table;
use crate::{files, sources};

/// What some paths turned out to be.
pub(in crate::app) enum Opening {
    Pictures {
        paths: Vec<PathBuf>,
        remarks: Vec<String>,
    },
    Video(PathBuf),
    File(PathBuf),
    /// There was to be a table from an earlier evening, and there is none.
    NoTable,
}

impl App {
    pub(in crate::app) fn open(&mut self, paths: Vec<PathBuf>) {
        self.opening = Some(Task::spawn("opening", &self.wake, move || {
            match paths
                .iter()
                .find(|path| !path.is_dir() && !files::is_picture(path) && !files::is_unreadable_picture(path))
            {
                Some(file) if sources::is_video(file) => Opening::Video(file.clone()),
                Some(file) => Opening::File(file.clone()),
                None => Opening::Pictures { remarks: files::remarks_on(&paths), paths },
            }
        }));
    }

    pub(in crate::app) fn open_last_table(&mut self) {
        let path = self.saver.data().last_table();
        let look = move || if path.exists() { Opening::File(path) } else { Opening::NoTable };
        self.opening = Some(Task::spawn("opening", &self.wake, look));
    }

    pub(in crate::app) fn carry_on_opening(&mut self, opening: Opening) {
        match opening {
            Opening::Pictures { paths, remarks } => {
                self.use_source(Source::Files(paths));
                if !remarks.is_empty() {
                    self.notify(Ink::Warning, remarks.join(". ") + ".");
                }
            }
            Opening::Video(path) => self.use_source(Source::Video(path)),
            Opening::File(path) if files::has_extension(&path, &[formats::FLEET_EXTENSION, "tsv"]) => {
                self.bring_fleet(path)
            }
            Opening::File(path) => self.saver.open(path),
            Opening::NoTable => self.ask_for_table(),
        }
    }

    pub(in crate::app) fn take_file(&mut self, file: OpenedFile) {
        let path = file.path.clone();
        let taken = if formats::is_table(&file.bytes) {
            formats::read_table(&file.bytes).map(|table| self.offer_table(table))
        } else if formats::is_save(&file.bytes) || files::has_extension(&path, &[files::GAME_EXTENSION]) {
            self.take_save(file)
        } else {
            let mat = self.table.as_ref().map(|_| self.mat_in_use());
            let game = formats::read_scenario(&file.bytes, mat);
            game.map(|game| {
                let title = game.title.clone().unwrap_or_else(|| title_of(&path));
                self.apply(Intent::Begin(Box::new(game), title));
            })
        };
        if let Err(error) = taken {
            self.notify(Ink::Danger, format!("{}: {error}", path.display()));
        }
    }

    /// A table of another size would move every ship of the game in play to another place on the mat.
    fn offer_table(&mut self, table: Table) {
        match self
            .kept_session()
            .filter(|_| self.screen == Screen::Play)
            .and_then(|session| self.mismatch(&session.mat, &table))
        {
            Some(mismatch) => {
                let text = format!("{mismatch}\n\nShips would keep their hexes, and so stand elsewhere on the mat.");
                self.offer = Some(Offer::new(
                    "This table is another size",
                    text,
                    "Use it anyway",
                    Intent::UseTable(Box::new(table)),
                ));
            }
            None => self.use_table(table),
        }
    }

    /// How `table` differs from a game's mat, if by more than two calibrations of one mat would.
    pub(in crate::app) fn mismatch(&self, mat: &Mat, table: &Table) -> Option<String> {
        const SAME_WITHIN: f64 = 0.02;
        let lengths = [(mat.size, mat.grid), (table.size, table.grid)]
            .map(|(size, grid)| [size.width_mm, size.height_mm, grid.hex_mm]);
        let differs = lengths[0].iter().zip(lengths[1]).any(|(game, table)| (table / game - 1.0).abs() > SAME_WITHIN);
        let [game, table] = lengths.map(|lengths| {
            let [width, height, hex] = lengths.map(|mm| self.preferences.units.show(mm));
            format!("{width} by {height} with hexes of {hex}")
        });
        differs.then(|| format!("The game’s mat is {game}, but the table is {table}."))
    }

    fn take_save(&mut self, mut file: OpenedFile) -> Result<(), FormatError> {
        if self.kept_session().is_some() && self.saver.path() == Some(&file.path) {
            self.screen = Screen::Play;
            return Ok(());
        }
        let saved = formats::read_save(&file.bytes)?;
        let beside = files::table_beside(&file.path);
        if let Some(mismatch) = file.table.as_ref().and_then(|table| self.mismatch(&saved.mat, table)) {
            file.table = None;
            self.notify(
                Ink::Danger,
                format!("{} is not used. {mismatch} Set up the camera again, or play by hand.", beside.display()),
            );
        } else if file.table_is_missing && saved.notes[HAS_TABLE] == true {
            let advice = "Copy it beside the game and open the game again, or set up the camera.";
            self.notify(Ink::Danger, format!("This game’s table, {}, is missing. {advice}", beside.display()));
        }
        let (title, turn, steps) = (title_of(&file.path), saved.history.game().now().number(), saved.history.cursor());
        let game = Box::new(Match::new(saved.history, saved.mat));
        let copy = |game, kind| Intent::Adopt(game, file.table.clone().map(Box::new), format!("{title} ({kind})"));
        match (saved.damage, file.claim) {
            (Some(damage), _) => {
                let text = format!(
                    "{}: {damage}\n\nThe game can be recovered as far as turn {turn}, step {steps}. It will be saved \
                     under a new name, and the damaged file left as it is.",
                    file.path.display()
                );
                self.offer = Some(Offer::new("This game is damaged", text, "Recover it", copy(game, "recovered")));
            }
            (None, Err(error)) => {
                let text = format!("{error}\n\nYou can play on in a copy, which leaves that game untouched.");
                self.offer = Some(Offer::new("This game is in use", text, "Play a copy", copy(game, "copy")));
            }
            (None, Ok(claim)) => {
                self.saver.resume(claim);
                self.return_to(file.table);
                self.play(*game, title, true);
            }
        }
        Ok(())
    }

    pub(in crate::app) fn use_chosen(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open | Purpose::OpenTable | Purpose::Picture | Purpose::Folder => {
                self.apply(Intent::Open(vec![path]))
            }
            Purpose::WatchedFolder => self.apply(Intent::UseSource(Source::Watched(path))),
            Purpose::Video => self.apply(Intent::UseSource(Source::Video(path))),
            Purpose::SaveTable => self.save_table_as(path),
            Purpose::SaveCards(paper) => self.save_cards(paper, path),
            Purpose::SaveGame => self.save_as(path),
            Purpose::ExportScenario => {
                if let Some((game, mat)) = self.session.as_ref().map(|now| (now.history.game().clone(), now.mat)) {
                    self.saver.export(path, move || Ok(formats::write_scenario(&game, &mat)));
                }
            }
            Purpose::ExportReport => self.export_report(path),
            Purpose::ExportBattlePicture => self.export_battle_picture(path),
            Purpose::OpenFleet => self.open_fleet(path),
            Purpose::ShareFleet => self.share_fleet(path),
            Purpose::ExportView => self.view_wanted = Some(path),
        }
    }

    fn save_as(&mut self, path: PathBuf) {
        let Some(session) = &self.session else { return };
        self.saving_as = Some(path.clone());
        if !std::mem::replace(&mut self.kept, true) {
            self.saver.begin(&session.title);
            self.save();
            self.saver.save_table(self.table.clone());
        }
        self.saver.save_as(path);
    }

    /// The game takes its new file's name only once it is there.
    pub(in crate::app) fn note_saved_as(&mut self) {
        let arrived = |wanted: &mut PathBuf| self.saver.path().and_then(Path::file_name) == wanted.file_name();
        if let Some((session, path)) = self.session.as_mut().zip(self.saving_as.take_if(arrived)) {
            session.title = title_of(&path);
        }
    }

    /// Answers [`Self::view_wanted`].
    pub fn export_view(&mut self, path: PathBuf, picture: Picture) {
        self.saver.export(path, move || Ok(encode_png(&picture)?));
    }
}

fn title_of(path: &Path) -> String {
    crate::rules::visible_text(&path.file_stem().unwrap_or_default().to_string_lossy())
}
