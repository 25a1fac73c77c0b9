//! A passive buzzer: a timer's output toggles its pin where it can, and else the timer's interrupt.

use boardsmith_dsl::{Buzzer, Pin};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::hardware::avr::timer::Unit;
use crate::hardware::driver::Cost;
use crate::hardware::tokens::{binary, number};
use crate::hardware::{Context, Driver, Emit, Probe, Rest};

const INTERRUPT_CYCLES: u32 = 45;
/// Twice the pitch of the highest note.
const MOST_TOGGLES: u32 = 3_200;
/// Twice the pitch of the lowest.
const FEWEST_TOGGLES: u32 = 392;

impl Emit for Buzzer {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        vec![(self.pin.into(), Rest::Low)]
    }

    fn driver(&self, cx: &Context) -> Driver {
        let Some(claim) = cx.board.ledger.timer_of(cx.part.id) else {
            return Driver::default();
        };
        let unit = Unit {
            chip: cx.chip,
            timer: claim.timer,
        };
        let (pin, control, vector, buzzer) =
            (cx.pin(self.pin), unit.control(), unit.vector(), cx.field());
        let (prescalers, bits) = (
            unit.prescalers().iter().map(|&it| number(it)),
            number(unit.timer.bits),
        );
        let start = start(unit, claim.output);
        let disconnect = (!unit.has_one_control())
            .then(|| format_ident!("TCCR{}A", unit.timer.number))
            .into_iter();
        let mut driver = Driver {
            items: quote! {
                boardsmith_kit::flash! {
                    static TONES: parts::buzzer::Tones = parts::buzzer::tones(Time::HZ, &[#(#prescalers),*], #bits);
                }
                pub struct Timer;
                impl parts::buzzer::Toggler for Timer {
                    fn tones() -> &'static boardsmith_kit::Flash<parts::buzzer::Tones> {
                        &TONES
                    }
                    fn start(select: u8, top: u16) {
                        #start
                    }
                    fn stop() {
                        #control.write(0);
                        #(#disconnect.write(0);)*
                        #pin::set_low();
                    }
                }
            },
            field: Some(quote!(parts::buzzer::Buzzer<Timer>)),
            standby: quote!(#buzzer.play(0);),
            ..Driver::default()
        };
        if claim.output.is_none() {
            driver.items.extend(quote! {
                interrupt!(#vector, toggle);
                /// An interrupt that was still pending at `stop` leaves the pin low.
                #[inline(always)]
                fn toggle() {
                    #pin::set(#pin::OUTPUT.read() & #pin::MASK == 0 && #control.read() != 0);
                }
            });
            driver.start = unit.enable_interrupt();
            driver.cost = Cost {
                interrupt: Some((INTERRUPT_CYCLES, cx.hertz() / MOST_TOGGLES)),
                deadline: Some((cx.hertz() / FEWEST_TOGGLES, "its clean tone")),
                ..Cost::default()
            };
        }
        driver
    }

    fn probes(&self, _cx: &Context) -> Vec<Probe> {
        vec![Probe::Speaker]
    }
}

/// Starts the timer from zero with `select` and `top`, toggling its `output` once in each round.
fn start(unit: Unit, output: Option<u8>) -> TokenStream {
    let (timer, counter, top, control) = (
        unit.timer.number,
        unit.counter(),
        unit.top(),
        unit.control(),
    );
    // The high byte goes first: it waits in a latch until the low one is written.
    let counts = if unit.is_wide() {
        let (counter_high, top_high) =
            (format_ident!("TCNT{timer}H"), format_ident!("OCR{timer}AH"));
        quote! {
            #top_high.write((top >> 8) as u8);
            #top.write(top as u8);
            #counter_high.write(0);
            #counter.write(0);
        }
    } else {
        quote!(#top.write(top as u8); #counter.write(0);)
    };
    // An output other than A toggles at a count of its own, and any below the lowest top will do.
    let own_count = output
        .filter(|&output| output > 0)
        .into_iter()
        .map(|output| {
            format_ident!(
                "OCR{timer}{}{}",
                char::from(b'A' + output),
                if unit.is_wide() { "L" } else { "" }
            )
        });
    let (restart, restart_a) = unit.restart_bits();
    let modes = if unit.has_one_control() {
        let bits = binary(restart | output.map_or(0, |_| 1 << 4));
        quote!(#control.write(#bits | select);)
    } else {
        let toggle = output.map_or(0, |output| 0x40 >> (2 * output));
        let (first, first_bits) = (format_ident!("TCCR{timer}A"), binary(restart_a | toggle));
        let bits = (restart != 0).then(|| binary(restart)).into_iter();
        quote!(#first.write(#first_bits); #control.write(#(#bits |)* select);)
    };
    quote!(#counts #(#own_count.write(24);)* #modes)
}
