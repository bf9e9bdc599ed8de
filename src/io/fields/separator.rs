//! Guessing what separates the fields of a file. Each line votes.

use super::numbers::is_integer;
use super::split::{BLANK, SEPARATORS, without_attributes};

/// The separator that most of these lines use, or `BLANK` if none uses any.
pub fn separator(lines: &[&str]) -> u8 {
    let votes: Vec<u8> = lines.iter().filter_map(|line| vote(line)).collect();
    let mut winner = BLANK;
    let mut most_votes = 0;
    for candidate in SEPARATORS {
        let count = votes.iter().filter(|&&vote| vote == candidate).count();
        if count > most_votes {
            winner = candidate;
            most_votes = count;
        }
    }
    winner
}

fn vote(line: &str) -> Option<u8> {
    // Every second piece between quotes lies outside them.
    let outside_quotes: String = without_attributes(line).trim().split('"').step_by(2).collect();
    let occurs = |separator: &u8| outside_quotes.as_bytes().contains(separator);
    let mut present = SEPARATORS.into_iter().filter(occurs);
    // Between two integers the separator is plain to see, whatever follows them.
    let between_ids = present.clone().find(|&separator| starts_with_two_integers(line, separator));
    between_ids.or(present.next())
}

fn starts_with_two_integers(line: &str, separator: u8) -> bool {
    let separates =
        |letter: char| letter == char::from(separator) || (separator == BLANK && letter == '\t');
    let pieces = line.split(separates).map(|piece| piece.trim().trim_matches('"').trim());
    let mut pieces = pieces.filter(|piece| separator != BLANK || !piece.is_empty());
    pieces.next().is_some_and(is_integer) && pieces.next().is_some_and(is_integer)
}
