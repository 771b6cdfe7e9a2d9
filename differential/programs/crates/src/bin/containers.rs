//! Collections without a heap: heapless and arrayvec.

#![no_std]
#![no_main]

use arrayvec::{ArrayString, ArrayVec};
use heapless::binary_heap::Min;
use probe::{Aligned, bytes, out};

probe::cases!(with_heapless, with_arrayvec);

fn with_heapless() {
    let mut map = heapless::index_map::FnvIndexMap::<u8, i32, 32>::new();
    let mut heap = heapless::BinaryHeap::<i16, Min, 16>::new();
    let mut deque = heapless::Deque::<(u8, u32), 7>::new();
    let mut queue = heapless::spsc::Queue::<u8, 5>::new();
    let (mut producer, mut consumer) = queue.split();
    for n in Aligned::<150>::noise(1).0 {
        out(map.insert(n % 50, -i32::from(n)).ok());
        out((
            heap.push(n as i8 as i16),
            deque.push_back((n, n.into())),
            producer.enqueue(n),
        ));
        if n % 3 == 0 {
            out((
                map.swap_remove(&(n % 47)),
                heap.pop(),
                deque.pop_front(),
                consumer.dequeue(),
            ));
        }
    }
    map.iter().for_each(out);
}

fn with_arrayvec() {
    let mut vector = ArrayVec::<u8, 21>::new();
    let mut text = ArrayString::<33>::new();
    for n in Aligned::<80>::noise(2).0 {
        out(vector.try_insert(vector.len() / 2, n).is_ok());
        out(text.try_push(n.into()).is_ok());
        if n % 7 == 0 {
            vector.retain(|kept| *kept > n / 2);
            out((text.pop(), vector.pop_at(3)));
        }
    }
    bytes(&vector);
    out(text.as_str());
}
