import { resolve } from "node:path";
import { defaultClientConditions, defineConfig, type Plugin } from "vite";
import { rulesHtml } from "./src/ui/markdown.ts";

const root = import.meta.dirname;
const server = "http://127.0.0.1:8000";

/** Narrow the glob that finds the games' tables to those in WYRMHALL_WEB_GAMES. */
function onlyGames(ids: string | undefined): Plugin {
  const patterns = ids?.split(",").map((id) => `../games/${id.trim()}/index.tsx`);
  return {
    name: "only-games",
    enforce: "pre",
    transform(code, file) {
      if (!patterns || !file.endsWith("/table/useGameTable.ts")) return null;
      return { code: code.replace('"../games/*/index.tsx"', JSON.stringify(patterns)), map: null };
    },
  };
}

/** Import a game's page under docs/ as the HTML of the sections that a player needs. */
function rulesPages(): Plugin {
  return {
    name: "rules-pages",
    enforce: "pre",
    transform(page, file) {
      if (!file.endsWith(".md")) return null;
      const sections = page
        .split(/^(?=## )/m)
        .filter((s) => /^## (How to play|House rules)/.test(s));
      const html = rulesHtml(sections.join("\n"));
      return { code: `export default ${JSON.stringify(html)}`, map: null, moduleType: "js" };
    },
  };
}

export default defineConfig({
  root,
  plugins: [onlyGames(process.env.WYRMHALL_WEB_GAMES), rulesPages()],
  resolve: { conditions: ["wyrmhall-source", ...defaultClientConditions] },
  build: {
    outDir: resolve(
      process.env.WYRMHALL_WEB_APP || resolve(root, "../../../server/wyrmhall/gateway/static"),
    ),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    license: { fileName: "notices.txt" },
    rolldownOptions: {
      input: { index: resolve(root, "index.html"), sw: resolve(root, "worker/sw.ts") },
      // A service worker is known by its address, and serves only the pages below it.
      output: {
        entryFileNames: ({ name }) => (name === "sw" ? "sw.js" : "assets/[name]-[hash].js"),
      },
    },
  },
  server: { proxy: { "/api": server, "/ws": { target: server, ws: true } } },
});
