//! From tokens to named fields. One parser serves all that is written with brackets and names: JSON, Python,
//! JavaScript, C, Prolog, Lisp, MATLAB and NumPy.

use std::mem::take;

use super::{Joint, Symbol, Token, scan_lines};
use crate::read::MAX_DEPTH;
use crate::read::grid::Grid;
use crate::read::names::Name;
use crate::{Flaw, ReadError};

/// A longer name is prose, and is not handed on.
const MAX_NAME_BYTES: usize = 200;

#[derive(Debug)]
pub struct Field {
    /// What stands before its `:`, its `=` or its brackets. It may be empty.
    pub label: String,
    pub line: usize,
    pub value: Value,
    /// The value as it was written, if it is a string or a CSV cell.
    pub text: Option<String>,
    /// The innermost bracket around the value.
    pub bracket: Option<char>,
}

#[derive(Debug)]
pub enum Value {
    Cells(Grid),
    Fields(Vec<Field>),
}

impl Field {
    fn new(line: usize, value: Value) -> Field {
        Field { label: String::new(), line, value, text: None, bracket: None }
    }

    pub fn of_cells(line: usize, grid: Grid) -> Field {
        Field::new(grid.line().unwrap_or(line), Value::Cells(grid))
    }

    /// Fields as one. A field that is alone needs nothing around it.
    pub fn of_fields(line: usize, mut fields: Vec<Field>) -> Field {
        match fields.len() {
            0 => Field::of_cells(line, Grid::default()),
            1 => fields.swap_remove(0),
            _ => Field::new(line, Value::Fields(fields)),
        }
    }

    /// The field with this name before its own.
    pub fn named(mut self, label: &str) -> Field {
        if !label.is_empty() {
            self.label = joined(label, &self.label);
        }
        self
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let Value::Cells(grid) = &self.value { Some(grid) } else { None }
    }

    fn is_flat(&self) -> bool {
        self.grid().is_some_and(Grid::is_flat)
    }

    /// Whether brackets, quotes or a CSV cell mark where it begins and ends.
    pub fn is_enclosed(&self) -> bool {
        self.bracket.is_some() || self.text.is_some()
    }

    /// The value as it was written, or else as its tokens with a line for each row.
    pub fn written(&self) -> String {
        match (&self.text, &self.value) {
            (Some(text), _) => text.clone(),
            (None, Value::Cells(grid)) => format!("{grid:#}").replace('/', "\n"),
            (None, Value::Fields(fields)) => {
                fields.iter().map(|field| format!("{} {} ", field.label, field.written())).collect()
            }
        }
    }
}

/// A token, or a bracket or a string with what is in it.
struct Node {
    token: Token,
    inside: Option<Box<Field>>,
}

/// The fields of some tokens, as one. A bracket that closes nothing, as in `7)`, is only a separator.
pub fn parse(tokens: Vec<Token>, line: usize, blank: Option<&Symbol>) -> Result<Field, ReadError> {
    parse_within(tokens, line, blank, 0)
}

/// The field of a CSV cell, whose first line has this number.
pub fn parse_text(text: String, line: usize, blank: Option<&Symbol>) -> Result<Field, ReadError> {
    let field = parse(scan_lines(text.lines().zip(line..), blank), line, blank)?;
    Ok(Field { text: Some(text), ..field })
}

