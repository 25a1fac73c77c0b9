//! A rotary encoder with a whole or a half cycle of its contacts to a detent.

use boardsmith_dsl::Level;

use super::{Contacts, Direction, PRESS};
use crate::circuit::{Model, Wiring};
use crate::nets::Wires;
use crate::time::Time;

/// The time from one detent to the next, in a brisk turn.
pub(crate) const DETENT: Time = Time::millis(24);
/// Wiping contacts chatter less than those of a button.
const BOUNCE: Time = Time::micros(500);
const A: usize = 0;
const B: usize = 1;
const SWITCH: usize = 2;

pub(super) struct Encoder {
    contacts: Contacts,
    /// From one detent to the next.
    edges: u8,
    /// `A` and `B`, once the dial has come to rest.
    closed: [bool; 2],
    turning_until: Time,
}

impl Encoder {
    pub fn new(config: &boardsmith_dsl::Encoder, wiring: &mut Wiring) -> Self {
        let mut contacts = Contacts::new(BOUNCE);
        contacts.add(config.a, Level::Low, wiring);
        contacts.add(config.b, Level::Low, wiring);
        if let Some(press) = config.press {
            contacts.add_pulled_up(press, wiring);
        }
        Self {
            contacts,
            edges: config.cycle.edges(),
            closed: [false; 2],
            turning_until: Time::ZERO,
        }
    }
}

impl Model for Encoder {
    fn key(&mut self, key: u8, down: bool, wires: &mut Wires) {
        let order = match Direction::from_key(key) {
            Some(Direction::Right) if down => [A, B],
            Some(Direction::Left) if down => [B, A],
            _ if key == PRESS => return self.contacts.operate(SWITCH, down, wires),
            _ => return,
        };
        let start = self.turning_until.max(wires.now);
        for (edge, contact) in (0..self.edges).zip(order.into_iter().cycle()) {
            self.closed[contact] ^= true;
            let at = start + DETENT.times(f64::from(edge) / f64::from(self.edges));
            self.contacts.plan(contact, self.closed[contact], at, wires);
        }
        self.turning_until = start + DETENT;
    }

    fn contacts(&mut self) -> Option<&mut Contacts> {
        Some(&mut self.contacts)
    }
}
