//! One layer's weights, and the multiplication that takes nearly all of the network's time.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

/// Six places by sixteen outputs fill twelve of a processor's sixteen vector registers.
pub const PLACES: usize = 6;
const LANES: usize = 16;

/// The numbers in a file of weights.
pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// A layer that takes `ROWS` rows of `ROW` numbers at each place, and gives `OUTPUTS` sums.
pub struct NetworkLayer<const ROWS: usize, const ROW: usize, const OUTPUTS: usize> {
    runs: Vec<WeightBlock<ROWS, ROW>>,
}

/// The weights by input, and the biases, of some outputs.
#[repr(align(64))]
struct WeightBlock<const ROWS: usize, const ROW: usize> {
    weights: [[[f32; LANES]; ROW]; ROWS],
    biases: [f32; LANES],
}

/// Where the inputs of some places lie. Windows may overlap, so that nothing need be copied for each.
#[derive(Clone, Copy)]
pub struct Windows<'a> {
    pub numbers: &'a [f32],
    /// The first number of each place.
    pub starts: &'a [usize],
    /// From the start of one of its rows to the next.
    pub row_step: usize,
}

impl<const ROWS: usize, const ROW: usize, const OUTPUTS: usize> NetworkLayer<ROWS, ROW, OUTPUTS> {
    /// Takes its weights, by input and then output, and then its biases, from the front of `numbers`.
    pub fn take(numbers: &mut &[f32]) -> Self {
        let (own, rest) = numbers.split_at((ROWS * ROW + 1) * OUTPUTS);
        *numbers = rest;
        let run = |first: usize| {
            let lanes = |input: usize| {
                let weights = &own[input * OUTPUTS..][first..OUTPUTS];
                std::array::from_fn(|lane| weights.get(lane).copied().unwrap_or(0.0))
            };
            let row = |row: usize| std::array::from_fn(|i| lanes(row * ROW + i));
            WeightBlock { weights: std::array::from_fn(row), biases: lanes(ROWS * ROW) }
        };
        Self { runs: (0..OUTPUTS).step_by(LANES).map(run).collect() }
    }

    /// Fills in the sums of each of the places.
    pub fn apply(&self, windows: Windows, sums: &mut [[f32; OUTPUTS]]) {
        // One run's weights stay in the nearest cache while every place is worked out.
        for (index, run) in self.runs.iter().enumerate() {
            multiply(run, windows, index * LANES, sums);
        }
    }

    /// The sums of one place, whose rows follow each other.
    pub fn apply_once(&self, numbers: &[f32]) -> [f32; OUTPUTS] {
        let mut sums = [[0.0; OUTPUTS]];
        self.apply(Windows { numbers, starts: &[0], row_step: ROW }, &mut sums);
        sums[0]
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn multiply<const ROWS: usize, const ROW: usize, const OUTPUTS: usize>(
    run: &WeightBlock<ROWS, ROW>,
    windows: Windows<'_>,
    first: usize,
    sums: &mut [[f32; OUTPUTS]],
) {
    // Without the instruction, a fused multiply and add is a slow library call.
    let fused = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    let lanes = LANES.min(OUTPUTS);
    for (starts, sums) in windows.starts.chunks(PLACES).zip(sums.chunks_mut(PLACES)) {
        let mut totals = [run.biases; PLACES];
        for (row, weights) in run.weights.iter().enumerate() {
            let mut inputs = [&windows.numbers[..ROW]; PLACES];
            for place in 0..PLACES {
                let start = starts[place.min(starts.len() - 1)];
                inputs[place] = &windows.numbers[start + row * windows.row_step..][..ROW];
            }
            for (i, weights) in weights.iter().enumerate() {
                for place in 0..PLACES {
                    let (value, total) = (inputs[place][i], &mut totals[place]);
                    for lane in 0..LANES {
                        let weight = weights[lane];
                        total[lane] =
                            if fused { weight.mul_add(value, total[lane]) } else { weight * value + total[lane] };
                    }
                }
            }
        }
        for (place, total) in totals.iter().enumerate() {
            if let Some(sums) = sums.get_mut(place) {
                sums[first..first + lanes].copy_from_slice(&total[..lanes]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches_plain_sums<const OUTPUTS: usize>() {
        let mut random = fastrand::Rng::with_seed(9);
        let weights: Vec<f32> = (0..21 * OUTPUTS).map(|_| random.f32() - 0.5).collect();
        let numbers: Vec<f32> = (0..100).map(|_| random.f32()).collect();
        let (starts, mut sums) = ([0, 3, 6, 9, 40, 43, 46, 49], [[0.0; OUTPUTS]; 8]);
        let windows = Windows { numbers: &numbers, starts: &starts, row_step: 30 };
        NetworkLayer::<2, 10, OUTPUTS>::take(&mut weights.as_slice()).apply(windows, &mut sums);
        for (place, output) in (0..starts.len() * OUTPUTS).map(|i| (i / OUTPUTS, i % OUTPUTS)) {
            let product = |i: usize| numbers[starts[place] + i / 10 * 30 + i % 10] * weights[i * OUTPUTS + output];
            let plain = (0..20).map(product).sum::<f32>() + weights[20 * OUTPUTS + output];
            assert!((sums[place][output] - plain).abs() < 1e-4);
        }
    }

    #[test]
    fn a_layer_matches_plain_sums_whether_or_not_its_outputs_fill_the_lanes() {
        matches_plain_sums::<8>();
        matches_plain_sums::<16>();
        matches_plain_sums::<48>();
    }
}
