//! Preferences that a player may have edited by hand. One bad value costs only itself.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::error::quoted;
use super::{FormatError, read_json};

/// The preferences, and the keys whose values made no sense and were left at their defaults.
///
/// # Errors
/// If the file is no JSON object.
pub fn read_preferences<T: Serialize + DeserializeOwned + Default>(
    bytes: &[u8],
) -> Result<(T, Vec<String>), FormatError> {
    let given: Map<String, Value> = read_json(bytes)?;
    let (mut accepted, mut refused) = (serde_json::to_value(T::default()).unwrap_or_default(), Vec::new());
    for (key, value) in given {
        let key = snake_case(&key);
        let with = |value: Value| {
            let mut trial = accepted.clone();
            trial.as_object_mut()?.insert(key.clone(), value);
            // Written out again, so that unknown keys do not pile up.
            serde_json::to_value(T::deserialize(&trial).ok()?).ok()
        };
        match with(value.clone()).or_else(|| with(respelt(value))) {
            Some(trial) => accepted = trial,
            None => refused.push(quoted(&key)),
        }
    }
    Ok((T::deserialize(&accepted).unwrap_or_default(), refused))
}

/// Takes "Top down" for "top_down", and "125" or "True" in quotes for what they say.
fn respelt(value: Value) -> Value {
    match value {
        Value::String(text) => serde_json::from_str(&text.to_lowercase()).unwrap_or_else(|_| snake_case(&text).into()),
        Value::Array(items) => items.into_iter().map(respelt).collect(),
        Value::Object(keys) => keys.into_iter().map(|(key, value)| (snake_case(&key), respelt(value))).collect(),
        other => other,
    }
}

fn snake_case(words: &str) -> String {
    words.trim().to_lowercase().replace([' ', '-'], "_")
}
