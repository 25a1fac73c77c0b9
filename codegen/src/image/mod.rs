//! Reads a linked AVR image: its bytes, its sizes and its stack.

mod arguments;
mod instruction;
mod shares;
mod stack;

use boardsmith_dsl::{Chip, Diagnostic};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SectionKind};

use self::instruction::Code;
use self::stack::{Depth, Obstacle, Walker};
use crate::report::Frame;

/// The linker puts RAM at this address, above any flash.
const RAM_BASE: u32 = 0x80_0000;
/// A chip with no more flash than this reaches all of it with `rjmp`, and has no `jmp` or `call`.
const SHORT_JUMP_RANGE: u32 = 8192;

/// A linked image.
pub(crate) struct Image<'a> {
    elf: ElfFile32<'a, Endianness>,
    chip: &'static Chip,
    /// What is written to the chip, from address 0.
    pub flash: Vec<u8>,
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8], chip: &'static Chip) -> Result<Self, Diagnostic> {
        let damaged = || Diagnostic::error("the linker's image is not a valid ELF file");
        let elf = ElfFile32::<Endianness>::parse(bytes).map_err(|_| damaged())?;
        let endian = elf.endian();
        let mut flash = Vec::new();
        for segment in elf.elf_program_headers() {
            let (start, data) = (
                segment.p_paddr(endian),
                segment.data(endian, bytes).map_err(|()| damaged())?,
            );
            if segment.p_type(endian) == object::elf::PT_LOAD
                && start < RAM_BASE
                && !data.is_empty()
            {
                let range = start as usize..start as usize + data.len();
                flash.resize(flash.len().max(range.end), 0xff);
                flash[range].copy_from_slice(data);
            }
        }
        Ok(Self { elf, chip, flash })
    }

    /// The image as Intel HEX, which is what programmers take.
    pub fn hex(&self) -> String {
        const LINE: usize = 16;
        let mut records = Vec::new();
        for (bank, bytes) in (0..).zip(self.flash.chunks(1 << 16)) {
            if bank > 0 {
                records.push(ihex::Record::ExtendedLinearAddress(bank));
            }
            let lines = (0..=u16::MAX).step_by(LINE).zip(bytes.chunks(LINE));
            records.extend(lines.map(|(offset, line)| ihex::Record::Data {
                offset,
                value: line.into(),
            }));
        }
        records.push(ihex::Record::EndOfFile);
        ihex::create_object_file_representation(&records)
            .expect("the records are short and end once")
    }

    /// The bytes of RAM that variables and constants take.
    pub fn static_ram(&self) -> u32 {
        let ram = u64::from(RAM_BASE)..u64::from(RAM_BASE) + (1 << 16);
        let sections = self
            .elf
            .sections()
            .filter(|section| ram.contains(&section.address()));
        sections.map(|section| section.size() as u32).sum()
    }

    /// The calls that take the most stack, with interrupts on top; or why there is no bound.
    pub fn deepest_chain(&self) -> Result<Vec<Frame>, String> {
        let mut walker = Walker::new(self.code(), self.return_address());
        let mut depth = |entry| {
            walker
                .depth(entry)
                .map_err(|obstacle| self.explain(obstacle))
        };
        let main = self.functions().find(|function| function.name == "main");
        let program = depth(main.ok_or("the image has no `main`")?.address)?;
        let handlers = self
            .functions()
            .filter(|function| vector_number(function.name).is_some());
        let handlers: Vec<_> = handlers
            .map(|handler| depth(handler.address))
            .collect::<Result<_, _>>()?;

        // A handler that lets interrupts in can have all the others on top of it.
        let (mut stacked, closed): (Vec<_>, Vec<_>) = handlers
            .into_iter()
            .partition(|depth| depth.enables_interrupts);
        stacked.extend(closed.into_iter().max_by_key(Depth::bytes));
        let chain = [program]
            .into_iter()
            .chain(stacked)
            .flat_map(|depth| depth.chain);
        Ok(chain
            .map(|(address, bytes)| Frame {
                function: self.name_at(address),
                bytes,
            })
            .collect())
    }

    /// Refuses a `jmp` or a `call` on a chip that has neither. simavr would run it, and the chip not.
    pub fn check_jumps(&self) -> Result<(), Diagnostic> {
        let mut functions = self
            .functions()
            .filter(|_| self.chip.flash <= SHORT_JUMP_RANGE);
        let jumps_far = |function: &Function| {
            self.code()
                .has_long_jump(function.address..function.address + function.size)
        };
        let Some(function) = functions.find(jumps_far) else {
            return Ok(());
        };
        let message = format!(
            "`{}` uses `jmp` or `call`, which the {} does not have",
            self.name_at(function.address),
            self.chip.title
        );
        Err(Diagnostic::error(message)
            .code("instruction")
            .help("in assembly, write `rjmp` or `rcall`"))
    }

    /// Refuses a function that takes arguments on the stack where a return address has three bytes:
    /// the compiler counts on two, and reads them one byte off.
    pub fn check_arguments(&self) -> Result<(), Diagnostic> {
        let mut functions = self.functions().filter(|_| self.return_address() == 3);
        let is_miscompiled = |function: &Function| {
            arguments::are_on_the_stack(
                self.code(),
                function.address..function.address + function.size,
            )
        };
        let Some(function) = functions.find(is_miscompiled) else {
            return Ok(());
        };
        let message = format!(
            "`{}` takes more than 18 bytes of arguments, which the compiler gets wrong on the {}",
            self.name_at(function.address),
            self.chip.title
        );
        Err(Diagnostic::error(message).code("instruction").help(
            "pass some of them in a struct, by reference, or mark the function `#[inline(always)]`",
        ))
    }

    /// The bytes that a call pushes.
    fn return_address(&self) -> u8 {
        if self.chip.flash > 1 << 17 { 3 } else { 2 }
    }

    fn code(&self) -> Code<'_> {
        Code {
            bytes: &self.flash,
            flash: self.chip.flash,
        }
    }

    /// The symbols in flash, less the tables and the weak stand-ins for unused interrupts.
    fn functions(&self) -> impl Iterator<Item = Function<'a>> {
        self.elf.symbols().filter_map(|symbol| {
            let section = self.elf.section_by_index(symbol.section_index()?).ok()?;
            let name = symbol.name().ok().filter(|name| !name.is_empty())?;
            let stand_in = symbol.is_weak() && vector_number(name).is_some();
            let is_code =
                section.kind() == SectionKind::Text && symbol.kind() != object::SymbolKind::Data;
            (is_code && !stand_in).then(|| Function {
                name,
                address: symbol.address() as u32,
                size: symbol.size() as u32,
            })
        })
    }

    fn name_at(&self, address: u32) -> String {
        let here = self
            .functions()
            .filter(|function| function.address == address);
        let Some(Function { name, .. }) = here.max_by_key(|function| function.size) else {
            return format!("{address:#06x}");
        };
        match vector_number(name).and_then(|number| self.chip.vectors.get(number)) {
            Some(vector) => format!("interrupt {vector}"),
            None => without_generics(&format!("{:#}", rustc_demangle::demangle(name))),
        }
    }

    fn explain(&self, obstacle: Obstacle) -> String {
        let (address, reason) = match obstacle {
            Obstacle::Recursion(address) => (address, "is recursive"),
            Obstacle::Indirect(address) => (address, "calls through a pointer"),
            Obstacle::Untracked(address) => (address, "moves the stack by an unknown amount"),
        };
        format!("`{}` {reason}", self.name_at(address))
    }
}

struct Function<'a> {
    name: &'a str,
    address: u32,
    size: u32,
}

fn vector_number(symbol: &str) -> Option<usize> {
    symbol.strip_prefix("__vector_")?.parse().ok()
}

/// Shortens `<a::B<C> as d::E>::f::<G>` to `a::B::f`.
fn without_generics(name: &str) -> String {
    let (mut short, mut depth) = (String::new(), 0_u32);
    for c in name
        .strip_prefix('<')
        .unwrap_or(name)
        .replace(" as ", "<")
        .chars()
    {
        match c {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ if depth == 0 => short.push(c),
            _ => {}
        }
    }
    short.replace("::::", "::").trim_end_matches(':').into()
}
