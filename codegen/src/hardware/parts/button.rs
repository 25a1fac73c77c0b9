//! Push buttons, which are debounced together in one loop.

use std::time::Duration;

use boardsmith_dsl::{Button, ChipPin, Config, Level, Part, Pin, Pull};
use proc_macro2::TokenStream;
use quote::quote;

use crate::hardware::driver::Cost;
use crate::hardware::sampler::{self, Reading};
use crate::hardware::tokens::{self, number};
use crate::hardware::{Context, Driver, Emit, Probe, Rest, Service, Target};

/// The cycles that reading and debouncing one contact take.
pub(super) const CONTACT_CYCLES: u32 = 24;

/// The debounce time of the contacts that have no key for it.
pub(super) const DEBOUNCE: Duration = Duration::from_millis(20);

const SHORTEST_PRESS: Duration = Duration::from_millis(30);

impl Emit for Button {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        let rest = if self.pull == Pull::Internal {
            Rest::PulledUp
        } else {
            Rest::Floating
        };
        vec![(self.pin, rest)]
    }

    fn driver(&self, cx: &Context) -> Driver {
        let index = number(
            buttons(cx)
                .iter()
                .take_while(|(part, _)| part.id != cx.part.id)
                .count(),
        );
        Driver {
            field: Some(quote!(contact::Contacts<buttons::State, #index>)),
            ..Driver::default()
        }
    }

    fn readings(&self, cx: &Context) -> Vec<Reading> {
        Reading::contact(cx, self.pin, self.pull == Pull::Internal)
            .into_iter()
            .collect()
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        vec![Probe::Key {
            name: cx.part.name.clone(),
            key: 0,
        }]
    }
}

/// For how long a contact is ignored after an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Deafness {
    time: Duration,
    is_sampled: bool,
}

impl Deafness {
    /// A reading by the ADC may be some milliseconds old, and so from the middle of the bounce.
    fn of(target: &Target, pin: Pin, wanted: Duration) -> Self {
        let is_sampled = Reading::contact(target, pin, false).is_some();
        let time = if is_sampled {
            wanted.max(DEBOUNCE)
        } else {
            wanted
        };
        Self { time, is_sampled }
    }

    /// `Contact::sample`'s last two. While beats are missed the ADC stands still too, so those do not count for it.
    fn arguments(self, target: &Target) -> TokenStream {
        let debounce = debounce(target, self.time);
        if self.is_sampled {
            quote!(1, #debounce)
        } else {
            quote!(beats, #debounce)
        }
    }
}

/// The buttons in use, those with the same debounce time side by side.
fn buttons<'a>(target: &Target<'a>) -> Vec<(&'a Part, &'a Button)> {
    let mut buttons: Vec<_> = target
        .used_parts()
        .filter_map(|part| match &part.config {
            Config::Button(button) => Some((part, button)),
            _ => None,
        })
        .collect();
    buttons.sort_by_key(|(_, button)| Deafness::of(target, button.pin, button.debounce));
    buttons
}

pub(crate) fn service(target: &Target) -> Option<Service> {
    let buttons = buttons(target);
    if buttons.is_empty() {
        return None;
    }
    let mut first = 0;
    let mut every_beat = TokenStream::new();
    let deafness = |button: &Button| Deafness::of(target, button.pin, button.debounce);
    let groups = buttons
        .chunk_by(|a, b| deafness(a.1) == deafness(b.1))
        .flat_map(|same| same.chunks(8));
    for group in groups {
        let closed = mask(
            group
                .iter()
                .map(|(_, button)| is_closed(target, button.pin, button.active)),
        );
        let (from, to) = (number(first), number(first + group.len()));
        let deafness = deafness(group[0].1).arguments(target);
        every_beat.extend(quote! {
            #closed
            contact::sample_all(&buttons::STATE[#from..#to], closed, #deafness);
        });
        first += group.len();
    }
    Some(Service {
        name: "buttons",
        summary: "The contacts of all buttons.",
        pins: Vec::new(),
        driver: Driver {
            items: contacts(buttons.len()),
            every_beat,
            cost: cost(target, CONTACT_CYCLES * buttons.len() as u32),
            ..Driver::default()
        },
    })
}

/// The cost of keys that take `cycles` of each beat. A press may hide in a time with interrupts off.
pub(super) fn cost(target: &Target, cycles: u32) -> Cost {
    Cost {
        every_beat: cycles,
        deadline: Some((target.cycles(SHORTEST_PRESS), "short presses")),
        ..Cost::default()
    }
}

/// The `State` of `count` contacts.
pub(super) fn contacts(count: usize) -> TokenStream {
    let count = number(count);
    tokens::state(
        &quote!([contact::Contact; #count]),
        &quote!([const { contact::Contact::new() }; #count]),
    )
}

/// A debounce time in beats, as `Contact::sample` takes it.
pub(super) fn debounce(target: &Target, time: Duration) -> proc_macro2::Literal {
    number(
        target
            .cycles(time)
            .div_ceil(target.beat.cycles())
            .saturating_sub(1)
            .min(255),
    )
}

/// Whether a contact is at its `active` level.
pub(super) fn is_closed(target: &Target, pin: Pin, active: Level) -> TokenStream {
    sampler::is_closed(target, pin, active).unwrap_or_else(|| {
        let not = (active == Level::Low).then(|| quote!(!));
        let name = target.pin(pin);
        if pin.chip().is_some() {
            quote!(#not #name::is_high())
        } else {
            quote!(#not <#name>::is_high())
        }
    })
}

/// The contact of the button on `pin`, if one is in use.
pub(super) fn contact_on(target: &Target, pin: ChipPin) -> Option<TokenStream> {
    let index = number(
        buttons(target)
            .iter()
            .position(|(_, button)| button.pin == pin.into())?,
    );
    Some(quote!(buttons::STATE[#index]))
}

/// Debounces the switch of a joystick or an encoder, which is key 4.
pub(super) fn sample_press(cx: &Context, press: Option<Pin>) -> Option<TokenStream> {
    let (module, closed) = (cx.module(), is_closed(cx, press?, Level::Low));
    let deafness = Deafness::of(cx, press?, DEBOUNCE).arguments(cx);
    Some(quote!(#module::STATE[4].sample(#closed, #deafness);))
}

pub(super) fn probe_press(cx: &Context, press: Option<Pin>) -> Option<Probe> {
    press.map(|_| Probe::Key {
        name: cx.name_of("press"),
        key: 4,
    })
}

/// Declares `closed`, with a bit for each condition from the lowest on.
pub(super) fn mask(conditions: impl Iterator<Item = TokenStream>) -> TokenStream {
    let bits = (0..8).map(|bit| tokens::binary(1 << bit));
    let tests = conditions
        .zip(bits)
        .map(|(test, bit)| quote!(if #test { closed |= #bit; }));
    quote!(let mut closed = 0; #(#tests)*)
}
