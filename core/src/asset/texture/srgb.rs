//! Between 8-bit sRGB and 16-bit linear light, by table.

use std::sync::LazyLock;

use crate::description::srgb_to_linear;

/// Both directions of a transfer curve.
pub(crate) struct Curve {
    decoded: [u16; 256],
    encoded: Vec<u8>,
}

pub(crate) static SRGB: LazyLock<Curve> = LazyLock::new(|| Curve::new(|value| srgb_to_linear!(value, f64)));

pub(super) static LINEAR: LazyLock<Curve> = LazyLock::new(|| Curve::new(|value| value));

impl Curve {
    fn new(decode: fn(f64) -> f64) -> Self {
        let wide = |code: f64| decode(code / 255.0) * 65535.0;
        let mut encoded = Vec::with_capacity(1 << 16);
        for code in 0..u8::MAX {
            encoded.resize(wide(f64::from(code) + 0.5).ceil() as usize, code);
        }
        encoded.resize(1 << 16, u8::MAX);
        Self { decoded: std::array::from_fn(|code| wide(code as f64).round() as u16), encoded }
    }

    pub(crate) fn decode(&self, code: u8) -> u16 {
        self.decoded[usize::from(code)]
    }

    pub(crate) fn encode(&self, light: u16) -> u8 {
        self.encoded[usize::from(light)]
    }
}

/// The sums come from the standard's formula in double precision. Single precision changes both.
#[test]
fn the_tables_are_exact() {
    assert_eq!(SRGB.decoded.iter().map(|&light| u32::from(light)).sum::<u32>(), 5_217_863);
    assert_eq!(SRGB.encoded.iter().map(|&code| u32::from(code)).sum::<u32>(), 11_526_528);
}
