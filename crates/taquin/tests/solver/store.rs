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

/// A table's name is all that keeps a later release from misreading a cached one. If this fails, a layout has changed:
/// raise the version at the end of its name.
#[test]
fn a_layout_cannot_change_under_its_name() {
    let costly = uniform("4x3", 0).with_costs((1..12).collect()).unwrap();
    let multi_tile = uniform("5x3", 0).with_metric(taquin::Metric::Multi).unwrap();
    let top_row = Setup::new().read_goal("top-row").unwrap().parse(&uniform("5x3", 0).start().to_string()).unwrap();
    let pins = [
        (uniform("4x3", 0), "pattern-3x4-6tiles-db-2-v1", 0x1ad1_dd60_2cfe_47f6_u64),
        (uniform("4x3", 0), "automaton-4x3-10-v1", 0x7855_12bb_7e33_f8c2),
        (costly, "detours-4x3-6-1e455d1a189f2f889f7aadca908154cd-v1", 0xf299_01ed_19e9_1f6c),
        (multi_tile, "colours-5x3-0-0fea9540-v1", 0xf3c4_f69a_a1e4_1ac7),
        (top_row, "subgoal-5x3-single-6-04b244557ea87dc5b5030cd76104d1ae-v1", 0x2f1e_79d1_c364_3b44),
    ];
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::builder().threads(2).store(DiskStore::new(folder.path())).build();
    for (puzzle, name, hash) in pins {
        solver.build_tables(&puzzle, &Options::new()).unwrap();
        let file = fs::read(folder.path().join(format!("{name}.table"))).unwrap();
        assert_eq!(file[24..32], hash.to_le_bytes(), "{name}");
    }
}

#[test]
fn a_helper_builds_another_table_only_beside_one_of_a_pool() {
    let folder = tempfile::tempdir().unwrap();
    let store = DiskStore::new(folder.path());
    let helper = Solver::builder().memory(512 << 20).store(store.clone()).build();
    let build_beside = |size: &str, begun: &str| {
        helper.build_beside(&uniform(size, 0), &[begun.to_owned()]).unwrap();
        store.list().unwrap().into_iter().map(|table| table.name).collect::<Vec<_>>()
    };
    let of_the_pool = "pattern-5x5-6tiles-e7-3-v1";
    assert!(
        build_beside("5x5", "pattern-5x5-5tiles-67-3-v1").is_empty() && build_beside("4x4", of_the_pool).is_empty()
    );
    let built = build_beside("5x5", of_the_pool);
    assert!(matches!(&built[..], [name] if name.contains("6tiles") && name != of_the_pool), "{built:?}");
}
