// Packs the page, its scripts and the engine into dist/index.html. Run it through ./build.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { manual } from "./manual";

const packages = new Set<string>();

function bundled(entry: string, constants: Record<string, string> = {}): string {
  const define = Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)] as const);
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    target: ["es2022"],
    define: Object.fromEntries(define),
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles.map((file) => file.text).join("");
}

/** The licences of everything that the page holds a copy of. */
function credits(): string {
  const tree = "tree --package wolf-engine --target wasm32-unknown-unknown --edges normal,no-proc-macro";
  const listing = execFileSync("cargo", [...tree.split(" "), "--prefix", "none", "--format", "{p}: {l}"]);
  // A crate of this project is listed with its path, and a repeated one with a star, in brackets.
  const crates = listing.toString().split("\n").filter((line) => !/ \([^)]*\):|\(\*\)$/.test(line));
  const licences = [...packages].map((folder) => `${folder}\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`);
  return [...new Set(crates), ...licences].join("\n").replaceAll("--", "- -");
}

const script = bundled("src/main.ts", { WORKER_SOURCE: bundled("src/worker.ts"), MANUAL: manual() });
const parts: Record<string, string> = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundled("src/styles/page.css"),
  engine: gzipSync(readFileSync("generated/engine_bg.wasm"), { level: 9 }).toString("base64"),
  credits: credits(),
};
const page = readFileSync("src/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
  const part = parts[name];
  if (part === undefined) throw new Error(`src/index.html asks for an unknown part, ${name}`);
  return part;
});
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`wrote web/dist/index.html, ${Math.round(Buffer.byteLength(page) / 1024)} KiB`);