fn parse_within(tokens: Vec<Token>, line: usize, blank: Option<&Symbol>, depth: usize) -> Result<Field, ReadError> {
    if tokens.iter().all(|token| token.symbol.is_cell()) {
        return Ok(Field::of_cells(line, Grid::of(tokens, false)));
    }
    let mut nodes = Vec::new();
    // Each open bracket, with the nodes before it.
    let mut around: Vec<(Token, Vec<Node>)> = Vec::new();
    let mut joint = Joint::Space;
    for mut token in tokens {
        token.joint = token.joint.max(take(&mut joint));
        match &token.symbol {
            _ if depth + around.len() > MAX_DEPTH => return Err(Flaw::TooDeep.at(line)),
            Symbol::Open(_) => around.push((token, take(&mut nodes))),
            Symbol::Close => match around.pop() {
                Some((open, before)) => {
                    let inside = std::mem::replace(&mut nodes, before);
                    nodes.push(bracket(open, inside));
                }
                None => joint = Joint::Comma,
            },
            Symbol::Text(text) => {
                let tokens = scan_lines(text.lines().map(|text| (text, token.line)), blank);
                // Prose may leave a bracket open, and then holds no board.
                let inside = parse_within(tokens, token.line, blank, depth + around.len() + 1)
                    .unwrap_or_else(|_| Field::of_cells(token.line, Grid::of(vec![token.clone()], false)));
                nodes.push(Node { inside: Some(Field { text: Some(text.to_string()), ..inside }.into()), token });
            }
            _ => nodes.push(Node { token, inside: None }),
        }
    }
    if around.is_empty() { Ok(sequence(nodes, line, false)) } else { Err(Flaw::Unclosed.at(line)) }
}

fn bracket(open: Token, nodes: Vec<Node>) -> Node {
    let kind = if let Symbol::Open(kind) = open.symbol { Some(kind) } else { None };
    let is_square = |token: &Token| token.symbol == Symbol::Open('[');
    let is_one_row = is_square(&open) && matches!(&nodes[..], [only] if is_square(&only.token));
    let mut inside = sequence(nodes, open.line, true);
    if let Value::Cells(grid) = &mut inside.value {
        grid.is_marked |= is_one_row && grid.is_flat();
    }
    Node { token: open, inside: Some(Field { bracket: inside.bracket.or(kind), ..inside }.into()) }
}

/// What stands side by side, on a line or in one pair of brackets. It is cut at each name.
fn sequence(nodes: Vec<Node>, line: usize, is_bracketed: bool) -> Field {
    let mut fields = Vec::new();
    let mut label = String::new();
    let mut run: Vec<Node> = Vec::new();
    for node in nodes {
        let is_sign = matches!(node.token.symbol, Symbol::Colon | Symbol::Arrow);
        let name = match node.token.symbol {
            Symbol::Arrow => Some("->".to_owned()),
            Symbol::Colon => Some(take_name(&mut run, !label.is_empty())),
            _ => ends_with_name(&run, &node).then(|| take_name(&mut run, false)),
        };
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            if !run.is_empty() {
                fields.push(value(take(&mut run), line, is_bracketed, false).named(&take(&mut label)));
            }
            label = joined(&label, name.trim());
        }
        run.extend((!is_sign).then_some(node));
    }
    fields.push(value(run, line, is_bracketed, is_bracketed && fields.is_empty()).named(&label));
    side_by_side(fields, line)
}

/// Names may follow one another, as in `goal: Board = array([…])`.
fn joined(outer: &str, inner: &str) -> String {
    let outer = if outer.len() > MAX_NAME_BYTES { "" } else { outer };
    [outer, inner].join(if outer.is_empty() || inner.is_empty() { "" } else { ":" })
}

impl Node {
    fn is_word(&self) -> bool {
        self.token.symbol.is_name()
    }

    fn is_short_cell(&self) -> bool {
        self.token.symbol.is_cell() && self.token.symbol.length() < 8
    }

    fn grid(&self) -> Option<&Grid> {
        self.inside.as_ref()?.grid()
    }
}

/// Whether words name the next node with no sign between them, as in `state([…])` and `goal state 1 2 3 …`.
fn ends_with_name(run: &[Node], next: &Node) -> bool {
    let words = run.iter().rev().take(3).take_while(|node| node.is_word()).count();
    let has_role = || {
        let name = Name::of(&spoken(&run[run.len() - words..]));
        name >= Name::Start || words == run.len() && matches!(name, Name::Size | Name::Costs | Name::Rule)
    };
    words > 0 && next.token.joint != Joint::Comma && (next.inside.is_some() || !next.is_word() && has_role())
}

