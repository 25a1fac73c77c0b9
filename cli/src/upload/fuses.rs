//! The fuses that give a chip the clock that its board names.

use boardsmith_dsl::{Board, Chip, Diagnostic, Hertz};

/// Serial programming on, JTAG and the debug wire off, start at address 0.
const HIGH: u8 = 0xD9;
/// In the ATmega8's high fuse; 0 gives a crystal the full swing that it needs above 8 MHz.
const CKOPT: u8 = 0x10;
/// In the high fuse; 1 starts the program, not a bootloader.
const BOOTRST: u8 = 0x01;

/// A new chip runs at this clock, from its own oscillator.
const FACTORY_CLOCK: Hertz = Hertz::mega(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fuses {
    low: u8,
    high: u8,
    /// Left alone if `None`.
    extended: Option<u8>,
    needs_crystal: bool,
}

impl Fuses {
    /// For an upload through a programmer, which erases any bootloader.
    pub fn of(board: &Board, chip: &Chip) -> Self {
        if let Some(arduino) = board.arduino() {
            let [low, high, extended] = arduino.fuses;
            return Self {
                low,
                high: high | BOOTRST,
                extended: Some(extended),
                needs_crystal: true,
            };
        }
        // Chips with a clock prescaler divide one 8 MHz oscillator; the ATmega8 has four.
        let has_prescaler = chip.signature != [0x1E, 0x93, 0x07];
        let internal = |low| Self {
            low,
            high: HIGH,
            extended: None,
            needs_crystal: false,
        };
        let crystal = |low, high| Self {
            low,
            high,
            extended: None,
            needs_crystal: true,
        };
        match (has_prescaler, board.clock.0) {
            (true, 1_000_000) => internal(0x62),
            (true, 8_000_000) => internal(0xE2),
            (true, ..3_000_000) => crystal(0xFB, HIGH),
            (true, ..8_000_000) => crystal(0xFD, HIGH),
            (true, _) => crystal(0xFF, HIGH),
            (false, 1_000_000) => internal(0xE1),
            (false, 2_000_000) => internal(0xE2),
            (false, 4_000_000) => internal(0xE3),
            (false, 8_000_000) => internal(0xE4),
            (false, _) => crystal(0xFF, HIGH & !CKOPT),
        }
    }

    /// avrdude's `-U` operations; the clock's fuse last.
    pub fn writes(&self) -> Vec<String> {
        let all = [
            ("efuse", self.extended),
            ("hfuse", Some(self.high)),
            ("lfuse", Some(self.low)),
        ];
        all.into_iter()
            .filter_map(|(name, value)| Some(format!("{name}:w:0x{:02X}:m", value?)))
            .collect()
    }

    /// What the owner of a bare chip has to know when the fuses are left alone.
    pub fn reminder(&self, board: &Board, chip: &Chip) -> Option<Diagnostic> {
        if board.arduino().is_some() || board.clock == FACTORY_CLOCK {
            return None;
        }
        let source = if self.needs_crystal {
            format!(
                "the fuses select a crystal: without one of {} wired to it, the chip will no longer answer",
                board.clock
            )
        } else {
            "the fuses select the chip's own oscillator".to_owned()
        };
        Some(
            Diagnostic::warning(format!(
                "`{}` runs at {}, and a new {} runs at {FACTORY_CLOCK} until its fuses are written",
                board.name, board.clock, chip.title
            ))
            .note(source)
            .help(format!(
                "for a new chip, add `--fuses` once to write low 0x{:02X} and high 0x{:02X}",
                self.low, self.high
            )),
        )
    }
}
