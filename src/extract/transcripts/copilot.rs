//! Copilot CLI's events. It stores totals for a session, but not the size of each request.

use super::{
    json::Object,
    session::{Grammar, Record},
};

pub const GRAMMAR: Grammar =
    Grammar { writes, read, usage: "inputTokens\"", marks: &["KILL.md", "kill.invoked", "mpaction_complete\""] };

fn writes(object: &Object) -> bool {
    object.text("type") == "session.start" && object.raw("data").is_some()
}

fn read(object: &Object, record: &mut Record) {
    let (data, id) = (object.object("data"), object.text("id"));
    match &*object.text("type") {
        "session.start" | "session.resume" => record.folder(&data.object("context").text("cwd")),
        "skill.invoked" => record.skill(&data.text("name"), &id),
        // A call to the skill tool is followed by its own `skill.invoked`.
        "tool.execution_start" if data.text("toolName") != "skill" => {
            record.tool(&data.text("toolName"), data.raw("arguments"), &data.text("toolCallId"));
        }
        "session.compaction_complete" if data.raw("success") != Some("false") => {
            record.compaction(data.number("preCompactionTokens"), data.number("postCompactionTokens"), &id);
        }
        _ => {}
    }
}
