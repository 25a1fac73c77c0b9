//! The I2C bus.

use boardsmith_dsl::{Config, Hd44780, LcdLink, Part};
use quote::quote;

use crate::hardware::driver::Cost;
use crate::hardware::tokens::number;
use crate::hardware::{Driver, Rest, Service, Target, avr};

const STANDARD_HERTZ: u32 = 100_000;
const FAST_HERTZ: u32 = 400_000;
/// With less in `TWBR`, an ATmega8 may garble the rest of a byte.
const LEAST_BIT_RATE: u32 = 10;

/// The handler's cycles for each of a message's steps, and the steps of a beat's message.
const STEP_CYCLES: u32 = 80;
const STEPS: u32 = 7;

fn is_backpack(part: &Part) -> bool {
    matches!(
        part.config,
        Config::Hd44780(Hd44780 {
            link: LcdLink::Backpack { .. },
            ..
        })
    )
}

/// Whether it may be upset by a fast bus, even one that speaks to others.
fn is_slow(part: &Part) -> bool {
    is_backpack(part) || matches!(&part.config, Config::Other(other) if other.address.is_some())
}

pub(crate) fn service(target: &Target) -> Option<Service> {
    let has_background = target.used_parts().any(is_backpack);
    if !has_background
        && !target
            .used_parts()
            .any(|part| matches!(part.config, Config::Ssd1306(_)))
    {
        return None;
    }
    let speed = if target.board.parts.iter().any(is_slow) {
        STANDARD_HERTZ
    } else {
        FAST_HERTZ
    };
    let bit_rate = number(
        target
            .hertz()
            .div_ceil(speed)
            .saturating_sub(16)
            .div_ceil(2)
            .max(LEAST_BIT_RATE),
    );
    let lines = target.chip.i2c;
    let (sda, scl) = (target.pin(lines.sda), target.pin(lines.scl));
    let vector = avr::vector(target.chip, &["TWI"]);
    let settle = has_background.then(|| {
        quote! {
            fn settle() {
                <Self as buses::i2c::Background>::finish();
            }
        }
    });
    let background = has_background.then(|| {
        quote! {
            static OUTBOX: buses::i2c::Outbox = buses::i2c::Outbox::new();
            impl buses::i2c::Background for Unit {
                fn outbox() -> &'static buses::i2c::Outbox {
                    &OUTBOX
                }
            }

            interrupt!(#vector, advance);

            #[inline(always)]
            fn advance() {
                <Unit as buses::i2c::Background>::advance();
            }
        }
    });
    let driver = Driver {
        items: quote! {
            pub struct Unit;
            impl buses::i2c::Bus for Unit {
                type Clock = Time;
                type Sda = #sda;
                type Scl = #scl;
                const BIT_RATE: avr::Register = TWBR;
                const CONTROL: avr::Register = TWCR;
                const STATUS: avr::Register = TWSR;
                const DATA: avr::Register = TWDR;
                #settle
            }
            #background
        },
        start: quote!(<i2c::Unit as buses::i2c::Bus>::start(#bit_rate);),
        cost: Cost {
            interrupt: has_background.then(|| (STEP_CYCLES, target.beat.cycles() / STEPS)),
            ..Cost::default()
        },
        ..Driver::default()
    };
    let pins = vec![
        (lines.sda.into(), Rest::PulledUp),
        (lines.scl.into(), Rest::PulledUp),
    ];
    Some(Service {
        name: "i2c",
        summary: "The chip's I2C unit.",
        pins,
        driver,
    })
}
