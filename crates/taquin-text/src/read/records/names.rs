//! What a title, key, variable or column says about the thing that it names.

const START: [&str; 9] = ["start", "starts", "starting", "initial", "init", "begin", "source", "scramble", "scrambled"];
const GOAL: [&str; 2] = ["goal", "goals"];
/// These have other meanings too, so they count only at the end of a name or before a word for a board.
const TARGET: [&str; 4] = ["target", "targets", "final", "end"];
const BOARD: [&str; 16] = [
    "board",
    "boards",
    "state",
    "states",
    "puzzle",
    "puzzles",
    "tiles",
    "grid",
    "matrix",
    "position",
    "pos",
    "config",
    "configuration",
    "layout",
    "arrangement",
    "array",
];
/// Lists of numbers that are never a board.
const NOT_A_BOARD: [&str; 8] = ["moves", "solution", "solutions", "path", "steps", "costs", "weights", "actions"];
const POSITIONS: [&str; 5] = ["positions", "coordinate", "coordinates", "coords", "locations"];
/// With more words it is a sentence, which may speak of a goal without introducing one.
const MAX_TITLE_WORDS: usize = 5;
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Name {
    #[default]
    Unnamed,
    Board,
    Start,
    Goal,
    /// A goal, unless there is also a [`Name::Goal`].
    Target,
    /// A goal only beside a [`Name::Start`]: a sentence, a comment or a bare `END`.
    PossibleGoal,
    /// What follows a lone `->`.
    AfterArrow,
    StartAndGoal,
    Positions,
    NotABoard,
    Id,
    Moves,
    Costs,
    Metric,
    Width,
    Height,
    Size,
}

impl Name {
    pub fn of(label: &str) -> Name {
        if label.is_empty() || label.len() > MAX_NAME_BYTES {
            return Name::Unnamed;
        }
        let words = words(label);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
        let is_target = |at: usize| {
            TARGET.contains(&words[at]) && words.get(at + 1).is_none_or(|next| BOARD.contains(next) || *next == "is")
        };
        let has_target = (0..words.len()).any(is_target);
        match words[..] {
            [.., "id"] => Name::Id,
            ["costs"] => Name::Costs,
            ["metric"] => Name::Metric,
            [.., "moves" | "solution" | "actions"] => Name::Moves,
            ["width" | "cols" | "columns" | "ncols"] => Name::Width,
            ["height" | "rows" | "nrows"] => Name::Height,
            ["size" | "shape"] => Name::Size,
            _ if has(&POSITIONS) => Name::Positions,
            _ if has(&START) && (has(&GOAL) || has_target) => Name::StartAndGoal,
            _ if has(&START) => Name::Start,
            _ if (has(&GOAL) || has_target) && words.len() > MAX_TITLE_WORDS => Name::PossibleGoal,
            _ if has(&GOAL) => Name::Goal,
            _ if has_target => Name::Target,
            _ if has(&NOT_A_BOARD) => Name::NotABoard,
            _ if has(&BOARD) => Name::Board,
            _ => Name::Unnamed,
        }
    }

    /// The name that a whole line gives to the board below it.
    pub fn of_title(text: &str) -> Name {
        let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let speaks_of_tiles =
            || words().any(|word| word.eq_ignore_ascii_case("tile") || word.eq_ignore_ascii_case("tiles"));
        let is_code =
            text.contains("==") || text.split('(').rev().skip(1).any(|before| before.ends_with(char::is_alphanumeric));
        match Name::of(text) {
            _ if is_code => Name::Unnamed,
            Name::Target if text.trim().eq_ignore_ascii_case("end") => Name::PossibleGoal,
            // "Test positions" are boards, but "positions of the tiles" are not.
            Name::Positions if !speaks_of_tiles() => {
                Name::of(&text.to_lowercase().replace("positions", "position")).for_board()
            }
            Name::Positions => Name::Positions,
            name => name.for_board(),
        }
    }

    pub fn of_comment(text: &str) -> Name {
        match Name::of_title(text) {
            Name::Start => Name::Start,
            name if name.is_goal() || name == Name::PossibleGoal => Name::PossibleGoal,
            _ => Name::Unnamed,
        }
    }

    /// Only the names that say what part a board plays.
    pub fn for_board(self) -> Name {
        let plays_a_part = self.is_goal() || matches!(self, Name::Start | Name::PossibleGoal | Name::StartAndGoal);
        if plays_a_part { self } else { Name::Unnamed }
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Name::Goal | Name::Target | Name::AfterArrow)
    }

    pub fn or(self, other: Name) -> Name {
        if self == Name::Unnamed { other } else { self }
    }
}

/// Whether a line gives a variable called `goal` some value.
pub fn assigns_goal(text: &str) -> bool {
    text.split_once('=').is_some_and(|(variable, value)| {
        let has_value = value.contains(char::is_alphabetic)
            && !value.starts_with('=')
            && !value.trim_end().ends_with(['[', '(', '{']);
        has_value
            && !variable.contains('(')
            && !variable.ends_with('!')
            && words(variable).len() <= 3
            && Name::of(variable) == Name::Goal
    })
}

/// The words of a sentence or an identifier, in lower case.
fn words(label: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in label.chars() {
        if c.is_alphabetic() {
            match words.last_mut() {
                Some(word) if previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase()) => {
                    word.push(c.to_ascii_lowercase())
                }
                _ => words.push(c.to_ascii_lowercase().into()),
            }
        }
        previous = c;
    }
    words
}
