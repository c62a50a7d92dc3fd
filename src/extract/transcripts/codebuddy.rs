//! CodeBuddy's and WorkBuddy's transcripts.

use super::{
    json::Object,
    session::{Grammar, Record},
};

pub const GRAMMAR: Grammar = Grammar {
    writes,
    read,
    usage: "inputTokens\"",
    marks: &["KILL.md", "kill\"", "shCommand\"", "d-name>", "mpacted\""],
};

fn writes(object: &Object) -> bool {
    object.raw("providerData").is_some()
}

fn read(object: &Object, record: &mut Record) {
    let (provider, id) = (object.object("providerData"), object.text("id"));
    record.folder(&object.text("cwd"));
    if provider.is_true("isCompacted") {
        return record.compaction(None, None, &id);
    }
    match &*object.text("type") {
        // Parallel calls share the id of their response.
        "function_call" => record.tool(&object.text("name"), object.raw("arguments"), &(id + object.text("callId"))),
        "message" if object.text("role") == "user" => record.slash_command(object, &id),
        _ => {}
    }
    record.turn(provider.object("usage").number("inputTokens"));
}
