# What pages say of libraries and tools, for `drift/missing-dependency` and `drift/missing-route`.

# Well-known packages, by the job that they do. One of a job is taken to replace another. A name is matched by its
# letters, so `tailwindcss` is also "Tailwind CSS".
jobs:
  format: [black, isort, yapf, autopep8, ruff, prettier, biome, dprint, oxfmt, gofumpt, ktlint, spotless, swiftformat,
    php-cs-fixer, stylua, csharpier, scalafmt, ktfmt, clang-format, goimports, standardrb]
  lint: [flake8, pylint, pydocstyle, bandit, ruff, eslint, tslint, biome, oxlint, stylelint, markdownlint, golangci-lint,
    staticcheck, rubocop, detekt, checkstyle, swiftlint, phpcs, pyflakes, pycodestyle, ultracite, knip, spotbugs,
    errorprone, larastan, brakeman, gosec, shellcheck, hadolint, yamllint, clang-tidy, cppcheck, stylecop, sonarqube]
  types: [mypy, pyright, basedpyright, pyrefly, ty, phpstan, psalm, sorbet, pytype]
  test: [pytest, nose, jest, vitest, mocha, jasmine, karma, ava, chai, rspec, phpunit, pest, junit, testng, kotest, xunit,
    nunit, mstest, testify, ginkgo, cargo-nextest, enzyme, testing-library, supertest, pytest-asyncio, pytest-mock,
    pytest-xdist, hypothesis, minitest, gtest, catch2, qunit, tunit, robolectric, testcontainers, proptest, rstest,
    fast-check, jsdom, happy-dom, behat, codeception]
  browser: [playwright, cypress, puppeteer, selenium, webdriverio, capybara, detox, nightwatch, testcafe, appium, chromedp]
  mock: [moq, nsubstitute, fakeiteasy, mockito, mockk, sinon, msw, nock, gomock, mockall, mockery, wiremock, webmock,
    mocktail, respx, freezegun, factory-boy, miragejs]
  assert: [fluentassertions, shouldly, assertj, hamcrest]
  coverage: [cargo-tarpaulin, cargo-llvm-cov, grcov, nyc, jacoco, kover, simplecov, pytest-cov, istanbul, codecov,
    coveralls, coverlet]
  hooks: [husky, lefthook, simple-git-hooks, lint-staged, commitlint, commitizen]
  release: [semantic-release, changesets, release-please, release-it, standard-version, goreleaser, git-cliff, cargo-dist,
    fastlane, electron-builder, electron-forge, pyinstaller, nuitka]
  bundle: [webpack, vite, rollup, parcel, esbuild, tsup, tsdown, unbuild, rspack, gulp, grunt, react-scripts, babel,
    browserify, snowpack, rolldown, craco]
  run: [ts-node, nodemon, gunicorn, uvicorn, hypercorn, ts-jest, pm2, daphne, supervisord]
  workspace: [lerna, turborepo, nx]
  view: [react, vue, svelte, angular, preact, solid-js, jquery, alpinejs, htmx, nextjs, nuxt, gatsby, astro, remix,
    lit-element, qwik, sveltekit, emberjs, backbonejs, blazor, livewire, inertiajs]
  state: [redux, zustand, mobx, jotai, recoil, valtio, xstate, vuex, pinia, ngrx, riverpod, redux-saga, redux-thunk,
    nanostores, effector, getx, flutter-bloc]
  query: [react-query, swr, apollo, urql, trpc, graphql-request, rtk-query]
  router: [react-router, vue-router, wouter, go-router, tanstack-router, react-navigation, expo-router]
  style: [tailwindcss, bootstrap, styled-components, emotion, sass, unocss, bulma, daisyui, postcss, autoprefixer, windicss,
    nativewind, vanilla-extract, materialize-css]
  components: [mui, antd, chakra-ui, mantine, radix-ui, headlessui, vuetify, element-plus, naive-ui, primevue, primeng,
    element-ui, vant, arco-design, semi-ui, tdesign, nextui, heroui, quasar, react-bootstrap, bootstrap-vue, primereact,
    flowbite, mudblazor]
  animation: [framer-motion, motion, gsap, react-spring, lottie, animejs]
  charts: [recharts, chartjs, echarts, apexcharts, plotly, matplotlib, seaborn, d3, highcharts, nivo, visx, bokeh, altair,
    fl-chart, mpandroidchart, cytoscape]
  forms: [formik, react-hook-form, vee-validate, react-final-form, wtforms]
  validation: [zod, yup, joi, valibot, ajv, class-validator, pydantic, marshmallow, fluentvalidation, superstruct, arktype,
    typebox, cerberus, jsonschema]
  dates: [moment, dayjs, date-fns, luxon, chrono, pendulum, nodatime]
  utilities: [lodash, ramda, rxjs, immer]
  server: [express, fastify, koa, hono, nestjs, flask, fastapi, django, gin, fiber, echo, chi, axum, actix-web, rocket,
    warp, hapi, elysia, restify, sanic, aiohttp, starlette, litestar, tornado, beego, gorilla-mux, sinatra, quarkus,
    micronaut]
  http: [axios, node-fetch, requests, httpx, aiohttp, reqwest, ureq, retrofit, okhttp, ktor, alamofire, dio, superagent,
    undici, ofetch, urllib3, resty, restsharp, guzzle, httparty, faraday, moya]
  database: [prisma, drizzle-orm, typeorm, sequelize, knex, mongoose, kysely, sqlalchemy, sqlmodel, peewee, alembic, gorm,
    sqlx, diesel, sea-orm, mybatis, dapper, flyway, liquibase, mikro-orm, better-sqlite3, sqlite3, lowdb, dexie,
    tortoise-orm, asyncpg, aiosqlite, psycopg2, pymongo, pymysql, xorm, sqlc, pgx, rusqlite, mybatis-plus, hibernate, jooq,
    sqldelight, sqflite, grdb, sqlsugar]
  queue: [celery, dramatiq, apscheduler, bullmq, sidekiq, hangfire, rabbitmq, kafka, rocketmq, node-cron, asynq,
    masstransit, resque]
  log: [winston, pino, loguru, structlog, logrus, zap, zerolog, serilog, nlog, bunyan, log4js, log4j, logback, log4net,
    env-logger, monolog, spdlog]
  terminal: [click, typer, rich, tqdm, commander, yargs, inquirer, chalk, cobra, viper, clap, structopt, ratatui, clack,
    enquirer, oclif, prompt-toolkit, questionary, colorama, bubbletea, lipgloss, tview, crossterm, dialoguer, indicatif,
    picocli]
  injection: [hilt, dagger, koin, autofac, mediatr, automapper, inversify, tsyringe, get-it, guice]
  data: [pandas, polars, numpy, scipy, scikit-learn, tensorflow, torch, keras, langchain, langgraph, beautifulsoup4, lxml]
  desktop: [electron, tauri, pyqt5, pyqt6, pyside6, streamlit, gradio, wails, customtkinter, kivy, flet]
  docs: [sphinx, mkdocs, docusaurus, vitepress, vuepress, storybook, typedoc, jsdoc, springdoc, knife4j, swashbuckle, docfx,
    mdbook]
  icons: [lucide, heroicons, fontawesome, react-icons, iconify]
  store: [postgresql, mysql, mariadb, mongodb, redis, memcached, elasticsearch, meilisearch, clickhouse, dynamodb, neo4j,
    influxdb, supabase, firebase, minio]
  vectors: [chromadb, pinecone, qdrant, weaviate, milvus, faiss, lancedb, pgvector]
  sockets: [socketio, signalr]
  auth: [jwt, next-auth, better-auth, passportjs, auth0, keycloak, authlib, sa-token]
  passwords: [bcrypt, argon2, passlib]
  guard: [helmet, express-rate-limit, slowapi, dompurify]
  monitor: [prometheus, grafana, sentry, opentelemetry, datadog, jaeger, zipkin, posthog, mixpanel]
  settings: [dotenv, godotenv, koanf, pydantic-settings, dynaconf]
  json: [gson, moshi, fastjson, newtonsoft, orjson, ujson, jsoncpp, rapidjson, mapstruct, lombok, hutool]
  languages: [i18next, vue-i18n, next-intl, react-intl, lingui]
  markup: [marked, markdown-it, react-markdown, mistune, markdig, goldmark, shiki, prismjs, highlightjs, katex, mathjax]
  editor: [monaco-editor, codemirror, tiptap, prosemirror, xterm]
  templates: [jinja2, handlebars, nunjucks, thymeleaf, freemarker]
  scrape: [cheerio, scrapy, goquery, jsoup, nokogiri]
  images: [opencv, pillow, imagemagick, kingfisher, sdwebimage]
  documents: [pymupdf, pypdf, pdfplumber, pdf-parse, pdfjs, jspdf, openpyxl, exceljs, python-docx, reportlab]
  maps: [leaflet, mapbox, maplibre, openlayers, threejs, pixijs]
  models: [llamaindex, litellm, crewai, autogen, tiktoken, sentence-transformers, spacy, nltk, xgboost, lightgbm,
    onnxruntime, mlflow, statsmodels]
  mail: [nodemailer, sendgrid, mailgun]
  errors: [anyhow, thiserror]

