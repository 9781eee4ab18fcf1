//! Nothing is lost: the saving thread, its locks and its failures.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use super::{Contents, OpenedFile, SaveState, Saver, SaverEvent};
use crate::app::{Preferences, Theme};
use crate::files::{DataFolder, FileProblem, read_picture, retried, table_beside};
use tempfile::tempdir;

use crate::formats::{read_save, read_scenario, write_save};
use crate::geometry::TableSize;
use crate::rules::{Command, History};
use crate::support::{desk, eventually};
use crate::vision::{Setup, Table, calibrate};

fn desk_table() -> Table {
    let picture = Arc::new(read_picture(&desk("empty.jpg")).unwrap());
    calibrate(picture, &Setup { bare: true, ..Setup::new(TableSize::new(900.0, 600.0)) }).unwrap().table
}

fn start(root: &Path) -> Saver {
    Saver::start(DataFolder::at(root.join("data")), Arc::new(|| ()))
}

fn settled(saver: &mut Saver) -> Vec<SaverEvent> {
    saver.flush();
    saver.poll()
}

fn save(saver: &Saver, game: &str) {
    saver.changes().save(Contents::Bytes(game.as_bytes().into()));
}

fn playing(root: &Path, game: &str) -> Saver {
    let mut saver = start(root);
    saver.begin("Red v Blue");
    save(&saver, game);
    settled(&mut saver);
    saver
}

fn opened(saver: &mut Saver, path: &Path) -> OpenedFile {
    saver.open(path.to_owned());
    match settled(saver).pop() {
        Some(SaverEvent::Opened(file)) => *file,
        other => panic!("{other:?}"),
    }
}

fn on_disk(saver: &Saver) -> String {
    fs::read_to_string(saver.path().unwrap()).unwrap()
}

fn set_read_only(path: &Path, read_only: bool) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(read_only);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_change_counts_as_saved_only_once_it_is_on_the_disk() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "0");
    (1..=200).for_each(|turn| save(&saver, &turn.to_string()));
    assert_eq!(saver.state(), SaveState::Saving);
    eventually("the acknowledgement", || saver.poll().is_empty() && saver.state() == SaveState::Saved);
    assert_eq!(on_disk(&saver), "200");
}

#[test]
fn the_last_game_is_offered_first_wherever_it_was_saved() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    let first = saver.path().unwrap().to_owned();
    fs::File::options().write(true).open(&first).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    saver.save_as(root.path().join("битва 2.driftwink"));
    save(&saver, "two");
    drop(saver);

    let saver = start(root.path());
    let recent: Vec<_> = saver.recent().iter().map(|it| (it.name.as_str(), fs::read(&it.path).unwrap())).collect();
    assert_eq!(recent, [("битва 2", b"two".to_vec()), ("Red v Blue", b"one".to_vec())]);
}

#[test]
fn two_copies_cannot_spoil_one_game() {
    let root = tempdir().unwrap();
    let (mut first, mut second) = (playing(root.path(), "first"), playing(root.path(), "second"));
    let path = first.path().unwrap().to_owned();
    assert_ne!(second.path(), first.path());

    assert!(matches!(opened(&mut second, &path).claim.unwrap_err().problem, FileProblem::InUse));
    second.save_as(path.clone());
    second.export(path.clone(), || Ok("export".into()));
    assert!(matches!(settled(&mut second)[..], [SaverEvent::Failed(_), SaverEvent::Failed(_)]));
    assert_eq!((on_disk(&first), on_disk(&second)), ("first".into(), "second".into()));

    let own = opened(&mut first, &path).claim.expect("a window may open its own game again");
    first.resume(own);
    first.flush();
    assert!(opened(&mut second, &path).claim.is_err());

    drop(first);
    let claim = opened(&mut second, &path).claim.unwrap();
    second.resume(claim);
    save(&second, "taken over");
    second.flush();
    assert_eq!(fs::read_to_string(path).unwrap(), "taken over");
}

