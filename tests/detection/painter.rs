//! Paints counters on to a picture of a table, in its perspective.

use driftwink::unstable::geometry::{ImagePoint, TablePoint, View};
use driftwink::unstable::picture::Picture;

pub const RED: [u8; 3] = [225, 55, 45];
pub const BLUE: [u8; 3] = [50, 95, 225];

pub fn paint_disc(picture: &mut Picture, view: &View, at: TablePoint, diameter_mm: f64, rgb: [u8; 3]) {
    let (centre, px_per_mm) = (view.image_from_table(at, 1.0), view.px_per_mm(at));
    let span = |middle: f64, side: u32| {
        let reach = 1.5 * diameter_mm * px_per_mm;
        (middle - reach) as u32..((middle + reach) as u32).min(side)
    };
    for y in span(centre.y, picture.height()) {
        for x in span(centre.x, picture.width()) {
            let inside_mm =
                diameter_mm / 2.0 - view.table_from_image(ImagePoint::new(x.into(), y.into()), 1.0).distance(at);
            let cover = (0.5 + inside_mm * px_per_mm / 1.5).clamp(0.0, 1.0);
            let under = picture[(x, y)];
            picture[(x, y)].0 =
                [0, 1, 2].map(|c| (f64::from(under[c]) * (1.0 - cover) + f64::from(rgb[c]) * cover) as u8);
        }
    }
}
