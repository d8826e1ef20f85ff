//! A board, which may play some moves.

use taquin_core::{Culprit, Fault};
use taquin_model::{Board, Cell, Content, Move, ReplayError, Size};
use thiserror::Error;

use super::{FONTS, INK};

/// A longer animation would take hours to watch, and tens of megabytes.
const MAX_MOVES: usize = 100_000;
/// In the picture's units: from one tile to the next, the gap between them, and the tray's rim.
pub(super) const PITCH: usize = 100;
pub(super) const GAP: usize = 8;
pub(super) const RIM: usize = 16;
pub(super) const TRAY: &str = "#272c3f";
/// In seconds: one move, and the rest before the first and after the last.
const MOVE_TIME: f64 = 0.3;
const REST_TIME: f64 = 1.5;
/// Tiles are coloured by their place in the goal, so that order shows as a smooth gradient.
const GRADIENT: [[f64; 3]; 4] = [[255., 214., 140.], [255., 170., 150.], [200., 175., 245.], [130., 210., 235.]];
/// The colour of a tile that a partial goal does not name.
const UNNAMED: [f64; 3] = [205., 208., 218.];
/// The brightness of a tile's lower edge, and that edge's height.
const EDGE_BRIGHTNESS: f64 = 0.76;
const EDGE: usize = 6;
/// The size of a tile's number, by the digits of the highest.
const FONT_SIZES: [usize; 5] = [46, 44, 36, 29, 24];
/// A picture is this many pixels across, as far as its units stay within these scales.
const PIXELS: f64 = 1600.0;
const SCALES: (f64, f64) = (0.2, 0.75);
/// A wall is a hatched part of the tray.
const HATCHING: &str = "<defs><pattern id=\"wall\" width=\"20\" height=\"20\" patternUnits=\"userSpaceOnUse\" \
    patternTransform=\"rotate(45)\"><rect width=\"20\" height=\"20\" fill=\"#454b63\"/>\
    <rect width=\"7\" height=\"20\" fill=\"#5c6380\"/></pattern></defs>\n";

/// Why a picture cannot be drawn.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RenderError {
    #[error("an animation has at most {MAX_MOVES} moves, not {0}")]
    TooManyMoves(usize),
    #[error("a sheet of boards may take {} MB: draw fewer boards or moves at a time", .0 >> 20)]
    SheetIsFull(usize),
    #[error(transparent)]
    Illegal(ReplayError),
}

impl Fault for RenderError {
    fn culprit(&self) -> Culprit {
        if let RenderError::SheetIsFull(_) = self { Culprit::Board } else { Culprit::Moves }
    }
}

/// An SVG picture of a board, which plays the moves in a loop if there are any. The goal only chooses the colours.
///
/// ```
/// let puzzle = taquin::text::Setup::new().parse("1 2/0 3")?;
/// assert!(taquin::tools::render_svg(puzzle.start(), puzzle.goal(), &[])?.starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn render_svg(board: &Board, goal: &Board, moves: &[Move]) -> Result<String, RenderError> {
    Ok(Panel::new(board, goal, moves, 0)?.svg())
}

/// A board, drawn with its top left corner at the origin.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    size: Size,
    /// Its width and height.
    pub extent: [usize; 2],
    pub has_walls: bool,
    pub content: String,
}

impl Panel {
    /// The tray reaches `footer` units further down than the tiles need.
    pub fn new(board: &Board, goal: &Board, moves: &[Move], footer: usize) -> Result<Panel, RenderError> {
        if moves.len() > MAX_MOVES {
            return Err(RenderError::TooManyMoves(moves.len()));
        }
        let size = board.size();
        let [width, height] = [size.width(), size.height()].map(|cells| cells * PITCH - GAP + 2 * RIM);
        let extent = [width, height + footer];
        Ok(Panel { size, extent, has_walls: board.has_walls(), content: draw(board, goal, moves, extent)? })
    }

    /// The panel as a picture of its own.
    pub fn svg(&self) -> String {
        document(self.extent, &format!("A {} sliding puzzle", self.size), self.has_walls, &self.content)
    }
}

/// A whole picture around some panels.
pub(super) fn document([width, height]: [usize; 2], title: &str, has_walls: bool, content: &str) -> String {
    let scale = (PIXELS / width.max(height) as f64).clamp(SCALES.0, SCALES.1);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"{FONTS}\" font-weight=\"600\" text-anchor=\"middle\">\n<title>{title}</title>\n\
         {}{content}</svg>\n",
        width as f64 * scale,
        height as f64 * scale,
        if has_walls { HATCHING } else { "" },
    )
}

