extensions: [kt, kts]
words:
  collections: [listOf, setOf, arrayOf, mapOf, intArrayOf, sortedSetOf, sortedMapOf, linkedSetOf, linkedMapOf, hashSetOf,
    hashMapOf]
  identities: [class, toSet, toList, toTypedArray, toInt, toIntOrNull, toLong, toLongOrNull, toBoolean]
expressions:
  texts: [string_literal|multiline_string_literal|character_literal]
  # The grammar gives the `$` of `$name` as content of its own.
  interpolations: ["string_literal|multiline_string_literal/interpolation", "string_literal|multiline_string_literal/'$'+"]
  literals: [number_literal|float_literal, "identifier'true|false'", "unary_expression['-'][number_literal|float_literal]"]
  names: ["identifier[!.'null']", user_type|this_expression|super_expression]
  accesses: [navigation_expression]
  wrappers: [parenthesized_expression|interpolation/*, "unary_expression['!!']/argument:", "as_expression/left:"]
  sums: ["binary_expression[operator:'+']"]
  spreads: [spread_expression]
  groups: [collection_literal]
  entries: [value_argument, "infix_expression['to']"]
bodies:
  by_default: true
  functions: [fun, val, var, init]
  others: [class, object, interface]
  definitions: [fun, class, object, interface, typealias]
passing: Either
parameters:
  name: [parameter|class_parameter|variable_declaration/identifier]
  optional: ["'='", "class_parameter/'='"]
  rest: ["parameter_modifiers/'vararg'", "class_parameter/modifiers/'vararg'"]
repairs:
  # The grammar wants a line break or a semicolon after a type's last member.
  - { pattern: '\b(?:class|object|interface)\b[^\n{]*\{[^\n]*[^\s;{]( )\}', fill: ";" }
  # It knows no strings with several dollar signs before them or one at their end, and no empty array in an annotation.
  - { pattern: '\$\$+"(?:[^"$\n]*(\$)\{)', fill: "_" }
  - { pattern: '(\$+)"' }
  - { pattern: '[=(,] *(\[\])', fill: "_" }
  # Nor a guard in a branch of `when`.
  - { pattern: '^[ \t]*!?is [\w.<>*]+ (if [^\n]*?) ->' }
  # Nor a comma after the last type argument.
  - { pattern: '(,)\s*>' }
lexicon:
  - { open: //, form: comment }
  - { open: "/*", close: "*/", form: nested }
  - { open: '"""', close: '"""', long: true, raw: true, field: "${" }
  - { open: '"', close: '"', field: "${" }
  - { open: "'", close: "'" }
  - { open: "`", close: "`", raw: true }
modifiers:
  private: ["./modifiers/'private'"]
  public: [".[!modifiers/'private|internal']"]
  overrides: ["./modifiers/'override|actual'"]
  implicit: ["./modifiers/'operator|override|external|actual|expect'"]
  parameter: [class_parameter]
  record: ["./modifiers/'data|value'"]
code:
  neighbours: [java, swift]
  constructors: [constructor]
  called: [serialVersionUID, readObject, writeObject, readResolve, writeReplace]
  entries: [main]
  plain_annotations: [Deprecated, Suppress, SuppressWarnings, SuppressLint, OptIn, Composable, ReadOnlyComposable, Stable,
    Immutable, Volatile, Synchronized, Throws, JvmStatic, JvmInline, JvmOverloads, RequiresApi, TargetApi, VisibleForTesting,
    Retention, Target, MustBeDocumented, Serializable, Parcelize, "Experimental*"]
  field_readers: [Entity, Embeddable, MappedSuperclass, Document, Table, "Json*", "Xml*", Serializable, Parcelize]
  pure_calls: [getLogger, logger, Regex, toRegex, compile, ofPattern, "*Of", "empty*", MutableStateFlow, Color, Mutex, Gson]
  found: ["*RepositoryImpl", "*CustomImpl", "*Test", "*Spec", TestCase, "*JavaMigration",
    SpringBootServletInitializer]
  scans: [forName, getSubTypesOf, findCandidateComponents, ClassGraph, sealedSubclasses, nestedClasses]
  plain_bases: ["*Exception", Error, Throwable, Serializable, Comparable, Comparator, Runnable, Closeable, AutoCloseable,
    Parcelable, ViewModel, AndroidViewModel, Adapter, ViewHolder, Factory, Interceptor]
  kept: [noinspection unused]
  kept_files: ['@file:Suppress("unused"']
  locals: { keywords: [val, var], closure: "->" }
  modules:
    manifests: [pom.xml, build.gradle, build.gradle.kts]
    programs: [spring-boot-maven-plugin, "id 'org.springframework.boot'", 'id("org.springframework.boot")', spring.boot), android.application,
      androidApplication, applicationId, mainClass, org.jetbrains.intellij]
    published: [maven-publish, mavenPublish, maven.publish, distributionManagement, central-publishing, nexus-staging,
      java-gradle-plugin, kotlin-dsl, binaries.framework]
