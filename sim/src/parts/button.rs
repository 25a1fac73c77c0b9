//! A push button.

use boardsmith_dsl::{Button, Level, Pull};

use super::Contacts;
use crate::circuit::Wiring;
use crate::nets::Drive;

pub(super) fn contacts(config: &Button, wiring: &mut Wiring) -> Contacts {
    if config.pull == Pull::External {
        wiring.output(
            config.pin,
            Drive::Pull(if config.active == Level::Low {
                Level::High
            } else {
                Level::Low
            }),
        );
    }
    // A board with a short `debounce` says that its button is that good.
    let mut contacts = Contacts::new(Contacts::USUAL_BOUNCE.min((config.debounce / 2).into()));
    contacts.add(config.pin, config.active, wiring);
    contacts
}
