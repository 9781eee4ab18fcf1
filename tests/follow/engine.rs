//! The engine's promises to clients that act at once, late or twice.

use driftwink::unstable::engine::{
    Effect, Engine, Event, GameIntent, PlayIntent, Rejection, Request, Session, SightingKind,
};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::Mat;
use driftwink::unstable::rules::{Command, ShipId};
use driftwink::unstable::view::{Wording, prompt_for};

use crate::pieces::{Pieces, SIZE, at, grid};

const FIRST: u64 = 100;

fn engine() -> Engine {
    let scenario = r#"{"rules": {"markers": "virtual"}, "ships": [
        {"name": "St. George", "side": "red", "at": [-6, 0], "velocity": [6, 0]},
        {"name": "St. Anne", "side": "red", "at": [-6, 2], "velocity": [6, 0]}]}"#;
    let game = read_scenario(scenario.as_bytes(), Some(Mat { size: SIZE, grid: grid() })).unwrap();
    Engine::new(game.history, game.mat, FIRST)
}

/// Why it was turned down, if it was.
fn ask(engine: &mut Engine, revision: u64, intent: GameIntent) -> Option<Rejection> {
    engine.step(Event::Request(Request::new(revision, intent))).into_iter().find_map(|effect| match effect {
        Effect::Rejected(rejection) => Some(rejection),
        _ => None,
    })
}

fn coast(ship: u32) -> GameIntent {
    GameIntent::Commands(vec![Command::Coast { ship: ShipId(ship) }])
}

/// Two ships have moved at once, and either could be either.
fn with_a_question() -> Engine {
    let (mut engine, mut pieces) = (engine(), Pieces::default());
    let mut show = |pieces: &mut Pieces| {
        engine.step(Event::Sighting { sighting: Box::new(pieces.sighting()), kind: SightingKind::Still })
    };
    show(pieces.stand(at(-6, 0)).stand(at(-6, 2)));
    let effects = show(pieces.take(&[at(-6, 0), at(-6, 2)]).stand(at(-1, 1)).stand(at(2, 0)));
    assert!(effects.contains(&Effect::Asked("Where did St. George go?".into())), "{effects:?}");
    engine
}

#[test]
fn a_repeated_end_of_turn_or_undo_acts_once() {
    let mut engine = engine();
    let end_turn = GameIntent::Commands(vec![Command::EndTurn]);
    assert_eq!([(); 2].map(|()| ask(&mut engine, FIRST, end_turn.clone())), [None, Some(Rejection::Stale)]);
    assert_eq!(engine.game().now().number(), 2);
    let revision = engine.snapshot().revision;
    ask(&mut engine, revision, coast(0));
    let revision = engine.snapshot().revision;
    assert_eq!([(); 2].map(|()| ask(&mut engine, revision, GameIntent::Undo)), [None, Some(Rejection::Stale)]);
    assert_eq!(engine.snapshot().history.cursor(), 1);
}

#[test]
fn two_players_may_move_different_ships_at_once_but_not_the_same_one() {
    let mut engine = engine();
    let take_back = GameIntent::Commands(vec![Command::TakeBack { ship: ShipId(0) }]);
    let outcomes = [coast(0), coast(1), take_back].map(|intent| ask(&mut engine, FIRST, intent));
    assert_eq!(outcomes, [None, None, Some(Rejection::Stale)]);
    assert_eq!(engine.game().now().movers().count(), 2);
}

#[test]
fn an_order_from_another_turn_or_game_is_stale() {
    let mut engine = engine();
    assert_eq!(ask(&mut engine, FIRST - 1, coast(0)), Some(Rejection::Stale));
    assert_eq!(ask(&mut engine, FIRST + 1, coast(0)), Some(Rejection::Stale));
    ask(&mut engine, FIRST, GameIntent::Commands(vec![Command::EndTurn]));
    assert_eq!(ask(&mut engine, FIRST, coast(0)), Some(Rejection::Stale));
}

#[test]
fn a_question_keeps_a_name_with_a_full_stop_whole_and_is_answered_once() {
    let mut engine = with_a_question();
    let mut session = Session::new(engine.snapshot().clone(), String::new());
    let prompt = prompt_for(&session, Wording::default());
    assert_eq!(prompt.line, "Where did St. George go?");
    let [first, second] = [0, 1].map(|index| session.take(prompt.answers[index].intent.clone()).unwrap().unwrap());
    assert_eq!(ask(&mut engine, second.revision, second.intent.clone()), None);
    let answered = engine.snapshot().history.clone();
    for late in [second, first] {
        assert_eq!(ask(&mut engine, late.revision, late.intent), Some(Rejection::QuestionGone));
    }
    assert_eq!(engine.snapshot().history, answered);
}

#[test]
fn selection_and_confirmations_belong_to_one_client() {
    let mut engine = engine();
    let [mut one, mut other] = [(); 2].map(|()| Session::new(engine.snapshot().clone(), String::new()));
    assert_eq!(one.take(PlayIntent::EndTurn), Ok(None));
    assert_eq!(other.take(PlayIntent::Select(Some(ShipId(1)))), Ok(None));
    assert!(one.is_asking() && one.selected().is_none() && !other.is_asking());

    // The other ends the turn first, and the confirmation must not then end the next.
    let request = other.take(Command::EndTurn.into()).unwrap().unwrap();
    engine.step(Event::Request(request));
    one.catch_up(engine.snapshot().clone());
    assert!(!one.is_asking());
}

#[test]
fn nothing_is_read_while_the_game_is_put_aside() {
    let (mut engine, mut pieces) = (engine(), Pieces::default());
    pieces.stand(at(-6, 0)).stand(at(-6, 2));
    engine.step(Event::Sighting { sighting: Box::new(pieces.sighting()), kind: SightingKind::Still });
    pieces.take(&[at(-6, 0)]).stand(at(1, -3));
    for (aside, moved) in [(true, 0), (false, 1)] {
        engine.step(Event::PutAside(aside));
        engine.step(Event::Sighting { sighting: Box::new(pieces.sighting()), kind: SightingKind::Still });
        assert_eq!(engine.game().now().movers().count(), moved);
    }
}

#[test]
fn undo_takes_back_a_move_and_never_only_its_question() {
    let mut engine = with_a_question();
    assert_eq!((engine.game().now().movers().count(), engine.snapshot().history.cursor()), (2, 2));
    for (intent, moved) in [(GameIntent::Undo, 1), (GameIntent::Redo, 2)] {
        let revision = engine.snapshot().revision;
        assert_eq!(ask(&mut engine, revision, intent), None);
        assert_eq!(engine.game().now().movers().count(), moved);
    }
}
