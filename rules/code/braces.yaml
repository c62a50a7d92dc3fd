# Words by which the shape of a body is judged in JavaScript, Rust and Go.
# In a comment or a message, in lower case: the work is still to do.
unfinished: [todo, fixme, implement me, not yet implemented, not implemented yet, to be implemented]
# The same, except in a method, where it is the usual way to write an abstract or unsupported one.
unimplemented: [not implemented, unimplemented]
# Statements that do nothing, without spaces, semicolons or `return`.
placeholders: ["", "null", undefined, nil, "nil,nil", ",nil", None, "true", "false", "0", "[]", "{}", "Ok(())", "Ok(None)",
  "vec![]", "Vec::new()", "String::new()", "Default::default()", "Promise.resolve()"]
# A statement that starts like this only gives up.
refusals: [thrownew, "panic(", "panic!(", "unimplemented!(", "errors.New(", "nil,errors.New(", "fmt.Errorf(",
  "nil,fmt.Errorf("]
# A loop with one of these may end or wait.
exits: [break, return, goto, throw, await, yield, select, range, continue, new]
# A function with one of these may not reach its call to itself, or may mean another function by the name.
branches: [if, match, switch, for, while, loop, try, select, go, defer, await, yield, throw, panic, func, function, fn,
  async, use, else, goto, exit, Exit, class]
# Rust macros that never leave the function.
plain_macros: [print, println, eprint, eprintln, format, vec, dbg]
