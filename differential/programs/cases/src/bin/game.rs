//! What games spend their time on, written the way people write it. Each routine is timed.

#![no_std]
#![no_main]
#![allow(clippy::needless_range_loop)]

use probe::{opaque, out, timed};

struct Noise(u16);

impl Noise {
    #[inline(never)]
    fn next(&mut self) -> u16 {
        self.0 = self.0.wrapping_mul(25173).wrapping_add(13849);
        self.0.rotate_left(7)
    }

    fn below(&mut self, limit: u16) -> i16 {
        (self.next() % limit) as i16
    }
}

fn noise() -> Noise {
    Noise(opaque(1))
}

type Map = [[u8; 20]; 12];

fn map() -> Map {
    let mut noise = noise();
    core::array::from_fn(|_| core::array::from_fn(|_| u8::from(noise.below(3) == 0)))
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Idle,
    Walker { speed: i16 },
    Flyer { phase: u8 },
    Shot { life: u8 },
    Coin,
    Dead,
}

#[derive(Clone, Copy)]
struct Entity {
    x: i16,
    y: i16,
    dx: i16,
    dy: i16,
    kind: Kind,
    health: u8,
}

fn entities() -> [Entity; 24] {
    let mut noise = noise();
    core::array::from_fn(|_| Entity {
        x: noise.below(160),
        y: noise.below(96),
        dx: noise.below(9) - 4,
        dy: noise.below(9) - 4,
        kind: match noise.below(6) {
            0 => Kind::Idle,
            1 => Kind::Walker { speed: 2 },
            2 => Kind::Flyer { phase: 77 },
            3 => Kind::Shot { life: 1 },
            4 => Kind::Coin,
            _ => Kind::Dead,
        },
        health: noise.next() as u8,
    })
}

fn report(entities: &[Entity]) {
    for it in entities {
        out((it.x, it.y, it.dx, it.dy, it.health, it.kind == Kind::Dead));
    }
}

fn life() {
    #[inline(never)]
    fn step(old: &Map, new: &mut Map) {
        for y in 1..11 {
            for x in 1..19 {
                let mut count = 0;
                for row in y - 1..y + 2 {
                    count += old[row][x - 1] + old[row][x] + old[row][x + 1];
                }
                new[y][x] = u8::from(count == 3 || count == 4 && old[y][x] == 1);
            }
        }
    }
    let (old, mut new) = (map(), map());
    timed(|| step(&old, &mut new));
    probe::bytes(new.as_flattened());
}

fn tile_collisions() {
    #[inline(never)]
    fn collide(entities: &mut [Entity], map: &Map) {
        let solid = |x: i16, y: i16| {
            let row = map.get((y / 8) as usize);
            row.and_then(|row| row.get((x / 8) as usize)) != Some(&0)
        };
        for it in entities {
            if solid(it.x + it.dx, it.y) {
                it.dx = -it.dx;
            }
            if solid(it.x, it.y + it.dy) {
                it.dy = 0;
            }
            it.x = (it.x + it.dx).clamp(0, 159);
            it.y = (it.y + it.dy).clamp(0, 95);
        }
    }
    let (mut entities, map) = (entities(), map());
    timed(|| collide(opaque(&mut entities), &map));
    report(&entities);
}

fn state_machines() {
    static WAVE: [i8; 16] = [0, 2, 3, 4, 4, 4, 3, 2, 0, -2, -3, -4, -4, -4, -3, -2];
    #[inline(never)]
    fn update(entities: &mut [Entity; 24], player: i16) {
        for it in entities.iter_mut().filter(|it| it.kind != Kind::Dead) {
            match &mut it.kind {
                Kind::Idle if (it.x - player).abs() < 40 => it.kind = Kind::Walker { speed: 1 },
                Kind::Walker { speed } => it.x += (player - it.x).signum() * *speed,
                Kind::Flyer { phase } => {
                    *phase = phase.wrapping_add(3);
                    it.y += i16::from(WAVE[usize::from(*phase >> 4)]);
                }
                Kind::Shot { life: 0 } => it.kind = Kind::Dead,
                Kind::Shot { life } => *life -= 1,
                _ => it.health = it.health.saturating_sub(9),
            }
        }
    }
    let mut entities = entities();
    timed(|| update(&mut entities, opaque(80)));
    report(&entities);
}

fn indexed_pairs() {
    #[inline(never)]
    fn hits(entities: &mut [Entity]) {
        for i in 0..entities.len() {
            for j in i + 1..entities.len() {
                let (dx, dy) = (entities[i].x - entities[j].x, entities[i].y - entities[j].y);
                if dx.abs() < 8 && dy.abs() < 8 {
                    entities[i].health /= 2;
                    entities[j].health /= 3;
                }
            }
        }
    }
    let mut entities = entities();
    timed(|| hits(opaque(&mut entities)));
    report(&entities);
}

fn lookups() {
    #[inline(never)]
    fn damage(entities: &mut [Entity; 24], targets: &[u8]) {
        for &target in targets {
            let it = &mut entities[usize::from(target)];
            it.health = it.health.saturating_add(40);
        }
    }
    let (mut entities, mut noise) = (entities(), noise());
    let targets: [u8; 40] = core::array::from_fn(|_| noise.below(24) as u8);
    timed(|| damage(&mut entities, opaque(&targets)));
    report(&entities);
}

