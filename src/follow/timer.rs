//! Waiting for something to last before it is believed.

/// How long something must last. Looks count too, since recorded moments have no real clock.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub looks: u32,
    pub secs: f64,
}

/// An unbroken run of looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    pub looks: u32,
    secs: [f64; 2],
}

impl Timer {
    pub fn note(&mut self, holds: bool, time_secs: f64) {
        let began = if self.looks == 0 { time_secs } else { self.secs[0] };
        *self = if holds {
            Self { looks: self.looks.saturating_add(1), secs: [began, time_secs] }
        } else {
            Self::default()
        };
    }

    pub fn has_lasted(self, patience: Patience) -> bool {
        self.looks >= patience.looks && self.secs[1] - self.secs[0] >= patience.secs
    }
}
