//! The checksum of a table file.

use crate::formats::{read_table, write_table};

const VERSION_1: &[u8] = include_bytes!("../../../tests/data/tables/version-1.table");

#[test]
fn no_changed_digit_of_a_table_goes_unnoticed() {
    let bytes = write_table(&read_table(VERSION_1).unwrap()).unwrap();
    let text = String::from_utf8(bytes.clone()).unwrap();
    assert!(read_table(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()).is_ok());
    let picture = text.find("picture_jpeg").unwrap();
    let digits = (0..picture).step_by(5).chain(picture..picture + 400).chain(bytes.len() - 30..bytes.len());
    for index in digits.filter(|index| bytes[*index].is_ascii_digit()) {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(read_table(&changed).is_err(), "byte {index}");
    }
    let older = text.replacen("\"version\": 2", "\"version\": 1", 1);
    assert!(read_table(older.as_bytes()).unwrap_err().cause.contains("checksum"));
}
