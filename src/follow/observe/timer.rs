//! Waiting for something to last before it is acted on.

/// How long something has held without a break.
#[derive(Clone, Copy, Debug, Default)]
pub enum Timer {
    #[default]
    Stopped,
    Running {
        from_secs: f64,
        to_secs: f64,
    },
}

impl Timer {
    pub fn note(&mut self, holds: bool, time_secs: f64) {
        *self = match *self {
            _ if !holds => Self::Stopped,
            Self::Stopped => Self::Running { from_secs: time_secs, to_secs: time_secs },
            Self::Running { from_secs, .. } => Self::Running { from_secs, to_secs: time_secs },
        };
    }

    pub fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub fn has_lasted(self, secs: f64) -> bool {
        matches!(self, Self::Running { from_secs, to_secs } if to_secs - from_secs >= secs)
    }
}
