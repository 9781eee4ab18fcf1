//! Keeping the follower in step with a game that has changed, whoever changed it.

use std::collections::BTreeMap;

use super::decide::wording::QuestionWriter;
use super::follower::{Activity, Author, Follower};
use super::hypotheses::hypothesis::{Key, Leg, Stage};
use super::hypotheses::model_search::Basis;
use super::question::{Effect, Question, Topic};
use super::track::{Inquiry, MarkerSource, MoveSource, Presence, Track};
use crate::rules::{Game, Ship, ShipId, State, Turn};

/// Whether two states put a ship's pieces in the same places.
fn same_pieces(a: &State, b: &State) -> bool {
    a.at == b.at && a.marker() == b.marker()
}

impl Follower {
    pub(super) fn adopt(&mut self, game: Game, author: Author) {
        let before = std::mem::replace(&mut self.game, game.clone());
        let (was, turn) = (before.now(), game.now());
        let advanced = turn.number() == was.number() + 1;
        if advanced {
            self.end_turn(was);
        }
        self.asked_to_end.take_if(|asked| *asked != turn.number());
        if turn.number() == was.number() && turn.shift() != was.shift() {
            self.activity = Activity::Paused;
        }
        let mut earlier: BTreeMap<ShipId, Track> = self.tracks.drain(..).map(|track| (track.id, track)).collect();
        let mut overruled = Vec::new();
        for ship in turn.ships() {
            let mut track =
                earlier.remove(&ship.id).unwrap_or_else(|| Track::new(turn, ship, self.grid, Presence::Expected));
            let changed = match was.ship(ship.id) {
                Some(old) if advanced => self.carry_over(&mut track, old, ship, author),
                Some(old) if turn.number() == was.number() => note_change(&mut track, old, ship, author),
                _ => true,
            };
            if changed && author != Author::Camera {
                track.inquiry = Inquiry::None;
                track.remember_the_move(ship, self.grid);
                track.believe_the_game(turn, ship, self.grid);
                overruled.push(ship.id);
            }
            // A move that looks half done is never settled, so its pieces are noted now.
            let looks_half_done = track.best().is_some_and(|best| best.key.stage == Stage::Shifted);
            if changed && author == Author::Camera && !advanced && looks_half_done {
                track.remember_the_move(ship, self.grid);
            }
            self.tracks.push(track);
        }
        self.review_late_questions(&game);
        if author == Author::Player && !overruled.is_empty() {
            self.overrule(&overruled);
        } else if advanced || author != Author::Camera {
            self.solve();
        }
    }

    /// Drops the late questions and answers that the game has overtaken.
    fn review_late_questions(&mut self, game: &Game) {
        let turn = game.now();
        let is_open = |turn: u32, ship: Option<ShipId>| Some(game.turn(turn)?.ship(ship?)?.is_unsure());
        self.late
            .retain(|question| question.turn < turn.number() && is_open(question.turn, question.ship) == Some(true));
        for question in &mut self.late {
            // A move can have been the first of the next turn only until the ship makes another.
            let unmoved = question.ship.and_then(|ship| turn.ship(ship)).is_some_and(|ship| !ship.has_moved());
            let possible = unmoved && question.turn + 1 == turn.number();
            question.choices.retain(|choice| possible || !matches!(choice.effect, Effect::BeginNextTurn(_)));
        }
        self.late.retain(|question| !question.choices.is_empty());
    }

    /// Lets the game's word on these ships stand until their pieces change. They are in the game's order.
    pub(super) fn overrule(&mut self, ships: &[ShipId]) {
        let game = self.game.clone();
        let concerned = |(track, _): &(&mut Track, &Ship)| ships.binary_search(&track.id).is_ok();
        for (track, ship) in self.tracks.iter_mut().zip(game.now().ships()).filter(concerned) {
            track.inquiry = Inquiry::None;
            track.note_override(ship, self.grid);
            track.believe_the_game(game.now(), ship, self.grid);
        }
        self.solve();
        for (track, ship) in self.tracks.iter_mut().zip(game.now().ships()).filter(concerned) {
            track.note_override(ship, self.grid);
        }
    }

    /// Counters that served the old turn alone are litter from now on, and its open questions become late ones.
    fn end_turn(&mut self, turn: &Turn) {
        let mut in_use = vec![false; self.tracker.pieces.len()];
        for best in self.tracks.iter().filter_map(Track::best) {
            let goes_on = best.evidence.pieces().filter(|_| best.key.leg == Leg::NextTurn);
            for piece in best.own_pieces().chain(goes_on) {
                in_use[piece] = true;
            }
        }
        for (piece, in_use) in self.tracker.pieces.iter_mut().zip(in_use) {
            piece.stray |= !in_use && !piece.is_stand();
        }
        self.tracker.forget_the_gone();
        for (track, ship) in self.tracks.iter_mut().zip(turn.ships()) {
            let open = std::mem::take(&mut track.inquiry).question().cloned();
            let open = open.filter(|question| question.topic == Topic::WhichMove);
            // A doubt may be too young to have become a question.
            let young =
                || (!track.is_sure()).then(|| QuestionWriter { turn, ship, track, grid: self.grid }.which_move(None));
            self.late.extend(open.or_else(young).and_then(Question::for_later));
        }
    }

    /// Moves a track on to the next turn. True if the ship is not simply where the track last had it.
    fn carry_over(&self, track: &mut Track, old: &Ship, ship: &Ship, author: Author) -> bool {
        let ended_here = |key: &Key| key.leg == Leg::ThisTurn && key.has_moved() && key.to == ship.start.at;
        let best = track.best().filter(|best| ended_here(&best.key) && !track.is_waiting());
        if let Some(place) = best.map(|best| best.seen_place()) {
            track.remember(&ship.start, place);
        }
        let as_seen = track.belief.keys().next().is_some_and(|key| ended_here(key) || key.leg == Leg::NextTurn);
        let overridden = track.is_overridden() && track.best().is_some_and(|best| best.key.leg == Leg::ThisTurn);
        track.overridden.clear();
        track.last_known.take_if(|last| last.basis == Basis::Assumed);
        track.belief.next_turn(track.rest_key(ship, self.grid));
        track.source = MoveSource::Players;
        let changed = overridden || ship.has_moved() || !(as_seen || same_pieces(old.state(), &ship.start));
        if changed && author == Author::Camera {
            track.overridden = track.best().map(|best| best.key).filter(|_| overridden).into_iter().collect();
        }
        changed
    }
}

/// True if the ship's pieces belong elsewhere now, or its move has been vouched for.
fn note_change(track: &mut Track, old: &Ship, ship: &Ship, author: Author) -> bool {
    let unsure = |ship: &Ship| ship.moved.as_ref().map(|made| !made.doubts.is_empty());
    let changed =
        !same_pieces(&old.start, &ship.start) || !same_pieces(old.state(), ship.state()) || unsure(old) != unsure(ship);
    if changed && author != Author::LateAnswer {
        track.source = match track.source {
            _ if author != Author::Camera || !ship.has_moved() => MoveSource::Players,
            camera @ MoveSource::Camera { .. } => camera,
            _ => MoveSource::Camera { within_mm: 0.0, marker: MarkerSource::Reckoned },
        };
    }
    changed
}
