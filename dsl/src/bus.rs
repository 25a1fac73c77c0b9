//! How parts reach the chip's buses.

use std::ops::RangeInclusive;

use crate::need::{Line, Need};
use crate::read::Reader;
use crate::suggest::listed;
use crate::{ChipPin, Diagnostic, Spanned};

/// The data and clock lines of an SPI part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpiLink {
    pub data: ChipPin,
    pub clock: ChipPin,
    /// Whether the chip's SPI unit drives them; otherwise the firmware toggles the pins itself.
    pub hardware: bool,
}

/// An output that changes too often to go through a shift register.
pub(crate) const FAST_OUTPUT: Need =
    Need::OUTPUT.on_chip("the line changes faster than an expander can follow");

impl Reader<'_> {
    /// Claims the keys `data` and `clock`, which default to the pins of the chip's SPI unit.
    pub fn spi(
        &mut self,
        data_terminal: &'static str,
        clock_terminal: &'static str,
    ) -> Option<SpiLink> {
        let unit = self.base().chip()?.spi;
        let first = self.wiring.claims.len();
        let mut line = |key, terminal, default, line| {
            if self.has(key) {
                return self.chip_pin(key, FAST_OUTPUT.on(line));
            }
            self.claim_fixed(terminal, default, FAST_OUTPUT.on(line));
            Some(default)
        };
        let data = line(
            "data",
            data_terminal,
            unit.mosi,
            Line::SpiData { hardware: false },
        );
        let clock = line(
            "clock",
            clock_terminal,
            unit.sck,
            Line::SpiClock { hardware: false },
        );
        let link = SpiLink {
            data: data?,
            clock: clock?,
            hardware: (data?, clock?) == (unit.mosi, unit.sck),
        };
        for claim in &mut self.wiring.claims[first..] {
            if let Line::SpiData { hardware } | Line::SpiClock { hardware } = &mut claim.need.line {
                *hardware = link.hardware;
            }
        }
        Some(link)
    }

    /// Claims the I2C bus and the address under a key. `usual` has the addresses that such a part can be set to.
    pub fn i2c(&mut self, key: &str, usual: &[RangeInclusive<u8>]) -> Option<u8> {
        let unit = self.base().chip()?.i2c;
        self.claim_fixed("SDA", unit.sda, Need::PULLED_UP.on(Line::Sda));
        self.claim_fixed("SCL", unit.scl, Need::PULLED_UP.on(Line::Scl));
        let address = self.get(key)?;
        self.wiring.address = Some(Spanned::new(address, self.span(key)));
        if !usual.iter().any(|range| range.contains(&address)) {
            let ranges = listed(
                usual
                    .iter()
                    .map(|range| format!("{:#04X} to {:#04X}", range.start(), range.end())),
                "or",
            );
            let warning = Diagnostic::warning(format!(
                "`{}` is unlikely to answer at address {address:#04X}",
                self.name.value
            ))
            .code("unusual_address")
            .at(
                self.span(key),
                format!("such a part can be set to {ranges}"),
            );
            self.report(warning.help("check the address; a hexadecimal one starts with `0x`"));
        }
        Some(address)
    }
}
