//! `driftwink report`: writes a battle as one web page, or as one picture.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::output;
use crate::export;
use crate::files;
use crate::formats::{MAX_SAVE_BYTES, PlaceStyle, TableNotation};
use crate::geometry::Units;
use crate::rules::visible_text;
use crate::view::Battle;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario, or a saved game
    #[arg(value_name = "SCENARIO|GAME")]
    game: PathBuf,
    /// The web page to write, or with a name that ends in .png, a titled picture of the whole battle
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// The heading [default: the scenario's title, or the sides' names]
    #[arg(long)]
    title: Option<String>,
    /// Give lengths in centimetres instead of inches
    #[arg(long)]
    metric: bool,
}

pub fn run(args: Args) -> Result<()> {
    let played = files::read_game(&args.game)?;
    let (game, wants_picture) = (played.history.game(), files::has_extension(&args.out, &["png"]));
    check_replaceable(&args.out, wants_picture)?;
    let title = args.title.as_deref().map(visible_text).or(played.title);
    let battle = Battle::of(game, &played.mat, title.as_deref());
    if wants_picture {
        files::write_picture(&args.out, &export::battle_picture(&battle))?;
    } else {
        let rules = *game.now().rules();
        let style =
            if played.mat_stated || rules.numbering.is_some() { PlaceStyle::Printed } else { PlaceStyle::Axial };
        let units = if args.metric { Units::Centimetres } else { Units::Inches };
        let mut pictures = files::kept_turn_pictures(&args.game);
        if pictures.is_empty() && args.game.file_name().is_some_and(|name| name == "scenario.json") {
            pictures = files::recorded_turn_pictures(&args.game);
        }
        let page = export::battle_page(
            &battle,
            &TableNotation { style, units, mat: played.mat, rules, orientation: Default::default() },
            &pictures,
        );
        files::write(&args.out, page.as_bytes())?;
    }
    output::note(format_args!("Saved {}", args.out.display()));
    Ok(())
}

/// A slip of the keyboard must not put a report in the place of a game or a photograph.
fn check_replaceable(out: &Path, wants_picture: bool) -> Result<()> {
    if !out.is_file() {
        return Ok(());
    }
    let old = files::read(out, MAX_SAVE_BYTES)?;
    let is_replaceable = if wants_picture {
        old.is_empty() || files::read_picture(out).is_ok_and(|picture| export::is_battle_picture(&picture))
    } else {
        old.is_empty() || export::is_battle_page(&old)
    };
    if !is_replaceable {
        bail!("{}: this file exists and is not a battle report, so it is left alone. Give another name", out.display());
    }
    Ok(())
}
