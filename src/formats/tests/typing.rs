//! Lengths, sizes and places as people type and read them.

use crate::formats::length::{LengthError, parse_length, parse_size};
use crate::formats::place::{PlaceStyle, parse_place, show_place};
use crate::geometry::{Hex, Mat, Position, TablePoint, TableSize, Units};

fn at(q: i32, r: i32) -> Position {
    Hex::new(q, r).into()
}

#[test]
fn lengths() {
    let cases = [
        ("25.4", 25.4),
        ("25,4 MM", 25.4),
        ("2.54cm", 25.4),
        ("0,125 m", 125.0),
        (".5in", 12.7),
        ("1\"", 25.4),
        ("1¼ in.", 31.75),
        ("1 1/2”", 38.1),
        ("3/4 inch", 19.05),
        ("6'", 1828.8),
        ("5 ft 6 in", 1676.4),
        ("5'6", 1676.4),
    ];
    for (text, mm) in cases {
        assert_eq!(parse_length(text, 1.0..=5000.0), Ok(mm), "{text}");
    }
    for text in ["", "in", "0", "-3", "1e9", "NaN", "inf", "1/0", "1 2", "3 furlongs", "1.2.3", "1cm 2", "9999999"] {
        assert!(parse_length(text, 1.0..=5000.0).is_err(), "{text}");
    }
    assert_eq!(parse_length("1,220", 1.0..=5000.0), Err(LengthError::AmbiguousComma("1,220".into())));
}

#[test]
fn sizes() {
    let cases = [
        ("1220x915", 1220.0, 915.0),
        ("6x4ft", 1828.8, 1219.2),
        ("48 x 36 in", 1219.2, 914.4),
        ("122×91,5cm", 1220.0, 915.0),
        ("6' X 4'", 1828.8, 1219.2),
        ("1.5m by 90cm", 1500.0, 900.0),
        ("3 ft * 3", 914.4, 914.4),
    ];
    for (text, width_mm, height_mm) in cases {
        assert_eq!(parse_size(text), Ok(TableSize::new(width_mm, height_mm)), "{text}");
    }
    for text in ["6x4", "1220", "x915", "1x2x3m", "0x900", "-6x4ft", "600x400ft"] {
        assert!(parse_size(text).is_err(), "{text}");
    }
}

#[test]
fn the_tape_shows_eighths_of_an_inch_or_millimetres() {
    assert_eq!(
        [209.55, 203.2, 3.0, -13.0, -0.1].map(|mm| Units::Inches.show(mm)),
        ["8¼ in", "8 in", "⅛ in", "-½ in", "0 in"]
    );
    assert_eq!([209.55, 200.2].map(|mm| Units::Centimetres.show(mm)), ["21 cm", "20 cm"]);
    assert_eq!(Units::Centimetres.show(213.0), "21.3 cm");
}

#[test]
fn places_by_tape() {
    let mat = Mat::default();
    let cases = [
        ("12, 8", 304.8, 203.2),
        ("12 8", 304.8, 203.2),
        ("12,8", 304.8, 203.2),
        ("12 1/2, 8¼", 317.5, 209.55),
        ("12 1/2 8", 317.5, 203.2),
        ("30,5 20 cm", 305.0, 200.0),
        ("30,5; 20,5cm", 305.0, 205.0),
        ("1ft x 2ft", 304.8, 609.6),
        ("8 from the bottom edge and 12 from the right", 1524.0, 1016.0),
        ("8 top 12", 304.8, 203.2),
    ];
    for (text, x, y) in cases {
        let position = parse_place(text, PlaceStyle::Edges, Units::Inches, &mat, Default::default())
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(mat.grid.point_of(position).distance(TablePoint::new(x, y)) < 0.01, "{text}");
    }
    for text in ["", "12", "here", "3 left, 4 right", "[1]", "[1.5, 2]", "[99999, 0]", "1, 2, 3, 4"] {
        assert!(parse_place(text, PlaceStyle::Edges, Units::Inches, &mat, Default::default()).is_err(), "{text}");
    }
}

#[test]
fn places_by_hex() {
    let read = |text, style| parse_place(text, style, Units::Inches, &Mat::default(), Default::default());
    assert_eq!(read("[3, −2]", PlaceStyle::Edges), Ok(at(3, -2)));
    assert_eq!(read("3 -2", PlaceStyle::Axial), Ok(at(3, -2)));
    assert_eq!(read("-1, 1, 0", PlaceStyle::Edges), Ok(at(-2, 1)));
}

#[test]
fn a_place_that_is_shown_reads_back_to_its_hex() {
    let mat = Mat::default();
    assert_eq!(
        show_place(at(30, 0), PlaceStyle::Edges, Units::Inches, &mat, Default::default()),
        "6 in from right, 24 in from far edge"
    );
    for hex in Hex::default().within(45).step_by(37) {
        for style in [PlaceStyle::Edges, PlaceStyle::Axial, PlaceStyle::ThreeAxis] {
            for units in [Units::Inches, Units::Centimetres] {
                let text = show_place(hex.into(), style, units, &mat, Default::default());
                assert_eq!(
                    parse_place(&text, style, units, &mat, Default::default()).map(|at| at.hex()),
                    Ok(hex),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn edges_are_named_as_the_screen_shows_them() {
    let (mat, turned) = (Mat::default(), |turns| crate::geometry::Orientation::default().turned(turns));
    let place = mat.grid.position_at(TablePoint::new(254.0, 127.0));
    let names = [
        "10 in from left, 5 in from far edge",
        "5 in from right, 10 in from far edge",
        "10 in from right, 5 in from near edge",
        "5 in from left, 10 in from near edge",
    ];
    for (turns, name) in (0..).zip(names) {
        assert_eq!(show_place(place, PlaceStyle::Edges, Units::Inches, &mat, turned(turns)), name);
        let read = parse_place(name, PlaceStyle::Edges, Units::Inches, &mat, turned(turns)).unwrap();
        assert!(mat.grid.point_of(read).distance(mat.grid.point_of(place)) < 0.1, "{name}");
    }
}
