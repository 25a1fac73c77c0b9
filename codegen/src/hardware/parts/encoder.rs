//! A rotary encoder.

use std::time::Duration;

use boardsmith_dsl::{Encoder, Level, Pin};
use quote::quote;

use super::button::{self, CONTACT_CYCLES};
use crate::hardware::driver::Cost;
use crate::hardware::sampler::Reading;
use crate::hardware::tokens::number;
use crate::hardware::{Context, Driver, Emit, Probe, Rest};

/// One phase may go unseen, and a briskly turned knob has one each 2 ms.
const DEADLINE: Duration = Duration::from_millis(3);

impl Emit for Encoder {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        let pins = [self.a.into(), self.b.into()].into_iter().chain(self.press);
        pins.map(|pin| (pin, Rest::PulledUp)).collect()
    }

    fn readings(&self, cx: &Context) -> Vec<Reading> {
        self.press
            .and_then(|press| Reading::contact(cx, press, true))
            .into_iter()
            .collect()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let (module, contacts) = (cx.module(), button::contacts(5));
        let [a, b] = [self.a, self.b].map(|pin| button::is_closed(cx, pin.into(), Level::Low));
        let press = button::sample_press(cx, self.press);
        let edges = number(self.cycle.edges());
        Driver {
            items: quote! {
                #contacts
                pub static KNOB: parts::encoder::Quadrature<#edges> = parts::encoder::Quadrature::new();
            },
            field: Some(quote!(contact::Contacts<State>)),
            every_beat: quote! {
                #module::KNOB.sample(#a, #b, &#module::STATE[0], &#module::STATE[1]);
                #press
            },
            cost: Cost {
                every_beat: CONTACT_CYCLES + 30,
                deadline: Some((cx.cycles(DEADLINE), "detents of a quick turn")),
                ..Cost::default()
            },
            ..Driver::default()
        }
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        let detents = (0..).zip(["left", "right"]).map(|(key, way)| Probe::Key {
            name: cx.name_of(way),
            key,
        });
        detents.chain(button::probe_press(cx, self.press)).collect()
    }
}
