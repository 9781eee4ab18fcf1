//! The monitors that are plugged in.

use egui::Id;
use winit::monitor::MonitorHandle;

use crate::threads;

/// Nothing tells of an unplugging, so the list is made again this often.
const EVERY_SECS: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Monitor {
    /// The system's name for it, by which the choice is remembered.
    pub name: String,
    pub size_px: [u32; 2],
    /// Whether the main window is on it.
    pub is_own: bool,
}

impl Monitor {
    /// On Windows and macOS the name alone does not say which is the projector.
    pub fn label(&self) -> String {
        let [width, height] = self.size_px;
        let own = if self.is_own { ", this screen" } else { "" };
        format!("{}, {width}×{height}{own}", self.name.trim_start_matches(['\\', '.']))
    }
}

#[derive(Default)]
pub(super) struct Monitors {
    listed: Vec<Monitor>,
    /// Those that were listed twice.
    doubled: Vec<MonitorHandle>,
    listed_secs: Option<f64>,
}

/// As last listed, in the system's order. Asking keeps the list up to date.
pub(super) fn listed(ctx: &egui::Context) -> Vec<Monitor> {
    ctx.data_mut(|data| data.insert_temp(Id::unique("monitors are wanted"), true));
    ctx.request_repaint_after_secs(EVERY_SECS as f32 / 4.0);
    ctx.data(|data| data.get_temp(Id::unique("monitors"))).unwrap_or_default()
}

impl Monitors {
    pub fn refresh(&mut self, ctx: &egui::Context, frame: &eframe::Frame, in_use: bool) {
        if in_use {
            ctx.request_repaint_after_secs(EVERY_SECS as f32);
        }
        let now_secs = ctx.input(|input| input.time);
        let is_due = self.listed_secs.is_none_or(|listed_secs| now_secs - listed_secs >= EVERY_SECS / 2.0);
        let (Some(window), true) = (frame.winit_window(), is_due) else { return };
        let handles = present(window.available_monitors().collect(), &mut self.doubled);
        if !in_use && ctx.data_mut(|data| data.remove_temp(Id::unique("monitors are wanted"))) != Some(true) {
            return;
        }
        self.listed_secs = Some(now_secs);
        // On Windows, asking about a monitor that has just gone is a panic.
        if let Ok(listed) = threads::guarded(|| described(&handles, window.current_monitor().as_ref())) {
            ctx.data_mut(|data| data.insert_temp(Id::unique("monitors"), listed.clone()));
            self.listed = listed;
        }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.listed.iter().position(|monitor| monitor.name == name)
    }

    pub fn is_own(&self, index: usize) -> bool {
        self.listed.get(index).is_some_and(|monitor| monitor.is_own)
    }
}

/// Each monitor once, as egui numbers them. On Wayland a window lists those that were there at the start twice, and
/// still once after they have been unplugged.
fn present<Handle: Clone + PartialEq>(all: Vec<Handle>, doubled: &mut Vec<Handle>) -> Vec<Handle> {
    let mut present = Vec::new();
    for handle in &all {
        let is_doubled = all.iter().filter(|other| *other == handle).count() > 1;
        if is_doubled && !doubled.contains(handle) {
            doubled.push(handle.clone());
        }
        if (is_doubled || !doubled.contains(handle)) && !present.contains(handle) {
            present.push(handle.clone());
        }
    }
    present
}

fn described(handles: &[MonitorHandle], own: Option<&MonitorHandle>) -> Vec<Monitor> {
    let mut monitors: Vec<Monitor> = Vec::new();
    for handle in handles {
        let name = handle.name().unwrap_or_else(|| "Monitor".to_owned());
        let same = monitors.iter().filter(|other| other.name.starts_with(&name)).count();
        let name =
            if monitors.iter().any(|other| other.name == name) { format!("{name} ({})", same + 1) } else { name };
        monitors.push(Monitor { name, size_px: handle.size().into(), is_own: own == Some(handle) });
    }
    monitors
}

#[cfg(test)]
mod tests {
    use super::present;

    #[test]
    fn on_wayland_each_monitor_counts_once_as_they_come_and_go() {
        let mut doubled = Vec::new();
        for (all, wanted) in [("abab", "ab"), ("ababc", "abc"), ("abac", "ac"), ("aba", "a")] {
            assert_eq!(String::from_iter(present(all.chars().collect(), &mut doubled)), wanted);
        }
    }
}