/// Takes the name that ends these nodes. It reaches back as far as a comma or a line end: over words, the brackets of
/// a type such as `int[3][3]`, and a number that is in no list, as in `Board 7:`.
fn take_name(run: &mut Vec<Node>, leaves_value: bool) -> String {
    let mut start = run.len();
    while start > usize::from(leaves_value && run.len() > 1) {
        let node = &run[start - 1];
        let is_in_list = node.token.symbol.number().is_some() && start > 1 && run[start - 2].is_short_cell();
        let is_remark = node
            .grid()
            .is_some_and(|grid| !grid.symbols().any(Symbol::is_run_together) && grid.cells.len() - grid.words() < 3)
            && node.token.joint == Joint::Space;
        if !(node.is_word() || is_remark || node.is_short_cell() && !is_in_list) {
            break;
        }
        start -= 1;
        if node.token.joint > Joint::Space {
            break;
        }
    }
    spoken(&run.split_off(start))
}

fn spoken(nodes: &[Node]) -> String {
    nodes.iter().map(|node| format!("{} ", node.token.symbol)).collect()
}

/// What stands between two names: a field for each run of tokens and for each pair of brackets.
fn value(nodes: Vec<Node>, line: usize, is_bracketed: bool, is_list: bool) -> Field {
    // Brackets may be drawn around cells, as in `[1] [2] [ ]`.
    let is_box = |node: &Node| node.grid().is_some_and(|grid| grid.cells.len() <= 1);
    let is_cell = |node: &Node| node.token.symbol.is_cell() || is_box(node) && node.token.joint != Joint::Comma;
    let is_row = !is_bracketed && nodes.len() > 1 && nodes.iter().all(is_cell);
    let (mut values, mut tokens) = (Vec::new(), Vec::new());
    for node in nodes {
        match node.inside {
            None => tokens.push(node.token),
            Some(_) if is_row => {
                let cell = node.grid().and_then(Grid::only).cloned();
                tokens.push(Token { symbol: cell.unwrap_or(Symbol::Sign('_')), ..node.token });
            }
            Some(inside) => {
                let before = take(&mut tokens);
                // A bullet, as in `- [1, 2, 3]`, is no value.
                if !matches!(&before[..], [] | [Token { symbol: Symbol::Sign('-' | '*' | '•'), .. }]) {
                    values.push(Field::of_cells(line, Grid::of(before, false)));
                }
                values.push(*inside);
            }
        }
    }
    if !tokens.is_empty() {
        values.push(Field::of_cells(line, Grid::of(tokens, is_list && values.is_empty())));
    }
    // In a list of rows, whatever else stands there is a row too.
    if is_bracketed && values.iter().filter(|value| value.bracket.is_some() && value.is_flat()).count() > 1 {
        values.iter_mut().for_each(|value| value.bracket = value.bracket.or(Some('[')));
    }
    side_by_side(values, line)
}

/// Fields as one. Flat lists are the rows of a grid, also if each has the same word before it, as with `vec![…]`.
fn side_by_side(fields: Vec<Field>, line: usize) -> Field {
    let is_row = |field: &Field| field.is_enclosed() && field.is_flat();
    let mut all = Vec::new();
    let mut fields = fields.into_iter().peekable();
    while let Some(mut first) = fields.next() {
        let is_repeated = |label: &str| label.is_empty() || label == first.label && Name::of(label) == Name::Unnamed;
        let is_next_row = |next: &Field| is_row(&first) && is_row(next) && is_repeated(&next.label);
        let others: Vec<Field> = std::iter::from_fn(|| fields.next_if(is_next_row)).collect();
        if !others.is_empty() {
            let rows = [&first].into_iter().chain(&others).filter_map(Field::grid).map(|row| &row.cells[..]);
            let value = Value::Cells(Grid::of_rows(rows, Joint::Slash));
            first = Field { value, text: None, bracket: None, ..first };
        }
        all.push(first);
    }
    Field::of_fields(line, all)
}
