//! Use phones: the two codes, what a phone will say, who is connected, and what to try if none can be.

use std::net::IpAddr;

use egui::{CollapsingHeader, Color32, Label, Rect, Role as WidgetRole, Sense, Sides, Ui, Vec2, WidgetInfo, vec2};
use qrcode::QrCode;

use super::requests::{Dialog, Requests};
use super::{theme, widgets};
use crate::app::App;
use crate::engine::{Holder, PlayIntent, Session};
use crate::overlay::Ink;
use crate::web::{Connected, NetworkAddress, PhoneServer, PhonesIntent, Role, network_addresses};

/// A scanner needs this many modules of white round a code.
const QUIET_MODULES: usize = 4;
const MOST_CODE_SIDE: f32 = 250.0;

const REMEDIES: [&str; 5] = [
    "Scan with the phone’s Camera app, and open the link in Safari or Chrome.",
    "Put the phone on the same Wi-Fi as this computer, and turn off its mobile data and any VPN.",
    "Let Driftwink through this computer’s firewall. On Windows, also mark the network as Private.",
    "Guest and club Wi-Fi often keeps devices apart. Turn on one phone’s hotspot, and join the rest to that. \
     If it gives this computer no address below, its carrier has only IPv6, so try another phone’s.",
    "After changing networks, or if this computer is on several, choose another address.",
];

/// Starts the server when it is first shown. Closing it leaves the server running.
pub(super) struct PhonesDialog {
    /// `None` until it has been shown.
    addresses: Option<Vec<NetworkAddress>>,
    /// Whether it is there for the sake of a camera, and so closes when a phone becomes one.
    awaits_camera: bool,
}

impl PhonesDialog {
    pub fn new(app: &App) -> Self {
        let wants_camera = app.activity.wizard().is_some() || app.wants.phone_codes;
        Self { addresses: None, awaits_camera: wants_camera && !app.phones.is_source_of(&app.camera.feed) }
    }
}

impl Dialog for PhonesDialog {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let addresses = self.addresses.get_or_insert_with(|| {
            out.intent(PhonesIntent::Start);
            network_addresses()
        });
        let mut stopped = false;
        let dismissed = widgets::dialog(ui, "Use phones", 940.0, |ui| {
            if let Some(trouble) = app.phones.trouble() {
                widgets::message(ui, Ink::Danger, &format!("Phones cannot connect: {trouble}."));
                other_addresses(ui, addresses, None, out);
            }
            let Some(server) = app.phones.server() else { return };
            ui.spacing_mut().item_spacing.x = 20.0;
            ui.columns_const(|[players, camera, words]| {
                // A column by itself would justify its text and stretch its buttons.
                players.vertical(|ui| code(ui, "Players", "Each player scans this one.", &server.url(Role::Player)));
                camera.vertical(|ui| code(ui, "Camera", "Prop this phone up, or hold it.", &server.url(Role::Camera)));
                words.vertical(warning);
            });
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.separator();
            stopped = who_is_connected(ui, server, out);
            app.activity.session().into_iter().for_each(|session| held_sides(ui, session, out));
            ui.separator();
            let address = server.socket().ip();
            CollapsingHeader::new("A phone cannot connect?").default_open(address.is_loopback()).show(ui, |ui| {
                if address.is_loopback() {
                    widgets::message(ui, Ink::Warning, "Only this computer can reach this address. Join a network.");
                }
                for remedy in REMEDIES {
                    widgets::hint(ui, remedy);
                }
                other_addresses(ui, addresses, Some(address), out);
            });
        });
        dismissed || stopped || self.awaits_camera && app.phones.is_source_of(&app.camera.feed)
    }
}

fn code(ui: &mut Ui, title: &str, purpose: &str, url: &str) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(widgets::strong(title, theme::HEADING - 2.0));
    widgets::hint(ui, purpose);
    if let Ok(code) = QrCode::new(url) {
        paint_code(ui, &code, title);
    }
    if ui.button("Copy its link").on_hover_text(url).clicked() {
        ui.ctx().copy_text(url.to_owned());
    }
}

