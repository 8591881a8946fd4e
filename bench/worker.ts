// Times one scene on one engine, in a process of its own.
import { run } from "./runs.js";

console.log(JSON.stringify(await run(process.argv[2], process.argv[3])));
