// The scripted guard as a process, so that a test can kill it. Usage: node --import tsx scripted-worker.ts PORT
import { startScriptedGuard } from "./scripted-guard";

await startScriptedGuard(Number(process.argv[2]));
process.send("ready");
process.once("disconnect", () => process.exit());
