//! The report as one HTML page. It has no script and fetches nothing.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::map;
use crate::formats::weapons_as_text;
use crate::geometry::ImagePoint;
use crate::overlay::{Livery, tracks};
use crate::rules::{Fight, Length, Notation, Ship, Turn};
use crate::text::counted;
use crate::view::{Battle, Force, damage_in_words, losses, movement};

const STYLE: &str = include_str!("../../../assets/report.css");

/// A melee of hundreds has more pairs than anyone would read.
const MOST_FIGHTS_A_TURN: usize = 60;
/// Once the turns have taken this much, the rest are told without maps, so that the page still opens.
const MOST_ILLUSTRATED_BYTES: usize = 48 << 20;

/// `photographs` holds the camera's JPEG of any turn, by its number.
pub fn battle_page(battle: &Battle, notation: &dyn Notation, photographs: &BTreeMap<u32, Vec<u8>>) -> String {
    let mut written = 0;
    let turns = battle.turns.iter().map(|turn| {
        let page = turn_page(battle, turn, notation, photographs.get(&turn.number()), written < MOST_ILLUSTRATED_BYTES);
        written += page.0.len();
        page
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { (battle.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.kicker { "Battle report" }
                    h1 { bdi { (battle.title) } }
                    p.result { @if let Some(result) = battle.result { b { bdi { (result) } } ". " } (battle.outcome()) }
                    ul.score {
                        @for side in &battle.sides {
                            li { (badge(side.livery)) bdi { (side.name) } b { (side.survivors()) " of " (side.ships.len()) " left" } }
                        }
                    }
                }
                main {
                    figure {
                        (map::svg(&tracks(&battle.turns, battle.mat, &battle.liveries), "Every ship's track through the battle"))
                        figcaption { "The whole battle. Dots are a turn apart, a burst is a fight, and a cross is a loss." }
                    }
                    h2 { "Fleets" }
                    @for side in &battle.sides { (fleet(battle, side, notation)) }
                    h2 { "Fights and losses" }
                    (chronicle(battle))
                    h2 { "Turn by turn" }
                    div.replay { @for turn in turns { (turn) } }
                }
                footer { "Measured with Driftwink. The players rolled the dice." }
            }
        }
    };
    page.into_string()
}

fn badge(livery: Livery) -> Markup {
    let corners = livery.badge.corners().into_iter().map(|[x, y]| ImagePoint::new(10.0 * x, 10.0 * y));
    html! { svg.badge viewBox="-14 -14 28 28" aria-hidden="true" { path d=(map::path(corners)) fill=(map::css_of(livery.ink)) {} } }
}

fn named(battle: &Battle, ship: &Ship) -> Markup {
    html! { span.ship { (badge(battle.liveries.of(ship))) bdi { (ship.name()) } } }
}

fn damage(ship: &Ship) -> String {
    let is_unhurt = ship.record.damage == 0 && ship.profile.hit_boxes.is_none();
    if is_unhurt { "–".into() } else { damage_in_words(ship).replace(' ', "\u{a0}") }
}

fn fleet(battle: &Battle, side: &Force, notation: &dyn Notation) -> Markup {
    let hexes = |hexes: u32| notation.length(Length::of_hexes(hexes));
    let range = |ship: &Ship| {
        let farthest = ship.profile.weapons.iter().flat_map(|weapon| &weapon.bands).max().copied();
        farthest.or(battle.turns[battle.turns.len() - 1].rules().weapon_range_of(&ship.profile))
    };
    let volleys = || battle.turns.iter().flat_map(|turn| turn.volleys());
    let dealt =
        |ship: &Ship| volleys().filter(|volley| volley.from == ship.id).map(|it| u64::from(it.damage)).sum::<u64>();
    let has_shots = volleys().next().is_some();
    let allies: Vec<&str> = battle
        .sides
        .iter()
        .filter(|other| other.team == side.team && other.name != side.name)
        .map(|ally| ally.name)
        .collect();
    html! {
        section.fleet {
            h3 { (badge(side.livery)) bdi { (side.name) } @if !allies.is_empty() { small { "allied with " (allies.join(" and ")) } } }
            table {
                thead { tr { th { "Ship" } th.figure { "Thrust" } th.figure { "Range" } @if has_shots { th.figure { "Dealt" } } th.figure { "Damage" } } }
                tbody {
                    @for (ship, turn) in &side.ships {
                        tr.lost[ship.removed] {
                            td {
                                bdi { (ship.name()) }
                                @if ship.profile.models > 1 { " ×" (ship.profile.models) }
                                @if ship.removed { small.loss { "Lost in turn\u{a0}" (turn) } }
                                @if !ship.profile.weapons.is_empty() { small { (weapons_as_text(&ship.profile.weapons)) } }
                                @if !ship.record.note.is_empty() { small { (ship.record.note) } }
                            }
                            td.figure { (hexes(ship.profile.max_thrust)) }
                            td.figure { (range(ship).map_or("–".into(), hexes)) }
                            @if has_shots { td.figure { (dealt(ship)) } }
                            td.figure { (damage(ship)) }
                        }
                    }
                }
            }
        }
    }
}

