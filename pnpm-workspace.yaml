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

# ./x installs when the lockfile has changed.
permissions:
  "@tanstack/ai":
    skills: false
  "@tanstack/ai-code-mode":
    skills: false
  tsdown:
    skills: false

verifyDepsBeforeRun: false

# The benchmark's peer `run` wants TypeScript only on Node 20.
peerDependencyRules:
  allowedVersions:
    run>typescript: "7"
