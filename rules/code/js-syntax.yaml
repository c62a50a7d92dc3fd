# On a line that the parser refuses, these may be a template or a proposal, so the file is not called broken.
gaps: ["{{", "{%", "<%", "<?", "|>", "::", "#{", "#[", "do {", "#if", "#include", "#import", "#endif",
  "#define", "#target", "#script", "#strict", "%%", "@@", "---",
  "?.(", "throw ", "match ("]
# Methods that the language or a framework calls by name.
hooks: [constructor, toString, toJSON, valueOf, then, next, return, throw, handleEvent, render, fetch, alarm, scheduled,
  apply, dispose, onModuleInit, onModuleDestroy, onApplicationBootstrap, onApplicationShutdown]
# A value that one of these makes has no other effect. Each counts as the first or the last name of a call.
pure_calls: [memo, forwardRef, createContext, lazy, cva, styled, z, freeze, Map, Set, WeakMap, WeakSet, RegExp, Symbol,
  Error, ref, computed, defineComponent, cache, join, resolve, map, filter, keys, values, fromEntries, Math, Number]
# A call that makes a stand-in for a module does not use it.
mock_calls: [mock, doMock, unmock, doUnmock, unstable_mockModule, mockModule]
# Comments that say a declaration is used from outside, or is unused on purpose.
keep_comments: ["@public", "@beta", "@alias", "@lintignore", "no-unused-vars", "noUnusedVariables", "ts-prune-ignore",
  "no-unused-modules"]
# A handler around only these may do nothing: they clean up, or ask whether something is there. Each counts as the
# first or the last name of a call.
best_effort_calls: [close, end, destroy, dispose, abort, cancel, stop, kill, terminate, disconnect, unsubscribe,
  release, releaseLock, remove, rm, rmSync, rmdir, rmdirSync, unlink, unlinkSync, closeSync, chmod, chmodSync, mkdir,
  mkdirSync, access, accessSync, stat, statSync, focus, releasePointerCapture, setPointerCapture, localStorage,
  sessionStorage, console, logger]
