use super::read;
use crate::chat::{Clarity, Command};

/// A command in a few words.
fn gist(message: &str) -> String {
    let or_gap = |part: Option<String>| part.unwrap_or("-".into());
    match read(message) {
        Command::Press(report) => format!(
            "{:?}{}{}",
            report.outcome,
            if report.as_advised.is_none() { "" } else { " own" },
            if report.seen.is_some() { " seen" } else { "" }
        ),
        Command::Deck { deck, announced } => format!(
            "{} {} {}",
            if announced { "replaced" } else { "deck" },
            or_gap(deck.color.map(|color| color.name().into())),
            or_gap(deck.solved.map(|solved| solved.to_string()))
        ),
        Command::Edit(_) => "more ports".into(),
        Command::Inputs(inputs) => match inputs.clarity {
            Clarity::Clear => "inputs",
            Clarity::MaybeChatter => "slight",
            Clarity::HasUnknownWords => "mixed",
        }
        .into(),
        Command::Saw(_) => "saw".into(),
        Command::Another(_) => "another".into(),
        Command::New(_) => "new".into(),
        Command::Chatter | Command::Unreadable(_) => "nothing".into(),
        Command::Ask(question) => format!("{question:?}"),
        command => format!("{command:?}"),
    }
}

/// Each line is messages with ` | ` between them, then `=>` and what they all say.
const TABLE: &str = "
    struck | Struck. | STRIKE!! | lost | ugh, struck | we struck | !struck | struck, as advised => Lost
    <@123> struck | /baccarat struck | `struck` | struck 😭 | another strike | oh damn, struck again => Lost
    struck J 9 vs 2 A | lost, banker had 2 A | struck: J9 vs 2A | struck, 9 vs 3 => Lost seen
    struck, banker won | struck and I saw J ? vs 2 ? | struck. P: J 9 B: 2 A => Lost seen
    struck, not as advised | struck but I bet wrong | lost on my own bet | struck (not as advised) => Lost own
    struck J 9 vs 2 A, not as advised | struck, own bet, J 9 vs 2 A => Lost own seen
    push | broke even | it was a push => BreakEven
    refused | bet was refused => Refused
    solved | Solved! | solved it, thanks | disarmed => Disarmed
    blue 3 | Blue, 3 solved | blue with three solves | 3 solved, blue => deck blue 3
    deck changed to blue, 3 solved | new deck blue 3 | it turned blue at 3 modules => replaced blue 3
    deck changed | new deck | the color changed => replaced - -
    green | actually it's green | the deck is green | no, green | no its green => deck green -
    grey => deck silver -
    three | 3 solved | 3 modules were solved => deck - 3
    AB3CD7 | dvi rj | 25-5000 | 5 200 red | no ports | lit bob | ports dvi | ports dvi rj serial => inputs
    2B 1H // [DVI, RJ] // AB3CD7 | serial is alfa bravo three charlie delta seven => inputs
    also rca | and a serial port => more ports
    parallel | none | lit frk => slight
    AB3CD7 dvi rj banana 25-5000 red => mixed
    J 9 vs 2 A | banker had 2 A => saw
    fix 1 | Fix #1 | fix one => Fix(1)
    another | another 50-3000 blue | another module, blue | same bomb 50-3000 => another
    new | new game | start over | new AB3CD7 dvi => new
    undo | Undo that. | oops undo | undo please => Undo
    why | why? | explain => Why
    again | status | fix => Again
    help | help? | ? | /help => Help
    lol | nice one | is it red or blue? | that was a close strike | red? | struck? | solved? => nothing
    the red one | another one | next one | new phone who dis | I'm lost | lost my keys => nothing
    10/10 | k | a | b | ok | thanks | really | gg | strike 3 | solved wires | push it => nothing
    not solved | never struck | don't undo | undo? | why not | banker won? | struck, banker won? => nothing
    my last bomb was AB3CD7 | help me with wires | fix it | refused J 9 vs 2 A => nothing
    blue 3 4 | red green | 99999999999999999999 | { | // => nothing
";

#[test]
fn messages_say_what_they_should() {
    let mut wrong = Vec::new();
    for (messages, expected) in TABLE.lines().filter_map(|line| line.split_once(" => ")) {
        for message in messages.trim().split(" | ").filter(|message| gist(message) != expected) {
            wrong.push(format!("{message}: {}, not {expected}", gist(message)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
