//! A contact that ends standby.

use std::collections::BTreeSet;

use boardsmith_dsl::{ChipPin, Config, Level, Pin, Wake};
use proc_macro2::TokenStream;
use quote::quote;

use super::button::{self, DEBOUNCE};
use crate::hardware::avr::{self, Sleep};
use crate::hardware::tokens::binary;
use crate::hardware::{Context, Driver, Emit, Probe, Rest, Service, Target};

impl Emit for Wake {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        vec![(self.pin.into(), Rest::PulledUp)]
    }

    fn driver(&self, cx: &Context) -> Driver {
        if !is_probed(self, cx) {
            return Driver::default();
        }
        let (module, debounce) = (cx.module(), button::debounce(cx, DEBOUNCE));
        let closed = button::is_closed(cx, self.pin.into(), Level::Low);
        Driver {
            items: button::contacts(1),
            field: Some(quote!(contact::Contacts<State>)),
            every_beat: quote!(#module::STATE[0].sample(#closed, beats, #debounce);),
            ..Driver::default()
        }
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        is_probed(self, cx)
            .then(|| Probe::Key {
                name: cx.part.name.clone(),
                key: 0,
            })
            .into_iter()
            .collect()
    }
}

/// A contact cannot be seen while its pin grounds a pot.
fn is_probed(wake: &Wake, cx: &Context) -> bool {
    cx.usage.selftest && !cx.rest(wake.pin).is_output()
}

/// The pins that end standby, if the program uses that.
pub(super) fn pins(target: &Target) -> BTreeSet<ChipPin> {
    let contacts = target
        .board
        .parts
        .iter()
        .filter_map(|part| match &part.config {
            Config::Wake(wake) if target.usage.standby => Some(wake.pin),
            _ => None,
        });
    contacts.collect()
}

/// The register that enables external interrupts, and the bit of INT0 in it.
fn enabling(target: &Target) -> (TokenStream, u8) {
    if target.chip.register("EIMSK").is_some() {
        (quote!(EIMSK), 0)
    } else {
        (quote!(GICR), 6)
    }
}

/// The contacts' interrupts.
pub(crate) fn service(target: &Target) -> Option<Service> {
    let interrupts = pins(target)
        .into_iter()
        .filter_map(|pin| target.chip.interrupt(pin));
    let vectors: Vec<_> = interrupts
        .map(|number| avr::vector(target.chip, &[&format!("INT{number}")]))
        .collect();
    let (register, _) = enabling(target);
    let driver = Driver {
        items: quote!(#(masking_interrupt!(#vectors, #register);)*),
        ..Driver::default()
    };
    let summary = "The interrupts that end standby.";
    (!vectors.is_empty()).then_some(Service {
        name: "waking",
        summary,
        pins: Vec::new(),
        driver,
    })
}

/// Sleeps until a contact closes, with interrupts off before and after. A contact that is closed
/// already ends it at once.
pub(crate) fn power_down(target: &Target) -> Option<TokenStream> {
    let pins = pins(target);
    let is_open = pins
        .iter()
        .map(|&pin| target.pin(pin))
        .map(|pin| quote!(#pin::is_high()));
    let all_open = is_open.reduce(|all, one| quote!(#all && #one))?;
    let grounds = pins
        .iter()
        .filter(|&&pin| target.rest(pin).is_output())
        .map(|&pin| target.pin(pin));
    let grounds: Vec<_> = grounds.collect();
    let rise = (!grounds.is_empty()).then(|| quote!(Time::delay_us::<90>();));
    // The press that chose standby must not end it, and the one that ends it is no move.
    let keys: Vec<_> = pins
        .iter()
        .filter_map(|&pin| Some((target.pin(pin), button::contact_on(target, pin)?)))
        .collect();
    let releases = keys
        .iter()
        .map(|(pin, _)| quote!(parts::wake::await_release::<#pin, Time>();));
    let contacts = keys.iter().map(|(_, contact)| contact);

    let (register, first_bit) = enabling(target);
    let interrupts = pins.iter().filter_map(|&pin| target.chip.interrupt(pin));
    let mask = binary(interrupts.map(|number| 1 << (first_bit + number)).sum());
    let deepest = avr::sleep_mode(target, Sleep::PowerDown);

    // A ground becomes an input before it goes high, and low before it becomes an output again: a
    // coin would short a high output.
    Some(quote! {
        #(#grounds::make_input(); #grounds::set_high();)*
        #rise
        #(#releases)*
        #deepest
        #register.write(#mask);
        while #register.read() != 0 && #all_open {
            avr::sleep();
        }
        #register.write(0);
        #(#contacts.forget();)*
        #(#grounds::set_low(); #grounds::make_output();)*
    })
}
