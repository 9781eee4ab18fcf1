//! Measures what makes a traced disc look like a counter, or not.

use multiversion::multiversion;

use super::polar::{COSINES, Polar, RAYS, RIM, RINGS, Round, SINES, STEP, average, each_ray, ranked};
use super::rim::{FACE, Rim};
use crate::geometry::TablePoint;
use crate::vision::detect::judge::{Measurement, measures};
use crate::vision::detect::numbers::{Rgb, brightest, chroma, distance, grey, larger, mean, smaller, squared_distance};
use crate::vision::detect::scene::Scene;

/// A ring that lies clear of the edge's blur, on the ground beside the disc.
const BESIDE: usize = RIM + 4;

/// What the discs of one picture have in common. A stated size may be off, and thick or domed pieces look oval from
/// the side; but then they all do, so each is compared with the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypicalDisc {
    size: f32,
    oval: [f32; 2],
    misfit: f32,
    pub softness: f32,
}

/// A disc's outline and shading, before it is compared with others.
#[derive(Clone)]
pub struct Traits {
    /// The logarithm of its size over the stated one.
    size: f32,
    oval: [f32; 2],
    misfit: f32,
    /// How little of the step from face to ground is made at the edge itself.
    softness: f32,
    /// The share of rays that meet an edge on the circle.
    pub support: f32,
    /// The share of rays on which the ground beside the disc has another colour.
    stands_out: f32,
    /// As `support`, but only edges that lie almost exactly on the circle count.
    pub close_support: f32,
    centre: TablePoint,
    diameter_mm: f64,
    across_px: f32,
    own: Vec<Measurement>,
}

impl TypicalDisc {
    pub fn of<'a>(discs: impl Iterator<Item = &'a Traits>) -> Self {
        // The stated size counts as one and a half good discs, so that a stray die cannot set the typical size.
        let stated = (Self { misfit: 0.03, softness: 0.2, ..Self::default() }, 1.5);
        let vote = |disc: &Traits| {
            (Self { size: disc.size, oval: disc.oval, misfit: disc.misfit, softness: disc.softness }, disc.plainness())
        };
        let mut votes: Vec<(Self, f32)> = discs.map(vote).chain([stated]).collect();
        let mut middle = |value: fn(&Self) -> f32| {
            votes.sort_by(|a, b| value(&a.0).total_cmp(&value(&b.0)));
            let mut left = votes.iter().map(|vote| vote.1).sum::<f32>() / 2.0;
            let halfway = votes.iter().find(|vote| {
                left -= vote.1;
                left <= 0.0
            });
            halfway.map_or(0.0, |vote| value(&vote.0))
        };
        Self {
            size: middle(|n| n.size),
            oval: [middle(|n| n.oval[0]), middle(|n| n.oval[1])],
            misfit: middle(|n| n.misfit),
            softness: middle(|n| n.softness),
        }
    }
}

impl Traits {
    pub fn measure(scene: &Scene, rim: &Rim, diameter_mm: f64, roundness: f32, px_per_mm: [f32; 2]) -> Self {
        let across_px = px_per_mm[0] * diameter_mm as f32;
        let contrast = ranked(&rim.edges.strengths, 0.5).max(2.0);
        let agreement = |tolerance: f32| {
            let weight = |ray: usize| smaller(rim.edges.strengths[ray] / (0.3 * contrast), 1.0);
            each_ray(|ray| weight(ray) * larger(1.0 - (rim.misfits[ray] / tolerance).powi(2), 0.0))
        };
        let on_circle = |tolerance: f32| average(agreement(tolerance));
        let close_support = on_circle(0.06);
        let clipped = each_ray(|ray| rim.misfits[ray].clamp(-0.15, 0.15));
        let lobes = |count: usize| {
            let part = |wave: &Round| 2.0 * average(each_ray(|ray| clipped[ray] * wave[ray * count % RAYS]));
            [part(&COSINES), part(&SINES)]
        };
        let lobed = |count: usize| {
            let [cosine, sine] = lobes(count);
            cosine.hypot(sine)
        };
        let shading = shading(&rim.polar, rim.face);
        let stands_out = average(each_ray(|ray| smaller(shading.off_face[BESIDE][ray] / (0.8 * contrast), 1.0)));
        let (support, misfit) = (on_circle(0.16), average(each_ray(|ray| clipped[ray] * clipped[ray])).sqrt());
        let softness = ratio(ranked(&shading.off_face[BESIDE], 0.5), contrast);
        let outline = [
            ("best arc", best_arc(&agreement(0.08))),
            ("roundness", roundness),
            ("close support", close_support),
            ("support", support),
            ("misfit", misfit),
            ("median misfit", ranked(&each_ray(|ray| clipped[ray].abs()), 0.5)),
            ("three lobes", lobed(3)),
            ("four lobes", lobed(4)),
            ("more lobes", lobed(5).hypot(lobed(6))),
            ("edge runs round", shading.runs_round),
        ];
        let edge = [
            ("contrast", (contrast / (3.0 + scene.light.grain)).ln()),
            ("weakest edge", ranked(&rim.edges.strengths, 0.12) / contrast),
            ("strongest edge", (ranked(&rim.edges.strengths, 0.88) / contrast).max(1.0).ln()),
            ("stands out", stands_out),
            ("step", softness),
            ("least step", ratio(ranked(&shading.off_face[BESIDE], 0.15), contrast)),
            ("pixels across", across_px.clamp(4.5, 26.0).ln()),
            ("slant", px_per_mm[0] / px_per_mm[1]),
        ];
        let mut own: Vec<Measurement> = Vec::with_capacity(48);
        own.extend(measures("not round", outline));
        own.extend(measures("no clear edge", edge));
        own.extend(face_measures(rim, &shading, contrast));
        own.extend(surround_measures(scene, rim, &shading, contrast));
        let size = (2.0 * rim.circle.radius_mm / diameter_mm).ln() as f32;
        Self {
            size,
            oval: lobes(2),
            misfit,
            softness,
            centre: rim.circle.centre,
            diameter_mm,
            across_px,
            support,
            stands_out,
            close_support,
            own,
        }
    }

