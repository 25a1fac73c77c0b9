//! A one-colour OLED panel on I2C.

use boardsmith_dsl::{Pin, Rotation, Size, Ssd1306};
use quote::quote;

use super::display;
use crate::hardware::tokens::{hex, number};
use crate::hardware::{Context, Driver, Emit, Rest};

/// The columns of the controller's memory.
const COLUMNS: u16 = 128;

impl Emit for Ssd1306 {
    /// Its pins are the bus's.
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let setup: Vec<_> = setup(self).into_iter().map(hex).collect();
        let (length, address) = (number(setup.len()), hex(self.address));
        let (width, height) = (number(self.size.width), number(self.size.height));
        let (first_column, is_sideways) = (number(first_column(self)), self.rotation.swaps_axes());
        let items = quote! {
            boardsmith_kit::flash! {
                static SETUP: [u8; #length] = [#(#setup),*];
            }

            pub struct Wiring;
            impl parts::ssd1306::Wiring for Wiring {
                type Bus = i2c::Unit;
                const ADDRESS: u8 = #address;
                const WIDTH: u8 = #width;
                const HEIGHT: u8 = #height;
                const FIRST_COLUMN: u8 = #first_column;
                const IS_SIDEWAYS: bool = #is_sideways;
                const SETUP_LENGTH: u8 = #length;
                fn setup(index: u8) -> u8 {
                    SETUP.get(index)
                }
            }
        };
        display::driver(cx, quote!(parts::ssd1306::Ssd1306<Wiring>), items)
    }
}

fn mirrors_columns(panel: &Ssd1306) -> bool {
    matches!(panel.rotation, Rotation::Deg90 | Rotation::Deg180)
}

/// Narrow glass is centred in the memory, but for that of 96 columns.
fn first_column(panel: &Ssd1306) -> u16 {
    let spare = COLUMNS - panel.size.width;
    match panel.size.width {
        96 if mirrors_columns(panel) => spare,
        96 => 0,
        _ => spare / 2,
    }
}

/// The commands that leave the controller ready, and its display off.
fn setup(panel: &Ssd1306) -> Vec<u8> {
    let Size { width, height } = panel.size;
    let mirrors_rows = panel.rotation.quarter_turns() >= 2;
    let is_strip = width >= 4 * height;
    #[rustfmt::skip]
    let mut commands = vec![
        0xAE,                                       // display off
        0xD5, 0x80,                                 // the oscillator's usual rate
        0xA8, height as u8 - 1,                     // rows to scan
        0xD3, 0x00,                                 // no vertical offset
        0x40,                                       // begin at row 0
        0x20, 0x00,                                 // fill a window page by page
        if mirrors_columns(panel) { 0xA0 } else { 0xA1 },
        if mirrors_rows { 0xC0 } else { 0xC8 },
        0xDA, if is_strip { 0x02 } else { 0x12 },   // rows wired in sequence, or from both sides
        0x81, if is_strip { 0x8F } else { 0xCF },   // contrast
        0xD9, 0xF1,                                 // precharge, for the internal pump
        0xDB, 0x40,                                 // level of a row that is not selected
        0xA4,                                       // show the memory
        0xA6,                                       // not inverted
        0x2E,                                       // not scrolling
    ];
    if width == 72 {
        // These modules have no resistor to set the current by.
        commands.extend([0xAD, 0x30]);
    }
    commands
}
