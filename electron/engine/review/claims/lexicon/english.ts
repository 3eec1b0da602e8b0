import type { Lexicon } from './lexicon.ts';

export const en: Lexicon = {
  not: `not no never neither nor none don't doesn't didn't dont doesnt isn't aren't wasn't weren't won't can't
    cannot couldn't shouldn't mustn't wouldn't hasn't haven't no_longer stopped quit gave_up given_up avoid
    avoids avoiding refuses unable non`,
  without: 'without',
  instead: 'instead_of rather_than',
  but: 'but however although whereas because so_that',
  be: "is are am be been being i'm we're it's was were should must",
  became: `moved moved_to relocated switched changed migrated upgraded downgraded became rescheduled renamed
    raised_to lowered_to increased_to reduced_to set_to`,
  past: 'used_to formerly previously originally former ago lived worked grew_up once_lived',
  also: 'also too another additionally as_well',
  self: "i me my mine i've i'd user user's",
  filler: `always usually generally typically normally currently now nowadays presently these_days at_the_moment
    at_present really actually definitely strongly clearly simply truly totally absolutely personally honestly
    certainly consistently mostly mainly primarily exclusively especially particularly greatly much a_lot
    anymore any_more any_longer at_all at_all_times all_the_time in_general by_default as_a_rule overall
    everywhere whenever_possible when_possible where_possible if_possible of_course indeed in_fact basically
    please kindly note_that note remember remember_that reminder fyi apparently reportedly probably seems seem
    said says stated mentioned noted confirmed explicitly make_sure be_sure ensure tends tend recently again
    approximately roughly exactly o'clock years_old year_old aged located situated every each you where takes_place take_place`,
  of: 'of for',
  before: 'before prior_to ahead_of',
  after: 'after',
  live: 'live lives reside resides resident based living headquartered',
  work: 'work works working employed employee employer job',
  use: 'use uses using used utilize runs_on run_on running_on relies_on powered_by backed_by built_with built_on written_in',
  prefer: 'prefer preferred preference favourite favorite favour favours favors would_rather opts',
  like: 'like love enjoy fond fan adore keen want wants appreciate would_like',
  dislike: "dislike hate detest loathe can't_stand cannot_stand despise",
  single: `born married engaged named called reports_to drive hosted deployed stored store listen scheduled due
    expire cost weigh earn start begin end open close founded joined graduated led managed owned maintained
    assigned headed licensed sit stay study goes_by call_me written_to pinned run`,
  many: `speak know visit own play read watch eat drink cook collect learn support include contain accept offer
    sell buy meet attend follow need require depend allergic allergy interested friend hobby skill travel teach
    wear write mention discuss ask call handle provide integrate has have can familiar experience fluent afraid
    colleague sister brother son daughter cousin neighbour neighbor pet
    available compatible fail good_at member practise practice subscribe listens_to ship deliver connect sync
    tested translated certified backed_up publish comes_in manages maintains leads hosts oversees mentors
    client_of customer_of`,
  attribute: `name nickname surname birthday age address number timezone time_zone zone location city hometown
    country nationality title role position occupation profession default primary main current version port
    hostname url domain path directory folder branch region deadline budget price salary limit status colour
    color size type language currency capital username codename format licence license`,
  thing: `manager boss lead owner wife husband spouse partner mother father doctor dentist landlord ceo cto
    contact email phone host editor shell database provider model theme framework car laptop os system backend
    venue bank plan`,
  numbers: 'two three four five six seven eight nine ten eleven twelve',
  synonyms: `short brief concise terse succinct, long lengthy verbose, detailed thorough in-depth, answer reply
    response, mode theme, big large, small little, fast quick, buy purchase, start begin kick_off,
    finish complete, ask confirm confirmation check_with, repo repository, db database, config configuration,
    docs documentation, app application, prod production, mum mom mother, dad father, kid child children,
    email e-mail, phone telephone, colour color, boss manager supervisor, called named name call_me goes_by, born birthday,
    store stored keep kept save, need require required, daily day, weekly week, nightly night, monthly month,
    allergic allergy, deploy deployment, car automobile, movie film, photo picture, timezone time_zone,
    postgres postgresql, kubernetes k8s, javascript js, typescript ts, vscode vs_code visual_studio_code,
    nyc new_york new_york_city, has have own owned, max maximum, min minimum, units measurements,
    enabled enable turned_on switched_on !disabled !disable !turned_off !switched_off,
    allowed allow permitted !forbidden !prohibited !banned !disallowed, mandatory compulsory !optional,
    compatible !incompatible, valid !invalid, correct !incorrect,
    available !unavailable, active !inactive, supported !unsupported, encrypted !unencrypted`,
  alternatives: `dark light, tabs spaces, metric imperial, celsius fahrenheit, public private, open closed,
    short long detailed, formal informal casual, morning afternoon evening night, window aisle, tea coffee,
    daily weekly monthly hourly quarterly yearly annually, remote remotely onsite on-site hybrid,
    vegan vegetarian pescatarian, single married divorced widowed, left-handed right-handed, true false,
    red green blue yellow orange purple pink black white grey gray brown teal silver, high medium low,
    spring summer autumn winter, manual manually automatic automatically, approved rejected, early late,
    email phone text sms, online offline, beginner intermediate advanced expert, squash rebase,
    sometimes occasionally rarely seldom, some most, might maybe,
    train bus bike bicycle subway metro tram, nurse teacher engineer developer designer lawyer accountant
    architect chef pilot scientist analyst journalist pharmacist electrician plumber student manager doctor
    dentist consultant researcher librarian`,
};

