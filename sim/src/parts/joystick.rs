//! An analog thumb stick. Unless an axis is reversed, it reads low to the left and to the top.

use super::pot::Pot;
use super::{Contacts, PRESS};
use crate::circuit::{Model, Wiring};
use crate::nets::Wires;

/// A way to push a joystick. As a `u8` it is the key's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(crate) const WORDS: [(&str, Self); 4] = [
        ("left", Self::Left),
        ("right", Self::Right),
        ("up", Self::Up),
        ("down", Self::Down),
    ];

    pub(crate) fn from_key(key: u8) -> Option<Self> {
        Self::WORDS
            .get(usize::from(key))
            .map(|&(_, direction)| direction)
    }
}

/// No spring returns a stick to the very middle.
const REST: [f64; 2] = [0.49, 0.52];

pub(super) struct Joystick {
    axes: [Pot; 2],
    pushed: [bool; 4],
    contacts: Contacts,
}

impl Joystick {
    pub fn new(config: &boardsmith_dsl::Joystick, wiring: &mut Wiring) -> Self {
        let mut contacts = Contacts::new(Contacts::USUAL_BOUNCE);
        if let Some(press) = config.press {
            contacts.add_pulled_up(press, wiring);
        }
        let axes = [
            (config.x, config.reverse_x, REST[0]),
            (config.y, config.reverse_y, REST[1]),
        ];
        Self {
            axes: axes.map(|(pin, reverse, rest)| Pot::wired(pin, None, reverse, rest, wiring)),
            pushed: [false; 4],
            contacts,
        }
    }
}

impl Model for Joystick {
    fn key(&mut self, key: u8, down: bool, wires: &mut Wires) {
        if key == PRESS {
            self.contacts.operate(0, down, wires);
        } else if let Some(pushed) = self.pushed.get_mut(usize::from(key)) {
            *pushed = down;
            let axis = usize::from(key / 2);
            let position = match self.pushed[2 * axis..][..2] {
                [true, false] => 0.0,
                [false, true] => 1.0,
                _ => REST[axis],
            };
            self.axes[axis].turn(position, wires);
        }
    }

    fn contacts(&mut self) -> Option<&mut Contacts> {
        Some(&mut self.contacts)
    }
}
