//! Reading a starting position off the table: which marker goes with which ship.

use std::collections::BTreeMap;

use super::check::BENEATH_MM;
use super::pairing::pair;
use crate::colour::Colour;
use crate::geometry::{Grid, TablePoint, TableVector};
use crate::rules::{Command, Markers, NewShip, Profile, Ship, State, Turn};
use crate::sighting::Sighting;

/// A counter farther than this from every ship is nobody's marker.
const FASTEST_HEXES: f64 = 14.0;

/// A ship that seems to be on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    pub at: TablePoint,
    /// `None` for a ship at rest.
    pub marker: Option<TablePoint>,
    pub colour: Colour,
}

/// Pairs each stand with a marker. The nearest is often a neighbour's, so it also assumes that fleets fly together.
pub fn berths(sighting: &Sighting, grid: Grid, markers: Markers) -> Vec<Berth> {
    let stands = sighting.stands.iter().filter(|stand| stand.confidence >= 0.5).take(200);
    let counters = sighting.counters.iter().filter(|counter| counter.confidence >= 0.5);
    let mut counters: Vec<(TablePoint, Colour)> =
        counters.map(|counter| (counter.at, counter.colour.likeliest())).collect();
    let mut with_foot =
        |at: TablePoint| match counters.iter().position(|(counter, _)| counter.distance(at) < BENEATH_MM) {
            Some(index) => Some(counters.swap_remove(index)).map_or((at, None), |(at, colour)| (at, Some(colour))),
            None => (at, None),
        };
    let ships: Vec<(TablePoint, Option<Colour>)> = stands.map(|stand| with_foot(stand.at)).collect();
    if markers == Markers::Virtual {
        counters.clear();
    }
    let mut usual: BTreeMap<Colour, TableVector> = BTreeMap::new();
    let mut chosen = Vec::new();
    for _ in 0..3 {
        chosen = pair(ships.len(), counters.len(), FASTEST_HEXES.powi(2), |ship, counter| {
            let ((at, own), (marker, colour)) = (ships[ship], counters[counter]);
            let hexes = |vector: TableVector| vector.length() / grid.hex_mm;
            let unusual = hexes(marker - at - usual.get(&colour).copied().unwrap_or_default());
            let fits = own.is_none_or(|own| own == colour) && hexes(marker - at) < FASTEST_HEXES;
            if fits { 0.2 * hexes(marker - at).powi(2) + 0.6 * unusual.powi(2) } else { f64::INFINITY }
        });
        let flights = ships.iter().zip(&chosen).filter_map(|((at, _), counter)| Some((counters[(*counter)?], *at)));
        usual = mean_velocities(flights.map(|((marker, colour), at)| (colour, marker - at)));
    }
    let known = |(&(at, own), counter): (&(TablePoint, Option<Colour>), &Option<usize>)| {
        (at, counter.map(|counter| counters[counter].0), counter.map(|counter| counters[counter].1).or(own))
    };
    let found: Vec<_> = ships.iter().zip(&chosen).map(known).collect();
    let colour_near = |at: TablePoint| {
        let coloured = found.iter().filter_map(|(other, _, colour)| Some((other.distance(at), (*colour)?)));
        let by_halves = if at.x < grid.origin.x { Colour::Red } else { Colour::Blue };
        coloured.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(by_halves, |(_, colour)| colour)
    };
    let mut berths: Vec<Berth> = found
        .iter()
        .map(|&(at, marker, colour)| Berth { at, marker, colour: colour.unwrap_or_else(|| colour_near(at)) })
        .collect();
    berths.sort_by(|a, b| a.colour.cmp(&b.colour).then(a.at.y.total_cmp(&b.at.y)));
    berths
}

/// For each colour that has several ships.
fn mean_velocities(flights: impl Iterator<Item = (Colour, TableVector)>) -> BTreeMap<Colour, TableVector> {
    let mut sums: BTreeMap<Colour, (TableVector, f64)> = BTreeMap::new();
    for (colour, velocity) in flights {
        let (sum, count) = sums.entry(colour).or_default();
        (*sum, *count) = (*sum + velocity, *count + 1.0);
    }
    sums.into_iter()
        .filter(|(_, (_, count))| *count > 1.0)
        .map(|(colour, (sum, count))| (colour, sum * count.recip()))
        .collect()
}

/// The commands that make the game's ships those on the table. A ship of the right colour keeps its name and thrust.
pub fn deployment(turn: &Turn, berths: &[Berth], grid: Grid) -> Vec<Command> {
    let mut spare: Vec<&Ship> = turn.ships().collect();
    let mut names: Vec<String> = turn.participants().iter().map(|ship| ship.name().to_owned()).collect();
    let mut commands = Vec::new();
    for berth in berths {
        let [at, marker] =
            [berth.at, berth.marker.unwrap_or(berth.at)].map(|point| turn.rules().settle(grid.position_at(point)));
        if let Some(index) = spare.iter().position(|ship| ship.profile.colour == Some(berth.colour)) {
            let marker = (turn.rules().markers == Markers::Physical).then_some(marker);
            commands.push(Command::Place { ship: spare.remove(index).id, at: Some(at), marker });
            continue;
        }
        let (initial, rest) = berth.colour.name().split_at(1);
        let mut free = (1..).map(|number| format!("{}{number}", initial.to_uppercase()));
        let name = free.find(|name| !names.contains(name)).unwrap_or_default();
        names.push(name.clone());
        let fleet = turn.ships().find(|ship| ship.profile.colour == Some(berth.colour));
        let side = fleet.map_or(initial.to_uppercase() + rest, |ship| ship.profile.side.clone());
        let profile = Profile { colour: Some(berth.colour), ..Profile::new(name, side) };
        commands.push(Command::Add(NewShip { profile, state: State::new(at, marker - at) }));
    }
    commands.extend(spare.into_iter().map(|ship| Command::Remove { ship: ship.id }));
    commands
}
