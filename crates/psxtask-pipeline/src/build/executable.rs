//! The linked program: its image as a PS-X EXE, and the checks that every build makes of it.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SectionKind};
use psxtask_codec::mips1;

const HEADER_SIZE: usize = 2048;
const RAM_START: u32 = 0x8000_0000;
/// The console's main memory, in bytes.
pub const RAM_SIZE: u32 = 2 << 20;

/// A linked ELF file.
pub struct Program<'a> {
    elf: ElfFile32<'a, LittleEndian>,
    /// The symbols that take no room, such as those of the linker script.
    labels: HashMap<&'a [u8], u32>,
}

/// A function or a variable.
pub struct Symbol<'a> {
    pub name: &'a str,
    pub address: u32,
    pub size: u32,
}

/// How a program divides main memory, in bytes.
#[derive(serde::Serialize)]
pub struct Memory {
    /// Below the load address, where a BIOS lives until the program starts.
    pub reserved: u32,
    pub code: u32,
    pub data: u32,
    pub zeroed: u32,
    pub stack: u32,
}

impl Memory {
    pub fn total(&self) -> u64 {
        [self.reserved, self.code, self.data, self.zeroed, self.stack]
            .into_iter()
            .map(u64::from)
            .sum()
    }
}

impl<'a> Program<'a> {
    pub fn parse(elf: &'a [u8]) -> Result<Self> {
        let elf = ElfFile32::parse(elf)
            .context("the linker's output is not a 32-bit little-endian ELF file")?;
        let labels = elf.symbols().filter(|symbol| symbol.size() == 0 && symbol.is_global());
        let labels = labels.map(|symbol| Ok((symbol.name_bytes()?, symbol.address() as u32)));
        Ok(Self { labels: labels.collect::<Result<_>>()?, elf })
    }

    /// The checked PS-X EXE: the same bytes as `objcopy -O binary` gives.
    pub fn image(&self) -> Result<Vec<u8>> {
        self.check_memory()?;
        self.check_instructions()?;
        let start = self.address_of("nugget_load_address")?.wrapping_sub(HEADER_SIZE as u32);
        let (mut image, mut size) = (vec![0; RAM_SIZE as usize], 0);
        for section in self.elf.sections().filter(|section| section.address() != 0) {
            let bytes = section.data()?;
            if !bytes.is_empty() {
                let offset = (section.address() as u32).wrapping_sub(start) as usize;
                ensure!(
                    offset.saturating_add(bytes.len()) <= image.len(),
                    "the section {} lies outside RAM",
                    section.name()?
                );
                image[offset..][..bytes.len()].copy_from_slice(bytes);
                size = size.max(offset + bytes.len());
            }
        }
        image.truncate(size);
        check_header(&image).context("the executable's header is wrong")?;
        Ok(image)
    }

    pub fn memory(&self) -> Result<Memory> {
        let start = self.address_of("nugget_load_address")?;
        let zeroed = self.address_of("nugget_bss")?;
        let code = self.elf.sections().filter(|section| section.kind() == SectionKind::Text);
        let code = code.map(|section| section.size() as u32).sum();
        Ok(Memory {
            reserved: start.wrapping_sub(RAM_START),
            code,
            data: zeroed.wrapping_sub(start).saturating_sub(code),
            zeroed: self.address_of("nugget_bss_end")?.wrapping_sub(zeroed),
            stack: (RAM_START + RAM_SIZE).wrapping_sub(self.address_of("nugget_stack_limit")?),
        })
    }