fn chronicle(battle: &Battle) -> Markup {
    let eventful = battle.turns.iter().map(|turn| (turn, turn.fights(), losses(turn)));
    let mut eventful = eventful.filter(|(_, fights, lost)| !fights.is_empty() || !lost.is_empty()).peekable();
    html! {
        @if eventful.peek().is_none() { p.quiet { "There were none." } }
        dl.chronicle {
            @for (turn, fights, lost) in eventful {
                dt { "Turn " (turn.number()) }
                dd { (events(battle, turn, &fights, &lost, None)) }
            }
        }
    }
}

/// With a `notation`, each fight is placed.
fn events(battle: &Battle, turn: &Turn, fights: &[Fight], lost: &[&Ship], notation: Option<&dyn Notation>) -> Markup {
    html! {
        ul.events {
            @for fight in fights.iter().take(MOST_FIGHTS_A_TURN) {
                @if let [Some(first), Some(second)] = fight.key.ships.map(|id| turn.ship(id)) {
                    li {
                        b.fight { (fight.kind.name()) } " " (named(battle, first)) " and " (named(battle, second))
                        @if let Some(notation) = notation { small { "at " (notation.place(fight.hexes[0].into())) } }
                    }
                }
            }
            @if fights.len() > MOST_FIGHTS_A_TURN { li.quiet { "and " (counted(fights.len() - MOST_FIGHTS_A_TURN, "more fight", "more fights")) } }
            @for volley in if notation.is_some() { turn.volleys() } else { &[] } {
                @if let [Some(from), Some(to)] = [volley.from, volley.to].map(|id| turn.on_roster(id)) {
                    li {
                        b.shot { "Shot" } " " (named(battle, from)) " fires at " (named(battle, to))
                        @if volley.damage > 0 { " for " (volley.damage) } @else { " and misses" }
                    }
                }
            }
            @for ship in lost { li { b.loss { "Lost" } " " (named(battle, ship)) } }
        }
    }
}

/// The radio buttons choose which turn shows. In print they all do.
fn turn_page(
    battle: &Battle,
    turn: &Turn,
    notation: &dyn Notation,
    photograph: Option<&Vec<u8>>,
    illustrated: bool,
) -> Markup {
    let number = turn.number();
    let id = format!("turn-{number}");

    html! {
        input type="radio" name="turn" id=(id) checked[number == 1] aria-label={ "Turn " (number) };
        label for=(id) { (number) }
        section.turn {
            h3 { "Turn " (number) @if turn.unmoved().next().is_some() { small { "unfinished" } } @if let Some(side) = turn.named_initiative() { small { bdi { (side) } " had the initiative" } } }
            @if illustrated {
                div.views {
                    (map::svg(&tracks(&[turn], battle.mat, &battle.liveries), &format!("The moves of turn {number}")))
                    @if let Some(jpeg) = photograph {
                        img src={ "data:image/jpeg;base64," (STANDARD.encode(jpeg)) } alt={ "The table in turn " (number) };
                    }
                }
            }
            (events(battle, turn, &turn.fights(), &losses(turn), Some(notation)))
            table {
                thead { tr { th { "Ship" } th.action { "Move" } th.figure { "Speed" } th.figure { "Damage" } } }
                tbody {
                    @for ship in turn.roster() {
                        tr.lost[ship.removed] {
                            td { (named(battle, ship)) @if ship.record.has_fired { " " span.quiet { "fired" } } }
                            td.action { (movement(turn, ship, notation)) }
                            td.figure { (notation.length(turn.speed(ship))) }
                            td.figure { (damage(ship)) }
                        }
                    }
                }
            }
        }
    }
}

/// Whether these are the bytes of a page that [`battle_page`] made.
pub fn is_battle_page(bytes: &[u8]) -> bool {
    let page = String::from_utf8_lossy(bytes);
    page.starts_with(DOCTYPE.0) && page.contains(r#"<body><header><p class="kicker">Battle report</p>"#)
}
