//! Prints the time that it takes to read a file of boards, without solving them.
//!
//! `cargo bench -p taquin-text --bench read -- FILE`
//!
//! Cargo runs this in the crate's folder, so give the file's full path.

use std::error::Error;
use std::fs::File;
use std::time::Instant;

use taquin_text::Setup;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| argument != "--bench") else {
        println!("give a board file");
        return Ok(());
    };
    let file = File::open(&path).map_err(|error| format!("{path}: {error}"))?;
    let started = Instant::now();
    let (mut boards, mut errors) = (0, 0);
    Setup::new().read(file).for_each(|entry| *(if entry.is_ok() { &mut boards } else { &mut errors }) += 1);
    println!("{boards} boards and {errors} errors in {:.2} s", started.elapsed().as_secs_f64());
    Ok(())
}
