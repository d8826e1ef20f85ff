//! Boards in photos and screenshots.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use serde::ser::{Serialize, SerializeMap, Serializer};
use taquin::{Board, Cell, Content, Goal};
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

    /// The board in a picture. The request gives its size and its goal.
    pub fn read(&self, request: &Request, picture: impl Read) -> Result<Seen> {
        let finished = self.finished.as_deref().map(|path| {
            let source = Source::of_file(path);
            decode(source.open()?).map_err(|error| anyhow!(source.locate(None, error)))
        });
        let finished = finished.transpose().map_err(|error| anyhow!("--finished: {error:#}"))?;
        let goal = request.goal()?;
        let size = if let Goal::Board(goal) = &goal { Some(goal.size()) } else { request.size };
        let options = ReadOptions::new().size(size).goal(goal).corners(self.corners).finished(finished);
        Ok(Seen(taquin_picture::read(&decode(picture)?, &options)?))
    }
}

fn decode(stream: impl Read) -> Result<Picture> {
    let mut bytes = Vec::new();
    // One byte too many is enough for the decoder to refuse the file.
    stream.take(Picture::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Picture::decode(&bytes)?)
}

/// What was read in a picture. It serialises as the fields that an answer about its board gains.
pub struct Seen(pub Reading);

impl Seen {
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The reader's warnings, and the cells to check.
    pub fn warnings(&self) -> Vec<String> {
        let name = |cell: &Cell| {
            let read = self
                .board()
                .content(*cell)
                .and_then(Content::number)
                .filter(|&tile| tile != 0)
                .map_or("the blank".into(), |it| it.to_string());
            format!("{read} in row {}, column {}", cell.row() + 1, cell.column() + 1)
        };
        let cells: Vec<String> = self.0.unsure.iter().map(name).collect();
        let doubt = (!cells.is_empty()).then(|| format!("check these against the picture: {}", cells.join("; ")));
        self.0.warnings.iter().cloned().chain(doubt).collect()
    }

    /// The board in columns, with a `?` after each cell to check.
    pub fn grid(&self) -> String {
        let size = self.board().size();
        let width = (size.area() - 1).to_string().len() + 1;
        let cell = |row: usize, column: usize| {
            let cell = Cell::new(row as u8, column as u8);
            let label = self
                .board()
                .content(cell)
                .and_then(Content::number)
                .filter(|&tile| tile != 0)
                .map_or(".".into(), |tile| tile.to_string());
            format!("{label:>width$}{}", if self.0.unsure.contains(&cell) { '?' } else { ' ' })
        };
        let row = |row| (0..size.width()).map(|column| cell(row, column)).collect::<String>().trim_end().to_owned();
        (0..size.height()).fold("Read from the picture:\n".to_owned(), |text, index| text + &row(index) + "\n")
    }
}

impl Serialize for Seen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unsure: Vec<[usize; 2]> = self.0.unsure.iter().map(|cell| [cell.row(), cell.column()]).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("corners", &self.0.corners)?;
        map.serialize_entry("unsure", &unsure)?;
        map.end()
    }
}
