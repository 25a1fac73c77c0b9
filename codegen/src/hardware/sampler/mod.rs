//! The ADC's schedule and interrupt, which read all analog inputs and all behind multiplexers.

mod route;
mod schedule;

use std::collections::BTreeMap;
use std::time::Duration;

use boardsmith_dsl::{Level, Pin};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub(crate) use route::Route;
pub(crate) use schedule::Schedule;
use schedule::{Source, Step, WASTE};

use super::driver::Cost;
use super::tokens::{self, binary, doc, hex, number};
use super::{Driver, Service, Target, avr};

/// In a selftest every level is the sum of this many conversions, so that one loop can print them.
pub(crate) const SELFTEST_SAMPLES: u8 = 4;

/// `ADMUX`: the supply is the reference.
const AVCC: u8 = 1 << 6;
/// `ADCSRB`: channels 8 to 15.
const MUX5: u8 = 1 << 3;
/// `ADCSRA`: enable, start and interrupt.
const CONVERT: u8 = 0b1100_1000;

/// An input that a part wants read again and again.
pub(crate) struct Reading {
    pub pin: Pin,
    pub sense: Sense,
    /// The wait after a multiplexer has switched to it.
    pub settle: Duration,
    /// Whether a short press on it must be seen, however long the rest of the round takes.
    pub is_key: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    Level { samples: u8 },
    Contact { pull_up: bool },
}

impl Reading {
    /// Enough for a source of 30 kilohms.
    const SETTLE: Duration = Duration::from_micros(50);

    pub(crate) fn level(target: &Target, pin: Pin, samples: u8) -> Self {
        let samples = if target.usage.selftest {
            SELFTEST_SAMPLES
        } else {
            samples
        };
        Self {
            pin,
            sense: Sense::Level { samples },
            settle: Self::SETTLE,
            is_key: false,
        }
    }

    /// `None` for a contact that can be read at any moment without the sampler.
    pub(crate) fn contact(target: &Target, pin: Pin, pull_up: bool) -> Option<Self> {
        let route = Route::to(target.board, pin)?;
        let is_direct = route.lines.is_empty() && route.end.port_bit().is_some();
        (!is_direct).then_some(Self {
            pin,
            sense: Sense::Contact { pull_up },
            settle: Self::SETTLE,
            is_key: true,
        })
    }
}

