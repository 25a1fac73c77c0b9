//! A matrix of keys with no diodes, so that two keys can join two rows.

use boardsmith_dsl::{Keypad, Level};

use super::contacts::{Contacts, reaches_pull_up};
use crate::circuit::Wiring;
use crate::nets::Drive;

pub(super) fn contacts(config: &Keypad, wiring: &mut Wiring) -> Contacts {
    let mut contacts = Contacts::new(Contacts::USUAL_BOUNCE);
    for &row in &config.rows {
        for &column in &config.columns {
            let (row, column) = (wiring.net(row), wiring.net(column));
            contacts.add_between(row, column, wiring.wires);
        }
    }
    for &column in config
        .columns
        .iter()
        .filter(|&&column| !reaches_pull_up(wiring.board, column))
    {
        wiring.output(column, Drive::Pull(Level::High));
    }
    contacts
}
