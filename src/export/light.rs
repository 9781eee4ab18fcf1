//! Draws a scene as light: thin, bright lines on black, with each label turned to its reader.

use image::imageops::{rotate90, rotate180, rotate270};

use super::brush::Inker;
use super::lettering;
use crate::geometry::{ImagePoint, TablePoint, TableSize, TableVector};
use crate::overlay::{Canvas, Label, LightScene, Overlay, Paint, Palette, Rank, Rgba, Shape, Symbol, lay_out};
use crate::vision::{LINE_MM, LightMap};

/// Rings are widened to this, so that their light stays clear of a counter that lies in them.
const RING_MM: f64 = 23.0;
const CLEAR_OF_COUNTER_MM: f64 = 17.0;
/// Readable from across the table, with strokes no wider than a line.
const EM_MM: f64 = 24.0;
/// Between a label and the middle of what it names.
const LABEL_GAP_MM: f64 = 32.0;
const ANCHOR_MM: f64 = 5.0;
const GRID_LINE_MM: f64 = 1.8;
const GRID_ALPHA: u8 = 210;
/// A colour is mixed with white until it is this bright to the eye, as a share of white.
const LEAST_LUMA: f32 = 0.7;

/// `anchors` are the dots by which the camera notices a knock.
pub fn light_map(scene: &LightScene, size: TableSize, anchors: &[TablePoint]) -> LightMap {
    let dark = LightMap::dark(size);
    let px_per_mm = dark.px_per_mm();
    let pixel = |point: TablePoint| ImagePoint::new(point.x * px_per_mm, point.y * px_per_mm);
    let canvas = Canvas {
        size_px: [size.width_mm * px_per_mm, size.height_mm * px_per_mm],
        canvas_from_table: &pixel,
        bent: false,
        text_width: &|_, _| 0.0,
        scale: px_per_mm,
        palette: Palette::Dark,
    };
    let mut brush = Inker::new(dark.picture);
    for (overlay, _) in scene.parts.iter().rev() {
        let (grid, rest) =
            overlay.shapes.iter().filter_map(as_lines).partition(|shape| matches!(shape, Shape::Grid { .. }));
        for (shapes, width_mm, alpha) in [(grid, GRID_LINE_MM, GRID_ALPHA), (rest, LINE_MM, u8::MAX)] {
            for paint in lay_out(&Overlay { shapes, labels: Vec::new() }, &canvas) {
                trace(&mut brush, paint, width_mm * px_per_mm, alpha);
            }
        }
    }
    for counter in &scene.counters {
        brush.segment([pixel(*counter); 2], 2.0 * CLEAR_OF_COUNTER_MM * px_per_mm);
    }
    brush.ink([0, 0, 0, 255]);
    let on_counters = scene.counters.iter().map(|at| Plate { centre: *at, half: TableVector::new(RING_MM, RING_MM) });
    let mut taken: Vec<Plate> =
        scene.parts.iter().flat_map(|(overlay, _)| &overlay.shapes).filter_map(plate_of).chain(on_counters).collect();
    for (overlay, facing) in &scene.parts {
        for label in overlay.labels.iter().filter(|label| label.rank > Rank::Detail) {
            let upright = lettering::stencil(&label.text, EM_MM * px_per_mm);
            let turned = match facing {
                TableVector { x: 0.5.., .. } => rotate90(&upright),
                TableVector { x: ..-0.5, .. } => rotate270(&upright),
                TableVector { y: 0.5.., .. } => rotate180(&upright),
                _ => upright,
            };
            let half = TableVector::new(turned.width().into(), turned.height().into()) * (0.5 / px_per_mm);
            if let Some(plate) = free_plate(label, half, *facing, size, &taken) {
                brush.stencil(&turned, pixel(plate.centre));
                brush.ink(brightest(Palette::Dark.rgba(label.ink, 1.0)));
                taken.push(plate);
            }
        }
    }
    for anchor in anchors {
        brush.segment([pixel(*anchor); 2], ANCHOR_MM * px_per_mm);
    }
    brush.ink([255; 4]);
    LightMap { size, picture: brush.into_picture() }
}

