use std::time::Duration;

use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{self, Char, End, Left, Right, Tab, Up};
use ratatui::style::Modifier;
use taquin::text::{Notation, Setup, read_moves};
use taquin::tools::Stages;
use taquin_wire::{Request, Session};

use super::{Game, Playback, Screen};

fn picture(screen: &impl Screen, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    terminal.backend().to_string()
}

fn game(board: &str) -> Game {
    game_for(Request::default(), board)
}

fn game_for(request: Request, board: &str) -> Game {
    Game::new(&Session::new(request).unwrap(), Setup::new().parse(board).unwrap(), 1).unwrap()
}

fn press(game: &mut Game, keys: &[KeyCode]) {
    for &key in keys {
        assert!(game.press(key).is_continue());
        while game.is_thinking() {
            std::thread::yield_now();
            game.pass(Duration::ZERO);
        }
    }
}

#[test]
fn a_game_counts_moves_and_time_and_gives_a_hint() {
    let mut game = game("1 2 3/0 5 6/4 7 8");
    game.pass(Duration::from_secs(9));
    press(&mut game, &[Right, Left, Char('u'), Up, Char('h')]);
    game.pass(Duration::from_secs(65));
    assert_snapshot!(picture(&game, 44, 16));
}

#[test]
fn a_game_draws_walls_and_ends_on_a_partial_goal() {
    let mut game = game("1 2 0/4 5 3/= 8 6 -> 1 2 3/? ? ?/= ? ?");
    assert!(picture(&game, 44, 16).contains("▒▒▒▒▒▒") && !picture(&game, 44, 16).contains("Solved"));
    press(&mut game, &[Char('h')]);
    assert!(picture(&game, 44, 16).contains("Slide 3 ↑   1 move to go"));
    press(&mut game, &[Up]);
    assert!(picture(&game, 44, 16).contains("Solved!"));
    press(&mut game, &[Char('n')]);
    assert!(game.record().0.has_walls() && !picture(&game, 44, 16).contains("Solved"));
}

#[test]
fn solving_from_here_hands_the_board_back() {
    let mut game = game("1 2 3/0 5 6/4 7 8");
    press(&mut game, &[Up, Char('s'), End, Char('q')]);
    game.pass(Duration::from_secs(5));
    assert_snapshot!(picture(&game, 40, 7));
    press(&mut game, &[Char('n')]);
    assert!(game.record().1.is_empty() && game.record().0.start() != game.record().0.goal());
    assert!(game.press(Char('q')).is_break());
}

#[test]
fn a_game_in_stages_teaches_one_at_a_time_and_dims_what_is_placed() {
    let request = Request { stages: Some(Stages::Tiles), solved: Some(2), ..Request::default() };
    let mut game = game_for(request, "1 3 6/4 2 0/7 5 8");
    press(&mut game, &[Char('h')]);
    assert_snapshot!(picture(&game, 44, 18));
    let mut terminal = Terminal::new(TestBackend::new(44, 18)).unwrap();
    let cells = &terminal.draw(|frame| game.draw(frame)).unwrap().buffer.content[44..];
    let is_dim = |tile| cells.iter().find(|cell| cell.symbol() == tile).unwrap().modifier.contains(Modifier::DIM);
    assert!(is_dim("1") && !is_dim("4"));

    press(&mut game, &[Char('s'), End, Char('q')]);
    assert!(picture(&game, 44, 18).contains("Stage 4 of 4: last 2x2"));
    press(&mut game, &[Char('n')]);
    assert!(game.record().0.start().to_string().starts_with("1 2 3/"));
}

#[test]
fn tab_chooses_the_blank() {
    let mut game = game("1 0 2/3 0 4");
    press(&mut game, &[Tab, Left]);
    assert_snapshot!(picture(&game, 44, 10));
}

#[test]
fn a_playback_runs_pauses_and_steps() {
    let puzzle = Setup::new().parse("1 2 3/0 5 6/4 7 8").unwrap();
    let mut playback =
        Playback::new(&puzzle, read_moves(puzzle.start(), "ULL", Notation::Tiles, puzzle.metric()).unwrap());
    playback.pass(Duration::from_millis(700));
    assert_eq!(playback.shown().len(), 2);
    assert!(playback.press(Left).is_continue());
    playback.pass(Duration::from_secs(9));
    assert_snapshot!(picture(&playback, 40, 13));
}

#[test]
fn a_small_window_gets_a_message() {
    let game = game("1 2 3/0 5 6/4 7 8");
    assert_snapshot!(picture(&game, 24, 5));
    for (width, height) in [(1, 1), (39, 50), (40, 6), (40, 7), (300, 13)] {
        assert_eq!(picture(&game, width, height).contains("Moves"), width >= 40 && height >= 7);
    }
}
