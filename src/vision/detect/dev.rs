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
    scene: &Scene,
    t: &[crate::sighting::SeenTerrain],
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
        o.finds(network::Sought::Ship).iter().map(|f| json!({"mm": [f.at.x, f.at.y], "s": models::ship_signs(scene, o, f, t), "base": network::base_cells(&f.details) * o.cells.cell_mm, "ok": scene.may_hold_a_piece(f.at), "p": f.confidence})).collect();
    let rgb: Vec<_> = f.iter().map(|f| json!({"px": px(f.seen.at), "rgb": f.rgb, "p": f.seen.confidence})).collect();
    let laps: Vec<_> = s.laps.iter().map(|l| (l.0, l.1.as_secs_f64() * 1e3)).collect();
    if let Ok(dir) = std::env::var("DW_RAW") {
        static N: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        let mut out: Vec<f32> =
            vec![o.cells.cell_mm as f32, v.eye.foot.x as f32, v.eye.foot.y as f32, v.eye.height_mm as f32];
        for y in 0..o.cells.rows / 4 {
            for x in 0..o.cells.columns / 4 {
                if let Some(a) = o.answer(4 * y * o.cells.columns + 4 * x) {
                    out.push(x as f32);
                    out.push(y as f32);
                    out.extend_from_slice(&a[..27]);
                }
            }
        }
        let bytes: Vec<u8> = out.iter().flat_map(|f| f.to_le_bytes()).collect();
        std::fs::write(format!("{dir}/{}", N.fetch_add(1, std::sync::atomic::Ordering::Relaxed)), bytes).unwrap();
    }
    let share = (0..o.cells.count()).step_by(61).filter(|i| o.covers(*i).is_some()).count() * 61;
    println!(
        "{}",
        json!({"dump": 1, "bare": bare, "cands": cands, "finds": finds, "ships": ships, "rgb": rgb, "laps": laps, "active": share, "cells": o.cells.count()})
    );
}
