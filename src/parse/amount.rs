//! Dollar amounts: `5000`, `5,000`, `150.000`, `5k`, `1.5k`, `25.00`.

use super::token::{Token, number};

/// Reads the amount at the start of `tokens`, and says how many tokens it took.
///
/// With `spaced`, a space may separate thousands too, as in `5 000`.
pub fn amount(tokens: &[Token<'_>], spaced: bool) -> Option<(u64, usize)> {
    let (whole, thousand) = split_k(tokens.first()?.text);
    let mut dollars = number(whole)?;
    if thousand {
        return Some((dollars.saturating_mul(1000), 1));
    }
    let mut used = 1;
    while let Some((group, length)) = thousands(&tokens[used..], spaced).filter(|_| whole.len() < 4)
    {
        dollars = dollars.saturating_mul(1000).saturating_add(group);
        used += length;
    }
    let (mut fraction, mut thousand) = ("0", false);
    if let [point, digits, ..] = &tokens[used..]
        && point.text == "."
        && point.glued
        && digits.glued
        && digits.is_word()
    {
        (fraction, thousand) = split_k(digits.text);
        used += 2;
    }
    if !thousand && tokens.get(used).is_some_and(|token| token.text.eq_ignore_ascii_case("k")) {
        (thousand, used) = (true, used + 1);
    }
    let thousandths = 10_u64.pow(3_usize.checked_sub(fraction.len())? as u32) * number(fraction)?;
    if thousand {
        Some((dollars.saturating_mul(1000).saturating_add(thousandths), used))
    } else {
        (thousandths == 0).then_some((dollars, used))
    }
}

fn split_k(word: &str) -> (&str, bool) {
    word.strip_suffix(['k', 'K']).map_or((word, false), |digits| (digits, true))
}

/// A group of three digits with the separator before it.
fn thousands(tokens: &[Token<'_>], spaced: bool) -> Option<(u64, usize)> {
    let (group, length) = match tokens {
        [mark, group, ..] if matches!(mark.text, "," | "." | "'") && mark.glued && group.glued => {
            (group, 2)
        }
        [group, ..] if spaced => (group, 1),
        _ => return None,
    };
    Some((number(group.text).filter(|_| group.text.len() == 3)?, length))
}
