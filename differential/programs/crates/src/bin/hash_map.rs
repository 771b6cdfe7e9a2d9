//! Collections on the heap: hashbrown and smallvec.

#![no_std]
#![no_main]

use core::hash::BuildHasherDefault;

use probe::{Aligned, out};

probe::cases!(with_hashbrown, with_smallvec);

fn with_hashbrown() {
    let mut map = hashbrown::HashMap::<u16, u64, BuildHasherDefault<fnv::FnvHasher>>::default();
    for (index, n) in (0u64..).zip(Aligned::<400>::noise(1).0) {
        *map.entry(u16::from(n) * 3).or_default() += index << 30;
        if n % 4 == 0 {
            out(map.remove(&(index as u16)));
        }
    }
    map.retain(|key, _| key % 5 != 0);
    map.shrink_to_fit();
    // The order of iteration depends on the machine.
    out((map.len(), map.values().sum::<u64>()));
    (0..200).for_each(|key| out(map.get(&key)));
}

fn with_smallvec() {
    let mut vector = smallvec::SmallVec::<[i32; 5]>::new();
    for n in Aligned::<40>::noise(2).0 {
        vector.insert(vector.len() / 3, i32::from(n) - 100);
        if n % 9 == 0 {
            vector.truncate(3);
            vector.shrink_to_fit();
        }
        out((vector.spilled(), &*vector));
    }
}
