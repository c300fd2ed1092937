//! What an ELF file says about a running program: its symbols, source lines and call stack.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use addr2line::gimli;
use anyhow::{Context, Result};
use camino::Utf8Path;
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

/// A program's ELF file, read whole, so that later builds cannot change it.
pub struct Program {
    elf: Vec<u8>,
    symbols: HashMap<String, Range<u32>>,
    functions: Vec<(String, Range<u32>)>,
}

/// A place in the sources.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// As the compiler was given it, or as a `#line` directive says.
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

impl Program {
    /// Reads an ELF file.
    pub fn load(path: &Utf8Path) -> Result<Program> {
        let elf = std::fs::read(path).with_context(|| format!("cannot read {path}"))?;
        let file = object::File::parse(&*elf).with_context(|| format!("cannot read {path}"))?;
        let (mut symbols, mut functions) = (HashMap::new(), Vec::new());
        for symbol in file.symbols() {
            let range = symbol.address() as u32..(symbol.address() + symbol.size()) as u32;
            if symbol.kind() == SymbolKind::Text {
                functions.push((symbol.name()?.to_owned(), range.clone()));
            }
            symbols.insert(symbol.name()?.to_owned(), range);
        }
        Ok(Program { elf, symbols, functions })
    }

    /// The addresses that a symbol covers. C++ mangles names in namespaces, but not global ones.
    pub fn symbol(&self, name: &str) -> Result<Range<u32>> {
        self.symbols.get(name).cloned().with_context(|| format!("the program has no `{name}`"))
    }

    /// The names and addresses of the symbols that start with `prefix`, by name.
    pub fn symbols_with_prefix(&self, prefix: &str) -> Vec<(&str, u32)> {
        let found = self.symbols.iter().filter(|(name, _)| name.starts_with(prefix));
        let mut found: Vec<_> = found.map(|(name, range)| (name.as_str(), range.start)).collect();
        found.sort_unstable();
        found
    }

    /// Each function's mangled name and address.
    pub(crate) fn functions(&self) -> impl Iterator<Item = (&str, u32)> {
        self.functions.iter().map(|(name, range)| (name.as_str(), range.start))
    }

    /// The source lines of a call stack, innermost first, with inlined calls spelt out.
    pub fn locations(&self, addresses: &[u32]) -> Result<Vec<Location>> {
        let file = object::File::parse(&*self.elf)?;
        let dwarf = gimli::Dwarf::load(|id| {
            let data = file.section_by_name(id.name()).map_or(Ok(&[][..]), |found| found.data())?;
            anyhow::Ok(gimli::EndianSlice::new(data, gimli::LittleEndian))
        })?;
        let context = addr2line::Context::from_dwarf(dwarf)?;
        let mut locations = Vec::new();
        for &address in addresses {
            let mut frames = context.find_frames(address.into()).skip_all_loads()?;
            while let Some(frame) = frames.next()? {
                if let Some(addr2line::Location { file: Some(file), line: Some(line), .. }) =
                    frame.location
                {
                    locations.push(Location { file: file.to_owned(), line });
                }
            }
        }
        Ok(locations)
    }

    /// The addresses of the current instruction and of the calls that led to it.
    ///
    /// Each function's frame is read off its own instructions: the one that lowers the stack
    /// pointer, and the one that stores the return address.
    pub fn unwind(&self, ram: &[u8], mut pc: u32, mut sp: u32, ra: u32) -> Vec<u32> {
        const LOWER_SP: u32 = 0x27bd; // addiu sp, sp, n
        const STORE_RA: u32 = 0xafbf; // sw ra, n(sp)
        const DEPTH: usize = 64;
        let word = |address: u32| {
            let offset = address as usize % ram.len() / 4 * 4;
            u32::from_le_bytes(ram[offset..][..4].try_into().expect("four bytes"))
        };
        let mut register = Some(ra);
        let mut stack = vec![pc];
        while stack.len() < DEPTH {
            let function = self.functions.iter().find(|(_, code)| code.contains(&pc));
            let executed = function.map_or(pc, |(_, code)| code.start)..pc;
            let operand = |operation| {
                let mut code = executed.clone().step_by(4).map(word);
                code.find(|word| word >> 16 == operation).map(|word| i32::from(word as i16))
            };
            let saved = operand(STORE_RA).map(|offset| word(sp.wrapping_add_signed(offset)));
            // Only the innermost function can still have its return address in the register.
            let Some(caller) = saved.or(register.take()) else { break };
            sp = sp.wrapping_add_signed(-operand(LOWER_SP).unwrap_or(0));
            pc = caller.wrapping_sub(8);
            stack.push(pc);
        }
        stack
    }
}
