// Sets up, then runs the `sayso` command in this process, so that signals reach it.
import { setUp } from "./set-up.js";

setUp();
await import(new URL("../dist/sayso.js", import.meta.url).href);
