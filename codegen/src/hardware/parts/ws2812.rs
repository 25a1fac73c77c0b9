//! A chain of WS2812 pixels.

use boardsmith_dsl::{Pin, Ws2812};
use quote::quote;

use super::display;
use crate::hardware::driver::Cost;
use crate::hardware::tokens::number;
use crate::hardware::{Context, Driver, Emit, Rest};

/// Of counting down the latch.
const BEAT_CYCLES: u32 = 7;

impl Emit for Ws2812 {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        vec![(self.data.into(), Rest::Low)]
    }

    fn driver(&self, cx: &Context) -> Driver {
        let (data, pixels, module) = (cx.pin(self.data), cx.field(), cx.module());
        let grid = display::grid(self.size, self.layout, self.origin, self.axis);
        let (order, brightness) = (self.order.channels().map(number), number(self.brightness));
        // A bit takes 1.25 us, to the nearest cycle.
        let cycles = self.size.area() * 24 * ((cx.hertz() + 400_000) / 800_000);
        let bytes = number(self.size.area().div_ceil(2));
        let items = quote! {
            boardsmith_kit::flash! {
                static PALETTE: [u8; 48] = parts::ws2812::palette([#(#order),*], #brightness);
            }
            static LATCH: Shared<u8> = Shared::new(0);

            pub struct Wiring;
            impl parts::ws2812::Wiring for Wiring {
                type Clock = Time;
                type Data = #data;
                #grid
                fn palette() -> *const u8 {
                    PALETTE.start()
                }
                fn latch() -> &'static Shared<u8> {
                    &LATCH
                }
            }
        };
        Driver {
            items,
            field: Some(quote!(parts::ws2812::Ws2812<Wiring, #bytes>)),
            start: quote!(#pixels.start();),
            standby: quote!(#pixels.standby();),
            every_beat: quote!(#module::Driver::beat();),
            cost: Cost {
                interrupts_off: cycles,
                every_beat: BEAT_CYCLES,
                ..Cost::default()
            },
            ..Driver::default()
        }
    }
}