fn nearest() {
    #[inline(never)]
    fn find(entities: &[Entity], x: i16, y: i16) -> Option<usize> {
        let distance = |it: &Entity| i32::from(it.x - x).pow(2) + i32::from(it.y - y).pow(2);
        let alive = entities.iter().enumerate().filter(|(_, it)| it.health > 9);
        Some(alive.min_by_key(|(_, it)| distance(it))?.0)
    }
    let entities = entities();
    out(timed(|| find(opaque(&entities), opaque(70), opaque(30))));
}

fn fixed_point() {
    #[inline(never)]
    fn fall(bodies: &mut [(i32, i32)], drag: i32) {
        for (position, speed) in bodies {
            *speed = (((*speed + 40) * drag) >> 8).clamp(-2048, 2048);
            *position += *speed * 3 / 4;
        }
    }
    let mut bodies = entities().map(|it| (i32::from(it.x) << 8, i32::from(it.dx) << 7));
    timed(|| fall(opaque(&mut bodies), opaque(250)));
    out(bodies);
}

fn perspective() {
    #[inline(never)]
    fn project(stars: &mut [Entity]) {
        for star in stars {
            let depth = i32::from(star.health) + 1;
            star.dx = (i32::from(star.x) * 64 / depth) as i16 + 80;
            star.dy = (i32::from(star.y) * 100 / 160) as i16;
        }
    }
    let mut stars = entities();
    timed(|| project(opaque(&mut stars)));
    report(&stars);
}

fn digits() {
    #[inline(never)]
    fn write(scores: &[u16], text: &mut [[u8; 5]]) {
        for (&score, text) in scores.iter().zip(text) {
            let mut rest = score;
            for digit in text.iter_mut().rev() {
                *digit = b'0' + (rest % 10) as u8;
                rest /= 10;
            }
        }
    }
    let (mut noise, mut text) = (noise(), [[0; 5]; 8]);
    let scores: [u16; 8] = core::array::from_fn(|_| noise.next());
    timed(|| write(opaque(&scores), opaque(&mut text)));
    probe::bytes(text.as_flattened());
}

fn flood_fill() {
    #[inline(never)]
    fn fill(cells: &mut [u8; 240], start: usize) -> usize {
        let (mut queue, mut head, mut tail) = ([0u8; 240], 0, 1);
        queue[0] = start as u8;
        cells[start] = 2;
        while head < tail {
            let at = usize::from(queue[head]);
            head += 1;
            let (x, y) = (at % 20, at / 20);
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let (x, y) = (x as i32 + dx, y as i32 + dy);
                if (0..20).contains(&x) && (0..12).contains(&y) {
                    let next = (y * 20 + x) as usize;
                    if cells[next] == 0 {
                        cells[next] = cells[at] + 1;
                        queue[tail] = next as u8;
                        tail += 1;
                    }
                }
            }
        }
        tail
    }
    let mut cells: [u8; 240] = map().as_flattened().try_into().unwrap();
    out(timed(|| fill(&mut cells, opaque(110))));
    probe::bytes(&cells);
}

fn word_loops() {
    #[inline(never)]
    fn blend(to: &mut [u16], from: &[u16]) -> u16 {
        for (to, from) in to.iter_mut().zip(from) {
            *to ^= from;
        }
        to.iter().fold(0, |sum, word| sum.wrapping_add(*word))
    }
    let mut noise = noise();
    let [mut to, from]: [[u16; 100]; 2] = [(); 2].map(|()| [(); _].map(|()| noise.next()));
    out(timed(|| blend(opaque(&mut to), opaque(&from))));
}

fn plasma() {
    #[inline(never)]
    fn paint(map: &mut Map, wave: &[u8; 240], time: usize) {
        for (y, row) in map.iter_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = wave[(x * 5 + time) % 240] / 2 + wave[(x + y * 3) % 64] / 2;
            }
        }
    }
    let (mut map, wave) = (map(), probe::Aligned::noise(3).0);
    timed(|| paint(&mut map, &wave, opaque(1000)));
    probe::bytes(map.as_flattened());
}

fn full_rows() {
    #[inline(never)]
    fn clear(map: &mut Map) -> u8 {
        let mut cleared = 0;
        for y in 0..map.len() {
            if map[y].iter().filter(|cell| **cell != 0).count() > 7 {
                for above in (0..y).rev() {
                    map[above + 1] = map[above];
                }
                map[0] = [0; _];
                cleared += 1;
            }
        }
        cleared
    }
    let mut map = map();
    out(timed(|| clear(&mut map)));
    probe::bytes(map.as_flattened());
}

fn counted_rows() {
    #[inline(never)]
    fn stripe(plane: &mut [u8], x: u16, top: u16, height: u16) {
        for y in top..top + height {
            plane[usize::from(y) * 30 + usize::from(x / 8)] ^= 0x80 >> (x % 8);
        }
    }
    let mut plane = [0; 1500];
    timed(|| stripe(opaque(&mut plane), opaque(77), opaque(3), opaque(45)));
    probe::bytes(&plane);
}

probe::cases!(
    life,
    tile_collisions,
    state_machines,
    indexed_pairs,
    lookups,
    nearest,
    fixed_point,
    perspective,
    digits,
    flood_fill,
    word_loops,
    plasma,
    full_rows,
    counted_rows,
);
