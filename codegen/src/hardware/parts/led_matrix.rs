//! A matrix of plain LEDs: its tables, its timer and its multiplex interrupt.

mod lanes;
mod routine;

use boardsmith_dsl::{Config, LedMatrix, Level, PartId, Pin, ShiftChip};
use proc_macro2::TokenStream;
use quote::quote;

use self::lanes::Lanes;
use self::routine::{Routine, levels_name};
use crate::hardware::avr::timer::Periodic;
use crate::hardware::driver::Cost;
use crate::hardware::tokens::{hex, ident, number};
use crate::hardware::{Context, Driver, Emit, Rest, Target};

/// Frames a second: as a rule, and where that would take too much of the CPU.
const USUAL_RATE: u32 = 125;
const LEAST_RATE: u32 = 85;
/// Twice a blink.
const BLINK_CHANGES_A_SECOND: u32 = 4;

/// Whether a matrix's interrupt drives this chain of shift registers, so that nothing else may.
pub(super) fn scanned(target: &Target, chain: PartId) -> bool {
    target.used_parts().any(|part| match &part.config {
        Config::LedMatrix(matrix) => lines(matrix).any(|(pin, _)| is_on(pin, chain)),
        _ => false,
    })
}

fn is_on(pin: Pin, chain: PartId) -> bool {
    matches!(pin, Pin::Expander { part, .. } if part == chain)
}

/// The rows and columns, each with the level that lights it.
fn lines(matrix: &LedMatrix) -> impl Iterator<Item = (Pin, Level)> {
    let rows = matrix.rows.iter().map(|&pin| (pin, matrix.row_active));
    rows.chain(
        matrix
            .columns
            .iter()
            .map(|&pin| (pin, matrix.column_active)),
    )
}

impl Emit for LedMatrix {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        lines(self)
            .map(|(pin, active)| (pin, Rest::opposite(active)))
            .collect()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let Some(claim) = cx.board.ledger.timer_of(cx.part.id) else {
            return Driver::default();
        };
        let lanes = Lanes::new(cx, self);
        let routine = |blink_rate| Routine::new(cx, &lanes, self.column_active, blink_rate);
        let (slots, cycles) = (u32::from(lanes.slots), routine(0).cycles);
        let period_at = |rate: u32| cx.hertz() / (rate * slots);
        let wanted = period_at(USUAL_RATE)
            .max(4 * cycles)
            .min(period_at(LEAST_RATE));
        let at_percent = |percent: u32| Periodic::new(cx.chip, claim.timer, wanted * percent / 100);
        let mut timers = (90..=100).rev().map(at_percent);
        let timer = timers
            .find(|timer| drifts(timer.cycles() * slots, cx.beat.cycles()))
            .unwrap_or_else(|| at_percent(100));
        let period = timer.cycles();
        let frames = (cx.hertz() / (period * slots)).max(1);
        let steps =
            routine(((256 * BLINK_CHANGES_A_SECOND + frames / 2) / frames).clamp(1, 255)).steps;

