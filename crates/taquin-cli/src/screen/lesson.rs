//! What a screen shows of the present stage.

use std::collections::HashSet;

use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};
use taquin::tools::{Stage, StagePlan};
use taquin::{Board, Cell, Tile};

pub struct Lesson<'a> {
    stage: &'a Stage,
    title: String,
    placed: HashSet<Cell>,
}

impl<'a> Lesson<'a> {
    /// The first unfinished stage, unless the board is solved.
    pub fn on(plan: &'a StagePlan, board: &Board) -> Option<Lesson<'a>> {
        let done = plan.done(board);
        let stage = plan.stages().get(done)?;
        let title = format!("Stage {} of {}: {}", done + 1, plan.stages().len(), stage.name);
        Some(Lesson { stage, title, placed: plan.placed(done).collect() })
    }

    pub fn text(&self) -> Paragraph<'_> {
        let lines = vec![Line::from(self.title.as_str()).cyan().bold(), Line::from(self.stage.advice.as_str())];
        Paragraph::new(lines).centered().wrap(Wrap { trim: true })
    }

    /// Placed tiles recede, and the stage's own stand out.
    pub fn style(&self, cell: Cell, tile: Tile) -> Style {
        match tile {
            _ if self.placed.contains(&cell) => Style::new().dim(),
            _ if self.stage.tiles.contains(&tile) => Style::new().cyan().bold(),
            _ => Style::new(),
        }
    }
}
