//! lz-string's compression to base 64, which f-puzzles and SudokuPad use in links.
//!
//! It is LZW on UTF-16 units. Code 0 brings a new unit of 8 bits, 1 one of 16 bits, and 2 ends the
//! text. The others are entries of a table, to which each new unit is added, and each string with the
//! first unit of the next. Codes grow a bit wider whenever the table needs it.

use rustc_hash::FxHashMap;

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const END: usize = 2;

/// The bits of a code, when the greatest that could come is this.
fn width(greatest: usize) -> u32 {
    greatest.ilog2() + 1
}

/// The text, or `None` if `packed` is damaged or the text has more than `limit` units. The flavour
/// for addresses, with `-` for `/`, is read too.
pub fn decompress(packed: &str, limit: usize) -> Option<String> {
    let six = |byte| SYMBOLS.iter().position(|&it| it == if byte == b'-' { b'/' } else { byte });
    // A symbol gives its highest bit first, and a number takes its lowest first.
    let sixes = packed.bytes().map_while(six);
    let mut bits = sixes.flat_map(|six| (0..6).rev().map(move |place| six >> place & 1));
    let mut number =
        |width| (0..width).try_fold(0, |number, place| Some(number | bits.next()? << place));
    // Each entry is a stretch of the text so far. The first three are never used.
    let (mut text, mut table) = (Vec::<u16>::new(), vec![(0, 0); END + 1]);
    let mut previous = None;
    while text.len() <= limit {
        let start = text.len();
        let code = number(width(table.len()))?;
        if code == END {
            return String::from_utf16(&text).ok();
        }
        if code < END {
            text.push(number(8 << code)? as u16);
            table.push((start, start + 1));
        }
        table.extend(previous.map(|previous| (previous, start + 1)));
        if code > END {
            // The entry just made ends with the first unit that is copied here.
            let &(from, to) = table.get(code)?;
            (from..to).for_each(|at| text.push(text[at]));
        }
        previous = Some(start);
    }
    None
}

pub fn compress(text: &str) -> String {
    let (mut bits, mut entries) = (Vec::new(), END + 1);
    let mut put =
        |number: usize, width: u32| bits.extend((0..width).map(|place| number >> place & 1));
    // An entry is known by the entry that it extends, or by 0 if it is one unit.
    let mut table = FxHashMap::<(usize, u16), usize>::default();
    let mut units = text.encode_utf16().peekable();
    let mut previous = None;
    while let Some(unit) = units.next() {
        let (code_width, known) = (width(entries), table.get(&(0, unit)).copied());
        let mut code = known.unwrap_or(entries);
        if known.is_none() {
            let is_wide = usize::from(unit > 255);
            put(is_wide, code_width);
            put(unit.into(), 8 << is_wide);
            table.insert((0, unit), code);
            entries += 1;
        }
        if let Some(previous) = previous {
            table.insert((previous, unit), entries);
            entries += 1;
        }
        if known.is_some() {
            while let Some(&longer) = units.peek().and_then(|&next| table.get(&(code, next))) {
                code = longer;
                units.next();
            }
            put(code, code_width);
        }
        previous = Some(code);
    }
    put(END, width(entries));
    bits.resize(bits.len() / 6 * 6 + 6, 0);
    let symbol =
        |bits: &[usize]| char::from(SYMBOLS[bits.iter().fold(0, |six, bit| 2 * six + bit)]);
    let mut packed: String = bits.chunks(6).map(symbol).collect();
    packed.extend(std::iter::repeat_n('=', packed.len().wrapping_neg() % 4));
    packed
}
