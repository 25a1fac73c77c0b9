//! An analog thumb stick.

use boardsmith_dsl::{Joystick, Pin};
use quote::quote;

use super::button::{self, CONTACT_CYCLES, DEBOUNCE};

use crate::hardware::sampler::{self, Reading};
use crate::hardware::tokens::number;
use crate::hardware::{Context, Driver, Emit, Probe, Rest};

const SAMPLES: u8 = 4;

impl Emit for Joystick {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        self.press
            .iter()
            .map(|&press| (press, Rest::PulledUp))
            .collect()
    }

    fn readings(&self, cx: &Context) -> Vec<Reading> {
        let axes = [self.x, self.y].map(|pin| Reading {
            is_key: true,
            ..Reading::level(cx, pin, SAMPLES)
        });
        axes.into_iter()
            .chain(
                self.press
                    .and_then(|press| Reading::contact(cx, press, true)),
            )
            .collect()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let (module, debounce) = (cx.module(), button::debounce(cx, DEBOUNCE));
        let axes = [(self.x, self.reverse_x, 0), (self.y, self.reverse_y, 2)].map(|(pin, reverse, first)| {
            let (levels, first, end) = (sampler::levels(cx, pin, reverse), number(first), number(first + 2));
            quote! {
                let level = <#levels as analog::Levels>::level(0);
                parts::joystick::sample_axis(&#module::STATE[#first..#end], level, beats, #debounce);
            }
        });
        let press = button::sample_press(cx, self.press);
        Driver {
            items: button::contacts(5),
            field: Some(quote!(contact::Contacts<State>)),
            every_beat: quote!(#(#axes)* #press),
            cost: button::cost(cx, 5 * CONTACT_CYCLES + 150),
            ..Driver::default()
        }
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        let axes = [("x", self.x), ("y", self.y)].map(|(axis, pin)| Probe::Gauge {
            name: cx.name_of(axis),
            pin,
        });
        let keys = (0..)
            .zip(["left", "right", "up", "down"])
            .map(|(key, way)| Probe::Key {
                name: cx.name_of(way),
                key,
            });
        keys.chain(button::probe_press(cx, self.press))
            .chain(axes)
            .collect()
    }
}
