//! The camera's newest picture, and parts of the table straightened out of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use parking_lot::{Mutex, MutexGuard};

use super::denial::Denial;
use crate::geometry::{TablePoint, TableSize, TableVector, View, warp_rows};
use crate::picture::{Picture, encode_jpeg};
use crate::runtime::Look;
use crate::view::Magnifier;
use crate::vision::for_each_colour;

/// Screens are told of a new picture of the whole table no more often than this. Lowering it costs their batteries.
const TABLE_EVERY: Duration = Duration::from_secs(1);
const TABLE_SIDE_PX: f64 = 1200.0;
const RING_SIDE_PX: f64 = 240.0;
const JPEG_QUALITY: u8 = 75;

#[derive(Default)]
pub(super) struct Pictures {
    latest: Mutex<NewestLook>,
    /// Each is held while it is made, so that all the screens share the work.
    table: Arc<tokio::sync::Mutex<Option<Straightened>>>,
    ring: Arc<tokio::sync::Mutex<Option<Straightened>>>,
}

#[derive(Default)]
struct NewestLook {
    look: Option<Look>,
    serial: u64,
    /// The serial of the look that screens were last told of, and when.
    told: Option<(u64, Instant)>,
    is_worth_telling: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Crop {
    centre: TablePoint,
    size: TableSize,
    longer_side_px: f64,
}

struct Straightened {
    of: (u64, Crop),
    jpeg: Bytes,
}

impl Pictures {
    /// Returns whether [`Self::table_version`] has changed.
    pub fn take_look(&self, look: Option<&Look>) -> bool {
        let mut latest = self.latest();
        (latest.look, latest.serial) = (look.cloned(), latest.serial + 1);
        let Some(look) = look.filter(|look| look.view.is_some()) else { return latest.told.take().is_some() };
        latest.is_worth_telling |= look.sighting.is_some();
        let is_due = |(_, told): (u64, Instant)| look.index.is_some() || told.elapsed() >= TABLE_EVERY;
        let tells = latest.told.is_none_or(|told| latest.is_worth_telling && is_due(told));
        if tells {
            (latest.told, latest.is_worth_telling) = (Some((latest.serial, Instant::now())), false);
        }
        tells
    }

    pub fn look(&self) -> Option<Look> {
        self.latest().look.clone()
    }

    /// `None` while no picture shows the table.
    pub fn table_version(&self) -> Option<u64> {
        self.latest().told.map(|(serial, _)| serial)
    }

    pub async fn table(&self, size: TableSize) -> Result<Bytes, Denial> {
        let crop = Crop { centre: size.centre(), size, longer_side_px: TABLE_SIDE_PX };
        self.jpeg(&self.table, self.table_version().ok_or(Denial::NotFound)?, crop).await
    }

    pub async fn ring(&self, centre: TablePoint) -> Result<Bytes, Denial> {
        let crop =
            Crop { centre, size: TableSize::new(Magnifier::SIDE_MM, Magnifier::SIDE_MM), longer_side_px: RING_SIDE_PX };
        let serial = self.latest().serial;
        self.jpeg(&self.ring, serial, crop).await
    }

    async fn jpeg(
        &self,
        cache: &Arc<tokio::sync::Mutex<Option<Straightened>>>,
        version: u64,
        crop: Crop,
    ) -> Result<Bytes, Denial> {
        let mut cache = cache.clone().lock_owned().await;
        if let Some(cached) = cache.as_ref().filter(|cached| cached.of == (version, crop)) {
            return Ok(cached.jpeg.clone());
        }
        let (view, picture) = self.look().and_then(|look| Some((look.view?, look.picture))).ok_or(Denial::NotFound)?;
        let make = move || {
            let jpeg = encode_jpeg(&straighten(&picture, &view, crop), JPEG_QUALITY).map_err(|_| Denial::Fault)?;
            Ok(cache.insert(Straightened { of: (version, crop), jpeg: jpeg.into() }).jpeg.clone())
        };
        tokio::task::spawn_blocking(make).await?
    }

    fn latest(&self) -> MutexGuard<'_, NewestLook> {
        self.latest.lock()
    }
}

/// The whole mat as seen from above.
pub(super) fn mat_from_above(picture: &Picture, view: &View, size: TableSize) -> Picture {
    straighten(picture, view, Crop { centre: size.centre(), size, longer_side_px: TABLE_SIDE_PX })
}

/// The crop as seen from above. What the camera does not see is black.
fn straighten(picture: &Picture, view: &View, Crop { centre, size, longer_side_px }: Crop) -> Picture {
    let view = view.resized([picture.width(), picture.height()]);
    let mm_per_px = size.width_mm.max(size.height_mm) / longer_side_px;
    let corner = centre - TableVector::new(size.width_mm, size.height_mm) * 0.5;
    let [width, height] = [size.width_mm, size.height_mm].map(|mm| (mm / mm_per_px).round() as u32);
    let pixel_of = |x: f64, y: f64| view.image_from_table(corner + TableVector::new(x + 0.5, y + 0.5) * mm_per_px, 0.0);
    let mut straight = Picture::new(width, height);
    warp_rows([width as usize, height as usize], pixel_of, |row, xs, ys| {
        let pixels = &mut straight.as_chunks_mut::<3>().0[row * xs.len()..];
        let paint = |i: usize, colour: Option<[f32; 3]>| {
            let [red, green, blue] = colour.unwrap_or_default();
            pixels[i] = [(red + 0.5) as u8, (green + 0.5) as u8, (blue + 0.5) as u8];
        };
        for_each_colour(picture, xs.len(), |i| [xs[i], ys[i]], paint);
    });
    straight
}
