//! The wizard's looks at the calibrated table: is the mat bare, and can the counters be told apart?

use std::sync::Arc;

use crate::colour::Colour;
use crate::geometry::TablePoint;
use crate::picture::Picture;
use crate::vision::{self, Advice, AlignError, Aligner, Area, Detector, FoundCounter, Reading, Table, too_alike};

/// A counter is hard to find on a mat of which this share is of its colour.
const MOST_LIKE_MAT: f64 = 0.3;
/// A click this near a counter's centre is on it.
const CLICK_SLACK_MM: f64 = 20.0;

/// The table with the picture that it is to keep.
pub struct KeptPicture {
    pub table: Table,
    /// How many counters seem to lie on a mat that was said to be bare.
    pub strays: usize,
}

impl KeptPicture {
    pub(super) fn of(table: &Table, picture: Arc<Picture>, is_bare: bool) -> Result<Self, AlignError> {
        let table = if Arc::ptr_eq(&table.picture, &picture) {
            table.clone()
        } else {
            vision::reseated(table, picture, false)?
        };
        let strays = if is_bare { read(&table, &table.picture)?.sure_counters().count() } else { 0 };
        Ok(Self { table: Table { bare: is_bare, ..table }, strays })
    }
}

pub struct CounterCheck {
    pub reading: Reading,
    /// What is at odds with the table as it is set up.
    pub advice: Vec<Advice>,
    /// Of colours that are hard to tell apart.
    pub warnings: Vec<String>,
}

impl CounterCheck {
    pub(super) fn of(table: &Table, picture: &Picture) -> Result<Self, AlignError> {
        let reading = read(table, picture)?;
        let colours = typical_colours(&reading);
        let too_small = vision::inspect(table).into_iter().filter(|advice| matches!(advice, Advice::TooFar { .. }));
        let advice = vision::remarks(table, picture, &reading).into_iter().chain(too_small).collect();
        let mut warnings = Vec::new();
        for (index, (name, rgb)) in colours.iter().enumerate() {
            if let Some((other, _)) = colours[..index].iter().find(|(_, other)| too_alike(*rgb, *other)) {
                warnings.push(format!("The {other} and {name} counters look too alike. Play with only one of them."));
            }
            if share_of_mat_like(table, *rgb) > MOST_LIKE_MAT {
                warnings.push(format!("The {name} counters look too like the mat. Another colour is safer."));
            }
        }
        Ok(Self { reading, advice, warnings })
    }

    /// What the counters measure, if that is not the size that was looked for.
    pub(super) fn other_size_mm(&self) -> Option<f64> {
        self.advice.iter().find_map(|advice| match advice {
            Advice::OtherCounters { found_mm, .. } => Some(*found_mm),
            _ => None,
        })
    }

    /// The counter that a click there means. Doubtful ones count too: they are the ones that need teaching.
    pub fn counter_at(&self, clicked: TablePoint) -> Option<&FoundCounter> {
        let near = self.reading.counters.iter().filter(|counter| counter.seen.at.distance(clicked) < CLICK_SLACK_MM);
        near.min_by(|a, b| a.seen.at.distance(clicked).total_cmp(&b.seen.at.distance(clicked)))
    }

    /// Why what lies there was turned down, if it was looked at.
    pub fn refusal_at(&self, clicked: TablePoint) -> Option<&'static str> {
        self.reading.turned_down().find(|(at, _)| at.distance(clicked) < CLICK_SLACK_MM).map(|(_, reason)| reason)
    }

    /// How many counters there are of each colour that was found.
    pub fn tally(&self) -> Vec<(Colour, usize)> {
        let counts = Colour::ALL.map(|colour| (colour, named(&self.reading, colour).count()));
        counts.into_iter().filter(|(_, count)| *count > 0).collect()
    }
}

pub(super) fn read(table: &Table, picture: &Picture) -> Result<Reading, AlignError> {
    Ok(Detector::new(table).read(picture, &Aligner::new(table).align(picture)?))
}

fn named(reading: &Reading, colour: Colour) -> impl Iterator<Item = &FoundCounter> {
    reading.sure_counters().filter(move |counter| counter.seen.colour.likeliest() == colour)
}

/// For each name, the colour of its counter of middling brightness.
fn typical_colours(reading: &Reading) -> Vec<(Colour, [u8; 3])> {
    let typical = |colour: Colour| {
        let mut seen: Vec<[u8; 3]> = named(reading, colour).map(|counter| counter.rgb).collect();
        seen.sort_by_key(|rgb| rgb.iter().copied().map(u32::from).sum::<u32>());
        Some((colour, *seen.get(seen.len() / 2)?))
    };
    Colour::ALL.into_iter().filter_map(typical).collect()
}

fn share_of_mat_like(table: &Table, rgb: [u8; 3]) -> f64 {
    let seen = Area::whole(table.size).mesh(20, 15).filter(|at| table.view.sees(*at));
    let pixels = seen.map(|at| table.view.image_from_table(at, 0.0));
    let alike: Vec<bool> = pixels.map(|px| too_alike(rgb, table.picture[(px.x as u32, px.y as u32)].0)).collect();
    alike.iter().filter(|alike| **alike).count() as f64 / alike.len().max(1) as f64
}
