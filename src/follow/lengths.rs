//! The sizes of pieces and of players' slop, which hold for every table.

/// A piece this near its target is in its place.
pub const CLOSE_ENOUGH_MM: f64 = 12.0;
/// Places nearer than this are one place, read twice.
pub(super) const ONE_PLACE_MM: f64 = 10.0;
/// A ship this near the edge between two hexes may be given either. By tape, twice this is too far out.
pub(super) const EDGE_MM: f64 = 3.0;
/// Two counters nearer than this lie one on the other, and a counter this near a stand is the one beneath it.
pub(super) const OVERLAP_MM: f64 = 13.0;
/// A model that is bumped goes no farther than this.
pub(super) const NUDGE_MM: f64 = 13.0;
/// Two stands cannot be nearer than about this.
pub(super) const TOUCHING_MM: f64 = 29.0;
/// Stands nearer than this may hide each other, or be taken for one.
pub(super) const CROWDED_MM: f64 = 36.0;
/// A model may stand this far from its true place.
pub(super) const TETHER_MM: f64 = 65.0;
/// A counter farther than this from where a marker was expected is not that marker.
pub(super) const MARKER_GATE_MM: f64 = 32.0;
/// A hull that has not been measured is taken to ride this high.
pub(super) const STALK_MM: f64 = 45.0;
