//! Full-screen views in the terminal: the game, and the playback that every command shares.

mod game;
mod hang_up;
mod lesson;
mod playback;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
pub use game::Game;
pub use playback::Playback;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::{DefaultTerminal, Frame};
use taquin::Interrupt;

use crate::shell::{console, signals};

const FRAME: Duration = Duration::from_millis(30);

/// A view that knows nothing of the terminal or the clock, so that tests can drive it.
pub trait Screen {
    fn draw(&self, frame: &mut Frame);
    /// Breaks to leave the screen.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()>;
    fn pass(&mut self, time: Duration);
}

/// Gives the terminal back however the screen ends. After a panic, ratatui's hook has already done so.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // A terminal that has gone away needs no restoring.
        let _ = ratatui::try_restore();
    }
}

pub fn need_terminal() -> Result<()> {
    ensure!(io::stdout().is_terminal(), "playing needs a terminal, but standard output is not one");
    Ok(())
}

/// Runs a screen until the user leaves it.
pub fn show(screen: &mut impl Screen) -> Result<()> {
    need_terminal()?;
    console::clear_progress();
    let interrupt = signals::interrupt();
    let _restore = Restore;
    let mut terminal = ratatui::try_init().context("cannot use the terminal")?;
    let watch = hang_up::Watch::start()?;
    let outcome = run(screen, &mut terminal, &interrupt);
    watch.check();
    outcome
}

fn run(screen: &mut impl Screen, terminal: &mut DefaultTerminal, interrupt: &Interrupt) -> Result<()> {
    let mut last_frame = Instant::now();
    while !interrupt.is_triggered() {
        terminal.draw(|frame| screen.draw(frame))?;
        let event = if event::poll(FRAME)? { Some(event::read()?) } else { None };
        screen.pass(std::mem::replace(&mut last_frame, Instant::now()).elapsed());
        let Some(Event::Key(key)) = event else { continue };
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            // In raw mode Ctrl-C is a key like any other.
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => signals::receive(),
            KeyCode::Char(letter) if screen.press(KeyCode::Char(letter.to_ascii_lowercase())).is_break() => break,
            KeyCode::Char(_) => {}
            other if screen.press(other).is_break() => break,
            _ => {}
        }
    }
    Ok(())
}

pub fn show_each(playbacks: impl IntoIterator<Item = Playback>) -> Result<()> {
    playbacks.into_iter().take_while(|_| !signals::was_received()).try_for_each(|mut playback| show(&mut playback))
}