    /// How plainly this is a disc, from 0 to 1, by a rule of thumb that needs no comparison.
    pub fn plainness(&self) -> f32 {
        (self.support * self.stands_out).powi(4)
    }

    /// Whether it is too unlike the rest in size for blur to explain, however perfect a disc it is.
    pub fn is_other_size(&self, typical: TypicalDisc) -> bool {
        let (larger_by, allowed) = (self.size - typical.size, 0.17 + 1.5 / self.across_px);
        // A soft edge is drawn inwards by a code or a glint, so it may well measure too small.
        larger_by > allowed || -larger_by > allowed + 0.3 * self.softness.max(0.0)
    }

    /// `plain` are the picture's plainest discs.
    pub fn compared_with(&self, typical: TypicalDisc, plain: &[Self]) -> Vec<Measurement> {
        let touches = |other: &&Self| (0.62..1.1).contains(&(other.centre.distance(self.centre) / self.diameter_mm));
        let touching = plain.iter().filter(touches).map(Self::plainness).fold(0.0, larger);
        let size = [("size", self.size), ("size beside the rest", self.size - typical.size)];
        let outline = [
            ("oval", (self.oval[0] - typical.oval[0]).hypot(self.oval[1] - typical.oval[1])),
            ("touches a disc", touching),
            ("softness beside the rest", self.softness - typical.softness),
            ("misfit beside the rest", ((self.misfit + 0.01) / (typical.misfit + 0.01)).ln()),
        ];
        self.own.iter().copied().chain(measures("the wrong size", size)).chain(measures("not round", outline)).collect()
    }
}

/// The mean over the best five eighths of the circle, which a neighbour or a hull over the rest does not spoil.
fn best_arc(agreement: &Round) -> f32 {
    const ARC: usize = RAYS * 5 / 8;
    let mut sum: f32 = agreement[..ARC].iter().sum();
    let slide = |first: usize| {
        sum += agreement[(first + ARC) % RAYS] - agreement[first];
        sum
    };
    (0..RAYS).map(slide).fold(0.0, larger) / ARC as f32
}

/// A difference in levels as a share of the edge's contrast, on a scale that gives small shares their due.
fn ratio(levels: f32, contrast: f32) -> f32 {
    (levels / contrast + 0.03).ln()
}

struct Shading {
    /// How far each sample's colour is from the face's.
    off_face: [Round; RINGS],
    /// The mean change of colour between neighbouring samples on each ring, and from it to the next.
    busyness: [f32; RINGS],
    /// From 1 where the edge follows the circle everywhere, to -1 where edges cross it.
    runs_round: f32,
}

#[multiversion(targets("x86_64+avx2"))]
fn shading(polar: &Polar, face: Rgb) -> Shading {
    let mut shading = Shading { off_face: [[0.0; RAYS]; RINGS], busyness: [0.0; RINGS], runs_round: 0.0 };
    for ring in 0..RINGS {
        shading.off_face[ring] = each_ray(|ray| distance(polar.at(ring, ray), face));
    }
    for ring in 1..RINGS - 1 {
        let arc = ring as f32 * std::f32::consts::TAU / RAYS as f32;
        let outwards = each_ray(|ray| squared_distance(polar.at(ring - 1, ray), polar.at(ring + 1, ray)));
        let (squared, scale) = (polar.sideways_squared(ring), (arc * arc).recip());
        let sideways = each_ray(|ray| squared[ray] * scale);
        shading.busyness[ring] = average(each_ray(|ray| (outwards[ray] + sideways[ray]).sqrt()));
        if ring == RIM {
            shading.runs_round =
                average(each_ray(|ray| (outwards[ray] - sideways[ray]) / (outwards[ray] + sideways[ray] + 30.0)));
        }
    }
    shading
}

