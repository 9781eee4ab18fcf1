#![allow(clippy::all, unused)]
use std::sync::LazyLock;
pub static ON: LazyLock<bool> = LazyLock::new(|| std::env::var("DW_TRACE").is_ok());
macro_rules! say { ($($t:tt)*) => { if *crate::follow::dbg::ON { use std::io::Write; writeln!(std::io::stderr(), $($t)*).ok(); } } }
pub(crate) use say;
pub fn tuned<T: serde::Serialize + serde::de::DeserializeOwned>(d: T) -> T {
    let Ok(text) = std::env::var("DW_PRIORS") else { return d };
    let mut v = serde_json::to_value(&d).unwrap();
    let o: serde_json::Map<String, serde_json::Value> = serde_json::from_str(&text).unwrap();
    for (k, x) in o {
        assert!(v.get(&k).is_some());
        v[&k] = x;
    }
    serde_json::from_value(v).unwrap()
}
pub use crate::follow::trace::{sighting, table};
