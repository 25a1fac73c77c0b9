//! Puts the parts' shares together into `board.rs`.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::doc;
use super::{Driver, Target, Unit, avr, clock, parts};

pub(super) fn emit(target: &Target, units: &[Unit]) -> TokenStream {
    let board = board(target, units);
    let clock = clock::items(target, units);
    let modules = units.iter().map(module);
    let body = quote! {
        #board

        /// Tells the bench of a step that the program takes. On a chip it does nothing.
        #[inline(always)]
        pub fn trace(kind: u8, value: u8) {
            avr::trace(EEARL, EEDR, kind, value);
        }

        #clock
        #(#modules)*
    };
    let declarations = avr::declarations(target, &body);
    quote! {
        #![allow(dead_code, unused_imports, reason = "a program need not use all that its board offers")]

        use boardsmith_drivers::{avr::PortPin as _, *};

        #body
        #declarations
    }
}

fn module(unit: &Unit) -> TokenStream {
    let Driver { items, field, .. } = &unit.driver;
    if items.is_empty() && field.is_none() {
        return TokenStream::new();
    }
    let (name, summary, field) = (&unit.module, doc(&unit.summary), field.iter());
    quote! {
        #summary
        pub mod #name {
            use super::*;
            #(pub type Driver = #field;)*
            #items
        }
    }
}

fn board(target: &Target, units: &[Unit]) -> TokenStream {
    let all = |phase: fn(&Driver) -> &TokenStream| -> TokenStream {
        units
            .iter()
            .map(|unit| phase(&unit.driver).clone())
            .collect()
    };
    let with_field = || units.iter().filter(|unit| unit.driver.field.is_some());
    let fields: Vec<_> = with_field().map(|unit| &unit.field).collect();
    let modules: Vec<_> = with_field().map(|unit| &unit.module).collect();
    let ports = avr::ports(
        target,
        units.iter().flat_map(|unit| unit.pins.iter().copied()),
    );
    let (start, run, service) = (
        all(|it| &it.start),
        all(|it| &it.run),
        all(|it| &it.service),
    );
    let (set_beat, run_beat, stop_beat) = (
        target.beat.configure(),
        target.beat.run(),
        target.beat.stop(),
    );
    // No interrupt has been enabled yet, but a bus may use its own to start a part.
    let interrupts = (!start.is_empty()).then(|| quote!(avr::enable_interrupts();));
    let allow_idle = avr::sleep_mode(target, avr::Sleep::Idle);
    let standby = parts::wake::power_down(target).map(|power_down| {
        // A part stops before the bus or the expander that it needs for that.
        let standby: TokenStream = units
            .iter()
            .rev()
            .map(|unit| unit.driver.standby.clone())
            .collect();
        let resume = all(|it| &it.resume);
        quote! {
            /// Powers down until the wake contact closes. No time passes meanwhile.
            #[inline(always)]
            pub fn standby(&mut self) {
                avr::disable_interrupts();
                #stop_beat
                #standby
                #power_down
                #resume
                self.run();
            }
        }
    });
    let summary = doc(&format!(
        "The parts of `{}` that the program uses.",
        target.board.name
    ));
    quote! {
        #summary
        pub struct Board {
            #(pub #fields: #modules::Driver,)*
            _ticker_: clock::Ticker,
        }

        impl Board {
            pub const fn new() -> Self {
                Self { #(#fields: #modules::Driver::NEW,)* _ticker_: clock::Ticker::NEW }
            }

            /// Sets the pins, starts the parts and switches interrupts on.
            #[inline(always)]
            pub fn start(&mut self) {
                #ports
                #interrupts
                #start
                #set_beat
                self.run();
            }

            fn run(&mut self) {
                #run
                #run_beat
                #allow_idle
                avr::enable_interrupts();
            }

            /// The parts' background work, for each turn of the main loop.
            #[inline(always)]
            pub fn service(&mut self) {
                #service
            }

            /// True once for each 10 ms that have passed.
            #[inline(always)]
            pub fn take_tick(&mut self) -> bool {
                self._ticker_.take_tick()
            }

            /// Sleeps until the inputs have been read again.
            #[inline(always)]
            pub fn idle(&mut self) {
                self._ticker_.idle();
            }

            /// A number that depends on the moment at which it is asked for.
            #[inline(always)]
            pub fn entropy(&self) -> u16 {
                Time::entropy()
            }

            #standby
        }
    }
}
