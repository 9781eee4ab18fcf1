//! A game never takes a table of another size, or loses its own, without a word.

use std::fs;
use std::path::{Path, PathBuf};

use driftwink::unstable::app::Intent;
use driftwink::unstable::files::table_beside;
use tempfile::tempdir;

use crate::player::Player;

/// It is 900 by 600 mm.
fn small_table() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tables/version-1.table")
}

fn open(player: &mut Player, path: &Path, words: &str) {
    player.apply(Intent::Open(vec![path.to_owned()]));
    player.wait_until(|player| player.sees(words));
}

#[test]
fn a_table_of_another_size_is_asked_about_in_play_and_not_used_on_opening() {
    let data = tempdir().unwrap();
    let mut player = Player::with_data(data.path());
    player.click("New game");
    player.click("Start game");
    let (game, size) = (player.app().host.saver.path().unwrap().to_owned(), player.session().mat.size);
    open(&mut player, &small_table(), "The game’s mat is 72 in by 48 in");
    player.click("Close");
    assert!(player.app().camera.table().is_none() && player.session().mat.size == size);
    drop(player);

    fs::copy(small_table(), table_beside(&game)).unwrap();
    let mut player = Player::with_data(data.path());
    open(&mut player, &game, "is not used. The game’s mat is 72 in by 48 in");
    player.click("Coast the rest");
    assert!(player.app().camera.table().is_none() && table_beside(&game).exists());
    open(&mut player, &small_table(), "Use it anyway");
    player.click("Use it anyway");
    assert_eq!(player.session().mat.size.width_mm, 900.0);
}

#[test]
fn a_game_that_comes_without_its_table_says_so() {
    let data = tempdir().unwrap();
    let mut player = Player::with_data(data.path());
    open(&mut player, &small_table(), "Start game");
    player.click("Start game");
    let copy = data.path().join("brought.driftwink");
    fs::copy(player.app().host.saver.path().unwrap(), &copy).unwrap();
    open(&mut player, &copy, "brought.driftwink.table, is missing");
    assert_eq!(player.session().title, "brought");
}
