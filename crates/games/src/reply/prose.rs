//! What the English or French around the answers says about them.

use std::ops::Range;

use super::lists::is_listed;
use super::pattern::{head, patterns, tail};

patterns! {
    SENTENCE_END = r"[.!?]\s|[^:,\s][ \t]*\n[ \t]*(?-i:[^a-z \t])";
    TURN = r"\b(so|therefore|thus|hence|but|however|because|since|donc|mais|car)\b";
    NO_SOLUTION = r"\b((invalid|inconsistent) or )?(unsolvable|insolvable|insoluble|unsatisfiable|infeasible"
        r"|(not|[a-z]+n't) (be )?(solvable|completable)|(cannot|can't|can not) be (solved|completed)"
        r"|(no|0|(not|[a-z]+n't) (have|admit) (an?|any))[ _]((valid|possible|legal|feasible|such) )?(solutions?|path|completion)"
        r"|(solution|path) does(n't| not) exist|(position|placement|configuration) (cannot|can't) be extended"
        r"|(goal|target|destination) (is (unreachable|not reachable)|(cannot|can't) be reached)"
        r"|(impossible|not possible|no way) (to|de|à) (solve|complete|place|reach|résoudre|compléter|placer)"
        r"|(puzzle|grid|position|grille) (is|est) impossible|(aucune?|pas de|sans) (solution|chemin))\b"
        r"|^\W*impossible\W*$";
    /// A clause that instructs or supposes.
    UNASSERTED = r"\b(if|whether|unless|when|otherwise|in case|some puzzles|says to|suppose|assum(e|ing)|instructions?|prompt|asked|told"
        r"|si|s'ils?|sinon)\b"
        r"|(^\W*|[,:;] |\b(or|and|then|please|you (should|must|may|can)|ou) )"
        r"(write|reply|respond|say|output|answer|print|return|put|give|use|end|[ée]cri(s|vez)|r[ée]pond(s|ez))( [^:i]| i[^s]| ?$)";
    /// A clause whose "no solution" is denied, past, or about something less than the puzzle.
    BESIDE_THE_POINT = r"\b(not|[a-z]+n't|never|pas|no longer|far from) ([a-z]+ ){0,4}(unsolvable|insoluble|no solution)"
        r"|\b(looked|seemed|appeared|thought|at first|initially|semblait|paraissait|branch|backtrack(ing)?|so far|yet"
        r"|(leads?|led) to no|would|alone|techniques|than|fewer|less|lower|lighter|shorter|cheaper|better|other|through|via|that way)\b|\?"
        r#"|reach(able|ed) (from ([^(]|\([1-9]|\(0, ?[1-9])|in |with)|[a-z!]\(("|')|^\s*assert "#;
    /// A clause whose "no solution" only reports that none was found.
    NOT_FOUND = r"\b(solutions?|path|completion|chemin) ((was|were|is|has been|could be|n'a été|n'a pu être) )?"
        r"(found|returned|provided|given|generated|produced|received|obtained|trouv)"
        r"|\b(found|got|returned|produced|trouvée?s?) (no|aucune?)\b|\bpas trouvé|^\W*error\b"
        r"|\b(time limit|in time|timed? ?out|by hand|manually|without (an? )?(code|computer|solver|program|guessing|tools?))\b";
    TENTATIVE = r"\b(may|might|maybe|perhaps|possibly|could be|either|not sure|peut-être|soit|(i|je) (have|found|see|n'ai))\b"
        r"|\b(or|ou)\W+((else|it|it's|is|the|word|puzzle|there|has|elle|est)\W+)*$";
    FALLBACK = r"\bif (not|(that|this|it)( [a-z]+)?(('s| is) (wrong|incorrect|not)| isn't| fails| does(n't| not)))\b"
        r"|\bsi (c'est faux|ce n'est pas)";
    /// All that comes before "unsolvable" in a sentence that offers it as a second guess.
    ELSE = r"^\W*(otherwise|failing that|sinon)\W*((it|the puzzle|there)('s| is| has)|c'est|elle est)?\W*$";
    /// The words before an answer that is joined to an earlier one, and before one that is called wrong.
    JOINS = r"\b(or( else)?|ou( bien)?|otherwise|sinon)\W*$";
    DISOWNS = r"\b(the following|what follows|ce qui suit)( [a-z]+)? ((is\W+not\W+|isn't |n'est\W+pas\W+)"
        r"((an?|the|une|la) )?([a-z]+ )?(solution|answer|réponse|correct|valide?)|is\W+(wrong|incorrect|invalid)|est faux)\W*$";
    OR = r"^\W*(or|ou)\b";
    GIVING_UP = r"\b(giv(e|ing) up|no idea|(don't|do not) know|(i'm|i am) stuck|j'abandonne|je ne sais pas"
        r"|(cannot|can't|can not|couldn't|could not|unable to|not able to|failed to) ([a-z]+ly )?"
        r"(solve|finish|complete|find|determine|provide|give|answer|do)"
        r"|(ne peux|n'arrive|ne parviens|n'ai) pas (à |pu |réussi à )?(l[ae] )?(résoudre|finir|terminer|trouver)"
        r"|(that|this|it|which|above|grid|answer|solution|path|board|attempt|draft)('s| is| looks| seems| was) ([a-z]+ly |still )?"
        r"(wrong|incorrect|invalid|off|not (right|correct|valid|it|the answer))"
        r"|(that|this|it) (isn't|can't be) (right|correct|valid)|(that|this|it) (fails|does(n't| not) work)"
        r"|(this|that) ([a-z]+ )?(has|contains) (an error|a mistake)|c'est (faux|incorrect)|ne (marche|fonctionne) pas)\b"
        r"|\bi (can't|cannot)[.!]|[0-9\])] is (wrong|incorrect|not the answer)\b";
    RETRACTION = r"\b(made (a mistake|an error)|i was wrong|my mistake|(try|start) (again|over)|scratch that|redo"
        r"|let me (fix|correct)|(actually|wait|no),[^.\n]{0,40} (should be|is solvable)"
        r"|(correction|corrected( [a-z]+)?) ?:"
        r"|(ignore|disregard) (that|this|the above)|je me suis trompé|je recommence|fait une erreur)";
    /// A sentence that gives up something other than the answer.
    NOT_THE_ANSWER = r"\b(if|whether|in case|si|more|other|another|further|shorter|better|lighter|cheaper|fewer"
        r"|conflicts?|duplicates?|errors|mistakes|unique|optimal|earlier|previous|first|tried|would"
        r"|autres?|mieux)\b|\?";
    /// A broken rule or a step back. A verdict of a word or two must start its sentence.
    REJECTION = r"\b(this|that|it|which)( (grid|board|answer|solution|path|list|placement|move|attempt|draft|one))?( (still|also|[a-z]+ly))?"
        r"( (conflicts|clashes|breaks (the|a) ([a-z]+ )?(rule|constraint))|('s| is) (rejected|illegal|no good))"
        r"|\b(this|that|it|which|there|we|i)('s| is| has| have| gives| creates| causes| leads to| get| hit| found| see) an? "
        r"(conflict|contradiction|clash|duplicate|violation|dead end)\b"
        r"|\b(i|we|let me|let's)('ll| will| must| should| (need|have) to)? (backtrack|try (another|a different|something else))\b"
        r"|\b(violates|contradicts|need to backtrack|(cela|ça|ceci) (viole|enfreint|contredit)|je reviens en arrière)\b"
        r"|(?m:^|[.!?] )[^a-z0-9\n]*((hmm+|wait|no|oops|but|still|result|verdict|status)[^a-z0-9\n]+)*"
        r"(?<verdict>(invalide?|incorrect|wrong|not (right|correct|valid)|rejected|faux|conflic?t|contradiction|dead end)"
        r"( *([.!,]|[-–—] |(?m:$))| (in|at|found|detected)\b)|backtrack(ing)?[.!…]|trying (another|a different|again))";
    /// The start of a sentence that denies, supposes or recalls a rejection.
    NOT_REJECTED = r"\b(if|whether|unless|when(ever)?|until|would|otherwise|other|earlier|previous|initially|si|sinon)\b"
        r"|\b(no|not|nothing|none|never|neither|nor|without|any(thing)?|[a-z]+n't)( [a-z]+){0,4} $";
    /// The rest of one.
    ONLY_IF = r"\b(if|whether|when(ever)?|until|to (verify|check|confirm)|no|none|nothing)\b|\?";
    /// What starts an account of how an answer was found.
    WORKING = r"\b(explanation|explication|how (i|it|we)|why|approach|method|reasoning|suppos(e|ing)|assum(e|ing)|tried|comparison)\b"
        r"|\bsteps( taken)?[ *]*[:\n]|\b(earlier|previous|first) (attempt|try|draft|guess)|\bif (we|i|you) (place|put|try|choose)"
        r"|\b(try|trying|placing|putting) (an? )?([a-z]?\d|queen)";
    /// The words after an answer that is shown only to be beaten.
    WORSE = r"^[ \])]*((costs|weighs|gives|takes|has (a )?weight( of)?) [-−]?\d+( moves)?)?,? ?((which|and|so it) )?"
        r"is (worse|heavier|costlier|longer)\b";
    /// The words before something that is shown but not put forward.
    ASIDE = r"\b(not|pas|instead of|rather than|au lieu de|(earlier|previous|first|original) (draft|attempt|try|guess) was)\W*$"
        r"|\b(while|whereas|(wrong|incorrect) (answer|one) (is|would be))\W*$|\b(for|by|in) comparison\b";
    PRESENTS = r"\b(answer|solution|réponse|correction|corrected|instead)( is| est)?\W*$";
    CORRECTION = r"\b(wait|actually|oops|sorry|mistake|error|wrong|incorrect|correct(ed|ion|ing)|the correct|fix(ed|ing)?"
        r"|rather|instead|better|best|lighter|shorter|revised|fails|attend(s|ez)|erreur|en fait|plutôt|corrig)";
    OTHERWISE = r"\b(unless|in case|otherwise|failing that|sinon)\b";
    ALTERNATIVE = r"\b(alternative(ly)?|(another|other|second|autre) ([a-z]+ )?(solution|answer|possibilit|option|guess|réponse)"
        r"|(option|candidate?|possibilit[yé]|guess|solution|answer|réponse) #?([2-9]|(?-i:[B-D]))\W*$)";
    ALSO = r"^\W*(or|ou|soit)\b|\b(or|ou|ou bien|soit|else)\W*$"
        r"|\b(also|maybe|perhaps|possibly|might|could be|aussi|peut-être)\b";
    SEVERAL = r"\b(two|three|several|deux|plusieurs) (possib|candidat|options|answers|guesses|réponses)"
        r"|\bone of (these|them|those|the (two|following|above))|\bwhichever\b|\bl'une? des deux";
    /// A line that opens a block of JSON, or starts with one of its keys.
    JSON = r#"^\W*(json\s*$|("[^"]*"|'[^']*')\s*:)"#;
    ROW = r"^\W*(row|ligne)\W*$";
    WORD = r"[a-z]{4}|\b([b-df-z][a-z]+|a[a-mo-z][a-z]?|an[a-ce-z]?|e[a-su-z][a-z]?)\b";
}

