//! Just enough Markdown and shell to run the examples in the docs.

/// A fenced block.
pub struct Fence<'a> {
    /// What follows the opening backticks: a language, and perhaps a file's name.
    info: &'a str,
    pub body: &'a str,
}

impl<'a> Fence<'a> {
    pub fn language(&self) -> &'a str {
        self.info.split(' ').next().unwrap()
    }

    pub fn file_name(&self) -> Option<&'a str> {
        self.info.split_once(' ').map(|(_, name)| name)
    }
}

pub fn fences(page: &str) -> impl Iterator<Item = Fence<'_>> {
    page.split("```").skip(1).step_by(2).map(|fenced| {
        let (info, body) = fenced.split_once('\n').unwrap();
        Fence { info, body }
    })
}

/// The arguments of a `vfsheet` command line, in which double quotes hold an argument together.
pub fn arguments(command: &str) -> Vec<&str> {
    let rest = command.strip_prefix("vfsheet").unwrap_or_else(|| panic!("not a vfsheet command: {command}"));
    let words = |(index, piece)| if index % 2 == 1 { vec![piece] } else { str::split_whitespace(piece).collect() };
    rest.split('"').enumerate().flat_map(words).collect()
}
