//! JSON laid out for people to edit: one ship or one order to a line.

use serde::Serialize;
use serde_json::Value;

const WIDTH: usize = 116;

pub(super) fn readable(file: &impl Serialize) -> Vec<u8> {
    let value = serde_json::to_value(file).unwrap_or_default();
    (spread(&value, 0) + "\n").into_bytes()
}

/// A value, with its key and a colon if it is in an object.
type Member<'a> = (String, &'a Value);

/// The members of a list or an object, and the brackets round them.
fn members(value: &Value) -> Option<(Vec<Member<'_>>, [char; 2])> {
    match value {
        Value::Array(items) => Some((items.iter().map(|item| (String::new(), item)).collect(), ['[', ']'])),
        Value::Object(entries) => {
            let keyed = entries.iter().map(|(key, item)| (format!("{}: ", Value::from(key.as_str())), item));
            Some((keyed.collect(), ['{', '}']))
        }
        _ => None,
    }
}

fn one_line(value: &Value) -> String {
    let Some((members, [open, close])) = members(value) else { return value.to_string() };
    let members: Vec<String> = members.into_iter().map(|(key, item)| key + &one_line(item)).collect();
    format!("{open}{}{close}", members.join(", "))
}

/// A member to a line, where a value holds objects and is too long for one.
fn spread(value: &Value, depth: usize) -> String {
    let line = one_line(value);
    let is_nested = |members: &[Member]| members.iter().any(|(_, item)| item.is_object());
    match members(value) {
        Some((members, [open, close])) if depth == 0 || (line.len() > WIDTH && is_nested(&members)) => {
            let indent = "  ".repeat(depth);
            let member = |(key, item): Member| format!("{indent}  {key}{}", spread(item, depth + 1));
            format!("{open}\n{}\n{indent}{close}", members.into_iter().map(member).collect::<Vec<_>>().join(",\n"))
        }
        _ => line,
    }
}
