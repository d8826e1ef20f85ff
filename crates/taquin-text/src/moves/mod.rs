//! Moves as text. `scanner` cuts it into words, and `player` resolves each on the board that the earlier ones left.

mod notation;
mod player;
mod scanner;

pub use notation::{Notation, write_each_move, write_grid, write_moves};
use taquin_model::{Board, Direction, Metric, Move, Puzzle};

use self::player::Player;
use self::scanner::{Scanner, Subject, Word};
use super::read::narrowed;
use super::{MoveError, Note};

/// So many words are no moves by chance.
const OPENING_WORDS: usize = 64;

/// Reads moves in any notation, and checks that they are legal from `start`.
///
/// `notation` settles only what the text cannot: [`Notation::Blank`] makes directions the blank's, and
/// [`Notation::Numbers`], [`Notation::Cells`] or [`Notation::Actions`] says what bare numbers are. They are otherwise
/// tiles or cells, whichever are legal. Under [`Metric::Multi`] a number or a cell may name the far tile of a slide.
///
/// ```
/// # use taquin_model::Metric;
/// use taquin_text::{Notation, read_moves};
///
/// let start = "1 2 3/4 5 6/0 7 8".parse()?;
/// let moves = read_moves(&start, "LL", Notation::Tiles, Metric::Single)?;
/// for text in ["left, left", "←←", "[7, 8]"] {
///     assert_eq!(read_moves(&start, text, Notation::Tiles, Metric::Single)?, moves);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_moves(start: &Board, text: &str, notation: Notation, metric: Metric) -> Result<Vec<Move>, MoveError> {
    let (moves, error) = read_legal_moves(start, text, notation, metric);
    error.map_or(Ok(moves), Err)
}

/// [`Note::BlankNotation`], if moves that do not solve the puzzle would do so as the blank's directions.
pub fn notation_advice(puzzle: &Puzzle, text: &str, notation: Notation) -> Option<Note> {
    let solves = |notation: Notation| {
        read_moves(puzzle.start(), text, notation, puzzle.metric()).is_ok_and(|moves| puzzle.replay(moves).is_ok())
    };
    (solves(Notation::Blank) && !solves(notation)).then_some(Note::BlankNotation)
}

/// Whether the opening of a text is written as moves are, whatever the board. Its end may be cut off anywhere.
pub fn opens_with_moves(opening: &str) -> bool {
    let opening = narrowed(opening);
    let unreadable = Scanner::new(&opening, Notation::Tiles, false).take(OPENING_WORDS).find(Result::is_err);
    unreadable.is_none()
}

/// The moves before the first that is unreadable or illegal, and what is wrong with that one.
pub fn read_legal_moves(
    start: &Board,
    text: &str,
    notation: Notation,
    metric: Metric,
) -> (Vec<Move>, Option<MoveError>) {
    with_either_numbers(text, notation, |mut scanner| {
        let mut player = Player::new(start, metric);
        let error = scanner.try_for_each(|word| player.play(word)).err();
        let error = error.map(|refusal| refusal.at(player.moves.len() + 1));
        (player.moves, error)
    })
}

/// The moves, in playing order, that end on this board.
pub fn read_moves_backwards(end: &Board, text: &str, notation: Notation) -> Result<Vec<Move>, MoveError> {
    let (moves, error) = with_either_numbers(text, notation, |scanner| {
        let (mut words, mut total) = (Vec::new(), 0usize);
        for word in scanner {
            match word {
                Ok(word) => {
                    total = total.saturating_add(word.count);
                    words.push(word);
                }
                Err(cause) => {
                    return (Vec::new(), Some(MoveError::Unreadable { number: total.saturating_add(1), cause }));
                }
            }
        }
        let mut player = Player::new(end, Metric::Single);
        let error = words.into_iter().rev().try_for_each(|word| player.play(Ok(taken_back(word)))).err();
        let error = error.map(|refusal| refusal.at(total - player.moves.len()));
        (player.moves.iter().rev().filter_map(|step| step.reversed()).collect(), error)
    });
    error.map_or(Ok(moves), Err)
}

fn taken_back(word: Word) -> Word {
    let subject = match word.subject {
        Subject::Cell(row, column) => Subject::Blank(row, column),
        other => other,
    };
    Word { subject, direction: word.direction.map(Direction::opposite), ..word }
}

/// Bare numbers are tiles, or rows and columns. Tries the likelier reading, and the other if that fails.
fn with_either_numbers(
    text: &str,
    notation: Notation,
    play: impl Fn(Scanner) -> (Vec<Move>, Option<MoveError>),
) -> (Vec<Move>, Option<MoveError>) {
    let text = &*narrowed(text);
    let read = |pairs: bool| play(Scanner::new(text, notation, pairs));
    if matches!(notation, Notation::Cells | Notation::Numbers | Notation::Actions) {
        return read(notation == Notation::Cells);
    }
    let first_line = text.lines().find(|line| line.contains(|c: char| c.is_ascii_digit())).unwrap_or("");
    let is_pair = |word: &str| word.trim_end_matches([',', ';']).split(',').count() == 2;
    let looks_paired = first_line.split_whitespace().next().is_some_and(is_pair) && !first_line.contains(", ")
        || first_line.split_whitespace().count() == 2 && text.trim().contains('\n')
        || first_line.matches(['[', '(']).count() > 1;
    match read(looks_paired) {
        likelier @ (_, Some(_)) => Some(read(!looks_paired)).filter(|(_, error)| error.is_none()).unwrap_or(likelier),
        legal => legal,
    }
}
