//! A rotary encoder with one whole cycle of its contacts to a detent.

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
            turning_until: Time::ZERO,
        }
    }
}

impl Model for Encoder {
    fn key(&mut self, key: u8, down: bool, wires: &mut Wires) {
        let (first, second) = match Direction::from_key(key) {
            Some(Direction::Right) if down => (A, B),
            Some(Direction::Left) if down => (B, A),
            _ if key == PRESS => return self.contacts.operate(SWITCH, down, wires),
            _ => return,
        };
        let start = self.turning_until.max(wires.now);
        for (quarter, (contact, closed)) in (0..).zip([
            (first, true),
            (second, true),
            (first, false),
            (second, false),
        ]) {
            self.contacts.plan(
                contact,
                closed,
                start + DETENT.times(f64::from(quarter) / 4.0),
                wires,
            );
        }
        self.turning_until = start + DETENT;
    }

    fn contacts(&mut self) -> Option<&mut Contacts> {
        Some(&mut self.contacts)
    }
}
