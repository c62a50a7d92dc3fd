extensions: [dart]
words:
  # Their code generators write members into a part file.
  generators: [freezed, Freezed, noSuchMethod]
expressions:
  texts: [string_literal]
  interpolations: [string_literal/*/template_substitution]
  literals:
    - decimal_integer_literal|decimal_floating_point_literal|hex_integer_literal|true|false
    - "unary_expression[operator:'-'][decimal_integer_literal|decimal_floating_point_literal]"
  names: [identifier|identifier_dollar_escaped|type]
  accesses: [member_expression|null_aware_member_expression]
  wrappers:
    - parenthesized_expression|label|template_substitution/*
    - unary_expression/await_expression/*
    - "instantiation_expression/function:"
    - null_assertion_expression|cascade/^
  sums: ["additive_expression[operator:'+']"]
  spreads: [spread_element]
  groups: [list_literal|set_or_map_literal]
  entries: [named_argument|map_element]
  # They lead a list without being in it.
  delimiters: [annotation_open_paren|type_arguments]
bodies:
  functions: [async, get]
  others: [class, enum, mixin, extension, switch, "="]
  statements: [if, for, while, switch, catch, return, when]
passing: Position
parameters:
  name:
    - "formal_parameter/name:"
    - "formal_parameter/*/name:"
    - formal_parameter/identifier
    - "optional_formal_parameters/formal_parameter/name:"
    - "optional_formal_parameters/formal_parameter/*/name:"
    - optional_formal_parameters/formal_parameter/identifier
  commas: ["optional_formal_parameters/','"]
  optional: [optional_formal_parameters/formal_parameter]
  required: ["optional_formal_parameters/'required'"]
  keyword: ["optional_formal_parameters['{']/formal_parameter"]
lexicon:
  - { open: //, form: comment }
  - { open: "/*", close: "*/", form: nested }
  - { open: '"""', after: [r], close: '"""', long: true, raw: true }
  - { open: '"', after: [r], close: '"', raw: true }
  - { open: '"""', close: '"""', long: true, field: "${" }
  - { open: '"', close: '"', field: "${" }
  - { open: "'''", after: [r], close: "'''", long: true, raw: true }
  - { open: "'", after: [r], close: "'", raw: true }
  - { open: "'''", close: "'''", long: true, field: "${" }
  - { open: "'", close: "'", field: "${" }
modifiers:
  public: [.]
  is_static: ["./declaration/'static'", "./method_declaration/signature:/'static'"]
  implicit:
    - extension_declaration
    - ./declaration/constructor_signature|constant_constructor_signature|redirecting_factory_constructor_signature
    - "./method_declaration/signature:/constructor_signature|factory_constructor_signature"
  overrides: ["./method_declaration/signature:/constructor_signature|factory_constructor_signature"]
  parameter: [extension_type_representation]
  shared: [source_file/part_directive|part_of_directive]
code:
  private_prefix: _
  entries: [main]
  plain_annotations: [override, deprecated, Deprecated, immutable, protected, visibleForTesting, mustCallSuper]
  pure_calls: [RegExp, Logger, Duration, Color, Uuid, GlobalKey]
  kept: ["ignore: unused_"]
  kept_files: ["file: unused_element", "file: unused_field", ", unused_element", ", unused_field"]
  modules:
    manifests: [pubspec.yaml]
    programs: ["publish_to: none", "publish_to: 'none'", 'publish_to: "none"']
    published: [issue_tracker, pluginClass]
