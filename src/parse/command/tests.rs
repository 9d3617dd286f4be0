use super::read;
use crate::chat::{Clarity, Command};

/// What the exact grammar makes of a message, in a few words. All else is a sentence.
fn gist(message: &str) -> String {
    let or_gap = |part: Option<String>| part.unwrap_or("-".into());
    match read(message) {
        Command::Press(report) => format!(
            "{:?}{}{}",
            report.outcome,
            if report.as_advised == Some(false) { " own" } else { "" },
            if report.seen.is_some() { " seen" } else { "" }
        ),
        Command::Deck { deck, announced } => format!(
            "{} {} {}",
            if announced { "replaced" } else { "deck" },
            or_gap(deck.color.map(|color| color.name().into())),
            or_gap(deck.solved.map(|solved| solved.to_string()))
        ),
        Command::Inputs(inputs) if inputs.clarity == Clarity::Clear => "inputs".into(),
        Command::Inputs(inputs) => format!("{:?}", inputs.clarity),
        Command::Chatter | Command::Guesses(_) => "not exact".into(),
        Command::Edit(edit) => format!("{edit:?}").split(['(', ' ']).next().unwrap().into(),
        Command::Bet(bets) => format!("{:?}", bets.placed().collect::<Vec<_>>()),
        command @ (Command::Saw(_)
        | Command::Another(..)
        | Command::New(_)
        | Command::Unreadable(_)) => format!("{command:?}").split('(').next().unwrap().into(),
        command => format!("{command:?}"),
    }
}

/// Each line is messages with ` | ` between them, then `=>` and what they all say.
const TABLE: &str = "
    struck | Struck. | STRIKE!! | lost | ugh, struck | we struck | !struck | struck, as advised => Lost
    <@123> struck | /baccarat struck | `struck` | struck 😭 | another strike | oh damn, struck again => Lost
    struck ❌ | **struck** | <@123>struck | VoteNay Module 3 (Baccarat) got a strike! -6 points => Lost
    struck J 9 vs 2 A | lost, banker had 2 A | struck: J9 vs 2A | struck, 9 vs 3 => Lost seen
    struck, banker won | struck and I saw J ? vs 2 ? | struck. P: J 9 B: 2 A => Lost seen
    struck, not as advised | struck but I bet wrong | lost on my own bet | struck (not as advised) => Lost own
    struck J 9 vs 2 A, not as advised | struck, own bet, J 9 vs 2 A => Lost own seen
    struck J 9 vs 2 Z | J 9 vs 2 Z | struck J 9 2 A => Unreadable
    push | broke even | it was a push => BreakEven
    refused | bet was refused => Refused
    solved | Solved! | solved it, thanks | disarmed | someone solved Module 3 (Baccarat)! => Disarmed
    blue 3 | Blue, 3 solved | blue with three solves | 3 solved, blue => deck blue 3
    deck changed to blue, 3 solved | new deck blue 3 | it turned blue at 3 modules => replaced blue 3
    deck changed | new deck | the color changed => replaced - -
    green | actually it's green | the deck is green | no, green | no its green | *green | 🟢 => deck green -
    grey => deck silver -
    3 solved | 3 modules were solved => deck - 3
    3 | three => Number(3)
    0 | zero => Number(0)
    AB3CD7 | dvi rj | 25-5000 | 5 200 red | no ports | lit bob | ports dvi | ports dvi rj serial => inputs
    2B 1H // [DVI, RJ] // AB3CD7 | serial is alfa bravo three charlie delta seven | just dvi => inputs
    also rca | and a serial port | +rj => AddPorts
    min 50 | maximum is $25,000 => Limits
    parallel | none => MaybeChatter
    AB3CD7 dvi rj banana 25-5000 red => HasUnknownWords
    J 9 vs 2 A | banker had 2 A => Saw
    i bet 25 on banker | !3 bet 25 on banker => [(Banker, 25)]
    bet $100 on player, 10 on tie => [(Player, 100), (Tie, 10)]
    fix 1 | Fix #1 | fix one => Fix(1)
    another | another 50-3000 blue | another module, blue | same bomb 50-3000 => Another
    new | new game | start over | new AB3CD7 dvi | new blue => New
    module 1 | the first one => Switch(Number(1))
    the blue one => Switch(Color(Blue))
    yes | Yes! | y => Answer(Yes)
    no | no. => Answer(No)
    undo | Undo that. | oops undo | undo please => Undo
    why | why? | explain => Ask(Why)
    again | status | fix => Ask(Again)
    help | help? | ? | /help => Ask(Help)
    theres a ps2 port | the other plate is empty | no ps2 | actually 2 rca | just 1 dvi | -rj => not exact
    new deck is green, 2 modules done | new deck its red | new table 5-200 red | its blue now => not exact
    the serial's actually KT4NE2 | my last bomb was AB3CD7 | green, solved | dvi -> rj => not exact
    lol | is it red or blue? | that was a close strike | red? | struck? | solved? | 10/10 => not exact
    strike 3 | solved wires | push it | not solved | undo? | why not | banker won? | 123456 => not exact
    Module 5 (Wires) got a strike! | someone solved Module 2 (Maze)! | !4 cut 2 | !4 bet 10 => not exact
    blue 3 4 | 99999999999999999999 | { | // => not exact
";

#[test]
fn the_exact_grammar_takes_only_what_it_understands_in_full() {
    let mut wrong = Vec::new();
    for (messages, expected) in TABLE.lines().filter_map(|line| line.split_once(" => ")) {
        for message in messages.trim().split(" | ").filter(|message| gist(message) != expected) {
            wrong.push(format!("{message}: {}, not {expected}", gist(message)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_quoted_reply_is_passed_over() {
    let reply = "New game.\nPut one $25 chip on Player, then press the deck.\n";
    assert_eq!(read(reply), Command::Chatter);
    assert_eq!(gist(&format!("> {}\nstruck", reply.trim().replace('\n', "\n> "))), "Lost");
}
