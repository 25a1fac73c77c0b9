//! What the compiler has to be told about each kind of base.

use boardsmith_dsl::{Base, Chip};

/// What code is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Platform {
    Avr(&'static Chip),
    Browser,
}

impl Platform {
    pub fn of(base: Base) -> Self {
        base.chip().map_or(Self::Browser, Self::Avr)
    }

    /// The name of its folders in the cache.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avr(chip) => chip.name,
            Self::Browser => "wasm32",
        }
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::Avr(_) => "avr-none",
            Self::Browser => "wasm32-unknown-unknown",
        }
    }

    /// rustc's flags for `core` and for everything else.
    pub fn target_flags(self) -> Vec<String> {
        match self {
            // A jump table would be copied to RAM, and would hide its targets from the stack bound.
            Self::Avr(chip) => vec![
                format!("-Ctarget-cpu={}", chip.name),
                "-Cjump-tables=no".into(),
            ],
            Self::Browser => Vec::new(),
        }
    }

    /// rustc's further flags for a firmware.
    pub fn firmware_flags(self) -> &'static [&'static str] {
        match self {
            Self::Avr(_) => &[
                "-Clink-arg=-mrelax",
                // Their `memcpy` and division are assembly, a tenth the size of Rust's own.
                "-lc",
                "-lgcc",
                // With all the room that it can address, the linker takes an image that is too
                // large, and we can say what fills it.
                "-Clink-arg=-Wl,--defsym=__TEXT_REGION_LENGTH__=0x400000",
                "-Clink-arg=-Wl,--defsym=__DATA_REGION_LENGTH__=0xfe00",
            ],
            Self::Browser => &[],
        }
    }
}
