// Segments IN to OUT with @node-rs/jieba, and prints the seconds that cutting takes once loaded.
const fs = require("fs");
const { Jieba } = require("@node-rs/jieba");
const { dict } = require("@node-rs/jieba/dict");

const [input, output] = process.argv.slice(2);
const jieba = Jieba.withDict(dict);
const lines = fs.readFileSync(input, "utf8").split(/\r?\n/);
const seconds = [];
for (let run = 0; run < 5; run++) {
  const start = process.hrtime.bigint();
  for (const line of lines) jieba.cut(line, true);
  seconds.push(Number(process.hrtime.bigint() - start) / 1e9);
}
fs.writeFileSync(output, lines.map((line) => jieba.cut(line, true).join(" ")).join("\n"));
console.log(seconds.sort((a, b) => a - b)[2]);
