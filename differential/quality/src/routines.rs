//! The routines of `routines.c`, in safe and ordinary Rust.

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Point {
    x: i16,
    y: i16,
}

#[repr(C)]
pub struct Particle {
    x: i16,
    y: i16,
    dx: i16,
    dy: i16,
}

#[repr(C)]
pub struct Box {
    x: i16,
    y: i16,
    width: i16,
    height: i16,
}

#[repr(C)]
pub struct Row {
    mask: u16,
    ink: u16,
}

#[inline(never)]
pub fn blit(plane: &mut [[u16; 15]; 100], rows: &[Row], x: i16, y: i16) {
    let (x, y) = (usize::from(x as u16), usize::from(y as u16));
    let Some(lines) = plane.get_mut(y..y + rows.len()).filter(|_| x < 144) else {
        return;
    };
    let (word, shift) = (x >> 4, 16 - (x & 15));
    for (line, row) in lines.iter_mut().zip(rows) {
        let (mask, ink) = (u32::from(row.mask) << shift, u32::from(row.ink) << shift);
        line[word] = line[word] & !(mask >> 16) as u16 | (ink >> 16) as u16;
        line[word + 1] = line[word + 1] & !mask as u16 | ink as u16;
    }
}

#[inline(never)]
pub fn bounce(particles: &mut [Particle], gravity: i16) {
    for p in particles {
        p.dy += gravity;
        p.x += p.dx;
        p.y += p.dy;
        if !(0..160 * 64).contains(&p.x) {
            p.dx = -p.dx;
        }
        if p.y >= 100 * 64 {
            p.y = 100 * 64 - 1;
            p.dy = (p.dy >> 2) - p.dy;
        }
    }
}

#[inline(never)]
pub fn overlaps(mut boxes: &[Box]) -> u16 {
    let mut found = 0;
    while let [a, rest @ ..] = boxes {
        for b in rest {
            if a.x < b.x + b.width
                && b.x < a.x + a.width
                && a.y < b.y + b.height
                && b.y < a.y + a.height
            {
                found += 1;
            }
        }
        boxes = rest;
    }
    found
}

#[inline(never)]
pub fn line(plane: &mut [[u8; 30]; 100], mut x: i16, mut y: i16, end_x: i16, end_y: i16) {
    let (dx, step_x) = ((end_x - x).abs(), if end_x > x { 1 } else { -1 });
    let (dy, step_y) = (-(end_y - y).abs(), if end_y > y { 1 } else { -1 });
    let mut error = dx + dy;
    loop {
        if (0..160).contains(&x) && (0..100).contains(&y) {
            plane[y as usize][x as usize >> 3] |= 0x80 >> (x & 7);
        }
        if x == end_x && y == end_y {
            return;
        }
        let twice = error * 2;
        if twice >= dy {
            error += dy;
            x += step_x;
        }
        if twice <= dx {
            error += dx;
            y += step_y;
        }
    }
}

#[inline(never)]
pub fn sort(points: &mut [Point]) {
    for i in 1..points.len() {
        let point = points[i];
        let mut j = i;
        while j > 0 && points[j - 1].y > point.y {
            points[j] = points[j - 1];
            j -= 1;
        }
        points[j] = point;
    }
}

#[inline(never)]
pub fn rotate(points: &mut [Point], sin: i16, cos: i16) {
    let (sin, cos) = (i32::from(sin), i32::from(cos));
    for p in points {
        let (x, y) = (i32::from(p.x), i32::from(p.y));
        p.x = ((x * cos - y * sin) >> 8) as i16;
        p.y = ((x * sin + y * cos) >> 8) as i16;
    }
}
