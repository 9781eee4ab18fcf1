//! The problem report: one folder with all that is needed to see a misreading again.

use serde_json::{Value, json};

use super::GameHost;
use crate::engine::Session;
use crate::files::{self, GAME_EXTENSION};
use crate::formats::{write_save, write_table};
use crate::runtime::{TableCamera, Task, read_log};
use crate::vision::Reading;

impl GameHost {
    /// Saves the picture on screen, the table, the game and what was read, as far as there are any, with the log and
    /// the last minute's events.
    pub fn report_problem(&mut self, session: Option<&Session>, camera: &TableCamera) {
        let (parent, look, table) =
            (self.saver.data().problem_reports(), camera.feed.latest().cloned(), camera.table().cloned());
        let title =
            session.map_or("Problem".to_owned(), |game| format!("{}, turn {}", game.title, game.now().number()));
        let game = session.map(|session| write_save(&session.history, &session.mat, &Value::Null));
        let ((promise, events), logs) = (Task::promised(&self.wake), self.saver.data().logs());
        self.engine.recent_events(move |lines| promise.keep(lines));
        self.saver.errand(move || {
            let folder = files::create_new_folder(&parent, &title)?;
            let game_path = folder.join("game").with_extension(GAME_EXTENSION);
            files::write(&folder.join("events.jsonl"), &events.wait().unwrap_or_default())?;
            files::write(&folder.join("log.txt"), &read_log(&logs))?;
            if let Some(game) = game {
                files::write(&game_path, &game)?;
            }
            if let Some(table) = table {
                files::write(&files::table_beside(&game_path), &write_table(&table)?)?;
            }
            if let Some(look) = look {
                let (extension, bytes) = look.frame.to_file(&look.picture)?;
                files::write(&folder.join("picture").with_extension(extension), &bytes)?;
                let reading = look.reading.and_then(Result::ok);
                files::write(&folder.join("expected.json"), expectations(reading.as_deref()).as_bytes())?;
            }
            Ok(Some(format!("Saved a problem report in {}", folder.display())))
        });
    }
}

/// The counters as they were read, one to a line, so that the wrong one is easy to put right by hand.
fn expectations(reading: Option<&Reading>) -> String {
    let counters = reading.into_iter().flat_map(Reading::sure_counters).map(|counter| counter.seen);
    let lines =
        counters.map(|seen| json!({"colour": seen.colour.likeliest(), "mm": [seen.at.x.round(), seen.at.y.round()]}));
    let lines: Vec<_> = lines.map(|line| format!("\n  {line}")).collect();
    format!("{{\"driftwink\": \"{}\", \"counters\": [{}\n]}}\n", env!("CARGO_PKG_VERSION"), lines.join(","))
}
