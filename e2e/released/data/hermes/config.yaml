memory:
  provider: holographic
