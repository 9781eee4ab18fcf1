//! What is believed of one ship from one look to the next.
//!
//! A camera repeats its mistakes, so a hundred looks at a still table are worth no more than one. Hypotheses that stay
//! likely therefore keep the price they entered at, and are judged afresh on each look alone. The others are dropped,
//! and can come back only by a change of hypothesis, which has its own price. That is how the order of events counts.

use super::hypothesis::{Hypothesis, Key, Leg, Stage};
use crate::follow::priors::PRIORS;
use crate::geometry::Position;

/// Each hypothesis that is kept is a place to try at the next look, and a ship with this many is unsure in any case.
const MOST_SURVIVORS: usize = 12;

/// What the state of the turn says about a ship's next step.
#[derive(Clone, Copy)]
pub struct Expectation {
    /// The cost of changing a finished move. It is low for the ship that moved last.
    pub second_thoughts: f64,
    /// What it adds to a move that it would begin the next turn. It is nothing once every ship has moved.
    pub next_turn: f64,
    /// Where the game has the ship end this turn's move.
    pub moved_to: Option<Position>,
    /// Whether that is the players' word, and not a reading.
    pub vouched_for: bool,
}

#[derive(Clone, Debug)]
struct Survivor {
    key: Key,
    entry: f64,
    place_cost: f64,
    margin: f64,
}

impl Survivor {
    /// What it costs to go on from this hypothesis. What it failed to explain is not held against what follows from it,
    /// any more than against itself: the next look judges that afresh. A thrust counter is the exception, since the
    /// ship is about to hide it, and it is the best evidence of where the ship went.
    fn standing(&self, aiming: bool) -> f64 {
        if aiming { self.margin } else { self.margin.min(self.entry + self.place_cost) }
    }
}

#[derive(Clone, Debug)]
pub struct Belief(Vec<Survivor>);

impl Belief {
    pub fn certain(key: Key, place_cost: f64) -> Self {
        Self(vec![Survivor { key, entry: -place_cost, place_cost, margin: 0.0 }])
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.0.iter().map(|survivor| &survivor.key)
    }

    /// Those that are less than `margin` behind the best.
    pub fn keys_within(&self, margin: f64) -> impl Iterator<Item = &Key> {
        self.0.iter().filter(move |survivor| survivor.margin < margin).map(|survivor| &survivor.key)
    }

    pub fn entry(&self, hypothesis: &Hypothesis, expectation: Expectation) -> f64 {
        let aiming = hypothesis.key.has_moved() && self.keys().any(|key| key.stage == Stage::Aiming);
        let from = |survivor: &Survivor| {
            let (was, is) = (&survivor.key, &hypothesis.key);
            if was.same(is) {
                return survivor.entry + survivor.place_cost - hypothesis.place_cost.min(survivor.place_cost + 1.0);
            }
            let same_place = was.has_destination() && is.has_destination() && was.same_place(is);
            let back_from_next_turn =
                was.leg != is.leg && is.leg == Leg::ThisTurn && Some(is.to) == expectation.moved_to;
            if was.has_moved() && is.has_moved() && was.same_model(is) && !same_place && was.stage == Stage::Shifted {
                // Until its marker is down, a model in a crowd may or may not be standing aside.
                return survivor.standing(aiming) + PRIORS.aside_after_all[0]
                    - hypothesis.place_cost.min(survivor.place_cost)
                    + f64::from(is.stage == Stage::Shifted) * PRIORS.aim_again;
            }
            let both_done = was.stage == Stage::Done && is.stage == Stage::Done && !was.lifted && !is.lifted;
            if both_done && was.same_model(is) && !same_place && !expectation.vouched_for {
                // The model has not moved, but a counter that has come to light may show that it stands aside.
                return survivor.standing(aiming) + PRIORS.aside_after_all[1]
                    - hypothesis.place_cost.min(survivor.place_cost);
            }
            let paid_before = if same_place || back_from_next_turn { hypothesis.place_cost } else { 0.0 };
            survivor.standing(aiming) + change_cost(was, is, same_place, expectation) - paid_before
        };
        self.0.iter().map(from).fold(f64::INFINITY, f64::min)
    }