fn as_lines(shape: &Shape) -> Option<Shape> {
    let mut shape = shape.clone();
    match &mut shape {
        Shape::Area { .. } => return None,
        Shape::Symbol { symbol: Symbol::Ring | Symbol::Target | Symbol::Waiting, radius_mm, .. } => {
            *radius_mm = if *radius_mm >= 12.0 { radius_mm.max(RING_MM) } else { *radius_mm };
        }
        // The chime says as much, and its light would lie on the counter.
        Shape::Symbol { symbol: Symbol::Tick, .. } => return None,
        _ => {}
    }
    Some(shape)
}

fn trace(brush: &mut Inker, paint: Paint, width_px: f64, alpha: u8) {
    let (segments, colour): (Vec<[ImagePoint; 2]>, Rgba) = match paint {
        Paint::Line { points, colour, .. } => (points.windows(2).map(|ends| [ends[0], ends[1]]).collect(), colour),
        Paint::Segments { ends, colour, .. } => (ends.collect(), colour),
        Paint::Fill { corners, colour } => {
            (corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]).collect(), colour)
        }
        Paint::Text { .. } => return,
    };

    for ends in segments {
        brush.segment(ends, width_px);
    }
    let [red, green, blue, _] = brightest(colour);
    brush.ink([red, green, blue, alpha]);
}

/// Cloth swallows light, so every hue is cast at full strength. Blue is dim even then.
fn brightest([red, green, blue, _]: Rgba) -> Rgba {
    let most = u16::from(red.max(green).max(blue).max(1));
    let full = [red, green, blue].map(|level| f32::from(level) / f32::from(most));
    let luma = 0.21 * full[0] + 0.72 * full[1] + 0.07 * full[2];
    let whitening = if luma < LEAST_LUMA { (LEAST_LUMA - luma) / (1.0 - luma) } else { 0.0 };
    let [red, green, blue] = full.map(|level| (255.0 * (level + whitening * (1.0 - level))) as u8);
    [red, green, blue, 255]
}

/// A rectangle that a label must keep clear of.
#[derive(Clone, Copy)]
struct Plate {
    centre: TablePoint,
    half: TableVector,
}

fn plate_of(shape: &Shape) -> Option<Plate> {
    match shape {
        Shape::Symbol { at, .. } => Some(Plate { centre: *at, half: TableVector::new(RING_MM, RING_MM) }),
        Shape::Clearing { centre, radius_mm } => {
            Some(Plate { centre: *centre, half: TableVector::new(*radius_mm, *radius_mm) })
        }
        _ => None,
    }
}

/// On the reader's side of what it names if there is room, and otherwise beyond or beside it, or farther off.
fn free_plate(
    label: &Label,
    half: TableVector,
    facing: TableVector,
    size: TableSize,
    taken: &[Plate],
) -> Option<Plate> {
    let aside = TableVector::new(facing.y, -facing.x);
    let plate = |(way, gap_mm): (TableVector, f64)| {
        let reach_mm = gap_mm + (way.x * half.x).abs() + (way.y * half.y).abs();
        Plate { centre: label.at + way * reach_mm, half }
    };
    let is_free = |plate: &Plate| {
        let is_apart = |other: &Plate| {
            let gap = plate.centre - other.centre;
            gap.x.abs() > half.x + other.half.x || gap.y.abs() > half.y + other.half.y
        };
        size.contains(plate.centre + half) && size.contains(plate.centre - half) && taken.iter().all(is_apart)
    };
    let ways = [1.0, 2.0, 3.5, 5.0].map(|gaps| [-facing, facing, aside, -aside].map(|way| (way, gaps * LABEL_GAP_MM)));
    ways.into_iter().flatten().map(plate).find(is_free)
}
