//! A contact to ground that ends standby.

use boardsmith_dsl::{Level, Wake};

use super::Contacts;
use crate::circuit::Wiring;

pub(super) fn contacts(config: &Wake, wiring: &mut Wiring) -> Contacts {
    let mut contacts = Contacts::new(Contacts::USUAL_BOUNCE);
    contacts.add(config.pin, Level::Low, wiring);
    contacts
}
