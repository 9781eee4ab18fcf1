//! The numbers that the follower goes by.
//!
//! A name that ends in `_mm` or `_secs` is a length or a time, and nothing counts sightings, so the results do not
//! depend on how often the camera looks. A chance or a share lies between 0 and 1. The rest are costs: a cost is a
//! negative log-likelihood, in nats, so 3 is about one chance in 20 and 5 about one in 150.
//!
//! They are passed in, so that a benchmark can change one, or switch a rule off by setting its cost to 0.

/// Keeps each number beside its name and its meaning.
macro_rules! priors {
    ($($(#[$doc:meta])+ $name:ident = $value:expr,)+) => {
        #[derive(Clone, Debug, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Priors {
            $($(#[$doc])+ pub $name: f64,)+
        }

        impl Priors {
            pub const USUAL: Self = Self { $($name: $value,)+ };
        }
    };
}

impl Default for Priors {
    fn default() -> Self {
        Self::USUAL
    }
}

priors! {
    // When to act.

    /// A move is sure when every other outcome costs this much more. Raising it trades silent errors for doubts.
    sure = 5.0,
    /// The same for an outcome in which it is another ship's move, since such a mistake lasts for the rest of the game.
    sure_of_the_ship = 7.0,
    /// A doubt is asked about only if another place costs less than this more. The rest are only marked.
    worth_asking = 2.5,
    /// A trail that costs this much more than the best is forgotten.
    hopeless = 10.0,
    /// What the game already has is changed only for a reading that is better by this much.
    worth_changing = 0.8,
    /// A ship leaves play only if every reading with it on the table costs this much more.
    surely_taken = 3.0,
    /// A thrust counter that two ships could have laid is shown for each that costs less than this more.
    plausible = 2.0,
    /// By tape, a place is in doubt if it has this chance of being too far out.
    risk_by_tape = 0.004,
    /// By tape, a better measurement that differs by less than this is not worth a correction.
    worth_mending_mm = 2.5,
    /// The table is another game's while this share of the ships is missing.
    other_game_share = 0.5,
    /// Nothing more is sure while more than this share of the ships may have gone elsewhere.
    many_unsure_share = 0.5,

    // How long to wait.

    /// Before a guess is announced, or a move that has been announced is changed.
    guess_secs = 0.35,
    /// Before a reading is acted on that is hardly better than leaving the game as it is.
    close_call_secs = 1.5,
    /// Before a guess is asked about, since the rest of the move often settles the doubt.
    ask_secs = 2.8,
    /// Before a model that was lifted with its marker leaves play.
    casualty_secs = 8.0,
    /// Before one that was lifted alone does, or is asked about if its marker still lies there.
    in_hand_secs = 15.0,
    /// What covers a place for longer than this is glare or a mug rather than a hand, and is no longer waited for.
    hand_stays_secs = 8.0,
    /// A model is nearly always put down within this long of being picked up.
    in_transit_secs = 4.0,

    // What changed.

    /// A ship has left, though its ground is as it was or its model still shows.
    left_unchanged_ground = 12.0,
    /// It has left, though its ground has changed only from one solid thing to another.
    left_solid_ground = 4.0,
    /// It left long before it was put down again.
    left_long_before = 4.5,
    /// What it adds for each other ship that was moved meanwhile.
    held_through_a_move = 1.5,
    /// A ship has come, though the ground there is as it was.
    came_to_unchanged_ground = 9.0,
    /// A ship has moved at this very moment, where there is no telling what changed.
    untimed_move = 1.5,
    /// A piece that lay on the table before the ship set out is its model or its marker.
    lay_there_before = 10.0,
    /// A new marker was laid just before its ship was moved.
    marker_laid_first = 4.0,
    /// A piece was laid only after another ship had moved.
    laid_late = 6.0,
    /// A ship is still there, though it is not found and its ground has changed to bare mat.
    model_taken = 9.0,
    /// The same, where something still shows there.
    model_changed = 0.5,
    /// A marker is still there, though it is not found and its ground has changed.
    marker_taken = 10.0,
    /// A ship stands in plain view, and leaves no trace on the ground.
    no_trace = 4.0,

    // What pieces look like.

    /// The chance that a stand is found, until one has been looked at.
    stand_shows = 0.88,
    /// The chance that the counter beneath it is.
    foot_shows = 0.35,
    /// Any counter, for a ship whose colour is neither named nor learnt.
    colour_unnamed = 1.0,
    /// A counter that costs more than this for its colour starts no move, though it may be taken where one is expected.
    wrong_colour = 3.5,
    /// A model that looks this unlike a ship's own speaks neither for it nor against it.
    usual_model_cost = 2.5,
    /// The most that looking like another model costs.
    other_model = 4.0,

    // What explaining a piece is worth.

    /// A stand that the detector is in two minds about. The logarithm of its odds is added to this.
    stand_gain = 7.5,
    /// The same for a counter.
    counter_gain = 8.0,
    /// What it adds that the ground changed as the piece came.
    laid_gain = 1.5,
    /// Something solid that has come where the detector finds no ship.
    trace_gain = 5.0,
    /// What a stand loses by turning up where nothing was seen to be put down. In a clump they come and go.
    uncovered_loss = 2.0,
    /// No piece is worth more.
    most_gain = 12.0,
    /// No stand that turns up in play is, since dials and rocks pass for sure ones.
    most_stand_gain = 9.0,
    /// What a piece loses by seeming to lie on a rock or a planet, unless it was seen to be laid there.
    on_a_rock = 4.0,
    /// Two ships take the same stand.
    sharing_a_stand = 4.5,
    /// Two ships take the same counter, which may lie on another.
    sharing_a_counter = 1.5,

    // Pieces that are not seen, or not where they belong.

    /// A counter in plain view is missed.
    missed_counter = 3.7,
    /// What it adds that its ground has not changed either.
    marker_never_laid = 3.0,
    /// One behind a hull, a die or a clear stand is.
    half_hidden = 1.0,
    /// A marker that costs more than this to miss should be in plain view.
    in_plain_view = 2.0,
    /// The new marker is not down yet, and no other ship has moved since.
    marker_to_come = 1.0,
    /// The most that missing a stand costs beside another.
    stand_missed_in_a_crowd = 0.8,
    /// The most that it costs over a counter that shows.
    clear_stand_missed = 1.5,
    /// The chance that a stand beside another is found somewhere between the two.
    merged_in_a_crowd = 0.3,
    /// The chance that the detector puts any other stand much farther from the truth than it owns to.
    misjudged = 0.02,
    /// The chance that a model which is picked up is put back only roughly.
    put_back = 0.1,
    /// The chance that it is knocked hard.
    knocked_far = 0.0005,
    /// The chance that a marker which was taken is laid again near its target.
    marker_relaid = 0.05,
    /// Each further model of a wing, which may stand anywhere near the first.
    wing_mate = 3.0,
    /// One of them is missed.
    wing_mate_missed = 1.5,

    // Where players move to.

    /// The share of moves that coast.
    coasting = 0.25,
    /// Of the ships that could stop, the share that do.
    stopping = 0.15,
    /// Of the ships that fly beside another at the same velocity, the share that take the same thrust.
    in_formation = 0.8,
    /// The share of moves that use a hex more thrust than the ship has. Each further hex is rarer by as much again.
    over_thrust = 0.02,
    /// The share of thrusts that aim at the middle of a hex.
    thrusts_led = 0.55,
    /// The share that go anywhere, but follow the app for the marker. The rest are taped throughout.
    thrusts_snapped = 0.25,
    /// The share of coasting moves whose marker is taped and not led.
    coasts_taped = 0.3,

    // The steps of a move, and the order of turns.

    /// Laying a thrust counter.
    begin_aim = 3.5,
    /// Lifting a model off the table.
    lift = 5.0,
    /// What it adds that something solid came within its reach just then.
    lifted_as_something_came = 3.0,
    /// A ship that was taken to be a casualty is on the table after all.
    comes_back = 4.0,
    /// Taking back a finished move while no other has followed it.
    second_thoughts = 5.5,
    /// The same once play has gone on.
    late_second_thoughts = 10.0,
    /// The table has a move otherwise than the players entered it.
    against_their_word = 6.0,
    /// A model stands well aside from where they have put its ship.
    stands_aside = 4.0,
    /// The next turn has begun.
    next_turn = 0.7,
    /// A turn has passed without being seen, or without the source's saying so.
    missed_turn = 5.2,
    /// A turn that is said to be over is not.
    turn_not_over = 8.0,
    /// A ship has yet to make its move of a turn that is over.
    forgotten = 8.0,
    /// A ship made its move before another's of the turn before, or after one of the next.
    out_of_order = 3.5,

    // Ships that are lost.

    /// A move was not seen, though the table was in view.
    unseen_move = 7.0,
    /// A ship has gone where the camera cannot see.
    moved_out_of_sight = 2.0,
    /// A ship stands where no move could have taken it.
    displaced = 8.0,
    /// A ship that has not been seen yet was typed in wrongly.
    mistyped = 6.0,
}
