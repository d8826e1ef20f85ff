//! Reads the pictures that a folder's `expected.tsv` lists, and prints the share of each kind that come out right.
//!
//! `score FOLDER [PREFIX]`. Each line of the list has a picture, its finished picture or nothing, its board, and perhaps
//! its goal. A picture's kind is its name up to the last dash. A picture puzzle is read twice: with the finished
//! picture, and alone.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use taquin_model::{Content, Size};
use taquin_picture::{Picture, ReadOptions, read};

#[derive(Default)]
struct Tally {
    right: usize,
    doubted: usize,
    refused: usize,
    silent: usize,
    /// The right readings that have a mark.
    marked: usize,
}

impl Tally {
    /// Counts a reading, and describes it unless it is right and unmarked.
    fn count(&mut self, picture: &Picture, options: &ReadOptions, truth: &str, goal: &str) -> Option<String> {
        let reading = match read(picture, options) {
            Ok(reading) => reading,
            Err(error) => {
                self.refused += 1;
                return Some(error.to_string());
            }
        };
        if reading.board.to_string() == truth && (goal.is_empty() || reading.goal.to_string() == goal) {
            self.right += 1;
            self.marked += usize::from(!reading.unsure.is_empty());
            return (!reading.unsure.is_empty()).then(|| format!("right, with {} marks", reading.unsure.len()));
        }
        let rows: Vec<Vec<&str>> = truth.split('/').map(|row| row.split(' ').collect()).collect();
        let is_doubted = reading.unsure.iter().any(|&cell| {
            let expected = rows.get(cell.row()).and_then(|row| row.get(cell.column()));
            expected.and_then(|tile| tile.parse().ok()) != reading.board.content(cell).and_then(Content::number)
        });
        *(if is_doubted { &mut self.doubted } else { &mut self.silent }) += 1;
        Some(format!("{}{} is not {truth}", if is_doubted { "" } else { "WITHOUT A DOUBT: " }, reading.board))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("usage: score FOLDER [PREFIX]")?;
    let (folder, prefix) = (Path::new(&folder), env::args().nth(2).unwrap_or_default());
    let load = |name: &str| Ok::<_, Box<dyn Error>>(Picture::decode(&fs::read(folder.join(name))?)?);
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for line in fs::read_to_string(folder.join("expected.tsv"))?.lines().filter(|line| line.starts_with(&prefix)) {
        let [name, finished, truth, goal, ..] = line.split('\t').chain([""]).collect::<Vec<_>>()[..] else {
            return Err(format!("fewer than three fields: {line}").into());
        };
        let height = truth.split('/').count();
        let sized = ReadOptions::new().size(Size::new(truth.split([' ', '/']).count() / height, height)?);
        let ways = match finished {
            "" => vec![("", ReadOptions::new())],
            _ => vec![(", finished", sized.clone().finished(load(finished)?)), (", alone", sized)],
        };
        let (picture, kind) = (load(name)?, name.rsplit_once('-').map_or(name, |(kind, _)| kind));
        for (way, options) in ways {
            if let Some(miss) =
                tallies.entry(format!("{kind}{way}")).or_default().count(&picture, &options, truth, goal)
            {
                println!("{name}{way}: {miss}");
            }
        }
    }
    println!("{:28} right  doubted  refused  silent  marked when right", "");
    for (kind, Tally { right, doubted, refused, silent, marked }) in tallies {
        println!("{kind:28} {right:5} {doubted:8} {refused:8} {silent:7} {marked:18}");
    }
    Ok(())
}
