//! `driftwink calibrate`: a picture in, a table file out.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{arguments, output};
use crate::geometry::{HEX_MM, TablePoint, TableSize};
use crate::vision::{self, Advice, Area, CARD_SIZES_MM, COUNTER_SIZES_MM, Calibration, Mend, Setup, Table};
use crate::{files, formats};

#[derive(clap::Args)]
pub struct Args {
    /// A picture or a video of the table, from where the camera will stay
    picture: PathBuf,
    /// Use the video's frame at this time [default: its first]
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    at: Option<Duration>,
    /// The mat's width and height, such as 6x4ft, 48x36in or 1220x915 (millimetres)
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    size: String,
    /// The table file to write
    #[arg(long, value_name = "TABLE")]
    out: PathBuf,
    /// Use these points instead of the corner cards: {"corners": [[x, y], ...], "edges": [[x, y], ...]}.
    /// "hex_centres": [[x, y], [x, y]] gives two neighbouring printed hexes, with the corners or without
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    /// The picture shows the bare mat, and is kept to tell pieces from its print
    #[arg(long)]
    empty: bool,
    /// A hex's size across flats. With --hex-mat it is only a hint
    #[arg(long, value_name = "SIZE", default_value = "25.4", allow_hyphen_values = true)]
    hex: String,
    /// Hexes have a flat top, not a pointy one
    #[arg(long)]
    flat_top: bool,
    /// Lock the grid to hexes printed on the mat
    #[arg(long)]
    hex_mat: bool,
    /// A counter's diameter. Give it twice for two sizes mixed
    #[arg(long, value_name = "SIZE", default_value = "22", allow_hyphen_values = true)]
    counter: Vec<String>,
    /// What a printed card measures, so that the cards can check the mat's size closely
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    card: Option<String>,
    /// The cards or points mark a measured rectangle of this size, not the whole mat
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    rectangle: Option<String>,
    /// How far that rectangle lies from the mat's left edge [default: 0]
    #[arg(long, value_name = "LENGTH", requires = "rectangle", allow_hyphen_values = true)]
    from_left: Option<String>,
    /// How far that rectangle lies from the mat's top edge [default: 0]
    #[arg(long, value_name = "LENGTH", requires = "rectangle", allow_hyphen_values = true)]
    from_top: Option<String>,
    /// The camera mirrors its picture. Cards show this by themselves, points do not
    #[arg(long, requires = "points")]
    mirrored: bool,
}

pub fn run(args: Args) -> Result<()> {
    let setup = args.setup()?;
    files::check_replaceable_by_table(&args.out)?;
    let picture = Arc::new(if crate::sources::is_video(&args.picture) || args.at.is_some() {
        crate::sources::picture_at(&args.picture, args.at.unwrap_or_default().as_secs_f64())?
    } else {
        files::read_picture(&args.picture)?
    });
    let calibration = vision::calibrate(picture, &setup).with_context(|| match &args.points {
        Some(points) => format!("{} with {}", args.picture.display(), points.display()),
        None => args.picture.display().to_string(),
    })?;
    files::write(&args.out, &formats::write_table(&calibration.table)?)?;
    for advice in &calibration.advice {
        if advice.is_warning() {
            output::warn(advice)
        } else {
            output::note(advice)
        }
        for mend in advice.mends() {
            output::note(format_args!("         To mend that, calibrate again {}", args.flags_for(mend)));
        }
    }
    output::print(summary(&calibration, &args.out))
}

impl Args {
    fn setup(&self) -> Result<Setup> {
        let size = formats::parse_size(&self.size).context("--size")?;
        let counter = |text: &String| formats::parse_length(text, COUNTER_SIZES_MM).context("--counter");
        let read_points = |path: &Path| {
            let bytes = files::read(path, formats::MAX_POINTS_BYTES)?;
            formats::read_points(&bytes).with_context(|| path.display().to_string())
        };
        let points = self.points.as_deref().map(read_points).transpose()?;
        let hex_centres = points.as_ref().and_then(|points| points.hex_centres);
        let card = |text: &String| formats::parse_length(text, CARD_SIZES_MM).context("--card");
        let setup = Setup {
            area: self.rectangle.as_deref().map(|rectangle| self.area(rectangle, size)).transpose()?,
            clicks: points.and_then(|points| points.clicks),
            mirrored: self.mirrored,
            hex_mm: formats::parse_length(&self.hex, HEX_MM).context("--hex")?,
            flat_top: self.flat_top,
            hex_mat: self.hex_mat || hex_centres.is_some(),
            hex_centres,
            card_mm: self.card.as_ref().map(card).transpose()?,
            counters_mm: self.counter.iter().map(counter).collect::<Result<_>>()?,
            bare: self.empty,
            ..Setup::new(size)
        };
        setup.check()?;
        Ok(setup)
    }

    fn flags_for(&self, mend: Mend) -> String {
        let sides = |size: TableSize| format!("{:.0}x{:.0}", size.width_mm, size.height_mm);
        match mend {
            Mend::Size(size) if self.rectangle.is_some() => format!("with --rectangle {}", sides(size)),
            Mend::Size(size) => format!("with --size {}", sides(size)),
            Mend::Rectangle(Area { origin, size }) => {
                format!("with --rectangle {} --from-left {:.0} --from-top {:.0}", sides(size), origin.x, origin.y)
            }
            Mend::UseCards => "without --points".to_owned(),
            Mend::CounterSize(mm) => format!("with --counter {mm:.0}"),
        }
    }

    fn area(&self, rectangle: &str, mat: TableSize) -> Result<Area> {
        let inset =
            |text: &Option<String>, most_mm: f64| formats::parse_length(text.as_deref().unwrap_or("0"), 0.0..=most_mm);
        let x = inset(&self.from_left, mat.width_mm).context("--from-left")?;
        let y = inset(&self.from_top, mat.height_mm).context("--from-top")?;
        Ok(Area { origin: TablePoint::new(x, y), size: formats::parse_size(rectangle).context("--rectangle")? })
    }
}

fn summary(Calibration { table, advice }: &Calibration, path: &Path) -> String {
    let Table { size, grid, evidence, view, .. } = table;
    let source = match &evidence.clicks {
        Some(clicks) => format!("{} points", 4 + clicks.edges.len()),
        None => format!("{} cards", evidence.cards.len()),
    };
    let accuracy = if advice.iter().any(Advice::doubts_the_size) {
        "but check that size".to_owned()
    } else {
        format!("good to about {:.1} mm", evidence.error_mm)
    };
    [
        format!("Wrote {}", path.display()),
        format!("Table:    {:.0} × {:.0} mm, from {source}, {accuracy}", size.width_mm, size.height_mm),
        format!(
            "Hexes:    {:.2} mm, {}{}",
            grid.hex_mm,
            if grid.flat_top { "flat top" } else { "pointy top" },
            if evidence.hex_mat { ", locked to the print" } else { "" }
        ),
        format!(
            "Camera:   about {:.0} mm up, over ({:.0}, {:.0})",
            view.eye.height_mm, view.eye.foot.x, view.eye.foot.y
        ),
        format!("Counters: {:.0} pixels across in the worst corner", vision::counter_px(table)),
    ]
    .join("\n")
}
