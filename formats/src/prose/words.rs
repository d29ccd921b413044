//! Cutting English text into sentences, clauses and the words that carry their meaning.

/// Words that any rule may use and that never change it. Negations, numbers and `all` are not among them.
const FILLER: &str = "a also an and any appear are as at be been by can cell contain containing digit do doe each every \
    for from grid has have here hold i ie in inside into is it its itself may must need number of on ona onto place \
    placed possible puzzle shall should so that the their them there these they this those to value well which will \
    with within you along across";

/// Words that mean the same here. The first of each group stands for the rest.
const SYNONYMS: [&str; 22] = [
    "not no never non cannot cant dont doesnt arent mustnt",
    "grey gray",
    "centre center",
    "repeat repeating repeated repetition duplicate",
    "same identical equal",
    "sum add total totalling summing",
    "increase increasing ascend ascending rise",
    "decrease decreasing",
    "differ difference",
    "distinct different unique",
    "adjacent neighbouring neighboring neighbour neighbor",
    "separated separate separating seperated connected connect connecting joined join",
    "given shown show give indicated indicate marked provided written printed represent tell",
    "circle circled",
    "greater larger higher bigger",
    "less smaller lower",
    "apply applie",
    "box boxe",
    "1 one",
    "2 two",
    "3 three",
    "4 four",
];

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut sentences = Vec::new();
    for line in text.lines() {
        let mut start = 0;
        for (at, _) in line.match_indices(['.', '!', '?']) {
            let is_abbreviation = line[..at].ends_with("i.e") || line[..at].ends_with("e.g");
            if line[at + 1..].starts_with(char::is_whitespace) && !is_abbreviation {
                sentences.push(&line[start..=at]);
                start = at + 1;
            }
        }
        sentences.push(&line[start..]);
    }
    let is_bullet = |ch: char| ch.is_whitespace() || "-•*+".contains(ch);
    let trimmed = sentences.into_iter().map(move |sentence| sentence.trim_start_matches(is_bullet).trim_end());
    // What has no letter is a rule across the page, or the number of an item.
    trimmed.filter(|sentence| sentence.contains(char::is_alphabetic))
}

pub(super) struct Clause {
    pub(super) words: Vec<String>,
    /// Whether it speaks of digits or cells, which a heading does not.
    pub(super) is_statement: bool,
}

/// Punctuation and `and` end a clause.
pub(super) fn clauses(sentence: &str) -> Vec<Clause> {
    let sentence = sentence.to_lowercase().replace("i.e.", "").replace('×', "x");
    let parts = sentence.split([',', ';', ':', '(', ')']).flat_map(|part| part.split(" and "));
    let clause = |part: &str| Clause {
        words: tokens(part),
        is_statement: ["digit", "cell", "number"].iter().any(|noun| part.contains(noun)),
    };
    parts.filter(|part| part.contains(char::is_alphanumeric)).map(clause).collect()
}

/// The words of a phrase from the tables, whose placeholders are in capitals.
pub(super) fn of_phrase(phrase: &str) -> Vec<String> {
    tokens(phrase)
}

fn tokens(text: &str) -> Vec<String> {
    // A sign such as `<` or `+` can make a rule by itself, so it counts as a word.
    let text = text.replace(['\'', '’'], "").replace('<', " less ").replace('>', " greater ").replace('+', " plus ");
    let words = text.split(|ch: char| !ch.is_alphanumeric()).filter(|word| !word.is_empty()).map(singular);
    words.filter(|word| !FILLER.split(' ').any(|filler| filler == *word)).map(usual_form).collect()
}

/// Cuts off a plural or a third person, closely enough for words that are only compared with each other.
fn singular(word: &str) -> &str {
    let keeps_its_s = word.ends_with("ss") || matches!(word, "as" | "is" | "has" | "this" | "its" | "s");
    if keeps_its_s { word } else { word.strip_suffix('s').unwrap_or(word) }
}

fn usual_form(word: &str) -> String {
    let group = SYNONYMS.iter().find(|group| group.split(' ').any(|synonym| synonym == word));
    group.and_then(|group| group.split(' ').next()).unwrap_or(word).to_owned()
}
