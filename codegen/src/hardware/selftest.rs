//! Emits the `main.rs` of `selftest` from the probes that a board's parts supply.

use boardsmith_dsl::{Board, Part, Pin};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Ident;

use super::sampler::SELFTEST_SAMPLES;
use super::tokens::{ident, number};
use super::{Probe, Target, Usage, parts};
use crate::plan::{Screen, Surface};
use crate::program;

/// The board's probes by kind, each with its name or its field of `Board`.
#[derive(Default)]
struct Probes {
    keys: Vec<(String, Ident, u8)>,
    dials: Vec<(String, Pin)>,
    gauges: Vec<(String, Pin)>,
    lamps: Vec<(String, Ident)>,
    speakers: Vec<Ident>,
    cells: Vec<String>,
    /// Each light grid, with the number of its first cell.
    grids: Vec<(Ident, usize)>,
}

impl Probes {
    fn of(target: &Target) -> Self {
        let mut probes = Self::default();
        for part in target.used_parts() {
            let supplied =
                parts::emitter(&part.config).map(|it| it.probes(&target.context(part.id)));
            supplied
                .into_iter()
                .flatten()
                .for_each(|probe| probes.add(target.board, part, probe));
        }
        probes
    }

    fn add(&mut self, board: &Board, part: &Part, probe: Probe) {
        let field = ident(&part.ident);
        // A reading behind a multiplexer is known by its channel too.
        let gauge = |name: String, pin: Pin| match board.pin_name(pin) {
            channel if pin.chip().is_none() && channel != name => {
                (format!("{name} ({channel})"), pin)
            }
            _ => (name, pin),
        };
        match probe {
            Probe::Key { name, key } => self.keys.push((name, field, key)),
            Probe::Gauge { name, pin } => self.gauges.push(gauge(name, pin)),
            Probe::Dial { name, pin } => self.dials.push(gauge(name, pin)),
            Probe::Lamp => self.lamps.push((part.name.clone(), field)),
            Probe::Speaker => self.speakers.push(field),
            Probe::Stones { cells } => {
                self.grids.push((field, self.cells.len()));
                self.cells
                    .extend(cells.iter().map(|(name, _)| name.clone()));
                self.gauges
                    .extend(cells.into_iter().map(|(name, pin)| gauge(name, pin)));
            }
        }
    }

    fn readings(&self) -> impl Iterator<Item = &(String, Pin)> {
        self.dials.iter().chain(&self.gauges)
    }

    /// A line for each name, in the order that the driver counts them.
    fn names(&self, board: &Board) -> String {
        let names = [&board.name]
            .into_iter()
            .chain(self.keys.iter().map(|key| &key.0))
            .chain(self.readings().map(|gauge| &gauge.0))
            .chain(self.lamps.iter().map(|lamp| &lamp.0))
            .chain(&self.cells);
        names
            .map(|name| name.replace(char::is_control, " ") + "\n")
            .collect()
    }

