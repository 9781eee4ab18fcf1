//! Version 1 saves may hold names with invisible characters, which no game now keeps.

use std::collections::{HashMap, HashSet};

use crate::rules::{Profile, limits, plain_name};

/// Gives each such name a plain one, and keeps apart ships whose names differed only unseen.
pub(super) struct OldNames(Option<Renamed>);

#[derive(Default)]
struct Renamed {
    by_old_name: HashMap<String, String>,
    taken: HashSet<String>,
}

impl OldNames {
    pub fn none() -> Self {
        Self(None)
    }

    pub fn of_version_1() -> Self {
        Self(Some(Renamed::default()))
    }

    pub fn mend(&mut self, profile: Profile) -> Profile {
        let Some(Renamed { by_old_name, taken }) = &mut self.0 else { return profile };
        let name = by_old_name.entry(profile.name.clone()).or_insert_with(|| {
            let mut name = legible(&profile.name);
            let stem: String = name.chars().take(limits::NAME_CHARACTERS - 8).collect();
            let mut number = taken.len();
            while !taken.insert(name.clone()) {
                number += 1;
                name = format!("{stem} {number}");
            }
            name
        });
        Profile { name: name.clone(), side: legible(&profile.side), ..profile }
    }
}

fn legible(name: &str) -> String {
    let plain = plain_name(name);
    if plain.is_empty() && !name.trim().is_empty() { "Unnamed".to_owned() } else { plain }
}
