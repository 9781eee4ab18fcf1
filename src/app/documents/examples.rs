//! The scenarios that the start screen offers.

use std::sync::LazyLock;

use crate::formats::{Match, read_scenario};

const FILES: [&[u8]; 3] = [
    include_bytes!("../../../assets/scenarios/slingshot.json"),
    include_bytes!("../../../assets/scenarios/carrier-strike.json"),
    include_bytes!("../../../assets/scenarios/three-in-the-dust.json"),
];

pub fn example_scenarios() -> &'static [Match] {
    static READ: LazyLock<Vec<Match>> =
        LazyLock::new(|| FILES.iter().flat_map(|file| read_scenario(file, None)).collect());
    &READ
}
