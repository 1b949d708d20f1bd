"""The oracle, and the fuzzer that holds the engine to it."""
