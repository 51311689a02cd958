//! SPIR-V, an instruction at a time.

pub(crate) const DECORATE: u32 = 71;
pub(crate) const LOCATION: u32 = 30;
pub(crate) const HEADER_WORDS: usize = 5;

/// Each instruction's opcode and all its words.
pub(crate) fn instructions(words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = &words[HEADER_WORDS..];
    std::iter::from_fn(move || Some((rest.first()? & 0xffff, rest.split_off(..(rest[0] >> 16) as usize)?)))
}
