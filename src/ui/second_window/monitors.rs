//! The monitors that are plugged in, by name.

use egui::Id;

/// Nothing tells of an unplugging, so the list is made again this often.
const EVERY_SECS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Monitors {
    names: Vec<String>,
    listed_secs: Option<f64>,
}

fn memo() -> Id {
    Id::unique("monitors")
}

/// As last listed, in the system's order.
pub(super) fn names(ctx: &egui::Context) -> Vec<String> {
    ctx.data(|data| data.get_temp(memo())).unwrap_or_default()
}

impl Monitors {
    pub fn refresh(&mut self, ctx: &egui::Context, frame: &eframe::Frame, in_use: bool) {
        if in_use {
            ctx.request_repaint_after_secs(EVERY_SECS as f32);
        }
        let now_secs = ctx.input(|input| input.time);
        if self.listed_secs.is_some_and(|listed_secs| now_secs - listed_secs < EVERY_SECS / 2.0) {
            return;
        }
        self.listed_secs = Some(now_secs);
        self.names.clear();
        for monitor in frame.winit_window().into_iter().flat_map(|window| window.available_monitors()) {
            let name = monitor.name().unwrap_or_else(|| "Monitor".to_owned());
            let same = self.names.iter().filter(|other| other.starts_with(&name)).count();
            self.names.push(if self.names.contains(&name) { format!("{name} ({})", same + 1) } else { name });
        }
        ctx.data_mut(|data| data.insert_temp(memo(), self.names.clone()));
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other == name)
    }
}
