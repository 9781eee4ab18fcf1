//! The short sound that says a piece is in its place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use rodio::source::SineWave;
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, Source};

use crate::app::App;
use crate::threads;

const PITCH_HZ: f32 = 1_175.0;
const LENGTH: Duration = Duration::from_millis(160);
const LOUDNESS: f32 = 0.35;

/// It must be kept up while the window is hidden too, which is when a sound matters most.
pub(super) struct Chime {
    orders: Sender<Order>,
    /// The game's number, and how many chimes it had called for. `None` while none could be wanted.
    heard: Option<(u64, u64)>,
}

enum Order {
    /// HDMI and Bluetooth lose the start of a new stream, so the output is held open all through a game.
    Open,
    Ring,
    Close,
}

impl Chime {
    pub fn start() -> Self {
        let (orders, received) = channel();
        // On Windows the sound library keeps an object that belongs to the first thread to call it, so that never ends.
        threads::spawn("chime", move || obey(&received));
        Self { orders, heard: None }
    }

    /// Never waits. With no sound to be had, the tick on screen has to do.
    pub fn follow(&mut self, app: &App) {
        let game = app.activity.session().filter(|session| app.preferences.sound && session.following().is_some());
        let now = game.map(|session| (session.game_number(), session.chimes()));
        let order = match (std::mem::replace(&mut self.heard, now), now) {
            (None, Some(_)) => Order::Open,
            (Some(_), None) => Order::Close,
            (Some(before), Some(now)) if before.0 == now.0 && before.1 < now.1 => Order::Ring,
            _ => return,
        };
        self.orders.send(order).ok();
    }
}

fn obey(orders: &Receiver<Order>) {
    let (mut output, has_failed) = (None, Arc::new(AtomicBool::new(false)));
    for order in orders {
        if has_failed.swap(false, Ordering::Relaxed) || matches!(order, Order::Close) {
            output = None;
        }
        if output.is_none() && !matches!(order, Order::Close) {
            output = open(has_failed.clone()).inspect_err(|error| log::info!("no chime: {error}")).ok();
        }
        if let (Some(output), Order::Ring) = (&output, order) {
            output.mixer().add(SineWave::new(PITCH_HZ).take_duration(LENGTH).fade_out(LENGTH).amplify(LOUDNESS));
        }
    }
}

fn open(has_failed: Arc<AtomicBool>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let builder = DeviceSinkBuilder::from_default_device()?;
    let mut output =
        builder.with_error_callback(move |_| has_failed.store(true, Ordering::Relaxed)).open_sink_or_fallback()?;
    output.log_on_drop(false);
    Ok(output)
}
