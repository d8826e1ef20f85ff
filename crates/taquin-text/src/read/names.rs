//! What a title, key, variable or column says about the thing that it names. No list here needs to be complete: a
//! board under an unknown name is never dropped.

const START: &[&str] =
    &["start", "starts", "starting", "initial", "init", "begin", "source", "scramble", "scrambled", "input", "current"];
const GOAL: &[&str] = &["goal", "goals"];
/// These have other meanings too, so they count only at the end of a name or before a word for a board.
const TARGET: &[&str] = &["target", "targets", "final", "end"];
const BOARD: &[&str] = &[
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
const MOVES: &[&str] = &["moves", "move", "solution", "actions", "path", "steps"];
const FIGURE: &[&str] = &["n", "k", "length", "count", "depth", "distance", "cost", "time", "nodes", "seed", "level"];
const RULE: &[&str] = &["blank", "empty", "weight", "weights", "color", "colors", "colour", "colours", "walls"];
/// With more words it is a sentence, which may speak of a goal without introducing one.
const MAX_TITLE_WORDS: usize = 5;

/// Of several names for one thing, as in `goal: Board = array(…)`, the last in this order counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    #[default]
    Unnamed,
    Board,
    /// A number about the puzzle that does not change it.
    Figure,
    /// Something that may change the puzzle, and is not read.
    Rule,
    Id,
    Moves,
    Costs,
    Metric,
    Width,
    Height,
    Size,
    /// The place of each tile, instead of the tile in each place.
    Positions,
    /// A start and then its goal.
    Pair,
    /// A goal only beside a [`Name::Start`]: a sentence, a comment or a bare `END`.
    PossibleGoal,
    Start,
    /// A goal if it is a board, and otherwise nothing.
    Target,
    /// Also what follows `->`.
    Goal,
}

impl Name {
    pub fn of(label: &str) -> Name {
        label.split(':').filter(|part| !part.is_empty()).map(Name::of_phrase).max().unwrap_or_default()
    }

    fn of_phrase(phrase: &str) -> Name {
        let words = words(phrase);
        let words: Vec<&str> = words.split_whitespace().collect();
        let find = |list: &[&str]| words.iter().position(|word| list.contains(word));
        let ends_name = |at: &usize| words.get(at + 1).is_none_or(|next| BOARD.contains(next) || *next == "is");
        match (&words[..], find(START), find(GOAL).or(find(TARGET).filter(ends_name))) {
            _ if phrase.starts_with("->") => Name::Goal,
            ([.., "id"] | ["no" | "nr" | "index" | "number" | "instance" | "case" | "problem"], ..) => Name::Id,
            (["costs"] | ["tile" | "move", "costs"], ..) => Name::Costs,
            (["metric"] | ["move", "metric"], ..) => Name::Metric,
            (["width" | "cols" | "columns" | "ncols"], ..) => Name::Width,
            (["height" | "rows" | "nrows"], ..) => Name::Height,
            (["size" | "shape"] | ["board" | "grid" | "puzzle", "size"], ..) => Name::Size,
            ([.., "is", "goal"], ..) => Name::Figure,
            ([.., "moves" | "solution"], ..) => Name::Moves,
            _ if find(&["positions", "coordinates", "coords", "locations"]).is_some() => Name::Positions,
            (_, Some(start), Some(goal)) if start < goal => Name::Pair,
            (_, Some(_), Some(_)) => Name::Unnamed,
            (_, Some(_), None) => Name::Start,
            (_, _, Some(_)) if words.len() > MAX_TITLE_WORDS => Name::PossibleGoal,
            (_, _, Some(goal)) if find(&["to", "from", "near"]).is_some_and(|at| at < goal) => Name::PossibleGoal,
            _ if find(GOAL).is_some() => Name::Goal,
            (_, _, Some(_)) => Name::Target,
            ([.., last], ..) if FIGURE.contains(last) => Name::Figure,
            ([.., last], ..) if RULE.contains(last) => Name::Rule,
            _ if find(BOARD).is_some() => Name::Board,
            _ if find(MOVES).is_some() => Name::Moves,
            _ => Name::Unnamed,
        }
    }

    /// The name that a line with no board gives to the board below it. A name that has a value gives none.
    pub fn of_title(text: &str) -> Name {
        let title = text.rsplit([':', '=']).find(|part| part.contains(char::is_alphanumeric)).unwrap_or(text);
        // Neither does a remark in brackets, and `Goal reached` introduces nothing.
        let words = words(title.split('(').next().unwrap_or(title));
        let last = words.rsplit(' ').next().unwrap_or_default();
        match Name::of(&words) {
            _ if text.trim() == "->" => Name::Goal,
            // "Test positions" are boards, but "positions of the tiles" are not.
            Name::Positions if !words.contains("tile") => Name::of(&words.replace("positions", "position")),
            Name::Target if words == " end" => Name::PossibleGoal,
            Name::Goal if !GOAL.contains(&last) && !BOARD.contains(&last) && last != "is" => Name::PossibleGoal,
            name => name,
        }
    }

    pub fn is_goal(self) -> bool {
        self >= Name::Target
    }

    /// Whether it says which side of a puzzle a board is.
    pub fn is_side(self) -> bool {
        self >= Name::PossibleGoal
    }

    /// Whether a board is expected under it.
    pub fn wants_board(self) -> bool {
        self.is_side() || self == Name::Board
    }
}

/// The words of a sentence or an identifier, in lower case, with a space before each. Numbers are left out.
pub fn words(label: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for c in label.chars() {
        if c.is_alphabetic() {
            words.extend((!previous.is_alphabetic() || previous.is_lowercase() && c.is_uppercase()).then_some(' '));
            words.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    words
}