    /// Takes in the margins of one look. `hypotheses` is sorted, best first.
    pub fn update(&mut self, hypotheses: &[Hypothesis]) {
        let Some(best) = hypotheses.first() else { return };
        let mut kept: Vec<Survivor> = Vec::new();
        for hypothesis in hypotheses {
            if hypothesis.margin < PRIORS.sure && !kept.iter().any(|survivor| survivor.key.same(&hypothesis.key)) {
                let entry = hypothesis.entry - best.entry - best.place_cost;
                kept.push(Survivor {
                    key: hypothesis.key,
                    entry,
                    place_cost: hypothesis.place_cost,
                    margin: hypothesis.margin,
                });
            }
        }
        kept.truncate(MOST_SURVIVORS);
        self.0 = kept;
    }

    /// Another ship has finished a move, so this one is less likely to be in the middle of its own.
    pub fn play_has_gone_on(&mut self) {
        for survivor in self.0.iter_mut().filter(|survivor| survivor.key.stage == Stage::Shifted) {
            survivor.entry += PRIORS.left_half_done;
        }
    }

    /// Carries the belief over the end of a turn, after which `rest` is where the ship begins.
    pub fn next_turn(&mut self, rest: Key) {
        for survivor in &mut self.0 {
            let goes_on = survivor.key.leg == Leg::NextTurn;
            survivor.key = if goes_on { Key { leg: Leg::ThisTurn, ..survivor.key } } else { rest };
            survivor.place_cost *= f64::from(goes_on);
            survivor.entry = survivor.margin - survivor.place_cost;
        }
    }
}

fn change_cost(was: &Key, is: &Key, same_place: bool, expectation: Expectation) -> f64 {
    let lifting = if is.lifted && !was.lifted { PRIORS.lift } else { 0.0 };
    let begin = if is.stage == Stage::Aiming { PRIORS.begin_aim } else { PRIORS.begin_move };
    let step = match (was.leg, is.leg, was.stage) {
        (Leg::ThisTurn, Leg::NextTurn, Stage::Done | Stage::Rest | Stage::Gone) => begin + expectation.next_turn,
        (Leg::ThisTurn, Leg::NextTurn, _) => begin + expectation.next_turn + PRIORS.left_half_done,
        (Leg::NextTurn, Leg::ThisTurn, Stage::Aiming) if is.stage == Stage::Done => PRIORS.aim_again,
        (Leg::NextTurn, Leg::ThisTurn, _) => expectation.second_thoughts,
        _ => step_cost(was, is, same_place, expectation),
    };
    lifting + step
}

/// The cost of going from one stage of a move to another.
fn step_cost(was: &Key, is: &Key, same_place: bool, expectation: Expectation) -> f64 {
    use Stage::{Aiming, Done, Gone, Rest, Shifted};
    match (was.stage, is.stage) {
        (Gone, _) => PRIORS.reappear,
        (Rest, Rest) => PRIORS.stay_put,
        (Done, Done) if same_place => PRIORS.stay_put,
        (Rest, Aiming) => PRIORS.begin_aim,
        (Aiming, Rest | Aiming) => PRIORS.aim_again,
        (Rest, _) if was.lifted => PRIORS.put_down,
        (Rest, _) => PRIORS.begin_move,
        (Aiming | Shifted, Shifted | Done) if same_place => PRIORS.go_on,
        (Aiming, _) => PRIORS.begin_move + 1.0,
        (Shifted, _) => PRIORS.abandon_move,
        (Done, Gone) => expectation.second_thoughts.min(PRIORS.begin_move + expectation.next_turn),
        (Done, _) => expectation.second_thoughts,
    }
}
