//! Calibration and realignment, on rendered pictures whose true positions are known.

mod aiming;
mod aligning;
mod by_cards;
mod by_clicks;
mod cross_checks;
mod hex_mats;
mod printing;
pub(super) mod stills;
mod table_file;
