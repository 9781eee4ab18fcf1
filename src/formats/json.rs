//! The one JSON reader: tolerant of how a file was saved, strict about what it says, and plain about what is wrong.

use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::error::{FormatError, quoted, suggestion};
use super::text;
use super::values::{Count, Object};

/// An object becomes a struct of a few hundred bytes and a value a few dozen, so these bound the memory for reading.
const MOST_OBJECTS: usize = 200_000;
const MOST_VALUES: usize = 2_000_000;

/// Reads a file that holds one JSON object. It may have a byte-order mark, be UTF-16, and hold comments and trailing
/// commas. Give `T` and its parts `#[serde(deny_unknown_fields)]`, and a misspelt key gets a suggestion.
///
/// # Errors
/// The place and the cause.
pub fn read_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FormatError> {
    parse(&text::tidy(text::decode(bytes)?))
}

/// Like [`read_json`], but a file whose `version` key is higher than `known` is refused as such, whatever else it holds.
///
/// # Errors
/// The place and the cause.
pub fn read_versioned_json<T: DeserializeOwned>(bytes: &[u8], known: u32) -> Result<T, FormatError> {
    let json = text::tidy(text::decode(bytes)?);
    check_version(&json, known).and_then(|()| parse(&json))
}

pub(super) fn check_version(json: &[u8], known: u32) -> Result<(), FormatError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Count,
    }
    match serde_json::from_slice(json) {
        Ok(Object(Versioned { version })) if version.0 > known => Err(FormatError::newer_version(version.0, known)),
        _ => Ok(()),
    }
}

pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, FormatError> {
    if json.trim_ascii().is_empty() {
        return Err(FormatError::new("The file is empty."));
    }
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(FormatError::new("This is not a JSON object: it should begin with {. Is it the right file?"));
    }
    for (sign, most, what) in [(b'{', MOST_OBJECTS, "objects"), (b',', MOST_VALUES, "values")] {
        if json.iter().filter(|byte| **byte == sign).count() > most {
            return Err(FormatError::new(format!("The file holds more than {most} {what}, which is the limit.")));
        }
    }
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(error.inner(), &error.path().to_string(), json))?;
    reader.end().map(|()| value).map_err(|error| explain(&error, ".", json))
}

fn explain(error: &serde_json::Error, path: &str, json: &[u8]) -> FormatError {
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let message = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
    let cause = match error.classify() {
        Category::Eof => "The file ends too soon. It was cut short, or a bracket or quote is not closed.".to_owned(),
        Category::Data => reworded(message),
        Category::Syntax | Category::Io => {
            let line = json.split(|byte| *byte == b'\n').nth(line.saturating_sub(1)).unwrap_or_default();
            let near = String::from_utf8_lossy(line.get(column.saturating_sub(1)..).unwrap_or_default());
            format!("This is not valid JSON: {message}, at \"{}\".", quoted(&near))
        }
    };
    let path = path.trim_end_matches(['.', '?']);
    let error = FormatError::new(cause);
    let error = if path.is_empty() { error } else { error.at(format_args!("at {}", shortened(path))) };
    error.at(format_args!("line {line}, column {column}"))
}

/// Turns serde's wording into sentences for people who do not write Rust.
fn reworded(message: &str) -> String {
    for (start, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((word, known)) = message.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected ")) {
            let known = known.split('`').skip(1).step_by(2);
            return format!("Unknown {noun} \"{}\". {}", quoted(word), suggestion(word, known));
        }
    }
    for (start, fault) in [("missing field `", "is missing"), ("duplicate field `", "is given twice")] {
        if let Some(key) = message.strip_prefix(start) {
            return format!("The key \"{}\" {fault}.", key.trim_end_matches('`'));
        }
    }
    let mismatch = ["invalid type: ", "invalid value: "].iter().find_map(|start| message.strip_prefix(start));
    if let Some((found, wanted)) = mismatch.and_then(|rest| rest.rsplit_once(", expected ")) {
        return format!("Expected {}, but found {}.", plain_type(wanted), plain_value(found));
    }
    match message.strip_prefix("invalid length ").and_then(|rest| rest.split_once(", expected ")) {
        Some((length, wanted)) => format!("Expected {}, but found a list of {length}.", plain_type(wanted)),
        None => shortened(message),
    }
}

fn plain_type(wanted: &str) -> String {
    match wanted {
        "f32" | "f64" => "a number".into(),
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, not negative and not huge".into(),
        "i32" | "i64" => "a whole number".into(),
        "a boolean" => "true or false".into(),
        "a string" => "text in quotes".into(),
        "a sequence" => "a list in [ ]".into(),
        _ if wanted.starts_with("struct ") || wanted == "a map" => "an object in { }".into(),
        _ => wanted.replace("an array of length", "a list of"),
    }
}

fn plain_value(found: &str) -> String {
    let bare = ["integer ", "floating point ", "boolean "].iter().find_map(|start| found.strip_prefix(start));
    match found {
        "sequence" => "a list".into(),
        "map" => "an object".into(),
        _ => bare.map_or_else(
            || shortened(&found.replacen("string ", "the text ", 1)),
            |bare| quoted(&bare.replace('`', "")),
        ),
    }
}

fn shortened(text: &str) -> String {
    const MOST: usize = 240;
    text.chars().take(MOST).chain(text.chars().nth(MOST).map(|_| '…')).collect()
}
