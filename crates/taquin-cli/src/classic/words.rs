/// A word of a file, and its line from 1.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
}

impl Word<'_> {
    pub fn number(self) -> Option<usize> {
        self.text.parse().ok()
    }

    /// The start of the word in quotes, safe to print.
    pub fn quoted(self) -> String {
        format!("`{}`", self.text.chars().take(24).flat_map(char::escape_debug).collect::<String>())
    }
}

/// The words of a text, without its `#` comments.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let is_separator = |c: char| c.is_whitespace() || ",;\"[]|\u{feff}\u{200b}\u{1a}".contains(c);
    let lines = text
        .split_inclusive('\n')
        .flat_map(|line| line.trim_end().split('\r'))
        .map(|line| line.split_once('#').map_or(line, |(before, _)| before))
        .zip(1..);
    let all = lines.flat_map(|(text, line)| text.split(is_separator).map(move |text| Word { text, line }));
    all.filter(|word| !word.text.is_empty()).collect()
}
