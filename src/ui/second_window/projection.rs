//! Paints what a projector is to show.

use std::sync::Arc;

use egui::epaint::{Mesh, Vertex};
use egui::{
    Align2, Color32, CursorIcon, Pos2, Rect, Role, Sense, Stroke, TextureHandle, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::app::{Projection, SecondScreenIntent};
use crate::geometry::TablePoint;
use crate::ui::theme;
use crate::vision::{LightMap, ProjectorFit, ScreenPoint};

/// Cells along each side of the mat. Perspective bends one by far less than a pixel.
const CELLS: u32 = 64;
pub(super) const CORNER_NAMES: [&str; 4] = ["top left", "top right", "bottom right", "bottom left"];

#[derive(Default)]
pub(super) struct ProjectionView {
    loaded: Option<(Arc<LightMap>, TextureHandle)>,
}

fn pos_of(screen: Rect, point: ScreenPoint) -> Pos2 {
    screen.lerp_inside(vec2(point.x as f32, point.y as f32))
}

impl ProjectionView {
    pub fn show(&mut self, ui: &mut Ui, projection: &Projection, intents: &mut Vec<SecondScreenIntent>) {
        let screen = ui.max_rect();
        match projection {
            Projection::Corners(corners) => return drag_corners(ui, screen, *corners, intents),
            Projection::Dark => {}
            Projection::Pattern(pattern) => {
                for [from, to] in pattern.squares() {
                    let square = Rect::from_min_max(pos_of(screen, from), pos_of(screen, to));
                    ui.painter()
                        .add(egui::epaint::RectShape::filled(square, 0, Color32::WHITE).with_round_to_pixels(false));
                }
            }
            Projection::Light(light, fit) => {
                let texture = self.texture(ui.ctx(), light);
                ui.painter().add(warped(screen, light, fit, texture));
            }
        }
        // The pointer would be light that the camera has not been told of.
        if ui.rect_contains_pointer(screen) {
            ui.set_cursor_icon(CursorIcon::None);
        }
    }

    fn texture(&mut self, ctx: &egui::Context, light: &Arc<LightMap>) -> egui::TextureId {
        self.loaded.take_if(|(loaded, _)| !Arc::ptr_eq(loaded, light));
        let load = || {
            let size = [light.picture.width(), light.picture.height()].map(|px| px as usize);
            let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
            (light.clone(), ctx.load_texture("light", egui::ColorImage::from_rgb(size, &light.picture), options))
        };
        self.loaded.get_or_insert_with(load).1.id()
    }
}

fn warped(screen: Rect, light: &LightMap, fit: &ProjectorFit, texture: egui::TextureId) -> Mesh {
    let mut mesh = Mesh::with_texture(texture);
    for (column, row) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (column, row))) {
        let [across, down] = [column, row].map(|cell| f64::from(cell) / f64::from(CELLS));
        let point = TablePoint::new(across * light.size.width_mm, down * light.size.height_mm);
        let (pos, uv) = (pos_of(screen, fit.screen_from_table(point)), pos2(across as f32, down as f32));
        mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
        if column < CELLS && row < CELLS {
            let (here, below) = (row * (CELLS + 1) + column, (row + 1) * (CELLS + 1) + column);
            mesh.indices.extend([here, here + 1, below, here + 1, below + 1, below]);
        }
    }
    mesh
}

/// The mat's outline with a handle at each corner. `screen` stands for the projector's whole picture.
pub(super) fn drag_corners(
    ui: &mut Ui,
    screen: Rect,
    corners: [ScreenPoint; 4],
    intents: &mut Vec<SecondScreenIntent>,
) {
    let (places, scale) = (corners.map(|corner| pos_of(screen, corner)), (screen.width() / 900.0).max(0.6));
    let stroke = Stroke::new(2.0 * scale, Color32::WHITE);
    ui.painter().add(egui::Shape::closed_line(places.to_vec(), stroke));
    let middle = places.iter().fold(Pos2::ZERO, |sum, place| sum + place.to_vec2() / 4.0);
    for (index, (place, name)) in places.into_iter().zip(CORNER_NAMES).enumerate() {
        let handle = ui.interact(
            Rect::from_center_size(place, Vec2::splat(44.0 * scale)),
            ui.scope_id().with(name),
            Sense::drag(),
        );
        handle.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("The mat’s {name} corner")));
        // With Shift held, a corner creeps.
        let by = handle.drag_delta() / screen.size() * if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        if by != Vec2::ZERO {
            let [x, y] =
                [corners[index].x + f64::from(by.x), corners[index].y + f64::from(by.y)].map(|at| at.clamp(0.0, 1.0));
            intents.push(SecondScreenIntent::MoveCorner(index, ScreenPoint { x, y }));
        }
        let colour = if handle.hovered() || handle.dragged() { Color32::YELLOW } else { Color32::WHITE };
        ui.painter().circle_stroke(place, 16.0 * scale, Stroke { color: colour, ..stroke });
        let inside = place + (middle - place).normalized() * 75.0 * scale;
        ui.painter().text(inside, Align2::CENTER_CENTER, name, theme::bold(18.0 * scale), colour);
    }
}