        let shifted = lanes.chains.iter().filter(|_| !lanes.walks);
        let names = shifted.clone().map(|chain| ident(&levels_name(chain)));
        let modules = shifted.map(|chain| cx.module_of(chain.part));
        let (wiring, vector) = (wiring(cx, self, &lanes), timer.vector());
        let items = quote! {
            #wiring
            multiplex!(#vector, SCAN, [#(#steps),*] #(, #names = #modules::STATE)*);
        };
        let (cells, matrix) = (number(lanes.cells()), cx.field());
        let flush = flush(cx, self, &lanes);
        let (configure, stop) = (timer.configure(), timer.stop());
        Driver {
            items,
            field: Some(quote!(parts::led_matrix::LedMatrix<Wiring, #cells>)),
            start: quote!(#flush #configure),
            run: timer.run(),
            standby: quote!(#matrix.darken(); #stop),
            cost: Cost {
                interrupt: Some((cycles, period)),
                deadline: Some((period, "its even brightness")),
                ..Cost::default()
            },
            ..Driver::default()
        }
    }
}

/// Whether the clock's beat falls elsewhere in each of four frames in a row. In step with the
/// frames, its handler would always delay the same column, and leave that one dimmer.
fn drifts(frame: u32, beat: u32) -> bool {
    (1..=3).all(|frames| (beat / 10..=beat - beat / 10).contains(&(frames * frame % beat)))
}

/// The tables, the frame that the interrupt shows, and the driver's `Wiring`.
fn wiring(cx: &Context, matrix: &LedMatrix, lanes: &Lanes) -> TokenStream {
    let table = |name: &str, pins: &[Pin]| {
        let (name, length) = (ident(name), number(pins.len()));
        let lines = pins.iter().map(|&pin| hex(lanes.line(cx, pin)));
        quote!(boardsmith_kit::flash! { static #name: [u16; #length] = [#(#lines),*]; })
    };
    let rows = table("ROWS", &matrix.rows);
    let columns = (!lanes.walks).then(|| table("COLUMNS", &matrix.columns));
    let column = (!lanes.walks).then(|| {
        quote! {
            fn column(x: u8) -> Option<parts::led_matrix::Line> {
                Some(parts::led_matrix::Line(COLUMNS.get(x)))
            }
        }
    });
    let (slot_table, slot) = slots(&lanes.slot_of);
    let (width, height) = (number(matrix.size.width), number(matrix.size.height));
    let (slots, cells) = (number(lanes.slots), number(lanes.cells()));
    quote! {
        #rows
        #columns
        #slot_table
        static SCAN: parts::led_matrix::Scan<#cells> = parts::led_matrix::Scan::new();

        pub struct Wiring;
        impl parts::led_matrix::Wiring<#cells> for Wiring {
            const WIDTH: u8 = #width;
            const HEIGHT: u8 = #height;
            const SLOTS: u8 = #slots;
            fn scan() -> &'static parts::led_matrix::Scan<#cells> {
                &SCAN
            }
            fn slot(x: u8) -> u8 {
                #slot
            }
            fn row(y: u8) -> parts::led_matrix::Line {
                parts::led_matrix::Line(ROWS.get(y))
            }
            #column
        }
    }
}

/// The expression for the slot of column `x`, and the table that it needs if columns are out of order.
fn slots(slot_of: &[u8]) -> (Option<TokenStream>, TokenStream) {
    let length = number(slot_of.len());
    if slot_of.iter().copied().eq(0..slot_of.len() as u8) {
        (None, quote!(x))
    } else if slot_of.iter().copied().eq((0..slot_of.len() as u8).rev()) {
        let last = number(slot_of.len() - 1);
        (None, quote!(#last - x))
    } else {
        let slots = slot_of.iter().map(|&slot| number(slot));
        let table = quote!(boardsmith_kit::flash! { static SLOTS: [u8; #length] = [#(#slots),*]; });
        (Some(table), quote!(SLOTS.get(x)))
    }
}

/// A walking bit needs a chain with no other in it, and a 4094 that passes on what it holds.
fn flush(cx: &Context, matrix: &LedMatrix, lanes: &Lanes) -> Option<TokenStream> {
    let wiring = lanes.chains.first().filter(|_| lanes.walks)?.wiring;
    let (data, clock, latch) = (
        cx.pin(wiring.data),
        cx.pin(wiring.clock),
        cx.pin(wiring.latch),
    );
    let (idle, outputs) = (matrix.column_active == Level::Low, number(lanes.slots));
    let open = (wiring.chip == ShiftChip::Hc4094).then(|| quote!(#latch::set_high();));
    Some(quote! {
        #data::set(#idle);
        parts::led_matrix::flush::<#clock>(#outputs);
        #open
    })
}
