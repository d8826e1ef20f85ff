//! The one layout of every screen: a status line, the board, a message and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};
use taquin::tools::StagePlan;
use taquin::{Board, Cell, Content};

use super::lesson::Lesson;

/// The status line, the message and two lines of keys.
const TEXT_LINES: u16 = 4;
/// What a stage's name and advice take in the narrowest window. With less room, the advice is cut.
const LESSON_LINES: u16 = 5;
const NARROWEST: u16 = 40;

pub struct View<'a> {
    pub board: &'a Board,
    pub goal: &'a Board,
    pub plan: Option<&'a StagePlan>,
    /// A tile to point out, and the blank that the arrow keys fill if there are several.
    pub marked: [Option<Cell>; 2],
    pub status: String,
    pub message: &'a str,
    pub keys: [&'a str; 2],
}

impl View<'_> {
    pub fn draw(&self, frame: &mut Frame) {
        let (area, size) = (frame.area(), self.board.size());
        let (columns, rows) = (size.width() as u16, size.height() as u16);
        let number = |content| if let Content::Tile(tile) = content { tile } else { 0 };
        let digits = self.board.contents().map(number).max().unwrap_or(0).to_string().len() as u16;
        let needs = |(width, height): (u16, u16)| ((width * columns).max(NARROWEST), height * rows + TEXT_LINES);
        let (boxed, bare) = ((digits.max(2) + 4, 3), (digits + 1, 1));
        let fits = |&tile: &(u16, u16)| needs(tile).0 <= area.width && needs(tile).1 <= area.height;
        let Some((width, height)) = [boxed, bare].into_iter().find(fits) else {
            let (width, height) = needs(bare);
            let message = format!("The window is too small: a {size} board needs {width}x{height}. Press q to leave.");
            return frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
        };
        let lesson = self.plan.and_then(|plan| Lesson::on(plan, self.board));
        let spare = area.height - height * rows - TEXT_LINES;
        let lesson_lines = if self.plan.is_some() { LESSON_LINES.min(spare) } else { 0 };
        let parts = Layout::vertical([1, height * rows, 1 + lesson_lines, 2].map(Constraint::Length));
        let spacing = u16::from(spare >= lesson_lines + 3);
        let [status, board, message, keys] = parts.flex(Flex::Center).spacing(spacing).areas(area);
        if let Some(lesson) = &lesson {
            let [_, below] = Layout::vertical([1, lesson_lines].map(Constraint::Length)).areas(message);
            frame.render_widget(lesson.text(), below);
        }
        frame.render_widget(Line::from(self.status.as_str()).bold().centered(), status);
        frame.render_widget(Line::from(self.message).yellow().centered(), message);
        frame.render_widget(Paragraph::new(self.keys.map(Line::from).to_vec()).dim().centered(), keys);
        let left = board.x + (board.width - width * columns) / 2;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let place = Rect::new(left + column * width, board.y + row * height, width, height);
            self.draw_tile(frame, Cell::new(row as u8, column as u8), place, digits.into(), lesson.as_ref());
        }
    }

    fn draw_tile(&self, frame: &mut Frame, cell: Cell, place: Rect, digits: usize, lesson: Option<&Lesson>) {
        let (content, is_marked) = (self.board.content(cell), self.marked.contains(&Some(cell)));
        if content == Some(Content::Wall) {
            let row = Line::from("▒".repeat(place.width.into()));
            return frame.render_widget(Paragraph::new(vec![row; place.height.into()]).dim(), place);
        }
        let tile = content.and_then(Content::number).unwrap_or(0);
        let style = match (tile, lesson) {
            _ if is_marked => Style::new().fg(Color::Yellow).bold(),
            (0, _) => Style::new().dim(),
            (_, Some(lesson)) => lesson.style(cell, tile),
            _ if self.goal.content(cell) == content => Style::new().fg(Color::Green),
            _ if self.goal.is_partial() && !self.goal.contents().any(|named| Some(named) == content) => {
                Style::new().dim()
            }
            _ => Style::new(),
        };
        let label = if tile != 0 { tile.to_string() } else { (if is_marked { "+" } else { "·" }).to_owned() };
        let text = Paragraph::new(format!("{label:>digits$}")).centered().style(style);
        let frame_lines = match tile {
            _ if place.height == 1 => Block::new(),
            0 => Block::new().padding(ratatui::widgets::Padding::uniform(1)),
            _ if is_marked => Block::bordered().border_type(BorderType::Double),
            _ => Block::bordered().border_type(BorderType::Rounded),
        };
        frame.render_widget(text.block(frame_lines), place);
    }
}
