//! The steps that drive a [`Runtime`](crate::Runtime), and their two-byte form in a trace.

use crate::Sensed;

/// One step. A game's whole course follows from its seed and these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A tick has passed; the value has the [`Held`](crate::Held) bit of each key that is down.
    Tick(u8),
    Draw,
    Think,
    Start,
    Wake,
    /// A knob or a pointer chose this column.
    Column(u8),
    /// A knob or a pointer chose this row.
    Row(u8),
    /// A knob chose this cell in reading order.
    Scan(u8),
    /// The light grid's cell with this number was covered.
    Covered(u8),
    Uncovered(u8),
    Dead(u8),
    Up,
    Right,
    Down,
    Left,
    Confirm,
    Back,
    Shortcut(u8),
}

impl Input {
    /// What a light grid found out about the cell with this number.
    #[inline(always)]
    pub const fn sensed(cell: u8, sensed: Sensed) -> Self {
        match sensed {
            Sensed::Covered => Self::Covered(cell),
            Sensed::Uncovered => Self::Uncovered(cell),
            Sensed::Dead => Self::Dead(cell),
        }
    }

    /// Whether a key was pressed.
    #[inline(always)]
    pub const fn is_press(self) -> bool {
        self.encode().0 >= Self::Up.encode().0
    }

    /// The kind and the value, as the firmware traces them.
    #[inline(always)]
    pub const fn encode(self) -> (u8, u8) {
        match self {
            Self::Tick(held) => (0, held),
            Self::Draw => (1, 0),
            Self::Think => (2, 0),
            Self::Start => (3, 0),
            Self::Wake => (4, 0),
            Self::Column(x) => (5, x),
            Self::Row(y) => (6, y),
            Self::Scan(index) => (7, index),
            Self::Covered(cell) => (8, cell),
            Self::Uncovered(cell) => (9, cell),
            Self::Dead(cell) => (10, cell),
            Self::Up => (11, 0),
            Self::Right => (12, 0),
            Self::Down => (13, 0),
            Self::Left => (14, 0),
            Self::Confirm => (15, 0),
            Self::Back => (16, 0),
            Self::Shortcut(index) => (17, index),
        }
    }

    /// The reverse of [`encode`](Self::encode).
    pub fn decode(kind: u8, value: u8) -> Option<Self> {
        [
            Self::Tick(value),
            Self::Draw,
            Self::Think,
            Self::Start,
            Self::Wake,
            Self::Column(value),
            Self::Row(value),
            Self::Scan(value),
            Self::Covered(value),
            Self::Uncovered(value),
            Self::Dead(value),
            Self::Up,
            Self::Right,
            Self::Down,
            Self::Left,
            Self::Confirm,
            Self::Back,
            Self::Shortcut(value),
        ]
        .into_iter()
        .find(|input| input.encode().0 == kind)
    }
}
