//! The sides that a deployment has, and which of them each ship is on where no counter says.

use std::cmp::Reverse;

use nalgebra::Vector5;

use super::pairing::pair;
use crate::colour::Colour;
use crate::geometry::{Grid, TablePoint, TableVector};
use crate::rules::{Ship, Turn};
use crate::text::capitalised;

/// A side's ships lie about this far from its middle, and their paint differs by about so many levels of hue and of
/// brightness.
const FLEET_SPREAD_MM: f64 = 220.0;
const HUE_SPREAD: f64 = 14.0;
const BRIGHTNESS_SPREAD: f64 = 45.0;
/// A side is doubted if another costs less than this more, in nats.
const SURE_MARGIN: f64 = 1.0;
const MOST_SEEDS: usize = 24;
const ROUNDS: usize = 8;
/// In hexes, for a side that the game knows nothing of.
const USUAL_SPEED: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct ProposedSide {
    pub name: String,
    pub colour: Colour,
    /// Whether its counters on the table are of another colour than the game has for them.
    pub(super) is_recoloured: bool,
    /// What its ships start with where no marker says.
    pub(super) velocity: TableVector,
}

pub(super) struct Member {
    pub at: TablePoint,
    pub paint: Option<[u8; 3]>,
    /// Its side's place in the list, if a counter gives it.
    pub side: Option<usize>,
}

impl ProposedSide {
    fn new(name: String, colour: Colour) -> Self {
        Self { name, colour, is_recoloured: false, velocity: TableVector::default() }
    }

    fn named_for(colour: Colour) -> Self {
        Self::new(capitalised(colour.name()), colour)
    }

    fn ships<'a>(&self, turn: &'a Turn) -> impl Iterator<Item = &'a Ship> {
        turn.ships().filter(|ship| ship.profile.side == self.name)
    }
}

/// The game's sides, made up to two. `seen` holds the colour of each ship's counter.
pub(super) fn sides_of(turn: &Turn, seen: &[Colour]) -> Vec<ProposedSide> {
    let count = |colour: Colour| seen.iter().filter(|each| **each == colour).count();
    let mut commonest = Colour::ALL;
    commonest.sort_by_key(|colour| (Reverse(count(*colour)), ![Colour::Red, Colour::Blue].contains(colour)));
    // One counter may be misnamed, or a die.
    let is_fleet = |colour: &Colour| count(*colour) >= 2 && 3 * count(*colour) >= count(commonest[0]);
    let stated = |name: &str| {
        let of_ships = turn.ships().filter(|ship| ship.profile.side == name).find_map(|ship| ship.profile.colour);
        of_ships.or(Colour::from_name(name))
    };
    let (names, mut sides) = (turn.sides(), Vec::<ProposedSide>::new());
    let is_free = |colour: &Colour, sides: &[ProposedSide]| {
        sides.iter().all(|side| side.colour != *colour) && names.iter().all(|name| stated(name) != Some(*colour))
    };
    for name in &names {
        let spare = commonest.into_iter().find(|colour| is_free(colour, &sides));
        let own = stated(name).filter(|own| sides.iter().all(|side| side.colour != *own));
        sides.extend(match (own, spare) {
            (Some(own), Some(laid)) if count(own) == 0 && is_fleet(&laid) && !turn.has_game_begun() => {
                let recoloured = ProposedSide { is_recoloured: true, ..ProposedSide::new((*name).to_owned(), laid) };
                Some(if Colour::from_name(name).is_some() { ProposedSide::named_for(laid) } else { recoloured })
            }
            _ => own.or(spare).map(|colour| ProposedSide::new((*name).to_owned(), colour)),
        });
    }
    for colour in commonest {
        if is_free(&colour, &sides) && (sides.len() < 2 || names.len() < 2 && is_fleet(&colour)) {
            sides.push(ProposedSide::named_for(colour));
        }
    }
    sides[names.len().min(Colour::ALL.len())..].sort_by_key(|side| side.colour);
    sides
}

/// Each member's side, and whether that is in doubt. This is k-means on place and paint, from several seeds.
pub(super) fn group(members: &[Member], sides: &[ProposedSide], turn: &Turn, grid: Grid) -> Vec<(usize, bool)> {
    let paints: Vec<Vector5<f64>> = members.iter().filter_map(|member| member.paint).map(of_paint).collect();
    let usual_paint = mean(paints.into_iter()).unwrap_or_default();
    let features: Vec<Vector5<f64>> =
        members.iter().map(|member| of_place(member.at) + member.paint.map_or(usual_paint, of_paint)).collect();
    let home = |(index, side): (usize, &ProposedSide)| {
        let usual = grid.origin + TableVector::new(if index == 0 { -300.0 } else { 300.0 }, 0.0);
        mean(side.ships(turn).map(|ship| of_place(grid.point_of(ship.at())))).unwrap_or(of_place(usual)) + usual_paint
    };
    let homes: Vec<Vector5<f64>> = sides.iter().enumerate().map(home).collect();
    let centres = if members.iter().any(|member| member.side.is_some()) {
        settled(homes, members, &features)
    } else {
        let seeds = features.iter().step_by(features.len() / MOST_SEEDS + 1);
        let tries = seeds.map(|seed| settled(spread_from(*seed, &features, sides.len()), members, &features));
        let cost = |centres: &Vec<Vector5<f64>>| features.iter().map(|it| ranked(it, centres)[0].1).sum::<f64>();
        tries.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|best| in_order_of(sides, &homes, &best)).unwrap_or(homes)
    };
    let side = |(member, feature): (&Member, &Vector5<f64>)| match (member.side, &ranked(feature, &centres)[..]) {
        (Some(side), _) => (side, false),
        (None, ranked) => (ranked[0].0, ranked.get(1).is_some_and(|next| next.1 - ranked[0].1 < SURE_MARGIN)),
    };
    members.iter().zip(&features).map(side).collect()
}

