//! A matrix of keys.

use std::collections::BTreeSet;

use boardsmith_dsl::{Keypad, Level, Pin};
use quote::quote;

use super::button::{self, DEBOUNCE};

use crate::hardware::tokens::{binary, number};
use crate::hardware::{Context, Driver, Emit, Probe, Rest};

impl Emit for Keypad {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        let rows = self.rows.iter().map(|&row| (row, Rest::Low));
        rows.chain(self.columns.iter().map(|&column| (column, Rest::PulledUp)))
            .collect()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let (module, debounce) = (cx.module(), button::debounce(cx, DEBOUNCE));
        let (contacts, columns) = (
            button::contacts(self.rows.len() * self.columns.len()),
            number(self.columns.len()),
        );
        let drive = self.rows.iter().zip(0..8).map(|(&row, bit)| {
            let (pin, mask) = (cx.pin(row), binary(1 << bit));
            match row {
                // A row that floats cannot be shorted to another through two keys.
                Pin::Chip(_) => {
                    quote!(if rows & #mask == 0 { #pin::make_input() } else { #pin::make_output() })
                }
                Pin::Expander { .. } => quote!(<#pin>::set(rows & #mask == 0);),
            }
        });
        let registers = self.columns.iter().filter_map(|column| match column {
            Pin::Expander { part, .. } => Some(cx.module_of(*part)),
            Pin::Chip(_) => None,
        });
        let registers = registers.collect::<BTreeSet<_>>().into_iter();
        let closed = button::mask(
            self.columns
                .iter()
                .map(|&column| button::is_closed(cx, column, Level::Low)),
        );
        Driver {
            items: quote! {
                #contacts
                pub static QUIET: Shared<u8> = Shared::new(0);
                pub struct Lines;
                impl parts::keypad::Wiring for Lines {
                    const COLUMNS: u8 = #columns;
                    fn drive(rows: u8) {
                        #(#drive)*
                    }
                    fn closed() -> u8 {
                        #(#registers::read();)*
                        #closed
                        closed
                    }
                }
            },
            field: Some(quote!(contact::Contacts<State>)),
            every_beat: quote!(parts::keypad::scan::<#module::Lines, Time>(&#module::STATE, &#module::QUIET, beats, #debounce);),
            // With no key down, which is nearly always.
            cost: button::cost(cx, 100),
            ..Driver::default()
        }
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        let labels = self.keys.iter().flatten();
        (0..)
            .zip(labels)
            .map(|(key, label)| Probe::Key {
                name: cx.name_of(label),
                key,
            })
            .collect()
    }
}
