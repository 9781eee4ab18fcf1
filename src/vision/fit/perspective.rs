//! The perspective that carries one set of points to another.

use nalgebra::{Matrix3, SMatrix, SVector};

/// The least-squares perspective from the first of each pair to the second, its last row positive among the points.
/// `None` unless four of them are in general position.
pub fn perspective_between(pairs: &[([f64; 2], [f64; 2])]) -> Option<Matrix3<f64>> {
    if pairs.len() < 4 {
        return None;
    }
    let from = Spread::of(pairs.iter().map(|pair| pair.0))?;
    let to = Spread::of(pairs.iter().map(|pair| pair.1))?;
    let (mut normal, mut target) = (SMatrix::<f64, 8, 8>::zeros(), SVector::<f64, 8>::zeros());
    for (source, image) in pairs {
        let ([x, y], [u, v]) = (from.standardised(*source), to.standardised(*image));
        for (row, value) in
            [([x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y], u), ([0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y], v)]
        {
            let row = SVector::from(row);
            normal += row * row.transpose();
            target += row * value;
        }
    }
    let h = normal.cholesky()?.solve(&target);
    let standard = Matrix3::new(h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7], 1.0);
    (standard.determinant().abs() > 1e-6).then_some(to.matrix().try_inverse()? * standard * from.matrix())
}

/// The centre and size of a cloud of points. The equations are well conditioned only once both are taken out.
struct Spread {
    centre: [f64; 2],
    radius: f64,
}

impl Spread {
    fn of(points: impl ExactSizeIterator<Item = [f64; 2]> + Clone) -> Option<Self> {
        let count = points.len() as f64;
        let centre = [0, 1].map(|axis| points.clone().map(|point| point[axis]).sum::<f64>() / count);
        let radius = points.map(|[x, y]| (x - centre[0]).hypot(y - centre[1])).sum::<f64>() / count;
        radius.is_normal().then_some(Self { centre, radius })
    }

    fn standardised(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (point[axis] - self.centre[axis]) / self.radius)
    }

    fn matrix(&self) -> Matrix3<f64> {
        let [x, y] = self.standardised([0.0; 2]);
        Matrix3::new(1.0 / self.radius, 0.0, x, 0.0, 1.0 / self.radius, y, 0.0, 0.0, 1.0)
    }
}
