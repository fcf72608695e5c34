import { resolve } from "node:path";
import { defineConfig } from "vite";
import app from "../vite.config.ts";

/** A build of its own, so that none of it is in the players' app. A node does not serve `.dev`. */
export default defineConfig({
  ...app,
  root: import.meta.dirname,
  build: {
    ...app.build,
    outDir: resolve(app.build?.outDir as string, ".dev"),
    rolldownOptions: {},
  },
});
