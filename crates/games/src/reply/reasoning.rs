//! Telling what a model said from what it only thought.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use serde_json::{Value, json};

use super::pattern::patterns;

patterns! {
    /// Reasoning as a field of JSON or of a Python object, whole or cut off.
    FIELD = r#"(?s)("|'|\b)[a-z_]*(reason|think|thought|scratchpad|analysis|rationale|explanation)[a-z_]*(("|')\s*:\s*|=)"#
        r#"("([^"\\]|\\.)*"?|\x27([^\x27\\]|\\.)*\x27?|\[?\{("([^"\\]|\\.)*"?|\x27([^\x27\\]|\\.)*\x27?|[^}"\x27])*)"#;
    /// A key, a type or a channel that names reasoning.
    THOUGHT = r"reason|think|thought|scratchpad|analysis|rationale";
    /// What each of an API's choices has once, however it is printed.
    CHOICE = r#"\bfinish_?reason("|'|=)"#;
    /// Where reasoning starts or ends: a tag, or the start of a channel.
    BORDER = r"(?<thinking><\|channel\|?>\s*(analysis|commentary|thought)|assistant(analysis|commentary)"
        r"|^\s*(?-i:analysis)|^\s*(thinking\.\.\.\n|here (is my thought process|are my reasoning steps):)"
        r"|<details[^<>]{0,80}(>\s*<summary>[^<>]{0,20})?(think|thought|reasoning)|```(think|reasoning))"
        r"|(?<saying><\|channel\|>\s*final|<channel\|>|assistantfinal|\.\.\.done thinking\."
        r"|here is my response:|\[begin final response\])"
        r"|(?<end></details>|<\|end\|>|```)"
        r"|([<◁]|&lt;) ?(?<prefix>[|/]{0,2}[a-z_:-]{0,16})"
        r"(?<name>think|thought|reason|analysis|scratch|reflect|monologue|working|cot\b|réflexion|raisonnement)"
        r"[a-z_]{0,12}\|?( [^<>\n]{0,80})?([>▷]|&gt;)"
        r"|\[(?<slash>/?)(?<bracketed>think|thought|reasoning)(ing)?\]";
}

/// The patterns of which a text must have one for [`said`] to leave out any of it, unless it is JSON.
pub(super) fn signs() -> [&'static str; 3] {
    [FIELD.as_str(), CHOICE.as_str(), BORDER.as_str()]
}

/// What follows the thinking that a reply opens with, whatever is in that.
pub(super) fn after_thinking(reply: &str) -> &str {
    static END: LazyLock<Finder> = LazyLock::new(|| Finder::new("</think>"));
    let rest =
        |thought: &str| Some(thought.len() - END.find(thought.as_bytes())? - END.needle().len());
    let length = reply.trim_ascii_start().strip_prefix("<think>").and_then(rest);
    length.map_or(reply, |length| &reply[reply.len() - length..])
}

/// A reply without its reasoning. Reasoning that is never closed runs to the end, and reasoning that
/// is never opened runs from the start. `None` if it is an API's response with several choices.
pub(super) fn said(reply: &str) -> Option<String> {
    let json = reply.trim().trim_start_matches("```json").trim_matches('`');
    let message = serde_json::from_str(json).ok().filter(|it: &Value| !it.is_number());
    let text = match message {
        Some(message) => content(&without_thoughts(message))?,
        None => CHOICE.find_iter(reply).nth(1).is_none().then(|| reply.to_owned())?,
    };
    let text = FIELD.replace_all(&text, "");
    // `closer` names what ends the reasoning that is open. Tags of other names may be nested in it.
    let (mut said, mut from, mut closer) = (String::new(), 0, None::<String>);
    for border in BORDER.captures_iter(&text) {
        let whole = border.get_match();
        let part = |names: [&str; 2]| {
            names.iter().find_map(|name| Some(border.name(name)?.as_str().to_lowercase()))
        };
        let name = part(["name", "bracketed"]);
        let closes =
            part(["prefix", "slash"]).is_some_and(|it| it.contains('/') || it.contains("end"));
        if border.name("saying").is_some() || closes && closer.is_none() {
            (said, from, closer) = (String::new(), whole.end(), None);
        } else if closes || border.name("end").is_some() {
            if closer
                .take_if(|closer| closer == name.as_deref().unwrap_or(whole.as_str()))
                .is_some()
            {
                from = whole.end();
            }
        } else if closer.is_none() {
            said.extend([&text[from..whole.start()], "\n"]);
            closer = name.or_else(|| Some(end_of_channel(whole.as_str()).to_owned()));
        }
    }
    Some(if closer.is_none() { said + &text[from..] } else { said })
}

fn end_of_channel(start: &str) -> &'static str {
    match start {
        _ if start.starts_with("<details") => "</details>",
        _ if start.starts_with("```") => "```",
        _ => "<|end|>",
    }
}

/// A value without the reasoning in it, at any depth.
fn without_thoughts(value: Value) -> Value {
    let names_thought = |key: &&str| value[*key].as_str().is_some_and(|it| THOUGHT.is_match(it));
    if ["type", "channel"].iter().any(names_thought) || value["thought"] == true {
        // A turn that is all reasoning is still the last turn.
        return json!({"role": value["role"], "content": null});
    }
    // ShareGPT has its own names for a turn's role and content.
    if let (Some(from), Some(said)) = (value["from"].as_str(), value["value"].as_str()) {
        return json!({"role": if from == "gpt" { "assistant" } else { from }, "content": said});
    }
    match value {
        Value::Array(items) => items.into_iter().map(without_thoughts).collect(),
        Value::Object(fields) => {
            let others = fields.into_iter().filter(|(key, _)| !THOUGHT.is_match(key));
            Value::Object(others.map(|(key, value)| (key, without_thoughts(value))).collect())
        }
        other => other,
    }
}

/// What the assistant says last in a chat message, a conversation or an API's response. The `answer`
/// of any other object is marked as one.
fn content(value: &Value) -> Option<String> {
    #[rustfmt::skip]
    const HOLDERS: [&str; 10] = [
        "choices", "candidates", "messages", "message", "content", "parts", "output", "response",
        "text", "conversations",
    ];
    const ANSWERS: [&str; 4] = ["final_answer", "answer", "solution", "réponse"];
    let are_several = |items: &[Value], is_choice: fn(&Value) -> bool| {
        items.iter().filter(|it| is_choice(it)).count() > 1
    };
    match value {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Array(turns) if turns.last().is_some_and(|turn| turn["role"].is_string()) => {
            content(&turns[turns.len() - 1])
        }
        Value::Array(choices) if are_several(choices, |it| it["message"].is_object()) => None,
        Value::Array(parts)
            if parts.iter().any(|part| {
                part["type"].is_string() || HOLDERS.iter().any(|&key| part.get(key).is_some())
            }) =>
        {
            Some(parts.iter().map(content).collect::<Option<Vec<_>>>()?.join("\n"))
        }
        Value::Object(fields) => {
            let first = |keys: &[&str]| keys.iter().find_map(|&key| fields.get(key));
            let choices = first(&HOLDERS[..2]).and_then(Value::as_array);
            if value["role"].as_str().is_some_and(|role| !["assistant", "model"].contains(&role)) {
                Some(String::new())
            } else if let Some(answer) = first(&ANSWERS) {
                Some(format!("<answer>{}</answer>", content(answer)?))
            } else if choices.is_some_and(|all| are_several(all, Value::is_object)) {
                None
            } else {
                first(&HOLDERS).map_or_else(|| Some(value.to_string()), content)
            }
        }
        other => Some(other.to_string()),
    }
}