/// Gives each side the course of its ships in the game or, at the start, one towards the others.
pub(super) fn set_courses(sides: &mut [ProposedSide], ships: &[(TablePoint, usize)], turn: &Turn, grid: Grid) {
    for (index, side) in sides.iter_mut().enumerate() {
        let middle = |is_own: bool| {
            let places = ships.iter().filter(|(_, side)| (*side == index) == is_own).map(|(at, _)| of_place(*at));
            mean(places).unwrap_or(of_place(grid.origin))
        };
        let way = middle(false) - middle(true);
        let way = if way.x.abs() >= way.y.abs() {
            TableVector::new(way.x.signum(), 0.0)
        } else {
            TableVector::new(0.0, way.y.signum())
        };
        let in_game = side.ships(turn).next().map(|ship| grid.vector_of(ship.marker() - ship.at()));
        side.velocity = match in_game {
            Some(velocity) if turn.has_game_begun() => velocity,
            velocity => way * velocity.map_or(USUAL_SPEED * grid.hex_mm, TableVector::length),
        };
    }
}

fn of_place(at: TablePoint) -> Vector5<f64> {
    Vector5::new(at.x, at.y, 0.0, 0.0, 0.0) / FLEET_SPREAD_MM
}

fn of_paint(rgb: [u8; 3]) -> Vector5<f64> {
    let [red, green, blue] = rgb.map(f64::from);
    let [warmth, greenness] = [(red - blue) / 2.0, green - red.midpoint(blue)].map(|levels| levels / HUE_SPREAD);
    Vector5::new(0.0, 0.0, warmth, greenness, (red + green + blue) / 3.0 / BRIGHTNESS_SPREAD)
}

fn mean(features: impl Iterator<Item = Vector5<f64>>) -> Option<Vector5<f64>> {
    let (sum, count) = features.fold((Vector5::zeros(), 0.0), |(sum, count), each| (sum + each, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// Each centre's index and its cost, the least first.
fn ranked(feature: &Vector5<f64>, centres: &[Vector5<f64>]) -> Vec<(usize, f64)> {
    let mut costs: Vec<(usize, f64)> =
        centres.iter().map(|centre| (feature - centre).norm_squared() / 2.0).enumerate().collect();
    costs.sort_by(|a, b| a.1.total_cmp(&b.1));
    costs
}

/// `seed`, and then again and again the feature that is farthest from those so far.
fn spread_from(seed: Vector5<f64>, features: &[Vector5<f64>], count: usize) -> Vec<Vector5<f64>> {
    let mut centres = vec![seed];
    while centres.len() < count {
        let farthest = features.iter().max_by(|a, b| ranked(a, &centres)[0].1.total_cmp(&ranked(b, &centres)[0].1));
        centres.push(*farthest.unwrap_or(&seed));
    }
    centres
}

fn settled(mut centres: Vec<Vector5<f64>>, members: &[Member], features: &[Vector5<f64>]) -> Vec<Vector5<f64>> {
    for round in 0..ROUNDS {
        // A side whose counters are known begins where they are.
        let is_led = round == 0 && members.iter().any(|member| member.side.is_some());
        let side_of =
            |(member, feature): (&Member, _)| member.side.or((!is_led).then(|| ranked(feature, &centres)[0].0));
        let sides: Vec<Option<usize>> = members.iter().zip(features).map(side_of).collect();
        for (index, centre) in centres.iter_mut().enumerate() {
            let own = features.iter().zip(&sides).filter(|(_, side)| **side == Some(index));
            *centre = mean(own.map(|(feature, _)| *feature)).unwrap_or(*centre);
        }
    }
    centres
}

/// Each side takes the group that is near its home, unless the paint says which is Red or Blue.
fn in_order_of(sides: &[ProposedSide], homes: &[Vector5<f64>], centres: &[Vector5<f64>]) -> Vec<Vector5<f64>> {
    const NEVER: f64 = 1000.0;
    let cost = |side: usize, group: usize| {
        let warmth = f64::from(sides[side].colour == Colour::Red) - f64::from(sides[side].colour == Colour::Blue);
        (centres[group] - homes[side]).xy().norm() - 2.0 * warmth * centres[group].z
    };
    let groups = pair(sides.len(), centres.len(), NEVER, cost);
    groups.into_iter().zip(homes).map(|(group, home)| group.map_or(*home, |group| centres[group])).collect()
}
