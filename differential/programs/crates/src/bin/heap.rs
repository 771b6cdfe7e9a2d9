//! `Vec`, `Box`, `String` and their kin, on the calculator's heap.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::collections::{BTreeMap, BinaryHeap, VecDeque};
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::{boxed::Box, format, vec, vec::Vec};
use core::cell::RefCell;

use probe::{Aligned, Value, bytes, each, opaque, out};

probe::cases!(alignment, vectors, boxes, strings, collections, shared);

fn alignment() {
    fn misalignment<T>(value: &T) {
        out(opaque(core::ptr::from_ref(value).addr()) % align_of::<T>());
    }
    // Blocks of each small size move the next ones through every even address.
    each(&[1, 2, 3, 4, 5, 6, 7, 8], |size| {
        let spacer = opaque(vec![1u8; size]);
        let (double, long, eight) =
            opaque((Box::new(1.5f64), Box::new(2u64), Box::new(Aligned([3; 5]))));
        misalignment(&*double);
        misalignment(&*long);
        misalignment(&*eight);
        let mut grown = vec![0.0f64; size];
        for n in 0..20 {
            grown.push(n.into());
            misalignment(&grown[0]);
        }
        grown.shrink_to_fit();
        misalignment(&grown[0]);
        out((&*spacer, *double, *long, eight.0, &*grown));
    });
}

fn vectors() {
    each(&[0, 1, 30, 200], |length| {
        let noise = Aligned::<200>::noise(1).0;
        let mut pairs: Vec<(u8, u16)> = noise[..length].iter().map(|n| n / 16).zip(0..).collect();
        pairs.sort_by_key(|pair| pair.0);
        out(&*pairs);
        pairs.dedup_by_key(|pair| pair.0);
        pairs.retain(|pair| pair.0 % 3 != 0);
        pairs.insert(pairs.len() / 2, (99, 99));
        pairs.extend_from_within(..1);
        let drained: Vec<_> = pairs.drain(1..).rev().collect();
        out((&*pairs, &*drained));
        bytes(&opaque(vec![0; length]));
    });
    out(Vec::<u8>::new().try_reserve(opaque(usize::MAX)).is_err());
}

fn boxes() {
    enum Tree {
        Leaf(i16),
        Fork(Box<Tree>, Box<Tree>),
    }
    fn grow(depth: u8, n: i16) -> Box<Tree> {
        Box::new(match depth {
            0 => Tree::Leaf(n),
            _ => Tree::Fork(grow(depth - 1, n * 2), grow(depth - 1, 1 - n)),
        })
    }
    fn consume(tree: Tree) -> i32 {
        match tree {
            Tree::Leaf(n) => n.into(),
            Tree::Fork(left, right) => 3 * consume(*left) - consume(*right),
        }
    }
    out(consume(*grow(opaque(5), 3)));
    let objects: Vec<Box<dyn Value>> = vec![Box::new(1u8), Box::new(()), Box::new((2.5f64, "x"))];
    opaque(objects).iter().for_each(|object| out(&**object));
    let owned = "captured".to_string();
    let once: Box<dyn FnOnce(char) -> String> = Box::new(move |c| owned + &c.to_string());
    out(&*opaque(once)('é'));
}

fn strings() {
    let mut text = format!("{:>4}|{}", opaque(-12i16), opaque("gräy and grey"));
    text.insert(5, '\u{1F600}');
    out(&*text
        .replace("gr", "GRR")
        .split(' ')
        .rev()
        .collect::<Vec<_>>()
        .join("+"));
    out(&*String::from_utf8_lossy(opaque(b"a\xFFb")).repeat(3));
}

fn collections() {
    let noise = Aligned::<90>::noise(6).0;
    let (mut map, mut heap, mut queue) = (BTreeMap::new(), BinaryHeap::new(), VecDeque::new());
    for (index, n) in (0u16..).zip(noise) {
        *map.entry(n / 4).or_insert(0) += index;
        heap.push(n);
        if n % 3 == 0 {
            queue.push_front(n)
        } else {
            queue.push_back(n)
        }
        if n % 5 == 0 {
            out((queue.pop_front(), heap.pop()));
        }
    }
    map.iter().for_each(out);
    bytes(queue.make_contiguous());
}

fn shared() {
    let cell = Rc::new(RefCell::new(1u32));
    let (other, weak) = opaque((cell.clone(), Rc::downgrade(&cell)));
    *other.borrow_mut() += 4;
    out((
        Rc::strong_count(&cell),
        weak.upgrade().map(|cell| *cell.borrow()),
    ));
    drop((cell, other));
    out(weak.upgrade().is_none());
    let slice: Arc<[u16]> = Arc::from([1, 2, 3]);
    let copy = opaque(slice.clone());
    out((Arc::strong_count(&slice), &*copy));
}