#[test]
fn a_game_recovered_from_a_damaged_file_is_saved_beside_it() {
    let root = tempdir().unwrap();
    let damaged = playing(root.path(), "dam").path().unwrap().to_owned();
    let mut saver = start(root.path());
    assert_eq!(opened(&mut saver, &damaged).bytes, b"dam");
    saver.begin("Red v Blue");
    save(&saver, "recovered");
    settled(&mut saver);
    assert_eq!((fs::read_to_string(damaged).unwrap(), on_disk(&saver)), ("dam".into(), "recovered".into()));
}

#[test]
fn a_failure_is_reported_and_mends_itself() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    set_read_only(saver.path().unwrap(), true);
    save(&saver, "two");
    settled(&mut saver);
    assert!(matches!(saver.state(), SaveState::Failed(reason) if reason.contains("read-only")));
    assert_eq!(on_disk(&saver), "one");

    set_read_only(saver.path().unwrap(), false);
    eventually("the retry", || saver.poll().is_empty() && saver.state() == SaveState::Saved);
    assert_eq!(on_disk(&saver), "two");
}

#[test]
fn a_game_whose_folder_has_gone_is_rescued_on_leaving() {
    let root = tempdir().unwrap();
    let stick = root.path().join("stick");
    fs::create_dir(&stick).unwrap();
    let mut saver = playing(root.path(), "one");
    saver.save_as(stick.join("game.driftwink"));
    saver.flush();
    fs::remove_dir_all(&stick).unwrap();
    save(&saver, "two");
    drop(saver);
    assert!(start(root.path()).recent().iter().any(|game| fs::read(&game.path).unwrap() == b"two"));
}

#[test]
fn a_failed_save_as_leaves_the_game_where_it_was() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    saver.save_as(root.path().join("no such folder/game.driftwink"));
    save(&saver, "two");
    assert!(matches!(settled(&mut saver)[..], [SaverEvent::Failed(_)]));
    assert_eq!((saver.state(), on_disk(&saver)), (SaveState::Saved, "two".into()));
}

#[test]
fn a_table_goes_wherever_its_game_goes() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    let (first, second) = (saver.path().unwrap().to_owned(), root.path().join("copy.driftwink"));
    saver.save_table(Some(desk_table()));
    eventually("the acknowledgement", || saver.poll().is_empty() && saver.state() == SaveState::Saved);
    assert!(table_beside(&first).exists());
    drop(saver);

    let mut saver = start(root.path());
    let claim = opened(&mut saver, &first).claim.unwrap();
    saver.resume(claim);
    saver.save_as(second.clone());
    let copy = opened(&mut saver, &second);
    assert_eq!((copy.bytes, copy.table.unwrap().size), (b"one".to_vec(), desk_table().size));

    saver.save_table(None);
    assert!(opened(&mut saver, &second).table.is_none());
    assert!(opened(&mut saver, &first).table.is_some() && saver.data().last_table().exists());
}

#[test]
fn a_damaged_table_is_reported_and_never_overwritten() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    let table = table_beside(saver.path().unwrap());
    fs::write(&table, "rubbish").unwrap();
    saver.open(saver.path().unwrap().to_owned());
    assert!(matches!(settled(&mut saver)[..], [SaverEvent::Failed(_), SaverEvent::Opened(_)]));
    saver.save_table(Some(desk_table()));
    saver.flush();
    assert_eq!(fs::read(table.with_added_extension("damaged")).unwrap(), b"rubbish");
}

#[test]
fn preferences_come_back_and_damaged_ones_are_set_aside() {
    type Preferences = BTreeMap<String, u32>;
    let root = tempdir().unwrap();
    let preferences = Preferences::from([("size".into(), 3)]);
    start(root.path()).save_preferences(&preferences);
    assert_eq!(start(root.path()).preferences::<Preferences>(), preferences);

    fs::write(root.path().join("data/preferences.json"), "{\"si").unwrap();
    let mut saver = start(root.path());
    assert_eq!(saver.preferences::<Preferences>(), Preferences::new());
    assert!(matches!(&settled(&mut saver)[..], [SaverEvent::Failed(notice)] if notice.contains("were reset")));
    assert_eq!(fs::read(root.path().join("data/preferences.json.damaged")).unwrap(), b"{\"si");
}

