//! A field with a light sensor under each cell.

use boardsmith_dsl::{Level, LightGrid, Pin};
use quote::quote;

use crate::hardware::sampler::{self, Reading};
use crate::hardware::tokens::number;
use crate::hardware::{Context, Driver, Emit, Probe, Rest};

/// The time between two looks at the field: more often would only cost cycles, and the clock's
/// moments come round again after 2.56 s.
const LOOK_MICROS: (u64, u64) = (15_000, 2_000_000);

impl Emit for LightGrid {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn readings(&self, cx: &Context) -> Vec<Reading> {
        let sensor = |&pin| Reading {
            settle: self.settle,
            ..Reading::level(cx, pin, self.samples)
        };
        self.cells.iter().flatten().map(sensor).collect()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let levels = sampler::levels(cx, self.cells[0][0], self.covered == Level::High);
        let round = cx.schedule().round_cycles() * 1_000_000 / u64::from(cx.hertz());
        let (cells, round) = (
            number(self.size.area()),
            number(round.clamp(LOOK_MICROS.0, LOOK_MICROS.1)),
        );
        let grid = cx.field();
        Driver {
            field: Some(quote!(parts::light_grid::LightGrid<#levels, Time, #cells, #round>)),
            service: quote!(#grid.service();),
            ..Driver::default()
        }
    }

    fn probes(&self, cx: &Context) -> Vec<Probe> {
        let cells = (1..).zip(&self.cells).flat_map(|(row, pins)| {
            (0..).zip(pins).map(move |(column, &pin)| {
                (
                    format!("{} {}{row}", cx.part.name, column_name(column)),
                    pin,
                )
            })
        });
        vec![Probe::Stones {
            cells: cells.collect(),
        }]
    }
}

/// A to Z, then AA, AB and so on.
fn column_name(column: u16) -> String {
    let letter = |index: u16| char::from(b'A' + (index % 26) as u8);
    (column / 26)
        .checked_sub(1)
        .map(letter)
        .into_iter()
        .chain([letter(column)])
        .collect()
}
