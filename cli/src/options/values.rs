//! Times and sizes, as the user writes them.

const LONGEST_SIDE: u32 = 8192;

pub(crate) fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds)).ok_or("expected seconds, from 0 to a million")
}

pub(crate) fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected a size such as 1920x1080, with sides from 1 to {LONGEST_SIDE}"))
}