/// Black on white in either theme, and in whole pixels, so that no seams show between its modules.
fn paint_code(ui: &mut Ui, code: &QrCode, title: &str) {
    let (modules, pixels_per_point) = ((code.width() + 2 * QUIET_MODULES) as f32, ui.pixels_per_point());
    let module =
        (ui.available_width().min(MOST_CODE_SIDE) * pixels_per_point / modules).floor().max(1.0) / pixels_per_point;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(modules * module), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetRole::Image, true, format!("{title} QR code")));
    ui.painter().rect_filled(rect, theme::ROUNDING, Color32::WHITE);
    let corner = (rect.min * pixels_per_point).round() / pixels_per_point;
    let mut mesh = egui::Mesh::default();
    for (index, _) in code.to_colors().iter().enumerate().filter(|(_, colour)| **colour == qrcode::Color::Dark) {
        let [x, y] = [index % code.width(), index / code.width()].map(|at| (at + QUIET_MODULES) as f32 * module);
        mesh.add_colored_rect(Rect::from_min_size(corner + vec2(x, y), Vec2::splat(module)), Color32::BLACK);
    }
    ui.painter().add(mesh);
}

fn warning(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(widgets::strong("Expect a warning", theme::HEADING - 2.0));
    let paragraph = |ui: &mut Ui, text: &str| {
        ui.add(Label::new(text).wrap());
    };
    paragraph(
        ui,
        "The phone will say that the connection is not private. It is encrypted, but this computer made its own \
         certificate, which no authority has signed.",
    );
    for (browser, taps) in [
        ("On an iPhone", "Tap Show Details, then “visit this website”, then Visit Website."),
        ("On Android", "Tap Advanced, then Proceed."),
    ] {
        ui.add_space(8.0);
        widgets::caption(ui, browser);
        paragraph(ui, taps);
    }
}

/// Returns whether the server is to stop.
fn who_is_connected(ui: &mut Ui, server: &PhoneServer, out: &mut Requests) -> bool {
    let connected = server.connected();
    let title = if connected.is_empty() { "No phone is connected yet" } else { "Connected" };
    let ((), stops) = Sides::new().height(32.0).show(
        ui,
        |ui| {
            ui.label(widgets::strong(title, theme::BODY));
        },
        |ui| {
            let stops = ui.button("Stop using phones").clicked();
            if ui
                .button("New codes")
                .on_hover_text("The old codes stop working, so every phone must scan again.")
                .clicked()
            {
                out.intent(PhonesIntent::NewCodes);
            }
            stops
        },
    );
    for Connected { address, device, role, side } in connected {
        let doing = match (role, side) {
            (Role::Camera, _) => "is the camera".to_owned(),
            (Role::Player, Some(side)) => format!("plays {side}"),
            (Role::Player, None) => "is watching".to_owned(),
        };
        Sides::new().height(32.0).shrink_left().truncate().show(
            ui,
            |ui| ui.label(format!("{device} at {address} {doing}")),
            |ui| {
                if ui.button("Turn away").on_hover_text("Its address is refused until there are new codes.").clicked() {
                    out.intent(PhonesIntent::TurnAway(address));
                }
            },
        );
    }
    if stops {
        out.intent(PhonesIntent::Stop);
    }
    stops
}

fn held_sides(ui: &mut Ui, session: &Session, out: &mut Requests) {
    for side in session.now().sides() {
        let holder = match session.holder_of(side) {
            Some(Holder::Computer) => "this computer",
            Some(Holder::Phone(_)) => "a phone",
            None => continue,
        };
        Sides::new().height(32.0).shrink_left().truncate().show(
            ui,
            |ui| ui.label(format!("Only {holder} can see {side}’s secret orders")),
            |ui| {
                if ui.button("Release").accessible_name(format!("Release {side}")).clicked() {
                    out.intent(PlayIntent::Release(side.to_owned()));
                }
            },
        );
    }
}

fn other_addresses(ui: &mut Ui, addresses: &mut Vec<NetworkAddress>, in_use: Option<IpAddr>, out: &mut Requests) {
    ui.horizontal_wrapped(|ui| {
        for NetworkAddress { address, interface, .. } in addresses.iter() {
            let is_in_use = in_use == Some(*address);
            if widgets::option(ui, is_in_use, &format!("{address} ({interface})")).clicked() && !is_in_use {
                out.intent(PhonesIntent::MoveTo(*address));
            }
        }
        if ui.button("Look for addresses again").clicked() {
            *addresses = network_addresses();
        }
    });
}
