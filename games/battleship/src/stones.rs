//! What the light grid has reported about each cell.

use boardsmith_kit::Sensed;

use crate::chart::{SQUARES, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sensor {
    Open,
    Covered,
    Dead,
}

pub(crate) struct Stones([Sensor; SQUARES as usize]);

impl Stones {
    pub(crate) const NONE: Self = Self([Sensor::Open; _]);

    pub(crate) fn note(&mut self, square: Square, sensed: Sensed) {
        if let Some(sensor) = self.0.get_mut(usize::from(square.0)) {
            *sensor = match sensed {
                Sensed::Covered => Sensor::Covered,
                Sensed::Uncovered => Sensor::Open,
                Sensed::Dead => Sensor::Dead,
            };
        }
    }

    /// The cells whose sensors are in this state, in reading order.
    pub(crate) fn all(&self, state: Sensor) -> impl Iterator<Item = Square> {
        Square::all()
            .zip(&self.0)
            .filter(move |(_, sensor)| **sensor == state)
            .map(|(square, _)| square)
    }
}
