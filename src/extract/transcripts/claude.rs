//! Claude Code's transcripts.

use super::{
    json::{self, Object},
    session::{Grammar, Record},
};

pub const GRAMMAR: Grammar = Grammar {
    writes,
    read,
    usage: "input_tokens\"",
    marks: &["KILL.md", "kill\"", "shCommand\"", "d-name>", "d-name\\u003e", "mpact_boundary\""],
};

fn writes(object: &Object) -> bool {
    object.raw("sessionId").is_some() && object.raw("uuid").is_some()
}

fn read(object: &Object, record: &mut Record) {
    record.folder(&object.text("cwd"));
    record.transcript.spared |= object.text("entrypoint").contains("desktop");
    let id = object.text("uuid");
    let kind = object.raw("type").or_else(|| object.object("message").raw("role"));
    match &*kind.and_then(json::string).unwrap_or_default() {
        "assistant" => {
            let message = object.object("message");
            for call in message.objects("content").filter(|block| block.text("type") == "tool_use") {
                record.tool(&call.text("name"), call.raw("input"), &call.text("id"));
            }
            record.transcript.is_continuation |= object.is_true("isSidechain");
            let parts = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
            record.turn(message.object("usage").sum(&parts));
        }
        "user" if object.raw("toolUseResult").is_none() => record.slash_command(&object.object("message"), &id),
        "system" if object.text("subtype") == "compact_boundary" => {
            let sizes = object.object("compactMetadata");
            record.transcript.is_continuation = true;
            // A user may ask for a compaction that has nothing to free.
            if sizes.text("trigger") != "manual" {
                record.compaction(sizes.number("preTokens"), sizes.number("postTokens"), &id);
            }
        }
        _ => {}
    }
}
