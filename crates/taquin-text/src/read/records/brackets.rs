//! The structure of anything written with brackets and names: Python, JavaScript, C, Prolog, Lisp, MATLAB, NumPy.

use super::window::Row;
use crate::Flaw;
use crate::read::grid::{Grid, is_run_together};
use crate::read::tokens::{Joint, Symbol, Token};
use crate::read::{Fault, MAX_DEPTH};

/// What brackets, a JSON object and a CSV row all come to.
#[derive(Clone, Debug)]
pub enum Value {
    Cells(Grid),
    List(Vec<Value>),
    Fields(Vec<Field>),
    /// `START -> GOAL`
    Pair(Box<[Value; 2]>),
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Empty if it has none.
    pub label: String,
    pub value: Value,
    /// The value as it was written, where a parser has kept that.
    pub text: Option<String>,
    /// Whether it was a JSON string, so that `"7"` stays one.
    pub is_string: bool,
}

impl Value {
    pub fn is_empty(&self) -> bool {
        matches!(self, Value::Cells(grid) if grid.cells.is_empty())
    }

    /// The row that it is, if it is one flat list with at most some names before it.
    pub fn into_row(self) -> Result<Row, Value> {
        let mut label = String::new();
        let mut inner = &self;
        while let Value::Fields(fields) = inner
            && let [field] = &fields[..]
        {
            label = if label.is_empty() { field.label.clone() } else { label };
            inner = &field.value;
        }
        match inner {
            Value::Cells(grid) if grid.is_flat() && !grid.cells.is_empty() => Ok(Row { label, grid: grid.clone() }),
            _ => Err(self),
        }
    }

    fn flat_cells(&self) -> Option<&[Token]> {
        match self {
            Value::Cells(grid) if !grid.is_marked => Some(&grid.cells),
            _ => None,
        }
    }
}

enum Node {
    Token(Token),
    Group(Group),
}

struct Group {
    /// The opening bracket.
    open: Token,
    nodes: Vec<Node>,
    is_closed: bool,
}

impl Node {
    fn token(&self) -> &Token {
        match self {
            Node::Token(token) | Node::Group(Group { open: token, .. }) => token,
        }
    }

    fn is(&self, symbol: &Symbol) -> bool {
        self.token().symbol == *symbol
    }

    /// Whether it can be part of a name: a word, or the brackets of a type such as `int[3][3]` or `List[int]`.
    fn is_in_name(&self) -> bool {
        match self {
            Node::Token(Token { symbol: symbol @ Symbol::Word(word), .. }) => {
                !is_run_together(symbol) && !symbol.is_cell() && taquin_model::Goal::named(word).is_none()
            }
            Node::Token(_) => false,
            Node::Group(group) => match &group.nodes[..] {
                [Node::Token(side)] if side.symbol.number().is_some() => !is_run_together(&side.symbol),
                nodes => nodes.len() <= 3 && nodes.iter().all(Node::is_in_name),
            },
        }
    }
}

/// A bracket that closes nothing is ignored, and one that is never closed holds all the rest.
pub fn parse(tokens: Vec<Token>, line: usize) -> Result<Value, Fault> {
    let (mut nodes, mut around) = (Vec::new(), Vec::<(Token, Vec<Node>)>::new());
    let close = |nodes: &mut Vec<Node>, (open, outer): (Token, Vec<Node>), is_closed: bool| {
        let inner = std::mem::replace(nodes, outer);
        nodes.push(Node::Group(Group { open, nodes: inner, is_closed }));
    };
    for token in tokens {
        match token.symbol {
            Symbol::Open(_) if around.len() == MAX_DEPTH => return Err(Fault::new(line, Flaw::TooDeep)),
            Symbol::Open(_) => around.push((token, std::mem::take(&mut nodes))),
            Symbol::Close => around.pop().into_iter().for_each(|outer| close(&mut nodes, outer, true)),
            _ => nodes.push(Node::Token(token)),
        }
    }
    around.into_iter().rev().for_each(|outer| close(&mut nodes, outer, false));
    if let Some(cells) = boxed_cells(&nodes) {
        return Ok(Value::Cells(Grid::of(cells, false)));
    }
    Ok(sequence(nodes, false))
}

/// `[1] [2] [ ]`: a row that is drawn with brackets for boxes.
fn boxed_cells(nodes: &[Node]) -> Option<Vec<Token>> {
    let cell = |node: &Node| match node {
        Node::Group(Group { open, nodes, is_closed: true }) => match &nodes[..] {
            [] => Some(Token::new(Symbol::Sign('_'), open.line)),
            [Node::Token(token)] if token.symbol.is_cell() => Some(token.clone()),
            _ => None,
        },
        _ => None,
    };
    nodes.iter().map(cell).collect::<Option<Vec<Token>>>().filter(|cells| cells.len() > 1)
}

/// The value of what stands side by side, on a line or in one pair of brackets.
fn sequence(mut nodes: Vec<Node>, is_bracketed: bool) -> Value {
    if let Some(arrow) = nodes.iter().position(|node| node.is(&Symbol::Arrow)) {
        let goal = nodes.drain(arrow..).skip(1).collect();
        return Value::Pair(Box::new([named(nodes, false), named(goal, false)]));
    }
    named(nodes, is_bracketed)
}

