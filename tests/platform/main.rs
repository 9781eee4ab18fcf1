//! Pictures, files, cameras and threads.

mod calibrating;
mod cameras;
mod capture_process;
mod commands;
mod feed;
mod killing;
mod problems;
mod recording;
mod scripted;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod videos;

use std::process::Command;
use std::sync::{Arc, LazyLock};

use driftwink::unstable::files::read_picture;
use driftwink::unstable::geometry::TableSize;

use driftwink::unstable::runtime::Wake;
use driftwink::unstable::vision::{Setup, Table, calibrate};
use support::{BLUE, GREEN, QUARTERS, RED, WHITE, assert_quarters, data, desk, eventually, quarters};

fn driftwink() -> Command {
    Command::new(env!("CARGO_BIN_EXE_driftwink"))
}

/// The rendered desk, calibrated from its bare mat.
fn desk_table() -> Table {
    static TABLE: LazyLock<Table> = LazyLock::new(|| {
        let setup = Setup { bare: true, ..Setup::new(TableSize::new(900.0, 600.0)) };
        calibrate(Arc::new(read_picture(&desk("empty.jpg")).unwrap()), &setup).unwrap().table
    });
    TABLE.clone()
}

fn no_wake() -> Wake {
    Arc::new(|| ())
}
