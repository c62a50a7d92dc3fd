//! OpenClaw's events, from a file or from its database.

use super::{
    json::Object,
    session::{Grammar, Record},
};

pub const GRAMMAR: Grammar = Grammar { writes, read, usage: "\"usage\"", marks: &["KILL.md", "mpaction\""] };

fn writes(object: &Object) -> bool {
    let is_header = object.text("type") == "session" && object.raw("cwd").is_some() && object.raw("id").is_some();
    is_header || object.text("type") == "message" && object.raw("parentId").is_some() && object.raw("message").is_some()
}

fn read(object: &Object, record: &mut Record) {
    match &*object.text("type") {
        "session" => {
            record.folder(&object.text("cwd"));
            record.transcript.is_continuation |= object.raw("parentSession").or(object.raw("branchedFrom")).is_some();
        }
        "message" => {
            let message = object.object("message");
            record.time(message.raw("timestamp").filter(|_| record.at.is_none()));
            for call in message.objects("content").filter(|block| block.text("type") == "toolCall") {
                // Some providers number the calls of each session from one.
                let event = format!("{}{}", object.text("id"), call.text("id"));
                record.tool(&call.text("name"), call.raw("arguments"), &event);
            }
            record.turn(message.object("usage").sum(&["input", "cacheRead", "cacheWrite"]));
        }
        "compaction" => {
            record.compaction(object.number("tokensBefore"), object.number("tokensAfter"), &object.text("id"))
        }
        _ => {}
    }
}
