//! Firmware images: ELF and Intel hex.

use std::ops::Range;
use std::path::Path;

use object::elf::{EM_AVR, PT_LOAD};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader};
use object::{LittleEndian, Object, ObjectSymbol};

use crate::Fault;

/// Where the linker puts RAM; EEPROM and the fuses follow it.
const RAM_BASE: u64 = 0x80_0000;

/// The contents of a chip's flash, and the names that the linker gave to addresses.
#[derive(Clone, Debug, Default)]
pub struct Image {
    pub(crate) segments: Vec<(usize, Vec<u8>)>,
    pub(crate) start: u32,
    symbols: Vec<Symbol>,
}

/// A function or a variable of an ELF image.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Demangled, without the hash.
    pub name: String,
    /// Byte addresses in flash, or in data space if `in_ram`.
    pub addresses: Range<u32>,
    pub in_ram: bool,
}

impl Image {
    /// An erased chip.
    pub fn blank() -> Self {
        Self::default()
    }

    /// Reads an ELF or Intel hex file, whatever its name.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Fault> {
        let path = path.as_ref();
        std::fs::read(path)
            .map_err(|error| Fault::new(error.to_string()))
            .and_then(|bytes| Self::parse(&bytes))
            .map_err(|fault| Fault::new(format!("cannot load `{}`: {fault}", path.display())))
    }

    /// Takes the contents of an ELF or Intel hex file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let image = if bytes.starts_with(b"\x7fELF") {
            Self::from_elf(bytes).ok_or_else(|| {
                Fault::new(
                    "it is damaged, or no program for an AVR; build it again for the board's chip",
                )
            })?
        } else {
            Self::from_hex(
                &boardsmith_dsl::decode(bytes)
                    .unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned()),
            )?
        };
        if image.segments.is_empty() {
            return Err(Fault::new(
                "it holds no code; give the linked `.elf` or its `.hex`",
            ));
        }
        Ok(image)
    }

    /// Adds a bootloader. The chip then starts at the bootloader's lowest address, as with BOOTRST programmed.
    #[must_use]
    pub fn with_bootloader(mut self, bootloader: &Self) -> Self {
        let start = bootloader
            .segments
            .iter()
            .map(|(address, _)| *address)
            .min();
        self.start = start.unwrap_or(0) as u32;
        self.segments.extend_from_slice(&bootloader.segments);
        self
    }

    /// Every symbol, by address. A hex file has none.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.name == name)
    }

    fn from_elf(bytes: &[u8]) -> Option<Self> {
        let file = ElfFile32::<LittleEndian>::parse(bytes).ok()?;
        if file.elf_header().e_machine(LittleEndian) != EM_AVR {
            return None;
        }
        let mut image = Self::blank();
        for header in file.elf_program_headers() {
            let address = header.p_paddr(LittleEndian);
            let data = header.data(LittleEndian, bytes).ok()?;
            if header.p_type(LittleEndian) == PT_LOAD
                && u64::from(address) < RAM_BASE
                && !data.is_empty()
            {
                image.segments.push((address as usize, data.to_vec()));
            }
        }
        for symbol in file
            .symbols()
            .filter(|symbol| symbol.section_index().is_some())
        {
            let name = symbol.name().unwrap_or_default();
            let start = (symbol.address() % RAM_BASE) as u32;
            if !name.is_empty() {
                image.symbols.push(Symbol {
                    name: format!("{:#}", rustc_demangle::demangle(name)),
                    addresses: start..start.saturating_add(symbol.size() as u32),
                    in_ram: symbol.address() >= RAM_BASE,
                });
            }
        }
        image
            .symbols
            .sort_by_key(|symbol| (symbol.in_ram, symbol.addresses.start, symbol.addresses.end));
        Some(image)
    }

    fn from_hex(text: &str) -> Result<Self, Fault> {
        let mut image = Self::blank();
        let mut base = 0;
        for (number, line) in (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty())
        {
            let record = line
                .is_ascii()
                .then(|| ihex::Record::from_record_string(line).ok());
            match record.flatten() {
                Some(ihex::Record::Data { offset, value }) if base < RAM_BASE as usize => {
                    image.segments.push((base + usize::from(offset), value));
                }
                Some(ihex::Record::ExtendedSegmentAddress(segment)) => {
                    base = usize::from(segment) << 4
                }
                Some(ihex::Record::ExtendedLinearAddress(upper)) => base = usize::from(upper) << 16,
                Some(ihex::Record::EndOfFile) => return Ok(image),
                Some(_) => {}
                None => {
                    return Err(Fault::new(format!(
                        "it is no ELF file, and line {number} is no Intel hex record; give the compiled `.elf` or `.hex`"
                    )));
                }
            }
        }
        Err(Fault::new(
            "it ends before its end-of-file record; build or copy it again",
        ))
    }
}