# Other names under which pages and manifests give them, by their letters.
aliases: { tailwind: tailwindcss, materialui: mui, antdesign: antd, tanstackquery: reactquery, reactrouterdom: reactrouter,
  reduxtoolkit: redux, reduxjs: redux, createreactapp: reactscripts, beautifulsoup: beautifulsoup4, bs4: beautifulsoup4,
  drizzle: drizzleorm, pytorch: torch, sklearn: scikitlearn, tarpaulin: cargotarpaulin, nextest: cargonextest,
  biomejs: biome, vuejs: vue, reactjs: react, expressjs: express, momentjs: moment, nuxtjs: nuxt, next: nextjs,
  turbo: turborepo, radix: radixui, chakra: chakraui, actix: actixweb, reacttestinglibrary: testinglibrary,
  travis: travisci, postgres: postgresql, pg: postgresql, npgsql: postgresql, mongo: mongodb, ioredis: redis, d3js: d3,
  jsonwebtoken: jwt, pyjwt: jwt, jjwt: jwt, bcryptjs: bcrypt, markedjs: marked, xtermjs: xterm, googletest: gtest,
  pil: pillow, cv2: opencv, jinja: jinja2, psycopg: psycopg2, chroma: chromadb, monaco: monacoeditor, otel: opentelemetry,
  passport: passportjs, authjs: nextauth, fortawesome: fontawesome, fitz: pymupdf, pythondotenv: dotenv }

