//! No part is on a pin that the chip or the Arduino keeps for itself.

use super::Draft;
use crate::need::Line;
use crate::{Bootloader, ChipPin, Diagnostic};

pub(super) enum Reservation {
    Reset,
    Crystal,
    NoHeader,
    Upload,
}

pub(super) fn reservation(draft: &Draft, pin: ChipPin) -> Option<Reservation> {
    let (chip, arduino) = (draft.base.chip()?, draft.base.arduino());
    let internal_clocks = [1, 2, 4, 8].map(|divisor| chip.internal_clock.0 / divisor);
    let has_crystal = arduino.is_some()
        || draft
            .settings
            .clock
            .is_some_and(|clock| !internal_clocks.contains(&clock.0));
    if chip.reset == Some(pin) {
        Some(Reservation::Reset)
    } else if has_crystal && chip.crystal.contains(&pin) {
        Some(Reservation::Crystal)
    } else if arduino.is_some_and(|arduino| arduino.label(pin).is_none()) {
        Some(Reservation::NoHeader)
    } else if draft.settings.bootloader != Bootloader::None
        && [chip.uart.rx, chip.uart.tx].contains(&pin)
    {
        Some(Reservation::Upload)
    } else {
        None
    }
}

pub(super) fn check(draft: &Draft, messages: &mut Vec<Diagnostic>) {
    let board = draft.base.title();
    let serial_in_use = draft.claims().any(|claim| claim.need.line == Line::Serial);
    for claim in draft.claims() {
        let Some(reservation) = claim.pin.chip().and_then(|pin| reservation(draft, pin)) else {
            continue;
        };
        let on = format!("`{}` is on {}", draft.owner(claim), draft.spelt(claim));
        let error = |what: String, reason: &str| {
            Diagnostic::error(format!("{on}, {what}"))
                .code("reserved_pin")
                .at(claim.span, reason)
        };
        let message = match reservation {
            Reservation::Reset => error(
                format!("the reset pin of the {board}"),
                "a low level here restarts the chip",
            ),
            Reservation::Crystal => error(
                format!("which holds the crystal of the {board}"),
                "a wire here stops the clock",
            ),
            Reservation::NoHeader => error(
                format!("which the {board} does not bring out"),
                "the chip has this pin, but no header does",
            ),
            // With a `serial` part, any other part here is a conflict, which says more.
            Reservation::Upload if serial_in_use => continue,
            Reservation::Upload => Diagnostic::warning(format!("{on}, which uploads go through"))
                .code("upload_pin")
                .at(
                    claim.span,
                    "the bootloader's serial line: a part here can make uploads fail",
                ),
        };
        messages.extend(
            draft
                .part(claim.part)
                .unless_waived(message.help(draft.move_it(claim))),
        );
    }
}
