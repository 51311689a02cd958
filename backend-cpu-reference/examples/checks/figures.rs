//! Runs an example, and finds the avatars in its picture.

use std::collections::HashSet;
use std::ops::Range;

/// The columns that each avatar covers. Each must be tall and have many colours.
pub(super) fn figures(file: &str) -> Vec<Range<u32>> {
    // Each example is a process of its own, with one test.
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    crate::main().unwrap();
    let picture = image::load_from_memory(&std::fs::read(file).unwrap()).unwrap().into_rgba8();

    let solid = |x| (0..picture.height()).map(move |y| (x, y)).filter(|&place| picture[place][3] == u8::MAX);
    let columns: Vec<u32> = (0..picture.width()).filter(|&x| solid(x).next().is_some()).collect();
    let figures = columns.chunk_by(|left, right| left + 1 == *right).map(|columns| {
        let places = || columns.iter().flat_map(|&x| solid(x));
        assert!(places().map(|(_, y)| y).collect::<HashSet<_>>().len() as u32 > picture.height() / 2);
        assert!(places().map(|place| picture[place].0).collect::<HashSet<_>>().len() > 100);
        columns[0]..columns[0] + columns.len() as u32
    });
    figures.collect()
}
