//! Turns named measurements into log odds, by a small fit that `scripts/train` makes.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::geometry::TablePoint;

/// Whether a traced rim is a counter's, by its geometry and shading.
pub static RIM: LazyLock<Judge> = LazyLock::new(|| Judge::read(include_bytes!("../../../assets/fits/rim.json")));
/// The last word on a disc, from all the other opinions on it.
pub static DISC: LazyLock<Judge> = LazyLock::new(|| Judge::read(include_bytes!("../../../assets/fits/disc.json")));
/// The last word on a place that the network's spots vote for as a ship.
pub static SHIP: LazyLock<Judge> = LazyLock::new(|| Judge::read(include_bytes!("../../../assets/fits/ship.json")));

/// What one of the judges was asked about, which is what it is next trained on.
#[derive(Clone, Debug)]
pub struct Hearing {
    pub judge: &'static str,
    pub at: TablePoint,
    pub measures: Vec<Measurement>,
}

/// One thing measured about a candidate.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    pub name: &'static str,
    pub value: f32,
    /// What to tell the player when this is what turned the candidate down.
    pub doubt: &'static str,
}

pub fn measures(
    doubt: &'static str,
    values: impl IntoIterator<Item = (&'static str, f32)>,
) -> impl Iterator<Item = Measurement> {
    values.into_iter().map(move |(name, value)| Measurement {
        name,
        value: if value.is_finite() { value } else { 0.0 },
        doubt,
    })
}

/// One layer of rectified units between the measurements and the log odds.
#[derive(Debug, Deserialize)]
pub struct Judge {
    inputs: Vec<Input>,
    biases: Vec<f32>,
    output_weights: Vec<f32>,
    output_bias: f32,
}

#[derive(Debug, Deserialize)]
struct Input {
    #[cfg(test)]
    name: String,
    /// The median among real finds.
    typical: f32,
    /// Values are held to the range that the fit saw, beyond which it knows nothing.
    range: [f32; 2],
    weights: Vec<f32>,
}

impl Judge {
    fn read(json: &[u8]) -> Self {
        serde_json::from_slice(json).expect("the embedded fits are read by every detection test")
    }

    pub fn log_odds(&self, measures: &[Measurement]) -> f32 {
        self.forgiving(measures, None)
    }

    /// The doubt whose measurements, if they were typical, would help the candidate most.
    pub fn chief_doubt(&self, measures: &[Measurement]) -> &'static str {
        let scored = measures.iter().map(|each| (each.doubt, self.forgiving(measures, Some(each.doubt))));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(doubt, _)| doubt)
    }

    fn forgiving(&self, measures: &[Measurement], forgiven: Option<&str>) -> f32 {
        let mut units = self.biases.clone();
        for (input, measure) in self.inputs.iter().zip(measures) {
            let value = if forgiven == Some(measure.doubt) {
                input.typical
            } else {
                measure.value.clamp(input.range[0], input.range[1])
            };
            units.iter_mut().zip(&input.weights).for_each(|(unit, weight)| *unit += weight * value);
        }
        self.output_bias
            + units.iter().zip(&self.output_weights).map(|(unit, weight)| unit.max(0.0) * weight).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::tests::stills::WOOD;
    use crate::vision::{Aligner, Detector};

    #[test]
    fn each_judge_was_fitted_to_the_measurements_that_it_is_given() {
        let (table, picture) = (WOOD.table(), WOOD.picture("play-1.jpg"));
        let reading = Detector::new(&table).read(&picture, &Aligner::new(&table).align(&picture).unwrap());
        for (name, judge) in [("rim", &RIM), ("disc", &DISC), ("ship", &SHIP)] {
            let hearing = reading.hearings.iter().find(|hearing| hearing.judge == name).unwrap();
            let fitted: Vec<&str> = judge.inputs.iter().map(|input| input.name.as_str()).collect();
            assert_eq!(fitted, hearing.measures.iter().map(|each| each.name).collect::<Vec<_>>());
        }
    }
}
