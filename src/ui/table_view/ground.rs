//! What lies beneath the overlay: the drawn mat, and the picture as taken or straightened.

use egui::epaint::{Mesh, Vertex, WHITE_UV};
use egui::{Color32, Pos2, TextureId, Vec2, pos2};

use super::mapping::Mapping;
use crate::geometry::{TablePoint, TableSize, View};
use crate::overlay::{Ink, Overlay, Pen};
use crate::vision::Area;

/// Cells along each side of the mat. The lens's bend within one is far below a pixel.
const CELLS: u32 = 72;
const HATCH_MM: f64 = 30.0;

/// The bare mat. It is hatched all over, if asked, for the part that the camera sees to be drawn on top.
pub(super) fn mat(size: TableSize, hatched: bool) -> Overlay {
    let mut overlay = Overlay::default();
    overlay.area(size.corners(), Ink::Mat, 1.0);
    if hatched {
        overlay.area(size.corners(), Ink::Quiet, 0.1);
        let TableSize { width_mm, height_mm } = size;
        for line in 1..=((width_mm + height_mm) / HATCH_MM) as u32 {
            let sum = f64::from(line) * HATCH_MM;
            let ends = [sum.min(width_mm), (sum - height_mm).max(0.0)].map(|x| TablePoint::new(x, sum - x));
            overlay.line(ends, Pen::thin(Ink::Quiet).faded(0.2));
        }
    }
    overlay
}

pub(super) fn whole_plane(mapping: &Mapping, texture: TextureId, size: Vec2) -> Mesh {
    let mut mesh = Mesh::with_texture(texture);
    for uv in [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)] {
        let pos = mapping.pos_of_plane((uv.x * size.x).into(), (uv.y * size.y).into());
        mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    mesh
}

/// The part of an area that the camera sees, from above: its picture if there is a `texture`, or else plain `tint`.
pub(super) fn seen_part(
    mapping: &Mapping,
    Area { origin, size }: Area,
    view: &View,
    texture: Option<TextureId>,
    tint: Color32,
) -> Mesh {
    let mut mesh = Mesh::with_texture(texture.unwrap_or_default());
    let [width, height] = view.picture_px.map(f64::from);
    for (column, row) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (column, row))) {
        let [across, down] = [column, row].map(|cell| f64::from(cell) / f64::from(CELLS));
        let point = TablePoint::new(origin.x + across * size.width_mm, origin.y + down * size.height_mm);
        let pixel = view.image_from_table(point, 0.0);
        let uv = Pos2::new(((pixel.x + 0.5) / width) as f32, ((pixel.y + 0.5) / height) as f32);
        // Fading over a cell's width hides the steps that a hard edge would show.
        let outside = (-uv.x).max(-uv.y).max(uv.x - 1.0).max(uv.y - 1.0);
        let color = tint.gamma_multiply((1.0 - outside * CELLS as f32).clamp(0.0, 1.0));
        mesh.vertices.push(Vertex { pos: mapping.pos_of(point), uv: texture.map_or(WHITE_UV, |_| uv), color });
        if column < CELLS && row < CELLS {
            let (here, below) = (row * (CELLS + 1) + column, (row + 1) * (CELLS + 1) + column);
            mesh.indices.extend([here, here + 1, below, here + 1, below + 1, below]);
        }
    }
    mesh
}
