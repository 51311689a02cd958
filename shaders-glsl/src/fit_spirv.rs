//! Fits SPIR-V to a pipeline where specialisation cannot.

use crate::instructions::{DECORATE, HEADER_WORDS, LOCATION, instructions};

const ENTRY_POINT: u32 = 15;
const NAME: u32 = 5;
const VARIABLE: u32 = 59;
const STORE: u32 = 62;
const OUTPUT: u32 = 3;
const SPEC_CONSTANT: u32 = 50;
const SPEC_ID: u32 = 1;

/// Moves the output at each location to where `new_location` says, or leaves it out. The shader only ever stores
/// its outputs whole, as `outputs.glsl` does.
pub fn with_outputs(words: &[u32], new_location: impl Fn(u32) -> Option<u32>) -> Vec<u32> {
    let is_output = |id| instructions(words).any(|it| matches!(it, (VARIABLE, &[_, _, own, OUTPUT]) if own == id));
    let located = |instruction: (u32, &[u32])| match instruction {
        (DECORATE, &[_, id, LOCATION, location]) if is_output(id) => Some((id, new_location(location))),
        _ => None,
    };
    let outputs: Vec<_> = instructions(words).filter_map(located).collect();
    let is_gone = |id: &u32| outputs.contains(&(*id, None));

    let mut fitted = words[..HEADER_WORDS].to_vec();
    for instruction in instructions(words) {
        match instruction {
            (NAME | DECORATE | STORE, [_, id, ..]) | (VARIABLE, [_, _, id, ..]) if is_gone(id) => {}
            (ENTRY_POINT, all) => {
                // The interface follows the stage, the function and the two words of "main".
                let kept: Vec<_> = all[1..5].iter().chain(all[5..].iter().filter(|id| !is_gone(id))).collect();
                fitted.push((kept.len() as u32 + 1) << 16 | ENTRY_POINT);
                fitted.extend(kept);
            }
            (_, all) => match located(instruction) {
                Some((id, Some(location))) => fitted.extend([all[0], id, LOCATION, location]),
                _ => fitted.extend(all),
            },
        }
    }
    fitted
}

/// Makes these the defaults of the specialisation constants, by id. wgpu cannot specialise SPIR-V that it passes on.
pub fn with_constants(words: &[u32], values: [u32; 2]) -> Vec<u32> {
    let value_of = |id| {
        instructions(words).find_map(|instruction| match instruction {
            (DECORATE, &[_, own, SPEC_ID, number]) if own == id => values.get(number as usize).copied(),
            _ => None,
        })
    };
    let mut fitted = words[..HEADER_WORDS].to_vec();
    for instruction in instructions(words) {
        match instruction {
            (SPEC_CONSTANT, &[head, kind, id, default]) => {
                fitted.extend([head, kind, id, value_of(id).unwrap_or(default)])
            }
            (_, all) => fitted.extend(all),
        }
    }
    fitted
}
