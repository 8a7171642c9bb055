// Preloaded into the tests' processes. They end before most of what V8 would compile for them has paid for itself.
require("node:v8").setFlagsFromString("--interrupt-budget=1500000 --no-turbo-inlining");
