//! Fleets as spreadsheets save them and people type them.

use crate::files::{fleets_in, keep_fleet};
use crate::formats::{Fleet, FleetShip, read_fleet, write_fleet};

const CLEAN: &str = include_str!("../../../tests/data/fleets/home-fleet.csv");

fn fleet(text: &str) -> Fleet {
    read_fleet(text.as_bytes(), 25.4).unwrap_or_else(|error| panic!("{error}")).fleet
}

#[test]
fn a_fleet_file_holds_every_figure() {
    let home = fleet(CLEAN);
    let flagship = FleetShip {
        name: "HMS Indefatigable".into(),
        thrust: 2,
        weapon_range: Some(18),
        hit_boxes: Some(12),
        models: 1,
        base_mm: Some(60),
        ..FleetShip::named("")
    };
    assert_eq!((home.name.as_str(), &home.ships[0], home.ships[2].hit_boxes), ("Home Fleet", &flagship, None));
    assert_eq!(fleet(std::str::from_utf8(&write_fleet(&home)).unwrap()), home);
}

#[test]
fn a_roster_as_it_is_really_saved_gives_the_same_ships() {
    let rosters = [
        "sep=;\r\nHome Fleet, 1500 points;;;\r\n;;;\r\nSHIP;THRUST;RANGE;HULL;MODELS;BASE;Points\r\n\r\nHMS Indefatigable;2,0;18;12;1;60;700\r\nOrléans, the Maid; 3 ;12;8;1;4 cm;500\r\nLance wing;5;-;n/a;3;25mm;300\r\nTotal;;;20;5;;1500\r\n",
        "HMS Indefatigable\t2\t18\t12\t1\t60\nOrléans, the Maid\t3\t12\t8\t\t40\nLance wing\t5\t\t\t3\t25\n",
        ",base_cm,Ship name,\"Weapon\nrange (in)\",hit points,max thrust,models,\n,6,HMS Indefatigable,18,12,2,1,\n,4,\"Orle\u{301}ans, the Maid\",1 ft,8,3,1,\n,2.5,Lance\u{a0}wing,,,5,3,",
        "```\n| Name | Thrust | Range | Hits | Models | Base |\n|---|--:|---|---|---|---|\n| HMS Indefatigable | 2E+00 | 18 | 12 | 1 | 60 |\n| Orléans, the Maid | 3 | 12 | 8 | 1 | 40 |\n| Lance wing | 5 | | | 3 | 25 |\n```\n",
    ];
    for roster in rosters {
        assert_eq!(fleet(roster).ships, fleet(CLEAN).ships, "{roster}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_fleet(&utf16, 25.4).unwrap().fleet, fleet(CLEAN));
    let passed_over = read_fleet(rosters[0].as_bytes(), 25.4).unwrap().passed_over.unwrap();
    assert!(passed_over.contains("Points") && passed_over.contains("Total"), "{passed_over}");
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    for (text, wanted) in [
        (&b"Name,Thrust\nA,3\nB,2.5"[..], "line 3, under \"Thrust\": \"2.5\" is not a whole number"),
        (b"Name,Thrust\nA,3\nA,2", "line 3: There is already a ship named A"),
        (b"Name,Thrust\n,3", "line 2: A ship needs a name"),
        (b"Class,Thrust\nA,3", "No column is headed"),
        (b"Name,Base\nA,1.5", "too small for a base"),
        (b"Name,Fleet\nA,Home\nB,Away", "two fleets"),
        (b"PK\x03\x04\0\0", "save it as CSV"),
        (b"Name,Counters\nA,red\nB,blue", "line 3, under \"Counters\": A fleet has counters of one colour"),
        (b"Name,Thrust,Notes\nA,3,escort\nB,3,\"\nC,2,refit\n", "line 3: A quotation mark"),
        (b"Name,Thrust,Notes\nA,3,\"\nB,3,new\nC,2,\"\nD,1,\n", "line 2: A quotation mark"),
        (b"Name\n\"Bold\nEager\n", "line 2: A quotation mark"),
        (b"", "no ships"),
    ] {
        let error = read_fleet(text, 25.4).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_come_back_as_they_were() {
    let names = ["=1+1", "+A", "-B", "@C", "007", "1-2", "'=D", "'Tis", "#1", "a;b \"c\""];
    let odd = Fleet { name: "=Fleet".into(), colour: None, ships: names.map(FleetShip::named).into() };
    let text = String::from_utf8(write_fleet(&odd)).unwrap();
    assert!(text.lines().skip(1).take(7).all(|line| line.starts_with('\'') && line.contains(",'=Fleet")), "{text}");
    assert_eq!(fleet(&text), odd);
}

#[test]
fn a_kept_fleet_replaces_only_its_namesake() {
    let folder = tempfile::tempdir().unwrap();
    let named = |name: &str, ship: &str| Fleet { name: name.into(), colour: None, ships: vec![FleetShip::named(ship)] };
    for fleet in [named("A/B", "Old"), named("A:B", "Other"), named("A/B", "New")] {
        keep_fleet(folder.path(), &fleet).unwrap();
    }
    let mut kept: Vec<Fleet> = fleets_in(folder.path()).into_iter().map(Result::unwrap).collect();
    kept.sort_by_key(|fleet| fleet.name.clone());
    assert_eq!(kept, [named("A/B", "New"), named("A:B", "Other")]);
}

#[test]
fn weapons_and_damage_come_back_from_a_file_however_they_are_typed() {
    let clean = fleet("Name,Weapons,Damage taken\nKestrel,Lance: 12/24/36 arc -22.5 to 90; Beam: 6,3\nOsprey,,\n");
    let [lance, beam] = &clean.ships[0].weapons[..] else { panic!("{clean:?}") };
    assert_eq!((&*lance.name, &*lance.bands, &*beam.bands, beam.arc), ("Lance", &[12, 24, 36][..], &[6][..], None));
    assert_eq!((lance.arc.unwrap().map(|edge| edge.degrees()), clean.ships[0].damage), ([-22.5, 90.0], 3));
    assert_eq!(fleet(std::str::from_utf8(&write_fleet(&clean)).unwrap()), clean);
    let typed =
        "NAME;WEAPONS;Damage Taken\nKestrel;\"Lance : 1 ft, 24 in, 36 (Arc −22,5° to 90°); Beam:6;\";3\nOsprey;-;0";
    assert_eq!(fleet(typed), clean);
}

#[test]
fn a_weapon_that_makes_no_sense_is_named_with_its_row() {
    for (cell, cause) in [
        ("Lance: 24/12", "Each range band of Lance must end beyond the one before"),
        ("Lance:", "has no range bands"),
        ("Lance: 12 arc 30", "arc -30 to 90"),
        ("Lance: 12 arc 0 to 400", "from -360 to 360 degrees"),
        (": 12", "a name for each weapon"),
    ] {
        let error = read_fleet(format!("Name,Weapons\nKestrel,Beam: 6\nOsprey,{cell}").as_bytes(), 25.4).unwrap_err();
        assert!(error.place == "line 3, under \"Weapons\"" && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_sheet_that_describes_weapons_in_its_own_words_still_opens() {
    let read = read_fleet(b"Name,Weapons,Damage\nKestrel,two beams,2d6", 25.4).unwrap();
    assert_eq!(read.fleet.ships, [FleetShip::named("Kestrel")]);
    assert!(read.passed_over.unwrap().contains("the column \"Weapons\""));
}

#[test]
fn excels_plain_csv_keeps_its_accents() {
    let read = read_fleet(b"Name;Thrust;Base\r\nOrl\xe9ans;3;32,5\r\nG\xf6teborg;2;\r\n", 25.4).unwrap().fleet;
    assert_eq!(read, fleet("Name,Thrust,Base\nOrléans,3,32.5\nGöteborg,2,"));
    let scenario = br#"{"ships": [{"name": "A", "side": "red", "at": [0, 0], "base_mm": 32.5}]}"#;
    let game = crate::formats::read_scenario(scenario, None).unwrap();
    assert_eq!(game.history.scenario().ships[0].profile.base_mm, read.ships[0].base_mm);
}

#[test]
fn totals_and_section_headings_are_passed_over_by_name_and_ships_with_such_words_are_not() {
    let list = "Name,Thrust,Hull,Notes\nCruisers (2),,,\nTotal Eclipse,2,12,\"two lines:\nrefit, 2\"\nSquadron Total: 18,,\n\
                ESCORTS\nSum of Fears,4,6\nTotal points,6,18\nFleet total,,24\nTotal for both,,24\n";
    let read = read_fleet(list.as_bytes(), 25.4).unwrap();
    assert_eq!(read.fleet.ships.iter().map(|ship| &*ship.name).collect::<Vec<_>>(), ["Total Eclipse", "Sum of Fears"]);
    assert!(["Cruisers", "ESCORTS", "Fleet total"].iter().all(|row| read.passed_over.as_ref().unwrap().contains(row)));
}
