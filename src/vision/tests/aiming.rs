//! What someone who is aiming a camera is told.

use crate::geometry::TablePoint;
use crate::picture::Picture;
use crate::vision::{Aim, aim};
use image::imageops;

use super::stills::{WIDE_LENS, WOOD, covered, painted};
use crate::vision::calibrate::aim::AimHint;

#[test]
fn each_poor_view_gets_its_own_hint() {
    let (table, picture) = (WIDE_LENS.table(), WIDE_LENS.picture("empty.jpg"));
    assert_eq!(aim(&picture), Aim { cards: [true; 4], hint: AimHint::Good });
    assert_eq!(aim(&Picture::new(640, 480)), Aim { cards: [false; 4], hint: AimHint::NoCards });
    assert_eq!(aim(&imageops::crop_imm(&picture, 0, 0, 1100, 1080).to_image()).hint, AimHint::FartherBack);
    assert_eq!(aim(&imageops::thumbnail(&picture, 768, 432)).hint, AimHint::Closer);
    assert_eq!(aim(&WOOD.picture("empty.jpg")).hint, AimHint::Good);

    let hidden = aim(&covered(picture.clone(), &table.view, table.size, &[2]));
    assert_eq!(hidden, Aim { cards: [true, true, false, true], hint: AimHint::Uncover(2) });
    let lamp = |at: TablePoint| (at.distance(TablePoint::new(1200.0, 600.0)) < 120.0).then_some([255; 3]);
    assert_eq!(aim(&painted(picture, &table.view, lamp)).hint, AimHint::Glare);
}