/// As the first release wrote them, with every choice changed. They must load for good.
const FIRST_PREFERENCES: &str = include_str!("../../../tests/data/preferences/unversioned.json");

fn preferences_from(text: &str) -> (Preferences, Vec<SaverEvent>) {
    let root = tempdir().unwrap();
    fs::create_dir(root.path().join("data")).unwrap();
    fs::write(root.path().join("data/preferences.json"), text).unwrap();
    let mut saver = start(root.path());
    (saver.preferences(), settled(&mut saver))
}

#[test]
fn released_preferences_load_whole_however_an_editor_saved_them() {
    let (preferences, events) = preferences_from(FIRST_PREFERENCES);
    let (loaded, released) =
        (serde_json::to_value(&preferences).unwrap(), FIRST_PREFERENCES.parse::<serde_json::Value>());
    assert!(released.unwrap().as_object().unwrap().iter().all(|(key, value)| loaded[key] == *value), "{loaded}");
    assert!(events.is_empty());
    let edited = FIRST_PREFERENCES.replace("light", "Light").replace("top_down", "Top down").replace("125", "\"125\"");
    let (edited, events) = preferences_from(&format!("\u{feff}// mine\r\n{}", edited.replace('\n', "\r\n")));
    assert_eq!((edited, events.len()), (preferences, 0));
}

#[test]
fn one_senseless_preference_costs_only_itself_and_is_announced() {
    let (preferences, events) = preferences_from(&FIRST_PREFERENCES.replace("light", "sepia"));
    assert_eq!((preferences.theme, preferences.size_percent), (Theme::Dark, 125));
    assert!(matches!(&events[..], [SaverEvent::Failed(notice)] if notice.contains("reset: theme")), "{events:?}");
}

#[test]
fn a_save_as_that_fails_at_either_file_leaves_both_as_they_were() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "new");
    saver.save_table(Some(desk_table()));
    let (target, old_table) =
        (root.path().join("old.driftwink"), include_bytes!("../../../tests/data/tables/version-1.table"));
    fs::write(&target, "old").unwrap();
    fs::write(table_beside(&target), old_table).unwrap();
    for locked in [table_beside(&target), target.clone()] {
        set_read_only(&locked, true);
        saver.save_as(target.clone());
        assert!(matches!(settled(&mut saver)[..], [SaverEvent::Failed(_)]));
        assert!(fs::read(&target).unwrap() == b"old" && fs::read(table_beside(&target)).unwrap() == old_table);
        set_read_only(&locked, false);
    }
}

#[test]
fn a_game_that_is_replaced_on_the_disk_is_kept_and_play_goes_on_beside_it() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    saver.save_table(Some(desk_table()));
    settled(&mut saver);
    let synced = saver.path().unwrap().to_owned();
    fs::write(&synced, "uno").unwrap();
    save(&saver, "two");
    assert!(matches!(&settled(&mut saver)[..], [SaverEvent::Failed(notice)] if notice.contains("Red v Blue 2")));
    assert_eq!((fs::read_to_string(&synced).unwrap(), on_disk(&saver)), ("uno".into(), "two".into()));
    assert!(saver.state() == SaveState::Saved && table_beside(saver.path().unwrap()).exists());

    let claim = opened(&mut saver, &synced).claim.unwrap();
    fs::write(&synced, "dos").unwrap();
    saver.resume(claim);
    save(&saver, "three");
    settled(&mut saver);
    assert_eq!((fs::read_to_string(&synced).unwrap(), on_disk(&saver)), ("dos".into(), "three".into()));
}

