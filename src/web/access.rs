//! Who may come in: the two tokens, the addresses that were turned away, and how often each address asks.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::time::Instant;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use subtle::ConstantTimeEq;

use super::denial::Denial;
use super::limits::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    Camera,
}

/// Whoever made a request, once admitted.
#[derive(Clone)]
pub(super) struct Visitor {
    pub address: IpAddr,
    pub role: Role,
    pub token: String,
    /// What kind of phone its browser says that it is.
    pub device: &'static str,
}

pub(super) struct Access {
    player_token: String,
    camera_token: String,
    turned_away: HashSet<IpAddr>,
    /// How many requests each address had made beyond its rate, and when.
    excess: HashMap<IpAddr, (f64, Instant)>,
}

impl Access {
    pub fn new() -> Result<Self, getrandom::Error> {
        let (player_token, camera_token) = (new_token()?, new_token()?);
        Ok(Self { player_token, camera_token, turned_away: HashSet::new(), excess: HashMap::new() })
    }

    pub fn token(&self, role: Role) -> &str {
        match role {
            Role::Player => &self.player_token,
            Role::Camera => &self.camera_token,
        }
    }

    pub fn role_of(&self, address: IpAddr, token: &str) -> Result<Role, Denial> {
        let fits = |role: &Role| bool::from(self.token(*role).as_bytes().ct_eq(token.as_bytes()));
        let role = [Role::Player, Role::Camera].into_iter().find(fits).ok_or(Denial::WrongToken)?;
        if self.turned_away.contains(&address) { Err(Denial::TurnedAway) } else { Ok(role) }
    }

    pub fn turn_away(&mut self, address: IpAddr) {
        self.turned_away.insert(address);
    }

    pub fn count_request(&mut self, address: IpAddr, limits: &Limits) -> Result<(), Denial> {
        let left = |(excess, then): (f64, Instant)| excess - then.elapsed().as_secs_f64() * limits.requests_per_sec;
        self.excess.retain(|_, counted| left(*counted) > 0.0);
        let excess = self.excess.get(&address).map_or(0.0, |counted| left(*counted)) + 1.0;
        if excess > limits.request_burst {
            return Err(Denial::TooOften);
        }
        self.excess.insert(address, (excess, Instant::now()));
        Ok(())
    }
}

fn new_token() -> Result<String, getrandom::Error> {
    let mut bytes = [0; 18];
    getrandom::fill(&mut bytes)?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}