/// What a sentence does to the answers before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remark {
    /// "The puzzle has no solution."
    Unsolvable,
    /// "Maybe it has no solution."
    Doubt,
    /// "I cannot finish", or "That is wrong". Either may also explain why there is no solution.
    GivesUp,
    /// "I made a mistake."
    Retracts,
    /// "This violates a rule", which may also be said of a step on the way.
    Rejects,
}

/// The pattern of any talk of there being no solution.
pub(super) fn sign() -> &'static str {
    NO_SOLUTION.as_str()
}

/// Whether a reply speaks of there being no solution.
pub(crate) fn may_claim_none(reply: &str) -> bool {
    !reply.bytes().all(|byte| byte.is_ascii_digit()) && NO_SOLUTION.is_match(reply)
}

/// The remarks in a text.
pub(super) fn remarks(text: &str) -> Vec<(Range<usize>, Remark)> {
    let mut remarks = Vec::new();
    for found in NO_SOLUTION.find_iter(text) {
        let (before, after) = around(text, found.range());
        let before = TURN.split(before).last().unwrap_or(before);
        let after = TURN.split(after).next().unwrap_or(after);
        let clause = [before, found.as_str(), after].concat();
        if FALLBACK.is_match(before) || ELSE.is_match(before) {
            remarks.push((found.range(), Remark::Doubt));
        } else if !UNASSERTED.is_match(&clause) && !BESIDE_THE_POINT.is_match(&clause) {
            let remark = if TENTATIVE.is_match(before) || OR.is_match(after) {
                Remark::Doubt
            } else if NOT_FOUND.is_match(&clause) {
                Remark::GivesUp
            } else {
                Remark::Unsolvable
            };
            remarks.push((found.range(), remark));
        }
    }
    for (pattern, remark) in [(&GIVING_UP, Remark::GivesUp), (&RETRACTION, Remark::Retracts)] {
        let spans = pattern.find_iter(text).map(|found| found.range()).filter(|span| {
            let (before, after) = around(text, span.clone());
            !NOT_THE_ANSWER.is_match(before) && !NOT_THE_ANSWER.is_match(after)
        });
        remarks.extend(spans.map(|span| (span, remark)));
    }
    for found in REJECTION.captures_iter(text) {
        let phrase = found.name("verdict").unwrap_or_else(|| found.get_match());
        let words = phrase.as_str().trim_end_matches(|sign: char| !sign.is_alphabetic());
        let span = phrase.start()..phrase.start() + words.len();
        let (before, after) = around(text, span.clone());
        if !NOT_REJECTED.is_match(before) && !ONLY_IF.is_match(after) {
            remarks.push((span, Remark::Rejects));
        }
    }
    remarks
}

