//! Boards in photos and screenshots.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use serde::ser::{Serialize, SerializeMap, Serializer};
use taquin::text::Entry;
use taquin::{Board, Cell, Content};
use taquin_picture::{Corners, Picture, ReadOptions, Reading};
use taquin_wire::Request;

use super::input::Source;

/// How to read a picture.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Pictures")]
pub struct Pictures {
    /// The whole picture of a picture puzzle; give --size too
    #[arg(long, value_name = "IMAGE")]
    finished: Option<PathBuf>,
    /// The corners of the tiles' area in pixels, clockwise from the top left, if they are not found
    #[arg(long, value_name = "x,y,x,y,x,y,x,y", allow_hyphen_values = true)]
    corners: Option<Corners>,
}

impl Pictures {
    /// Whether a stream that starts with these bytes is a picture.
    pub fn begins_one(bytes: &[u8]) -> bool {
        Picture::is_picture(bytes)
    }

    /// The file that it reads besides the puzzle's picture.
    pub fn input(&self) -> Option<&Path> {
        self.finished.as_deref()
    }

    /// The board in a picture. Of the request, the size, the goal, `pairs` and the memory count.
    pub fn read(&self, request: &Request, picture: impl Read) -> Result<Seen> {
        let pictures = 1 + u64::from(self.finished.is_some());
        let memory = request.memory.unwrap_or(u64::MAX) / pictures;
        let finished = self.finished.as_deref().map(|path| {
            let source = Source::of_file(path);
            decode(source.open()?, memory).map_err(|error| anyhow!(source.locate(None, error)))
        });
        let finished = finished.transpose().map_err(|error| anyhow!("--finished: {error:#}"))?;
        let goal = request.goal()?;
        let options = ReadOptions::new().size(request.size).goal(goal.clone()).pairs(request.pairs);
        let reading =
            taquin_picture::read(&decode(picture, memory)?, &options.corners(self.corners).finished(finished))?;
        Ok(Seen { has_own_goal: reading.goal != goal.board_for(&reading.board), reading })
    }
}

fn decode(stream: impl Read, memory: u64) -> Result<Picture> {
    let mut bytes = Vec::new();
    // One byte too many is enough for the decoder to refuse the file.
    stream.take((memory / 2).min(Picture::MAX_BYTES as u64) + 1).read_to_end(&mut bytes)?;
    Ok(Picture::decode_within(&bytes, memory)?)
}

/// What was read in a picture. It serialises as the fields that an answer about its board gains.
pub struct Seen {
    pub reading: Reading,
    /// Whether the picture gives another goal than the flags do.
    has_own_goal: bool,
}

impl Seen {
    pub fn entry(&self) -> Entry {
        let mut entry = Entry::from(self.reading.board.clone());
        entry.goal = self.has_own_goal.then(|| self.reading.goal.clone().into());
        entry
    }

    /// The puzzle as `solve` takes it.
    pub fn line(&self) -> String {
        let Reading { board, goal, .. } = &self.reading;
        if self.has_own_goal { format!("{board} -> {goal}\n") } else { format!("{board}\n") }
    }

    /// The reader's warnings, and the cells to check.
    pub fn warnings(&self) -> Vec<String> {
        let Reading { board, unsure, warnings, .. } = &self.reading;
        let name = |&cell: &Cell| {
            format!("{} in row {}, column {}", label(board, cell, "the blank"), cell.row() + 1, cell.column() + 1)
        };
        let cells: Vec<String> = unsure.iter().map(name).collect();
        let doubt = (!cells.is_empty()).then(|| format!("check these against the picture: {}", cells.join("; ")));
        warnings.iter().cloned().chain(doubt).collect()
    }

    /// The board in columns, with a `?` after each cell to check.
    pub fn grid(&self) -> String {
        let Reading { board, unsure, .. } = &self.reading;
        let size = board.size();
        let width = size.area().to_string().len() + 1;
        let mark = |cell: Cell| {
            format!("{:>width$}{}", label(board, cell, "."), if unsure.contains(&cell) { '?' } else { ' ' })
        };
        let cells: Vec<String> = (0..size.area()).map(|index| mark(size.cell(index))).collect();
        let rows = cells.chunks(size.width()).map(|row| row.concat().trim_end().to_owned() + "\n");
        "Read from the picture:\n".to_owned() + &rows.collect::<String>()
    }
}

fn label(board: &Board, cell: Cell, blank: &str) -> String {
    if let Some(Content::Tile(tile)) = board.content(cell) { tile.to_string() } else { blank.to_owned() }
}

impl Serialize for Seen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unsure: Vec<[usize; 2]> = self.reading.unsure.iter().map(|cell| [cell.row(), cell.column()]).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("corners", &self.reading.corners)?;
        map.serialize_entry("unsure", &unsure)?;
        map.end()
    }
}