# Those that are ordinary words too, which code and prose use for other things.
ordinary: [black, bandit, nose, karma, ava, chai, pest, ty, parcel, rollup, babel, bootstrap, emotion, motion, moment,
  express, fiber, echo, chi, rocket, warp, requests, zap, click, rich, commander, viper, react, recoil, remix, apollo,
  next, turbo, radix, torch, spotless, changesets, testify, dagger, electron, retrofit, hypothesis, mockery, marked, helmet,
  anyhow, tornado, pendulum, hibernate, passport, chroma, leaflet, pillow, clack, istanbul, quasar, sentry, effector, wails]

# Services that a file of their own sets up.
services:
  Travis CI: [.travis.yml]
  CircleCI: [.circleci, circle.yml]
  AppVeyor: [appveyor.yml, .appveyor.yml]
  GitLab CI: [.gitlab-ci.yml]
  Azure Pipelines: [azure-pipelines.yml, .azure-pipelines]
  GitHub Actions: [.github/workflows]
  Jenkins: [Jenkinsfile]

# Just before an ordinary word, these show that it names a package.
using: [with, using, use, uses, via, by, through, run, runs, 使用, 基于, 用, 采用]
# Between two packages, these set one against the other.
compared: [to, than, over, vs, vs., versus, →, "->", 迁移到, 改为, 换成]
# Beside a package, these offer a choice.
choice: [or, /, 或, 或者, または]

# A path with one of these segments may be served by a library, with no route in the project's code.
route_words: [docs, redoc, openapi.json, openapi.yaml, swagger, swagger-ui, swagger-ui.html, swagger.json, scalar, actuator,
  h2-console, metrics, graphql, graphiql, oauth, oauth2, saml2, webauthn, login, logout, signin, signout, sign_in, sign_out,
  sign_up, .well-known, static, assets, socket.io, mcp, sse, _next, rails, pprof, _profiler, sidekiq]
