//! From a file's bytes to plain JSON text, whichever editor saved it.

use super::FormatError;

/// UTF-8 or UTF-16, with or without a byte-order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, FormatError> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(FormatError::new("The file is UTF-32. Save it as UTF-8."))
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, FormatError> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
        FormatError::new("This is not UTF-8 text. If it is the right file, save it as UTF-8.")
            .at(format!("line {line}"))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, FormatError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err(FormatError::new("The file's UTF-16 text is damaged.")),
    }
}

/// Blanks out comments, code fences and trailing commas. Everything else stays in its line and column.
pub(super) fn tidy(text: String) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    let (mut at, mut last_comma, mut after_value) = (0, None, false);
    while at < bytes.len() {
        let rest = &bytes[at..];
        let until = |found: Option<usize>| found.unwrap_or(rest.len());
        let blank = match rest {
            [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => until(rest.iter().position(|byte| b"\r\n".contains(byte))),
            [b'/', b'*', body @ ..] => body.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |end| end + 4),
            [0xc2, 0xa0, ..] => 2,
            _ => 0,
        };
        if blank > 0 {
            bytes[at..at + blank].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            at += blank;
            continue;
        }
        let (byte, length) = (rest[0], if rest[0] == b'"' { string_length(rest) } else { 1 });
        if !byte.is_ascii_whitespace() {
            if let Some(comma) = last_comma
                && b"]}".contains(&byte)
            {
                bytes[comma] = b' ';
            }
            last_comma = (byte == b',' && after_value).then_some(at);
            after_value = !b",[{:".contains(&byte);
        }
        at += length;
    }
    bytes
}

/// The length of the string that `bytes` starts with, its quotes included.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}
