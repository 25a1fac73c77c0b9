//! The chip's first serial port, on which the selftest prints.

use boardsmith_dsl::{Bootloader, Config, Pin, Serial};
use quote::quote;

use crate::hardware::tokens::{binary, number};
use crate::hardware::{Context, Driver, Emit, Rest, Service, Target};

const DEFAULT_BAUD: u32 = 9_600;
/// `U2X` in `UCSRA`: eight cycles of the baud clock a bit, which allows finer rates.
const DOUBLE_SPEED: u8 = 1 << 1;
/// `TXEN` in `UCSRB`.
const SEND: u8 = 1 << 3;

impl Emit for Serial {
    fn pins(&self, cx: &Context) -> Vec<(Pin, Rest)> {
        [cx.chip.uart.rx, cx.chip.uart.tx]
            .map(|pin| (pin.into(), Rest::PulledUp))
            .to_vec()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}

/// The rate at which the firmware prints, if it does.
pub(crate) fn baud(target: &Target) -> Option<u32> {
    let declared = target
        .board
        .parts
        .iter()
        .find_map(|part| match &part.config {
            Config::Serial(serial) => Some(serial.baud),
            _ => None,
        });
    let is_free = target
        .board
        .ledger
        .claims_on(target.chip.uart.tx)
        .next()
        .is_none();
    declared
        .or(is_free.then_some(DEFAULT_BAUD))
        .filter(|_| target.usage.selftest)
}

pub(crate) fn service(target: &Target) -> Option<Service> {
    let register = |suffix| target.register(&[&format!("UCSR0{suffix}"), &format!("UCSR{suffix}")]);
    let (status, control) = (register('A'), register('B'));
    let driver = if let Some(baud) = baud(target) {
        let divisor = ((target.hertz() + 4 * baud) / (8 * baud)).clamp(1, 4_096) - 1;
        let (high, low) = (number(divisor >> 8), number(divisor & 0xFF));
        let (rate_high, rate_low) = (
            target.register(&["UBRR0H", "UBRRH"]),
            target.register(&["UBRR0L", "UBRRL"]),
        );
        let (data, double_speed, send) = (
            target.register(&["UDR0", "UDR"]),
            binary(DOUBLE_SPEED),
            binary(SEND),
        );
        Driver {
            items: quote! {
                pub struct Port;
                impl parts::serial::Port for Port {
                    const STATUS: avr::Register = #status;
                    const DATA: avr::Register = #data;
                }
            },
            start: quote! {
                #status.write(#double_speed);
                #rate_high.write(#high);
                #rate_low.write(#low);
                #control.write(#send);
            },
            ..Driver::default()
        }
    } else {
        // Some bootloaders leave the port on, and it would keep its pins from the parts on them.
        let is_taken = |pin| target.board.ledger.claims_on(pin).next().is_some();
        let is_needed = is_taken(target.chip.uart.rx) || is_taken(target.chip.uart.tx);
        let start = (is_needed && target.board.bootloader != Bootloader::None)
            .then(|| quote!(#control.write(0);))?;
        Driver {
            start,
            ..Driver::default()
        }
    };
    Some(Service {
        name: "serial",
        summary: "The serial port.",
        pins: Vec::new(),
        driver,
    })
}
