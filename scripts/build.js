import { run, stamp } from "./set-up.js";

run("node scripts/generate.js");
run("node scripts/build-cli.js");
run("node scripts/build-types.js");
// A Turbopack build links packages by symlink, which `npm pack` drops.
run("next build --webpack");
stamp("build");