/// The `analog::Levels` of the inputs that a part asked for, from `first` on.
pub(crate) fn levels(target: &Target, first: Pin, is_reversed: bool) -> TokenStream {
    let input = &target.schedule().inputs[&first];
    let (first, slots, samples) = (
        number(input.slots.start),
        number(input.slots.len()),
        number(input.samples),
    );
    let levels = quote!(analog::Averages<sampler::State, #first, #slots, #samples>);
    if is_reversed {
        quote!(analog::Reversed<#levels>)
    } else {
        levels
    }
}

/// Whether a contact that the sampler reads is closed. Until it has been read it counts as held.
pub(crate) fn is_closed(target: &Target, pin: Pin, active: Level) -> Option<TokenStream> {
    let input = target.schedule().inputs.get(&pin)?;
    let slot = number(input.slots.start);
    let test = match (input.source, active) {
        (Source::Adc(_), Level::Low) => quote!(|reading| reading < 512),
        (Source::Adc(_), Level::High) => quote!(|reading| reading >= 512),
        (Source::Port(_, bit), _) => {
            let (mask, is) = (
                binary(1 << bit),
                if active == Level::Low {
                    quote!(==)
                } else {
                    quote!(!=)
                },
            );
            quote!(|port| port & #mask #is 0)
        }
    };
    Some(quote!(analog::sum::<sampler::State>(#slot).is_none_or(#test)))
}

/// The columns that a board's rows need.
struct Layout {
    digital: bool,
    bank: bool,
    /// The mask of the lines on each port.
    ports: BTreeMap<char, u8>,
}

impl Layout {
    fn of(steps: &[Step]) -> Self {
        let mut ports = BTreeMap::new();
        for (port, bit) in steps
            .iter()
            .flat_map(|step| step.lines.keys())
            .filter_map(|line| line.port_bit())
        {
            *ports.entry(port).or_default() |= 1 << bit;
        }
        Self {
            digital: steps
                .iter()
                .any(|step| matches!(step.source, Source::Port(..))),
            bank: steps
                .iter()
                .any(|step| matches!(step.source, Source::Adc(8..))),
            ports,
        }
    }

    /// A row's `settings`, as the driver's `Row` describes them.
    fn settings(&self, ending: Option<&Step>, next: &Step) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.digital {
            let address = match ending.map(|step| step.source) {
                Some(Source::Port(address, _)) => address,
                _ => 0,
            };
            bytes.extend(address.to_le_bytes());
        }
        let channel = match next.source {
            Source::Adc(channel) => channel,
            Source::Port(..) => 0,
        };
        bytes.push(AVCC | (channel % 8));
        bytes.extend(self.bank.then_some(if channel < 8 { 0 } else { MUX5 }));
        let high = || {
            next.lines
                .iter()
                .filter(|line| *line.1)
                .filter_map(|line| line.0.port_bit())
        };
        for &port in self.ports.keys() {
            bytes.push(
                high()
                    .filter(|line| line.0 == port)
                    .map(|(_, bit)| 1 << bit)
                    .sum(),
            );
        }
        bytes.push((next.conversions - 1) as u8);
        bytes
    }
}

/// The static `ROWS`. Its first row is used once, to enter the round.
fn rows(target: &Target, steps: &[Step], layout: &Layout) -> TokenStream {
    let rows = (0..=steps.len()).map(|index| {
        let (ending, next) = (index.checked_sub(1).map(|index| &steps[index]), index % steps.len());
        let step = &steps[next];
        let verb = if step.slot == WASTE { "Waits for" } else { "Reads" };
        let summary = doc(&format!("{verb} {} ({}x).", target.board.pin_name(step.pin), step.conversions));
        let settings = layout.settings(ending, step).into_iter().map(hex);
        let (next, slot) = (number(next + 1), number(ending.map_or(WASTE, |step| step.slot)));
        quote!(avr::sampler::Row { #summary settings: [#(#settings),*], next: &ROWS[#next], slot: &STATE[#slot] })
    });
    let (width, count) = (
        number(layout.settings(None, &steps[0]).len()),
        number(steps.len() + 1),
    );
    quote! {
        #[allow(unused_doc_comments, reason = "they say what each row starts")]
        #[unsafe(link_section = ".progmem.data")]
        pub static ROWS: [avr::sampler::Row<#width>; #count] = [#(#rows),*];
    }
}

pub(super) fn service(target: &Target) -> Option<Service> {
    let schedule = target.schedule();
    let steps = &schedule.steps;
    if steps.is_empty() {
        return None;
    }
    let layout = Layout::of(steps);
    let slots = number(schedule.slots);
    let state = tokens::state(
        &quote!([Shared<u16>; #slots]),
        &quote!([const { Shared::new(0) }; #slots]),
    );
    let rows = rows(target, steps, &layout);
    let vector = avr::vector(target.chip, &["ADC"]);
    let convert = binary(CONVERT | schedule.prescaler.ilog2() as u8);
    let spare = target
        .chip
        .register("GPIOR0")
        .map(|_| quote!(GPIOR0, GPIOR1, GPIOR2));
    let bank = layout.bank.then(|| quote!(ADCSRB));
    let ports = layout.ports.keys().map(|port| format_ident!("PORT{port}"));
    let masks = layout.ports.values().map(|&mask| binary(mask));
    let sums = steps
        .iter()
        .any(|step| step.slot != WASTE && step.conversions > 1);
    let (digital, reference) = (layout.digital, binary(AVCC));
    let step_end = 50 + 7 * layout.ports.len() as u32 + if digital { 24 } else { 0 };
    let cycles = 50 + step_end * steps.len() as u32 / schedule.conversions();
    let driver = Driver {
        items: quote! {
            #state
            #rows
            sampler!(
                #vector, (ADCL, ADCSRA, ADMUX), spare[#spare], bank[#bank], ports[#((#ports, #masks)),*],
                convert = #convert, sums = #sums, digital = #digital
            );
        },
        start: quote! {
            avr::sampler::begin(&sampler::ROWS[0]);
            ADMUX.write(#reference);
        },
        run: quote!(ADCSRA.write(#convert);),
        standby: quote!(ADCSRA.write(0);),
        cost: Cost {
            interrupt: Some((cycles, schedule.conversion_cycles())),
            ..Cost::default()
        },
        ..Driver::default()
    };
    Some(Service {
        name: "sampler",
        summary: "What the ADC reads, and in which order.",
        pins: Vec::new(),
        driver,
    })
}
