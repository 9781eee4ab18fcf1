//! Who may come in: the two tokens, the addresses that were turned away, and how often each address asks.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Instant;

use subtle::ConstantTimeEq;

use super::codes::Codes;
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
    pub codes: Codes,
    /// How many requests each address had made beyond its rate, and when.
    excess: HashMap<IpAddr, (f64, Instant)>,
}

impl Access {
    pub fn new(codes: Codes) -> Self {
        Self { codes, excess: HashMap::new() }
    }

    pub fn token(&self, role: Role) -> &str {
        match role {
            Role::Player => &self.codes.player_token,
            Role::Camera => &self.codes.camera_token,
        }
    }

    pub fn role_of(&self, address: IpAddr, token: &str) -> Result<Role, Denial> {
        let fits = |role: &Role| bool::from(self.token(*role).as_bytes().ct_eq(token.as_bytes()));
        let role = [Role::Player, Role::Camera].into_iter().find(fits).ok_or(Denial::WrongToken)?;
        if self.codes.turned_away.contains(&address) { Err(Denial::TurnedAway) } else { Ok(role) }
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
