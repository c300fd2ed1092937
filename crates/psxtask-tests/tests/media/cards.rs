//! Reads memory card images by the documented format.

use std::collections::BTreeMap;

pub const SECTOR: usize = 128;
pub const BLOCK: usize = 64 * SECTOR;

/// The name and the first block of each file. Every entry's checksum must be right.
pub fn files(card: &[u8]) -> BTreeMap<String, &[u8]> {
    let entries = card.chunks(SECTOR).zip(card.chunks(BLOCK)).skip(1);
    let firsts = entries.filter(|(entry, _)| {
        assert_eq!(entry.iter().fold(0, |sum, byte| sum ^ byte), 0);
        entry[0] == 0x51
    });
    let name =
        |entry: &[u8]| entry[10..].iter().take_while(|&&c| c != 0).map(|&c| c as char).collect();
    firsts.map(|(entry, block)| (name(entry), block)).collect()
}

/// Enters another game's save of one block, and fills the block.
pub fn occupy(card: &mut [u8], block: usize) {
    let entry = &mut card[block * SECTOR..][..SECTOR];
    entry[..10].copy_from_slice(&[0x51, 0, 0, 0, 0, 0x20, 0, 0, 0xff, 0xff]);
    entry[10..24].copy_from_slice(format!("BASLUS-99999{block:02}").as_bytes());
    entry[SECTOR - 1] = entry[..SECTOR - 1].iter().fold(0, |sum, byte| sum ^ byte);
    card[block * BLOCK..][..BLOCK].fill(block as u8);
}

/// The values of a save's newer copy, in the order in which they were first set.
pub fn values(save: &[u8]) -> Vec<i32> {
    let words = |copy: &[u8]| copy.as_chunks().0.iter().copied().map(i32::from_le_bytes).collect();
    let copies = save[2 * SECTOR..].chunks(8 * SECTOR).take(2).map(words);
    let plausible = copies.filter(|copy: &Vec<i32>| (0..=126).contains(&copy[2]));
    let newer = plausible.max_by_key(|copy| copy[1]).unwrap();
    newer[4..].iter().step_by(2).take(newer[2] as usize).copied().collect()
}
