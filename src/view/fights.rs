//! This turn's assaults and strikes, to work through and tick off.

use serde::Serialize;

use super::button::Button;
use super::record::Damage;
use super::viewer::Viewer;
use super::wording::Remark;
use crate::engine::PlayIntent;
use crate::overlay::{Ink, Liveries, Livery, fight_ink};
use crate::rules::{Command, Fight, Notation, Ship};

/// A melee of hundreds is worked through from the top, this many at a time.
const MOST_LISTED: usize = 100;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightRow {
    #[serde(skip)]
    pub fight: Fight,
    /// Its label names the fight. For someone who only watches, pressing it shows the first ship instead.
    pub tick: Button,
    pub kind: Remark,
    pub place: String,
    pub ships: Vec<Combatant>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Combatant {
    pub name: String,
    pub livery: Livery,
    pub is_lost: bool,
    pub damage: Damage,
    pub destroy: Button,
}

impl Viewer<'_> {
    pub fn fights(self) -> Vec<FightRow> {
        let (turn, notation) = (self.session.shown(), self.notation());
        // A plot's fights are only guesses, since the other sides' ships have yet to move in it.
        let (fights, liveries) =
            (if self.session.is_plotting() { Vec::new() } else { turn.fights() }, Liveries::new(turn));
        let finished_pages = fights.iter().take_while(|fight| fight.done).count() / MOST_LISTED;
        let combatant = |ship: &Ship| Combatant {
            name: ship.name().to_owned(),
            livery: liveries.of(ship),
            is_lost: ship.removed,
            damage: self.damage(ship),
            destroy: self
                .button("Destroy", Command::Remove { ship: ship.id })
                .named(format!("Destroy {}", ship.name()))
                .enabled(self.commands(ship)),
        };
        let plays = self.plays();
        let row = |fight: Fight| {
            let name = turn.name_of_fight(&fight);
            let tick = if plays {
                self.button(&name, Command::TickOff { fight: fight.key, done: !fight.done })
                    .named(format!("Tick off {name}"))
            } else {
                self.button(name, PlayIntent::Select(Some(fight.key.ships[0])))
            };
            FightRow {
                tick: tick.ticked(fight.done).enabled(self.session.looking_back().is_none()),
                kind: Remark::new(if fight.done { Ink::Quiet } else { fight_ink(&fight) }, fight.kind.name()),
                place: notation.place(fight.hexes[0].into()),
                ships: fight.key.ships.iter().filter_map(|id| turn.ship(*id)).map(combatant).collect(),
                fight,
            }
        };
        fights.into_iter().skip(finished_pages * MOST_LISTED).take(MOST_LISTED).map(row).collect()
    }
}
