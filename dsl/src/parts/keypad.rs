//! A matrix of keys.

use crate::Pin;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keypad {
    /// Driven, from the top.
    pub rows: Vec<Pin>,
    /// Read, from the left.
    pub columns: Vec<Pin>,
    /// The labels, as `keys[row][column]`.
    pub keys: Vec<Vec<String>>,
}

impl Keypad {
    /// The row and column of the key with a label, in any letter case.
    pub fn find(&self, label: &str) -> Option<(usize, usize)> {
        let label = label.to_lowercase();
        self.keys.iter().enumerate().find_map(|(row, keys)| {
            Some((
                row,
                keys.iter().position(|key| key.to_lowercase() == label)?,
            ))
        })
    }
}
