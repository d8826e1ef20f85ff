//! Many boards in one picture, such as a pack of levels.

use taquin_model::{Board, Move};

use super::board::{Panel, RenderError, document};
use super::{INK, escaped};
use crate::tools::StagePlan;

/// Browsers take many seconds to open a larger picture. It is about 1,500 15-puzzles.
const MAX_BYTES: usize = 4 << 20;

/// In a panel's units: between two panels, and the height of a caption's line and of its letters.
const MARGIN: usize = 48;
const CAPTION: usize = 56;
const FONT_SIZE: usize = 36;

/// Boards in rows, each above its caption. A sheet of one board is that board's own picture.
///
/// ```
/// let (mut sheet, goal) = (taquin::tools::Sheet::new(), "1 2/3 0".parse()?);
/// sheet.add("Level 1", &"1 2/0 3".parse()?, &goal, &[])?;
/// sheet.add("Level 2", &"0 2/1 3".parse()?, &goal, &[])?;
/// assert!(sheet.svg().contains(">Level 2</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    panels: Vec<(String, Panel)>,
    bytes: usize,
}

impl Sheet {
    /// A sheet with no boards yet.
    pub fn new() -> Sheet {
        Sheet::default()
    }

    /// The number of boards.
    pub fn count(&self) -> usize {
        self.panels.len()
    }

    /// Adds a board, as [`render_svg`](super::render_svg) draws it.
    pub fn add(&mut self, caption: &str, board: &Board, goal: &Board, moves: &[Move]) -> Result<(), RenderError> {
        self.push(caption, Panel::new(board, goal, moves, 0)?)
    }

    /// Adds a plan's board, with the present stage named, its homes outlined, and the placed tiles dimmed.
    pub fn add_in_stages(&mut self, caption: &str, plan: &StagePlan, moves: &[Move]) -> Result<(), RenderError> {
        self.push(caption, Panel::in_stages(plan, moves)?)
    }

    fn push(&mut self, caption: &str, panel: Panel) -> Result<(), RenderError> {
        let bytes = self.bytes + panel.content.len();
        if bytes > MAX_BYTES && !self.panels.is_empty() {
            return Err(RenderError::SheetIsFull(MAX_BYTES));
        }
        // A letter is at most about as wide as the font is high, and a caption must stay under its own board.
        let letters = (panel.extent[0] + MARGIN) * 3 / (2 * FONT_SIZE);
        self.panels.push((escaped(&String::from_iter(caption.chars().take(letters))), panel));
        self.bytes = bytes;
        Ok(())
    }

    /// The SVG picture.
    pub fn svg(&self) -> String {
        if let [(_, only)] = &self.panels[..] {
            return only.svg();
        }
        let largest = |side: usize| self.panels.iter().map(|(_, panel)| panel.extent[side]).max().unwrap_or(0);
        let (across, down) = (largest(0) + MARGIN, largest(1) + CAPTION + MARGIN);
        let columns = (self.count() as f64).sqrt().ceil().max(1.0) as usize;
        let mut content = "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n".to_owned();
        for (index, (caption, panel)) in self.panels.iter().enumerate() {
            let [width, height] = panel.extent;
            content += &format!(
                "<g transform=\"translate({} {})\">\n{}<text x=\"{}\" y=\"{}\" font-size=\"{FONT_SIZE}\" \
                 fill=\"{INK}\">{caption}</text></g>\n",
                MARGIN + index % columns * across,
                MARGIN + index / columns * down,
                panel.content,
                width / 2,
                height + CAPTION - FONT_SIZE / 3,
            );
        }
        let whole = [MARGIN + columns * across, MARGIN + self.count().div_ceil(columns) * down];
        let has_walls = self.panels.iter().any(|(_, panel)| panel.has_walls);
        document(whole, &format!("{} sliding puzzles", self.count()), has_walls, &content)
    }
}
