//! The clock: its timer, and the interrupt in which inputs are read.

use boardsmith_dsl::{Chip, Hertz, Timer};
use proc_macro2::TokenStream;
use quote::quote;

use super::avr::timer::Periodic;
use super::tokens::number;
use super::{Target, Unit};

/// On a slow chip, a beat lasts longer than a millisecond so that its handler leaves time over.
const SHORTEST_BEAT: u32 = 2_000;

pub(super) fn beat(chip: &'static Chip, timer: &'static Timer, clock: Hertz) -> Periodic {
    Periodic::new(chip, timer, (clock.0 / 1_000).max(SHORTEST_BEAT))
}

/// The type `Time`, and the timer's handler.
pub(super) fn items(target: &Target, units: &[Unit]) -> TokenStream {
    let beat = &target.beat;
    let (hertz, counts, prescaler) = (
        number(target.hertz()),
        number(beat.counts),
        number(beat.prescaler),
    );
    let (counter, vector) = (beat.counter(), beat.vector());
    let misses_beats = units
        .iter()
        .any(|unit| unit.driver.cost.interrupts_off > beat.cycles() / 2);
    let work = units.iter().map(|unit| &unit.driver.every_beat);
    let work = quote!(#(#work)*);
    let count = if super::tokens::names(&work).contains("beats") {
        quote!(let beats = Time::beat();)
    } else {
        quote!(Time::beat();)
    };
    quote! {
        /// The chip's clock, and the timer that keeps its time.
        pub struct Time;
        impl Clock for Time {
            const HZ: u32 = #hertz;
            const COUNTER: avr::Register = #counter;
            const COUNTS: u16 = #counts;
            const PRESCALER: u16 = #prescaler;
            const MISSES_BEATS: bool = #misses_beats;
        }

        interrupt!(#vector, every_beat);

        #[inline(always)]
        fn every_beat() {
            #count
            #work
        }
    }
}
