//! Robust least squares over a [`Model`], and how sure the result is.

use nalgebra::{DMatrix, DVector};

use super::model::{CAMERA_UNKNOWNS, Mark, Model, UNKNOWNS};
use crate::geometry::{TablePoint, View};

const MOST_STEPS: usize = 25;
/// The first steps cap an outlier's pull but never ignore it, so that good marks far from a poor guess are heard.
const GENTLE_STEPS: usize = 5;
/// A miss of this many sigmas halves a mark's weight.
const OUTLIER_SIGMAS: f64 = 2.5;
/// The change in an unknown by which derivatives are taken.
const NUDGE: f64 = 1e-6;

/// A model that has been fitted to marks.
#[derive(Clone, Debug)]
pub struct Fit {
    pub model: Model,
    pub view: View,
    /// Of the unknowns that are free, in order.
    covariance: DMatrix<f64>,
}

impl Fit {
    /// `None` if the marks lead to no view that a real camera could have.
    pub fn new(mut model: Model, marks: &[Mark]) -> Option<Self> {
        let free = free_unknowns(&model);
        let mut step = 0;
        loop {
            let (normal, gradient) = normal_equations(&model, marks, &free, step < GENTLE_STEPS);
            let factors = normal.cholesky()?;
            let change = factors.solve(&gradient);
            for (unknown, change) in free.iter().zip(&change) {
                model.values[*unknown] -= change;
            }
            let settled = change.dot(&gradient) < 0.01;
            if step == MOST_STEPS || (settled && step >= GENTLE_STEPS) {
                return Some(Self { view: model.view()?, model, covariance: factors.inverse() });
            }
            step = if settled { GENTLE_STEPS } else { step + 1 };
        }
    }

    /// One standard deviation of the error in each of these places, in millimetres.
    pub fn sigmas_mm(&self, points: &[TablePoint]) -> Vec<f64> {
        let pixels: Vec<_> = points.iter().map(|point| self.view.image_from_table(*point, 0.0)).collect();
        let base = self.model.table_points(pixels.iter().copied());
        let camera = free_unknowns(&self.model).into_iter().take_while(|unknown| *unknown < CAMERA_UNKNOWNS);
        let moved: Vec<_> =
            camera.map(|unknown| nudged(&self.model, unknown).table_points(pixels.iter().copied())).collect();
        let variance = |point: usize| {
            let slope = |unknown: usize| (moved[unknown][point] - base[point]) * (1.0 / NUDGE);
            let pairs = (0..moved.len()).flat_map(|i| (0..moved.len()).map(move |j| (i, j)));
            pairs.map(|(i, j)| self.covariance[(i, j)] * slope(i).dot(slope(j))).sum::<f64>()
        };
        (0..points.len()).map(|point| variance(point).max(0.0).sqrt()).collect()
    }

    /// What the fit minimises: the squared misses of these marks and of the priors, in sigmas, with outliers capped.
    pub fn cost(&self, marks: &[Mark]) -> f64 {
        let robust = |sigmas: f64| OUTLIER_SIGMAS.powi(2) * (sigmas / OUTLIER_SIGMAS).powi(2).ln_1p();
        let of_marks = marks.iter().zip(self.model.misses_mm(marks)).map(|(mark, miss)| robust(miss / mark.sigma_mm));
        let of_priors = free_unknowns(&self.model).into_iter().map(|unknown| {
            let prior = self.model.priors[unknown];
            let sigmas = (self.model.values[unknown] - prior.mean) / prior.sigma;
            if prior.yields { robust(sigmas) } else { sigmas * sigmas }
        });
        of_marks.chain(of_priors).sum()
    }

    /// The share of these marks that the fit misses by less than so many sigmas.
    pub fn agreement(&self, marks: &[Mark], sigmas: f64) -> f64 {
        let misses = self.model.misses_mm(marks);
        let agreeing = marks.iter().zip(misses).filter(|(mark, miss)| miss.abs() < sigmas * mark.sigma_mm).count();
        agreeing as f64 / marks.len().max(1) as f64
    }
}

fn free_unknowns(model: &Model) -> Vec<usize> {
    (0..UNKNOWNS).filter(|unknown| model.priors[*unknown].sigma > 0.0).collect()
}

fn nudged(model: &Model, unknown: usize) -> Model {
    let mut model = model.clone();
    model.values[unknown] += NUDGE;
    model
}

fn robust_weight(sigmas: f64, gentle: bool) -> f64 {
    let excess = sigmas.abs() / OUTLIER_SIGMAS;
    if gentle { 1.0 / excess.max(1.0) } else { 1.0 / (1.0 + excess * excess) }
}

fn normal_equations(model: &Model, marks: &[Mark], free: &[usize], gentle: bool) -> (DMatrix<f64>, DVector<f64>) {
    let points = model.table_points(marks.iter().map(|mark| mark.pixel));
    let misses = model.misses_from(marks, &points);
    let scale = |(mark, miss): (&Mark, &f64)| robust_weight(miss / mark.sigma_mm, gentle).sqrt() / mark.sigma_mm;
    let scales: Vec<f64> = marks.iter().zip(&misses).map(scale).collect();

    let mut slopes = Vec::with_capacity(marks.len() * free.len());
    for &unknown in free {
        let model = nudged(model, unknown);
        let moved = if unknown < CAMERA_UNKNOWNS { model.misses_mm(marks) } else { model.misses_from(marks, &points) };
        slopes.extend((0..marks.len()).map(|i| (moved[i] - misses[i]) / NUDGE * scales[i]));
    }
    let jacobian = DMatrix::from_vec(marks.len(), free.len(), slopes);
    let transposed = jacobian.transpose();
    let mut gradient = &transposed * DVector::from_fn(marks.len(), |i, _| misses[i] * scales[i]);
    let mut normal = transposed * jacobian;

    for (i, &unknown) in free.iter().enumerate() {
        let prior = model.priors[unknown];
        let miss = model.values[unknown] - prior.mean;
        let trust = if prior.yields { robust_weight(miss / prior.sigma, false) } else { 1.0 };
        normal[(i, i)] += trust / prior.sigma.powi(2);
        gradient[i] += trust * miss / prior.sigma.powi(2);
    }
    (normal, gradient)
}
