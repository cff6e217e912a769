packages:
  - protocol
  - sandbox
  - kernel
  - plugins/*
  - cli
  - test
  - test/bench

# isolated-vm carries its binaries, so nothing is compiled.
allowBuilds:
  isolated-vm: false

permissions:
  "@tanstack/ai":
    skills: false
  "@tanstack/ai-code-mode":
    skills: false
  ai:
    skills: false
  tsdown:
    skills: false

# So that `pnpm demo` works in a fresh clone.
verifyDepsBeforeRun: install

# The benchmark's peer asks for isolated-vm 6, which has no binary for Node 26.
overrides:
  "@tanstack/ai-isolate-node>isolated-vm": ^7.0.3