/// Whether the text after an answer has turned to how it was found.
pub(super) fn tells_the_working(between: &str) -> bool {
    WORKING.is_match(head(between)) || WORKING.is_match(tail(between))
}

/// Whether the answer before this text is called worse than another.
pub(super) fn calls_worse(after: &str) -> bool {
    WORSE.is_match(head(after))
}

/// The rest of the sentence to either side of a span. A line that ends in a colon or a comma goes on,
/// and so does one that is wrapped.
fn around(text: &str, span: Range<usize>) -> (&str, &str) {
    let (near, after) = (tail(&text[..span.start]), head(&text[span.end..]));
    let start = span.start - near.len();
    let ends =
        SENTENCE_END.find_iter(&text[start..span.end]).filter(|end| end.start() < near.len());
    let from = ends
        .last()
        .map_or(0, |end| end.start() + end.as_str().chars().next().map_or(0, char::len_utf8));
    let to = after.find(['.', '!', '?', ':', '\n']).map_or(after.len(), |end| end + 1);
    (&near[from..], &after[..to])
}

/// The last sentence or heading before a place, or before the list or table that starts there.
fn lead(before: &str) -> &str {
    let mut lines = tail(before).rsplit('\n');
    let line = lines.find(|line| has_words(line) && !is_listed(line) && !ROW.is_match(line));
    last_sentence(line.unwrap_or_default())
}

