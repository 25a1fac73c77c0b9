//! A potentiometer.

use boardsmith_dsl::{Pin, Pot};
use quote::quote;

use crate::hardware::sampler::{self, Reading};
use crate::hardware::{Context, Driver, Emit, Probe, Rest};

impl Emit for Pot {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        self.ground
            .iter()
            .map(|&ground| (ground.into(), Rest::Low))
            .collect()
    }

    fn readings(&self, cx: &Context) -> Vec<Reading> {
        vec![Reading::level(cx, self.pin, self.samples)]
    }

    fn driver(&self, cx: &Context) -> Driver {
        let level = sampler::levels(cx, self.pin, self.reverse);
        // Its track would draw current all through standby. A wake contact sees to its own pin.
        let is_wake = |pin| super::wake::pins(cx).contains(&pin);
        let ground = self
            .ground
            .filter(|&pin| !is_wake(pin))
            .map(|pin| cx.pin(pin));
        let (standby, resume) = (ground.iter(), ground.iter());
        Driver {
            field: Some(quote!(parts::pot::Pot<#level>)),
            standby: quote!(#(#standby::make_input();)*),
            resume: quote!(#(#resume::make_output();)*),
            ..Driver::default()
        }
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        vec![Probe::Dial {
            name: cx.part.name.clone(),
            pin: self.pin,
        }]
    }
}
