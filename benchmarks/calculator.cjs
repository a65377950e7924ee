// Times the equalshares.net tool on one file, with its default settings.
// Usage: node calculator.cjs CHECKOUT FILE.pb
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { runInThisContext } = require("node:vm");

const [checkout, file] = process.argv.slice(2);
const source = (name) => readFileSync(join(checkout, "js", name), "utf8");

let winners;
globalThis.importScripts = () => {}; // it loads only its fractions, which floats do not need
globalThis.postMessage = (message) => (winners = message.winners ?? winners);
runInThisContext(source("pabulibParser.js").replace("export ", ""));
runInThisContext(source("methodOfEqualSharesWorker.js"));

const instance = parsePabulibFromString(readFileSync(file, "utf8"));
const params = {
  accuracy: "floats",
  add1options: ["exhaustive", "integral"],
  comparison: "none",
  completion: "add1u",
  increment: 1,
  tieBreaking: ["minCost", "maxVotes"],
};
const started = process.cpuUsage();
onmessage({ data: { instance, params } });
const { user, system } = process.cpuUsage(started);
console.log(JSON.stringify({ winners, seconds: (user + system) / 1e6 }));
