//! What the camera sees: each stage of the detector, what it found, and why it turned the rest down.

use std::sync::Arc;

use egui::Ui;

use crate::app::Prompt;
use crate::overlay::{self, Ink, Overlay, Pen, Rank};
use crate::picture::Picture;
use crate::runtime::Look;
use crate::sighting::Footing;
use crate::text::counted;
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::table_view::Backdrop;
use crate::ui::{Requests, widgets};
use crate::vision::{Reading, StagePicture};

#[derive(Default)]
pub struct Inspector {
    /// `None` is the picture itself.
    stage: Option<usize>,
    /// A copy of one stage's picture, with the set and the place in it that it came from.
    copied: Option<(Arc<[StagePicture]>, usize, Arc<Picture>)>,
    every_reason: bool,
}

fn look(play: Play<'_>) -> Option<&Look> {
    play.app.camera.feed.latest()
}

fn reading(play: Play<'_>) -> Option<&Reading> {
    look(play)?.reading.as_ref()?.as_deref().ok()
}

impl Inspector {
    fn copy_stage(&mut self, play: Play) {
        let Some((stages, index)) = look(play).map(|look| &look.stages).zip(self.stage) else {
            self.copied = None;
            return;
        };
        if !self.copied.as_ref().is_some_and(|(set, place, _)| Arc::ptr_eq(set, stages) && *place == index) {
            self.copied = stages.get(index).map(|stage| (stages.clone(), index, Arc::new(stage.picture.clone())));
        }
    }
}

impl Tool for Inspector {
    fn prompt(&self, play: Play) -> Prompt {
        match look(play).and_then(|look| look.reading.as_ref()) {
            None => Prompt::new("Waiting for a picture of the table"),
            Some(Err(why)) => Prompt::new("The table cannot be found").detail(why).ink(Ink::Warning),
            Some(Ok(reading)) => {
                let counters = counted(reading.sure_counters().count(), "counter", "counters");
                let stands = counted(reading.sure_stands().count(), "stand", "stands");
                let line = format!("{counters} and {stands} in sight");
                Prompt::new(line).detail("Point at a dotted ring to see why it was turned down.")
            }
        }
    }

    fn backdrop<'a>(&'a self, play: Play<'a>) -> Option<Backdrop<'a>> {
        let size = play.session.mat.size;
        Some(match (&self.copied, look(play)) {
            (Some((.., picture)), _) => Backdrop::Flat { picture, size },
            (None, Some(&Look { ref picture, view: Some(view), .. })) => Backdrop::Camera { picture, view, size },
            (None, Some(look)) => Backdrop::Picture { picture: &look.picture, view: None },
            (None, None) => Backdrop::Map { size, view: None },
        })
    }

    fn wants_stages(&self) -> bool {
        true
    }

    fn point(&mut self, play: Play, mouse: &Mouse, overlay: &mut Overlay, _: &mut Requests) {
        let Some((reading, table)) = reading(play).zip(play.app.camera.table()) else { return };
        let counter_mm = table.counters_mm.iter().copied().fold(0.0, f64::max);
        overlay.append(overlay::sighting(&reading.sighting(0.0, Footing::Steady), counter_mm));
        for (at, reason) in reading.turned_down() {
            let pointed_at = mouse.hover.is_some_and(|hover| hover.distance(at) < mouse.slack_mm.max(counter_mm));
            overlay.ring(at, 0.7 * counter_mm, Pen::thin(Ink::Plain).dotted().faded(0.7));
            if pointed_at || self.every_reason {
                overlay.label(at, reason, Ink::Plain, if pointed_at { Rank::Focus } else { Rank::Detail });
            }
        }
    }

    fn title(&self) -> Option<&'static str> {
        Some("What the camera sees")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, _: &mut Requests) {
        let stages = look(play).map_or(&[][..], |look| &look.stages);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.radio_value(&mut self.stage, None, "The picture");
        for (index, stage) in stages.iter().enumerate() {
            ui.radio_value(&mut self.stage, Some(index), format!("Stage {}: {}", index + 1, stage.name));
        }
        if let Some(stage) = self.stage.and_then(|index| stages.get(index)) {
            widgets::hint(ui, stage.meaning);
        }
        self.copy_stage(play);
        ui.separator();
        ui.checkbox(&mut self.every_reason, "Say why each was turned down");
        widgets::hint(
            ui,
            "A ring is a counter and a cross is a stand. Tinted ground is hidden or moving, and is not read.",
        );
    }
}
