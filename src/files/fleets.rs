//! The fleets that are kept from one evening to the next, each in a file of its own.

use std::path::{Path, PathBuf};

use super::{FileError, FileProblem};
use crate::formats::{self, FLEET_EXTENSION, Fleet, FleetRead, MAX_FLEET_BYTES};
use crate::geometry::MM_PER_INCH;
use crate::rules::{limits, plain_name, side_key};

/// A fleet that the file does not name is named after the file.
pub fn read_fleet(path: &Path, hex_mm: f64) -> Result<FleetRead, FileError> {
    let bytes = super::read(path, MAX_FLEET_BYTES)?;
    let mut read = formats::read_fleet(&bytes, hex_mm).map_err(|error| FileProblem::Format(error).at(path))?;
    if read.fleet.name.is_empty() {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        read.fleet.name = plain_name(&stem).chars().take(limits::NAME_CHARACTERS).collect();
    }
    Ok(read)
}

/// Every fleet file in `folder`, in the order of their names, or what is wrong with it.
pub fn fleets_in(folder: &Path) -> Vec<Result<Fleet, FileError>> {
    fleet_files(folder).iter().map(|path| read_fleet(path, MM_PER_INCH).map(|read| read.fleet)).collect()
}

/// Replaces the fleet of the same name in `folder`, and no other file.
pub fn keep_fleet(folder: &Path, fleet: &Fleet) -> Result<(), FileError> {
    super::create_folder(folder)?;
    let holds_it = |path: &PathBuf| {
        read_fleet(path, MM_PER_INCH).is_ok_and(|old| side_key(&old.fleet.name) == side_key(&fleet.name))
    };
    let path = fleet_files(folder)
        .into_iter()
        .find(holds_it)
        .or_else(|| super::free_names(folder, &fleet.name, FLEET_EXTENSION).next());
    super::write(&path.unwrap_or_default(), &formats::write_fleet(fleet))
}

fn fleet_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths = super::entries_of(folder).unwrap_or_default();
    paths.retain(|path| super::has_extension(path, &[FLEET_EXTENSION]));
    paths
}