fn face_measures(rim: &Rim, shading: &Shading, contrast: f32) -> impl Iterator<Item = Measurement> {
    let off_face = |ring: usize, share: f32| ratio(ranked(&shading.off_face[ring], share), contrast);
    let brightness = |ring: usize| each_ray(|ray| grey(rim.polar.at(ring, ray)) - grey(rim.face));
    let inner = [brightness(2), brightness(3), brightness(4), brightness(5)];
    let part_of = |ring: &Round, sign: f32| average(each_ray(|ray| larger(sign * ring[ray], 0.0)));
    let inner_part = |sign: f32| ratio(mean(&inner.each_ref().map(|ring| part_of(ring, sign))), contrast);
    let face_ring = brightness(FACE);
    let tilt = [&*COSINES, &*SINES].map(|wave| 2.0 * average(each_ray(|ray| face_ring[ray] * wave[ray])));
    // Light and shade change a colour's brightness, and a glint its paleness; neither turns its hue.
    let hue = |rgb: Rgb| [rgb[0] - rgb[1], (rgb[0] + rgb[1] - 2.0 * rgb[2]) * 0.58];
    let (own, own_length) = (hue(rim.face), hue(rim.face)[0].hypot(hue(rim.face)[1]) + 10.0);
    let off_hue = |ring: usize| {
        average(each_ray(|ray| {
            let [x, y] = hue(rim.polar.at(ring, ray));
            let along = larger((x * own[0] + y * own[1]) / (own_length * own_length), 0.0);
            (x - along * own[0]).abs() + (y - along * own[1]).abs()
        }))
    };
    let evenness = [
        ("face unevenness", off_face(FACE, 0.5)),
        ("worst of the face", off_face(FACE, 0.85)),
        ("outer face unevenness", off_face(FACE + 1, 0.75)),
        ("middle unevenness", off_face(4, 0.5)),
        ("middle busyness", ratio(mean(&shading.busyness[1..5]), contrast)),
        ("face busyness", ratio(mean(&shading.busyness[5..=FACE]), contrast)),
        ("lighter middle", inner_part(1.0)),
        ("darker middle", inner_part(-1.0)),
        ("darker face", ratio(part_of(&face_ring, -1.0), contrast)),
        ("tilt", ratio(tilt[0].hypot(tilt[1]), contrast)),
        ("other hues", ratio((off_hue(3) + off_hue(6)) / 2.0, contrast)),
    ];
    let colour =
        [("saturation", chroma(rim.face) / (brightest(rim.face) + 20.0)), ("level", brightest(rim.face) / 255.0)];
    measures("not one flat colour", evenness).chain(measures("not a counter's colour", colour))
}

fn surround_measures(scene: &Scene, rim: &Rim, shading: &Shading, contrast: f32) -> impl Iterator<Item = Measurement> {
    let radius_mm = rim.circle.radius_mm;
    let brightness = |ring: usize| each_ray(|ray| grey(rim.polar.at(ring, ray)));
    let ground = ranked(&brightness(BESIDE + 1), 0.5);
    let beyond = scene.shares(rim.circle.centre, radius_mm * (1.0 + 3.0 * STEP as f64), radius_mm * 2.0);
    let inside = scene.shares(rim.circle.centre, 0.0, 0.8 * radius_mm);
    // A shadow darkens the mat and leaves its tint.
    let (mat, tint) = (scene.mat_colour(scene.cells.index(rim.circle.centre)), |rgb: Rgb| {
        rgb.map(|level| (level + 8.0) / (grey(rgb) + 8.0))
    });
    let values = [
        ("lighter than the ground", (grey(rim.face) - ground) / (grey(rim.face) + ground + 10.0)),
        ("shadow", ranked(&brightness(BESIDE - 1), 0.12) / (ground + 5.0)),
        ("busyness beside", ratio(mean(&shading.busyness[BESIDE - 1..=BESIDE]), contrast)),
        ("bodies beside", beyond.body),
        ("shade beside", beyond.shade + beyond.black),
        ("bare inside", inside.unchanged),
        ("shade inside", inside.shade),
        ("tint unlike the mat", (distance(tint(rim.face), tint(mat)) + 0.03).ln()),
    ];
    measures("part of something larger or taller", values)
}
