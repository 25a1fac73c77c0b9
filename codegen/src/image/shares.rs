//! Tells which source each byte of flash came from.
//!
//! Link-time optimisation inlines drivers, views and the game into a few functions, so symbols
//! say little. The line tables still know each instruction's file.

use std::collections::BTreeMap;

use gimli::{Dwarf, EndianSlice, LittleEndian, Unit};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use super::Image;

type Reader<'a> = EndianSlice<'a, LittleEndian>;

impl Image<'_> {
    /// The bytes of flash by owner, as `owner_of` names the owner of a source file or of a
    /// table's path in its crate. Code with no owner, such as `core`'s, counts for the code that it
    /// was inlined after. The rest is left out.
    pub fn shares<O: Ord + Clone>(&self, owner_of: fn(&str) -> Option<O>) -> BTreeMap<O, u32> {
        let mut shares = BTreeMap::new();
        // An image without readable line tables has no shares, which the report shows as such.
        let _ = self.code_shares(owner_of, &mut shares);
        let stored = |symbol: &object::read::elf::ElfSymbol32<_>| {
            let section = symbol
                .section_index()
                .and_then(|index| self.elf.section_by_index(index).ok());
            symbol.kind() == SymbolKind::Data
                && section.is_some_and(|section| !section.kind().is_bss())
        };
        for table in self.elf.symbols().filter(stored) {
            let name = format!(
                "{:#}",
                rustc_demangle::demangle(table.name().unwrap_or_default())
            );
            let path = super::without_generics(&name)
                .replacen("::", "/src/", 1)
                .replace("::", "/");
            if let Some(owner) = owner_of(&path) {
                *shares.entry(owner).or_default() += table.size() as u32;
            }
        }
        shares
    }

    fn code_shares<O: Ord + Clone>(
        &self,
        owner_of: fn(&str) -> Option<O>,
        shares: &mut BTreeMap<O, u32>,
    ) -> gimli::Result<()> {
        let dwarf = Dwarf::load(|id| {
            let data = self
                .elf
                .section_by_name(id.name())
                .and_then(|section| section.data().ok());
            gimli::Result::Ok(EndianSlice::new(data.unwrap_or_default(), LittleEndian))
        })?;
        let mut sizes: BTreeMap<u64, u32> = self
            .functions()
            .filter(|function| function.size > 0 && function.address > 0)
            .map(|function| (function.address.into(), function.size))
            .collect();
        let mut units = dwarf.units();
        while let Some(header) = units.next()? {
            for function in functions(&dwarf, &dwarf.unit(header)?, owner_of)? {
                // The linker shortens calls without telling the line table, so scale to the real size.
                let Some(size) = sizes.remove(&function.start) else {
                    continue;
                };
                for (owner, bytes) in function.bytes {
                    let scaled = bytes * u64::from(size) / function.length.max(1);
                    *shares.entry(owner).or_default() += scaled as u32;
                }
            }
        }
        Ok(())
    }
}

/// One function as the line table has it.
struct Lines<O> {
    start: u64,
    length: u64,
    bytes: BTreeMap<O, u64>,
}

fn functions<O: Ord + Clone>(
    dwarf: &Dwarf<Reader>,
    unit: &Unit<Reader>,
    owner_of: fn(&str) -> Option<O>,
) -> gimli::Result<Vec<Lines<O>>> {
    let Some(program) = unit.line_program.clone() else {
        return Ok(Vec::new());
    };
    let mut owners = BTreeMap::new();
    for index in 0..=program.header().file_names().len() as u64 {
        let Some(file) = program.header().file(index) else {
            continue;
        };
        let mut path = String::new();
        for part in file
            .directory(program.header())
            .into_iter()
            .chain([file.path_name()])
        {
            path = format!(
                "{path}/{}",
                dwarf.attr_string(unit, part)?.to_string_lossy()
            );
        }
        owners.extend(owner_of(&path.replace('\\', "/")).map(|owner| (index, owner)));
    }

    let (mut functions, mut current, mut owner) = (Vec::new(), None, None);
    let mut rows = program.rows();
    while let Some((_, row)) = rows.next_row()? {
        let function = current.get_or_insert_with(|| Lines {
            start: row.address(),
            length: 0,
            bytes: BTreeMap::new(),
        });
        let length = row.address().saturating_sub(function.start);
        if let Some(owner) = owner {
            *function.bytes.entry(O::clone(owner)).or_default() +=
                length.saturating_sub(function.length);
        }
        function.length = length;
        owner = owners.get(&row.file_index()).or(owner);
        if row.end_sequence() {
            functions.extend(current.take());
            owner = None;
        }
    }
    Ok(functions)
}
