//! Classes of words that no noun reader marks. They let what the corpus teaches of one word hold
//! for the others of its class.

pub const THIS_MODULE: &str = "BACCARAT";
pub const OTHER_MODULE: &str = "MODULE";

#[rustfmt::skip]
pub fn class(word: &str) -> Option<&'static str> {
    Some(match word {
        "baccarat" | "baccarats" | "bacarat" | "baccara" | "bacc" | "baccs" | "bac" | "bacca"
        | "casino" => THIS_MODULE,
        // The game's own modules, and words from the names of the best known mods.
        "wire" | "wires" | "button" | "buttons" | "keypad" | "keypads" | "symbols" | "simon" | "simons"
        | "memory" | "morse" | "maze" | "mazes" | "password" | "passwords" | "sequence" | "sequences"
        | "seq" | "complicated" | "comp" | "needy" | "needies" | "knob" | "knobs" | "capacitor"
        | "vent" | "venting" | "whos" | "wof" | "fmn" | "souvenir" | "souv" | "piano" | "semaphore"
        | "anagrams" | "scramble" | "emoji" | "switches" | "bits" | "bitmaps" | "bitwise" | "chess"
        | "crazy" | "listening" | "orientation" | "cube" | "sphere" | "rubiks" | "plumbing" | "laundry"
        | "murder" | "monsplode" | "astrology" | "alphabet" | "caesar" | "cipher" | "cryptography"
        | "resistors" | "microcontroller" | "probing" | "safety" | "skewed" | "slots" | "shells"
        | "hexamaze" | "battleship" | "blackjack" | "poker" | "mastermind" | "minesweeper" | "sudoku"
        | "fizzbuzz" | "gridlock" | "nonogram" | "yahtzee" | "uno" | "bulb" | "checkout" | "lock"
        | "squares" | "arrows" | "pegs" | "perspective" | "gamepad" | "rhythms" | "screw" | "clock"
        | "radiator" | "neutralization" | "adventure" | "friendship" | "creation" | "coordinates"
        | "morsematics" | "numpad" | "tac" | "alley" | "swan" | "cream" | "keys" | "venn" => OTHER_MODULE,
        "not" | "isnt" | "wasnt" | "didnt" | "dont" | "doesnt" | "hasnt" | "havent" | "arent" | "wont"
        | "wouldnt" | "aint" | "never" | "cant" => "NOT",
        "if" | "hope" | "hopefully" | "wish" | "imagine" | "suppose" | "unless" | "might" | "gonna"
        | "will" | "itll" | "whether" | "almost" | "nearly" => "UNREAL",
        "yesterday" | "yesterdays" | "week" | "night" | "year" | "ago" | "tomorrow" | "usually"
        | "always" => "ANOTHER_TIME",
        "sorry" | "sry" | "srry" | "oops" | "whoops" | "actually" | "wait" | "mb" | "apologies"
        | "correction" | "typo" | "misread" => "CORRECTION",
        "thanks" | "thank" | "ty" | "thx" | "tysm" | "tyvm" | "cheers" | "pls" | "plz" | "please" => "POLITE",
        "also" | "too" | "plus" | "extra" | "additional" | "aswell" => "ALSO",
        "solved" | "disarmed" | "defused" | "cleared" | "done" | "finished" | "complete" | "passed" => "SOLVED",
        "strike" | "struck" | "striked" | "stroke" | "buzzed" => "STRIKE",
        "changed" | "swapped" | "switched" | "replaced" | "flipped" | "turned" | "became" | "reshuffled" => "CHANGED",
        "deck" | "shoe" | "cards" | "backs" | "pack" => "DECK",
        "refused" | "rejected" | "denied" | "declined" | "invalid" | "illegal" => "REFUSED",
        "min" | "minimum" | "max" | "maximum" | "limit" | "limits" | "placard" | "plaque" => "LIMIT",
        "first" | "second" | "third" | "fourth" | "fifth" | "1st" | "2nd" | "3rd" | "4th" | "5th" => "ORDINAL",
        "letter" | "digit" | "character" | "char" => "CHARACTER",
        "c" | "d" | "e" | "f" | "g" | "h" | "j" | "l" | "m" | "o" | "q" | "s" | "t" | "v" | "z" => "LETTER",
        _ => return None,
    })
}
