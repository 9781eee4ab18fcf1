//! How much a phone may ask of the server.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: usize,
    /// A browser opens up to six, and a hotspot can put several phones behind one address.
    pub connections_per_address: usize,
    /// From one address, once it has spent its burst.
    pub requests_per_sec: f64,
    pub request_burst: f64,
    pub screens: usize,
    /// Frames and photographs on their way in at one time.
    pub uploads: usize,
    pub header_bytes: usize,
    pub message_bytes: usize,
    pub frame_bytes: usize,
    pub frame_pixels: u64,
    pub photograph_bytes: usize,
    pub photograph_pixels: u64,
    /// For the handshake, and for each request's headers. An idle connection lasts as long, which must be longer
    /// than the 30 s for which Safari expects to find one open.
    pub greeting: Duration,
    /// For one request and its answer, however slowly either travels.
    pub exchange: Duration,
    /// A request whose body has not grown for this long is given up.
    pub upload_silence: Duration,
    /// A screen that is waiting for a change is told after this long that there is none.
    pub poll: Duration,
    /// A screen that has not asked for this long has gone.
    pub screen_silence: Duration,
    /// A live camera that has sent nothing for this long is at fault.
    pub camera_silence: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 192,
            connections_per_address: 64,
            requests_per_sec: 100.0,
            request_burst: 400.0,
            screens: 24,
            uploads: 3,
            header_bytes: 16 << 10,
            message_bytes: 4 << 10,
            frame_bytes: 8 << 20,
            frame_pixels: 4096 * 3072,
            photograph_bytes: 32 << 20,
            photograph_pixels: 52_000_000,
            greeting: Duration::from_secs(35),
            exchange: Duration::from_secs(90),
            upload_silence: Duration::from_secs(5),
            poll: Duration::from_secs(5),
            screen_silence: Duration::from_secs(15),
            camera_silence: Duration::from_secs(5),
        }
    }
}
