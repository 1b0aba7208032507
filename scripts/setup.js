#!/usr/bin/env node
/** Makes a bare clone ready to use: installs what is missing, then builds what has changed. */
const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const path = require("node:path");

const ROOT = path.resolve(__dirname, "..");
const has = (file) => existsSync(path.join(ROOT, file));

// `perigord init` packs installed copies, which have no sources, and npm 10 then runs `prepare`.
if (!has("tsconfig.json")) process.exit(0);

if (!has("node_modules/typescript")) {
  // The flags override what this would inherit from a global or a production install.
  const command = "npm ci --include=dev --no-global --no-audit --no-fund";
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
require("./build");
