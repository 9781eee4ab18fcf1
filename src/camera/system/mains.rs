//! The frequency of the mains, as far as the computer's time zone tells it.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mains {
    Hz50,
    Hz60,
}

/// The beginnings of zones' names. The first that fits counts. Japan has both frequencies in one zone.
const ZONES: [(&[&str], Option<Mains>); 4] = [
    (&["Asia/Tokyo"], None),
    (
        &[
            "America/Argentina",
            "America/Asuncion",
            "America/Barbados",
            "America/Jamaica",
            "America/La_Paz",
            "America/Montevideo",
            "America/Santiago",
            "Pacific/Auckland",
        ],
        Some(Mains::Hz50),
    ),
    (
        &["America/", "Canada/", "US/", "Pacific/Honolulu", "Asia/Manila", "Asia/Riyadh", "Asia/Seoul", "Asia/Taipei"],
        Some(Mains::Hz60),
    ),
    (&["Africa/", "Asia/", "Australia/", "Europe/"], Some(Mains::Hz50)),
];

impl Mains {
    pub fn here() -> Option<Self> {
        let zone_file = Path::new("/etc/localtime").read_link().ok()?;
        let (_, zone) = zone_file.to_str()?.split_once("zoneinfo/")?;
        ZONES.iter().find(|(names, _)| names.iter().any(|name| zone.starts_with(name)))?.1
    }
}
