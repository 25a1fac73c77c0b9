//! The most current that a board's LEDs can draw.

use crate::{Board, Config, Milliamps, PartId};

/// A lamp behind 220 ohms at 5 V.
const LAMP: u32 = 15;
/// A WS2812 that is dark, and what full white adds to that.
const WS2812_DARK: u32 = 1;
const WS2812_WHITE: u32 = 60;
/// A MAX7219 that is dark, and its eight segments at 40 mA.
const MAX7219_DARK: u32 = 8;
const MAX7219_LIT: u32 = 320;
/// One LED of a multiplexed matrix, of which one column is lit at a time.
const MATRIX_ROW: u32 = 10;

/// What one part draws with every LED fully lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    pub part: PartId,
    pub worst: Milliamps,
    /// The highest `brightness` at which the board stays within its `supply`, if it has one and any does.
    pub brightness_that_fits: Option<u8>,
}

impl Board {
    /// The worst current of each part that has LEDs.
    pub fn led_current(&self) -> Vec<Draw> {
        draws(
            self.parts.iter().map(|part| (part.id, &part.config)),
            self.supply,
        )
    }
}

pub(crate) fn draws<'a>(
    parts: impl Iterator<Item = (PartId, &'a Config)>,
    supply: Option<Milliamps>,
) -> Vec<Draw> {
    let lit: Vec<_> = parts
        .filter_map(|(part, config)| Some((part, config, milliamps(config, None)?)))
        .collect();
    let total: u32 = lit.iter().map(|&(.., worst)| worst).sum();
    let draw = |&(part, config, worst): &(PartId, &Config, u32)| {
        let brightest = match config {
            Config::Ws2812(_) => Some(1..=u8::MAX),
            Config::Max7219(_) => Some(0..=15),
            _ => None,
        };
        let fits = |&level: &u8| {
            milliamps(config, Some(level))
                .zip(supply)
                .is_some_and(|(own, supply)| total - worst + own <= supply.0)
        };
        Draw {
            part,
            worst: Milliamps(worst),
            brightness_that_fits: brightest.and_then(|levels| levels.rev().find(fits)),
        }
    };
    lit.iter().map(draw).collect()
}

fn milliamps(config: &Config, brightness: Option<u8>) -> Option<u32> {
    let level = |own: u8| u32::from(brightness.unwrap_or(own));
    Some(match config {
        Config::Led(_) => LAMP,
        Config::LedMatrix(matrix) => MATRIX_ROW * u32::from(matrix.size.height),
        Config::Ws2812(panel) => (panel.size.area()
            * (WS2812_DARK * 255 + WS2812_WHITE * level(panel.brightness)))
        .div_ceil(255),
        // Intensity n lights a digit for 2n + 1 of 32 parts of the time.
        Config::Max7219(chain) => {
            chain.size.area() / 64
                * (MAX7219_DARK + MAX7219_LIT * (2 * level(chain.brightness) + 1) / 32)
        }
        _ => return None,
    })
}
