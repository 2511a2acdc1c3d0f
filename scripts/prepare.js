import { run } from "./set-up.js";

// npm runs this before packing, and to install from a git URL. A plain install in a clone has no need of a build yet.
const installsHere =
  process.env.INIT_CWD === process.cwd() && process.env.npm_command !== "pack" && process.env.npm_command !== "publish";
if (!installsHere) run("npm run --silent build");
