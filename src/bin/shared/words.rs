//! The library's messages, with options spelled as flags.

use std::fmt::Display;

use deepgraphlet::{Message, MessagePart, Notice, NoticeKind};

pub fn spell(message: &Message) -> String {
    // Flags that go together stand in one pair of backticks, so that they can be copied.
    message.parts().map(spell_part).collect::<String>().replace("` with `--", " --")
}

fn spell_part(part: MessagePart) -> String {
    let MessagePart::Option { name, value, .. } = part else { return part.to_string() };
    let flag = name.replace('_', "-");
    match (name, value.as_deref()) {
        ("columns", Some(numbers)) => format!("`--source {}`", numbers.replace(',', " --target ")),
        ("columns", None) => "`--source` and `--target`".into(),
        ("induced", _) => "`--non-induced`".into(),
        (_, None | Some("true")) => format!("`--{flag}`"),
        (_, Some(value)) => format!("`--{flag} {value}`"),
    }
}

/// Whether a notice gets a line of its own as soon as it is known, and so no place in the summary.
pub fn is_urgent(notice: &Notice) -> bool {
    notice.is_warning() || matches!(notice.kind(), NoticeKind::NoCheckpoint | NoticeKind::Forecast)
}

/// `subject`, and in brackets any notes.
pub fn describe<'a>(
    subject: impl Display,
    notices: impl IntoIterator<Item = &'a Notice>,
) -> String {
    let notes = notices.into_iter().filter(|notice| !is_urgent(notice));
    let notes: Vec<String> = notes.map(|note| spell(note.message())).collect();
    if notes.is_empty() { subject.to_string() } else { format!("{subject} ({})", notes.join(", ")) }
}
