//! How simulated players choose their moves and carry them out.

use driftwink::unstable::follow::Part;
use driftwink::unstable::geometry::{Position, TablePoint, TableVector};
use driftwink::unstable::rules::ShipId;

use super::Evening;
use super::table::{SIZE, Thing, anywhere_within};

const THRUST: u32 = 3;
const TOP_SPEED_MM: f64 = 200.0;
/// A ship this near the edge between two hexes, at the stated noise, may fairly be given either.
const EDGE_MM: f64 = 3.0;
/// Putting a piece on top of another is this much more exact than laying it at a target.
const ON_TOP: f64 = 0.5;
/// So is putting a base against its neighbour's.
const IN_FORMATION: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Intent {
    Coast,
    Stop,
    /// To the middle of a hex that the screen shows.
    Hex(Position),
    /// Anywhere in reach, with no thought for hexes.
    Free(TablePoint),
}

impl Evening<'_> {
    /// Moves one ship, or the ships of a formation with one thrust for all and the foremost first.
    pub(super) fn play_group(&mut self, mut ships: Vec<usize>) {
        let Some(&leader) = ships.first() else { return };
        let (intent, (from, drift)) = (self.choose(leader, ships.len() > 1), self.start_and_drift(leader));
        let course = self.end_of(leader, intent) - from;
        let ahead = |ship: &usize| (self.start_and_drift(*ship).0 - from).dot(course);
        ships.sort_by(|a, b| ahead(b).total_cmp(&ahead(a)));
        let (velocity, marker) = (self.truths[leader].start.velocity, self.truths[leader].start.marker());
        let share = if ships.len() > 1 { IN_FORMATION } else { 1.0 };
        for ship in ships {
            self.disturb();
            let start = self.truths[ship].start;
            let alike = match intent {
                Intent::Hex(hex) => Intent::Hex(start.marker() + (hex - marker)),
                Intent::Free(at) => Intent::Free(self.start_and_drift(ship).1 + (at - drift)),
                same => same,
            };
            let keeps_station = (start.velocity - velocity).tape_length() < Position::ONE / 2
                && self.is_playable(ship, alike)
                && (ship == leader || self.chance(0.92));
            let intent = if keeps_station { alike } else { self.choose(ship, false) };
            self.play_move(ship, intent, if keeps_station { share } else { 1.0 });
        }
    }

    /// `share` is how much of the usual error there is in putting the ship down.
    fn play_move(&mut self, ship: usize, intent: Intent, share: f64) {
        if self.chance(0.03) {
            let before = self.table.ships[ship].clone();
            let litter = self.table.litter.len();
            let tried = self.choose(ship, false);
            self.make_move(ship, tried, 1.0);
            self.watch(2);
            self.table.ships[ship] = before;
            self.table.litter.drain(..self.table.litter.len() - litter);
            self.truths[ship].fair.clear();
            // Some players put the ship back first, and some go straight to its new place.
            if self.chance(0.5) {
                self.watch(3);
            }
        }
        self.make_move(ship, intent, share);
        self.tally.moves += 1;
        self.truths[ship].heeds_the_ring = self.chance(0.8);
        // Now and then the next move follows with no still moment between.
        if self.chance(0.85) {
            let looks = self.random.usize(2..5);
            self.watch(looks);
            self.follow_the_rings();
        }
    }

    /// Whether the screen shows the players their own turn, so that it can lead them to a hex.
    fn is_led(&self) -> bool {
        self.style.grid && (!self.has_counters() || self.outage_moves == 0 && self.judged == self.past.len())
    }

    /// Where the ship is and where its marker is, for a player: on the table if there are counters, else on screen.
    fn start_and_drift(&self, ship: usize) -> (TablePoint, TablePoint) {
        let (pieces, start) = (&self.table.ships[ship], self.truths[ship].start);
        match (pieces.foot, pieces.marker) {
            (Some(foot), Some(marker)) => (foot.at, marker.at),
            _ => (self.grid.point_of(start.at), self.grid.point_of(start.marker())),
        }
    }

    fn end_of(&self, ship: usize, intent: Intent) -> TablePoint {
        let (from, drift) = self.start_and_drift(ship);
        match intent {
            Intent::Coast => drift,
            Intent::Stop => from,
            Intent::Hex(hex) => self.grid.point_of(hex),
            Intent::Free(at) => at,
        }
    }

    fn is_playable(&self, ship: usize, intent: Intent) -> bool {
        let ((from, drift), to) = (self.start_and_drift(ship), self.end_of(ship, intent));
        let start = self.truths[ship].start;
        let is_allowed = match intent {
            Intent::Coast => true,
            Intent::Stop => self.game().now().rules().length(start.velocity).0 <= i64::from(THRUST) * Position::ONE,
            Intent::Hex(hex) => self.is_led() && hex.hex().distance(start.marker().hex()) <= THRUST,
            // Nobody spends thrust on less than a counter's width, or cannot tell their own move from a nudge.
            Intent::Free(_) => to.distance(drift) >= 14.0 && to.distance(from) >= 22.0,
        };
        is_allowed && (self.has_counters() || self.table.has_room(to, self.table.ships[ship].class, ship))
    }

    /// A formation keeps to the middles of its hexes where it can, since it would not fit otherwise.
    fn choose(&mut self, ship: usize, leads_a_formation: bool) -> Intent {
        let (from, drift) = self.start_and_drift(ship);
        let mut best = (f64::INFINITY, Intent::Coast);
        for _ in 0..60 {
            let anywhere = drift + anywhere_within(&mut self.random, f64::from(THRUST) * self.grid.hex_mm);
            let intent = match self.random.u32(..100) {
                0..25 => Intent::Coast,
                25..33 => Intent::Stop,
                share if self.is_led() && (share < 55 || leads_a_formation) => {
                    Intent::Hex(self.grid.hex_at(anywhere).into())
                }
                _ => Intent::Free(anywhere),
            };
            let to = self.end_of(ship, intent);
            let ahead = from.towards(to, 2.5) - SIZE.centre();
            let excess =
                (ahead.x.abs() - 650.0).max(ahead.y.abs() - 480.0).max(from.distance(to) - TOP_SPEED_MM).max(0.0);
            if self.is_playable(ship, intent) && excess < best.0 {
                best = (excess, intent);
            }
            if best.0 == 0.0 {
                break;
            }
        }
        best.1
    }

    /// The legal hexes that a piece lying at `at` may be taken to mean, the nearest first.
    fn fair_hexes(&self, ship: usize, at: TablePoint) -> Vec<Position> {
        let mut hexes: Vec<Position> = self.truths[ship].start.marker().hex().within(THRUST).map(Into::into).collect();
        let off = |hex: &Position| self.grid.point_of(*hex).distance(at);
        hexes.sort_by(|a, b| off(a).total_cmp(&off(b)));
        let nearest = off(&hexes[0]);
        hexes.retain(|hex| off(hex) <= nearest + 2.0 * EDGE_MM * self.style.noise);
        hexes
    }

    fn make_move(&mut self, ship: usize, intent: Intent, share: f64) {
        let ((from, drift), start) = (self.start_and_drift(ship), self.truths[ship].start);
        let stays = intent == Intent::Stop || intent == Intent::Coast && start.velocity.is_zero();
        if stays || intent == Intent::Hex(start.at) {
            self.truths[ship].fair = vec![start.at];
            let pieces = &mut self.table.ships[ship];
            return pieces.marker = pieces.marker.and(pieces.foot);
        }
        let foot = match intent {
            Intent::Hex(hex) => self.put(self.grid.point_of(hex), share),
            Intent::Free(at) => self.put(at, 0.0),
            _ if self.has_counters() => self.table.ships[ship].marker.expect("a marker"),
            _ => self.put(drift, share),
        };
        let (step_by_step, led) = (self.has_counters() && self.chance(0.4), self.is_led());
        let mut fair = match intent {
            _ if !self.style.grid => vec![self.grid.position_at(foot.at)],
            Intent::Hex(hex) if self.has_counters() && !step_by_step => vec![hex],
            Intent::Coast if self.has_counters() && led => vec![start.marker()],
            _ => self.fair_hexes(ship, foot.at),
        };
        // A piece that lands this near the ship's own marker is a coast, as far as anyone can see.
        if self.style.grid && foot.at.distance(drift) < 10.0 * self.style.noise.sqrt() {
            fair.insert(if step_by_step && foot.at.distance(drift) < 9.0 { 0 } else { fair.len() }, start.marker());
        }
        if step_by_step && intent != Intent::Coast {
            self.lay_thrust_counter(ship, foot, drift);
        }
        if step_by_step && intent != Intent::Coast && led {
            let shown = self.screen().under_way.clone().filter(|preview| preview.ship == ShipId(ship as u32));
            fair = vec![shown.map(|preview| preview.to).filter(|to| fair.contains(to)).unwrap_or(fair[0])];
        }
        let by_tape =
            !led || !step_by_step && (matches!(intent, Intent::Free(_)) || intent == Intent::Coast && self.chance(0.3));
        let target =
            if by_tape { from.towards(foot.at, 2.0) } else { self.grid.point_of(fair[0] + (fair[0] - start.at)) };
        self.truths[ship].fair = fair;
        self.shift_pieces(ship, foot, target, step_by_step);
    }

    fn lay_thrust_counter(&mut self, ship: usize, counter: Thing, drift: TablePoint) {
        while self.chance(0.2) {
            let tried = drift + anywhere_within(&mut self.random, f64::from(THRUST) * self.grid.hex_mm);
            self.table.ships[ship].spare = vec![self.put(tried, 0.0)];
            self.watch(2);
        }
        self.table.ships[ship].spare = vec![counter];
        self.watch(2);
    }

    fn shift_pieces(&mut self, ship: usize, foot: Thing, target: TablePoint, step_by_step: bool) {
        let aside =
            (0..200).map(|step| foot.at + TableVector::new(21.0 + 0.15 * f64::from(step), 0.0).turned(f64::from(step)));
        let class = self.table.ships[ship].class;
        let room = std::iter::once(foot.at)
            .chain(aside)
            .find(|at| !self.has_counters() || self.table.has_room(*at, class, ship));
        let (stand, marker) =
            (self.put(room.unwrap_or(foot.at), if self.has_counters() { ON_TOP } else { 0.0 }), self.put(target, 1.0));
        let has_counters = self.has_counters();
        let pieces = &mut self.table.ships[ship];
        let old: Vec<Thing> = [pieces.foot, pieces.marker]
            .into_iter()
            .flatten()
            .filter(|old| old.at != foot.at && has_counters)
            .collect();
        (pieces.stand, pieces.foot, pieces.spare) = (Some(stand), pieces.foot.map(|_| foot), old);
        if has_counters {
            pieces.marker = None;
            self.watch(2 * usize::from(step_by_step));
            self.table.ships[ship].marker = Some(marker);
            self.watch(usize::from(step_by_step));
        }
        let rear = self.table.ships[ship].spare.first().copied();
        self.table.ships[ship].spare.clear();
        if let Some(rear) = rear.filter(|_| self.chance(0.04)) {
            self.table.litter.insert(0, (self.table.ships[ship].colour, rear));
        }
    }

    /// When the app leads and shows a marker well off its ring, most players shift it there.
    pub(super) fn follow_the_rings(&mut self) {
        if let Some(guide) = self.screen().guide {
            let (ship, moved) =
                (guide.ship.0 as usize, self.game().now().ship(guide.ship).is_some_and(|ship| ship.has_moved()));
            let astray = guide.part == Part::Marker && guide.seen.is_some() && !guide.is_in_place();
            if astray && moved && self.is_led() && std::mem::take(&mut self.truths[ship].heeds_the_ring) {
                self.table.ships[ship].marker = Some(self.put(guide.target, 1.0));
                self.watch(2);
            }
        }
    }
}
