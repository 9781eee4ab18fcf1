//! What the log says of each device that comes, for a problem report to show how far a phone got.

use std::collections::BTreeSet;
use std::net::IpAddr;

use parking_lot::Mutex;

/// Anyone on the network can cause a line, so there must be an end to them.
const MOST_LINES: usize = 500;

/// Says each thing once of each address.
pub(super) fn log(address: IpAddr, what: String) {
    static LOGGED: Mutex<BTreeSet<(IpAddr, String)>> = Mutex::new(BTreeSet::new());
    let (mut logged, line) = (LOGGED.lock(), (address, what));
    if logged.len() < MOST_LINES && !logged.contains(&line) {
        log::info!("{address} {}", line.1);
        logged.insert(line);
    }
}
