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
  tsdown:
    skills: false

verifyDepsBeforeRun: false