fn draw(board: &Board, goal: &Board, moves: &[Move], [width, height]: [usize; 2]) -> Result<String, RenderError> {
    let (size, journeys) = (board.size(), journeys(board, moves)?);
    let side = PITCH - GAP;
    let digits = board.contents().filter_map(Content::number).max().map_or(1, |highest| highest.to_string().len());
    let font = FONT_SIZES[digits - 1];
    let mut svg =
        format!("<g font-size=\"{font}\">\n<rect width=\"{width}\" height=\"{height}\" rx=\"26\" fill=\"{TRAY}\"/>\n");
    let mut shades = vec![None; board.census().len().max(goal.census().len())];
    for (index, tile) in goal.contents().enumerate().filter_map(|(index, content)| Some((index, content.number()?))) {
        shades[usize::from(tile)] = Some(index as f64 / (goal.tiles().len() - 1).max(1) as f64);
    }
    for (index, content) in board.contents().enumerate() {
        let shade = match content {
            Content::Tile(tile) => shades[usize::from(tile)],
            Content::Any => None,
            Content::Blank => continue,
            Content::Wall => {
                let place = position(size.cell(index));
                svg += &format!(
                    "<rect transform=\"translate({place})\" width=\"{side}\" height=\"{side}\" rx=\"4\" fill=\"url(#wall)\"/>\n"
                );
                continue;
            }
        };
        svg += &format!(
            "<g transform=\"translate({})\"><rect width=\"{side}\" height=\"{side}\" rx=\"14\" fill=\"{}\"/>\
             <rect width=\"{side}\" height=\"{}\" rx=\"14\" fill=\"{}\"/>\
             <text x=\"{}\" y=\"{}\" fill=\"{INK}\">{content}</text>{}</g>\n",
            position(size.cell(index)),
            colour(shade, EDGE_BRIGHTNESS),
            side - EDGE,
            colour(shade, 1.0),
            side / 2,
            (side - EDGE) / 2 + font * 36 / 100,
            animation(&journeys[index], moves),
        );
    }
    Ok(svg + "</g>\n")
}

/// For each cell, the places in `moves` at which the tile that starts there slides.
fn journeys(start: &Board, moves: &[Move]) -> Result<Vec<Vec<usize>>, RenderError> {
    let (mut board, size) = (start.clone(), start.size());
    let mut origins: Vec<usize> = (0..size.area()).collect();
    let mut journeys = vec![Vec::new(); size.area()];
    for (place, &step) in moves.iter().enumerate() {
        board.slide(step).map_err(|cause| RenderError::Illegal(ReplayError::Illegal { number: place + 1, cause }))?;
        let [from, to] = [step.from(), destination(step)].map(|cell| size.index_of(cell).expect("the move was legal"));
        journeys[origins[from]].push(place);
        origins.swap(from, to);
    }
    Ok(journeys)
}

/// The seconds into the loop at which this many moves are over.
pub(super) fn moment(played: usize) -> f64 {
    REST_TIME + MOVE_TIME * played as f64
}

pub(super) fn duration(moves: &[Move]) -> f64 {
    moment(moves.len()) + REST_TIME
}

fn animation(journey: &[usize], moves: &[Move]) -> String {
    let (Some(&first), Some(&last)) = (journey.first(), journey.last()) else { return String::new() };
    let total = duration(moves);
    let decimals = 2 + total.log10().ceil() as usize;
    let mut frames = vec![(0.0, moves[first].from())];
    for &place in journey {
        let leaves = moment(place);
        frames.extend([(leaves, moves[place].from()), (leaves + 0.75 * MOVE_TIME, destination(moves[place]))]);
    }
    frames.push((total, destination(moves[last])));
    let times: Vec<String> = frames.iter().map(|(time, _)| format!("{:.decimals$}", time / total)).collect();
    let values: Vec<String> = frames.iter().map(|&(_, cell)| position(cell)).collect();
    format!(
        "<animateTransform attributeName=\"transform\" type=\"translate\" dur=\"{total:.1}s\" \
         repeatCount=\"indefinite\" calcMode=\"spline\" keyTimes=\"{}\" values=\"{}\" keySplines=\"{}\"/>",
        times.join(";"),
        values.join(";"),
        vec![".4 0 .2 1"; frames.len() - 1].join(";"),
    )
}

fn destination(step: Move) -> Cell {
    step.to().expect("the move was legal")
}

pub(super) fn position(cell: Cell) -> String {
    format!("{} {}", RIM + cell.column() * PITCH, RIM + cell.row() * PITCH)
}

/// The colour at a place from 0 to 1 along the gradient, or that of an unnamed tile.
fn colour(shade: Option<f64>, brightness: f64) -> String {
    let mix = |shade: f64| {
        let along = shade * (GRADIENT.len() - 1) as f64;
        let stop = (along as usize).min(GRADIENT.len() - 2);
        [0, 1, 2].map(|channel| {
            let (from, to) = (GRADIENT[stop][channel], GRADIENT[stop + 1][channel]);
            from + (to - from) * (along - stop as f64)
        })
    };
    let [red, green, blue] = shade.map_or(UNNAMED, mix).map(|channel| (channel * brightness) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
