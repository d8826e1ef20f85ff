//! Pipes, limits and long batches.

use std::io::{self, Read};

use taquin_model::Size;
use taquin_text::{Flaw, Format, Setup};

/// A stream that must not be read: in a pipe, that would wait.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input")
    }
}

#[test]
fn a_finished_board_is_given_without_waiting() {
    for text in ["1 2/0 3\n", "1 2/0 3\r", "123456708\n", "1 2\n0 3\n\n", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n"] {
        assert!(Setup::new().read(text.as_bytes().chain(Silent)).next().unwrap().is_ok());
    }
    let sized = Setup::new().size(Size::new(3, 2).unwrap());
    assert!(sized.read(b"1 2 3 4 0 5\n".chain(Silent)).next().unwrap().is_ok());
}

#[test]
fn records_in_a_pipe_are_given_without_waiting() {
    for (text, boards) in [
        ("{\"board\": \"1 2/0 3\"}\n", 1),
        ("id,board\n1,1 2/0 3\n2,1 0/3 2\n", 2),
        ("1 2/0 3 -> snail\n1 2/0 3\n", 2),
        ("3,3,168452=30\n", 1),
        ("7 1 2 3/4 5 6/7 0 8\n", 1),
        ("start\n1 2\n0 3\ngoal\n1 2\n3 0\n\n", 1),
        ("[[1, 2],\n [0, 3]]\n", 1),
    ] {
        let found = Setup::new().read(text.as_bytes().chain(Silent)).take(boards);
        assert_eq!(found.flatten().count(), boards, "{text:?}");
    }
}

#[test]
fn a_goal_that_arrives_after_its_board_was_answered_is_an_error() {
    let pipe = b"1 2\n0 3\n\n".chain(&b"goal\n0 1\n3 2\n\n1 0\n3 2\n"[..]);
    let found: Vec<_> = Setup::new().read(pipe).collect();
    assert_eq!(found[1].as_ref().unwrap_err().flaw(), &Flaw::Late);
    assert_eq!(found[2].as_ref().unwrap().goal, None);
}

/// The same text for ever, which fails once too much has been asked for.
struct Endless(&'static str, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(self.1 < 6 << 20, "the reader looked too far ahead");
        buffer.iter_mut().zip(self.1..).for_each(|(byte, at)| *byte = self.0.as_bytes()[at % self.0.len()]);
        self.1 += buffer.len();
        Ok(buffer.len())
    }
}

#[test]
fn no_form_reads_far_ahead() {
    for (start, unit) in [
        ("", "1 2 3\n4 5 6\n7 0 8\n"),
        ("1000000\n", "1 2 3 4 5 6 7 0 8\n"),
        ("[\n", "[[1, 2, 3], [4, 5, 6], [7, 0, 8]],                                        \n"),
        ("[\n", "{\n \"board\": [1, 2, 0, 3]\n},\n"),
        ("board,moves\n", "\"1 2/0 3\",L\n"),
    ] {
        let boards = Setup::new().read(start.as_bytes().chain(Endless(unit, 0)));
        assert_eq!(boards.take(1000).flatten().count(), 1000, "{unit:?}");
    }
}

#[test]
fn a_record_past_a_limit_gets_one_error() {
    let long_object = format!("{{\"boards\": [\n{}", format!("\"1 2/0 3\",{:999}\n", "").repeat(5000));
    for (text, cause) in [
        ("[".repeat(100_000), Flaw::TooDeep),
        ("{\"a\":".repeat(1000), Flaw::TooDeep),
        ("{\"a\":\n[\n".repeat(1000).replace("\n{", "\n {"), Flaw::TooDeep),
        (long_object, Flaw::TooLong),
        (format!("{}\n1 2/0 3", "1".repeat(5 << 20)), Flaw::TooLong),
        ("PK\u{3}\u{4}\n\0".to_owned(), Flaw::Foreign(Format::Binary)),
    ] {
        let causes: Vec<_> = Setup::new().read(text.as_bytes()).map(|read| read.unwrap_err().flaw().clone()).collect();
        assert_eq!(causes, [cause], "{:?}", &text[..5]);
    }
}
