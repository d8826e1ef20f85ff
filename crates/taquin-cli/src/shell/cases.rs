//! The boards of a command's arguments, each with the place that it came from.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use taquin::text::Setup;
use taquin::{Culprit, Dialect};
use taquin_wire::{Case, Refusal, Request};

use super::input::Source;
use super::pictures::{Pictures, Seen};
use super::queue::Queue;
use super::{console, signals};

/// Where a board came from, and what to tell about it when its turn comes.
pub struct Origin {
    pub source: Arc<Source>,
    pub line: Option<usize>,
    pub warning: Option<String>,
    /// What was read, if the source is a picture.
    pub seen: Option<Box<Seen>>,
}

/// A board, or the reason why some text is none.
pub type Job = (Origin, Result<Case, Refusal>);

/// The arguments that hold boards: with none, `-`.
pub fn arguments(boards: &[PathBuf]) -> impl Iterator<Item = &Path> {
    boards.iter().map(PathBuf::as_path).chain(boards.is_empty().then_some(Path::new("-")))
}

/// Where the arguments that hold boards lead: with none, to standard input.
pub fn sources(request: &Request, arguments: &[PathBuf]) -> Result<Vec<Source>> {
    let setup = request.setup()?.pairs(false);
    let sources: Vec<Source> = arguments.iter().map(|argument| Source::of_board(argument)).collect();
    let typed = |source: &Source| if let Source::Argument(text) = source { Some(text.clone()) } else { None };
    let is_cell = |text: &String| {
        let is_board = text.len() > 1 && setup.read_one(text).is_ok_and(|entry| entry.board.size().area() > 3);
        !text.contains(' ') && !is_board
    };
    Ok(match sources.iter().map(typed).collect::<Option<Vec<String>>>() {
        _ if sources.is_empty() => vec![Source::StandardInput],
        // A board that was typed without quotes arrives as one argument for each cell.
        Some(cells) if cells.len() > 2 && cells.iter().all(is_cell) => vec![Source::Argument(cells.join(" "))],
        Some(boards) if request.pairs => vec![Source::Argument(boards.join("\n\n"))],
        _ => sources,
    })
}

/// The only board of a source, whether or not it can be solved.
pub fn only(request: &Request, source: &Source) -> Result<Case> {
    let setup = request.setup()?;
    let entry = setup.read_one(&source.short_text()?).map_err(Refusal::from)?;
    if let Some(warning) = entry.warning(Dialect::Command) {
        console::warn(source.locate(Some(entry.line), warning));
    }
    Ok(Case::new(&setup, entry))
}

/// Every board of the sources, read as it is asked for. A source that cannot be opened is one more bad board.
pub fn each(request: &Request, sources: Vec<Source>, pictures: Pictures) -> Result<impl Iterator<Item = Job> + use<>> {
    let (setup, request) = (request.setup()?, request.clone());
    Ok(sources.into_iter().flat_map(move |source| {
        read(&request, &setup, Arc::new(source), &pictures).unwrap_or_else(|error| {
            // The message has the file's name already.
            let origin = Origin::of(Arc::new(Source::Argument(String::new())));
            Box::new(std::iter::once((origin, Err(Refusal::other(Culprit::Board, format_args!("{error:#}"))))))
        })
    }))
}

/// Like [`each`], for a search: boards are read ahead, and Ctrl-C ends the wait for more.
pub fn queue(request: &Request, sources: Vec<Source>, pictures: Pictures) -> Result<Queue<Job>> {
    let cells = |(_, case): &Job| case.as_ref().map_or(0, |case| case.board().size().area());
    Ok(Queue::new(each(request, sources, pictures)?, cells, signals::interrupt())?)
}

fn read(
    request: &Request,
    setup: &Setup,
    source: Arc<Source>,
    pictures: &Pictures,
) -> Result<Box<dyn Iterator<Item = Job> + Send>> {
    let (setup, mut stream) = (setup.clone(), BufReader::new(source.open()?));
    // A stream that cannot be read fails again below, where it gets its message.
    if stream.fill_buf().is_ok_and(Pictures::begins_one) {
        let seen = pictures.read(request, stream).map_err(|error| anyhow::anyhow!(source.locate(None, error)))?;
        let case = Case::new(&setup, seen.entry());
        return Ok(Box::new(std::iter::once((Origin { seen: Some(seen.into()), ..Origin::of(source) }, Ok(case)))));
    }
    Ok(Box::new(setup.read(stream).map(move |entry| {
        let origin = Origin::of(source.clone());
        match entry {
            Ok(entry) => {
                let origin = Origin { line: Some(entry.line), warning: entry.warning(Dialect::Command), ..origin };
                (origin, Ok(Case::new(&setup, entry)))
            }
            Err(error) => (origin, Err(Refusal::from(error))),
        }
    })))
}

impl Origin {
    pub fn of(source: Arc<Source>) -> Origin {
        Origin { source, line: None, warning: None, seen: None }
    }
}
