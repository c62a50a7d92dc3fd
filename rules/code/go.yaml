# On a line that the parser refuses, these may be a template or a method with type parameters, so the file is not
# called broken.
gaps: ["{{", "](", "~"]
# File name endings that limit a file to one system.
platforms: [aix, android, darwin, dragonfly, freebsd, illumos, ios, js, linux, netbsd, openbsd, plan9, solaris, wasip1,
  windows, zos, "386", amd64, arm, arm64, loong64, mips, mips64, ppc64, ppc64le, riscv64, s390x, wasm]
# A variable that one of these sets has no other effect.
pure_calls: [New, Errorf, MustCompile, Sprintf, make, new, Duration]
# Comments that say a declaration is used from outside, or is unused on purpose.
keep_comments: ["//export ", "//go:wasmexport", "//go:linkname", nolint, "lint:ignore U1000"]
# Methods that the standard library and common frameworks call through an interface.
interface_methods: [String, GoString, Error, Unwrap, Is, As, Format, Len, Less, Swap, Push, Pop, Read, ReadAt, ReadFrom,
  ReadByte, ReadRune, ReadDir, Write, WriteTo, WriteAt, WriteString, WriteHeader, Close, CloseIdleConnections, Seek,
  Flush, Hijack, Header, ServeHTTP, RoundTrip, Scan, Value, Set, Type, Timeout, Temporary, Network, Accept, Addr,
  LocalAddr, RemoteAddr, Deadline, SetDeadline, SetReadDeadline, SetWriteDeadline, Done, Err, Open, Stat, Name, Size,
  Mode, ModTime, IsDir, IsZero, Sys, Info, Enabled, Handle, WithAttrs, WithGroup, LogValue, Init, Update, View,
  FilterValue, Title, Description, Render, Height, Spacing, ShortHelp, FullHelp, TableName, Describe, Collect, Reconcile,
  Validate, Printf, Println, Fatalf, Lock, Unlock, Run, Token, Fd, RGBA, Bounds, Visit, Equal]
# The same, by how their names start.
interface_prefixes: [Marshal, Unmarshal, Before, After, Gorm, Gob, Proto, DeepCopy, JSONSchema]
# A package whose name starts or ends with one of these exists for tests.
test_support: [test, testing, mock, mocks, fake, fakes, fixtures]
