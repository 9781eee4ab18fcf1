//! The numbers that the follower goes by.
//!
//! A name that ends in `_mm` or `_secs` is a length or a time, and nothing counts sightings, so the results do not
//! depend on how often the camera looks. A chance or a share lies between 0 and 1. The rest are costs, in nats: minus
//! the natural logarithm of a chance. A cost of 3 is about one chance in 20, and 5 about one in 150.

/// Keeps each number beside its name and its meaning.
macro_rules! priors {
    ($($(#[$doc:meta])+ $name:ident: $kind:ty = $value:expr,)+) => {
        pub struct Priors {
            $($(#[$doc])+ pub $name: $kind,)+
        }

        pub const DEFAULTS: Priors = Priors { $($name: $value,)+ };
    };
}

pub static PRIORS: Priors = DEFAULTS;

priors! {
    // When to act.

    /// A reading is sure when every other outcome costs this much more. Raising it trades silent errors for questions.
    sure: f64 = 5.0,
    /// Hypotheses that cost this much more than the best are of no further interest.
    hopeless: f64 = 11.0,
    /// A counter is surely a ship's own when every reading without it costs this much more.
    surely_its_own: f64 = 3.0,
    /// A thrust counter that two ships could have laid is shown for each that costs less than this more.
    plausible: f64 = 2.0,
    /// A move that has been snapped goes to another hex only if the next likeliest then costs this much more.
    clear_snap: f64 = 2.5,
    /// On hexes, a place is asked about if it has this chance of being wrong.
    risk_on_hexes: f64 = 0.035,
    /// The same by tape, with no marker in sight.
    risk_by_tape: f64 = 0.015,
    /// The same where the camera could do no better. It is higher because the same doubt would come at every move.
    risk_at_best: f64 = 0.1,
    /// A better measurement that differs by less than this is not worth a correction.
    worth_mending_mm: f64 = 2.0,
    /// The table is another game's once this share of the ships is missing, and until less than the second is.
    other_game_share: [f64; 2] = [0.5, 0.2],
    /// Nothing more is sure while more than this share of the ships show doubtful moves.
    many_unsure_share: f64 = 0.5,

    // How long to wait.

    /// Before a guess is made, since the rest of the move often settles the doubt.
    doubt_secs: f64 = 1.5,
    /// Before a guess is asked about, while other ships have yet to move.
    guessing_secs: f64 = 2.9,
    /// Before a move that has been announced is changed.
    second_thought_secs: f64 = 0.3,
    /// Before a move is announced with one of its pieces missing.
    missing_piece_secs: f64 = 0.35,
    /// Before a counter far from where a taped marker lay is taken for that marker laid afresh.
    laid_afresh_secs: f64 = 8.0,
    /// Before a model that is off the table is asked about.
    in_hand_secs: f64 = 15.0,
    /// What covers a place for longer than this is glare or a mug rather than a hand, and is no longer waited for.
    hand_stays_secs: f64 = 8.0,
    /// Before a model that has been knocked has its new place accepted.
    knocked_secs: f64 = 10.0,
    /// A piece that no likely reading has wanted for this long is a stray.
    stray_after_secs: f64 = 2.5,
    /// A thrust counter that lies waiting while this many other ships move is a stray.
    stale_aim_moves: u32 = 3,

    // The camera's state.

    /// A hand covers at least this much.
    hand_mm2: f64 = 2500.0,
    /// No hand moves more than this share of the table.
    hand_covers_share: f64 = 0.8,
    /// An arm comes at least this near to the edge of what is seen.
    arm_gap_mm: f64 = 30.0,
    /// What has covered the table for this long is part of it.
    fixture_secs: f64 = 20.0,
    /// A knock is shown for this long.
    knock_shown_secs: f64 = 4.0,

    // What changed.

    /// A piece's ground is taken to reach this far from its middle, and from its stalk.
    footprint_mm: f64 = 10.0,
    /// A hull that has not been measured is taken to ride this high.
    stalk_mm: f64 = 45.0,
    /// A piece is still there if less than this share of its ground has changed.
    untouched_share: f64 = 0.1,
    /// At least this share changes when a piece comes or goes.
    replaced_share: f64 = 0.55,
    /// A ship has left, though its ground is as it was.
    left_unchanged_ground: f64 = 12.0,
    /// A ship has come, though the ground there is as it was.
    came_to_unchanged_ground: f64 = 8.0,
    /// A ship is still there, though it is not found and its ground has changed to bare mat.
    model_taken: f64 = 7.0,
    /// The same, where something else shows there now.
    model_changed: f64 = 2.0,
    /// A marker is still there, though it is not found and its ground has changed.
    marker_taken: f64 = 12.5,
    /// A ship stands in plain view, and leaves no trace on the ground.
    no_trace: f64 = 3.0,
    /// A ship is off the table, though ground within its reach has changed for no other known reason.
    change_unexplained: f64 = 8.0,
    /// The least and the most ground that a ship changes, with its shadow.
    ship_area_mm2: [f64; 2] = [300.0, 20000.0],
    /// How well a changed patch alone places a flat piece, and a model.
    change_sigma_mm: [f64; 2] = [3.0, 9.0],

    // What pieces look like.

    /// A piece that the detector gives this chance is taken to be there, though its ground has changed.
    plainly_seen: f64 = 0.7,
    /// A stand with less of a chance than this does not show that the ship has one.
    worth_learning_from: f64 = 0.4,
    /// How far each new sight of a piece shifts what is known of it.
    learning_share: f64 = 0.6,
    /// The chance that a stand is found, until one has been looked at.
    stand_shows: f64 = 0.88,
    /// The chance that the counter beneath it is.
    foot_shows: f64 = 0.35,
    /// The chance that the counter which a lifted model leaves is found.
    uncovered_foot_shows: f64 = 0.9,
    /// The chance that a counter is given any wrong colour, as when it mirrors a lamp.
    colour_misread: f64 = 0.003,
    /// Any counter, for a ship whose colour is neither named nor learnt.
    colour_unnamed: f64 = 1.0,
    /// A counter with the colour's name that the ship's have had, but another shade.
    name_alone: f64 = 0.7,
    /// A counter that costs less than this is plainly of the ship's colour.
    own_colour: f64 = 1.5,
    /// One that costs more starts no move and measures no place, though it may be taken where one is expected.
    wrong_colour: f64 = 3.5,
    /// How a counter's brightness and hue vary over the table, as standard deviations of their logarithms.
    counter_shade_spread: [f64; 2] = [0.3, 0.12],
    /// The same for a hull's paint, which turns with the model.
    paint_spread: [f64; 2] = [0.25, 0.09],
    /// The same for a hull's area.
    hull_area_spread: f64 = 0.3,
    /// The same for a base's width.
    base_spread: f64 = 0.08,
    /// A model that looks this unlike a ship's own speaks neither for it nor against it.
    usual_model_cost: f64 = 2.5,
    /// How fast the cost of looking unlike keeps growing, once a piece plainly does.
    unlike_weight: f64 = 3.5,
    /// The most that looking like another model costs.
    other_model: f64 = 4.0,

    // What explaining a piece is worth.

    /// A stand that the detector is in two minds about. Its odds are added to this.
    stand_gain: f64 = 8.0,
    /// The same for a counter.
    counter_gain: f64 = 8.5,
    /// What it adds that the ground changed as the piece came.
    laid_gain: f64 = 2.0,
    /// No piece is worth more.
    most_gain: f64 = 12.5,
    /// A stray. It is small, so that litter lures no ship, but enough to find a missed move.
    stray_gain: f64 = 3.0,
    /// Two ships take the same stand.
    sharing_a_stand: f64 = 4.5,
    /// Two ships take the same counter, which may lie on another.
    sharing_a_counter: f64 = 1.5,
    /// A stand that lies just where another ship's has lain all along is this ship's all the same.
    taking_a_stand: f64 = 5.0,
    /// The same for a counter.
    taking_a_counter: f64 = 3.0,
    /// A stand may be the end of another's hull, if that one's base is so many times wider and within so many widths.
    hull_end_bases: [f64; 2] = [1.35, 2.0],
    /// It is a ship of its own all the same.
    hull_end: f64 = 3.0,
    /// A piece that seems to lie on a rock or a planet is real.
    on_a_rock: f64 = 4.0,

    // Pieces that are not seen.

    /// A counter in plain view is missed.
    missed_counter: f64 = 3.7,
    /// One behind a hull, a die or a clear stand is.
    half_hidden: f64 = 1.3,
    /// A piece under a hand or outside the picture is.
    out_of_sight: f64 = 0.05,
    /// A marker that costs more than this to miss should be in plain view.
    in_plain_view: f64 = 2.0,
    /// The most that missing a stand costs beside another.
    stand_missed_in_a_crowd: f64 = 2.0,
    /// The most that it costs over a counter that shows.
    clear_stand_missed: f64 = 1.5,
    /// A ship that is nowhere to be seen has a new marker that is not seen either.
    new_marker_unseen: f64 = 2.5,
    /// It has gone where the camera cannot see.
    moved_out_of_sight: f64 = 2.0,
    /// A stand hides a counter whose centre is within the first of these, and stops overlapping it at the second.
    under_a_stand_mm: [f64; 2] = [17.0, 31.0],
    /// A ship that has yet to move may be hiding the answer to a question about a counter this near it.
    covered_mm: f64 = 24.0,

    // Where pieces lie.

    /// Shares of bell curves, each with its standard deviation, for a piece put down at a target or a tape's end.
    laid_scatter: [[f64; 2]; 3] = [[0.935, 3.1], [0.06, 7.0], [0.005, 13.0]],
    /// The same for one put on top of another, which the hand can feel.
    stacked_scatter: [[f64; 2]; 2] = [[0.97, 2.0], [0.03, 5.0]],
    /// For one left alone since it was last seen, or else nudged.
    left_scatter: [[f64; 2]; 2] = [[0.98, 1.5], [0.02, 6.5]],
    /// For one knocked well off its place, or one of the several models of a wing.
    knocked_scatter: [[f64; 2]; 1] = [[1.0, 21.0]],
    /// The standard deviation of a piece that has not been seen, which may lie anywhere in its hex.
    unseen_in_a_hex_mm: f64 = 6.0,
    /// The same where its place was given by tape.
    unseen_by_tape_mm: f64 = 3.5,
    /// Places nearer than this are one place, read twice.
    one_place_mm: f64 = 10.0,
    /// A piece this near its target is in its place.
    close_enough_mm: f64 = 12.0,
    /// Two counters nearer than this lie one on the other.
    counters_overlap_mm: f64 = 13.0,
    /// Two stands nearer than this are one.
    stands_overlap_mm: f64 = 20.0,
    /// A model that is bumped goes no farther than this.
    nudge_mm: f64 = 13.0,
    /// Two stands cannot be nearer than about this.
    touching_mm: f64 = 31.0,
    /// Stands nearer than this may hide each other, or have to stand aside.
    crowded_mm: f64 = 34.0,
    /// A model may stand this far from its true place.
    tether_mm: f64 = 65.0,
    /// A model farther than this from its true place is shown tethered to it.
    aside_mm: f64 = 19.0,
    /// The chance that a model which has found room is shifted back on to its counter.
    shifted_back: f64 = 0.01,
    /// The chance that it is shifted aside once more.
    shifted_aside: f64 = 0.002,
    /// The chance that it is knocked hard.
    knocked_far: f64 = 0.0002,
    /// The chance that the detector puts a stand much farther from the truth than it owns to.
    misjudged: f64 = 0.02,
    /// The counter that a ship stands beside was laid after the ship was put down.
    foot_laid_late: f64 = 4.0,
    /// Each further model of a wing, which may stand anywhere near the first.
    wing_mate: f64 = 3.0,
    /// One of them is missed.
    wing_mate_missed: f64 = 1.5,
    /// How well a wing's middle is known with all its models seen, and with some missed.
    wing_sigma_mm: [f64; 2] = [2.5, 14.0],

    // Markers.

    /// A counter this near where a marker was expected is that marker.
    same_marker_mm: f64 = 15.0,
    /// One farther than this is not.
    marker_gate_mm: f64 = 48.0,
    /// A counter this near a stand, that came no later than the stand did, may be a round part of its hull.
    hull_reach_mm: f64 = 45.0,
    /// A counter that costs more than this as a ship's new marker is not considered.
    mislaid: f64 = 10.0,
    /// How well a taped marker alone tells where its ship is.
    by_marker_mm: f64 = 2.2,
    /// A marker is laid only after play has gone on. Such a counter is nearly always another ship's.
    laid_late: f64 = 6.0,
    /// A new marker takes the place of another.
    laid_again: f64 = 3.0,
    /// A marker that lay off its target has been put right, and is hidden there.
    put_right: f64 = 1.5,
    /// The chance that a marker which was taken is now a counter just laid near it, and one that has lain a while.
    marker_relaid: [f64; 2] = [0.1, 0.003],
    /// The same for a marker that was not seen to be taken, straight after its ship's move and later.
    marker_doubled: [f64; 2] = [0.02, 0.001],
    /// The chance that an old counter is still there while the move is being made.
    stays_while_moving: f64 = 0.96,
    /// The same once it is finished.
    stays_afterwards: f64 = 0.15,

    // Where players move to.

    /// The share of moves that coast.
    coasting: f64 = 0.25,
    /// The share that stop.
    stopping: f64 = 0.04,
    /// The shares that use a hex, and two, more thrust than the ship has.
    over_thrust: [f64; 2] = [0.03, 0.004],
    /// What it adds to too much thrust that a stop, and then the first move of the next turn, would explain it.
    over_thrust_after_a_stop: f64 = 5.0,
    /// A place that costs more than this to reach is not considered.
    out_of_reach: f64 = 14.0,
    /// The share of thrusts that aim at the middle of a hex.
    thrusts_led: f64 = 0.55,
    /// The share that go anywhere, but follow the app for the marker.
    thrusts_snapped: f64 = 0.25,
    /// The share that are taped throughout.
    thrusts_taped: f64 = 0.2,
    /// The share of coasting moves whose marker is taped and not led.
    coasts_taped: f64 = 0.3,
    /// A ship this near the edge between two hexes may be given either. By tape, twice this is too far out.
    edge_mm: f64 = 3.0,
    /// By tape, a ship this near its marker has coasted, and this near its old place has stopped.
    same_place_mm: f64 = 3.5,

    // The steps of a move.

    /// Beginning a move.
    begin_move: f64 = 3.5,
    /// Laying a thrust counter.
    begin_aim: f64 = 4.5,
    /// Shifting one that is down, or taking it up again.
    aim_again: f64 = 2.5,
    /// Going on to the next step.
    go_on: f64 = 0.7,
    /// Leaving a move unfinished while another is made.
    left_half_done: f64 = 2.0,
    /// Giving up a half-made move for another.
    abandon_move: f64 = 5.0,
    /// Lifting a model off the table.
    lift: f64 = 5.0,
    /// Putting it down elsewhere.
    put_down: f64 = 1.5,
    /// Putting it down where it was.
    stay_put: f64 = 0.5,
    /// Turning up again after leaving no trace.
    reappear: f64 = 1.0,
    /// A model's true place is other than was thought, before its marker is down and afterwards.
    aside_after_all: [f64; 2] = [3.0, 4.0],
    /// Changing a finished move, for the ship that moved last and for any other.
    second_thoughts: [f64; 2] = [5.5, 9.0],
    /// What each ship that may have stopped unseen adds to the next turn's having begun.
    may_have_stopped: f64 = 1.2,
    /// What one that has plainly not moved adds, and the most that all do together.
    forgotten: f64 = 7.0,
    /// A ship has not moved in a turn that is known to be over.
    never_moved: f64 = 13.0,
    /// Its move is still half made then.
    never_finished: f64 = 3.0,

    // Checking the table.

    /// A piece farther than this from its place is not misplaced but missing, and lies somewhere as a stray.
    misplaced_mm: f64 = 70.0,
    /// A missed move whose marker is not seen.
    no_marker: f64 = 4.0,
    /// A move that was missed a turn ago.
    a_turn_ago: f64 = 1.0,
    /// A move that costs more than this explains nothing, and the ship is simply put where the pieces are.
    no_move: f64 = 14.0,
}
