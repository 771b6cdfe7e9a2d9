//! Larger pictures, with crisp pixels.

/// Repeats each pixel `scale` times both ways.
///
/// ```
/// assert_eq!(ti89_view::enlarge([&[1, 2][..]].into_iter(), 2), [1, 1, 2, 2, 1, 1, 2, 2]);
/// ```
pub fn enlarge<'a, T: Copy + 'a>(rows: impl Iterator<Item = &'a [T]>, scale: usize) -> Vec<T> {
    let mut pixels = Vec::new();
    for row in rows {
        let start = pixels.len();
        pixels.extend(row.iter().flat_map(|&p| std::iter::repeat_n(p, scale)));
        for _ in 1..scale {
            pixels.extend_from_within(start..start + row.len() * scale);
        }
    }
    pixels
}
