//! Hashing: crc, adler2 and siphasher.

#![no_std]
#![no_main]

use core::hash::Hasher;

use crc::Crc;
use probe::{Aligned, out, pairs};

probe::cases!(checksums);

fn checksums() {
    static CRC16: Crc<u16> = Crc::<u16>::new(&crc::CRC_16_XMODEM);
    static CRC32: Crc<u32> = Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    static CRC64: Crc<u64> = Crc::<u64>::new(&crc::CRC_64_XZ);
    let noise = Aligned::<700>::noise(1);
    pairs(
        &[0, 1, 2],
        &[0, 1, 7, 8, 9, 63, 690],
        |at: usize, length| {
            let data = &noise.0[at..][..length];
            out((
                CRC16.checksum(data),
                CRC32.checksum(data),
                CRC64.checksum(data),
            ));
            out(adler2::adler32_slice(data));
            let mut sip = siphasher::sip::SipHasher24::new_with_keys(1, 2);
            data.chunks(13).for_each(|chunk| sip.write(chunk));
            out(sip.finish());
        },
    );
}
