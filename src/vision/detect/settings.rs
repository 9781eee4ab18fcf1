//! The detector's thresholds. Levels are sRGB steps of 0 to 255.

/// Overview cells across the largest counter. Raising it separates crowded counters better; time grows as its square.
pub const CELLS_PER_COUNTER: f64 = 8.0;
/// The overview reaches this far past the mat, since a hull at the edge appears beyond it.
pub const MARGIN_MM: f64 = 45.0;
/// More cells than this are made coarser instead, which bounds memory on a huge table.
pub const MOST_CELLS: f64 = 2e6;
/// A picture is shrunk while counters stay this many pixels across. Raising it costs time and lets texture in.
pub const LEAST_SHRUNK_COUNTER_PX: f64 = 22.0;

/// The least difference from the mat that counts as a change. Raising it loses counters on their own colour.
pub const CHANGE_LEVELS: f32 = 7.0;
/// A change must also exceed this share of the mat's level. Lowering it turns soft shadows into objects.
pub const CHANGE_SHARE: f32 = 0.06;
/// Nothing brighter is taken for a black stand. Raising it takes shadows and dark rocks for stands.
pub const BLACK_LEVEL: f32 = 60.0;
/// A bright mat means a bright lamp or a sheen, so that much of its level is added to [`BLACK_LEVEL`].
pub const BLACK_SHARE: f32 = 0.27;
/// Where even the weakest channel is above this, glare has washed the picture out.
pub const GLARE_LEVEL: u8 = 245;

/// The share of a perfect ring that earns a closer look. Raising it loses half-covered counters; lowering it costs time.
pub const SEED_ROUNDNESS: f32 = 0.36;
/// The same with no bare mat, where a ring is the only sign of a counter.
pub const UNAIDED_SEED_ROUNDNESS: f32 = 0.225;
/// A ring this good earns a closer look even where the colour is the mat's own. Lowering it costs time.
pub const FAINT_SEED_ROUNDNESS: f32 = 0.42;
/// A ring poorer than this is traced only if the network allows, when this share of the ground round it is covered.
/// Raising the first, or lowering the second, saves time and loses counters beside hulls.
pub const PLAIN_SEED_ROUNDNESS: f32 = 0.55;
pub const PART_OF_A_THING_SHARE: f32 = 0.12;
/// No more seeds than this are measured, best first, which bounds the time spent on a busy cloth.
pub const MOST_SEEDS: usize = 4000;

/// From here up a find is reported. Raising it trades false counters for missed ones.
pub const SURE_ENOUGH: f32 = 0.5;
/// From here up a find reaches the follower, which may expect one just there.
pub const WORTH_A_DOUBT: f32 = 0.1;
/// Two counters closer than this share of a diameter are one. Raising it loses overlapping counters.
pub const SAME_COUNTER: f64 = 0.6;
/// A centre nearer than this to a hex's edge may belong to the next hex.
pub const NEAR_HEX_EDGE_MM: f64 = 3.0;

/// A solid patch this wide is an arm, a mug or the like. Lowering it hides ships that fly close together.
pub const LARGE_OBJECT_MM: f64 = 44.0;
