//! One layer's weights, and the multiplication that takes nearly all of the network's time.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

/// Six places by sixteen outputs fill twelve of a processor's sixteen vector registers.
pub const PLACES: usize = 6;
const LANES: usize = 16;
pub const MOST_OUTPUTS: usize = 64;

pub type Sums = [[f32; MOST_OUTPUTS]; PLACES];
pub const NO_SUMS: Sums = [[0.0; MOST_OUTPUTS]; PLACES];

/// The numbers in a file of weights.
pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// A layer that takes `INPUTS` numbers at each place.
pub struct Layer<const INPUTS: usize> {
    /// Weights by input, and biases, for each run of outputs.
    runs: Vec<([[f32; LANES]; INPUTS], [f32; LANES])>,
}

impl<const INPUTS: usize> Layer<INPUTS> {
    /// Takes its weights, by input and then output, and then its biases, from the front of `numbers`.
    pub fn take(numbers: &mut &[f32], outputs: usize) -> Self {
        let (own, rest) = numbers.split_at((INPUTS + 1) * outputs);
        *numbers = rest;
        let run = |first: usize| {
            let row = |input: usize| {
                std::array::from_fn(
                    |lane| if first + lane < outputs { own[input * outputs + first + lane] } else { 0.0 },
                )
            };
            (std::array::from_fn(row), row(INPUTS))
        };
        Self { runs: (0..outputs).step_by(LANES).map(run).collect() }
    }

    pub fn apply(&self, inputs: &[[f32; INPUTS]; PLACES], sums: &mut Sums) {
        for (run, (weights, biases)) in self.runs.iter().enumerate() {
            multiply(inputs, weights, biases, run * LANES, sums);
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn multiply<const INPUTS: usize>(
    inputs: &[[f32; INPUTS]; PLACES],
    weights: &[[f32; LANES]; INPUTS],
    biases: &[f32; LANES],
    first: usize,
    sums: &mut Sums,
) {
    // Without the instruction, a fused multiply and add is a slow library call.
    let fused = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    let mut runs = [*biases; PLACES];
    for (i, row) in weights.iter().enumerate() {
        for place in 0..PLACES {
            let (value, run) = (inputs[place][i], &mut runs[place]);
            for lane in 0..LANES {
                run[lane] = if fused { row[lane].mul_add(value, run[lane]) } else { row[lane] * value + run[lane] };
            }
        }
    }
    for place in 0..PLACES {
        sums[place][first..first + LANES].copy_from_slice(&runs[place]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_matches_plain_sums_whether_or_not_its_outputs_fill_the_lanes() {
        let mut random = fastrand::Rng::with_seed(9);
        for outputs in [8, 16, 48] {
            let numbers: Vec<f32> = (0..21 * outputs).map(|_| random.f32() - 0.5).collect();
            let inputs: [[f32; 20]; PLACES] = std::array::from_fn(|_| std::array::from_fn(|_| random.f32()));
            let mut sums = NO_SUMS;
            Layer::take(&mut numbers.as_slice(), outputs).apply(&inputs, &mut sums);
            for (place, output) in (0..PLACES * outputs).map(|i| (i / outputs, i % outputs)) {
                let plain: f32 = (0..20).map(|i| inputs[place][i] * numbers[i * outputs + output]).sum();
                assert!((sums[place][output] - plain - numbers[20 * outputs + output]).abs() < 1e-4);
            }
        }
    }
}