/// Cuts at each `:` or `=`. The name before one reaches back over words, as far as a comma or a line end.
fn named(nodes: Vec<Node>, is_bracketed: bool) -> Value {
    let (mut fields, mut label, mut pending) = (Vec::new(), None::<String>, Vec::<Node>::new());
    for node in nodes {
        if !node.is(&Symbol::Colon) {
            pending.push(node);
            continue;
        }
        let is_short = pending.iter().filter(|node| !node.is_in_name()).count() <= 2
            && pending.iter().all(|node| {
                matches!(node, Node::Token(token) if token.joint < Joint::Line && !is_run_together(&token.symbol))
                    || node.is_in_name()
            });
        let start = if label.is_none() && is_short { 0 } else { name_start(&pending) };
        let name = words_of(pending.drain(start..));
        match label.take() {
            // `goal: Board = …`
            Some(earlier) if pending.is_empty() => label = Some(earlier + " " + &name),
            earlier => {
                fields.extend(
                    (!pending.is_empty())
                        .then(|| field(earlier.unwrap_or_default(), unnamed(std::mem::take(&mut pending), false))),
                );
                label = Some(name);
            }
        }
    }
    match label {
        None => unnamed(pending, is_bracketed),
        Some(label) => {
            fields.push(field(label, unnamed(pending, false)));
            Value::Fields(fields)
        }
    }
}

/// Where the name that ends these nodes starts. A number is a name only where it starts a field.
fn name_start(nodes: &[Node]) -> usize {
    let mut start = nodes.len();
    while let Some(node) = nodes[..start].last() {
        let is_key = |token: &Token| {
            !is_run_together(&token.symbol) && (token.symbol.number().is_none() || token.joint > Joint::Space)
        };
        let is_only_token = start == nodes.len() && matches!(node, Node::Token(token) if is_key(token));
        let is_whole = start < nodes.len() && nodes[start].token().joint > Joint::Space;
        if is_whole || !is_only_token && !node.is_in_name() {
            break;
        }
        start -= 1;
    }
    start
}

/// Cuts into runs of tokens and runs of brackets. Words just before brackets are their name, as in `goal([…])`.
fn unnamed(nodes: Vec<Node>, is_bracketed: bool) -> Value {
    let mut fields: Vec<Field> = Vec::new();
    let mut nodes = nodes.into_iter().peekable();
    while nodes.peek().is_some() {
        let mut tokens: Vec<Node> =
            std::iter::from_fn(|| nodes.next_if(|node| matches!(node, Node::Token(_)))).collect();
        let groups = std::iter::from_fn(|| nodes.next_if(|node| matches!(node, Node::Group(_))));
        let groups: Vec<Group> =
            groups.filter_map(|node| if let Node::Group(group) = node { Some(group) } else { None }).collect();
        let has_name =
            !groups.is_empty() && tokens.last().is_some_and(Node::is_in_name) && groups[0].open.joint != Joint::Comma;
        let label = if has_name { words_of(tokens.drain(name_start(&tokens)..)) } else { String::new() };
        if !tokens.is_empty() {
            let is_alone = fields.is_empty() && groups.is_empty();
            let cells = tokens.iter().map(|node| node.token().clone()).collect();
            fields.push(field(String::new(), Value::Cells(Grid::of(cells, is_bracketed && is_alone))));
        }
        let value = side_by_side(groups.into_iter().map(inside).collect());
        fields.extend((!value.is_empty() || has_name).then(|| field(label, value)));
    }
    // Rows may each have the same word before them, as in `vec![vec![1, 2], vec![3, 0]]`.
    let is_row =
        |field: &Field| !field.label.is_empty() && field.label == fields[0].label && field.value.flat_cells().is_some();
    match &fields[..] {
        [] => Value::Cells(Grid::default()),
        [only] if only.label.is_empty() => fields.swap_remove(0).value,
        [_, _, ..] if fields.iter().all(is_row) => side_by_side(fields.into_iter().map(|field| field.value).collect()),
        _ => Value::Fields(fields),
    }
}

fn inside(group: Group) -> Value {
    let is_square = |group: &Group| group.is_closed && group.open.symbol == Symbol::Open('[');
    let is_one_row = is_square(&group) && matches!(&group.nodes[..], [Node::Group(only)] if is_square(only));
    let is_quote = matches!(group.open.symbol, Symbol::Open('"' | '\''));
    match sequence(group.nodes, !is_quote) {
        Value::Cells(grid) if is_one_row && grid.is_flat() => Value::Cells(Grid { is_marked: true, ..grid }),
        value => value,
    }
}

/// Flat lists are the rows of one grid. Anything else is a list.
fn side_by_side(mut values: Vec<Value>) -> Value {
    values.retain(|value| !value.is_empty());
    if values.len() <= 1 {
        return values.pop().unwrap_or(Value::Cells(Grid::default()));
    }
    match values.iter().map(Value::flat_cells).collect::<Option<Vec<_>>>() {
        Some(rows) => {
            Value::Cells(Grid { is_list: true, ..Grid::of_rows(rows.into_iter().map(<[Token]>::to_vec), Joint::Slash) })
        }
        None => Value::List(values),
    }
}

fn field(label: String, value: Value) -> Field {
    Field { label, value, text: None, is_string: false }
}

fn words_of(nodes: impl Iterator<Item = Node>) -> String {
    let word = |node: Node| match node {
        Node::Token(token) => token.symbol.to_string(),
        Node::Group(group) if matches!(group.open.symbol, Symbol::Open('"' | '\'')) => words_of_group(group),
        Node::Group(_) => String::new(),
    };
    nodes.map(word).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn words_of_group(group: Group) -> String {
    group.nodes.iter().map(|node| node.token().symbol.to_string()).collect::<Vec<_>>().join(" ")
}
