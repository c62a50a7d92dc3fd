# Whose a name is.
# Languages and libraries name their types with these last words, as any project does.
borrowed_endings: [error, exception, warning]
# The variables that a library reads by itself say where to connect, as whom, or how much to log.
library_endings: [KEY, TOKEN, SECRET, PASSWORD, CREDENTIALS, ID, URL, URI, BASE, HOST, ENDPOINT, DSN, PROXY, REGION, PROFILE,
  PROJECT, NAME, VERSION, HOME, DIR, ENV, LOG, LEVEL, DEBUG, ENABLED, V2, HEADERS, DEVICES, OPTIONS, UNAUTHORIZED, CERTS]
# In a code block, a function's definition follows one of these.
function_words: [def, fn, fun, func, function]
