//! Colours, type and spacing, for the dark and the light theme.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, TextStyle, Ui, vec2};

use crate::overlay::{Ink, LABEL_FONT, Palette};

const BODY_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
const BOLD: &str = "bold";

pub const BODY: f32 = 16.0;
pub const SMALL: f32 = 13.5;
pub const HEADING: f32 = 22.0;
/// The line that is read from the far end of the table.
pub const LARGE: f32 = 30.0;
pub const ROUNDING: u8 = 8;

/// The surfaces of the window, from the back to the front.
#[derive(Clone, Copy)]
pub struct Tones {
    pub backdrop: Color32,
    pub panel: Color32,
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub selected: Color32,
    pub palette: Palette,
}

impl Tones {
    pub fn of(ui: &Ui) -> Self {
        Self::new(ui.visuals().dark_mode)
    }

    fn new(dark: bool) -> Self {
        let pick = |on_dark: u32, on_light: u32| {
            let [_, r, g, b] = if dark { on_dark } else { on_light }.to_be_bytes();
            Color32::from_rgb(r, g, b)
        };
        Self {
            backdrop: pick(0x090d15, 0xdfe4ec),
            panel: pick(0x151c2a, 0xf6f8fb),
            raised: pick(0x232d40, 0xe4e9f1),
            hovered: pick(0x303d56, 0xd3dbe8),
            line: pick(0x2b364b, 0xc9d1de),
            selected: pick(0x16494f, 0xc2e9e7),
            palette: if dark { Palette::Dark } else { Palette::Light },
        }
    }

    pub fn ink(self, ink: Ink) -> Color32 {
        let [r, g, b] = self.palette.rgb(ink);
        Color32::from_rgb(r, g, b)
    }
}

/// The colour of `ink` in the current theme.
pub fn ink(ui: &Ui, ink: Ink) -> Color32 {
    Tones::of(ui).ink(ink)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(egui::Theme::Dark, |style| dress(style, Tones::new(true)));
    ctx.style_mut_of(egui::Theme::Light, |style| dress(style, Tones::new(false)));
    // Snapping only the upright edges of a grid's hexes to pixels would stripe it.
    ctx.tessellation_options_mut(|options| options.round_line_segments_to_pixels = false);
    // The size keys go through the preferences instead, so that they are remembered.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

pub fn is_installed(ctx: &egui::Context) -> bool {
    ctx.fonts(|fonts| fonts.families().contains(&bold(BODY).family))
}

/// Grows everything with the window, since a large window is usually one seen from far away.
pub fn fit_size(ctx: &egui::Context, preferred: f32) {
    let window = ctx.viewport_rect().size() * ctx.zoom_factor();
    let room = (window.x / 1280.0).min(window.y / 720.0);
    // Steps keep the glyphs from being redrawn all through a resize.
    let growth = ((1.0 + 0.75 * (room - 1.0)) * 8.0 + 0.1).floor().clamp(8.0, 24.0) / 8.0;
    // Past this the panels would leave no room for the table.
    let most = (room * 1.5 * 8.0).floor().max(6.0) / 8.0;
    ctx.set_zoom_factor((growth * preferred).min(most));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Monospace).cloned().unwrap_or_default();
    for (name, bytes, family) in
        [("Inter", BODY_FONT, FontFamily::Proportional), ("Inter SemiBold", LABEL_FONT, bold(BODY).family)]
    {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}

fn dress(style: &mut egui::Style, tones: Tones) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(SMALL)),
        (TextStyle::Body, FontId::proportional(BODY)),
        (TextStyle::Button, FontId::proportional(BODY)),
        (TextStyle::Heading, bold(HEADING)),
        (TextStyle::Monospace, FontId::monospace(SMALL)),
    ]);
    style.interaction.selectable_labels = false;
    // Motion catches the eye from across a table, and costs repaints.
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(12.0, 6.0);
    spacing.interact_size = vec2(44.0, 32.0);
    spacing.window_margin = Margin::same(22);
    spacing.menu_margin = Margin::same(8);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 8.0;
    spacing.slider_width = 180.0;
    spacing.combo_height = 360.0;
    spacing.scroll = egui::style::ScrollStyle {
        floating_width: 4.0,
        floating_allocated_width: 10.0,
        foreground_color: false,
        ..egui::style::ScrollStyle::thin()
    };
    paint_with(&mut style.visuals, tones);
}

fn paint_with(visuals: &mut egui::Visuals, tones: Tones) {
    let (text, accent) = (tones.ink(Ink::Plain), tones.ink(Ink::Accent));
    visuals.panel_fill = tones.panel;
    visuals.window_fill = tones.panel;
    visuals.window_stroke = Stroke::new(1.0, tones.line);
    visuals.window_corner_radius = CornerRadius::same(14);
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.faint_bg_color = tones.raised;
    visuals.extreme_bg_color = tones.ink(Ink::Shade);
    visuals.weak_text_color = Some(tones.ink(Ink::Quiet));
    visuals.hyperlink_color = accent;
    visuals.warn_fg_color = tones.ink(Ink::Warning);
    visuals.error_fg_color = tones.ink(Ink::Danger);
    visuals.selection.bg_fill = tones.selected;
    visuals.selection.stroke = Stroke::new(1.5, text);
    visuals.slider_trailing_fill = true;
    visuals.disabled_alpha = 0.45;
    // A blinking cursor would repaint for as long as a field has the focus.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(2.0, accent);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, tones.panel, tones.line),
        (&mut widgets.inactive, tones.raised, tones.line),
        (&mut widgets.hovered, tones.hovered, tones.line),
        (&mut widgets.active, tones.hovered, accent),
        (&mut widgets.open, tones.hovered, tones.line),
    ] {
        widget.weak_bg_fill = fill;
        // Empty tick boxes and scroll bars are too small to be seen in a button's tone.
        widget.bg_fill = if fill == tones.panel { fill } else { fill.lerp_to_gamma(tones.ink(Ink::Quiet), 0.25) };
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, text);
        widget.corner_radius = CornerRadius::same(ROUNDING - 2);
        widget.expansion = 0.0;
    }
}
