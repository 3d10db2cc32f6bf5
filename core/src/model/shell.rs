//! Commands that mctm prints for the user to run.

/// Only where the shell needs it.
pub fn quoted(word: &str) -> String {
    quoted_for(cfg!(windows), word)
}

fn quoted_for(is_windows: bool, word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,:=/".contains(c) || is_windows && c == '\\';
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        // cmd knows no single quotes.
        _ if is_windows => format!("\"{}\"", word.replace('"', "\"\"")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_double_quotes_and_none_for_a_backslash() {
        assert_eq!(
            [r"C:\shop", r"C:\my shop", "it's"].map(|it| quoted_for(true, it)),
            [r"C:\shop", r#""C:\my shop""#, r#""it's""#]
        );
    }

    #[test]
    fn a_shell_reads_each_word_back_as_it_was() {
        for word in ["origin/main", "", "a b", "it's", "rel$(id);x", "Outer$Inner#adds*", "~", "a\nb", "größe"] {
            let script = format!("set -- {}; printf '%s:%s' $# \"$1\"", quoted(word));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("1:{word}"));
        }
    }
}
