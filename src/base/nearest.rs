//! Suggestions for misspelled words.

/// The candidate that `word` is most likely a slip for, unless none is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lowered = word.to_lowercase();
    let length = lowered.chars().count();
    let allowed = (length / 3).min(3);
    candidates
        .into_iter()
        .filter(|&candidate| {
            candidate != word && candidate.chars().count().abs_diff(length) <= allowed
        })
        .filter(|candidate| candidate.len() <= LONGEST_COMPARED)
        .map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, candidate)| (distance, !same_initial(word, candidate), candidate))
        .map(|(_, candidate)| candidate)
}

/// The distance takes quadratic time, and nobody types a longer name by hand.
const LONGEST_COMPARED: usize = 200;

fn same_initial(word: &str, candidate: &str) -> bool {
    word.chars().next() == candidate.chars().next()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    const WORDS: [&str; 6] = ["seer", "guard", "villager", "P", "占い師", "cat"];

    #[test]
    fn finds_slips() {
        assert_eq!(nearest("sear", WORDS), Some("seer"));
        assert_eq!(nearest("gaurd", WORDS), Some("guard"));
        assert_eq!(nearest("vilagers", WORDS), Some("villager"));
        assert_eq!(nearest("p", WORDS), Some("P"));
        assert_eq!(nearest("占ない師", WORDS), Some("占い師"));
    }

    #[test]
    fn is_quiet_on_weak_matches() {
        assert_eq!(nearest("x", WORDS), None);
        assert_eq!(nearest("dog", WORDS), None);
        assert_eq!(nearest("seer", WORDS), None);
    }
}