    /// The functions and variables that take up memory.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.elf.symbols().filter(|symbol| symbol.size() > 0).map(|symbol| Symbol {
            name: symbol.name().unwrap_or_default(),
            address: symbol.address() as u32,
            size: symbol.size() as u32,
        })
    }

    fn address_of(&self, name: &str) -> Result<u32> {
        let address = self.labels.get(name.as_bytes()).copied();
        address.with_context(|| format!("the program has no symbol {name}"))
    }

    pub fn check_memory(&self) -> Result<()> {
        let memory = self.memory()?;
        let Memory { reserved, code, data, zeroed, stack } = memory;
        let excess = memory.total().saturating_sub(RAM_SIZE.into());
        if excess == 0 {
            return Ok(());
        }
        let mut symbols: Vec<Symbol> = self.symbols().collect();
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.size));
        let largest = symbols
            .iter()
            .take(5)
            .map(|symbol| format!("\n{:>10}  {}", symbol.size, readable(symbol.name)));
        bail!(
            "the game overflows the console's {RAM_SIZE} bytes of RAM by {excess}: {code} of code, {data} of data, \
             {zeroed} zeroed, {stack} of stack and {reserved} reserved\nthe largest users, in bytes:{}",
            largest.collect::<String>()
        )
    }

    fn check_instructions(&self) -> Result<()> {
        for section in self.elf.sections().filter(|section| section.kind() == SectionKind::Text) {
            if let Some((offset, word)) = mips1::find_foreign(section.data()?) {
                let address = (section.address() as u32).wrapping_add(offset);
                let owner = self
                    .symbols()
                    .find(|symbol| address.wrapping_sub(symbol.address) < symbol.size);
                bail!(
                    "the instruction {word:#010x} at {address:#010x}, in {}, is neither MIPS I nor the GTE's\n\
                     the console would trap on it; look for inline assembly, `cxxflags` or a prebuilt archive \
                     meant for a later processor",
                    owner.map_or("assembly code".to_owned(), |symbol| readable(symbol.name))
                );
            }
        }
        Ok(())
    }
}

fn check_header(image: &[u8]) -> Result<()> {
    ensure!(
        image.len() > HEADER_SIZE && image.starts_with(b"PS-X EXE"),
        "it does not start with `PS-X EXE`"
    );
    let words = image.as_chunks().0;
    let [entry, start, size, stack] =
        [0x10, 0x18, 0x1c, 0x30].map(|offset| u32::from_le_bytes(words[offset / 4]));
    let payload = image.len() - HEADER_SIZE;
    ensure!(size as usize == payload, "it declares {size} bytes, and {payload} follow");
    ensure!(payload.is_multiple_of(HEADER_SIZE), "{payload} bytes are not whole sectors");
    let ram = RAM_START..=RAM_START + RAM_SIZE;
    let end = start.saturating_add(size);
    ensure!(ram.contains(&start) && ram.contains(&end), "{start:#x}..{end:#x} is not in RAM");
    ensure!(
        (start..end).contains(&entry) && entry.is_multiple_of(4),
        "the entry point {entry:#x} is not in the program"
    );
    ensure!(
        ram.contains(&stack) && stack > end,
        "the stack {stack:#x} is not in RAM above the program"
    );
    Ok(())
}

/// A symbol's name as C++ spells it, without its parameters.
pub fn readable(symbol: &str) -> String {
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let parsed = cpp_demangle::Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    parsed
        .and_then(|parsed| parsed.demangle_with_options(&options).ok())
        .unwrap_or_else(|| symbol.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(entry: u32, start: u32, size: u32, payload: usize) -> Vec<u8> {
        let mut image = b"PS-X EXE".to_vec();
        image.resize(HEADER_SIZE + payload, 0);
        for (offset, word) in [(0x10, entry), (0x18, start), (0x1c, size), (0x30, 0x801f_fff0)] {
            image[offset..][..4].copy_from_slice(&word.to_le_bytes());
        }
        image
    }

    #[test]
    fn each_header_field_is_checked() {
        let start = 0x8001_0000;
        check_header(&image(start, start, 4096, 4096)).unwrap();
        for (image, complaint) in [
            (vec![0; 4096], "does not start"),
            (image(start, start, 2048, 4096), "declares 2048"),
            (image(start, start, 100, 100), "whole sectors"),
            (image(0x801f_f800, 0x801f_f800, 4096, 4096), "not in RAM"),
            (image(start + 4096, start, 4096, 4096), "entry point"),
        ] {
            let error = check_header(&image).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
