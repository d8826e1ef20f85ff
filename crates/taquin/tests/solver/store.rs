use std::fs;

use taquin::{DiskStore, SolveError};

use super::*;

fn stocked() -> (tempfile::TempDir, DiskStore, Vec<std::path::PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let store = DiskStore::new(folder.path());
    small().store(store.clone()).build().build_tables(&uniform("4x3", 0), &Options::new()).unwrap();
    let files: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 1);
    (folder, store, files)
}

fn sound(store: &DiskStore) -> usize {
    store.list().unwrap().iter().filter(|table| store.verify(&table.name).is_ok()).count()
}

#[test]
fn damage_of_every_kind_is_noticed_and_mended() {
    let (_folder, store, files) = stocked();
    let originals: Vec<Vec<u8>> = files.iter().map(|file| fs::read(file).unwrap()).collect();
    let damages: [&dyn Fn(usize) -> Vec<u8>; 7] = [
        &|at| originals[at].iter().enumerate().map(|(place, byte)| byte ^ u8::from(place == 100)).collect(),
        &|at| originals[at][..originals[at].len() - 1].to_vec(),
        &|at| [&originals[at][..], &[0]].concat(),
        &|_| Vec::new(),
        &|at| originals[(at + 1) % originals.len()].clone(),
        &|at| [&originals[at][..8], &[2], &originals[at][9..]].concat(),
        &|at| [&originals[at][..16], &[0xff; 8], &originals[at][24..]].concat(),
    ];
    for damage in damages {
        files.iter().enumerate().for_each(|(at, file)| fs::write(file, damage(at)).unwrap());
        assert_eq!(sound(&store), 0);
        small().store(store.clone()).build().build_tables(&uniform("4x3", 0), &Options::new()).unwrap();
        assert!(files.iter().zip(&originals).all(|(file, original)| fs::read(file).unwrap() == *original));
    }
}

#[test]
fn a_file_that_changes_after_loading_changes_no_answer() {
    let (_folder, store, files) = stocked();
    let (loaded, fresh) = (small().store(store).build(), small().build());
    loaded.build_tables(&uniform("4x3", 0), &Options::new()).unwrap();
    files.iter().for_each(|file| fs::write(file, vec![0x55; fs::read(file).unwrap().len()]).unwrap());
    for puzzle in (0..30).map(|seed| uniform("4x3", seed)) {
        let length = |solver: &Solver| solver.solve(&puzzle, &Options::new()).unwrap().solution.cost();
        assert_eq!(length(&loaded), length(&fresh));
    }
}

#[test]
fn goals_that_are_reflections_share_their_files() {
    let (_folder, store, files) = stocked();
    let reflected = Setup::new().read_goal("blank-first").unwrap().solved("4x3".parse().unwrap()).unwrap();
    small().store(store.clone()).build().build_tables(&reflected, &Options::new()).unwrap();
    assert_eq!(sound(&store), files.len());
}

#[test]
fn a_store_that_cannot_be_written_costs_only_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (store, (puzzle, optimum)) = (DiskStore::new(file.path().join("below a file")), hard());
    assert_eq!(small().store(store.clone()).build().solve(&puzzle, &Options::new()).unwrap().solution.cost(), optimum);
    let asked_for = small().store(store).build().build_tables(&uniform("4x3", 0), &Options::new());
    assert!(matches!(asked_for, Err(SolveError::Store(_))));
}

#[test]
fn clearing_leaves_other_files_alone() {
    let (folder, store, files) = stocked();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert_eq!((store.clear().unwrap(), fs::read_dir(folder.path()).unwrap().count()), (files.len(), 1));
}
