//! The two codes, and who has been turned away. They are kept, so that no phone has to scan again after a restart.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::files;

const TOKEN_BYTES: usize = 18;
const MAX_FILE_BYTES: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
pub(super) struct Codes {
    pub player_token: String,
    pub camera_token: String,
    pub turned_away: BTreeSet<IpAddr>,
}

impl Codes {
    pub fn new() -> Result<Self, getrandom::Error> {
        Ok(Self { player_token: new_token()?, camera_token: new_token()?, turned_away: BTreeSet::new() })
    }

    /// Those at `path`, or new ones if it is missing or damaged.
    pub fn kept_or_new(path: &Path) -> Result<Self, getrandom::Error> {
        let kept = files::read(path, MAX_FILE_BYTES).ok().and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        if let Some(kept) = kept.filter(Self::are_sound) {
            return Ok(kept);
        }
        let new = Self::new()?;
        // A full disk must not keep the phones out. These then last only until the server stops.
        if let Err(error) = new.keep(path) {
            log::warn!("the codes for phones are not kept: {error}");
        }
        Ok(new)
    }

    pub fn keep(&self, path: &Path) -> anyhow::Result<()> {
        Ok(files::write_private(path, &serde_json::to_vec_pretty(self)?)?)
    }

    fn are_sound(&self) -> bool {
        let is_whole = |token: &str| URL_SAFE_NO_PAD.decode(token).is_ok_and(|bytes| bytes.len() == TOKEN_BYTES);
        is_whole(&self.player_token) && is_whole(&self.camera_token) && self.player_token != self.camera_token
    }
}

fn new_token() -> Result<String, getrandom::Error> {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes)?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}