#[test]
fn a_rename_is_tried_again_only_while_its_file_seems_held() {
    let tries = |errors: &[ErrorKind]| {
        let mut count = 0;
        let outcome = retried(|| {
            count += 1;
            errors.get(count - 1).map_or(Ok(()), |kind| Err((*kind).into()))
        });
        (count, outcome.is_ok())
    };
    assert_eq!(tries(&[ErrorKind::PermissionDenied; 2]), (3, true));
    assert_eq!(tries(&[ErrorKind::NotFound]), (1, false));
    assert_eq!(tries(&[ErrorKind::ResourceBusy; 99]), (7, false));
}

#[test]
fn the_turns_pictures_go_wherever_their_game_goes() {
    let root = tempdir().unwrap();
    let mut saver = playing(root.path(), "one");
    saver.save_turn_picture(1, desk_table().picture);
    let copy = root.path().join("copy.driftwink");
    saver.save_as(copy.clone());
    drop(saver);

    let mut saver = start(root.path());
    let claim = opened(&mut saver, &copy).claim.unwrap();
    saver.resume(claim);
    saver.export_with_pictures(root.path().join("turns"), |pictures| pictures.keys().map(|turn| *turn as u8).collect());
    saver.flush();
    assert_eq!(fs::read(root.path().join("turns")).unwrap(), [1]);
}

#[test]
fn each_change_is_added_to_the_end_a_crash_at_any_byte_leaves_a_whole_game_and_leaving_tidies_the_file() {
    let (root, notes) = (tempdir().unwrap(), serde_json::Value::Null);
    let game = read_scenario(br#"{"ships": [{"name": "R1", "side": "red", "at": [0, 0], "velocity": [1, 0]}]}"#, None)
        .unwrap();
    let (mut saver, mut history) = (start(root.path()), game.history);
    saver.begin("Long");
    let mut versions: Vec<(Vec<u8>, History)> = Vec::new();
    for change in "eeueeuure".chars() {
        match change {
            'e' => drop(history.apply(&Command::EndTurn).unwrap()),
            'u' => drop(history.undo()),
            _ => drop(history.redo()),
        }
        saver.changes().save(Contents::Game {
            history: Arc::new(history.clone()),
            mat: game.mat,
            notes: notes.clone(),
        });
        settled(&mut saver);
        let bytes = on_disk(&saver).into_bytes();
        assert!(
            versions.last().is_none_or(|(before, _)| bytes.starts_with(before) && bytes.len() < before.len() + 400)
        );
        versions.push((bytes, history.clone()));
    }
    let last = &versions.last().unwrap().0;
    for length in versions[0].0.len()..=last.len() {
        let saved = read_save(&last[..length]).unwrap();
        let (_, acknowledged) = versions.iter().rfind(|(bytes, _)| bytes.trim_ascii_end().len() <= length).unwrap();
        assert!(saved.damage.is_none() && saved.history == *acknowledged, "cut at {length}: {:?}", saved.damage);
    }
    let mut changed = last.clone();
    changed[versions[2].0.len() + 12] ^= 1;
    assert!(read_save(&changed).unwrap().damage.is_some());

    let path = saver.path().unwrap().to_owned();
    drop(saver);
    assert_eq!(fs::read(path).unwrap(), write_save(&history, &game.mat, &notes));
}

#[test]
fn stale_drafts_are_swept_wherever_a_game_is_kept() {
    let root = tempdir().unwrap();
    let draft = root.path().join(".driftwink-abc.part");
    fs::File::create(&draft).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut saver = playing(root.path(), "one");
    saver.save_as(root.path().join("club.driftwink"));
    saver.flush();
    assert!(!draft.exists());
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_the_preferences() {
    use std::os::unix::fs::PermissionsExt;
    let root = tempdir().unwrap();
    let path = root.path().join("data/preferences.json");
    fs::create_dir(root.path().join("data")).unwrap();
    fs::write(&path, "{}").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    start(root.path()).save_preferences(&Preferences::default());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
