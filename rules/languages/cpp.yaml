extensions: [c, h, cc, cpp, cxx, hh, hpp, hxx, ipp, inl, ino]
words: {}
expressions:
  texts: [string_literal|raw_string_literal|char_literal|concatenated_string]
  interpolations: [concatenated_string/identifier]
  delimiters: [raw_string_delimiter]
  literals: [number_literal|true|false]
  unparsed: [preproc_arg]
  names: [identifier|type_identifier|qualified_identifier|template_function|template_type|field_identifier|this]
  accesses: [field_expression]
  wrappers: [parenthesized_expression|field_designator/*, "cast_expression/value:"]
  groups: [initializer_list]
  entries: [initializer_pair|parameter_declaration]
  declarators:
    - "init_declarator|pointer_declarator|array_declarator|function_declarator/declarator:"
    - reference_declarator|parenthesized_declarator|attributed_declarator|variadic_declarator/^
  signatures: ["function_declarator/parameters:"]
bodies:
  others: [class, struct, union, enum, namespace, switch, "="]
  definitions: [class, struct, union, enum, typedef, define]
  statements: [if, for, while, switch, catch, return]
passing: Position
parameters:
  name: ["*/declarator:[!.abstract_pointer_declarator|abstract_reference_declarator|abstract_function_declarator|abstract_array_declarator]", identifier]
  unnamed: ["*[!.'void']"]
  optional: [optional_parameter_declaration]
  rest: ["'...'", variadic_parameter_declaration]
repairs:
  # `class EXPORT Name {` would be read as a function.
  - pattern: '\b(?:class|struct) +((?:[A-Z][A-Z0-9]*_[A-Z0-9_]+|[A-Z]*(?:API|EXPORT))(?:\([^()\n]*\))?) +\w+\s*(?:final\s*)?[:{]'
    always: true
  # Both sides of a condition are read, as each may hold half a pair of braces.
  - pattern: '^[ \t]*(#[ \t]*(?:if|ifdef|ifndef|elif|else|endif)\b(?:[^\n\\]|\\\r?\n|\\.)*)'
  # A macro around a function's type, and a calling convention after it.
  - pattern: '^[ \t]*[A-Z_]*(?:API|EXPORT|PUBLIC|DECLARE)(\([^()\n]*\))\s*\w+ ?\('
  - pattern: '[\w*(][ *(]*\b([A-Z_]*(?:CALL|CALLBACK|API|CDECL))\s+\**\w+ ?[()]'
  # A macro on a line of its own, such as `Q_OBJECT`.
  - pattern: '^[ \t]*(_*[A-Z][A-Z0-9]*_[A-Z0-9_]+(?:\([^;{}\n]*\))?)[ \t]*\r?\n\s*[^\s{},=|)?:.+&<>*-]'
    generates: true
  # A macro before a declaration's type, or after its name or parameters.
  - pattern: '^[ \t]*(?:(?:static|extern|inline|virtual) +)*(_*[A-Z][A-Z0-9]*_[A-Z0-9_]+)\s+[A-Za-z_][\w:<>]*[ *&]+[A-Za-z_~]'
  - pattern: '(?:\)|\bconst|\boverride)\s+(_*[A-Z][A-Z0-9]*_[A-Z0-9_]+(?:\([^;{}\n]*\))?)\s*(?:[;{]|= *0)'
  - pattern: '[\w>*&] +[a-z_]\w*\s+(_*[A-Z][A-Z0-9]*_[A-Z0-9_]+\([^;{}\n]*\))\s*[;=]'
  - pattern: '^[ \t]*(?:(?:public|private|protected) +(slots|Q_SLOTS)|(signals:|Q_SIGNALS:))'
  # A calling convention or a section between a function's type and its name.
  - pattern: '^[ \t]*(?:(?:static|extern|inline) +)*[a-z]\w*[ *]+([A-Z][A-Z0-9_]{3,}) +[A-Za-z_][\w:]*\('
  # The grammar knows no pointers to members, no `= {}` for a parameter, and no macro that follows a string.
  - pattern: '\w(?:\.|->)(\*)[(\w]'
  - pattern: ' (\w+::)\*'
  - { pattern: '= *(\{\}) *[,)]', fill: "0" }
  - pattern: '[(,=] *"[^"\n]*" +([A-Z][A-Z0-9_]+) *[,;)]'
lexicon:
  - { open: //, form: comment }
  - { open: "/*", close: "*/", form: comment }
  - { open: '"(', after: [R], close: ')"', long: true, raw: true }
  - { open: '"', close: '"' }
  - { open: "'", close: "'" }
modifiers:
  private: ["function_definition/storage_class_specifier'static'", "declaration/storage_class_specifier'static'"]
  is_static: ["./storage_class_specifier'static'"]
  overrides: ["./declarator:/virtual_specifier"]
  implicit: [./attribute_specifier|attribute_declaration, "./declarator:/attribute_specifier"]
  interface: [class_specifier|struct_specifier|union_specifier]
code:
  is_dynamic: true
  skips_types: true
  headers: [h, hh, hpp, hxx, ipp, inl]
  entries: [main]
