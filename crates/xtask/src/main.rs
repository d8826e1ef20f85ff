//! `cargo xtask`: builds the web page, and the packages of a release.

mod core_module;
mod dist;
mod notices;
mod programs;
mod web;

use std::env;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

const USAGE: &str = "\
cargo xtask web             build the page into web/dist, and the package that `npm pack` packs in web/
cargo xtask serve [PORT]    build them, then serve the page on 127.0.0.1 (default port: 8015)
cargo xtask wasm            build only the WebAssembly modules, into web/wasm
cargo xtask dist [PART]...  build a release into target/dist: all, or only the command, python, npm or page

With --quick, all builds in a fraction of the time, and is larger and slower.";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (quick, words): (Vec<&str>, _) = arguments.iter().map(String::as_str).partition(|&word| word == "--quick");
    match run(&words, !quick.is_empty()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(words: &[&str], is_quick: bool) -> Result<()> {
    match words {
        ["wasm"] => web::build_modules(is_quick),
        ["web"] => web::build(is_quick),
        ["serve"] => web::serve(is_quick, 8015),
        ["serve", port] => web::serve(is_quick, port.parse().with_context(|| format!("`{port}` is not a port"))?),
        ["dist", parts @ ..] => dist::build(parts, is_quick),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("the tasks are:\n{USAGE}"),
    }
}
