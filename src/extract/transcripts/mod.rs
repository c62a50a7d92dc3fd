//! Streaming readers for traces, transcripts and logs.
