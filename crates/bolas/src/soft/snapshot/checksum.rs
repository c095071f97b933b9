//! CRC-32, as in zip and PNG.

#[cfg(not(target_family = "wasm"))]
pub(super) use crc32fast::hash as checksum;

/// Slicing-by-8, with tables that are made on first use. Those of `crc32fast` are constants, which
/// add 16 KB to a web game's download.
#[cfg(target_family = "wasm")]
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xedb8_8320;
    thread_local! {
        /// Entry `[n][byte]` is the remainder of `byte` followed by `n` zero bytes.
        static TABLES: Vec<[u32; 256]> = {
            let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
            let table = |n| std::array::from_fn(|byte| (0..8 * n).fold(byte as u32, shift));
            (1..9).map(table).collect()
        };
    }
    TABLES.with(|tables| {
        let (words, rest) = bytes.as_chunks::<8>();
        let (tables, mut crc) = (&tables[..8], u32::MAX);
        for &word in words {
            let [a, b, c, d, e, f, g, h] =
                (u64::from_le_bytes(word) ^ u64::from(crc)).to_le_bytes();
            let part = |zeros: usize, byte: u8| tables[zeros][usize::from(byte)];
            crc = part(7, a) ^ part(6, b) ^ part(5, c) ^ part(4, d);
            crc ^= part(3, e) ^ part(2, f) ^ part(1, g) ^ part(0, h);
        }
        for &byte in rest {
            crc = (crc >> 8) ^ tables[0][usize::from(crc as u8 ^ byte)];
        }
        !crc
    })
}