/** Products that do one job, in any language. A project that "uses" one of a set rarely uses a second. */
export const PRODUCTS = `postgres postgresql mysql mariadb sqlite mongodb oracle cockroachdb dynamodb cassandra
  mssql sql_server couchdb firebird db2 tidb firestore, redis valkey memcached, kafka rabbitmq nats sqs, elasticsearch opensearch solr,
  vim neovim emacs vscode vs_code visual_studio_code sublime intellij pycharm helix zed nano cursor,
  bash zsh fish powershell nushell, npm pnpm yarn bun, pip poetry uv conda pipenv, maven gradle bazel,
  linux macos windows freebsd, ubuntu debian fedora arch centos alpine nixos rhel, android ios iphone pixel,
  aws gcp azure google_cloud hetzner digitalocean heroku vercel netlify, react vue angular svelte,
  django flask fastapi rails laravel, python java javascript typescript rust go golang ruby php kotlin scala
  swift elixir c++ c#, jest vitest mocha, pytest unittest, webpack vite rollup esbuild, docker podman,
  github gitlab bitbucket gitea, jenkins circleci github_actions gitlab_ci travis, nginx apache caddy traefik,
  chrome firefox safari brave, slack discord telegram whatsapp signal instagram facebook linkedin twitter
  mastodon tiktok, jira trello asana linear,
  terraform pulumi, git mercurial svn, json yaml toml xml csv, rest graphql grpc, stripe paypal adyen,
  eslint biome, prettier black, ruff flake8 pylint, tailwind bootstrap sass, playwright cypress selenium,
  kubernetes k8s nomad, datadog grafana prometheus, sentry rollbar, notion obsidian evernote, figma sketch,
  prisma drizzle sequelize, node deno, pandas polars, pytorch tensorflow, macbook thinkpad chromebook,
  express fastify koa nestjs, quickbooks xero freshbooks, shopify woocommerce squarespace wix wordpress,
  1password bitwarden lastpass keepass, spotify deezer tidal, gmail outlook fastmail protonmail,
  salesforce hubspot pipedrive, sendgrid mailgun postmark, auth0 okta keycloak, snowflake bigquery redshift`;
