//! A checksum as the last key of a JSON object, so that a changed digit does not pass for a different game or table.

const KEY: &[u8] = b"\"checksum\"";

/// Adds the checksum to the object that `json` ends with, and returns it. `seed` ties it to an earlier one.
pub fn append(json: &mut Vec<u8>, from: usize, seed: u32) -> u32 {
    let body = json.strip_suffix(b"}").unwrap_or(json).trim_ascii_end().len();
    let closing = json.split_off(body);
    json.extend_from_slice(if closing.len() > 1 { b",\n  " } else { b"," });
    let sum = sum_of(&json[from..], seed);
    json.extend_from_slice(KEY);
    json.extend_from_slice(format!(":\"{sum:08x}\"").as_bytes());
    json.extend(closing);
    sum
}

/// The checksum that an object ends with.
#[derive(Clone, Copy)]
pub struct Stated {
    pub sum: u32,
    pub is_right: bool,
}

/// `None` if the object's last key is not a checksum.
pub fn stated(json: &[u8], seed: u32) -> Option<Stated> {
    fn before<'a>(bytes: &'a [u8], end: &[u8]) -> Option<&'a [u8]> {
        bytes.trim_ascii_end().strip_suffix(end)
    }
    let (rest, digits) = before(before(json, b"}")?, b"\"")?.split_last_chunk::<8>()?;
    let body = before(before(before(rest, b"\"")?, b":")?, KEY)?;
    let sum = u32::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()?;
    Some(Stated { sum, is_right: sum == sum_of(body, seed) })
}

/// The CRC-32 of all but the white space, which editors and version control change freely.
fn sum_of(bytes: &[u8], seed: u32) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed);
    bytes.split(u8::is_ascii_whitespace).for_each(|word| hasher.update(word));
    hasher.finalize()
}
