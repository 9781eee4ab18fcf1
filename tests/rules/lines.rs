//! Hex geometry against slow methods that follow the definitions word for word.

use driftwink::unstable::geometry::{Hex, HexVector, Mat, Position, TablePoint};
use driftwink::unstable::rules::Path;

const ORIGIN: Hex = Hex::new(0, 0);

/// The hexes nearest to `a + (b - a)·i/n`, by trying them all, sorted by r and then q.
fn nearest(a: Hex, b: Hex, i: i32, n: i32) -> Vec<Hex> {
    let squared_distance = |hex: &Hex| {
        let (q, r) = ((hex.q - a.q) * n - (b.q - a.q) * i, (hex.r - a.r) * n - (b.r - a.r) * i);
        q * q + q * r + r * r
    };
    let all: Vec<Hex> = (a.r - n..=a.r + n).flat_map(|r| (a.q - n..=a.q + n).map(move |q| Hex::new(q, r))).collect();
    let least = all.iter().map(squared_distance).min().unwrap();
    all.into_iter().filter(|hex| squared_distance(hex) == least).collect()
}

#[test]
fn both_lines_take_the_nearest_hex_at_every_step() {
    let from = Hex::new(-3, 7);
    for to in from.within(12) {
        let n = from.distance(to) as i32;
        let wanted: Vec<[Hex; 2]> =
            (1..=n).map(|i| nearest(from, to, i, n)).map(|ties| [ties[0], ties[ties.len() - 1]]).collect();
        assert_eq!(from.lines_to(to).collect::<Vec<_>>(), wanted, "to {to}");
        let path: Vec<Hex> = Path::straight(from.into(), to.into()).hexes(from).collect();
        assert_eq!(path, wanted.iter().map(|[first, _]| *first).collect::<Vec<_>>(), "path to {to}");
    }
}

#[test]
fn three_axis_form_is_normal_and_gives_the_distance() {
    assert_eq!(Hex::new(-2, 1).three_axis(), [-1, 1, 0]);
    assert_eq!(Hex::new(1, 1).three_axis(), [1, 0, -1]);
    assert_eq!(Hex::from_three_axis([6, 5, 4]), Hex::new(1, 1));
    for hex in ORIGIN.within(9) {
        let axes = hex.three_axis();
        assert_eq!(Hex::from_three_axis(axes), hex);
        assert_eq!(axes.iter().map(|steps| steps.unsigned_abs()).sum::<u32>(), ORIGIN.distance(hex));
    }
}

#[test]
fn a_course_enters_the_hexes_that_points_along_it_fall_well_inside() {
    let (grid, mut random) = (Mat::default().grid, fastrand::Rng::with_seed(3));
    for _ in 0..60 {
        let [from, to] = [(); 2].map(|()| TablePoint::new(840.0 + 150.0 * random.f64(), 530.0 + 150.0 * random.f64()));
        let samples: Vec<TablePoint> = (0..=2000).map(|i| from.towards(to, f64::from(i) / 2000.0)).collect();
        let touched: Vec<Hex> = samples.iter().map(|point| grid.hex_at(*point)).collect();
        for hex in ORIGIN.within(7) {
            let enters = grid.position_at(from).course_enters(grid.position_at(to), hex);
            let clips_a_corner = || {
                let near = |corner: &TablePoint| samples.iter().any(|point| point.distance(*corner) < 0.2);
                grid.corners_of(hex).iter().any(near)
            };
            assert!(enters == touched.contains(&hex) || clips_a_corner(), "{hex} from {from:?} to {to:?}");
        }
    }
}

#[test]
fn a_course_along_an_edge_enters_neither_hex() {
    let (from, to) = (Position::from(ORIGIN), Position::from(Hex::new(1, 1)));
    let entered: Vec<Hex> = ORIGIN.within(3).filter(|hex| from.course_enters(to, *hex)).collect();
    assert_eq!(entered, [ORIGIN, Hex::new(1, 1)]);
}

#[test]
fn a_gridless_path_follows_the_side_that_the_ship_really_took() {
    let nudged = |hex: Hex, r: i64| Position { r: Position::from(hex).r + r * Position::ONE / 5, ..hex.into() };
    let via = |side| Path::straight(nudged(ORIGIN, side), nudged(Hex::new(1, 1), side)).hexes(ORIGIN).next();
    assert_eq!([via(-1), via(1)], [Some(Hex::new(1, 0)), Some(Hex::new(0, 1))]);
}

#[test]
fn a_path_bends_through_any_hex_of_a_shortest_one_and_no_other() {
    let to = Hex::new(3, 2);
    let straight = Path::straight(ORIGIN.into(), to.into());
    let bent: Vec<(Hex, Path)> =
        ORIGIN.within(6).filter_map(|via| Some((via, straight.bent_through(ORIGIN, via)?))).collect();
    assert_eq!(bent.len(), 4 * 3);
    for (via, path) in bent {
        assert!(via == ORIGIN || path.hexes(ORIGIN).any(|hex| hex == via));
        assert_eq!((path.steps().len(), path.displacement()), (5, HexVector::new(3, 2)));
        assert_eq!(path == straight, via == ORIGIN || straight.hexes(ORIGIN).any(|hex| hex == via));
    }
}
