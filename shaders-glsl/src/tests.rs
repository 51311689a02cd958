use std::collections::HashSet;
use std::path::Path;

use crate::{glsl_include, spirv, wgsl};

const OP_EXT_INST: u32 = 12;
const OP_EXECUTION_MODE: u32 = 16;
const OP_DECORATE: u32 = 71;
const NO_CONTRACTION: u32 = 42;
/// OpFAdd, OpFSub, OpFMul and OpVectorTimesScalar.
const EXACT_ARITHMETIC: [u32; 4] = [129, 131, 133, 142];
/// OpFDiv, OpFRem, OpFMod, the matrix products and OpDot; and everything from GLSL's library, such as `fma`.
const INEXACT_ARITHMETIC: [u32; 10] = [136, 140, 141, 143, 144, 145, 146, 147, 148, OP_EXT_INST];

/// Each instruction's opcode and operands.
fn instructions(words: &[u32]) -> Vec<(u32, &[u32])> {
    crate::instructions::instructions(words).map(|(opcode, all)| (opcode, &all[1..])).collect()
}

#[test]
fn the_spirv_was_compiled_from_these_sources() {
    let hash = crate::source_hash::source_hash(&Path::new(env!("CARGO_MANIFEST_DIR")).join("glsl")).unwrap();
    assert_eq!(hash, include_str!("../spirv/sources.blake3"), "recompile the shaders: see docs/contributing.md");
}

#[test]
fn skinning_only_multiplies_and_adds_and_never_contracts() {
    for words in [spirv::skin(), spirv::skin_with_float_controls(), spirv::skin_with_bindings()] {
        let all = instructions(&words);
        let is_decoration =
            |(opcode, operands): &&(u32, &[u32])| *opcode == OP_DECORATE && operands[1] == NO_CONTRACTION;
        let decorated: HashSet<u32> = all.iter().filter(is_decoration).map(|(_, operands)| operands[0]).collect();
        let arithmetic: Vec<_> = all.iter().filter(|(opcode, _)| EXACT_ARITHMETIC.contains(opcode)).collect();
        assert!(arithmetic.len() > 30);
        for (opcode, operands) in arithmetic {
            assert!(decorated.contains(&operands[1]), "opcode {opcode}, result %{} may be contracted", operands[1]);
        }
        assert_eq!(all.iter().find(|(opcode, _)| INEXACT_ARITHMETIC.contains(opcode)), None);
    }
}

#[test]
fn the_strict_kernel_asks_for_both_float_controls() {
    let words = spirv::skin_with_float_controls();
    let modes: Vec<_> =
        instructions(&words).iter().filter(|all| all.0 == OP_EXECUTION_MODE).map(|all| all.1[1]).collect();
    assert!(modes.contains(&4461) && modes.contains(&4462), "{modes:?}");
}

#[test]
fn the_include_stands_alone() {
    let text = glsl_include();
    assert!(!text.contains("#include") && text.contains("struct ThrongVertex"));
}

#[test]
fn the_wgsl_keeps_centroids_and_has_no_sample_mask() {
    for text in [wgsl::avatar_vertex(), wgsl::cel(), wgsl::face(), wgsl::outline(), wgsl::depth_cutout()] {
        assert!(text.contains("@location(3) @interpolate(perspective, centroid)"));
        assert!(!text.contains("@location(4) @interpolate"));
        assert!(!text.contains("sample_mask"));
    }
}

#[test]
fn wgsl_outputs_move_and_go() {
    let text = wgsl::with_outputs(wgsl::face(), |own| (own == 3).then_some(1));
    assert!(text.contains("{\n    @location(1) member_2: u32,\n}"), "{text}");
    assert_eq!(text.lines().rev().nth(1).unwrap().matches("_e").count(), 1);

    let text = wgsl::with_outputs(wgsl::face(), |_| None);
    assert!(!text.contains("FragmentOutput") && text.ends_with("    return;\n}\n"), "{text}");
}
