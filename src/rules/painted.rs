//! A map from hexes to features that shares its memory with the maps that it was copied from.
//!
//! Every turn keeps its own terrain, so a change or a shift must cost no more than its own size.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use crate::geometry::{Hex, HexVector};

#[derive(Clone, Debug)]
pub(super) struct Painted<T> {
    /// Oldest first, and each less than half the size of the one before. A later entry hides an earlier one.
    layers: Vec<Arc<HexMap<Option<T>>>>,
    /// From a layer's keys to the hexes that they now stand for.
    shift: HexVector,
    count: usize,
}

impl<T: Copy> Painted<T> {
    pub fn get(&self, hex: Hex) -> Option<T> {
        let key = hex + -self.shift;
        *self.layers.iter().rev().find_map(|layer| layer.get(&key))?
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Hex, T)> + '_ {
        self.layers.iter().enumerate().flat_map(move |(depth, layer)| {
            let is_hidden = move |key: &Hex| self.layers[depth + 1..].iter().any(|later| later.contains_key(key));
            let shown = layer.iter().filter(move |(key, _)| !is_hidden(key));
            shown.filter_map(move |(key, value)| Some((*key + self.shift, (*value)?)))
        })
    }

    pub fn set(&mut self, hex: Hex, value: Option<T>) {
        self.count = self.count + usize::from(value.is_some()) - usize::from(self.get(hex).is_some());
        let key = hex + -self.shift;
        match self.layers.last_mut().and_then(Arc::get_mut) {
            Some(unshared) => drop(unshared.insert(key, value)),
            None => self.layers.push(Arc::new([(key, value)].into_iter().collect())),
        }
        while let [.., older, newer] = &mut self.layers[..]
            && 2 * newer.len() >= older.len()
        {
            Arc::make_mut(older).extend(newer.iter().map(|(key, value)| (*key, *value)));
            self.layers.pop();
            if let [oldest] = &mut self.layers[..] {
                Arc::make_mut(oldest).retain(|_, value| value.is_some());
            }
        }
    }

    pub fn shifted(&self, by: HexVector) -> Self {
        Self { shift: self.shift + by, ..self.clone() }
    }
}

impl<T> Default for Painted<T> {
    fn default() -> Self {
        Self { layers: Vec::new(), shift: HexVector::ZERO, count: 0 }
    }
}

impl<T: Copy + Eq> PartialEq for Painted<T> {
    fn eq(&self, other: &Self) -> bool {
        let is_copy =
            self.shift == other.shift && self.layers.iter().map(Arc::as_ptr).eq(other.layers.iter().map(Arc::as_ptr));
        is_copy || (self.count == other.count && self.iter().all(|(hex, value)| other.get(hex) == Some(value)))
    }
}

impl<T: Copy + Eq> Eq for Painted<T> {}

/// A turn's shots look up millions of hexes, and the standard hasher would take most of that time.
pub(super) type HexMap<T> = HashMap<Hex, T, BuildHasherDefault<HexHasher>>;

#[derive(Default)]
pub(super) struct HexHasher(u64);

impl Hasher for HexHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_i32(i32::from(*byte)));
    }

    fn write_i32(&mut self, number: i32) {
        self.0 = (self.0 ^ u64::from(number as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
