//! Turns high-dynamic-range video, which phones record by default, into ordinary colours.
//!
//! Taken as they come, its levels are pale and its hues are off, so that red looks orange. The figures are those of
//! ITU-R BT.2100, BT.2087 and BT.2408.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The light of white paper.
const WHITE_NITS: f32 = 203.0;
const SRGB_FROM_BT2020: [[f32; 3]; 3] =
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]];
/// Light above this share of white is squeezed into what is left, in all channels alike so that it keeps its hue.
const KNEE: f32 = 0.75;
const LIGHT_STEPS: usize = 4096;

static SRGB_LEVELS: LazyLock<[u8; LIGHT_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let light = step as f32 / LIGHT_STEPS as f32;
        let level = if light < 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
        (255.0 * level).round() as u8
    })
});

/// How levels stand for light. Both go with the primaries of BT.2020.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HdrCurve {
    /// Hybrid log-gamma, as on iPhones.
    Hlg,
    /// The perceptual quantiser, as in HDR10.
    Pq,
}

impl HdrCurve {
    /// The light of a level from 0 to 1, as a share of white paper's.
    fn light(self, level: f32) -> f32 {
        match self {
            Self::Hlg => {
                const WHITE: f32 = 0.264_96;
                let above_half = (((level - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0;
                (if level <= 0.5 { level * level / 3.0 } else { above_half }) / WHITE
            }
            Self::Pq => {
                let root = level.powf(1.0 / 78.84375);
                let share = ((root - 0.835_937_5).max(0.0) / (18.851_562 - 18.6875 * root)).powf(1.0 / 0.159_301_76);
                share * 10_000.0 / WHITE_NITS
            }
        }
    }

    pub(super) fn to_srgb(self, pixels: &mut [u8]) {
        let (lights, levels): ([f32; 256], _) =
            (std::array::from_fn(|level| self.light(level as f32 / 255.0)), &*SRGB_LEVELS);
        for pixel in pixels.as_chunks_mut::<3>().0 {
            let [red, green, blue] = pixel.map(|level| lights[usize::from(level)]);
            let light = SRGB_FROM_BT2020.map(|row| row[0] * red + row[1] * green + row[2] * blue);
            let top = light[0].max(light[1]).max(light[2]).max(KNEE);
            let squeezed = 1.0 - (1.0 - KNEE).powi(2) / (top + 1.0 - 2.0 * KNEE);
            let scale = squeezed / top * LIGHT_STEPS as f32;
            *pixel = light.map(|light| levels[((light * scale + 0.5) as usize).min(LIGHT_STEPS)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(curve: HdrCurve, mut pixel: [u8; 3]) -> [u8; 3] {
        curve.to_srgb(&mut pixel);
        pixel
    }

    #[test]
    fn the_standards_grey_card_is_mid_grey_and_its_paper_nearly_white() {
        // BT.2408 puts an 18% card at 38% of the range in both curves, and paper at 75% and at 58%.
        for (curve, paper) in [(HdrCurve::Hlg, 191), (HdrCurve::Pq, 148)] {
            assert!(shown(curve, [97; 3]).iter().all(|level| (100..122).contains(level)), "{curve:?}");
            assert!(shown(curve, [paper; 3]).iter().all(|level| (238..244).contains(level)), "{curve:?}");
        }
    }

    #[test]
    fn pure_red_stays_pure_however_bright() {
        // These are sRGB's red as bright as paper, and three times as bright.
        for pixel in [[167, 60, 29], [222, 104, 50]] {
            let [red, green, blue] = shown(HdrCurve::Hlg, pixel);
            assert!(red > 230 && green < 25 && blue < 25, "{pixel:?}");
        }
    }
}
