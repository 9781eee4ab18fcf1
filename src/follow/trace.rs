#![allow(clippy::all, unused)]
use super::follower::Follower;
use super::observe::piece::Kind;
use crate::follow::dbg::say;
use crate::sighting::*;
pub fn sighting(f: &Follower, s: &Sighting) {
    if !*crate::follow::dbg::ON {
        return;
    }
    let ch = match &s.changes {
        Changes::Unknown => -1,
        Changes::Cells(c) => c.len() as i64,
    };
    say!(
        "== t {:.1} turn {} changed {} hidden {:.3} moving {:.3} {:?} {:?} pieces {}",
        s.time_secs,
        f.game.now().number(),
        ch,
        s.ground.share(Ground::Hidden),
        s.ground.share(Ground::Moving),
        s.focus,
        s.footing,
        f.tracker.pieces.len()
    );
    for (i, p) in f.tracker.pieces.iter().enumerate().filter(|(_, p)| p.first_seen.moment == f.tracker.now()) {
        let k = match p.kind {
            Kind::Counter(c) => format!("C {} {:?}", c.colour.likeliest(), c.rgb),
            Kind::Stand(t) => {
                format!("S b{:.0} {:?}", t.base_mm, t.hull.map(|h| (h.over.x, h.over.y, h.area_mm2, h.rgb)))
            }
        };
        say!(
            "  + #{i} {:.1},{:.1} s{:.1} c{:.2} {:?} {k}",
            p.spot.at.x,
            p.spot.at.y,
            p.spot.sigma_mm,
            p.confidence,
            p.arrival
        );
    }
    if ch != 0 {
        for p in f.tracker.gone.iter().filter(|p| p.keeper.is_some()) {
            say!(
                "  - {} {:.0},{:.0} {:?} {:?}",
                if p.is_stand() { "S" } else { "C" },
                p.spot.at.x,
                p.spot.at.y,
                p.absence.unwrap(),
                p.keeper.unwrap().0
            );
        }
    }
    for u in f.tracker.unexplained.iter().filter(|u| u.moment == f.tracker.now()) {
        say!("  ? {:.0},{:.0}", u.middle.x, u.middle.y);
    }
}
pub fn table(f: &Follower, over: bool) {
    if !*crate::follow::dbg::ON {
        return;
    }
    if over {
        say!("== closing");
    }
    for (t, ship) in f.tracks.iter().zip(f.game.now().ships()) {
        if t.is_sure()
            && t.agrees(ship, f.grid)
            && !ship.is_unsure()
            && t.best().is_some_and(|b| b.key.stage != super::hypotheses::hypothesis::Stage::Aiming && !b.key.lifted)
            || t.is_waiting()
                && !over
                && f.tracker.ground_at(t.best().map_or(f.grid.origin, |b| b.key.at())) == Ground::Moving
        {
            continue;
        }
        let o = t.last_known.map(|l| f.tracker.changed(l.footprint, l.moment));
        for h in t.hypotheses.iter().take(4).filter(|h| h.margin < 7.0) {
            let cl: Vec<String> = h
                .evidence
                .claims
                .iter()
                .map(|c| {
                    let p = &f.tracker.pieces[c.piece];
                    format!("{:?}@{:.0},{:.0}", c.role, p.spot.at.x, p.spot.at.y)
                })
                .collect();
            say!(
                "    {} o{:.2?} m{:.1} {:?} {:?}{} {} {:.1},{:.1} s{:.1} e{:.1} c{:.1} snap{:.1}{}{} {}",
                ship.name(),
                o.flatten().unwrap_or(-1.0),
                h.margin,
                h.key.leg,
                h.key.stage,
                if h.key.lifted { " lifted" } else { "" },
                h.key.to.hex(),
                h.key.at().x,
                h.key.at().y,
                h.key.place.spot.sigma_mm,
                h.entry,
                h.evidence.cost,
                h.snap_margin,
                if h.shaky { " shaky" } else { "" },
                if h.evidence.marker_awaited { " awaited" } else { "" },
                cl.join(" ")
            );
        }
    }
}
