//! The game, exact and in integers. Sees no clock, file, camera or float.
//!
//! A [`Scenario`] is checked into a [`Game`], which is a list of [`Turn`]s. A [`Command`] is judged into [`Fact`]s or a
//! [`Refusal`], and only facts change a game. A [`History`] keeps them, one gesture to a [`Step`].

mod assault;
mod command;
mod decide;
mod doubts;
mod fact;
mod fight;
mod game;
mod history;
mod house;
mod initiative;
pub mod limits;
mod log;
mod movement;
mod names;
mod painted;
mod path;
mod phrase;
mod planning;
mod plots;
mod refusal;
mod ship;
mod shot;
mod terrain;
mod text;
mod turn;
mod weapon;
mod wording;

pub use assault::{Engagement, Strike};
pub use command::{Command, Order};
pub use doubts::{Doubt, Doubts};
pub use fact::Fact;
pub use fight::{Fight, FightKey, FightKind};
pub use game::{Game, Scenario};
pub use history::{History, Step};
pub use house::{FireArc, HouseRules, Length, Markers, MoveOrder};
pub use path::Path;
pub use phrase::{InHexes, Notation, Phrase, PhrasePart};
pub use planning::PathOption;
pub use plots::Plots;
pub use refusal::Refusal;
pub use ship::{Kind, Move, NewShip, Profile, Record, Ship, ShipId, State};
pub use shot::{Blocker, Shot, Sight, SightStatus, Volley, Waypoint};
pub use terrain::{Feature, Planet, Terrain};
pub use text::{is_invisible, plain_name, side_key, visible_text};
pub use turn::Turn;
pub use weapon::{Weapon, WeaponInReach};
