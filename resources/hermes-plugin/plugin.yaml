name: palimpsest-guard
version: "1"
kind: standalone
description: Keeps forgotten, superseded and dangerous memory out of requests to the model.
provides_hooks:
  - pre_llm_call
