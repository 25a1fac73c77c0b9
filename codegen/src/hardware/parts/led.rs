//! A single LED.

use boardsmith_dsl::{Led, Pin};
use quote::quote;

use crate::hardware::{Context, Driver, Emit, Probe, Rest};

impl Emit for Led {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        vec![(self.pin, Rest::opposite(self.active))]
    }

    fn driver(&self, cx: &Context) -> Driver {
        let (pin, lamp) = (cx.active_pin(self.pin, self.active), cx.field());
        Driver {
            field: Some(quote!(parts::led::Led<#pin>)),
            standby: quote!(#lamp.set(false);),
            ..Driver::default()
        }
    }

    fn probes(&self, _cx: &Context) -> Vec<Probe> {
        vec![Probe::Lamp]
    }
}
