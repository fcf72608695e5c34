// Lets `npm pack` work in a fresh checkout, where the compiler is not installed yet.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const WEB = new URL("../../", import.meta.url);
const FLAGS_OF_PACK = /^npm_config_(workspaces?|dry_run|json|prefix|local_prefix)$/i;

if (!existsSync(new URL("node_modules/typescript", WEB))) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !FLAGS_OF_PACK.test(name)),
  );
  // Standard output is left to `npm pack`, which names the file there.
  execSync("npm ci --include=dev --no-audit --no-fund", { cwd: WEB, env, stdio: ["ignore", 2, 2] });
}