fn bare(text: &str) -> &str {
    text.trim_matches(|sign: char| !sign.is_alphanumeric())
}

fn last_sentence(text: &str) -> &str {
    text.trim_end().rsplit(['.', '!', '?', '\n']).next().unwrap_or_default()
}

/// Whether there is more in a text than signs, numbers and "and".
pub(super) fn has_words(text: &str) -> bool {
    WORD.is_match(text)
}

/// Whether a mark after this text only shows how to answer: "If there is none, write ...".
pub(super) fn introduces_a_format(before: &str) -> bool {
    let sentence = around(before, before.len()..before.len()).0;
    let is_own_line = sentence.trim_end_matches([' ', '\t']).ends_with('\n')
        && !sentence.trim_end().ends_with(':');
    !is_own_line && UNASSERTED.is_match(TURN.split(sentence).last().unwrap_or(sentence))
}

/// Whether an answer after this text is only mentioned: "and not ...".
pub(super) fn introduces_an_aside(before: &str) -> bool {
    ASIDE.is_match(lead(before)) && !FALLBACK.is_match(lead(before)) || disowns(before)
}

/// Whether this text calls what follows wrong: "The following is not a solution".
pub(super) fn disowns(before: &str) -> bool {
    DISOWNS.is_match(tail(before))
}

/// Whether this text ends by offering what follows beside something else: "or else".
pub(super) fn joins(before: &str) -> bool {
    JOINS.is_match(tail(before))
}

/// Whether this text puts what follows forward: "The answer is ...".
pub(super) fn introduces_an_answer(before: &str) -> bool {
    PRESENTS.is_match(lead(before))
}

/// Whether the words after a mark offer a later answer beside the one that it holds.
pub(super) fn offers_beside(text: &str, mark: &Range<usize>, later: &Range<usize>) -> bool {
    text.get(mark.end..later.start).is_some_and(has_words) && are_alternatives(text, mark, later)
}

/// Whether the later of two answers is offered beside the earlier one, rather than in its place.
pub(super) fn are_alternatives(text: &str, earlier: &Range<usize>, later: &Range<usize>) -> bool {
    let between = text.get(earlier.end..later.start).unwrap_or_default();
    // The keys of an object stand between the words that bring it in and its answer.
    let mut lines = tail(between).rsplit('\n');
    let spoken = lines.find(|line| has_words(line) && !JSON.is_match(line)).unwrap_or_default();
    let leads = [lead(between), last_sentence(spoken)];
    let is_offered = || {
        let headings =
            tail(between).lines().filter(|line| line.trim_end_matches([' ', '*']).ends_with(':'));
        let mut leads = headings.chain(leads).chain([tail(between)]).map(last_sentence);
        ALTERNATIVE.is_match(tail(between))
            || leads.any(|lead| ALSO.is_match(lead) || ALTERNATIVE.is_match(lead))
            || SEVERAL.is_match(tail(&text[..earlier.start]))
    };
    !has_words(between)
        || bare(between) == bare(lead(&text[..earlier.start]))
        || leads.iter().any(|lead| FALLBACK.is_match(lead) || OTHERWISE.is_match(lead))
        || SEVERAL.is_match(head(&text[later.end..]))
        || is_offered() && !CORRECTION.is_match(tail(between))
}
