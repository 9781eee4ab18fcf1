#![allow(warnings)]
use super::*;
pub fn file(name: &str, d: &[u8]) -> &'static [u8] {
    std::env::var(name).map(|p| std::fs::read(p).unwrap()).unwrap_or(d.to_vec()).leak()
}
pub fn k(name: &str, d: f32) -> f32 {
    static K: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::var("DW_K")
            .unwrap_or_default()
            .split(',')
            .filter_map(|p| p.split_once('='))
            .map(|(a, b)| (a.to_string(), b.parse().unwrap()))
            .collect()
    });
    K.iter().find(|e| e.0 == name).map_or(d, |e| e.1)
}
pub fn dump(
    c: &[Candidate],
    f: &[FoundCounter],
    o: &network::Outputs,
    s: &Stopwatch,
    v: &crate::geometry::View,
    bare: bool,
) {
    use serde_json::json;
    if std::env::var("DW_DUMP").is_err() {
        return;
    }
    let px = |at| {
        let p = v.image_from_table(at, 2.0);
        [p.x, p.y]
    };
    let cands: Vec<_> = c.iter().map(|c| json!({"px": px(c.at), "why": c.doubt(), "rim": if c.measures.is_empty() { -99.0 } else { judge::RIM.log_odds(&c.measures) }, "o": c.opinion, "m": c.measures.iter().map(|m| m.value).collect::<Vec<_>>()})).collect();
    let finds: Vec<_> =
        o.finds(network::Sought::Counter).iter().map(|f| json!({"px": px(f.at), "p": f.confidence})).collect();
    let ships: Vec<_> =
        o.finds(network::Sought::Ship).iter().map(|f| json!({"mm": [f.at.x, f.at.y], "p": f.confidence})).collect();
    let rgb: Vec<_> = f.iter().map(|f| json!({"px": px(f.seen.at), "rgb": f.rgb, "p": f.seen.confidence})).collect();
    let laps: Vec<_> = s.laps.iter().map(|l| (l.0, l.1.as_secs_f64() * 1e3)).collect();
    let share = (0..o.cells.count()).step_by(61).filter(|i| o.covers(*i).is_some()).count() * 61;
    println!(
        "{}",
        json!({"dump": 1, "bare": bare, "cands": cands, "finds": finds, "ships": ships, "rgb": rgb, "laps": laps, "active": share, "cells": o.cells.count()})
    );
}