    /// The body of `Rig::key`, with an arm for each run of a part's keys.
    fn key(&self) -> TokenStream {
        let mut first = 0;
        let arms = self
            .keys
            .chunk_by(|a, b| a.1 == b.1 && a.2 + 1 == b.2)
            .map(|run| {
                let (field, lowest) = (&run[0].1, run[0].2);
                let (from, to) = (number(first), number(first + run.len()));
                let (indices, key) = match (run.len(), first.saturating_sub(lowest.into())) {
                    (1, _) => (quote!(#from), number(lowest).into_token_stream()),
                    (_, 0) => (quote!(#from..#to), quote!(key as u8)),
                    (_, offset) => {
                        let offset = number(offset);
                        (quote!(#from..#to), quote!((key - #offset) as u8))
                    }
                };
                first += run.len();
                quote!(#indices => Key::of(&mut self.board.#field, #key),)
            });
        quote!(match key { #(#arms)* _ => Key::default() })
    }
}

/// The type that draws a display's test pattern.
fn pattern(screen: Screen) -> TokenStream {
    match screen.surface {
        Surface::Dots { .. } => quote!(patterns::DotsPattern),
        Surface::Characters => quote!(patterns::CharactersPattern),
        Surface::Pages => quote!(patterns::PagesPattern),
        Surface::Panel => quote!(patterns::PanelPattern),
    }
}

/// The selftest's `main.rs`; empty for a board without a chip.
pub(crate) fn selftest(board: &Board) -> TokenStream {
    let usage = Usage::selftest(board);
    let Some(target) = Target::new(board, &usage) else {
        return TokenStream::new();
    };
    let probes = Probes::of(&target);
    let screens: Vec<_> = board.parts.iter().filter_map(Screen::of).collect();
    let patterns: Vec<_> = screens.iter().copied().map(pattern).collect();
    let rig = rig(&target, &probes, &screens);
    let (keys, gauges) = (number(probes.keys.len()), number(probes.readings().count()));
    let items = quote! {
        #[allow(unused_imports, reason = "not every board has every kind of part")]
        use boardsmith_drivers::{parts::serial::Port, selftest::*, *};

        struct Probes {
            board: &'static mut board::Board,
            #[allow(dead_code, reason = "a board may have no display")]
            patterns: (#(#patterns,)*),
        }

        #rig
    };
    let body = quote! {
        let mut probes = Probes { board, patterns: (#(#patterns::NEW,)*) };
        let mut selftest = Selftest::<#keys, #gauges>::NEW;
        selftest.start(&mut probes);
        loop {
            probes.board.service();
            if probes.board.take_tick() {
                selftest.tick(&mut probes);
            } else {
                probes.board.idle();
            }
        }
    };
    program::entry(&items, &body)
}

fn rig(target: &Target, probes: &Probes, screens: &[Screen]) -> TokenStream {
    let names = probes.names(target.board);
    let (length, names) = (number(names.len()), Literal::byte_string(names.as_bytes()));
    let (lamp_count, dials, key) = (
        number(probes.lamps.len()),
        number(probes.dials.len()),
        probes.key(),
    );
    let slots = probes
        .readings()
        .filter_map(|(_, pin)| target.schedule().inputs.get(pin));
    let slots: Vec<_> = slots.map(|input| number(input.slots.start)).collect();
    let (count, samples) = (number(slots.len()), number(SELFTEST_SAMPLES));
    let gauge = if slots.is_empty() {
        quote!(None)
    } else {
        quote! {
            boardsmith_kit::flash!(static SLOTS: [u16; #count] = [#(#slots),*];);
            analog::sum::<board::sampler::State>(SLOTS.get(gauge).into()).map(|sum| sum / #samples)
        }
    };
    let changes = probes.grids.iter().map(|(grid, first)| {
        let offset = (*first > 0).then(|| number(*first)).into_iter();
        quote! {
            if let Some((cell, sensed)) = self.board.#grid.take_change() {
                return Some((#(#offset +)* u16::from(cell), sensed));
            }
        }
    });
    let (lamps, lamp_numbers) = (
        probes.lamps.iter().map(|lamp| &lamp.1),
        (0..probes.lamps.len()).map(number),
    );
    let speakers = &probes.speakers;
    let displays = screens
        .iter()
        .map(|screen| ident(&target.board.part(screen.part).ident));
    let patterns = (0..screens.len()).map(syn::Index::from);
    let send = parts::serial::baud(target).map(|_| {
        quote! {
            while !board::serial::Port::try_send(byte) {
                self.board.service();
            }
        }
    });
    quote! {
        #[allow(unused_variables, reason = "not every board has every kind of part")]
        impl Rig for Probes {
            const LAMPS: u8 = #lamp_count;
            const DIALS: u16 = #dials;

            fn names(index: u16) -> u8 {
                boardsmith_kit::flash!(static NAMES: [u8; #length] = *#names;);
                NAMES.get(index)
            }

            fn key(&mut self, key: u16) -> Key {
                #key
            }

            fn gauge(gauge: u16) -> Option<u16> {
                #gauge
            }

            fn take_change(&mut self) -> Option<(u16, boardsmith_kit::Sensed)> {
                #(#changes)*
                None
            }

            fn signal(&mut self, lamp: u8, note: u8) {
                #(self.board.#lamps.set(lamp == #lamp_numbers);)*
                #(self.board.#speakers.play(note);)*
            }

            fn show(&mut self, live: &Live) {
                #(self.patterns.#patterns.tick(&mut self.board.#displays, live);)*
            }

            fn send(&mut self, byte: u8) {
                #send
            }
        }
    }
}
