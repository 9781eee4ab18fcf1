//! Keeping a projector's alignment from one evening to the next.

use serde::{Deserialize, Serialize};

use crate::formats::ProjectorEntry;
use crate::geometry::TableSize;
use crate::runtime::{GameHost, TableCamera};
use crate::vision::ProjectorFit;

/// With no camera there is no table file, so alignments by eye are kept in this one, by the size of their mat.
const KEPT_BY_EYE: &str = "projector";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct KeptByEye {
    mats: Vec<ByEye>,
}

#[derive(Serialize, Deserialize)]
struct ByEye {
    size: TableSize,
    projector: ProjectorEntry,
}

pub(super) fn recall(size: TableSize, camera: &TableCamera, host: &GameHost) -> Option<ProjectorFit> {
    match camera.table() {
        Some(table) => table.projector,
        None => kept_by_eye(host).mats.into_iter().find(|kept| kept.size == size)?.projector.to_fit(),
    }
}

pub(super) fn keep(size: TableSize, fit: ProjectorFit, camera: &mut TableCamera, host: &mut GameHost) {
    match camera.set_projector(fit) {
        Some(table) if host.is_kept() => host.keep_table(table),
        // The demo's table is not the player's.
        Some(_) => {}
        None => {
            let (mut kept, data) = (kept_by_eye(host), host.saver.data().clone());
            kept.mats.retain(|other| other.size != size);
            kept.mats.push(ByEye { size, projector: ProjectorEntry::of(&fit) });
            host.saver.errand(move || Ok(data.save_settings(KEPT_BY_EYE, &kept).map(|()| None)?));
        }
    }
}

fn kept_by_eye(host: &GameHost) -> KeptByEye {
    host.saver.data().settings(KEPT_BY_EYE).0
}
