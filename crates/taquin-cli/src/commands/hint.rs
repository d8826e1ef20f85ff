use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use taquin::text::Notation;
use taquin_wire::{Case, Hinted, Session};

use crate::flags::ToolFlags;
use crate::shell::exit::Exit;
use crate::shell::human;
use crate::shell::printer::Shown;

#[derive(Args)]
pub struct HintArgs {
    /// A board, a file of boards, or - for standard input
    board: PathBuf,
    #[command(flatten)]
    flags: ToolFlags,
}

impl HintArgs {
    pub fn run(self) -> Result<Exit> {
        self.flags.answer(&self.board, None, Session::hint)
    }
}

impl Shown for Hinted {
    fn text(&self, case: &Case, notation: Notation) -> String {
        let (hint, board) = (&self.0, human::field("Board", case.board()));
        if hint.best.is_empty() {
            return board + "The board is solved\n";
        }
        let caveat = if hint.complete { "" } else { " (other moves were not ruled out)" };
        let size = human::size_on(case, hint.solution.length(), hint.solution.cost());
        board
            + &human::field("Play", self.best(notation).join(" or ") + caveat)
            + &human::field("To go", format_args!("{size}, {}", human::strength(hint.status, hint.lower_bound)))
    }
}
