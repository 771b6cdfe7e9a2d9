//! Levels written as text.

/// Turns rows of text into the cells of a [`TileMap`](super::TileMap). A character stands for the
/// tile whose number is its place in `legend`.
///
/// In a `static` this happens as you compile, and the text takes no bytes.
///
/// ```
/// static LEVEL: [[u8; 6]; 2] = ti89::draw::tile_numbers(b" #o", [
///     b"  o  #",
///     b"### ##",
/// ]);
/// assert_eq!(LEVEL.as_flattened(), [0, 0, 2, 0, 0, 1, 1, 1, 1, 0, 1, 1]);
/// ```
///
/// # Panics
/// If a character is not among the first 256 of `legend`. In a `static` that is a compile error.
///
/// ```compile_fail,E0080
/// static LEVEL: [[u8; 2]; 1] = ti89::draw::tile_numbers(b" #", [b"#?"]);
/// ```
pub const fn tile_numbers<const COLUMNS: usize, const ROWS: usize>(
    legend: &[u8],
    rows: [&[u8; COLUMNS]; ROWS],
) -> [[u8; COLUMNS]; ROWS] {
    // A table, because rustc gives up on a constant that takes many steps.
    let mut numbers = [None; 256];
    let mut place = legend.len();
    while place > 0 {
        place -= 1;
        if place <= u8::MAX as usize {
            numbers[legend[place] as usize] = Some(place as u8);
        }
    }
    let mut cells = [[0; COLUMNS]; ROWS];
    let mut index = 0;
    while index < COLUMNS * ROWS {
        let (x, y) = (index % COLUMNS, index / COLUMNS);
        cells[y][x] = numbers[rows[y][x] as usize].expect("a character is not in the legend");
        index += 1;
    }
    cells
}
